//! Lists every folder that a run needs: those of its cases, and those of their answers.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::layout::{Layout, Places};
use super::listing::{FolderListing, Lister};
use crate::names::Role;
use crate::names::words;
use crate::problem::Footprint;
use crate::text::os_text;

#[derive(Default)]
pub(super) struct Survey {
    /// The folders that were searched for cases come first.
    pub(super) folders: Vec<Surveyed>,
    index: FxHashMap<PathBuf, usize>,
}

pub(super) struct Surveyed {
    pub(super) listing: FolderListing,
    /// Where the answers of its cases may lie. `None` if it has none, or was not searched for any.
    pub(super) places: Option<Places>,
    pub(super) purpose: FolderUse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FolderUse {
    /// It was searched for cases.
    Cases,
    /// It is meant for answers only, so one without a case is a lost test.
    Answers,
    /// It lies outside the run, and its name says that it may hold the answers.
    Guess,
}

impl Survey {
    pub(super) fn take(layout: &Layout) -> Self {
        let (root, lister) = (layout.root(), Lister { layout });
        let exists = |folder: &Path| layout.short(folder).exists();
        let walk = |folder: Option<&Path>| {
            folder
                .filter(|it| exists(it))
                .map_or(Vec::new(), |it| lister.walk(it))
        };
        let (cases, answers) = match layout.file.as_deref() {
            None => rayon::join(|| walk(Some(root)), || walk(layout.mirror(root).as_deref())),
            file => (vec![lister.read(root, String::new(), file)], Vec::new()),
        };

        let mut survey = Self::default();
        for listing in cases {
            let has_files = !listing.files.is_empty();
            let is_for_answers = has_files && layout.is_for_answers(&listing.path);
            let places = has_files.then(|| layout.places(&listing.path));
            survey.add(
                listing,
                places,
                if is_for_answers {
                    FolderUse::Answers
                } else {
                    FolderUse::Cases
                },
            );
        }
        for listing in answers {
            survey.add(listing, None, FolderUse::Answers);
        }

        // What the walks did not reach: the answers of one file, or the `output` beside `input`.
        let with_cases = survey
            .folders
            .iter()
            .filter(|folder| folder.listing.has(Role::Case));
        let places = with_cases.flat_map(|folder| folder.places.iter().flat_map(Places::all));
        let unlisted = places.filter(|place| survey.find(place).is_none() && exists(place));
        let prefix = |place: &Path| format!("{}/", os_text(place.file_name().unwrap_or_default()));
        for place in unlisted.map(Path::to_owned).collect::<Vec<_>>() {
            survey.add(
                lister.read(&place, prefix(&place), None),
                None,
                FolderUse::Answers,
            );
        }
        for place in counterparts(root) {
            for mut listing in walk(Some(&place)) {
                listing.prefix.insert_str(0, &prefix(&place));
                survey.add(listing, None, FolderUse::Guess);
            }
        }
        survey
    }

    /// The index of a folder.
    pub(super) fn find(&self, path: &Path) -> Option<usize> {
        self.index.get(path).copied()
    }

    pub(super) fn footprint(&self) -> Footprint {
        let listings = self.folders.iter().map(|folder| &folder.listing);
        Footprint {
            folders: listings
                .clone()
                .map(|listing| listing.real.clone())
                .collect(),
            link_targets: listings
                .flat_map(|listing| listing.link_targets.clone())
                .collect(),
            made_files: Vec::new(),
        }
    }

    fn add(&mut self, listing: FolderListing, places: Option<Places>, purpose: FolderUse) {
        if self.find(&listing.path).is_none() {
            self.index.insert(listing.path.clone(), self.folders.len());
            self.folders.push(Surveyed {
                listing,
                places,
                purpose,
            });
        }
    }
}

/// For a run in or below a folder such as `in`, the same place below the `out` beside it.
fn counterparts(root: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for folder in root.ancestors() {
        let (Some(name), Some(parent)) = (folder.file_name(), folder.parent()) else {
            break;
        };
        if words::names_input(name) {
            let siblings = parent.read_dir().into_iter().flatten().flatten();
            let answers =
                siblings.filter(|it| words::is_answer_of(it.file_name().as_ref(), name.as_ref()));
            let below = root.strip_prefix(folder).unwrap_or(root);
            found.extend(answers.map(|it| {
                it.path()
                    .components()
                    .chain(below.components())
                    .collect::<PathBuf>()
            }));
        }
    }
    found.retain(|place| place.is_dir());
    found
}
