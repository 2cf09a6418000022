//! From a test and a solver to an output, and from an output to an outcome.

use std::io::{self, Read};

use super::answer::StoredAnswer;
use super::compare::{Difference, between, first_line};
use super::program::Solver;
use super::solution::{Attempt, solution_limits};
use super::test::Test;
use super::verdict::{Outcome, Ruling, Verdict};
use super::{Judge, JudgeError};
use crate::compile::{Executable, headline};
use crate::error::{CaseError, Error};
use crate::exec::Status;
use crate::files::Data;
use crate::text;

/// How much of an output is taken in at once, in the hope that it is all.
const SHORT_OUTPUT: u64 = 1 << 12;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// An output that was kept whole, or the result of comparing it while it was printed.
enum CapturedOutput {
    Kept(Data),
    Compared(Option<Difference>),
}

/// A ruling on an output, with the lines that differ if it was a comparison's.
struct Grade(Ruling, Option<Difference>);

impl From<Option<Difference>> for Grade {
    fn from(difference: Option<Difference>) -> Self {
        let ruling = match &difference {
            Some(difference) => Ruling::new(Verdict::WrongAnswer, difference.to_string()),
            None => Ruling::new(Verdict::Accepted, ""),
        };
        Self(ruling, difference)
    }
}

impl Judge {
    /// How `solver` does on `test`, whose name in reports is `name`.
    pub fn judge(
        &self,
        name: String,
        test: &Test,
        answer: Option<&StoredAnswer>,
        solver: &Solver,
    ) -> Result<Outcome, JudgeError> {
        let mut outcome = Outcome::new(name, Some(test));
        let missing = || Grade(Ruling::new(Verdict::Missing, "no answer file"), None);
        let graded = |output: &Data| {
            answer.map_or_else(
                || Ok(missing()),
                |answer| self.grade_fully(test, answer, output),
            )
        };
        let (mut output, mut attempt) = (Data::EMPTY, None);
        let Grade(mut ruling, difference) = match (solver, &test.settings.interactor) {
            (Solver::Unbuilt(errors), _) => {
                Grade(Ruling::new(Verdict::CompileError, &**errors), None)
            }
            (Solver::Outputs(outputs), _) => match outputs.of(test, size_of(answer)) {
                Ok(handed_in) => {
                    output = handed_in;
                    graded(&output)?
                }
                Err(ruling) => Grade(ruling, None),
            },
            (Solver::BuiltIn, _) if test.settings.needs_no_answer() => Err(CaseError::new(
                &test.path,
                "an interactor, or a task of several passes, needs a solution to talk with",
            ))?,
            (Solver::Program(solution), _) if test.settings.passes > 1 => {
                let (ran, ruling) = self.run_passes(solution, test, answer)?;
                attempt = Some(ran);
                Grade(ruling, None)
            }
            (Solver::BuiltIn, _) => {
                let solved = test.built_in_answer()?;
                (outcome.time, output) = (solved.time, solved.text.into());
                graded(&output)?
            }
            (Solver::Program(solution), Some(interactor)) => {
                let (ran, ruling) = self.interact(interactor, solution, test, answer)?;
                attempt = Some(ran);
                Grade(ruling, None)
            }
            (Solver::Program(solution), None) => {
                let (ran, captured) = self.capture_output(solution, test, answer)?;
                let rejection = attempt.insert(ran).rejection.clone();
                match (captured, rejection) {
                    _ if answer.is_none() => missing(),
                    (captured, Some(mut rejection)) => {
                        let is_right = rejection.verdict == Verdict::RuntimeError
                            && match captured {
                                CapturedOutput::Compared(difference) => difference.is_none(),
                                CapturedOutput::Kept(kept) => {
                                    kept.size().is_ok_and(|it| it > 0)
                                        && graded(&kept).is_ok_and(|it| it.0.passed())
                                }
                            };
                        if let Some(ran) = attempt.as_ref().filter(|_| is_right) {
                            rejection.detail +=
                                &after_right_output(solution, ran, &rejection.detail);
                        }
                        Grade(rejection, None)
                    }
                    (CapturedOutput::Compared(difference), None) => difference.into(),
                    (CapturedOutput::Kept(kept), None) => {
                        output = kept;
                        graded(&output)?
                    }
                }
            }
        };

        let printed = attempt
            .as_ref()
            .map(|ran| ran.termination.stdout.as_slice());
        let output = output
            .bytes()
            .filter(|bytes| !bytes.is_empty())
            .or(printed)
            .unwrap_or_default();
        if let Some(Attempt { termination, .. }) = &attempt {
            (outcome.time, outcome.memory_kb) =
                (termination.usage.cpu, termination.usage.memory_kb);
        }
        let spot = difference.as_ref().map(|it| it.spot.clone());
        (outcome.expected, outcome.actual) = match difference {
            Some(difference) => (difference.expected, difference.actual),
            None => (
                answer.map(StoredAnswer::first_line).unwrap_or_default(),
                first_line(output),
            ),
        };
        if !ruling.passed() {
            add_hints(&mut ruling, test, answer, output, attempt.as_ref());
            if let Solver::Program(solution) = solver {
                let remark = solution
                    .remark
                    .as_deref()
                    .filter(|_| ruling.verdict == Verdict::WrongAnswer);
                ruling.detail.extend(
                    remark
                        .into_iter()
                        .chain(solution.warning())
                        .map(|it| format!("; {it}")),
                );
            }
            if self.evidence_bytes > 0 && ruling.verdict != Verdict::CompileError {
                let mut evidence =
                    self.evidence(test, answer, output, attempt.as_ref(), ruling.verdict);
                evidence.difference = spot;
                if let (Solver::Program(solution), Some(ran)) = (solver, &attempt) {
                    evidence.dialogue = self.dialogue(solution, test, answer, &ran.termination);
                }
                outcome.evidence = Some(evidence.into());
            }
        }
        if let Solver::Program(solution) = solver
            && let Some(standard) = solution.other_standard()
        {
            ruling.detail += if ruling.detail.is_empty() { "" } else { "; " };
            ruling.detail += &standard;
        }
        (
            outcome.verdict,
            outcome.score,
            outcome.points,
            outcome.detail,
        ) = (ruling.verdict, ruling.share, ruling.points, ruling.detail);
        Ok(outcome)
    }

    /// Runs a solution. A long output of `any` that no checker needs is compared as it comes.
    fn capture_output(
        &self,
        solution: &Executable,
        test: &Test,
        answer: Option<&StoredAnswer>,
    ) -> Result<(Attempt, CapturedOutput), Error> {
        self.attempt(
            solution,
            test,
            solution_limits(solution, test.settings, size_of(answer)),
            |output| {
                if test.settings.checker.is_some() {
                    return self.keep(output).map(CapturedOutput::Kept);
                }
                // A puzzle's output is read whole. Any other is compared as a stream once it fills `most`.
                let most = if test.case.is_some() {
                    u64::MAX
                } else {
                    SHORT_OUTPUT
                };
                let mut start = Vec::new();
                let length = output.take(most).read_to_end(&mut start)? as u64;
                if test.settings.skips_bom && start.starts_with(BOM) {
                    start.drain(..BOM.len());
                }
                match (length, answer) {
                    (length, Some(answer)) if length == most => answer
                        .difference_from(start.chain(output))
                        .map(CapturedOutput::Compared),
                    _ => Ok(CapturedOutput::Kept(Data::Bytes(start))),
                }
            },
        )
    }

    /// The output of `solver`, fit to be kept as the answer. `answer_size` is that of an earlier one.
    pub fn answer(
        &self,
        test: &Test,
        role: &str,
        solver: &Solver,
        answer_size: u64,
    ) -> Result<StoredAnswer, JudgeError> {
        let fault =
            |what: &str, ruling: Ruling| CaseError::new(&test.path, format!("{what} {ruling}"));
        let output = self
            .solve(test, solver, answer_size)?
            .map_err(|ruling| fault(&format!("the {role} gets"), ruling))?;
        let answer = StoredAnswer::new(output, test);
        if test.settings.needs_no_answer() {
            return Ok(answer);
        }
        if !solver.is_built_in() && answer.is_wrongly_empty(test)? {
            return Err(CaseError::new(&test.path, format!("the {role} printed nothing")).into());
        }
        if test.settings.checker.is_some() {
            let ruling = self.grade(test, &answer, &answer.saved)?;
            if !ruling.passed() {
                return Err(
                    fault(&format!("against itself, the {role}'s output gets"), ruling).into(),
                );
            }
        }
        Ok(answer)
    }

    /// The output of `solver`, or else why it does not count.
    fn solve(
        &self,
        test: &Test,
        solver: &Solver,
        answer_size: u64,
    ) -> Result<Result<Data, Ruling>, JudgeError> {
        let solution = match solver {
            Solver::BuiltIn => return Ok(Ok(test.built_in_answer()?.text.into())),
            Solver::Unbuilt(errors) => {
                return Ok(Err(Ruling::new(Verdict::CompileError, headline(errors))));
            }
            Solver::Outputs(outputs) => return Ok(outputs.of(test, answer_size)),
            Solver::Program(solution) => solution,
        };
        let exchange = match &test.settings.interactor {
            _ if test.settings.passes > 1 => Some(self.run_passes(solution, test, None)?),
            Some(interactor) => Some(self.interact(interactor, solution, test, None)?),
            None => None,
        };
        if let Some((_, ruling)) = exchange {
            return Ok(if ruling.passed() {
                Ok(Data::EMPTY)
            } else {
                Err(ruling)
            });
        }
        let (attempt, output) = self.attempt(
            solution,
            test,
            solution_limits(solution, test.settings, answer_size),
            |output| self.keep(output),
        )?;
        Ok(match (attempt.rejection, attempt.hint) {
            (None, None) => Ok(output),
            (None, Some(hint)) => Err(Ruling::new(Verdict::WrongAnswer, hint)),
            (Some(rejection), None) => Err(rejection),
            (Some(rejection), Some(hint)) => Err(Ruling {
                detail: format!("{}; {hint}", rejection.detail),
                ..rejection
            }),
        })
    }

    /// The ruling on a finished output: the checker's, or else the comparison's.
    pub fn grade(
        &self,
        test: &Test,
        answer: &StoredAnswer,
        output: &Data,
    ) -> Result<Ruling, JudgeError> {
        Ok(self.grade_fully(test, answer, output)?.0)
    }

    fn grade_fully(
        &self,
        test: &Test,
        answer: &StoredAnswer,
        output: &Data,
    ) -> Result<Grade, JudgeError> {
        if let Some(checker) = &test.settings.checker {
            return Ok(Grade(
                self.check(checker, test, Some(answer), output)?,
                None,
            ));
        }
        let difference: io::Result<_> = match output.bytes() {
            Some(bytes) => answer.difference_from_bytes(bytes),
            None => output
                .open()
                .and_then(|output| answer.difference_from(output)),
        };
        let unreadable =
            |cause| CaseError::new(&test.path, format!("cannot read its answer: {cause}"));
        let difference = difference.map_err(unreadable)?;
        Ok(
            match output
                .bytes()
                .filter(|_| difference.is_some())
                .and_then(|moves| answer.replay(moves, test))
            {
                Some(Ok(())) => None.into(),
                Some(Err(fault)) => Grade(Ruling::new(Verdict::WrongAnswer, fault), difference),
                None => difference.into(),
            },
        )
    }
}

fn size_of(answer: Option<&StoredAnswer>) -> u64 {
    answer.and_then(|it| it.saved.size().ok()).unwrap_or(0)
}

/// What to add to the `detail` of a run that failed after it had printed a right output.
fn after_right_output(solution: &Executable, ran: &Attempt, detail: &str) -> String {
    let cause = match ran.termination.usage.status {
        Status::Killed(_) => "",
        _ if detail.contains("EOFError") || detail.contains("NoSuchElement") => {
            ", and then it read past the end of the input, which --ignore-exit-code forgives"
        }
        _ if solution.is_c() => {
            ", but main must return 0, as `void main` does not; --ignore-exit-code forgives that"
        }
        _ => ", and --ignore-exit-code forgives the exit code",
    };
    format!("; its output was right{cause}")
}

/// The encodings of `output` and of `answer`, if they are the same text and differ only in that.
fn only_encodings_differ(
    output: &[u8],
    answer: &StoredAnswer,
    test: &Test,
) -> Option<[&'static str; 2]> {
    let saved = answer
        .saved
        .bytes()
        .filter(|it| !it.is_ascii() && !output.is_ascii())?;
    let [output, answer] = [output, saved].map(text::decode);
    let is_same = between(
        test.settings.comparison,
        answer.text.as_bytes(),
        output.text.as_bytes(),
    )
    .is_none();
    (is_same && output.encoding != answer.encoding)
        .then(|| [output.encoding.name(), answer.encoding.name()])
}

/// Adds what may explain a failure to its detail.
fn add_hints(
    ruling: &mut Ruling,
    test: &Test,
    answer: Option<&StoredAnswer>,
    output: &[u8],
    attempt: Option<&Attempt>,
) {
    let is_reordered = |answer: &StoredAnswer| {
        ruling.verdict == Verdict::WrongAnswer && answer.is_reordered_in(output, test)
    };
    if answer.is_some_and(is_reordered) {
        ruling.detail += "; only the order of the lines differs, which --compare any-order allows";
    }
    if let Some([got, expected]) = answer
        .filter(|_| ruling.verdict == Verdict::WrongAnswer)
        .and_then(|it| only_encodings_differ(output, it, test))
    {
        ruling.detail += &format!(
            "; only the encoding differs: the output is in {got}, and the answer in {expected}"
        );
    }
    let is_stale = |answer: &StoredAnswer| matches!(answer.own_replay(test), Some(Err(_)));
    if ruling.verdict == Verdict::WrongAnswer && answer.is_some_and(is_stale) {
        ruling.detail += "; the answer file is no shortest solution";
    }
    let Some(attempt) = attempt.filter(|_| !ruling.verdict.blames_the_data()) else {
        return;
    };
    if let Some(hint) = &attempt.hint {
        ruling.detail += &format!("; {hint}");
    }
    if let Some(pitfall) = test.pitfall() {
        ruling.detail += &format!(" (the program may have misread {pitfall})");
    }
}
