//! Runs a solution together with an interactor, and says which of them went wrong.

use std::time::Duration;

use super::Judge;
use super::answer::StoredAnswer;
use super::dialogue::Dialogue;
use super::evidence::Excerpt;
use super::jury::Call;
use super::solution::{self, Attempt, failed_to_run, solution_limits};
use super::test::Test;
use super::verdict::{Ruling, Verdict};
use crate::compile::Executable;
use crate::error::Error;
use crate::exec::{Limit, Termination};
use crate::files::Data;
use crate::settings::{FileIo, JuryProgram, Protocol};

/// The file in which a testlib interactor may leave something for the checker.
const RECORD: &str = "output";

/// Whether nothing that the solution does after this ruling of the interactor's can change the verdict.
fn is_final(ruling: &Ruling) -> bool {
    matches!(ruling.verdict, Verdict::WrongAnswer | Verdict::Error)
}

impl Judge {
    fn call_interactor<'a>(
        &self,
        interactor: &JuryProgram,
        solution: &Executable,
        test: &Test<'a>,
        answer: Option<&StoredAnswer>,
    ) -> Result<Call<'a>, Error> {
        let mut call = self.call_decider("interactor", interactor, test)?;
        // An interactor may need as much CPU time as the solution that it talks with.
        call.invocation.limits.cpu += solution_limits(solution, test.settings, 0).wall;
        let answer = self
            .answer_file(answer)
            .map_err(|cause| call.failed(cause))?;
        let is_icpc = interactor.protocol == Protocol::Icpc;
        call.file("input", &test.input)?;
        if !is_icpc {
            call.word(call.folder.join(RECORD));
        }
        call.file("answer", &answer)?;
        if is_icpc {
            call.word(call.folder.join(""));
        }
        interactor.arguments.iter().for_each(|word| call.word(word));
        Ok(call)
    }

    /// Lets `solution` talk with the interactor. Whichever of the two first went wrong is to blame.
    pub(super) fn interact(
        &self,
        interactor: &JuryProgram,
        solution: &Executable,
        test: &Test,
        answer: Option<&StoredAnswer>,
    ) -> Result<(Attempt, Ruling), Error> {
        let call = self.call_interactor(interactor, solution, test, answer)?;
        let (limits, record) = (
            solution_limits(solution, test.settings, 0),
            call.folder.join(RECORD),
        );
        // Its standard output was meant for the solution.
        let ruling_of = |ended: &Termination| call.ruling(interactor, ended, String::new());
        let has_rejected = |ended: &Termination| ruling_of(ended).is_ok_and(|it| is_final(&it));
        let talk = || {
            let io = FileIo::default();
            let place = self.workplace(solution, test, &io)?;
            let talk = self.runner.converse(
                &call.invocation,
                &solution::invocation(solution, limits, &place, test.settings),
                &has_rejected,
            )?;
            let attempt = self.conclude(solution, talk.guest, limits, &place, test.settings)?;
            Ok((
                Attempt {
                    hint: None,
                    ..attempt
                },
                talk.host,
                talk.host_ended_first,
            ))
        };
        let (attempt, ended, ended_first) =
            talk().map_err(|cause| failed_to_run(solution, cause))?;
        let ruling = ruling_of(&ended)?;
        let has_waited = attempt.termination.usage.exceeded == Some(Limit::Wall);
        let ruling = match (&attempt.rejection, &test.settings.checker) {
            _ if ended_first && is_final(&ruling) => ruling,
            // One that had been waiting for the solution would have stopped at the end of its input.
            _ if has_waited && ended.usage.exceeded.is_some() => ruling,
            (Some(rejection), _) if has_waited && !ended_first => Ruling {
                detail: format!(
                    "{}; it and the interactor may be waiting for each other, as when output is not flushed",
                    rejection.detail
                ),
                ..rejection.clone()
            },
            (Some(rejection), _) => rejection.clone(),
            (None, Some(checker)) if ruling.passed() => {
                let record = if record.is_file() {
                    Data::File(record)
                } else {
                    Data::EMPTY
                };
                self.check(checker, test, answer, &record)?
            }
            (None, _) => ruling,
        };
        Ok((attempt, ruling))
    }

    /// What the two say in a second run, which is not judged. The `first` one tells how long to listen.
    pub(super) fn dialogue(
        &self,
        solution: &Executable,
        test: &Test,
        answer: Option<&StoredAnswer>,
        first: &Termination,
    ) -> Option<Excerpt> {
        const FOR_STARTING: Duration = Duration::from_secs(2);
        let call = self
            .call_interactor(
                test.settings
                    .interactor
                    .as_ref()
                    .filter(|_| test.settings.passes == 1)?,
                solution,
                test,
                answer,
            )
            .ok()?;
        let (io, mut dialogue) = (FileIo::default(), Dialogue::default());
        let place = self.workplace(solution, test, &io).ok()?;
        let guest = solution::invocation(
            solution,
            solution_limits(solution, test.settings, 0),
            &place,
            test.settings,
        );
        let patience = FOR_STARTING + 2 * first.usage.cpu;
        let mut note = |speaker, said: &[u8]| dialogue.add(speaker, said);
        self.runner
            .overhear([&call.invocation, &guest], patience, &mut note)
            .ok()?;
        Some(dialogue.excerpt(self.evidence_bytes)).filter(|it| !it.text.is_empty())
    }
}
