//! Names the settings files that lie with a problem and are not read, with what is lost by that.

use std::collections::BTreeSet;
use std::path::Path;

use super::unused::NearbyFile;
use crate::error::{Error, Warning};
use crate::files::{folder_of, has_extension, opening};
use crate::folder::{Layout, SHARD_FILE};
use crate::package;
use crate::problem::Draft;
use crate::settings::{Layers, PuzzleChoice, SETTINGS_FILE};

/// The settings of a judge that gridjudge does not read.
struct ForeignFile {
    name: &'static str,
    /// A word that is in the file. Many of these names are common elsewhere too.
    word: &'static str,
    judge: &'static str,
    /// What it can set.
    sets: &'static str,
}

const fn file(
    name: &'static str,
    word: &'static str,
    judge: &'static str,
    sets: &'static str,
) -> ForeignFile {
    ForeignFile {
        name,
        word,
        judge,
        sets,
    }
}

const ALL: &str = "limits, points and checker";
const WITH_FILE_IO: &str = "limits, points, file I/O and checker";

/// This only improves the warning: among the cases, a file of any other name gets one by its content.
#[rustfmt::skip]
const FOREIGN_FILES: [ForeignFile; 18] = [
    file("init.yml", "", "DMOJ", "points, batches, checker and generator"),
    file("data.yml", "subtasks", "SYZOJ", "subtasks, points and checker"),
    file("dataconf.xml", "", "Cena", WITH_FILE_IO),
    file("config.yml", "_limit", "sinol", "limits and points"),
    file("config.yml", "scores", "sinol", "limits and points"),
    file("task.yaml", "", "CMS without gen/GEN or input/, or away from CASES", "limits, subtasks and file I/O"),
    file("problem.conf", "", "UOJ", ALL),
    file("problem.json", "time_limit", "TPS or QDUOJ", ALL),
    file("info", "test_cases", "QDUOJ", "list of cases and checker"),
    file("info.toml", "timelimit", "Library Checker away from CASES", "time limit and generators"),
    file("cases.gen", "", "task-maker", "generators and subtasks"),
    file("generators.yaml", "", "BAPCtools", "generators"),
    file("serve.cfg", "", "ejudge", WITH_FILE_IO),
    file("settings.cfg", "", "Themis", WITH_FILE_IO),
    file(".prb", "", "CCR-Plus", WITH_FILE_IO),
    file("conf.yaml", "time limit", "tuack", ALL),
    file("conf.json", "time limit", "tuack", ALL),
    file("handler.yml", "", "Jutge", "comparison and checker"),
];

const SETTINGS_EXTENSIONS: [&str; 9] = [
    "yml",
    "yaml",
    "json",
    "xml",
    "ini",
    "conf",
    "cfg",
    "toml",
    "properties",
];
/// What the settings of any judge speak of.
const JUDGING_WORDS: [&str; 7] = [
    "time", "memory", "score", "points", "subtask", "checker", "cases",
];
/// So many files are opened at most. A folder with more has its data in such files.
const MOST_OPENED: usize = 500;

pub(super) fn unread_settings(
    files: &BTreeSet<NearbyFile>,
    draft: &Draft,
    layout: &Layout,
) -> Vec<Warning> {
    let package = draft.settings().find_map(Layers::package_file);
    let rule_files =
        draft
            .settings()
            .filter_map(|layers| match layers.get(|it| it.puzzle.as_ref())? {
                PuzzleChoice::RuleFile(path) => Some(path.as_path()),
                PuzzleChoice::Named(_) => None,
            });
    let read: BTreeSet<_> = rule_files
        .chain(package)
        .map(|it| layout.absolute(it))
        .collect();
    let may_be_settings = |file: &&NearbyFile| {
        let path = &file.path;
        (has_extension(path, &SETTINGS_EXTENSIONS)
            || package::is_settings_file(path)
            || is_misnamed(path)
            || by_name(path).next().is_some())
            && !path.ends_with(SHARD_FILE)
            && !read.contains(&layout.absolute(path))
    };
    let cause = |file: &NearbyFile| {
        let (path, text) = (&file.path, opening(&file.path));
        if is_misnamed(path) {
            return Some(format!(
                "it is not read, since settings are in a file named exactly {SETTINGS_FILE}"
            ));
        }
        if let Some(ForeignFile { judge, sets, .. }) =
            by_name(path).find(|it| text.contains(it.word))
        {
            return Some(format!(
                "gridjudge does not read the settings of {judge}, so their {sets} do not apply; gridjudge.toml can set such things"
            ));
        }
        if package::is_settings_file(path) {
            return match package {
                Some(read) if package::belong_together(read, path) => None,
                Some(_) => Some(format!(
                    "it is not read, since the package has other settings, so its {ALL} do not apply"
                )),
                None if layout.absolute(folder_of(path)) == layout.root()
                    && layout.is_whole_folder() =>
                {
                    Some(format!(
                        "it is not read, since its keys or the files around it are not those of a package, so its {ALL} do not apply"
                    ))
                }
                None if path.ends_with("testdata.yaml")
                    && !layout.root().join("problem.yaml").exists()
                    && layout.root().join("data/secret").is_dir() =>
                {
                    Some("it is not read, since the package lacks its problem.yaml".to_owned())
                }
                None => Some(
                    "it is not read; for its limits and checker to apply, name its folder as CASES"
                        .to_owned(),
                ),
            };
        }
        let text = text.to_lowercase();
        let speaks_of_judging = match file.is_among_cases {
            true => JUDGING_WORDS.iter().any(|word| text.contains(word)),
            // The folder around the cases has the settings of all kinds of tools.
            false => package.is_none() && text.replace(['_', '-', ' '], "").contains("timelimit"),
        };
        let speaks_of_judging =
            speaks_of_judging && !text.contains("<testsuites name=\"gridjudge\"");
        speaks_of_judging.then(|| format!("it looks like the settings of a judge that gridjudge does not read, so no {ALL} in it apply"))
    };
    let candidates = files.iter().filter(may_be_settings).take(MOST_OPENED);
    candidates
        .filter_map(|file| Some(Warning::new(&file.path, cause(file)?)))
        .collect()
}

fn by_name(path: &Path) -> impl Iterator<Item = &'static ForeignFile> {
    let name = path.file_name().unwrap_or_default();
    FOREIGN_FILES
        .iter()
        .filter(move |it| name.eq_ignore_ascii_case(it.name))
}

/// Whether a file is surely meant as gridjudge's own settings, and has not quite their name.
fn is_misnamed(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let meant = name.to_lowercase();
    let meant = meant.trim_start_matches('.').trim_end_matches(".txt");
    let is_in_another_format =
        meant.starts_with("gridjudge.") && has_extension(path, &SETTINGS_EXTENSIONS);
    name != SETTINGS_FILE
        && (is_in_another_format || strsim::osa_distance(meant, SETTINGS_FILE) <= 2)
}

/// A task of CMS whose cases come from a recipe that gridjudge does not read stores only the examples of its statement.
pub(super) fn refuse_examples_alone(draft: &Draft, root: &Path) -> Result<(), Error> {
    let (file, is_example) = (root.join("task.yaml"), |name: &str| {
        ["statement/", "testo/", "att/"]
            .iter()
            .any(|it| name.starts_with(it))
    });
    match draft.entries().all(|it| is_example(&it.name)) && file.is_file() {
        true => Err(Error::unsupported(
            &file,
            "a task of CMS with neither gen/GEN nor stored cases",
        )),
        false => Ok(()),
    }
}
