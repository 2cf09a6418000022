//! The pairs of students whose sources are alike.

use std::cmp::Reverse;
use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::marks::{Marked, RunRecord};
use crate::archive::{Unpacker, is_zip};
use crate::compile::{Languages, files_below, is_header};
use crate::error::Error;
use crate::files::{Scratch, read_file};
use crate::judge::{Excerpt, Verdict};
use crate::parallel;
use crate::similar::Comparer;
use crate::sorting::SharedSort;
use crate::text::{decode, shown};

/// How many pairs of each task get their shared lines and outputs worked out, for the class page.
const MOST_SHOWN: usize = 300;

pub struct SimilarPair {
    /// Indexes, as `task` is.
    pub students: [usize; 2],
    pub task: usize,
    pub similarity: f32,
    /// `None` for a pair that is too far down to be shown.
    pub shown: Option<SharedParts>,
}

pub struct SharedParts {
    /// For each student, the index of a file with that of a line.
    pub lines: [FxHashSet<(u16, u32)>; 2],
    /// The cases on which both print one wrong output that few others do.
    pub wrong_outputs: Vec<usize>,
}

/// The sources in `templates`, each with its name. A template is a source, a folder or a zip.
pub(super) fn handed_out(
    templates: &[PathBuf],
    warnings: &mut Vec<String>,
) -> Result<Vec<(String, Excerpt)>, Error> {
    let (scratch, mut sources) = (Scratch::default(), Vec::new());
    let is_code = |path: &PathBuf| Languages::default().knows(path) || is_header(path);
    for template in templates {
        let unpacked = is_zip(template).then(|| scratch.folder());
        let unpacked = unpacked.transpose().map_err(Error::reading(template))?;
        let mut path = template.as_path();
        if let Some(folder) = &unpacked {
            Unpacker::default().unpack(template, folder.path())?;
            path = folder.path();
        }
        let files: Vec<PathBuf> = match path.is_dir() {
            true => files_below(path).into_iter().filter(is_code).collect(),
            false => vec![template.clone()],
        };
        for file in &files {
            let bytes = read_file(file).map_err(Error::reading(file))?;
            let text = decode(&bytes).text.into_owned();
            let name = shown(file.file_name().unwrap_or_default().as_ref());
            sources.push((
                name,
                Excerpt {
                    text,
                    is_cut: false,
                },
            ));
        }
        if !files.iter().any(is_code) {
            warnings.push(format!(
                "the template {} has no file with the extension of a built-in language, so what was handed out may count as alike",
                shown(template)
            ));
        }
    }
    Ok(sources)
}

impl Marked {
    /// The most alike come first. `None` unless sources are to be compared, and the class is whole.
    #[doc(hidden)]
    pub fn similar_pairs(&self) -> Option<Vec<SimilarPair>> {
        let template = self.template.as_ref().filter(|_| self.shard.is_none())?;
        let mut all = Vec::new();
        for task in 0..self.tasks.len() {
            let comparer = Comparer::new(
                self.students
                    .iter()
                    .map(|it| &it.tasks[task].sources[..])
                    .collect(),
                template,
            );
            let pairs = comparer.pairs();
            all.extend(parallel::times(pairs.len(), |rank| {
                let pair = pairs[rank];
                let shared = || SharedParts {
                    lines: comparer.shared_lines(pair),
                    wrong_outputs: self.same_wrong_outputs(task, pair.programs),
                };
                SimilarPair {
                    students: pair.programs,
                    task,
                    similarity: pair.similarity,
                    shown: (rank < MOST_SHOWN).then(shared),
                }
            }));
        }
        all.order_by_key(|it| Reverse(it.similarity.to_bits()));
        Some(all)
    }

    fn same_wrong_outputs(&self, task: usize, students: [usize; 2]) -> Vec<usize> {
        let few = (self.students.len() / 10).max(3);
        let [one, other] = students.map(|it| &self.students[it].tasks[task].runs);
        let is_same = |a: &RunRecord, b: &RunRecord| {
            [a.verdict, b.verdict] == [Verdict::WrongAnswer; 2] && a.output == b.output
        };
        let is_telling = |&case: &usize| {
            let runs = self
                .students
                .iter()
                .filter_map(|it| it.tasks[task].runs.get(case));
            is_same(&one[case], &other[case])
                && !one[case].output.text.trim().is_empty()
                && runs.filter(|it| is_same(it, &one[case])).count() <= few
        };
        (0..one.len().min(other.len())).filter(is_telling).collect()
    }
}
