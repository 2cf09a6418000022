//! Tells a folder that holds several problems from one problem with several folders of cases.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::open::{Location, Opened};
use super::tasks::subfolders;
use crate::error::Warning;
use crate::files::{folder_of, has_extension};
use crate::package;
use crate::settings::SETTINGS_FILE;
use crate::text::shown;

/// The subfolders of CASES that are problems of their own.
#[derive(Default)]
pub(crate) struct ProblemSet {
    /// In natural order. Empty if CASES is no set.
    pub(crate) members: Vec<PathBuf>,
    /// Whether CASES can also be taken as one problem, as when its members only have settings of their own.
    pub(crate) may_be_one: bool,
    /// About the files that look like cases and lie in no member.
    pub(crate) warnings: Vec<Warning>,
    /// Where CASES has problems in subfolders but is no set: one of those, and a case that lies in none.
    pub(crate) problem_and_stray: Option<[String; 2]>,
}

pub(super) fn is_package(folder: &Path) -> bool {
    !matches!(package::read(folder), Ok(None))
}

fn left_out(set: &Location, name: &Path) -> Warning {
    let cause = "it is in none of the problems of this folder, so it is not used";
    Warning::new(&set.path.join(name), cause)
}

impl ProblemSet {
    /// For a folder that cannot be read as one problem, perhaps for one member's bad settings.
    pub(crate) fn of_unreadable(location: &Location) -> Self {
        let is_problem = |name: &PathBuf| {
            let folder = location.path.join(name);
            folder.join(SETTINGS_FILE).is_file()
                || folder.join("submissions").is_dir()
                || is_package(&folder)
        };
        let (members, others): (Vec<_>, Vec<_>) =
            subfolders(location, &[]).into_iter().partition(is_problem);
        if members.len() < 2 || is_package(&location.path) {
            return Self::default();
        }
        Self {
            members,
            warnings: others.iter().map(|it| left_out(location, it)).collect(),
            ..Self::default()
        }
    }

    pub(crate) fn of(whole: &Opened) -> Self {
        let (draft, layout) = (&whole.draft, &whole.layout);
        let has_own_solutions = layout
            .problem_folders()
            .any(|it| it.join("submissions").is_dir());
        if has_own_solutions
            || !layout.is_whole_folder()
            || draft.settings().any(|it| it.package_file().is_some())
            || super::tasks::is_scored_as_one(draft)
        {
            return Self::default();
        }
        // A package, or solutions of its own, show that a subfolder is a problem.
        let (mut packages, mut solved) = (FxHashSet::default(), FxHashSet::default());
        for file in &draft.other_files {
            let path = layout.absolute(file);
            let mut parts = folder_of(&path)
                .strip_prefix(layout.root())
                .into_iter()
                .flatten();
            let Some(top) = parts.next().map(|it| shown(it.as_ref())) else {
                continue;
            };
            if parts.any(|it| it == "submissions") {
                solved.insert(top);
            } else if !packages.contains(&top)
                && package::is_settings_file(file)
                && is_package(folder_of(&path))
            {
                packages.insert(top);
            }
        }
        let has_settings = |name: &str| layout.root().join(name).join(SETTINGS_FILE).is_file();
        let is_sure = !packages.is_empty() || !solved.is_empty();
        let first = draft
            .entries()
            .next()
            .and_then(|it| it.name.split_once('/'));
        if !is_sure && !first.is_some_and(|(top, _)| has_settings(top)) {
            return Self::default();
        }

        // For each subfolder with cases, and for each file at the top: whether it surely holds test
        // data, as a `notes.txt` does not.
        let mut has_data: FxHashMap<&str, bool> = FxHashMap::default();
        for entry in draft.entries() {
            let top = entry.name.split('/').next().unwrap_or_default();
            let is_input = top != entry.name && has_extension(entry.name.as_ref(), &["in", "inp"]);
            *has_data.entry(top).or_default() |=
                is_input || entry.case().is_some_and(|it| it.answers().next().is_some());
        }
        let mut members = subfolders(&whole.location, &[]);
        members.retain(|name| {
            let name = shown(name);
            packages.contains(&name)
                || solved.contains(&name)
                || has_settings(&name)
                || (is_sure && has_data.get(&*name) == Some(&true))
        });
        members
            .iter()
            .for_each(|name| _ = has_data.remove(&*shown(name)));
        let leaves_out_cases = has_data.values().any(|&is_data| is_data || !is_sure);
        if leaves_out_cases || (members.len() < 2 && !is_sure) {
            let stray = has_data.iter().filter(|it| *it.1).map(|it| *it.0).min();
            // A lone package without solutions may be this problem's own export.
            let problem = solved
                .iter()
                .chain(packages.iter().filter(|_| packages.len() > 1))
                .min();
            return Self {
                problem_and_stray: problem.zip(stray).map(|(a, b)| [a.clone(), b.to_owned()]),
                ..Self::default()
            };
        }
        let mut others: Vec<&str> = has_data.into_keys().collect();
        others.sort_unstable();
        let warning = |name: &str| left_out(&whole.location, name.as_ref());
        let mut warnings: Vec<Warning> = others.into_iter().map(warning).collect();
        let is_outside = |path: &Path| {
            members
                .iter()
                .all(|name| !layout.absolute(path).starts_with(layout.root().join(name)))
        };
        warnings.extend(
            draft
                .warnings
                .iter()
                .filter(|it| is_outside(it.path()))
                .cloned(),
        );
        Self {
            may_be_one: !is_sure || (members.len() == 1 && packages.is_empty()),
            members,
            warnings,
            problem_and_stray: None,
        }
    }
}
