//! Turns pairs into entries, and finds what does not pair up or leaves a doubt.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::{FileId, Pair, Pairing, PerFile};
use super::survey::{FolderUse, Surveyed};
use crate::error::{CaseError, Warning};
use crate::files::is_binary;
use crate::names::words;
use crate::names::{self, Role};
use crate::problem::{Answers, CaseFile, CaseFolder, Content, Draft, Entry, Task};
use crate::settings::Layers;
use crate::sorting::SharedSort;
use crate::text::{natural, os_text, shown};

/// What a file has turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    None,
    Case,
    /// With the first case that has it.
    Answer(FileId),
    /// An answer that has no case.
    Stray,
    /// It has had its warning.
    Doubted,
}

struct Audit<'a> {
    pairing: &'a Pairing<'a>,
    uses: PerFile<Use>,
    /// For a case, another with the same answer file.
    sharers: FxHashMap<FileId, FileId>,
    /// For a file that is named as a case and has no answer, the case whose answer it seems to be.
    suspects: FxHashMap<FileId, FileId>,
    /// The cases that those files seem to answer.
    suspected: FxHashSet<FileId>,
    task: Task<Layers>,
    warnings: Vec<Warning>,
    other_files: Vec<PathBuf>,
}

pub(super) fn draft(pairing: &Pairing) -> Draft {
    let mut audit = Audit {
        pairing,
        uses: pairing.table(Use::None),
        sharers: FxHashMap::default(),
        suspects: FxHashMap::default(),
        suspected: FxHashSet::default(),
        task: Task::default(),
        warnings: Vec::new(),
        other_files: Vec::new(),
    };
    audit.note_uses();
    audit.find_misnamed_answers();
    audit.add_cases();
    (0..pairing.survey.folders.len()).for_each(|folder| audit.folder(folder));
    natural::sort(&mut audit.task.entries, |entry| entry.name.as_bytes());
    audit
        .warnings
        .order_by(|a, b| natural::compare(&a.to_string(), &b.to_string()));
    Draft {
        tasks: vec![audit.task],
        warnings: audit.warnings,
        conclusions: Vec::new(),
        other_files: audit.other_files,
        footprint: pairing.survey.footprint(),
    }
}

impl Audit<'_> {
    /// Notes each file's use, and the cases that share an answer file or would once it is written.
    fn note_uses(&mut self) {
        let mut planned = FxHashMap::default();
        for pair in &self.pairing.pairs {
            self.uses[pair.case] = Use::Case;
            let mut sharer = None;
            for &answer in &pair.answers {
                match self.uses[answer] {
                    Use::Answer(first) => sharer = Some(first),
                    _ => self.uses[answer] = Use::Answer(pair.case),
                }
            }
            if pair.answers.is_empty() && pair.planned.is_none() {
                sharer = planned.insert(self.pairing.new_answer(pair), pair.case);
            }
            if let Some(sharer) = sharer.filter(|&sharer| sharer != pair.case) {
                self.sharers
                    .extend([(pair.case, sharer), (sharer, pair.case)]);
            }
        }
        self.pairing
            .strays
            .iter()
            .for_each(|&stray| self.uses[stray] = Use::Stray);
    }

    /// Finds the files that look like the answer of a case, though no rule makes them one: they have
    /// the case's numbers and a telling name, or its name in a folder with a telling name.
    fn find_misnamed_answers(&mut self) {
        let pairing = self.pairing;
        for &(spare, case) in &pairing.spares {
            self.warn(spare, case, "which has another; it is not used");
        }
        let unanswered = pairing
            .pairs
            .iter()
            .filter(|pair| pair.answers.is_empty())
            .map(|pair| pair.case);
        let unused: Vec<FileId> = pairing
            .all_files()
            .filter(|&id| self.uses[id] == Use::None && pairing.file(id).role == Role::Data)
            .collect();
        let folder_of = |id: FileId| &pairing.survey.folders[id.folder].listing.path;
        let name = |id: FileId| &*pairing.file(id).name;
        let by_name = |id: FileId| {
            words::hints_at_answer(name(id)) && !words::names_input(name(id))
                || name(id).as_encoded_bytes().ends_with(b".a")
        };
        let by_folder = |id: FileId| {
            folder_of(id)
                .file_name()
                .is_some_and(words::hints_at_answer)
        };
        let is_telling = |&id: &FileId| {
            !words::is(names::split(name(id)).1, &["in", "inp"])
                && (by_name(id) || by_folder(id) || pairing.file(id).role == Role::Data)
        };
        let telling: Vec<FileId> = unanswered
            .chain(unused.iter().copied())
            .filter(is_telling)
            .collect();
        if telling.is_empty() {
            return;
        }

        let (mut by_numbers, mut by_stems, mut namesakes) = (
            FxHashMap::default(),
            FxHashMap::default(),
            FxHashMap::default(),
        );
        for pair in pairing.pairs.iter().filter(|pair| {
            !words::hints_at_answer(name(pair.case)) || words::names_input(name(pair.case))
        }) {
            let id = pair.case;
            by_numbers.insert((id.folder, words::numbers(name(id).as_ref())), pair);
            by_stems.insert((id.folder, names::split(name(id)).0), pair);
            if !by_folder(id) {
                namesakes.insert((folder_of(id).parent(), names::split(name(id)).0), pair);
            }
        }
        let lone_inputs: FxHashMap<_, _> = unused
            .into_iter()
            .filter(|&id| words::names_input(name(id)))
            .map(|id| ((id.folder, words::numbers(name(id).as_ref())), id))
            .collect();
        for id in telling {
            let (stem, is_case) = (names::split(name(id)).0, self.uses[id] == Use::Case);
            let numbered = by_numbers
                .get(&(id.folder, words::numbers(name(id).as_ref())))
                .filter(|_| by_name(id));
            let named = by_stems.get(&(id.folder, stem)).filter(|_| !is_case);
            let namesake = namesakes
                .get(&(folder_of(id).parent(), stem))
                .filter(|_| by_folder(id));
            match numbered
                .or(named)
                .or(namesake)
                .filter(|pair| pair.case != id)
            {
                Some(pair) if is_case => {
                    self.suspects.insert(id, pair.case);
                    self.suspected.insert(pair.case);
                }
                Some(pair) if pair.answers.is_empty() && !is_binary(&pairing.path(id)) => {
                    self.warn(id, pair.case, "but is not named as one; it is not used");
                }
                Some(pair) if by_name(id) && !is_binary(&pairing.path(id)) => {
                    self.warn(id, pair.case, "which has another; it is not used");
                }
                None if is_case && by_name(id) => {
                    let input = lone_inputs.get(&(id.folder, words::numbers(name(id).as_ref())));
                    self.suspects.extend(input.map(|&input| (id, input)));
                }
                _ => {}
            }
        }
    }

    fn warn(&mut self, file: FileId, case: FileId, why: &str) {
        let cause = format!("looks like the answer of {}, {why}", self.name(case));
        self.warnings
            .push(Warning::new(&self.pairing.path(file), cause));
        self.uses[file] = Use::Doubted;
    }

    /// Makes a group of each folder that has cases, and an entry of each case.
    fn add_cases(&mut self) {
        let pairing = self.pairing;
        let mut groups = vec![None; pairing.survey.folders.len()];
        for folder in pairing.pairs.iter().map(|pair| pair.case.folder) {
            groups[folder].get_or_insert_with(|| {
                let (path, answers) = (pairing.folder_path(folder), pairing.answers_folder(folder));
                self.task.add_group(path, answers, Layers::default())
            });
        }
        let named = pairing.layout.file.as_deref();
        let is_meant =
            |pair: &&Pair| named.is_none_or(|file| *file == *pairing.file(pair.case).name);
        let (meant, others): (Vec<_>, Vec<_>) = pairing.pairs.iter().partition(is_meant);
        let entries = |pairs: Vec<&Pair>| -> Vec<Entry> {
            let group =
                |pair: &Pair| &self.task.groups[groups[pair.case.folder].unwrap_or_default()];
            pairs
                .into_par_iter()
                .map(|pair| self.entry(pair, &group(pair).folder))
                .collect()
        };
        (self.task.entries, self.task.set_aside) = (entries(meant), entries(others));
    }

    fn entry(&self, pair: &Pair, folder: &Arc<CaseFolder>) -> Entry {
        let pairing = self.pairing;
        let answers = match pair.answers[..] {
            [id] if pairing.folder_path(id.folder).as_os_str() == folder.answers.as_os_str() => {
                Answers::Usual(pairing.file(id).name.clone())
            }
            _ => Answers::Others {
                existing: pair.answers.iter().map(|&id| pairing.path(id)).collect(),
                new: pairing.new_answer(pair),
            },
        };
        let case = CaseFile {
            folder: Arc::clone(folder),
            name: pairing.file(pair.case).name.clone(),
            answers,
        };
        let faulty = |&id: &FileId| Some((pairing.path(id), pairing.file(id).fault.as_ref()?));
        let mut files = [&pair.case]
            .into_iter()
            .chain(&pair.answers)
            .filter(|&&id| pairing.file(id).fault.is_some());
        let content = if let Some((path, fault)) = files.next().and_then(faulty) {
            broken(&path, fault)
        } else if let Some(&other) = self.suspects.get(&pair.case) {
            let usual = shown(names::plain_answer(&pairing.file(other).name).as_ref());
            let advice = match self.uses[other] {
                Use::Case => format!("is not named as one; rename it to {usual}"),
                _ => "the two do not pair; name them NAME.in and NAME.out".to_owned(),
            };
            let cause = format!(
                "looks like the answer of {}, but {advice}, or if it is a case, give it the extension .in",
                self.name(other)
            );
            broken(&case.path(), cause)
        } else if pair.answers.is_empty() && self.suspected.contains(&pair.case) {
            broken(
                &case.path(),
                "a file that looks like its answer is not named as one",
            )
        } else if let Some(&sharer) = self.sharers.get(&pair.case) {
            let answer = shown(&case.answers().next().unwrap_or_else(|| case.new_answer()));
            let sharer = self.name(sharer);
            broken(
                &case.path(),
                format!("shares the answer file {answer} with {sharer}; rename one of the two"),
            )
        } else {
            Content::Case(case)
        };
        Entry {
            name: self.name(pair.case),
            content,
        }
    }

    /// Adds what is wrong with one folder, beyond its cases.
    fn folder(&mut self, index: usize) {
        let pairing = self.pairing;
        let Surveyed {
            listing,
            places,
            purpose,
        } = &pairing.survey.folders[index];
        let has = |wanted: fn(Use) -> bool| pairing.files_in(index).any(|id| wanted(self.uses[id]));
        let (has_cases, has_answers) = (
            has(|it| it == Use::Case),
            has(|it| matches!(it, Use::Answer(_))),
        );
        if *purpose == FolderUse::Guess && !has_answers {
            return;
        }
        let path = pairing.folder_path(index);
        let fault = match &listing.unreadable {
            Some(error) => Some(format!("cannot read the folder: {error}")),
            None => (*purpose == FolderUse::Cases && listing.stands_for_a_case())
                .then(|| "a folder, not a regular file".to_owned()),
        };
        if let Some(fault) = fault {
            let name = listing.prefix.strip_suffix('/').unwrap_or(".").to_owned();
            self.task.entries.push(Entry {
                name,
                content: broken(path, fault),
            });
        }
        if pairing.layout.file.is_some() {
            return;
        }
        let dangling = listing
            .dangling
            .iter()
            .map(|name| Warning::new(&path.join(name), "a dangling link"));
        self.warnings.extend(dangling);

        if *purpose == FolderUse::Cases {
            self.name_hidden_cases(index, has_cases || has_answers);
        }

        let is_for_answers = *purpose != FolderUse::Cases || (has_answers && !has_cases);
        for id in pairing.files_in(index) {
            let file = pairing.file(id);
            let is_lost = match (self.uses[id], file.role) {
                (Use::Stray, _) => true,
                (Use::None, Role::Answer) => {
                    !is_binary(&pairing.path(id)) && (is_for_answers || &*file.name != "a.out")
                }
                (Use::None, role) => {
                    let is_other = places.is_some() && role != Role::Case;
                    self.other_files.extend(is_other.then(|| pairing.path(id)));
                    false
                }
                _ => false,
            };
            if is_lost && is_for_answers {
                let cause = "an answer with no case; restore the case, or delete this file";
                let content = Content::Orphan(CaseError::new(&pairing.path(id), cause));
                self.task.entries.push(Entry {
                    name: self.name(id),
                    content,
                });
            } else if is_lost {
                self.warnings
                    .push(Warning::new(&pairing.path(id), "an answer with no case"));
            }
        }
    }

    /// Warns of an archive in a folder, and of numbered data in one where nothing `is_paired`.
    fn name_hidden_cases(&mut self, folder: usize, is_paired: bool) {
        let pairing = self.pairing;
        let unused = || {
            pairing
                .files_in(folder)
                .filter(|&id| self.uses[id] == Use::None)
        };
        let is_archive = |id: &FileId| names::is_archive(&pairing.file(*id).name);
        let is_numbered = |id: &FileId| {
            let file = pairing.file(*id);
            file.role == Role::Data && file.name.as_encoded_bytes().iter().any(u8::is_ascii_digit)
        };
        let archive = unused().find(is_archive).map(|id| {
            (
                id,
                "an archive among the cases is not opened; if it holds test data, unpack it",
            )
        });
        let numbered = unused().filter(is_numbered).nth(1).filter(|_| !is_paired).map(|id| {
            (id, "this and the files like it look like test data, but do not pair; name them NAME.in and NAME.out")
        });
        for (id, cause) in archive.into_iter().chain(numbered) {
            self.warnings.push(Warning::new(&pairing.path(id), cause));
        }
    }

    fn name(&self, id: FileId) -> String {
        let prefix = &self.pairing.survey.folders[id.folder].listing.prefix;
        [prefix.as_str(), &os_text(&self.pairing.file(id).name)].concat()
    }
}

fn broken(path: &Path, fault: impl Display) -> Content {
    Content::Broken(CaseError::new(path, fault))
}
