//! Runs the compiler, and tells a source that is wrong from a machine that cannot build.
//!
//! A failure counts against a source only if the system's limits are ample, and a program that is
//! known to be right builds with the same command just afterwards. The compiler's words decide nothing.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::builder::{Builder, values};
use super::bundle::Bundle;
use super::error::BuildError;
use super::executable::{Notes, variable};
use super::settings::BuildSettings;
use super::standard::with_option;
use super::stored::{self, Compiled, TEMPORARY};
use super::template::Template;
use super::{c_support, diagnostics};
use crate::exec::{Limit, Limits, Status, system, tight_system_limit};
use crate::files::{Data, WorkFolder};
use crate::value::Mebibytes;

const COMPILE_MEMORY: Mebibytes = Mebibytes(2048);
const COMPILE_MESSAGES: Mebibytes = Mebibytes(4);
const COMPILE_FILES: Mebibytes = Mebibytes(512);

/// With less free than this, a build that fails may have failed for lack of room.
const AMPLE_DISK: Mebibytes = Mebibytes(64);

/// How one run of the compiler ended.
enum Ending {
    /// With all that it said.
    Built(String),
    Errors(String),
    /// It was stopped at one of its limits, which another standard would not help with.
    Stopped(String, Limit),
}

impl Builder {
    /// Builds `bundle`, whose files are in `folder`. If the first attempt gives the `earlier` errors
    /// again, no other standard is tried.
    pub(super) fn compile(
        &self,
        bundle: &Bundle,
        folder: &WorkFolder,
        settings: &BuildSettings,
        earlier: Option<&str>,
    ) -> Result<Compiled, BuildError> {
        let usual = &bundle.language.compile;
        let others = bundle
            .language
            .other_options
            .iter()
            .map(|option| (Some(option.as_str()), with_option(usual, option)));
        let (mut own_errors, mut machine_errors) = (None, None);
        for (option, command) in [(None, usual.clone())].into_iter().chain(others) {
            let header = option
                .is_none()
                .then(|| self.header_for(bundle, settings))
                .flatten();
            let (errors, is_final) = match self
                .attempt(bundle, &command, folder, header, settings)?
            {
                Ending::Built(said) => {
                    let warning = diagnostics::telling_warning(&said)
                        .map(|it| diagnostics::retitled(it, bundle));
                    Notes {
                        // If only the compiler is too old for the usual standard, there is nothing to tell.
                        other_option: option.filter(|_| own_errors.is_some()).map(str::to_owned),
                        warning,
                    }
                    .write(folder.path())?;
                    return Ok(Ok(()));
                }
                Ending::Errors(errors) => (errors, false),
                // gridjudge measures these limits itself, so the machine has no part in breaking them.
                Ending::Stopped(errors, Limit::Memory | Limit::Output) => return Ok(Err(errors)),
                // It may be right under this standard, so the errors under the usual one prove nothing.
                Ending::Stopped(errors, _) if own_errors.is_some() => {
                    let (option, errors) =
                        (option.unwrap_or_default(), diagnostics::headline(&errors));
                    return Err(BuildError::Unusable(format!(
                        "it does not build under the usual standard, and with {option} {errors}"
                    )));
                }
                Ending::Stopped(errors, _) => (errors, true),
            };
            folder.ensure_room_for(AMPLE_DISK.bytes())?;
            if own_errors.is_none() {
                // An old compiler refuses a new standard, and then the next one may do.
                match self.build_known_good(bundle, &command, settings)? {
                    Ok(()) => own_errors = Some(errors),
                    Err(errors) if machine_errors.is_none() || !errors.contains("-std=") => {
                        machine_errors = Some(errors)
                    }
                    Err(_) => {}
                }
            }
            if is_final || (earlier.is_some() && own_errors.as_deref() == earlier) {
                break;
            }
        }
        let limit = tight_system_limit(COMPILE_FILES.bytes())
            .map(|it| format!("{it}, which may be why it does not build"));
        let (cause, errors) = match (own_errors, limit) {
            (Some(errors), None) => return Ok(Err(errors)),
            (errors, Some(limit)) => (limit, errors.or(machine_errors)),
            (None, None) if bundle.language.is_stock && machine_errors.as_ref().is_some_and(|it| it.contains("-std=")) => {
                ("the installed compiler does not know this standard".to_owned(), machine_errors)
            }
            (None, None) => ("a program that is known to be right does not build either, so the compiler is incomplete or its command is wrong (see `compile` in the settings)".to_owned(), machine_errors),
        };
        let errors = diagnostics::retitled(&errors.unwrap_or_default(), bundle);
        Err(BuildError::Unusable(format!(
            "{cause}: {}",
            diagnostics::headline(&errors)
        )))
    }

    /// A language that only the settings describe has no such program, and is taken to work.
    fn build_known_good(
        &self,
        like: &Bundle,
        command: &Template,
        settings: &BuildSettings,
    ) -> Result<Compiled, BuildError> {
        let Some(bundle) = Bundle::known_good(&like.language) else {
            return Ok(Ok(()));
        };
        let folder = self.scratch.folder()?;
        bundle.write_into(folder.path())?;
        Ok(
            match self.attempt(&bundle, command, &folder, None, settings)? {
                Ending::Built(_) => Ok(()),
                Ending::Errors(errors) | Ending::Stopped(errors, _) => Err(errors),
            },
        )
    }

    /// All runs of the compiler that a build under one standard takes.
    fn attempt(
        &self,
        bundle: &Bundle,
        command: &Template,
        folder: &WorkFolder,
        header: Option<&Path>,
        settings: &BuildSettings,
    ) -> Result<Ending, BuildError> {
        fs::create_dir_all(folder.join(TEMPORARY))?;
        let run = |words: &[OsString]| self.run_compiler(bundle, words, folder, header, settings);
        let mut values = values(bundle, Path::new("./"));
        if bundle.language.dialect.name == "python" {
            // Only one file is checked, and that should be the author's.
            values.source = Path::new("./").join(&bundle.files[0].name).into();
        }
        let mut words = command.fill(&values, COMPILE_MEMORY.0.into());
        if let Some(library) = &bundle.library {
            let (name, file) = (
                &library.name,
                format!("{TEMPORARY}/lib{}.rlib", library.name),
            );
            let mut first: Vec<OsString> = command
                .without_files()
                .chain(["--crate-type=rlib", "--crate-name", name, "-o", &file])
                .map(Into::into)
                .collect();
            first.push(Path::new("./").join(&library.root).into());
            match run(&first)? {
                Ending::Built(_) => words.push(format!("--extern={name}={file}").into()),
                failed => return Ok(failed),
            }
        }
        if !bundle.language.is_stock_c() {
            return run(&words);
        }
        words.extend(
            header
                .into_iter()
                .flat_map(|header| ["-I".into(), header.into()]),
        );
        c_support::add(&mut words, bundle, folder, self.confines())?;
        match run(&words)? {
            // Arrays of more than 2 GiB need other addressing. Whether they fit is for the run to show.
            Ending::Errors(errors) if errors.contains("relocation truncated") => {
                words.push("-mcmodel=large".into());
                run(&words)
            }
            ending => Ok(ending),
        }
    }

    fn run_compiler(
        &self,
        bundle: &Bundle,
        words: &[OsString],
        folder: &WorkFolder,
        header: Option<&Path>,
        settings: &BuildSettings,
    ) -> Result<Ending, BuildError> {
        let time_limit = settings.time_limit;
        let limits = Limits {
            files: Some(COMPILE_FILES.bytes()),
            ..Limits::new(
                time_limit.0,
                time_limit.0,
                COMPILE_MEMORY,
                COMPILE_MESSAGES.bytes(),
            )
        };
        let surroundings =
            self.surroundings(self.tool_of(&bundle.language.compile, bundle)?, header);
        let mut invocation = surroundings.invocation(words.to_vec(), folder.path(), limits);
        (invocation.is_compiler, invocation.limits.stack) = (true, Mebibytes(64).bytes());
        if let Some(confinement) = &mut invocation.confinement {
            confinement.may_link = bundle.language.compile.0 == ["./build"];
        }
        let environment = &mut invocation.environment;
        environment.retain(|it| !it.as_encoded_bytes().starts_with(b"TMPDIR="));
        let kept_apart = [
            "TMPDIR",
            "XDG_CACHE_HOME",
            "XDG_CONFIG_HOME",
            "PYTHONPYCACHEPREFIX",
        ];
        environment.extend(kept_apart.map(|name| variable(name, folder.join(TEMPORARY))));
        let modules = if folder.join("go.mod").exists() {
            "GO111MODULE=on"
        } else {
            "GO111MODULE=off"
        };
        environment.extend(
            [
                "CGO_ENABLED=0",
                modules,
                "GOPROXY=off",
                "GOTOOLCHAIN=local",
                "GOMAXPROCS=2",
            ]
            .map(Into::into),
        );

        let ended = self.runner.start(&invocation, &Data::EMPTY)?.wait()?;
        let temporary = folder.join(TEMPORARY).join("");
        let said =
            String::from_utf8_lossy(&ended.stdout).replace(&*temporary.to_string_lossy(), "");
        let errors = diagnostics::first_errors(&said);
        let Some(broken) = ended.usage.exceeded else {
            return match ended.usage.status {
                Status::SUCCESS => finish(bundle, folder).map(|()| Ending::Built(said)),
                status if errors.is_empty() => {
                    Ok(Ending::Errors(format!("the compiler failed: {status}")))
                }
                _ => Ok(Ending::Errors(errors)),
            };
        };
        let limit = match broken {
            Limit::Cpu | Limit::Wall => format!("{time_limit} of time"),
            Limit::Memory => format!("{COMPILE_MEMORY} of memory"),
            Limit::Output => format!("{COMPILE_MESSAGES} of messages"),
            Limit::Files => format!("{COMPILE_FILES} of files"),
        };
        let errors = format!("the compiler passed its limit of {limit}\n{errors}");
        Ok(Ending::Stopped(errors.trim_end().to_owned(), broken))
    }
}

/// Makes the files of a build ready to run, which a confined linker cannot do itself.
fn finish(bundle: &Bundle, folder: &WorkFolder) -> Result<(), BuildError> {
    let made: io::Result<()> = stored::products(folder.path())?
        .iter()
        .try_for_each(|file| system::make_runnable(file));
    made?;
    let run = bundle.language.run.fill(&values(bundle, folder.path()), 0);
    let is_absent = |file: &Path| file.starts_with(folder.path()) && !file.exists();
    if !bundle.language.is_stock && run.first().is_some_and(|it| is_absent(it.as_ref())) {
        let cause = "the language's `compile` does not write the program that its `run` starts";
        return Err(BuildError::Unusable(cause.to_owned()));
    }
    Ok(())
}
