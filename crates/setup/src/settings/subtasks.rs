//! Subtasks: as a settings file writes them, and with their patterns matched to cases.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::text::shown;
use crate::value::{Points, as_flag};

#[derive(Clone, Debug, PartialEq)]
pub struct Subtask {
    pub name: String,
    /// Indexes into the task's entries, in the order in which they are judged.
    pub cases: Vec<usize>,
    pub points: Points,
    pub rule: Rule,
    /// The indexes of the subtasks that must have all their points for this one to have any.
    pub needs: Vec<usize>,
}

impl Subtask {
    /// The one subtask of a problem that has none: 100 points, shared equally among its cases.
    pub fn of_all(cases: usize) -> Self {
        Self {
            name: "all".to_owned(),
            cases: (0..cases).collect(),
            points: Points::whole(100),
            rule: Rule::Sum,
            needs: Vec::new(),
        }
    }
}

/// How the shares of a subtask's cases make its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    /// The worst case counts.
    #[default]
    Min,
    /// Each case has an equal share.
    Sum,
    /// The best case counts.
    #[serde(skip)]
    Max,
    /// As `Sum`, but nothing counts from the first case on that gets nothing.
    #[serde(skip)]
    SumUntilFailure,
}

/// One `[[subtask]]` table.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct WrittenSubtask {
    name: Option<String>,
    cases: Vec<String>,
    #[serde(deserialize_with = "as_flag")]
    points: Option<Points>,
    #[serde(default)]
    score: Rule,
    #[serde(default)]
    needs: Vec<String>,
    #[serde(default)]
    validator_args: Vec<String>,
    #[serde(default)]
    solved_by: Vec<PathBuf>,
}

/// What a settings file says of a subtask for `verify` to check.
#[derive(Clone, Debug)]
pub struct Promise {
    pub subtask: Subtask,
    /// Its cases have to pass the validator with these too.
    pub validator_arguments: Vec<String>,
    /// The solutions that have to pass it.
    pub solved_by: Vec<PathBuf>,
}

/// The subtasks of one settings file, which have no cases yet.
#[derive(Debug)]
pub struct SubtaskFile {
    pub file: PathBuf,
    /// The absolute path that the patterns start from.
    pub folder: PathBuf,
    subtasks: Vec<Subtask>,
    patterns: Vec<Vec<String>>,
    written: Vec<WrittenSubtask>,
}

impl SubtaskFile {
    pub(super) fn new(
        file: &Path,
        folder: &Path,
        written: Vec<WrittenSubtask>,
    ) -> Result<Self, String> {
        let numbered = written.iter().zip(1..);
        let names: Vec<String> = numbered
            .map(|(it, number)| it.name.clone().unwrap_or(number.to_string()))
            .collect();
        let indexes: FxHashMap<&String, usize> = names
            .iter()
            .enumerate()
            .rev()
            .map(|(index, name)| (name, index))
            .collect();
        let index_of = |name: &String| indexes.get(name).copied();
        let mut subtasks = Vec::new();
        for (name, table) in names.iter().zip(&written) {
            if index_of(name) != Some(subtasks.len()) {
                return Err(format!("two subtasks are named {name}"));
            }
            let need = |needed| {
                index_of(needed).ok_or(format!(
                    "subtask {name} needs {needed}, which is no subtask"
                ))
            };
            subtasks.push(Subtask {
                name: name.clone(),
                cases: Vec::new(),
                points: table.points.clone().unwrap_or_default(),
                rule: table.score,
                needs: table.needs.iter().map(need).collect::<Result<_, _>>()?,
            });
        }
        if let Some(name) = in_a_circle(&subtasks) {
            return Err(format!("the needs of subtask {name} lead in a circle"));
        }
        for pattern in written.iter().flat_map(|it| &it.cases) {
            fast_glob::validate(pattern)
                .map_err(|cause| format!("bad pattern {pattern}: {cause}"))?;
        }
        let relative = |pattern: &String| {
            pattern
                .trim_start_matches("./")
                .trim_end_matches('/')
                .to_owned()
        };
        Ok(Self {
            file: file.to_owned(),
            folder: folder.to_owned(),
            subtasks,
            patterns: written
                .iter()
                .map(|it| it.cases.iter().map(relative).collect())
                .collect(),
            written,
        })
    }

    /// One for each of the `dealt` subtasks, whose needs count from `first`.
    pub fn promises(&self, dealt: &[Subtask], first: usize) -> Vec<Promise> {
        let beside = self.file.parent().unwrap_or(&self.file);
        let promise = |(subtask, written): (&Subtask, &WrittenSubtask)| Promise {
            subtask: Subtask {
                needs: subtask.needs.iter().map(|it| first + it).collect(),
                ..subtask.clone()
            },
            validator_arguments: written.validator_args.clone(),
            solved_by: written.solved_by.iter().map(|it| beside.join(it)).collect(),
        };
        dealt.iter().zip(&self.written).map(promise).collect()
    }

    /// Whether the folder `root` holds every case that the patterns can mean.
    pub fn is_covered_by(&self, root: &Path) -> bool {
        let is_inside = |pattern: &String| {
            let fixed = pattern
                .split('/')
                .take_while(|part| !part.contains(['*', '?', '[', '{']));
            self.folder
                .join(fixed.collect::<PathBuf>())
                .starts_with(root)
        };
        root == self.folder.join("cases") || self.patterns.iter().flatten().all(is_inside)
    }

    /// Whether any subtask takes the case at the absolute `path`.
    pub fn takes(&self, path: &Path) -> bool {
        let is_taken = |below| self.patterns.iter().flatten().any(|it| matches(it, below));
        path.strip_prefix(&self.folder).is_ok_and(is_taken)
    }

    /// Deals out the entries, which are given with their indexes and absolute paths.
    pub fn deal(&self, entries: &[(usize, PathBuf)]) -> Result<Vec<Subtask>, String> {
        let mut subtasks = self.subtasks.clone();
        // A pattern can only take a path that starts as it does, up to its first special character.
        let mut by_start: FxHashMap<&str, Vec<(usize, &str)>> = FxHashMap::default();
        for (subtask, patterns) in self.patterns.iter().enumerate() {
            for pattern in patterns {
                let start = pattern
                    .split(['*', '?', '[', '{', '\\'])
                    .next()
                    .unwrap_or_default();
                by_start.entry(start).or_default().push((subtask, pattern));
            }
        }
        for (index, path) in entries {
            let below = path.strip_prefix(&self.folder).unwrap_or(path);
            let text = shown(below).replace(std::path::MAIN_SEPARATOR, "/");
            let near = (0..=text.len())
                .filter_map(|end| by_start.get(text.get(..end)?))
                .flatten();
            let mut is_taken = false;
            for &(subtask, _) in near.filter(|(_, pattern)| matches(pattern, below)) {
                let cases = &mut subtasks[subtask].cases;
                cases.extend((cases.last() != Some(index)).then_some(index));
                is_taken = true;
            }
            if !is_taken {
                return Err(format!("the case {} is in no subtask", shown(below)));
            }
        }
        Ok(subtasks)
    }
}

/// A subtask whose needs can never be met, because following them never ends.
pub(crate) fn in_a_circle(subtasks: &[Subtask]) -> Option<&str> {
    let mut is_settled = vec![false; subtasks.len()];
    let is_next = |index: usize, is_settled: &[bool]| {
        !is_settled[index]
            && subtasks[index]
                .needs
                .iter()
                .all(|&needed| is_settled[needed])
    };
    while let Some(next) = (0..subtasks.len()).find(|&index| is_next(index, &is_settled)) {
        is_settled[next] = true;
    }
    is_settled
        .iter()
        .position(|settled| !settled)
        .map(|index| subtasks[index].name.as_str())
}

/// `*` stays within one folder, and a pattern that names a folder takes all below it.
fn matches(pattern: &str, path: &Path) -> bool {
    let may_name_folder = !pattern.rsplit('/').next().unwrap_or_default().contains('*');
    // The matcher works on bytes and takes a leading `!` as "not". So both sides get a prefix, and
    // each character that `?` should match is handed over as one byte.
    let mut wide: Vec<char> = Vec::new();
    let mut narrow = |text: &str| -> Vec<u8> {
        let byte = |letter: char| match wide.iter().position(|&known| known == letter) {
            _ if letter.is_ascii() => letter as u8,
            Some(index) => 0x80 | index as u8,
            None => {
                wide.push(letter);
                0x80 | (wide.len() - 1) as u8
            }
        };
        "/".chars().chain(text.chars()).map(byte).collect()
    };
    let pattern = narrow(pattern);
    let places = path
        .ancestors()
        .take(if may_name_folder { usize::MAX } else { 1 });
    places
        .map(|place| narrow(&shown(place)))
        .any(|place| fast_glob::glob_match(&pattern, place))
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_pattern_takes_what_the_manual_says() {
        for (pattern, path, is_taken) in [
            ("small", "small/deep/1.in", true),
            ("small", "smaller/1.in", false),
            ("small/*", "small/1.in", true),
            ("small/*", "small/deep/1.in", false),
            ("**/1.in", "a/b/1.in", true),
            ("**/1.in", "1.in", true),
            ("{a,b}/[1-3].in", "b/2.in", true),
            ("第?组/?.in", "第一组/7.in", true),
            ("第一组", "第二组/7.in", false),
            ("!odd/*", "even/1.in", false),
        ] {
            assert_eq!(
                matches(pattern, path.as_ref()),
                is_taken,
                "{pattern} on {path}"
            );
        }
    }
}
