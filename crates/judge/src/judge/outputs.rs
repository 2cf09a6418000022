//! The outputs that are handed in for an output-only task, each matched to its case.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use super::Judge;
use super::solution::output_limit;
use super::test::Test;
use super::verdict::{Ruling, Verdict};
use crate::archive::{Unpacker, is_zip};
use crate::compile::BuildError;
use crate::files::{Data, Identity, WorkFolder, folder_of};
use crate::problem::{Entry, Task};
use crate::text::shown;

/// A submission may hold this many files.
const MOST_FILES: usize = 100_000;

#[derive(Debug)]
pub struct Outputs {
    /// By the path of the case: its output, or why it has none.
    by_case: FxHashMap<PathBuf, Result<PathBuf, Ruling>>,
    _unpacked: Option<WorkFolder>,
}

/// The parts of a path from the last, in lower case. The usual endings of an output count as one.
fn parts(path: &Path) -> Vec<String> {
    let mut parts: Vec<String> = path
        .iter()
        .rev()
        .map(|it| it.to_string_lossy().to_lowercase())
        .collect();
    if let Some(name) = parts.first_mut()
        && let Some(stem) = [".out.txt", ".ans.txt", ".ans"]
            .iter()
            .find_map(|end| name.strip_suffix(end))
    {
        *name = format!("{stem}.out");
    }
    parts
}

/// Canvas and browsers number a file that comes again: `2-1.out`, `2 (1).out`.
fn unnumbered(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let numbered = stem
        .rsplit_once(['-', '('])
        .filter(|(_, number)| number.trim_end_matches(')').parse::<u8>().is_ok());
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    numbered.map_or(path.to_owned(), |(stem, _)| {
        path.with_file_name(format!("{}.{extension}", stem.trim_end()))
    })
}

/// How many of their last parts two paths have in common, if their names are taken to be the same.
fn same_parts(one: &Path, other: &Path) -> usize {
    1 + parts(one)
        .into_iter()
        .zip(parts(other))
        .skip(1)
        .take_while(|(a, b)| a == b)
        .count()
}

fn name_of(path: &Path) -> String {
    parts(path).into_iter().next().unwrap_or_default()
}

impl Outputs {
    /// Each of `files` is a path as its author gave it, and where that file lies. An output has the
    /// name of its answer, and as many of that answer's folders as tell it from the others.
    ///
    /// Fails if no file is the output of any case.
    pub fn among(files: &[[PathBuf; 2]], task: &Task) -> Result<Self, BuildError> {
        let mut answers: FxHashMap<String, Vec<(PathBuf, PathBuf)>> = FxHashMap::default();
        for case in task.all_entries().filter_map(Entry::case) {
            let stated = task
                .settings_of(case)
                .rules
                .output_name
                .as_ref()
                .map(PathBuf::from);
            let answer = stated
                .or(case.answers().next())
                .unwrap_or_else(|| case.new_answer());
            answers
                .entry(name_of(&answer))
                .or_default()
                .push((case.path(), answer));
        }
        let mut given: FxHashMap<String, Vec<&[PathBuf; 2]>> = FxHashMap::default();
        for file in files {
            let own = Some(name_of(&file[0])).filter(|it| answers.contains_key(it));
            let name = own.unwrap_or_else(|| name_of(&unnumbered(&file[0])));
            let is_answer = |(_, answer): &(PathBuf, PathBuf)| {
                Identity::of(answer).is_some_and(|it| Some(it) == Identity::of(&file[1]))
            };
            if answers
                .get(&name)
                .is_some_and(|namesakes| !namesakes.iter().any(is_answer))
            {
                given.entry(name).or_default().push(file);
            }
        }
        let mut by_case = FxHashMap::default();
        for (name, namesakes) in &answers {
            for (case, answer) in namesakes {
                let others = || namesakes.iter().map(|it| &it.1).filter(|&it| it != answer);
                // An answer that lies above its namesakes has no folder to be told by.
                let is_above = others().all(|it| {
                    folder_of(it)
                        .ancestors()
                        .skip(1)
                        .any(|it| it == folder_of(answer))
                });
                let depth = 1 + others()
                    .filter(|_| !is_above)
                    .map(|it| same_parts(answer, it))
                    .max()
                    .unwrap_or(0);
                let mut fitting = given.get(name).cloned().unwrap_or_default();
                fitting.retain(|[file, _]| {
                    let same = same_parts(answer, file);
                    same >= depth && others().all(|it| same_parts(it, file) <= same)
                });
                let closest = fitting
                    .iter()
                    .map(|[file, _]| same_parts(answer, file))
                    .max();
                fitting.retain(|[file, _]| Some(same_parts(answer, file)) == closest);
                let wanted: PathBuf = answer
                    .iter()
                    .skip(answer.iter().count().saturating_sub(depth))
                    .collect();
                by_case.insert(case.clone(), choose(fitting, &wanted));
            }
        }
        let is_absent = |it: &&Ruling| it.verdict == Verdict::WrongAnswer;
        let absent: Vec<&str> = by_case
            .values()
            .filter_map(|it| it.as_ref().err().filter(is_absent))
            .map(|it| it.detail.as_str())
            .collect();
        match absent
            .iter()
            .min()
            .filter(|_| absent.len() == by_case.len())
        {
            Some(first) => Err(BuildError::Unusable(format!(
                "none of its files is named as an answer is: {first}"
            ))),
            None => Ok(Self {
                by_case,
                _unpacked: None,
            }),
        }
    }

    /// The output for `test`, or else its verdict. `answer_size` is that of the stored answer.
    pub(super) fn of(&self, test: &Test, answer_size: u64) -> Result<Data, Ruling> {
        let unknown = || {
            Ruling::new(
                Verdict::Error,
                "a new case has no output that was handed in",
            )
        };
        let path = self.by_case.get(&test.path).ok_or_else(unknown)?.clone()?;
        let unreadable =
            |cause| Ruling::new(Verdict::Error, format!("cannot read the output: {cause}"));
        let (output, most) = (
            Data::of_file(&path).map_err(unreadable)?,
            output_limit(test.settings, answer_size),
        );
        match output.size().map_err(unreadable)? > most {
            true => Err(Ruling::new(
                Verdict::OutputLimit,
                format!("the output is larger than {} MiB", most.div_ceil(1 << 20)),
            )),
            false => Ok(output),
        }
    }
}

/// Of files with one name, a deeper one is an old copy.
fn choose(mut fitting: Vec<&[PathBuf; 2]>, wanted: &Path) -> Result<PathBuf, Ruling> {
    let rank = |file: &[PathBuf; 2]| {
        (
            file[0].iter().count(),
            file[0].extension() != wanted.extension(),
        )
    };
    let best = fitting.iter().map(|it| rank(it)).min();
    fitting.retain(|it| Some(rank(it)) == best);
    match fitting[..] {
        [] => Err(Ruling::new(
            Verdict::WrongAnswer,
            format!("there is no output {}", shown(wanted)),
        )),
        [[_, path]] => Ok(path.clone()),
        [[one, _], [other, _], ..] => Err(Ruling::new(
            Verdict::Error,
            format!(
                "both {} and {} could be its output",
                shown(one),
                shown(other)
            ),
        )),
    }
}

impl Judge {
    /// The outputs in a folder or a zip, or the one file at `path`. Links in a folder are not followed.
    pub(super) fn outputs_at(&self, path: &Path, task: &Task) -> Result<Outputs, BuildError> {
        let unpacked = is_zip(path).then(|| self.scratch.folder()).transpose()?;
        if let Some(folder) = &unpacked {
            Unpacker::default()
                .unpack(path, folder.path())
                .map_err(|it| BuildError::Unusable(it.cause().to_owned()))?;
        }
        let root = unpacked.as_ref().map_or(path, WorkFolder::path);
        fs::metadata(root).map_err(|cause| BuildError::Unusable(cause.to_string()))?;
        let found = WalkDir::new(root)
            .into_iter()
            .take(MOST_FILES)
            .flatten()
            .filter(|it| it.file_type().is_file());
        let named = |file: walkdir::DirEntry| match file.depth() {
            0 => [file.file_name().into(), file.into_path()],
            _ => [
                file.path()
                    .strip_prefix(root)
                    .unwrap_or(file.path())
                    .to_owned(),
                file.into_path(),
            ],
        };
        let outputs = Outputs::among(&found.map(named).collect::<Vec<_>>(), task)?;
        Ok(Outputs {
            _unpacked: unpacked,
            ..outputs
        })
    }
}
