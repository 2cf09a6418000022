//! Gives each case a verdict.

use rayon::prelude::*;

use super::grade::grade;
use super::load::{Fault, Loaded, read_answer};
use super::{Batch, Progress};
use crate::error::{Error, shown};
use crate::program::Program;
use crate::suite::{CaseFile, Content, Entry};
use crate::verdict::{Outcome, Verdict, first_line};

/// The results of [`Batch::check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checked {
    /// One for each case and each lost answer, in natural order.
    pub outcomes: Vec<Outcome>,
    /// Doubts about the folders. Those about a case are in its outcome.
    pub warnings: Vec<String>,
    /// The files that were passed over for their extension.
    pub other_files: usize,
    /// Whether an outside program gave the answers.
    pub by_program: bool,
}

impl Checked {
    /// Whether every verdict is `AC`.
    pub fn passed(&self) -> bool {
        self.outcomes.iter().all(Outcome::passed)
    }
}

impl Batch {
    /// Compares each case's answer file with the answer of `program`, or else with gridjudge's own.
    ///
    /// # Errors
    ///
    /// If the program cannot start, or an answers folder that was given by name does not exist.
    pub fn check(
        self,
        program: Option<&Program>,
        progress: &dyn Progress,
    ) -> Result<Checked, Error> {
        if let Some(expected) = &self.expected {
            expected.read_dir().map_err(Error::reading(expected))?;
        }
        progress.start(Some(self.suite.entries.len() as u64));
        let judge = Judge {
            program,
            strict: self.strict,
        };
        let outcomes = self.suite.entries.into_par_iter().map(|entry| {
            let outcome = judge.entry(entry);
            progress.advance();
            outcome
        });
        // A program's cases are slow and uneven, so each is a task of its own.
        let longest_task = if program.is_some() { 1 } else { 256 };
        Ok(Checked {
            outcomes: outcomes
                .with_max_len(longest_task)
                .collect::<Result<_, _>>()?,
            warnings: self.suite.warnings,
            other_files: self.suite.other_files,
            by_program: program.is_some(),
        })
    }
}

/// What ends the judging of a case early.
enum Halt {
    Case(Fault),
    Run(Error),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Case(fault)
    }
}

struct Judge<'a> {
    program: Option<&'a Program>,
    strict: bool,
}

impl Judge<'_> {
    fn entry(&self, entry: Entry) -> Result<Outcome, Error> {
        let mut outcome = Outcome::new(entry.name);
        match entry.content {
            Content::Broken(detail) | Content::Orphan(detail) => outcome.detail = detail,
            Content::Case(file) => match self.case(&file, &mut outcome) {
                Ok(verdict) => outcome.verdict = verdict,
                Err(Halt::Case(fault)) => outcome.detail = fault.0,
                Err(Halt::Run(error)) => return Err(error),
            },
        }
        Ok(outcome)
    }

    /// Fills in `outcome` as far as the case gets.
    fn case(&self, file: &CaseFile, outcome: &mut Outcome) -> Result<Verdict, Halt> {
        let path = file.path();
        let loaded = Loaded::read(&path, file.settings(), self.strict)?;
        outcome.puzzle = Some(loaded.case.puzzle());
        outcome.warnings = loaded.warnings();
        let expected = expected(file, &loaded)?;

        let (actual, failure) = match self.program {
            None => {
                let answer = loaded.answer()?;
                outcome.time = answer.time;
                (answer.text.into_bytes(), None)
            }
            Some(program) => {
                let run = program
                    .run(&loaded.bytes, file.settings())
                    .map_err(Halt::Run)?;
                outcome.time = run.cpu;
                outcome.memory_kb = Some(run.memory_kb);
                (run.output, run.failure)
            }
        };
        let Some(expected) = expected else {
            outcome.actual = first_line(&actual);
            outcome.detail = format!("no answer file {}", shown(&file.new_answer()));
            return Ok(Verdict::Missing);
        };

        let verdict = grade(
            outcome,
            file.settings().comparison(),
            &expected,
            &actual,
            failure,
        );
        if verdict != Verdict::Accepted
            && self.program.is_some()
            && let Err(error) = loaded.case.check_strict(&loaded.bytes)
        {
            outcome.detail += &format!(" (the program may have misread {}:{error})", shown(&path));
        }
        Ok(verdict)
    }
}

/// The answer that the case's answer files agree on, if it has any.
fn expected(file: &CaseFile, loaded: &Loaded) -> Result<Option<Vec<u8>>, Fault> {
    let Some((path, others)) = file.answers.split_first() else {
        return Ok(None);
    };
    let compare = file.settings().comparison();
    let answer = read_answer(path, compare)?;
    for other in others {
        if let Some(difference) = compare.difference(&answer, &read_answer(other, compare)?) {
            return Err(Fault::new(
                path,
                format!("disagrees with {} in {difference}", shown(other)),
            ));
        }
    }
    // One answer is rightly empty: the transcript of a grid with no start.
    if answer.trim_ascii().is_empty() && !loaded.answer()?.text.is_empty() {
        return Err(Fault::new(path, "the answer file is empty"));
    }
    Ok(Some(answer))
}
