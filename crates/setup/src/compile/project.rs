//! What a program takes from a folder that is all its author's, beyond the files that it names.

use std::fs;
use std::path::{Path, PathBuf};

use super::language::Languages;
use crate::code::scan::is_header;
use crate::files::{folder_of, has_extension, opening, read_file};
use crate::text::{is_one_of, shown};

/// The folders in which authors keep what they no longer use.
pub(crate) const OLD_ATTEMPTS: &str = "old bak backup backups 旧 备份";

/// Larger files are not given to a program as its data.
const LARGEST_DATA_FILE: u64 = 1 << 20;

/// Cases, answers, what compilers leave behind, and documents.
const NOT_DATA: [&str; 13] = [
    "in", "out", "ans", "exe", "o", "obj", "class", "pyc", "ppu", "pdf", "doc", "docx", "zip",
];

/// The library of a Cargo package, which is built before the program.
pub(super) struct Library {
    pub(super) name: String,
    /// Its `lib.rs`, as a path in the build.
    pub(super) root: PathBuf,
}

/// What a `Cargo.toml` says about the build.
pub(super) struct CargoPackage {
    pub(super) library: Option<Library>,
    /// Whether it asks for other people's crates.
    pub(super) has_dependencies: bool,
}

impl CargoPackage {
    pub(super) fn read(manifest: &Path) -> Self {
        let tables: toml::Table = opening(manifest).parse().unwrap_or_default();
        let name_in = |table: &str| tables.get(table)?.get("name")?.as_str();
        let library = || {
            let name = name_in("lib").or(name_in("package"))?.replace('-', "_");
            let root = manifest.with_file_name("src").join("lib.rs");
            let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            (is_plain && root.is_file()).then_some(Library { name, root })
        };
        let dependencies = tables.get("dependencies").and_then(toml::Value::as_table);
        Self {
            library: library(),
            has_dependencies: dependencies.is_some_and(|it| !it.is_empty()),
        }
    }
}

/// Each of the data `files` under every name that a program may know it by: its path from each of
/// the folders `starts`. Of two names that cannot both exist, the earlier one is kept.
pub(super) fn under_each_name<'a>(files: &[&'a Path], starts: &[&Path]) -> Vec<(&'a Path, usize)> {
    let mut named: Vec<(&Path, usize)> = Vec::new();
    for start in starts {
        for (index, file) in files.iter().enumerate() {
            let Ok(name) = file.strip_prefix(start) else {
                continue;
            };
            let clashes = |other: &Path| other.starts_with(name) || name.starts_with(other);
            if !named.iter().any(|(other, _)| clashes(other)) {
                named.push((name, index));
            }
        }
    }
    named
}

/// A `go.mod` in the form that Go reads before 1.21 too: with no `toolchain`, and `1.22` for `1.22.3`.
pub(super) fn for_any_go(module: &str) -> String {
    let lines = module.lines().filter(|it| !it.starts_with("toolchain "));
    let shortened = lines.map(|line| match line.starts_with("go ") {
        true => line.split('.').take(2).collect::<Vec<_>>().join("."),
        false => line.to_owned(),
    });
    shortened.map(|line| line + "\n").collect()
}

/// The folders around `main`, from its own up to `root`.
fn folders_around<'a>(main: &'a Path, root: &Path) -> impl Iterator<Item = &'a Path> {
    let folders = main.ancestors().skip(1);
    folders.take_while(move |folder| folder.starts_with(root))
}

/// The nearest file of this `name` in the folders around `main`.
pub(super) fn manifest(main: &Path, root: &Path, name: &str) -> Option<PathBuf> {
    folders_around(main, root)
        .map(|folder| folder.join(name))
        .find(|file| file.is_file())
}

/// The folder in which an editor starts `main`: the one that holds its `src`, or else its own.
pub(super) fn top_folder<'a>(main: &'a Path, root: &Path) -> &'a Path {
    let sources = folders_around(main, root).find(|it| it.ends_with("src") && *it != root);
    folder_of(sources.unwrap_or(main))
}

pub(crate) fn is_python_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").is_file()
}

/// The file among `all` that `name` means in the source `user`, where none lies beside that: one in
/// another folder or in another letter case. It fails if several that differ fit equally well.
pub(super) fn file_elsewhere<'a>(
    name: &str,
    user: &Path,
    all: &'a [PathBuf],
) -> Result<Option<&'a PathBuf>, String> {
    let lower = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    let written = name.replace('\\', "/").to_lowercase();
    let steps = written
        .split('/')
        .skip_while(|it| matches!(*it, "." | ".."));
    let wanted: PathBuf = steps.collect();
    let rank = |path: &Path| {
        let shared = path.iter().zip(user).take_while(|(a, b)| a == b).count();
        let lies_in = |names: &str| {
            let mut folders = path.iter().skip(shared);
            folders.any(|it| is_one_of(&it.to_string_lossy(), names))
        };
        (
            lies_in(OLD_ATTEMPTS),
            lower(path) != lower(folder_of(user)).join(&wanted),
            std::cmp::Reverse(shared),
            !lies_in("include includes inc headers"),
        )
    };
    let mut fitting: Vec<&PathBuf> = all
        .iter()
        .filter(|it| lower(it).ends_with(&wanted))
        .collect();
    let best = fitting.iter().map(|it| rank(it)).min();
    fitting.retain(|it| Some(rank(it)) == best);
    let differs = |other: &&&PathBuf| read_file(other).ok() != read_file(fitting[0]).ok();
    match fitting.iter().skip(1).find(differs) {
        Some(other) => Err(two_copies(name, fitting[0], other)),
        None => Ok(fitting.first().copied()),
    }
}

/// The message for two files that could each be the header or the class `name`.
pub(super) fn two_copies(name: &str, one: &Path, other: &Path) -> String {
    let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let [one, other] = [one, other].map(|it| shown(&it.iter().skip(shared).collect::<PathBuf>()));
    format!("{name} could be {one} or {other}; remove the one that is not meant")
}

/// The outermost folder of the Python package that `main` needs to be a part of, if it needs one:
/// it has a relative import, or imports a folder that it lies in. `code` is its text.
pub(super) fn python_package<'a>(main: &'a Path, code: &str, root: &Path) -> Option<&'a Path> {
    let around = || folders_around(main, root);
    let imported = code.lines().filter_map(|line| {
        let mut words = line.split_whitespace();
        words
            .next()
            .filter(|&it| it == "from" || it == "import")
            .and(words.next())
    });
    let package = |module: &str| match module.bytes().take_while(|&it| it == b'.').count() {
        0 => {
            let first = module.split(['.', ',']).next()?;
            let is_beside = main.with_file_name(first).is_dir()
                || main.with_file_name(format!("{first}.py")).is_file();
            around().find(|folder| !is_beside && folder.ends_with(first) && *folder != root)
        }
        dots => around().nth(dots - 1),
    };
    let needed = imported
        .filter_map(package)
        .min_by_key(|it| it.iter().count())?;
    let is_package =
        |folder: &&Path| folder.starts_with(needed) || folder.join("__init__.py").is_file();
    around().take_while(is_package).last()
}

pub(crate) fn is_small_enough_for_data(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| it.len() <= LARGEST_DATA_FILE)
}

/// Whether a file is small, and is neither a source nor a case nor a product of a build.
pub(super) fn is_data(path: &Path, languages: &Languages) -> bool {
    !languages.knows(path)
        && !is_header(path)
        && !has_extension(path, &NOT_DATA)
        && is_small_enough_for_data(path)
        && !crate::files::is_binary(path)
}
