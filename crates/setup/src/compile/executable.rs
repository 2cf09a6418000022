//! Something to invoke: a finished build, or a command as the user gave it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use std::{env, fs, io};

use super::crash::{self, FileName};
use super::jvm;
use super::language::Language;
use super::table::{OUT_OF_MEMORY, UNCAUGHT};
use super::template::Values;
use crate::exec::{Confinement, Invocation, Limits, Status, Termination, formats, locate, system};
use crate::files::{WorkFolder, read_start};
use crate::text::os_text;
use crate::value::Mebibytes;

/// A program that is ready to run.
#[derive(Debug)]
pub struct Executable {
    /// The source, or the command's first word.
    pub path: PathBuf,
    /// What a failure's detail should say about how the source was read.
    pub remark: Option<String>,
    /// Stands for the build and for the way in which it is run. A command has none.
    pub digest: Option<blake3::Hash>,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Command { file: PathBuf, words: Vec<OsString> },
    Build(Box<Build>),
}

#[derive(Debug)]
pub(super) struct Build {
    pub(super) surroundings: Surroundings,
    pub(super) language: Language,
    pub(super) values: Values,
    pub(super) names: Vec<FileName>,
    pub(super) data: Vec<DataFile>,
    pub(super) notes: Notes,
    /// Holds the files, which go when it is dropped.
    pub(super) _folder: WorkFolder,
}

/// A file of the author's that each run gets a copy of.
#[derive(Debug)]
pub struct DataFile {
    /// Its path in the working folder.
    pub name: PathBuf,
    /// Where to copy it from.
    pub original: PathBuf,
}

/// What is worth telling about a build. It is kept in the build's folder, and so cached with it.
#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Notes {
    /// The option that it took, if it did not build under the usual standard.
    pub(super) other_option: Option<String>,
    /// A warning of the compiler's that may explain a failure.
    pub(super) warning: Option<String>,
}

impl Notes {
    const FILE: &str = ".notes";

    pub(super) fn write(&self, folder: &Path) -> io::Result<()> {
        if self.other_option.is_none() && self.warning.is_none() {
            return Ok(());
        }
        // A build script may have left a link of this name.
        let _ = fs::remove_file(folder.join(Self::FILE));
        fs::write(
            folder.join(Self::FILE),
            postcard::to_stdvec(self).map_err(io::Error::other)?,
        )
    }

    pub(super) fn read(folder: &Path) -> Self {
        postcard::from_bytes(&fs::read(folder.join(Self::FILE)).unwrap_or_default())
            .unwrap_or_default()
    }
}

/// What a compiler or a built program finds around it.
#[derive(Debug)]
pub(super) struct Surroundings {
    /// The real file behind the command's first word, unless that is a file of the build.
    pub(super) tool: Option<PathBuf>,
    /// `None` if it is not confined.
    pub(super) readable: Option<Vec<OsString>>,
}

impl Surroundings {
    /// Runs `command` in `folder`, with a clean environment.
    pub(super) fn invocation(
        &self,
        mut command: Vec<OsString>,
        folder: &Path,
        limits: Limits,
    ) -> Invocation {
        if let Some(tool) = &self.tool {
            command[0] = tool.into();
        }
        let tools = self.tool.iter().filter_map(|tool| tool.parent());
        let path = env::join_paths(tools.map(Path::to_owned).chain(system::tool_folders()));
        let mut variables = vec![
            ("PATH", path.unwrap_or_default()),
            ("LANG", "C.UTF-8".into()),
        ];
        variables.extend(system::clean_variables(folder));
        Invocation {
            executable: command[0].clone(),
            command,
            folder: Some(folder.into()),
            environment: variables
                .iter()
                .map(|(name, value)| variable(name, value))
                .collect(),
            inherits_environment: false,
            is_compiler: false,
            limits,
            confinement: self.readable.clone().map(|system| Confinement {
                system,
                ..Confinement::default()
            }),
        }
    }
}

pub(super) fn variable(name: &str, value: impl AsRef<OsStr>) -> OsString {
    [name.as_ref(), value.as_ref()].join("=".as_ref())
}

impl Executable {
    pub(super) fn built(
        path: PathBuf,
        remark: Option<String>,
        digest: blake3::Hash,
        build: Build,
    ) -> Self {
        let form = Form::Build(Box::new(build));
        Self {
            path,
            remark,
            digest: Some(digest),
            form,
        }
    }

    /// The command `words`, whose first is looked up as a shell would.
    pub fn command(words: &[OsString]) -> io::Result<Self> {
        let first = words.first().ok_or(io::ErrorKind::InvalidInput)?;
        let not_found = || {
            io::Error::new(
                io::ErrorKind::NotFound,
                match Path::new(first).is_file() {
                    true => format!(
                        "it is not in PATH; to run the file in this folder, write ./{}, or for a source use --solution",
                        os_text(first)
                    ),
                    false => "it is not in PATH".to_owned(),
                },
            )
        };
        let file = std::path::absolute(locate(first).into_iter().next().ok_or_else(not_found)?)?;
        let start = file
            .is_file()
            .then(|| read_start(&file, 256).ok())
            .flatten()
            .unwrap_or_default();
        if let Some(cause) = formats::script_fault(&start) {
            return Err(io::Error::other(cause));
        }
        Ok(Self {
            path: first.into(),
            remark: None,
            digest: None,
            form: Form::Command {
                file,
                words: words.to_vec(),
            },
        })
    }

    fn build(&self) -> Option<&Build> {
        match &self.form {
            Form::Build(build) => Some(build),
            Form::Command { .. } => None,
        }
    }

    pub(super) fn language(&self) -> Option<&Language> {
        self.build().map(|build| &build.language)
    }

    /// Which standard took the source, if the usual one did not.
    pub fn other_standard(&self) -> Option<String> {
        let option = self.build()?.notes.other_option.as_ref()?;
        Some(format!(
            "built with {option}, since it does not build under the usual standard"
        ))
    }

    /// A warning of the compiler's that may explain a failure.
    pub fn warning(&self) -> Option<&str> {
        self.build()?.notes.warning.as_deref()
    }

    /// The name of the built-in language that it is written in, or else nothing.
    pub fn language_name(&self) -> &'static str {
        self.language().map_or("", |it| it.family)
    }

    pub fn is_c(&self) -> bool {
        self.language().is_some_and(|it| it.dialect.name == "c")
    }

    /// Whether it is in C or C++, and built without sanitizers that it could have.
    pub fn could_be_sanitized(&self) -> bool {
        let is_sanitized =
            |it: &Language| it.compile.0.iter().any(|it| it.starts_with("-fsanitize"));
        self.language()
            .is_some_and(|it| it.is_stock_c() && !is_sanitized(it))
    }

    /// The author's data files.
    pub fn data_files(&self) -> &[DataFile] {
        self.build().map_or(&[], |build| &build.data)
    }

    /// The exception that ended a run, with its line in the author's own file.
    pub fn exception(&self, termination: &Termination) -> Option<String> {
        let names = self.build().map_or(&[][..], |build| &build.names);
        crash::explain(&Self::stderr_of(termination), names)
    }

    /// The words of a command, as opposed to a build.
    pub fn words(&self) -> Option<&[OsString]> {
        match &self.form {
            Form::Command { words, .. } => Some(words),
            Form::Build(_) => None,
        }
    }

    /// A build must be given a `folder`. A command without one runs in the current folder.
    pub fn invocation(&self, limits: Limits, folder: Option<&Path>) -> Invocation {
        let memory = u64::from(limits.memory_in_mebibytes().0);
        let mut invocation = match &self.form {
            Form::Build(build) => {
                let command = build.language.run.fill(&build.values, memory);
                let mut invocation = build.surroundings.invocation(
                    command,
                    folder.unwrap_or(Path::new("/nonexistent")),
                    limits,
                );
                invocation
                    .environment
                    .extend(build.language.environment.fill(&build.values, memory));
                invocation
            }
            Form::Command { file, words } => Invocation {
                executable: file.into(),
                command: words.iter().map(|word| reachable(word, folder)).collect(),
                folder: folder.map(Into::into),
                environment: folder
                    .map(|folder| variable("PWD", folder))
                    .into_iter()
                    .collect(),
                inherits_environment: true,
                is_compiler: false,
                limits,
                confinement: None,
            },
        };
        jvm::fit(&mut invocation, limits.memory_in_mebibytes());
        invocation
    }

    /// Standard error, without the line in which a JVM repeats the options that it was given.
    pub fn stderr_of(termination: &Termination) -> String {
        let text = termination.stderr.text();
        let own = text.lines().filter(|line| !line.starts_with(jvm::ECHO));
        own.collect::<Vec<_>>().join("\n")
    }

    /// Whether a run that failed did so with an exception that nothing caught.
    pub fn threw(termination: &Termination) -> bool {
        let text = termination.stderr.text();
        let begins_line = |mark: &&str| {
            text.starts_with(mark) || text.contains(&format!("\n{}", mark.trim_start_matches('\n')))
        };
        // A shell begins with the path of its script.
        let is_of_a_shell = |line: &str| {
            line.starts_with('/') && line.to_ascii_lowercase().contains(": syntax error")
        };
        termination.usage.status != Status::SUCCESS
            && (UNCAUGHT.iter().any(begins_line) || text.lines().take(1).any(is_of_a_shell))
    }

    /// Why a run that failed would have needed more than `limit`, if it would.
    pub fn lack_of_memory(&self, termination: &Termination, limit: Mebibytes) -> Option<String> {
        let file = match &self.form {
            Form::Command { file, .. } => file.clone(),
            Form::Build(build) => build
                .language
                .run
                .fill(&build.values, 0)
                .swap_remove(0)
                .into(),
        };
        let crashed = termination.usage.status == Status::SEGMENTATION_FAULT;
        if let Some(size) = crashed
            .then(|| formats::static_size(&read_start(&file, 4096).ok()?))
            .flatten()
            .filter(|&size| size > limit.bytes())
        {
            return Some(format!(
                "its static data of {} MiB does not fit the limit of {limit}",
                size >> 20
            ));
        }
        let text = termination.stderr.text();
        let ran_out = OUT_OF_MEMORY.iter().any(|mark| text.contains(mark));
        ran_out.then(|| format!("it ran out of memory under the limit of {limit}"))
    }
}

/// Where there are no links, a path among a command's words does not lead from its `folder` to the user's file.
fn reachable(word: &OsStr, folder: Option<&Path>) -> OsString {
    let is_lost = |folder: &Path| {
        !system::HAS_LINKS && Path::new(word).exists() && !folder.join(word).exists()
    };
    let whole = folder
        .filter(|it| is_lost(it))
        .and_then(|_| std::path::absolute(word).ok());
    whole.map_or(word.to_owned(), Into::into)
}
