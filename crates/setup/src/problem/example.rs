//! The solutions that come with a problem, and the time limit that follows from them.

use std::time::Duration;

use crate::compile::Source;
use crate::value::{Points, Seconds};

/// A solution that comes with a problem, and what it is meant to get.
#[derive(Clone, Debug)]
pub struct Example {
    /// Such as `accepted/a.cpp`.
    pub name: String,
    pub source: Source,
    pub expectation: Expectation,
    /// What the package's own judge asks of it. With none, `expectation` is taken in gridjudge's way.
    pub demands: Vec<Demand>,
}

impl Example {
    pub fn new(name: String, source: Source, expectation: Expectation) -> Self {
        Self {
            name,
            source,
            expectation,
            demands: Vec::new(),
        }
    }

    /// Whether the time limit has to leave room for its run on the case at `index`.
    pub fn bounds_time_on(&self, index: usize) -> bool {
        match self.demands.is_empty() {
            true => self.expectation == Expectation::Accepted,
            false => self
                .demands
                .iter()
                .any(|it| it.bounds_time && it.covers(index)),
        }
    }
}

/// One condition on what a solution gets.
#[derive(Clone, Debug, Default)]
pub struct Demand {
    pub extent: Extent,
    /// The verdicts that may occur, and those of which one has to. An empty list sets no condition.
    pub permitted: Vec<VerdictKind>,
    pub required: Vec<VerdictKind>,
    /// The least and the most points: of the subtask that the extent is, or else of the whole.
    pub score: Option<[Points; 2]>,
    /// What the checker has to say on some case.
    pub message: Option<String>,
    /// Whether the time limit has to leave room for these runs.
    pub bounds_time: bool,
    /// How many times the limit one of these runs has to take.
    pub time_margin: Option<f64>,
}

/// Which verdicts a [`Demand`] is about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// The one that the judge gives the solution: its graders', or else that of its first failure.
    #[default]
    Whole,
    EveryCase,
    /// Those of the cases at these indexes, which are named by a pattern.
    Cases(String, Vec<usize>),
}

/// A verdict as a package names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictKind {
    /// With any score.
    Accepted,
    Wrong,
    TooSlow,
    /// A crash, or too much memory.
    Crashed,
    TooLarge,
    Unbuilt,
}

impl Demand {
    pub fn covers(&self, case: usize) -> bool {
        match &self.extent {
            Extent::Cases(_, cases) => cases.contains(&case),
            Extent::Whole | Extent::EveryCase => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    Accepted,
    /// Some of the points, but not all.
    PartlyAccepted,
    WrongAnswer,
    TimeLimit,
    /// A crash, or too much memory.
    RuntimeError,
    /// Any failure.
    Rejected,
    /// Too slow, too large or crashing, but never wrong.
    BruteForce,
    /// Accepted or too slow.
    Borderline,
}

/// The limit is the least multiple of `step` that gives the slowest accepted run `factor` times
/// its time.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

impl TimeRule {
    pub fn limit_for(self, slowest: Duration) -> Seconds {
        let steps = (slowest.div_duration_f64(self.step) * self.factor)
            .ceil()
            .max(1.0);
        let limit = self.step.saturating_mul(steps as u32);
        Seconds(limit.min(Duration::from_secs(3600)))
    }
}
