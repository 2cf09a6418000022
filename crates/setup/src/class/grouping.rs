//! Groups the entries of the class's folder by student.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::copies::Copies;
use super::decoration::Decoration;
use super::download::{self, Part};
use super::file::{File, Kind, listed};
use super::owner::{CourseSystem, Owner};
use super::parted::parted;
use super::scan::Entry;
use crate::sorting::SharedSort;
use crate::text::natural;

/// All that one student handed in.
#[derive(Debug)]
pub(super) struct Submission {
    pub(super) name: String,
    pub(super) files: Vec<File>,
    /// Why none of it can be judged.
    pub(super) doubt: Option<String>,
    pub(super) owner: Owner,
}

#[derive(Debug)]
pub(super) struct Grouping {
    /// In natural order. No two have the same name.
    pub(super) submissions: Vec<Submission>,
    /// About files that belong to no student, and files that may have been grouped wrongly.
    pub(super) warnings: Vec<String>,
}

/// A student's entries: plain ones, or else those of a download.
#[derive(Default)]
struct Handed {
    plain: Vec<Entry>,
    downloaded: Vec<Part>,
}

impl Grouping {
    /// With `takes_latest`, only the last of a student's attempts counts.
    pub(super) fn of(entries: Vec<Entry>, takes_latest: bool, copies: &Copies) -> Self {
        let decorations = Decoration::of_all(entries.iter().map(|entry| entry.name.as_str()));
        let plain = entries
            .iter()
            .zip(&decorations)
            .filter(|(_, found)| found.is_none());
        let mut warnings = Vec::from_iter(parted(plain.map(|(entry, _)| entry).collect()));
        let has_contents_page = decorations
            .iter()
            .flatten()
            .any(|it| it.owner.system == Some(CourseSystem::Brightspace));
        let mut students: BTreeMap<(String, Option<String>), Handed> = BTreeMap::new();
        let mut strays: Vec<File> = Vec::new();
        for (entry, decoration) in entries.into_iter().zip(decorations) {
            match decoration {
                Some(decoration) => {
                    let student = (
                        decoration.owner.name.clone(),
                        Some(decoration.owner.id.clone()),
                    );
                    students
                        .entry(student)
                        .or_default()
                        .downloaded
                        .push(Part { entry, decoration });
                }
                None if entry.may_be_student() => students
                    .entry((entry.stem.clone(), None))
                    .or_default()
                    .plain
                    .push(entry),
                None if has_contents_page && entry.name == "index.html" => {}
                None => strays.extend(entry.files),
            }
        }
        warnings.extend(students.iter().find_map(|((name, _), handed)| {
            let has_source = |it: &&Part| it.entry.files.iter().any(File::is_source);
            let with_sources: Vec<&Part> = handed.downloaded.iter().filter(has_source).collect();
            match with_sources[..] {
                [one, other, ..] if one.decoration.is_canvas() => Some(format!(
                    "the names are read as a Canvas download, so {} and {} are both {name}'s",
                    one.entry.label, other.entry.label
                )),
                _ => None,
            }
        }));

        let mut namesakes: HashMap<String, usize> = HashMap::new();
        for (name, _) in students.keys() {
            *namesakes.entry(name.clone()).or_default() += 1;
        }
        let (mut submissions, mut taken) = (Vec::new(), HashSet::new());
        for ((name, id), handed) in students {
            let mut name = match &id {
                Some(id) if namesakes[&name] > 1 => format!("{name} ({id})"),
                _ => name,
            };
            while !taken.insert(name.clone()) {
                name.push('+');
            }
            submissions.push(match id {
                Some(_) => download::submission(
                    name,
                    handed.downloaded,
                    takes_latest,
                    copies,
                    &mut warnings,
                ),
                None => Submission::plain(name, handed.plain),
            });
        }
        submissions.order_by(|a, b| natural::compare(&a.name, &b.name));

        let strays: Vec<_> = strays
            .iter()
            .filter(|file| file.kind != Kind::Excluded)
            .collect();
        if !strays.is_empty() {
            warnings.push(format!(
                "passed over what is no student's source, folder or zip: {}",
                listed(&strays)
            ));
        }
        Self {
            submissions,
            warnings,
        }
    }
}

impl Submission {
    /// Entries that only share a name could be two attempts, or two people.
    fn plain(name: String, entries: Vec<Entry>) -> Self {
        let labels: Vec<_> = entries.iter().map(|entry| entry.label.as_str()).collect();
        let doubt = (labels.len() > 1)
            .then(|| format!("several submissions have this name: {}", labels.join(", ")));
        let files = entries.into_iter().flat_map(|entry| entry.files).collect();
        Self {
            name,
            files,
            doubt,
            owner: Owner::default(),
        }
    }
}
