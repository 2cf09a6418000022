//! Deals the cases of an upload into the folders under `data`, each with its `testdata.yaml`.

use std::collections::BTreeSet;
use std::path::Path;

use super::adapter::{OutputValidator, input_flags};
use super::entries::{plain_name, refusal};
use crate::error::Error;
use crate::package::upload::Upload;
use crate::package::yaml::quoted;
use crate::settings::{Rule, Subtask};
use crate::value::Points;

pub(super) struct DataFolder {
    pub(super) path: String,
    /// The text of its `testdata.yaml`.
    pub(super) settings: String,
    /// The stem of each case's files, and the case's index in the upload.
    pub(super) cases: Vec<(String, usize)>,
}

pub(super) struct DataFolders<'a> {
    upload: &'a Upload<'a>,
    validator: &'a OutputValidator,
    all: Vec<DataFolder>,
}

impl<'a> DataFolders<'a> {
    pub(super) fn deal(
        upload: &'a Upload<'a>,
        validator: &'a OutputValidator,
    ) -> Result<Vec<DataFolder>, Error> {
        let mut folders = Self {
            upload,
            validator,
            all: Vec::new(),
        };
        let cases: Vec<usize> = (0..upload.cases.len()).collect();
        if !upload.subtasks.is_empty() {
            folders.scored(&upload.subtasks)?;
        } else if validator.gives_parts {
            let (name, points) = ("all".to_owned(), Points::whole(100));
            folders.scored(&[Subtask {
                name,
                cases,
                points,
                rule: Rule::Sum,
                needs: Vec::new(),
            }])?;
        } else {
            folders.pass_fail(&cases)?;
        }
        Ok(folders.all)
    }

    fn pass_fail(&mut self, cases: &[usize]) -> Result<(), Error> {
        let upload = self.upload;
        let is_public = |case: &usize| {
            let case = &upload.cases[*case];
            case.settings.rules.is_sample || case.name.split('/').any(is_sample)
        };
        let (mut sample, mut secret): (Vec<usize>, Vec<usize>) =
            cases.iter().copied().partition(is_public);
        if secret.is_empty() {
            secret.append(&mut sample);
        }
        let nothing = Points::default();
        for (path, cases) in [("data/sample", sample), ("data/secret", secret)] {
            // Flags belong to folders, so cases that differ in them go into subfolders.
            let flags = cases
                .iter()
                .map(|&case| self.flags(case, &nothing, &[]).map(|flags| (case, flags)));
            let flags = flags.collect::<Result<Vec<_>, _>>()?;
            let runs: Vec<_> = flags.chunk_by(|one, next| one.1 == next.1).collect();
            for (run, name) in runs
                .iter()
                .zip(in_order(vec!["group".to_owned(); runs.len()]))
            {
                let path = if runs.len() == 1 {
                    path.to_owned()
                } else {
                    format!("{path}/{name}")
                };
                let cases: Vec<usize> = run.iter().map(|(case, _)| *case).collect();
                self.add(path, String::new(), &cases, &nothing)?;
            }
        }
        Ok(())
    }

    fn scored(&mut self, subtasks: &[Subtask]) -> Result<(), Error> {
        let dealt: BTreeSet<usize> = subtasks
            .iter()
            .flat_map(|subtask| subtask.cases.iter().copied())
            .collect();
        if let Some(stray) = (0..self.upload.cases.len()).find(|case| !dealt.contains(case)) {
            return Err(refusal(format!(
                "the case {}, which is in no subtask",
                self.upload.cases[stray].name
            )));
        }
        let nothing = Points::default();
        let is_public = |it: &Subtask| {
            is_sample(&it.name)
                && it.points == nothing
                && it.needs.is_empty()
                && it.rule != Rule::Max
        };
        let sample = subtasks
            .iter()
            .position(is_public)
            .filter(|_| subtasks.len() > 1);
        let secret: Vec<usize> = (0..subtasks.len())
            .filter(|&index| Some(index) != sample)
            .collect();
        let gate = sample.filter(|sample| {
            secret
                .iter()
                .all(|&index| needed(subtasks, index).contains(sample))
        });

        let total: Points = subtasks.iter().map(|subtask| &subtask.points).sum();
        let top = match gate {
            Some(_) => grading("break", "sum first_error", &total),
            None => grading("continue", "sum ignore_sample", &total),
        };
        self.add("data".to_owned(), top, &[], &nothing)?;
        if let Some(sample) = sample {
            self.add_hurdle("data/sample".to_owned(), &subtasks[sample].cases)?;
        }
        self.add(
            "data/secret".to_owned(),
            grading("continue", "sum first_error accept_if_any_accepted", &total),
            &[],
            &nothing,
        )?;

        let names = in_order(
            secret
                .iter()
                .map(|&index| plain_name(&subtasks[index].name))
                .collect(),
        );
        for (&index, name) in secret.iter().zip(names) {
            let (subtask, mut path) = (&subtasks[index], format!("data/secret/{name}"));
            let mut first = BTreeSet::new();
            for other in needed(subtasks, index)
                .into_iter()
                .filter(|&other| Some(other) != gate)
            {
                if subtasks[other].rule == Rule::Max {
                    return Err(refusal(format!(
                        "subtask {}, which needs one that its best case decides",
                        subtask.name
                    )));
                }
                first.extend(subtasks[other].cases.iter().copied());
            }
            // The format has no dependencies, but a group can stop at copies of the cases it needs.
            if !first.is_empty() {
                self.add(
                    path.clone(),
                    grading("break", "sum first_error", &subtask.points),
                    &[],
                    &nothing,
                )?;
                self.add_hurdle(format!("{path}/needed"), &Vec::from_iter(first))?;
                path += "/own";
            }
            self.add_subtask(path, subtask)?;
        }
        Ok(())
    }

    /// A group that is worth nothing, and is accepted if all of its cases are.
    fn add_hurdle(&mut self, path: String, cases: &[usize]) -> Result<(), Error> {
        let nothing = Points::default();
        self.add(
            path,
            grading("continue", "min first_error", &nothing) + "accept_score: 0\n",
            cases,
            &nothing,
        )
    }

    fn add_subtask(&mut self, path: String, subtask: &Subtask) -> Result<(), Error> {
        let points = &subtask.points;
        let (on_reject, flags, worth) = match subtask.rule {
            Rule::Min => ("break", "min first_error", points.clone()),
            Rule::Sum => (
                "continue",
                "avg first_error accept_if_any_accepted",
                points.clone(),
            ),
            Rule::Max => (
                "continue",
                "max first_error accept_if_any_accepted",
                points.clone(),
            ),
            Rule::SumUntilFailure => (
                "break",
                "sum first_error accept_if_any_accepted",
                points.divided_among(subtask.cases.len()),
            ),
        };
        if subtask.cases.is_empty()
            || !worth
                .decimal(12)
                .parse::<Points>()
                .is_ok_and(|written| written == worth)
        {
            return Err(refusal(format!(
                "subtask {}, which has no cases or points that are no exact decimal",
                subtask.name
            )));
        }
        let settings =
            grading(on_reject, flags, points) + &format!("accept_score: {}\n", worth.decimal(12));
        let mut promises = self.upload.task.promises.iter();
        let promise = promises.find(|it| it.subtask.name == subtask.name);
        let bounds = promise.map_or(&[][..], |it| &it.validator_arguments);
        self.add_bounded(path, settings, &subtask.cases, &worth, bounds)
    }

    fn add(
        &mut self,
        path: String,
        settings: String,
        cases: &[usize],
        worth: &Points,
    ) -> Result<(), Error> {
        self.add_bounded(path, settings, cases, worth, &[])
    }

    /// `bounds` are further arguments for the input validators.
    fn add_bounded(
        &mut self,
        path: String,
        mut settings: String,
        cases: &[usize],
        worth: &Points,
        bounds: &[String],
    ) -> Result<(), Error> {
        let flags = cases
            .iter()
            .map(|&case| self.flags(case, worth, bounds))
            .collect::<Result<BTreeSet<_>, _>>()?;
        if flags.len() > 1 {
            return Err(refusal(format!(
                "cases of one group, {path}, that are compared or validated in different ways"
            )));
        }
        settings.extend(flags);
        let stem = |&case: &usize| {
            let stem = Path::new(&self.upload.cases[case].name)
                .file_stem()
                .unwrap_or_default();
            plain_name(&stem.to_string_lossy())
        };
        let stems = in_order(cases.iter().map(stem).collect());
        self.all.push(DataFolder {
            path,
            settings,
            cases: stems.into_iter().zip(cases.iter().copied()).collect(),
        });
        Ok(())
    }

    /// The lines of `testdata.yaml` that give the validators their arguments for a case.
    fn flags(&self, case: usize, worth: &Points, bounds: &[String]) -> Result<String, Error> {
        let settings = self.upload.cases[case].settings;
        let mut lines = String::new();
        for (side, words) in [
            ("input", [&input_flags(settings)?[..], bounds].concat()),
            ("output", self.validator.flags(settings, worth)?),
        ] {
            if let Some(word) = words
                .iter()
                .find(|word| word.is_empty() || word.contains(char::is_whitespace))
            {
                return Err(refusal(format!(
                    "the argument `{word}`, which is not one word"
                )));
            }
            if !words.is_empty() {
                lines += &format!("{side}_validator_flags: {}\n", quoted(&words.join(" ")));
            }
        }
        Ok(lines)
    }
}

fn is_sample(name: &str) -> bool {
    name.to_lowercase().starts_with("sample")
}

fn grading(on_reject: &str, flags: &str, most: &Points) -> String {
    format!(
        "on_reject: {on_reject}\ngrader_flags: {flags}\nrange: 0 {}\n",
        most.decimal(12)
    )
}

/// The subtasks that one needs, directly or through others.
fn needed(subtasks: &[Subtask], index: usize) -> BTreeSet<usize> {
    let (mut found, mut waiting) = (BTreeSet::new(), subtasks[index].needs.clone());
    while let Some(next) = waiting.pop() {
        if found.insert(next) {
            waiting.extend(&subtasks[next].needs);
        }
    }
    found
}

/// Judges go by the order of names, so these get numbers unless they are distinct and in order.
fn in_order(names: Vec<String>) -> Vec<String> {
    if names.is_sorted_by(|one, next| one < next) {
        return names;
    }
    let width = names.len().to_string().len();
    names
        .iter()
        .zip(1..)
        .map(|(name, number)| format!("{number:0width$}-{name}"))
        .collect()
}
