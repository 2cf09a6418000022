//! Applies the [rule of words](crate::names::words) to the files that the usual names leave unpaired.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::pairing::{FileId, Pair, Pairing};
use crate::names::Role;
use crate::names::words;

impl Pairing<'_> {
    pub(super) fn pair_by_words(&mut self) {
        let mut is_settled = self.table(false);
        for pair in self.pairs.iter().filter(|pair| !pair.answers.is_empty()) {
            pair.answers
                .iter()
                .chain([&pair.case])
                .for_each(|&id| is_settled[id] = true);
        }
        let is_open = |&id: &FileId| !is_settled[id] && self.file(id).role != Role::Other;
        let open: Vec<FileId> = self.all_files().filter(is_open).collect();
        let found = self.matches(&open);
        if found.is_empty() {
            return;
        }

        let answers: FxHashSet<FileId> = found.iter().map(|&(_, answer)| answer).collect();
        let mut answers_of: FxHashMap<FileId, Vec<FileId>> = FxHashMap::default();
        let mut models = FxHashMap::default();
        for (case, answer) in found
            .into_iter()
            .filter(|(case, _)| !answers.contains(case))
        {
            if is_settled[case] {
                self.spares.push((answer, case));
            } else {
                answers_of.entry(case).or_default().push(answer);
                models.insert(words::shape(&self.path(case)), self.path(answer));
            }
        }

        // A file that is named as a paired one but for its numbers is of the same kind.
        let answer_shapes: FxHashSet<_> = answers
            .iter()
            .map(|&id| words::shape(&self.path(id)))
            .collect();
        self.pairs.retain(|pair| is_settled[pair.case]);
        for id in open.into_iter().filter(|id| !answers.contains(id)) {
            let (path, role) = (self.path(id), self.file(id).role);
            let (shape, answers) = (
                words::shape(&path),
                answers_of.remove(&id).unwrap_or_default(),
            );
            let model = models.get(&shape);
            if answers.is_empty() && answer_shapes.contains(&shape) {
                self.strays.push(id);
            } else if self.may_be_case(id) && (role == Role::Case || model.is_some()) {
                let planned = model.and_then(|model| words::renumbered(model, &path));
                let planned = planned.map(|path| Path::new(&path).into());
                self.pairs.push(Pair {
                    case: id,
                    answers: answers.into(),
                    planned,
                });
            }
        }
    }

    fn may_be_case(&self, id: FileId) -> bool {
        self.survey.folders[id.folder].places.is_some()
            && matches!(self.file(id).role, Role::Case | Role::Data)
    }

    /// Each case, with each of the `open` files that the rule makes its answer.
    fn matches(&self, open: &[FileId]) -> Vec<(FileId, FileId)> {
        // A file in a separate tree of answers is compared as if it lay among the cases.
        let mut mirrors: FxHashMap<usize, Option<PathBuf>> = FxHashMap::default();
        let mut candidates: FxHashMap<Vec<u8>, Vec<(FileId, PathBuf)>> = FxHashMap::default();
        for &id in open {
            let own = &self.survey.folders[id.folder].listing.path;
            let mirrored = mirrors
                .entry(id.folder)
                .or_insert_with(|| self.layout.mirrored(own));
            let path = mirrored.as_ref().unwrap_or(own).join(&*self.file(id).name);
            if mirrored.is_some() || words::has_answer_word(&path) {
                candidates
                    .entry(words::key(&path))
                    .or_default()
                    .push((id, path));
            }
        }
        if candidates.is_empty() {
            return Vec::new();
        }
        let mut found = Vec::new();
        for case in self.all_files().filter(|&id| self.may_be_case(id)) {
            let path = self.survey.folders[case.folder]
                .listing
                .path
                .join(&*self.file(case).name);
            let is_namesake = |id: FileId, other: &Path| {
                id != case && other == path && !words::names_input(&self.file(id).name)
            };
            let alike = candidates.get(&words::key(&path)).into_iter().flatten();
            let answers = alike
                .filter(|(id, other)| is_namesake(*id, other) || words::is_answer_of(other, &path));
            found.extend(answers.map(|&(answer, _)| (case, answer)));
        }
        found
    }
}
