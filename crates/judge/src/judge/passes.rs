//! Runs a solution several times on one case, each time on the input that the jury has just written.

use std::fs::{self, File};
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::Judge;
use super::answer::StoredAnswer;
use super::solution::{Attempt, failed_to_run, solution_limits};
use super::test::{Pass, Test};
use super::verdict::{Ruling, Verdict};
use crate::compile::Executable;
use crate::error::Error;
use crate::files::{Data, WorkFolder};
use crate::settings::PointScale;

const NEXT_INPUT: &str = "nextpass.in";

impl Judge {
    /// The last run, with the most time and memory that any took, and the ruling on all of them.
    pub(super) fn run_passes(
        &self,
        solution: &Executable,
        case: &Test,
        answer: Option<&StoredAnswer>,
    ) -> Result<(Attempt, Ruling), Error> {
        let (settings, failed) = (case.settings, |cause| failed_to_run(solution, cause));
        let folder = Arc::new(self.scratch.folder().map_err(failed)?);
        let has_state = settings.jury().any(|it| it.scale == PointScale::Hydro);
        let (mut input, mut most, mut number) = (case.input.borrowed(), (Duration::ZERO, None), 1);
        loop {
            let mut test = Test::of_bytes(case.path.clone(), input, settings);
            let state = Some(folder.join("state.txt")).filter(|it| has_state && it.is_file());
            test.pass = Some(Pass {
                number,
                folder: Arc::clone(&folder),
                state,
            });
            let (mut attempt, mut ruling) = self.run_pass(solution, &test, answer)?;
            let usage = &mut attempt.termination.usage;
            most = (most.0.max(usage.cpu), most.1.max(usage.memory_kb));
            (usage.cpu, usage.memory_kb) = most;
            let is_accepted = matches!(ruling.verdict, Verdict::Accepted | Verdict::PartlyCorrect);
            match self
                .take_next_input(&folder)
                .map_err(failed)?
                .filter(|_| is_accepted)
            {
                Some(next) if number < settings.passes => (input, number) = (next, number + 1),
                Some(_) => {
                    return Ok((
                        attempt,
                        Ruling::new(
                            Verdict::Error,
                            format!(
                                "the jury asks for more than the {number} passes that are allowed"
                            ),
                        ),
                    ));
                }
                None => {
                    attempt.later_input = (number > 1).then_some(test.input);
                    if !ruling.passed() {
                        ruling.detail = format!("in pass {number}: {}", ruling.detail);
                    }
                    return Ok((attempt, ruling));
                }
            }
        }
    }

    fn run_pass(
        &self,
        solution: &Executable,
        test: &Test,
        answer: Option<&StoredAnswer>,
    ) -> Result<(Attempt, Ruling), Error> {
        if let Some(interactor) = &test.settings.interactor {
            return self.interact(interactor, solution, test, answer);
        }
        let limits = solution_limits(solution, test.settings, 0);
        let (attempt, output) = self.attempt(solution, test, limits, |output| self.keep(output))?;
        let ruling = match (&attempt.rejection, &test.settings.checker) {
            (Some(rejection), _) => rejection.clone(),
            (None, Some(checker)) => self.check(checker, test, answer, &output)?,
            (None, None) => Ruling::new(Verdict::Error, "there is no checker"),
        };
        Ok((attempt, ruling))
    }

    fn take_next_input(&self, folder: &WorkFolder) -> io::Result<Option<Data>> {
        let path = folder.join(NEXT_INPUT);
        if !path.is_file() {
            return Ok(None);
        }
        let input = self.keep(File::open(&path)?)?;
        fs::remove_file(path).map(|()| Some(input))
    }
}
