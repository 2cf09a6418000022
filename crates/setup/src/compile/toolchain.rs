//! Finds compilers and interpreters, and says which files they need to read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::exec::{READABLE, locate, system};

/// How the names of the toolchains' settings in `/etc` begin.
const SETTINGS: [&str; 6] = ["java", "fpc", "python", "pypy", "perl", "mono"];

/// How to ask a tool where it really is, since a version manager's shim may stand in its place:
/// its name, the arguments, and the rest of the path below the answer.
const QUESTIONS: [(&str, &[&str], Option<&str>); 7] = [
    ("py", &["-c", "import sys; print(sys.executable)"], None),
    ("python", &["-c", "import sys; print(sys.executable)"], None),
    ("pypy", &["-c", "import sys; print(sys.executable)"], None),
    ("node", &["-p", "process.execPath"], None),
    ("ruby", &["-e", "puts RbConfig.ruby"], None),
    ("rustc", &["--print", "sysroot"], Some("bin/rustc")),
    ("go", &["env", "GOROOT"], Some("bin/go")),
];

/// A compiler or an interpreter.
#[derive(Clone, Debug)]
pub(super) struct Tool {
    pub(super) path: PathBuf,
    /// The folders of its installation.
    pub(super) roots: Vec<PathBuf>,
    /// Changes when the tool is replaced.
    pub(super) version: String,
}

impl Tool {
    pub(super) fn find(name: &str) -> Option<Self> {
        // ccache would need its own cache, and does what the build cache does.
        let is_real =
            |path: &PathBuf| dunce::canonicalize(path).is_ok_and(|real| !real.ends_with("ccache"));
        let found = system::names_of_tool(name)
            .into_iter()
            .flat_map(|it| locate(it.as_ref()));
        let path = found
            .filter(is_real)
            .flat_map(std::path::absolute)
            .find_map(|found| {
                behind_shim(&found).or((!system::is_placeholder(&found)).then_some(found))
            })?;
        let real = dunce::canonicalize(&path).ok()?;
        Some(Self {
            version: stamp(&real)?,
            roots: [installation(&path), installation(&real), vec![real]].concat(),
            path: system::spelled_for_start(path),
        })
    }
}

/// A file's path, size and time, which stand for its content.
pub fn stamp(path: &Path) -> Option<String> {
    let file = fs::metadata(path).ok()?;
    Some(format!(
        "{path:?} {} {:?}",
        file.len(),
        file.modified().ok()?
    ))
}

fn behind_shim(tool: &Path) -> Option<PathBuf> {
    let name = tool.file_name()?.to_str()?.to_lowercase();
    let name = name
        .trim_end_matches(".exe")
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let &(_, arguments, below) = QUESTIONS.iter().find(|question| question.0 == name)?;
    let real = dunce::canonicalize(tool).ok()?;
    if real.starts_with("/usr") && !real.ends_with("rustup") && crate::files::is_binary(&real) {
        return None;
    }
    // Away from the submissions, so that no file of theirs picks the version or is imported.
    let mut question = Command::new(tool);
    question
        .args(arguments)
        .current_dir("/")
        .env("PYTHONUTF8", "1")
        .stdin(Stdio::null());
    let answer = String::from_utf8(question.output().ok()?.stdout).ok()?;
    let mut path = PathBuf::from(answer.trim());
    path.extend(below.map(|it| format!("{it}{}", env::consts::EXE_SUFFIX)));
    path.is_file().then_some(path)
}

/// The folder above `bin`, unless that also holds the user's own things.
fn installation(tool: &Path) -> Vec<PathBuf> {
    let Some(folder) = tool.parent() else {
        return Vec::new();
    };
    let Some(prefix) = folder.parent().filter(|_| folder.ends_with("bin")) else {
        let is_own_folder = folder.starts_with("/opt") && folder != Path::new("/opt");
        return is_own_folder
            .then(|| folder.to_owned())
            .into_iter()
            .collect();
    };
    let personal = [
        env::home_dir().map(|home| home.join(".local")),
        env::current_dir().ok(),
    ];
    match personal
        .iter()
        .flatten()
        .any(|folder| folder.starts_with(prefix))
    {
        true => vec![prefix.join("lib")],
        false => vec![prefix.to_owned()],
    }
}

pub(super) fn system() -> Vec<PathBuf> {
    let etc = fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = etc.filter(|entry| {
        let name = entry.file_name();
        SETTINGS
            .iter()
            .any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    });
    READABLE
        .iter()
        .map(PathBuf::from)
        .chain(settings.map(|entry| entry.path()))
        .collect()
}

/// The fewest paths that cover `roots` but none of the `private` folders. A root that holds one,
/// as `/usr` holds a project in `/usr/src`, is replaced by its other entries.
pub(super) fn readable(roots: impl Iterator<Item = PathBuf>, private: &[PathBuf]) -> Vec<OsString> {
    let mut waiting: Vec<PathBuf> = roots.flat_map(dunce::canonicalize).collect();
    waiting.sort();
    waiting.dedup_by(|inner, outer| {
        inner.starts_with(&outer) && !private.iter().any(|it| it.starts_with(&outer))
    });
    let mut covered = Vec::new();
    while let Some(path) = waiting.pop() {
        if !private.iter().any(|folder| folder.starts_with(&path)) {
            covered.push(path.into());
        } else if !private.contains(&path) {
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            waiting.extend(
                entries
                    .map(|entry| entry.path())
                    .filter(|path| !path.is_symlink()),
            );
        }
    }
    covered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_folder_is_cut_out_of_a_root_that_holds_it() {
        let scratch = tempfile::tempdir().unwrap();
        let usr = dunce::canonicalize(scratch.path()).unwrap();
        for folder in ["lib/gcc", "src/app/cases", "src/linux"] {
            fs::create_dir_all(usr.join(folder)).unwrap();
        }
        let mut found = readable([usr.clone()].into_iter(), &[usr.join("src/app")]);
        found.sort();
        assert_eq!(found, [usr.join("lib"), usr.join("src/linux")]);
    }
}
