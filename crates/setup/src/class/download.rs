//! Puts one student's files from a course system's download back as they were handed in.

use std::collections::{BTreeSet, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::copies::{Copies, copy};
use super::decoration::{Attempt, Decoration};
use super::file::{File, Kind, split, without_canvas_number};
use super::grouping::Submission;
use super::owner::{CourseSystem, Owner};
use super::scan::Entry;
use crate::compile::is_small_enough_for_data;
use crate::files::opening;
use crate::sorting::SharedSort;

/// One entry of a download.
pub(super) struct Part {
    pub(super) entry: Entry,
    pub(super) decoration: Decoration,
}

impl Part {
    /// Blackboard's note about an attempt.
    fn is_receipt(&self) -> bool {
        self.decoration.owner.system == Some(CourseSystem::Blackboard)
            && self.decoration.file.is_empty()
            && self.entry.is_loose
    }
}

/// The loose files get their names back in a folder of their own, where they can include each other.
/// With `takes_latest`, earlier attempts are left out, and named in `warnings`.
pub(super) fn submission(
    name: String,
    mut parts: Vec<Part>,
    takes_latest: bool,
    copies: &Copies,
    warnings: &mut Vec<String>,
) -> Submission {
    let owner = owner_of(&parts);
    let count_files = |parts: &[Part]| parts.iter().map(|it| it.entry.files.len()).sum::<usize>();
    let count = count_files(&parts);
    let mut doubt = keep_one_attempt(&mut parts, takes_latest).err();
    if count_files(&parts) < count {
        warnings.push(format!("{name}: passed over what a later attempt replaces"));
    }
    if parts.iter().any(|it| !it.is_receipt()) {
        parts.retain(|it| !it.is_receipt());
    }
    let own_names: Vec<String> = parts.iter().map(|it| name_as_saved(it, &parts)).collect();
    let (mut files, mut folder) = (Vec::new(), None);
    for (Part { entry, decoration }, own_name) in parts.into_iter().zip(own_names) {
        for mut file in entry.files {
            match (&file.root, decoration.file.is_empty()) {
                (_, true) => {}
                (Some(_), false) => file.folders.insert(0, split(&decoration.file).0.to_owned()),
                (None, false) => file.name.clone_from(&decoration.file),
            }
            let is_needed = file.is_code()
                || (file.kind == Kind::Other && is_small_enough_for_data(&file.path));
            if file.root.is_none()
                && is_needed
                && !own_name.is_empty()
                && let Err(cause) = bring(&mut file, &own_name, &mut folder, copies)
            {
                doubt.get_or_insert(format!("{}: {cause}", file.label));
            }
            files.push(file);
        }
    }
    Submission {
        name,
        files,
        doubt,
        owner,
    }
}

fn owner_of(parts: &[Part]) -> Owner {
    let owners = || parts.iter().map(|it| &it.decoration.owner);
    let mut owner = owners()
        .find(|it| it.feedback_name.is_some())
        .unwrap_or(&parts[0].decoration.owner)
        .clone();
    owner.is_late = owners().any(|it| it.is_late);
    // A receipt starts with a line such as `Name: NAME (USER)`.
    let receipt = parts
        .iter()
        .find(|it| it.is_receipt())
        .and_then(|it| Some(opening(&it.entry.files.first()?.path)));
    let stated = receipt.as_deref().and_then(|it| {
        it.lines()
            .next()?
            .split_once(':')?
            .1
            .trim()
            .strip_suffix(')')?
            .rsplit_once('(')
    });
    if let Some((name, user)) = stated.filter(|(_, user)| user.ends_with(&owner.id)) {
        (owner.name, owner.id) = (name.trim().to_owned(), user.to_owned());
    }
    owner
}

/// Fails, with the reason, if there are several attempts and none can be chosen.
fn keep_one_attempt(parts: &mut Vec<Part>, takes_latest: bool) -> Result<(), String> {
    if takes_latest {
        // Canvas's download has only the last attempt, but that may hold a file twice.
        let uploads: Vec<(String, u64)> = parts
            .iter()
            .filter_map(|it| Some((unnumbered(&it.decoration.file), it.decoration.upload?)))
            .collect();
        let comes_again = |it: &Decoration| {
            uploads
                .iter()
                .any(|(name, upload)| *name == unnumbered(&it.file) && Some(*upload) > it.upload)
        };
        let has_plain_name = |it: &Decoration| {
            parts
                .iter()
                .any(|other| other.decoration.file == unnumbered(&it.file))
        };
        let mut are_old = parts
            .iter()
            .map(|it| comes_again(&it.decoration) && has_plain_name(&it.decoration))
            .collect::<Vec<_>>()
            .into_iter();
        parts.retain(|_| are_old.next() == Some(false));
    }
    let attempts: BTreeSet<_> = parts
        .iter()
        .filter_map(|it| it.decoration.attempt.clone())
        .collect();
    let Some(last) = attempts.last().filter(|_| attempts.len() > 1) else {
        return Ok(());
    };
    let advice = match attempts.iter().all(|it| it.time.is_some()) {
        true if takes_latest => {
            let are_single_files = parts
                .iter()
                .flat_map(|it| &it.entry.files)
                .all(|it| it.folders.is_empty());
            let has_zips = parts
                .iter()
                .any(|it| !it.entry.is_loose && !it.decoration.file.is_empty());
            match parts[0].decoration.owner.system {
                Some(CourseSystem::Brightspace) if are_single_files && !has_zips => {
                    keep_newest_files(parts, &attempts)
                }
                _ => parts.retain(|it| it.decoration.attempt.as_ref() == Some(last)),
            }
            return Ok(());
        }
        true => "--latest takes the last",
        false => "their dates are not understood, so remove all but one",
    };
    let dates: Vec<&str> = attempts.iter().map(|it| it.written.as_str()).collect();
    Err(format!(
        "several attempts, of {}; {advice}",
        dates.join(" and ")
    ))
}

/// On Brightspace each upload is an attempt of its own, and replaces only a file of the same name.
/// Of the programs that are left for a task, the newest is judged.
fn keep_newest_files(parts: &mut Vec<Part>, attempts: &BTreeSet<Attempt>) {
    parts.order_by(|a, b| b.decoration.attempt.cmp(&a.decoration.attempt));
    let mut names = HashSet::new();
    for Part {
        mut entry,
        decoration,
    } in std::mem::take(parts)
    {
        let is_later = |it: &&Attempt| Some(*it) > decoration.attempt.as_ref();
        let age = attempts.iter().filter(is_later).count();
        // The files of an upload that came as a folder join the others as loose ones.
        for file in std::mem::take(&mut entry.files) {
            let name = if entry.is_loose {
                &decoration.file
            } else {
                &file.name
            }
            .clone();
            if names.insert(name.clone()) {
                let files = vec![File {
                    root: None,
                    age,
                    ..file
                }];
                parts.push(Part {
                    entry: Entry {
                        is_loose: true,
                        files,
                        ..entry.clone()
                    },
                    decoration: Decoration {
                        file: name,
                        ..decoration.clone()
                    },
                });
            }
        }
    }
}

/// `plus.h` for `plus-1.h`.
fn unnumbered(name: &str) -> String {
    let (stem, extension) = split(name);
    without_canvas_number(stem).map_or(name.to_owned(), |plain| format!("{plain}.{extension}"))
}

/// Canvas numbers a file whose name the student has uploaded before. The number is dropped, unless
/// it tells two files apart, or another file uses it.
fn name_as_saved(part: &Part, all: &[Part]) -> String {
    let (name, plain) = (&part.decoration.file, unnumbered(&part.decoration.file));
    let mut others = all.iter().filter(|it| !std::ptr::eq(*it, part));
    let needs_number = |other: &Part| {
        unnumbered(&other.decoration.file) == plain
            || other
                .entry
                .files
                .iter()
                .any(|it| it.is_code() && opening(&it.path).contains(name))
    };
    match part.decoration.upload.is_none() || plain == *name || others.any(needs_number) {
        true => name.clone(),
        false => plain,
    }
}

/// Copies `file` into the student's `folder`, which is made on first need.
fn bring(
    file: &mut File,
    name: &str,
    folder: &mut Option<PathBuf>,
    copies: &Copies,
) -> io::Result<()> {
    let root = folder.clone().map_or_else(|| copies.folder(), Ok)?;
    let path = root.join(
        Path::new(name)
            .file_name()
            .ok_or(io::ErrorKind::InvalidFilename)?,
    );
    *folder = Some(root);
    if path.exists() {
        return match file.is_code() {
            true => Err(io::Error::other(format!(
                "another file was also handed in as {name}"
            ))),
            false => Ok(()),
        };
    }
    copy(&file.path, &path)?;
    file.path = path;
    file.root.clone_from(folder);
    Ok(())
}
