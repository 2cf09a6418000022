//! The teacher's own changes to the marks: a CSV file with `submission,task,score,note`.

use std::fmt;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::columns::number;
use super::roster::Roster;
use super::sheet::{Record, Sheet, plain};
use crate::class::Student;
use crate::error::{CaseError, Error};
use crate::value::Points;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Change {
    Set(Points),
    By {
        amount: Points,
        is_percent: bool,
        is_gain: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    /// The task's index, or `None` for the total.
    pub task: Option<usize>,
    change: Change,
    pub note: String,
}

/// An adjustment, with the score before and after it. `None` is unjudged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub adjustment: Adjustment,
    pub before: Option<Points>,
    pub after: Option<Points>,
}

/// By the student's name, in the order of the file.
#[derive(Default)]
pub struct Adjustments(FxHashMap<String, Vec<Adjustment>>);

impl Change {
    fn parse(cell: &str) -> Option<Self> {
        let cell = cell
            .trim_start_matches('\'')
            .replace(['−', '–'], "-")
            .replace(' ', "");
        let Some(rest) = cell.strip_prefix(['+', '-']) else {
            return number(&cell).map(Self::Set);
        };
        let amount = number(rest.strip_suffix('%').unwrap_or(rest))
            .filter(|_| !rest.starts_with(['+', '-']))?;
        Some(Self::By {
            amount,
            is_percent: rest.ends_with('%'),
            is_gain: cell.starts_with('+'),
        })
    }
}

impl Adjustment {
    /// No score falls below 0. One that is not known can be set, but not changed.
    pub fn apply(&self, before: Option<Points>) -> Applied {
        let after = match &self.change {
            Change::Set(score) => Some(score.clone()),
            Change::By {
                amount,
                is_percent,
                is_gain,
            } => before.as_ref().map(|before| {
                let amount = if *is_percent {
                    before.scaled(amount, &Points::whole(100))
                } else {
                    amount.clone()
                };
                if *is_gain {
                    [before, &amount].into_iter().sum()
                } else {
                    before.less(&amount)
                }
            }),
        };
        Applied {
            adjustment: self.clone(),
            before,
            after,
        }
    }
}

impl Applied {
    /// Why it may not do what the teacher meant. A spreadsheet saves `+5` as `5`, and may save `-20%` as `-0.2`.
    pub fn doubt(&self) -> Option<String> {
        let advice = "format the column as text, since a spreadsheet changes such cells";
        let (adjustment, hundred) = (&self.adjustment, Points::whole(100));
        let Some(before) = &self.before else {
            let is_idle = self.after.is_none();
            return is_idle.then(|| {
                format!("`{adjustment}` changes nothing, as there is no score to change")
            });
        };
        match &adjustment.change {
            Change::Set(score)
                if *score > Points::whole(0)
                    && *score < before.scaled(&Points::whole(25), &hundred) =>
            {
                Some(format!(
                    "the score of {before} is {adjustment}; if you meant +{score}, {advice}"
                ))
            }
            Change::By {
                amount,
                is_percent: false,
                ..
            } if *amount > Points::whole(0)
                && *amount
                    < before
                        .scaled(&Points::whole(1), &hundred)
                        .min(Points::whole(1)) =>
            {
                Some(format!(
                    "`{adjustment}` is less than one point of {before}; if you meant a percentage, {advice}"
                ))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.change {
            Change::Set(score) => write!(f, "set to {score}"),
            Change::By {
                amount,
                is_percent,
                is_gain,
            } => write!(
                f,
                "{}{amount}{}",
                if *is_gain { '+' } else { '−' },
                if *is_percent { "%" } else { "" }
            ),
        }
    }
}

impl Adjustments {
    /// Fails on the first row that fits no student or task, or has no score.
    pub fn read(
        path: &Path,
        students: &[Student],
        tasks: &[&str],
        roster: Option<&Roster>,
    ) -> Result<Self, Error> {
        let (_, records) = Sheet::read(path)?;
        let column =
            |header: &Record, name: &str| header.cells.iter().position(|it| plain(it) == name);
        let found = records
            .iter()
            .enumerate()
            .find_map(|(at, it)| Some((at, column(it, "submission")?, column(it, "score")?)));
        let (header, who, score) = found.ok_or_else(|| {
            Error::invalid(path, "it needs the header submission,task,score,note")
        })?;
        let [task, note] = ["task", "note"].map(|name| column(&records[header], name));
        let mut others = records[header]
            .cells
            .iter()
            .filter(|it| !["submission", "score", "note", ""].contains(&plain(it).as_str()));
        if let Some(other) = others.next().filter(|_| task.is_none()) {
            let cause = format!(
                "it has a column {other}, but none called task; the header is submission,task,score,note"
            );
            return Err(CaseError::on_line(path, records[header].line, cause).into());
        }
        let (names, mut all) = (Names::new(students, roster), Self::default());
        for record in &records[header + 1..] {
            let refusal = |cause: String| CaseError::on_line(path, record.line, cause);
            let cell = |column: Option<usize>| column.map_or("", |it| record.cell(it));
            if record
                .cells
                .iter()
                .skip(records[header].cells.len())
                .any(|it| !it.is_empty())
            {
                return Err(refusal("this row has more cells than the header; put quotes around a cell with a comma".to_owned()).into());
            }
            let student = names.find(record.cell(who)).map_err(refusal)?;
            let exact = tasks.iter().position(|it| *it == cell(task));
            let index = exact.or_else(|| {
                tasks
                    .iter()
                    .position(|it| it.to_lowercase() == cell(task).to_lowercase())
            });
            if index.is_none() && !cell(task).is_empty() {
                return Err(refusal(format!(
                    "there is no task {}; leave it empty for the total, or name one of: {}",
                    cell(task),
                    tasks.join(", ")
                ))
                .into());
            }
            let form = || {
                refusal(format!(
                    "expected a score such as 80, +5, -10 or -20%, not `{}`",
                    record.cell(score)
                ))
            };
            let change = Change::parse(record.cell(score)).ok_or_else(form)?;
            all.0
                .entry(student.to_owned())
                .or_default()
                .push(Adjustment {
                    task: index,
                    change,
                    note: cell(note).to_owned(),
                });
        }
        Ok(all)
    }

    pub fn of(&self, student: &str) -> &[Adjustment] {
        self.0.get(student).map_or(&[], Vec::as_slice)
    }
}

/// The ways to name a student: the submission's name as it is, and then names and IDs in any letter case.
struct Names<'a> {
    exact: FxHashMap<&'a str, &'a str>,
    /// `None` stands for someone who handed in nothing.
    loose: FxHashMap<String, Vec<Option<&'a str>>>,
    /// The submissions that several rows of the roster share.
    groups: FxHashSet<&'a str>,
}

impl<'a> Names<'a> {
    fn new(students: &'a [Student], roster: Option<&'a Roster>) -> Self {
        let own = students
            .iter()
            .flat_map(|it| [&it.name, &it.owner.id].map(|key| (key, Some(it.name.as_str()))));
        let listed = roster.iter().flat_map(|it| &it.rows).flat_map(|row| {
            row.ids
                .iter()
                .chain([&row.name])
                .map(|key| (key, row.submission.as_deref()))
        });
        let mut loose: FxHashMap<String, Vec<_>> = FxHashMap::default();
        for (key, student) in own.chain(listed).filter(|(key, _)| !key.is_empty()) {
            let known = loose.entry(key.to_lowercase()).or_default();
            known.extend((!known.contains(&student)).then_some(student));
        }
        let mut seen = FxHashSet::default();
        let submissions = roster
            .iter()
            .flat_map(|it| &it.rows)
            .filter_map(|it| it.submission.as_deref());
        Self {
            groups: submissions.filter(|it| !seen.insert(*it)).collect(),
            exact: students
                .iter()
                .map(|it| (it.name.as_str(), it.name.as_str()))
                .collect(),
            loose,
        }
    }

    fn find(&self, cell: &str) -> Result<&'a str, String> {
        // The CSV files put a `'` before a name that would be run as a formula.
        let bare = cell.strip_prefix('\'').unwrap_or(cell);
        if let Some(student) = self.exact.get(cell).or(self.exact.get(bare)) {
            return Ok(student);
        }
        match self.loose.get(&bare.to_lowercase()).map(Vec::as_slice) {
            Some([Some(group)])
                if self.groups.contains(group) && group.to_lowercase() != bare.to_lowercase() =>
            {
                Err(format!(
                    "{cell} is one of the group {group}, which has one mark; name the group, or change that grade in the course system"
                ))
            }
            Some([Some(only)]) => Ok(only),
            Some([None]) => Err(format!(
                "{cell} has no submission, so there is no mark to adjust; enter a grade in the roster, where it stays"
            )),
            Some(_) => Err(format!(
                "{cell} fits several students; give the name in the first column of students.csv"
            )),
            None => Err(format!(
                "there is no student `{cell}`; give a name in the first column of students.csv, or an ID"
            )),
        }
    }
}
