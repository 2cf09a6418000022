//! Runs that need not be repeated, since their program, their case and their settings are the same.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use blake3::{Hash, OUT_LEN};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::evidence::{Evidence, Excerpt};
use super::jury::contents;
use super::solution::solution_limits;
use super::{DifferenceSpot, Judge, Outcome, ReadyCase, ReadyTask, Solver, Verdict};
use crate::error::Error;
use crate::exec::Limits;
use crate::parallel::locked;
use crate::settings::CaseSettings;
use crate::sorting::SharedSort;
use crate::value::{Points, Share};

/// Raise it whenever a verdict could come out otherwise, or [`StoredRun`] changes.
const FORMAT: &str = concat!("runs 2 of gridjudge ", env!("CARGO_PKG_VERSION"));

type Key = [u8; OUT_LEN];

/// The runs of an earlier time, and those that were made or used this time.
#[derive(Default)]
pub struct RunMemory {
    earlier: FxHashMap<Key, StoredRun>,
    current: Mutex<Vec<(Key, StoredRun)>>,
    reused: AtomicUsize,
}

/// The parts of an [`Outcome`] that do not follow from its case.
#[derive(Clone, Serialize, Deserialize)]
struct StoredRun {
    verdict: Verdict,
    lines: [String; 2],
    time: Duration,
    memory_kb: Option<u64>,
    detail: String,
    score: Share,
    points: Option<Box<Points>>,
    evidence: Option<Box<StoredEvidence>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredEvidence {
    output: Excerpt,
    stderr: Excerpt,
    difference: Option<DifferenceSpot>,
    dialogue: Option<Excerpt>,
    has_exited: bool,
    suspects: Vec<String>,
}

impl RunMemory {
    /// What [`Self::to_bytes`] gave. Anything else, such as a damaged file, holds no runs.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let whole = bytes
            .split_last_chunk()
            .filter(|&(content, sum)| checksum(content) == *sum);
        let runs: Option<Vec<(Key, StoredRun)>> =
            whole.and_then(|(content, _)| postcard::from_bytes(content).ok());
        Self {
            earlier: runs.into_iter().flatten().collect(),
            ..Self::default()
        }
    }

    /// Only the runs of this time, so that the memory does not grow.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut runs = locked(&self.current);
        runs.order_by_key(|(key, _)| *key);
        runs.dedup_by_key(|(key, _)| *key);
        let mut bytes = postcard::to_stdvec(&*runs).unwrap_or_default();
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// How many runs were not repeated.
    pub fn reused(&self) -> usize {
        self.reused.load(Relaxed)
    }
}

fn checksum(content: &[u8]) -> Key {
    blake3::keyed_hash(blake3::hash(FORMAT.as_bytes()).as_bytes(), content).into()
}

impl StoredRun {
    /// `None` for a run that could well go otherwise the next time: one that could not be judged, that
    /// took over half of its time or its memory, or that exited with an error, as for a module that is not installed.
    fn of(outcome: &Outcome, limits: Limits) -> Option<Self> {
        use Verdict::{Accepted, PartlyCorrect, RuntimeError, WrongAnswer};
        let memory = limits.memory_in_mebibytes().bytes() >> 10;
        let has_crashed = outcome.verdict == RuntimeError
            && outcome.evidence.as_ref().is_some_and(|it| !it.has_exited);
        let is_settled = (has_crashed
            || matches!(outcome.verdict, Accepted | PartlyCorrect | WrongAnswer))
            && outcome.time <= limits.cpu / 2
            && outcome.memory_kb.is_none_or(|it| it <= memory / 2);
        let store = |it: &Evidence| StoredEvidence {
            output: it.output.clone(),
            stderr: it.stderr.clone(),
            difference: it.difference.clone(),
            dialogue: it.dialogue.clone(),
            has_exited: it.has_exited,
            suspects: it.suspects.iter().map(ToString::to_string).collect(),
        };
        is_settled.then(|| Self {
            verdict: outcome.verdict,
            lines: [outcome.expected.clone(), outcome.actual.clone()],
            time: outcome.time,
            memory_kb: outcome.memory_kb,
            detail: outcome.detail.clone(),
            score: outcome.score,
            points: outcome.points.clone(),
            evidence: outcome.evidence.as_deref().map(store).map(Box::new),
        })
    }

    fn into_outcome(self, name: &str, case: &ReadyCase) -> Outcome {
        let restore = |it: Box<StoredEvidence>| {
            let modelled = case
                .test
                .case
                .iter()
                .filter(|_| !it.suspects.is_empty())
                .flat_map(|it| it.mistakes());
            Box::new(Evidence {
                suspects: modelled
                    .filter(|mistake| it.suspects.contains(&mistake.to_string()))
                    .collect(),
                output: it.output,
                stderr: it.stderr,
                difference: it.difference,
                dialogue: it.dialogue,
                has_exited: it.has_exited,
                ..Evidence::default()
            })
        };
        let [expected, actual] = self.lines;
        Outcome {
            verdict: self.verdict,
            expected,
            actual,
            time: self.time,
            memory_kb: self.memory_kb,
            detail: self.detail,
            score: self.score,
            points: self.points,
            evidence: self.evidence.map(restore),
            ..Outcome::new(name.to_owned(), Some(&case.test))
        }
    }
}

impl ReadyTask<'_> {
    /// The outcome that the judge remembers of `solver` on the case at `index`, or else that of `run`.
    pub(super) fn recalled(
        &self,
        judge: &Judge,
        index: usize,
        solver: &Solver,
        run: impl FnOnce() -> Result<Outcome, Error>,
    ) -> Result<Outcome, Error> {
        let (Some(memory), Ok(case), Solver::Program(program)) =
            (&judge.memory, &self.cases[index], solver)
        else {
            return run();
        };
        let of_case = self.keys[index].get_or_init(|| judge.key_of(case));
        let Some((of_case, of_program)) = of_case.zip(program.digest) else {
            return run();
        };
        let settings = case.test.settings;
        let limits = solution_limits(program, settings, 0);
        let mut hasher = blake3::Hasher::new_keyed(of_case.as_bytes());
        let key: Key = hasher
            .update(of_program.as_bytes())
            .update(&limits.cpu.as_nanos().to_le_bytes())
            .finalize()
            .into();
        let outcome = match memory.earlier.get(&key) {
            Some(stored) => {
                memory.reused.fetch_add(1, Relaxed);
                // A doubt about the checker is as much worth telling as it was the first time.
                if let Some(checker) = settings.output_checker() {
                    judge.probe_checker(checker, &case.test, case.answer.as_ref())?;
                }
                stored
                    .clone()
                    .into_outcome(&self.task.entries[index].name, case)
            }
            None => run()?,
        };
        locked(&memory.current).extend(StoredRun::of(&outcome, limits).map(|it| (key, it)));
        Ok(outcome)
    }
}

impl Judge {
    /// Stands for all that bears on a run but the program and the time limit, which may yet be derived.
    fn key_of(&self, case: &ReadyCase) -> Option<Hash> {
        // Each field is named, so that a new one cannot be forgotten here.
        let settings @ CaseSettings {
            kind,
            kind_reason: _,
            options,
            strict: _,
            comparison,
            time_limit: _,
            is_time_limit_derived: _,
            memory_limit,
            output_limit,
            io,
            files,
            ignores_exit_code,
            is_output_only: _,
            passes,
            rules,
            skips_bom,
            checker,
            interactor,
            validators: _,
            jury_time_limit,
            full_score,
            reference: _,
            generator: _,
            build,
        } = case.test.settings;
        if build.sanitizes {
            return None;
        }
        let jury = [checker, interactor].map(|it| {
            it.as_ref()
                .map(|it| self.describe("checker", it, settings).ok())
        });
        let answer = case.answer.as_ref().map(|it| it.saved.digest());
        let puzzle = (
            kind,
            options.named_rules().map(|it| it.identity()),
            options.answer,
            options.depth_limit,
        );
        let parts = (
            (
                case.test.input.digest().ok()?,
                answer.transpose().ok()?,
                puzzle,
            ),
            (comparison, skips_bom, jury, jury_time_limit, full_score),
            (memory_limit, output_limit, &build.rules.languages),
            (io, contents(files), ignores_exit_code, passes, rules),
            self.evidence_bytes > 0,
        );
        Some(blake3::hash(format!("{parts:?}").as_bytes()))
    }
}
