//! Tells the sources that start a program from helpers, tests and the scripts of tools.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::encoding::as_text;
use super::language::Languages;
use super::source::DEPTH;
use super::table::Dialect;
use crate::code::tokens;
use crate::files::{folder_of, read_file};
use crate::text::is_one_of;

const TEST_FRAMEWORKS: [&str; 5] = ["unittest", "pytest", "junit", "gtest", "node:test"];

/// The ways to get at standard input.
const READS_INPUT: [&str; 7] = [
    "input(",
    "stdin",
    "open(0",
    "readFileSync(0",
    "System.in",
    "scanf",
    "cin",
];

/// How a script asks whether it was started or imported.
const MAIN_GUARDS: [&str; 3] = ["__main__", "require.main", "import.meta"];

/// What the text of one source says about its part in a program.
struct Candidate<'a> {
    path: &'a PathBuf,
    code: String,
    /// With links resolved, as are the files that it `uses`.
    real: PathBuf,
    uses: Vec<PathBuf>,
    has_entry: bool,
    /// Where the part of `code` begins that runs only if the file is started, in a language where
    /// such a file can be imported too.
    own_main: Option<usize>,
}

impl<'a> Candidate<'a> {
    fn of(path: &'a PathBuf, dialect: &Dialect) -> Self {
        let text = as_text(read_file(path).unwrap_or_default(), dialect);
        let code = dialect.syntax.code_of(&text.bytes);
        let real = dunce::canonicalize(path).unwrap_or(path.clone());
        let places = (dialect.references)(&code).into_iter().flat_map(|name| {
            // An import starts from the top of the program, which may be any folder above.
            let is_import =
                dialect.name == "python" || (dialect.name == "java" && name.contains('/'));
            let folders = path
                .ancestors()
                .skip(1)
                .take(if is_import { DEPTH } else { 1 });
            folders.map(move |folder| folder.join(&name))
        });
        let uses = places
            .flat_map(dunce::canonicalize)
            .filter(|it| *it != real)
            .collect();
        let own_main = match dialect.name {
            "java" => code.find("void main"),
            _ => MAIN_GUARDS.iter().find_map(|guard| code.find(guard)),
        };
        Self {
            path,
            has_entry: (dialect.has_entry)(&code) && !path.ends_with("__init__.py"),
            code,
            real,
            uses,
            own_main,
        }
    }

    /// Whether it is a whole program, even if another file imports it.
    fn stands_alone(&self) -> bool {
        self.own_main.is_some() && reads_input(&self.code)
    }

    /// The names by which another file can read the input through this one: each function that
    /// reads it, or the file's own name for any other reading outside its `main`.
    fn readers(&self) -> Vec<&str> {
        let mut name = self.path.file_stem().and_then(|it| it.to_str());
        let mut readers = Vec::new();
        for line in self.code[..self.own_main.unwrap_or_default()].lines() {
            if let ["def" | "function", function, ..] = tokens(line)[..] {
                name = Some(function);
            }
            readers.extend(name.filter(|_| reads_input(line)));
        }
        readers
    }

    /// A name such as `TestScores` may be a program's, so it takes more evidence than `test_sum`.
    fn is_test(&self, uses_a_whole_program: bool) -> bool {
        let has_framework = TEST_FRAMEWORKS.iter().any(|it| self.code.contains(it));
        let only_tries_out = !reads_input(&self.code)
            && (uses_a_whole_program || (!self.uses.is_empty() && self.code.contains("assert")));
        (is_named_as_a_test(self.path) && (has_framework || !self.uses.is_empty()))
            || (may_be_named_as_a_test(self.path) && (has_framework || only_tries_out))
    }
}

/// As [`entry_points_keeping`], where no file is known to be meant.
pub(crate) fn entry_points(files: &[PathBuf], languages: &Languages) -> Vec<PathBuf> {
    entry_points_keeping(files, languages, &|_| false)
}

/// Those of `files` that could be the start of a program: sources that have a `main` where the
/// language needs one, and that are no part of another. If none has, all that are no part of another.
/// Tests are left out, but no file is a test that `is_meant`, as by having its task's name.
pub(crate) fn entry_points_keeping(
    files: &[PathBuf],
    languages: &Languages,
    is_meant: &dyn Fn(&Path) -> bool,
) -> Vec<PathBuf> {
    let all: Vec<Candidate> = files
        .iter()
        .filter_map(|path| Some(Candidate::of(path, languages.dialect_of(path)?)))
        .collect();
    let whole: FxHashMap<&PathBuf, Vec<&str>> = all
        .iter()
        .filter(|it| it.stands_alone())
        .map(|it| (&it.real, it.readers()))
        .collect();
    let is_own = |it: &&Candidate| {
        let uses_a_whole_program = it.uses.iter().any(|used| whole.contains_key(used));
        is_meant(it.path) || !(is_for_a_tool(it.path) || it.is_test(uses_a_whole_program))
    };
    let mut sources: Vec<&Candidate> = all.iter().filter(is_own).collect();
    if !sources.iter().any(|it| it.has_entry) {
        sources = all.iter().collect();
    }

    // A file that uses a whole program and gets no input through it may only be trying it out.
    let mut parts = FxHashSet::default();
    for user in sources.iter().filter(|it| !it.uses.is_empty()) {
        let words: FxHashSet<&str> = tokens(&user.code).into_iter().collect();
        parts.extend(user.uses.iter().filter(|used| {
            let is_read_through = |readers: &Vec<&str>| readers.iter().any(|it| words.contains(it));
            is_called_main(user.path) || whole.get(used).is_none_or(is_read_through)
        }));
    }
    if sources.iter().any(|it| it.has_entry) {
        sources.retain(|it| it.has_entry);
    }
    if sources.iter().any(|it| !parts.contains(&it.real)) {
        sources.retain(|it| !parts.contains(&it.real));
    }
    sources.into_iter().map(|it| it.path.clone()).collect()
}

fn reads_input(code: &str) -> bool {
    let starts_a_word =
        |at: usize| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let mut found = READS_INPUT.iter().flat_map(|it| code.match_indices(it));
    found.any(|(at, _)| starts_a_word(at))
}

pub(super) fn is_called_main(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    is_one_of(&stem.to_string_lossy(), "main __main__")
}

/// The names by which test runners find tests: `test_sum.py`, `SumTest.java`, `sum.spec.js`, `tests/a.c`.
fn is_named_as_a_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let lower = stem.to_lowercase();
    let folder = folder_of(path).file_name().unwrap_or_default();
    is_one_of(&folder.to_string_lossy(), "test tests __tests__")
        || lower.starts_with("test_")
        || ["_test", ".test", ".spec"]
            .iter()
            .any(|it| lower.ends_with(it))
        || (stem.len() > 4 && stem.ends_with("Test"))
}

/// Whether the first or the last word of its name speaks of testing: `tests.py`, `SumTester.java`.
fn may_be_named_as_a_test(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let letters: Vec<char> = stem.chars().collect();
    let words: Vec<String> = letters
        .chunk_by(|first, next| first.is_alphabetic() && next.is_lowercase())
        .map(String::from_iter)
        .filter(|word| word.starts_with(char::is_alphabetic))
        .collect();
    let mut ends = [words.first(), words.last()].into_iter().flatten();
    ends.any(|word| is_one_of(word, "test tests tester"))
}

/// Whether a build tool or a linter runs the file, and not the author.
fn is_for_a_tool(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    is_one_of(&name, "setup.py conftest.py build.rs") || name.contains(".config.")
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADDS: &str =
        "def add(a, b): return a + b\nif __name__ == '__main__': print(add(input(), 1))\n";
    const READS: &str =
        "def read():\n    return input()\nif __name__ == '__main__': print(read())\n";

    #[test]
    fn a_program_is_told_from_its_helpers_and_its_tests() {
        for (user, text, helper, starts) in [
            (
                "test_it.py",
                "import work\ndef test_no_input(): sys.stdin = 0",
                "print(input())",
                "work.py",
            ),
            ("tests.py", "import unittest, work", ADDS, "work.py"),
            (
                "test.py",
                "import work\nassert work.add(1, 1)",
                "print(input())",
                "work.py",
            ),
            (
                "WorkTester.py",
                "import work\nprint(work.add(1, 1))",
                ADDS,
                "work.py",
            ),
            ("setup.py", "import setuptools", ADDS, "work.py"),
            (
                "try_it.py",
                "import work\nprint(work.add(1, 1))",
                ADDS,
                "try_it.py work.py",
            ),
            (
                "main.py",
                "import work\nprint(work.add(1, 1))",
                ADDS,
                "main.py",
            ),
            ("app.py", "import work\nprint(work.read())", READS, "app.py"),
            (
                "test.py",
                "import work\nwork.play()",
                "def play(): input()",
                "test.py",
            ),
            (
                "TestScores.py",
                "import work\nassert input()",
                ADDS,
                "TestScores.py work.py",
            ),
            (
                "meant_test.py",
                "import work\nprint(work.read())",
                READS,
                "meant_test.py",
            ),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let files = [(user, text), ("work.py", helper)].map(|(name, text)| {
                std::fs::write(folder.path().join(name), text).unwrap();
                folder.path().join(name)
            });
            let is_meant = |path: &Path| path.ends_with("meant_test.py");
            let found = entry_points_keeping(&files, &Languages::default(), &is_meant);
            let expected: Vec<_> = starts.split(' ').map(|it| folder.path().join(it)).collect();
            assert_eq!(found, expected, "{text}");
        }
    }
}
