//! Pairs each case with its answer files: first by the usual names, then by [words](crate::names::words).

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::layout::Layout;
use super::listing::ListedFile;
use super::survey::{Survey, Surveyed};
use crate::names::{self, PairKey, Role};
use crate::parallel;
use crate::problem::joined;

/// A file: its folder's index in the survey, and its own in that folder.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FileId {
    pub(super) folder: usize,
    pub(super) file: usize,
}

/// A case and the answer files found for it.
pub(super) struct Pair {
    pub(super) case: FileId,
    pub(super) answers: SmallVec<[FileId; 1]>,
    /// Where a new answer goes, if not under the usual name.
    pub(super) planned: Option<Box<Path>>,
}

/// The pairs of one run, and what was found out on the way.
pub(super) struct Pairing<'a> {
    pub(super) survey: &'a Survey,
    pub(super) layout: &'a Layout,
    /// For each folder, its path from the current folder.
    paths: Vec<&'a Path>,
    pub(super) pairs: Vec<Pair>,
    /// Files that are not named as answers, but as the answers of other cases are.
    pub(super) strays: Vec<FileId>,
    /// A file that would be the answer of a case, which has another.
    pub(super) spares: Vec<(FileId, FileId)>,
}

impl<'a> Pairing<'a> {
    pub(super) fn by_names(survey: &'a Survey, layout: &'a Layout) -> Self {
        let paths = survey
            .folders
            .iter()
            .map(|folder| layout.short(&folder.listing.path));
        let mut pairing = Self {
            survey,
            layout,
            paths: paths.collect(),
            pairs: Vec::new(),
            strays: Vec::new(),
            spares: Vec::new(),
        };
        pairing.pair_by_names();
        pairing
    }

    /// The folder that the answers of a folder's cases usually lie in.
    pub(super) fn answers_folder(&self, folder: usize) -> &'a Path {
        let places = self.survey.folders[folder].places.as_ref();
        places.map_or(self.paths[folder], |places| {
            self.layout.short(&places.plain[0])
        })
    }

    /// Where a new answer for the case of `pair` goes.
    pub(super) fn new_answer(&self, pair: &Pair) -> Box<Path> {
        let (folder, name) = (pair.case.folder, &self.file(pair.case).name);
        let places = self.survey.folders[folder].places.as_ref();
        let outputs = places.and_then(|places| places.outputs.first());
        let usual = self.answers_folder(folder);
        match (&pair.planned, names::numbered_answer(name)) {
            (Some(planned), _) => planned.clone(),
            (None, Some(name)) => outputs
                .map_or(usual, |it| self.layout.short(it))
                .join(name)
                .into(),
            (None, None) => usual.join(names::plain_answer(name)).into(),
        }
    }

    pub(super) fn file(&self, id: FileId) -> &'a ListedFile {
        &self.survey.folders[id.folder].listing.files[id.file]
    }

    pub(super) fn folder_path(&self, folder: usize) -> &'a Path {
        self.paths[folder]
    }

    pub(super) fn path(&self, id: FileId) -> PathBuf {
        joined(self.paths[id.folder], &self.file(id).name)
    }

    pub(super) fn files_in(&self, folder: usize) -> impl Iterator<Item = FileId> + use<> {
        (0..self.survey.folders[folder].listing.files.len())
            .map(move |file| FileId { folder, file })
    }

    pub(super) fn all_files(&self) -> impl Iterator<Item = FileId> {
        (0..self.survey.folders.len()).flat_map(|folder| self.files_in(folder))
    }

    /// A value for each file.
    pub(super) fn table<T: Clone>(&self, value: T) -> PerFile<T> {
        let row = |folder: &Surveyed| vec![value.clone(); folder.listing.files.len()];
        PerFile(self.survey.folders.iter().map(row).collect())
    }

    fn pair_by_names(&mut self) {
        let indexes: Vec<Index> = parallel::map(&self.survey.folders, Index::new);
        for (
            folder,
            Surveyed {
                listing, places, ..
            },
        ) in self.survey.folders.iter().enumerate()
        {
            let Some(places) = places else { continue };
            let plain = self.listed(places.plain.iter().map(PathBuf::as_path));
            let numbered = self.listed(places.all());
            let answers_for = |key: PairKey<'a>| {
                let folders = if matches!(key, PairKey::Numbered(_)) {
                    &numbered
                } else {
                    &plain
                };
                let indexes = &indexes;
                folders.iter().flat_map(move |&folder| {
                    indexes[folder]
                        .get(key)
                        .map(move |file| FileId { folder, file })
                })
            };
            let files = &listing.files;
            let is_case = |&file: &usize| files[file].role == Role::Case;
            let cases: Vec<usize> = (0..files.len()).filter(is_case).collect();
            self.pairs.par_extend(cases.into_par_iter().map(|file| {
                Pair {
                    case: FileId { folder, file },
                    answers: PairKey::of_case(&files[file].name)
                        .flat_map(answers_for)
                        .collect(),
                    planned: None,
                }
            }));
        }
    }

    /// The indexes of those `places` that exist, each once.
    pub(super) fn listed<'p>(&self, places: impl Iterator<Item = &'p Path>) -> Vec<usize> {
        let mut folders = Vec::new();
        for folder in places.filter_map(|place| self.survey.find(place)) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders
    }
}

/// A value for each file of a survey.
pub(super) struct PerFile<T>(Vec<Vec<T>>);

impl<T> std::ops::Index<FileId> for PerFile<T> {
    type Output = T;

    fn index(&self, id: FileId) -> &T {
        &self.0[id.folder][id.file]
    }
}

impl<T> std::ops::IndexMut<FileId> for PerFile<T> {
    fn index_mut(&mut self, id: FileId) -> &mut T {
        &mut self.0[id.folder][id.file]
    }
}

/// A folder's answers by a short hash of their keys, which keeps the map small enough for the
/// processor's cache. Those that share a hash, like `1.out` and `1.ans`, are chained.
struct Index<'a> {
    files: &'a [ListedFile],
    first: FxHashMap<u32, u32>,
    next: FxHashMap<u32, u32>,
}

impl<'a> Index<'a> {
    fn new(folder: &'a Surveyed) -> Self {
        let files = &folder.listing.files[..];
        let answers = || files.iter().zip(0..).filter(|it| it.0.role == Role::Answer);
        let mut first = FxHashMap::with_capacity_and_hasher(answers().count(), FxBuildHasher);
        let chain = |(file, index): (&ListedFile, u32)| {
            let hash = short_hash(PairKey::of_answer(&file.name)?);
            Some((index, first.insert(hash, index)?))
        };
        let next = answers().filter_map(chain).collect();
        Self { files, first, next }
    }

    fn get(&self, key: PairKey<'a>) -> impl Iterator<Item = usize> {
        let chain = std::iter::successors(self.first.get(&short_hash(key)), |it| self.next.get(it));
        let indexes = chain.map(|&index| index as usize);
        indexes.filter(move |&index| PairKey::of_answer(&self.files[index].name) == Some(key))
    }
}

fn short_hash(key: PairKey) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}
