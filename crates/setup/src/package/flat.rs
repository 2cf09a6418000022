//! What uploads have in common whose cases are numbered files under one checker.

use std::fmt::Display;

use crate::archive::ZipEntry;
use crate::error::{Error, ErrorKind};
use crate::files::Data;
use crate::package::upload::Upload;
use crate::settings::{CaseSettings, Rule, Subtask};
use crate::value::Points;

/// The judge that an upload is for, and what its user has to be told.
pub(super) struct Site {
    name: &'static str,
    pub(super) warnings: Vec<String>,
}

impl Site {
    pub(super) fn new(name: &'static str) -> Self {
        Self {
            name,
            warnings: Vec::new(),
        }
    }

    pub(super) fn cannot_hold(&self, what: impl Display) -> Error {
        Error::new(
            ErrorKind::Unsupported,
            format!("an upload for {} cannot hold {what}", self.name),
        )
    }

    /// The settings of all cases, which may differ only in their limits.
    pub(super) fn common_settings<'a>(
        &mut self,
        upload: &Upload<'a>,
    ) -> Result<&'a CaseSettings, Error> {
        let first = upload
            .cases
            .first()
            .ok_or_else(|| self.cannot_hold("a problem with no case"))?;
        let way = |it: &'a CaseSettings| {
            (
                &it.checker,
                &it.interactor,
                it.comparison,
                &it.io,
                &it.build.grader,
                it.passes,
            )
        };
        let (settings, usual) = (first.settings, way(first.settings));
        if let Some(other) = upload.cases.iter().find(|case| way(case.settings) != usual) {
            return Err(self.cannot_hold(format!(
                "cases that differ in checker, comparison, grader or file I/O, as {} and {} do",
                first.name, other.name
            )));
        }
        if settings.checker.is_some() && settings.interactor.is_some() {
            return Err(self.cannot_hold("both an interactor and a checker"));
        }
        if settings
            .checker
            .iter()
            .chain(&settings.interactor)
            .any(|program| !program.arguments.is_empty())
        {
            return Err(self.cannot_hold("arguments for a checker or an interactor"));
        }
        if upload
            .cases
            .iter()
            .any(|case| case.settings.output_limit.is_some())
        {
            self.warnings.push(format!(
                "the output limit is left out, since {} has its own",
                self.name
            ));
        }
        Ok(settings)
    }

    /// The problem's subtasks, and one more for the cases that are in none.
    pub(super) fn subtasks(&self, upload: &Upload) -> Result<Vec<Subtask>, Error> {
        let mut is_left = vec![true; upload.cases.len()];
        for subtask in &upload.subtasks {
            if subtask.cases.is_empty() {
                return Err(
                    self.cannot_hold(format!("subtask {}, which has no case", subtask.name))
                );
            }
            subtask.cases.iter().for_each(|&case| is_left[case] = false);
        }
        let cases: Vec<usize> = (0..is_left.len()).filter(|&case| is_left[case]).collect();
        let (name, points) = if upload.subtasks.is_empty() {
            ("all", 100)
        } else {
            ("others", 0)
        };
        let rest = Subtask {
            name: name.to_owned(),
            cases,
            points: Points::whole(points),
            rule: Rule::Sum,
            needs: Vec::new(),
        };
        Ok(upload
            .subtasks
            .iter()
            .cloned()
            .chain(Some(rest).filter(|rest| !rest.cases.is_empty()))
            .collect())
    }

    /// The word for the rule of a subtask.
    pub(super) fn rule(&self, subtask: &Subtask) -> Result<&'static str, Error> {
        match subtask.rule {
            Rule::Min => Ok("min"),
            Rule::Max => Ok("max"),
            Rule::Sum => Ok("sum"),
            Rule::SumUntilFailure => Err(self.cannot_hold(format!(
                "subtask {}, whose sum stops at the first failure",
                subtask.name
            ))),
        }
    }

    pub(super) fn warn_of_uneven(&mut self, subtask: &Subtask) {
        self.warnings.push(format!(
            "{} points cannot be shared equally among {} cases on {}: the last cases get one point more, \
             so a partial score may differ from the folder's",
            subtask.points,
            subtask.cases.len(),
            self.name,
        ));
    }
}

/// `points` as a decimal, if `places` are enough to hold them exactly.
pub(super) fn exactly(points: &Points, places: usize) -> Option<String> {
    Some(points.decimal(places))
        .filter(|text| text.parse::<Points>().is_ok_and(|read| read == *points))
}

/// The time limit, rounded up.
pub(super) fn milliseconds(settings: &CaseSettings) -> u128 {
    settings.time_limit.0.as_micros().div_ceil(1000)
}

pub(super) fn entry(name: impl Into<String>, data: Data) -> ZipEntry {
    ZipEntry {
        name: name.into(),
        data,
        is_executable: false,
    }
}
