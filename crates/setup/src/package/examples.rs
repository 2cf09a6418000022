//! A `submissions` folder: solutions, sorted into subfolders by what they are meant to get.

use std::path::{Path, PathBuf};

use super::paths::{listed, name_of, program_files};
use super::tags::{Tags, kind_named};
use crate::archive::is_zip;
use crate::compile::{Languages, Source};
use crate::error::Warning;
use crate::exec::formats::script_line;
use crate::files::{has_extension, is_binary, opening};
use crate::problem::{Demand, Example, Expectation, VerdictKind};

/// A solution in a subfolder of `submissions`.
pub(super) struct Submitted {
    /// The name of that subfolder.
    pub(super) folder: String,
    pub(super) path: PathBuf,
}

fn passed_over(path: &Path, reason: &str) -> Warning {
    Warning::new(path, format!("passed over, as {reason}"))
}

/// The solutions in the subfolders of `folder`. With no `languages`, they are outputs and not programs.
/// Each that cannot be used adds a warning.
pub(super) fn submitted_in(
    folder: &Path,
    languages: Option<&Languages>,
    warnings: &mut Vec<Warning>,
) -> Vec<Submitted> {
    let list = |folder: &Path, warnings: &mut Vec<Warning>| {
        listed(folder).unwrap_or_else(|error| {
            warnings.push(Warning::new(folder, error.cause()));
            Vec::new()
        })
    };
    let mut found = Vec::new();
    for subfolder in list(folder, warnings) {
        if subfolder.is_file() && languages.is_some_and(|it| it.knows(&subfolder)) {
            warnings.push(passed_over(
                &subfolder,
                "it is in no folder such as accepted or wrong_answer",
            ));
        }
        for path in list(&subfolder, warnings)
            .into_iter()
            .filter(|path| !is_no_program(path) || (languages.is_none() && is_zip(path)))
        {
            match languages.and_then(|it| obstacle(&path, it)) {
                Some(reason) => warnings.push(passed_over(&path, reason)),
                None => found.push(Submitted {
                    folder: name_of(&subfolder),
                    path,
                }),
            }
        }
    }
    found
}

/// As `submitted_in`, each with what its folder or its tags say that it gets.
pub fn examples_in(
    folder: &Path,
    languages: Option<&Languages>,
    warnings: &mut Vec<Warning>,
) -> Vec<Example> {
    let found = submitted_in(folder, languages, warnings);
    let example = |it: &Submitted| {
        let mut tags = Tags::of(&it.path);
        tags.results.take_if(|_| it.expectation().is_some());
        it.example(tags.demand().into_iter().collect(), warnings)
    };
    found.iter().filter_map(example).collect()
}

impl Submitted {
    pub(super) fn name(&self) -> String {
        format!("{}/{}", self.folder, name_of(&self.path))
    }

    /// What the folder's name says, in any of its usual spellings.
    pub(super) fn expectation(&self) -> Option<Expectation> {
        let name = self.folder.to_lowercase().replace(['-', '_', ' '], "");
        Some(match (name.as_str(), kind_named(&name)) {
            ("partiallyaccepted" | "partiallycorrect" | "partial", _) => {
                Expectation::PartlyAccepted
            }
            ("rejected", _) => Expectation::Rejected,
            ("bruteforce", _) => Expectation::BruteForce,
            (_, Some(VerdictKind::Unbuilt) | None) => return None,
            (_, Some(kind)) => expectation_of(&[kind]),
        })
    }

    /// `None`, with a warning, if neither the folder nor the `demands` say what it should get.
    pub(super) fn example(
        &self,
        mut demands: Vec<Demand>,
        warnings: &mut Vec<Warning>,
    ) -> Option<Example> {
        if demands.is_empty() && kind_named(&self.folder) == Some(VerdictKind::Unbuilt) {
            demands.push(Demand {
                permitted: vec![VerdictKind::Unbuilt],
                ..Demand::default()
            });
        }
        let strictest = demands
            .iter()
            .map(|it| &it.permitted)
            .filter(|it| !it.is_empty())
            .min_by_key(|it| it.len());
        let stated = strictest.map(|it| expectation_of(it));
        let of_folder = self
            .expectation()
            .filter(|&it| it != Expectation::Accepted || stated.is_none_or(|stated| stated == it));
        let Some(expectation) = of_folder
            .or(stated)
            .or(demands.first().map(|_| Expectation::Borderline))
        else {
            warnings.push(passed_over(
                &self.path,
                &format!(
                    "the folder name {} does not say what it should get",
                    self.folder
                ),
            ));
            return None;
        };
        Some(Example {
            demands,
            ..Example::new(self.name(), Source::named(&self.path), expectation)
        })
    }
}

/// The nearest of gridjudge's own folders, for a solution that may get any of `kinds`.
pub(super) fn expectation_of(kinds: &[VerdictKind]) -> Expectation {
    match kinds {
        [VerdictKind::Accepted] => Expectation::Accepted,
        [VerdictKind::Wrong] => Expectation::WrongAnswer,
        [VerdictKind::TooSlow] => Expectation::TimeLimit,
        [VerdictKind::Crashed | VerdictKind::TooLarge] => Expectation::RuntimeError,
        _ if kinds.contains(&VerdictKind::Accepted) => Expectation::Borderline,
        _ => Expectation::Rejected,
    }
}

/// Whether `path` is no program, but a header, a note or an old build beside one.
pub(super) fn is_no_program(path: &Path) -> bool {
    const EXTENSIONS: [&str; 12] = [
        "h", "hh", "hpp", "md", "txt", "yaml", "o", "class", "pyc", "exe", "bin", "dSYM",
    ];
    let name = name_of(path);
    has_extension(path, &EXTENSIONS)
        || name == "__pycache__"
        || name == "README"
        || name.ends_with('~')
        || is_binary(path)
}

/// Why the program at `path`, a file or a folder, cannot be run, if it cannot.
pub(super) fn obstacle(path: &Path, languages: &Languages) -> Option<&'static str> {
    if ["build", "run"]
        .iter()
        .any(|script| path.join(script).is_file())
    {
        return None;
    }
    let files = program_files(path).unwrap_or_default();
    let first_line = |file: &Path| script_line(opening(file).as_bytes());
    let is_python_2 = |line: Option<String>| line.is_some_and(|it| it.contains("python2"));
    let is_script =
        (path.extension().is_none() || has_extension(path, &["sh"])) && first_line(path).is_some();
    if files
        .iter()
        .any(|file| has_extension(file, &["py"]) && is_python_2(first_line(file)))
    {
        Some("it is in Python 2")
    } else if is_script
        || files
            .iter()
            .any(|file| file.is_file() && languages.knows(file))
    {
        None
    } else {
        Some("its language is not known")
    }
}
