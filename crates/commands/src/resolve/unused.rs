//! Names the checkers, validators, graders and generators that lie with a problem and are not used.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::compile::Languages;
use crate::error::Warning;
use crate::files::{folder_of, has_extension, is_binary, is_executable, opening};
use crate::folder::Layout;
use crate::problem::Draft;
use crate::settings::Layers;
use crate::text::is_one_of;

/// Where judges keep the cases, within a problem's folder. Each may have a `_`, a `-` or a final `s` too.
const DATA_FOLDERS: &str = "test case data testdata testcase secret sample example in input";
/// Where they keep programs and settings, besides the folders that are named after a role.
const PROGRAM_FOLDERS: [&str; 6] = ["prog", "files", "sol", "cor", "require", "conf"];
/// Here a program changes no verdict, whatever its name.
const OTHER_FOLDERS: [&str; 6] = [
    "answer_validators",
    "submissions",
    "solutions",
    "source",
    "attachments",
    "additional_file",
];
/// Extensions of programs, besides those of the languages that gridjudge builds.
const PROGRAM_EXTENSIONS: [&str; 12] = [
    "sh", "bat", "exe", "jar", "cs", "php", "rb", "pl", "kt", "hs", "ctd", "viva",
];
/// A problem's own folder is small. One with more entries than this is something else.
const MOST_ENTRIES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum JuryRole {
    Checker,
    Interactor,
    Validator,
    Grader,
    Generator,
}

impl JuryRole {
    /// What a file or a folder of this name is, in the judges' own layouts.
    fn of(name: &Path) -> Option<Self> {
        let written = name.file_stem()?.to_string_lossy();
        let stem = written.to_lowercase();
        let in_one_word = |a: &u8, b: &u8| {
            a.is_ascii_alphabetic()
                && b.is_ascii_alphabetic()
                && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
        };
        let words = || written.as_bytes().chunk_by(in_one_word);
        let has_word = |list: &[&str]| {
            words().any(|word| {
                list.iter()
                    .any(|it| word.eq_ignore_ascii_case(it.as_bytes()))
            })
        };
        // sinol joins these to the task's name, as in `abcchk.cpp`.
        let ends_in = |ends: &[&str]| {
            ends.iter()
                .any(|end| stem.trim_end_matches('s').ends_with(end))
        };
        let is_checker = ends_in(&["checker", "chk", "output_validator", "correttore"]);
        Some(match stem.as_str() {
            _ if is_checker || has_word(&["check", "checker", "spj", "judger"]) => Self::Checker,
            _ if ends_in(&["interactor"]) || has_word(&["interact", "interactor"]) => {
                Self::Interactor
            }
            _ if ends_in(&["validator", "inwer"])
                || has_word(&["val", "validate", "validator"]) =>
            {
                Self::Validator
            }
            _ if ends_in(&["grader"]) => Self::Grader,
            _ if ends_in(&["generator", "ingen"])
                || has_word(&["gen", "generate", "generator"]) =>
            {
                Self::Generator
            }
            "judge" | "specialjudge" | "special_judge" | "compare" | "cmp" | "scorer"
            | "evaluator" => Self::Checker,
            "manager" => Self::Interactor,
            "verifier" | "valida" => Self::Validator,
            "stub" | "implementer" | "interactive_lib" => Self::Grader,
            "generatore" | "makedata" | "make_data" | "mkdata" => Self::Generator,
            _ => return None,
        })
    }

    /// What a source is by the way in which it starts testlib.
    fn in_testlib(source: &Path) -> Option<Self> {
        let text = has_extension(source, &["cpp", "cc", "cxx"]).then(|| opening(source))?;
        let calls = [
            ("registerTestlibCmd(", Self::Checker),
            ("registerInteraction(", Self::Interactor),
            ("registerValidation(", Self::Validator),
            ("registerGen(", Self::Generator),
        ];
        calls
            .into_iter()
            .find(|(call, _)| text.contains(call))
            .map(|(_, role)| role)
    }

    /// Whether `layers` name a program that does this one's work.
    fn is_filled_by(self, layers: &Layers) -> bool {
        layers.iter().any(|layer| match self {
            Self::Checker => {
                layer.checker.is_some()
                    || layer.interactor.is_some()
                    || layer.stock_checker.is_some()
            }
            Self::Interactor => layer.interactor.is_some(),
            Self::Validator => !layer.validators.is_empty(),
            Self::Generator => layer.generator.is_some(),
            // The empty library of an interactive problem on Luogu stands for its interactor.
            Self::Grader => {
                layer.grader.is_some() || (layer.interactor.is_some() && layer.is_of_package())
            }
        })
    }

    fn warning(self) -> &'static str {
        match self {
            Self::Checker => {
                "looks like a checker, but is not used, so outputs are only compared; --checker names one"
            }
            Self::Interactor => "looks like an interactor, but is not used; --interactor names one",
            Self::Validator => {
                "looks like a validator, but is not used, so no case is validated; --validator names one"
            }
            Self::Grader => {
                "looks like a grader, but is not used, so each solution is built alone; --grader names one"
            }
            Self::Generator => {
                "looks like a generator, but is not run, so only the cases that are stored count"
            }
        }
    }
}

/// A file that is neither a case nor an answer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NearbyFile {
    /// The path to open and to show.
    pub(super) path: PathBuf,
    /// How many of its last parts lie within the folder that it was found in.
    depth: usize,
    pub(super) is_among_cases: bool,
}

/// The other files among the cases, and those in the problem's own folders around them.
pub(super) fn files_nearby(draft: &Draft, layout: &Layout) -> BTreeSet<NearbyFile> {
    let found = |path: &Path, top: &Path, is_among_cases| {
        let path = layout.absolute(path);
        let depth = path
            .strip_prefix(top)
            .map_or(1, |below| below.iter().count());
        NearbyFile {
            path: layout.short(&path).to_owned(),
            depth,
            is_among_cases,
        }
    };
    let root = layout.root();
    let mut files: BTreeSet<_> = draft
        .other_files
        .iter()
        .map(|it| found(it, root, true))
        .collect();

    let is_data = |folder: &&Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        is_one_of(
            name.replace(['_', '-'], "").trim_end_matches(['s', 'S']),
            DATA_FOLDERS,
        )
    };
    let is_package = draft
        .settings()
        .any(|layers| layers.package_file().is_some());
    let mut folders: BTreeSet<PathBuf> = BTreeSet::new();
    if is_package {
        folders.extend(
            draft
                .groups()
                .map(|group| layout.absolute(&group.folder.path)),
        );
    } else {
        // Up to `data/secret/group` below the problem's folder.
        let data = root.ancestors().take(3).filter(is_data);
        folders.extend(
            data.filter_map(Path::parent)
                .filter(|it| layout.is_within_reach(it))
                .map(Path::to_owned),
        );
    }
    if is_package || !layout.is_whole_folder() {
        folders.insert(root.to_owned());
    }
    for folder in &folders {
        let may_hold_programs = |name: &Path| {
            JuryRole::of(name).is_some() || PROGRAM_FOLDERS.iter().any(|it| name == Path::new(it))
        };
        let walk = WalkDir::new(folder).min_depth(1).max_depth(3).into_iter();
        let walk = walk.filter_entry(|it| {
            it.depth() > 1 || !it.file_type().is_dir() || may_hold_programs(it.file_name().as_ref())
        });
        let listed = walk
            .take(MOST_ENTRIES)
            .flatten()
            .filter(|it| !it.file_type().is_dir());
        let listed = listed.filter(|it| !layout.is_skipped(it.path()));
        files.extend(listed.map(|it| found(it.path(), folder, false)));
    }
    // Listing the cases passes over hidden files, and takes a `.txt` for a case.
    let hidden = [
        ".timelimit",
        ".prb",
        ".gridjudge.toml",
        "gridjudge.toml.txt",
    ]
    .map(|name| root.join(name));
    files.extend(
        hidden
            .iter()
            .filter(|it| it.is_file())
            .map(|it| found(it, root, true)),
    );
    files
}

/// A warning for each program among `files` whose work no program does for the cases near it.
pub(super) fn programs(
    files: &BTreeSet<NearbyFile>,
    draft: &Draft,
    layout: &Layout,
) -> Vec<Warning> {
    let named: BTreeSet<PathBuf> = draft
        .programs()
        .chain(draft.group_graders())
        .map(|it| layout.absolute(it))
        .collect();
    let warned: Vec<PathBuf> = draft
        .warnings
        .iter()
        .map(|it| layout.absolute(it.path()))
        .collect();
    let groups: Vec<_> = draft
        .groups()
        .map(|it| (layout.absolute(&it.folder.path), &it.settings))
        .collect();
    let mut unused = BTreeSet::new();
    for file in files {
        let Some((program, role)) = role_of(file).filter(|_| is_program(&file.path)) else {
            continue;
        };
        let absolute = layout.absolute(program);
        let overlaps =
            |other: &PathBuf| other.starts_with(&absolute) || absolute.starts_with(other);
        // It serves the cases below the nearest folder above it that has any.
        let is_filled = absolute.ancestors().find_map(|folder| {
            let mut served = groups
                .iter()
                .filter(|(path, _)| path.starts_with(folder))
                .peekable();
            served.peek()?;
            Some(served.all(|(_, layers)| role.is_filled_by(layers)))
        });
        // A recipe that gives the cases is no generator that was left out.
        let is_recipe =
            program.ends_with("GEN") && draft.tasks.iter().any(|it| !it.planned.is_empty());
        if is_filled != Some(true)
            && !is_recipe
            && !named.iter().any(overlaps)
            && !warned.iter().any(|it| it.starts_with(&absolute))
        {
            unused.insert((role, program));
        }
    }
    unused
        .into_iter()
        .map(|(role, program)| Warning::new(program, role.warning()))
        .collect()
}

/// For `gen` and `hack`, which have no folder of cases: a warning for each program that would rule on a case
/// or an output, and lies unused beside one that `layers` name.
pub(crate) fn unused_beside(layers: &Layers) -> Vec<Warning> {
    let folders: BTreeSet<&Path> = layers.programs().map(folder_of).collect();
    let listed = |folder| WalkDir::new(folder).max_depth(1).sort_by_file_name();
    let files = folders
        .into_iter()
        .flat_map(listed)
        .take(MOST_ENTRIES)
        .flatten();
    let warning = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(".").unwrap_or(file.path());
        let role = JuryRole::of(path).filter(|&it| it != JuryRole::Generator)?;
        let is_named = layers
            .programs()
            .any(|it| it.file_name() == path.file_name());
        (path.is_file() && is_program(path) && !is_named && !role.is_filled_by(layers))
            .then(|| Warning::new(path, role.warning()))
    };
    files.filter_map(warning).collect()
}

/// The file's role by its own name, by a folder around it that is named after a role, or by its text.
fn role_of(file: &NearbyFile) -> Option<(&Path, JuryRole)> {
    let mut parts = file.path.ancestors().take(file.depth);
    if parts
        .clone()
        .any(|part| OTHER_FOLDERS.iter().any(|it| part.ends_with(it)))
    {
        return None;
    }
    let named = |part| Some((part, JuryRole::of(part)?));
    // A validator in `output_validators` is a checker.
    let is_for_outputs =
        |part: &&Path| part.ends_with("output_validators") || part.ends_with("output_validator");
    parts
        .clone()
        .find(is_for_outputs)
        .and_then(named)
        .or_else(|| parts.find_map(named))
        .or_else(|| Some((&file.path, JuryRole::in_testlib(&file.path)?)))
}

fn is_program(file: &Path) -> bool {
    match file.extension() {
        Some(_) => Languages::default().knows(file) || has_extension(file, &PROGRAM_EXTENSIONS),
        None => is_executable(file) || is_binary(file) || file.ends_with("GEN"),
    }
}

#[cfg(test)]
mod tests {
    use super::JuryRole::{self, Checker, Generator, Grader, Interactor, Validator};

    #[test]
    fn a_role_is_told_from_the_names_that_judges_use() {
        for (names, role) in [
            (
                "checker.cpp CHECK.dpr chk.cpp spj_cpp.cpp abcchk.cpp output_validators correttore",
                Some(Checker),
            ),
            ("interactor.c interact.py manager.cpp", Some(Interactor)),
            (
                "val.cpp validator2.py abcinwer.cpp input_validators verifier.cpp",
                Some(Validator),
            ),
            ("grader.cpp graders stub.java", Some(Grader)),
            (
                "gen.py genRandom.cpp gen_tree.cpp generators abcingen.cpp GEN",
                Some(Generator),
            ),
            (
                "std.cpp Genius.cpp interval.cpp checkers_game.py value.c agenda.md",
                None,
            ),
        ] {
            for name in names.split(' ') {
                assert_eq!(JuryRole::of(name.as_ref()), role, "{name}");
            }
        }
    }
}
