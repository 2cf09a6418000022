//! Runs a command on each problem of a set, and joins the results.

use std::fmt;
use std::path::Path;

use super::bless::Blessed;
use super::check::Checked;
use super::open::Batch;
use super::progress::Progress;
use super::verify::{Diagnostic, DiagnosticKind, Verified};
use crate::error::{Error, ErrorKind};
use crate::judge::Program;
use crate::problem::{Conclusion, Topic};
use crate::text::shown;

/// Follows one problem on a bar that has been started for all.
struct Part<'a>(&'a dyn Progress);

impl Progress for Part<'_> {
    fn advance(&self) {
        self.0.advance();
    }

    fn saves_in(&self, folder: &Path) {
        self.0.saves_in(folder);
    }
}

/// A problem of a set that could not be run. It displays as `PROBLEM: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnfinishedProblem {
    /// Its folder below the set's, with `/`.
    pub name: String,
    /// The error that ended it.
    pub cause: String,
}

impl fmt::Display for UnfinishedProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.cause)
    }
}

/// What came of the problems of a set.
struct Results<T> {
    finished: Vec<(String, T)>,
    unfinished: Vec<UnfinishedProblem>,
    warnings: Vec<String>,
    conclusions: Vec<Conclusion>,
}

impl<T> Results<T> {
    /// Takes in what one problem has to say.
    fn note(
        &mut self,
        name: &str,
        warnings: &[String],
        conclusions: &[Conclusion],
        unfinished: &[UnfinishedProblem],
    ) {
        for warning in warnings {
            self.warnings
                .extend((!self.warnings.contains(warning)).then(|| warning.clone()));
        }
        let own = conclusions
            .iter()
            .map(|it| Conclusion::new(it.topic, format!("{} (for {name})", it.text)));
        self.conclusions.extend(own);
        self.unfinished
            .extend(unfinished.iter().map(|it| UnfinishedProblem {
                name: format!("{name}/{}", it.name),
                cause: it.cause.clone(),
            }));
    }
}

impl Batch {
    /// Whether CASES is a set whose problems are to be run one by one. If the command `needs_one`
    /// problem and the set cannot be taken as one, it is refused, and `reason` is given.
    pub(super) fn is_taken_apart(&self, needs_one: bool, reason: &str) -> Result<bool, Error> {
        match self.set.members.first() {
            Some(first) if needs_one && !self.set.may_be_one => {
                let member = shown(&self.location.path.join(first));
                Err(Error::invalid(
                    &self.location.path,
                    format!("it is a set of problems, and {reason}; name one, such as {member}"),
                ))
            }
            first => Ok(first.is_some() && !needs_one),
        }
    }

    /// Fails only if the run is interrupted, or if no problem can be run.
    fn each<T>(
        &self,
        progress: &dyn Progress,
        run: impl Fn(Self, &dyn Progress) -> Result<T, Error>,
    ) -> Result<Results<T>, Error> {
        let names: Vec<String> = self.set.members.iter().map(|it| shown(it)).collect();
        let reason = format!("{}, as each is a problem of its own", names.join(", "));
        let mut results = Results {
            finished: Vec::new(),
            unfinished: Vec::new(),
            warnings: self.set.warnings.iter().map(ToString::to_string).collect(),
            conclusions: vec![Conclusion::new(Topic::Tasks, reason)],
        };
        let (mut first_error, mut earlier) = (None, self.earlier_cases);
        progress.start(None);
        for (folder, name) in self.set.members.iter().zip(names) {
            let result = Self::at(self.location.below(folder), None, self.flags.clone()).and_then(
                |opened| {
                    let earlier_cases = earlier;
                    earlier += opened.draft.all_cases().count();
                    run(
                        Self {
                            explains: self.explains,
                            strict: self.strict,
                            reruns: self.reruns,
                            shard: self.shard,
                            earlier_cases,
                            ..opened
                        },
                        &Part(progress),
                    )
                },
            );
            match result {
                Ok(result) => results.finished.push((name, result)),
                Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
                Err(error) => {
                    let cause = error.to_string();
                    results.unfinished.push(UnfinishedProblem { name, cause });
                    first_error.get_or_insert(error);
                }
            }
        }
        first_error
            .filter(|_| results.finished.is_empty())
            .map_or(Ok(results), Err)
    }

    pub(super) fn check_each(
        self,
        program: Option<&Program>,
        progress: &dyn Progress,
    ) -> Result<Checked, Error> {
        let mut results = self.each(progress, |batch, progress| batch.check(program, progress))?;
        let mut all = Checked::of_set(self.location.name(), program);
        for (name, own) in std::mem::take(&mut results.finished) {
            results.note(&name, &own.warnings, &own.conclusions, &own.unfinished);
            all.append(&name, own);
        }
        (all.warnings, all.conclusions, all.unfinished) =
            (results.warnings, results.conclusions, results.unfinished);
        Ok(all)
    }

    pub(super) fn bless_each(
        self,
        program: Option<&Program>,
        force: bool,
        progress: &dyn Progress,
    ) -> Result<Blessed, Error> {
        let mut results = self.each(progress, |batch, progress| {
            batch.bless_with(program, force, progress)
        })?;
        let (mut blessings, mut backup, mut doubt) = (Vec::new(), None, None);
        for (name, mut own) in std::mem::take(&mut results.finished) {
            results.note(&name, &own.warnings, &own.conclusions, &own.unfinished);
            own.blessings
                .iter_mut()
                .for_each(|it| it.case = format!("{name}/{}", it.case));
            blessings.extend(own.blessings);
            doubt = doubt.or(own.doubt);
            match (&backup, own.backup) {
                (Some(_), Some(other)) => results.warnings.push(format!(
                    "the answers that were replaced in {name} are saved in {}",
                    shown(&other)
                )),
                (_, own) => backup = backup.or(own),
            }
        }
        let Results {
            warnings,
            conclusions,
            unfinished,
            ..
        } = results;
        Ok(Blessed {
            blessings,
            warnings,
            backup,
            conclusions,
            unfinished,
            doubt,
        })
    }

    pub(super) fn verify_each(self, progress: &dyn Progress) -> Result<Verified, Error> {
        let mut results = self.each(progress, |batch, progress| {
            batch.verify(None, false, progress)
        })?;
        let mut all = Verified::default();
        for (name, own) in std::mem::take(&mut results.finished) {
            results.note(&name, &[], &own.conclusions, &own.unfinished);
            // The warnings about a set itself come after those of its problems.
            let count = if own.problems.is_empty() {
                usize::MAX
            } else {
                own.problems
                    .iter()
                    .map(|(_, it)| it.diagnostics.len())
                    .sum()
            };
            results.warnings.extend(
                own.diagnostics
                    .iter()
                    .skip(count)
                    .map(|it| it.message.clone()),
            );
            all.add(own.diagnostics.iter().take(count).map(|it| Diagnostic {
                message: format!("{name}: {}", it.message),
                ..it.clone()
            }));
            all.cases += own.cases;
            all.reused_runs += own.reused_runs;
            match own.problems.is_empty() {
                true => all.problems.push((name, own)),
                false => all.problems.extend(
                    own.problems
                        .into_iter()
                        .map(|(inner, own)| (format!("{name}/{inner}"), own)),
                ),
            }
        }
        all.add(
            results
                .warnings
                .into_iter()
                .map(|it| DiagnosticKind::Other.about("", it)),
        );
        (all.conclusions, all.unfinished) = (results.conclusions, results.unfinished);
        Ok(all)
    }
}
