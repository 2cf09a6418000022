//! How a case went: the one result type.

use std::fmt;
use std::time::Duration;

use super::evidence::Evidence;
use super::test::Test;
use crate::error::CaseError;
use crate::problem::VerdictKind;
use crate::puzzle::Puzzle;
use crate::value::{Points, Share};

/// How a case went. It displays as the code in reports, such as `AC`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Verdict {
    /// `AC`: the answer matches.
    Accepted,
    /// `WA`: it does not.
    WrongAnswer,
    /// `TLE`: an outside program broke its CPU or wall time limit.
    TimeLimit,
    /// `MLE`: an outside program broke its memory limit.
    MemoryLimit,
    /// `OLE`: an outside program printed too much.
    OutputLimit,
    /// `RE`: an outside program exited non-zero, or by a signal.
    RuntimeError,
    /// `MISSING`: the case has no answer file.
    Missing,
    /// `ERROR`: the case or its answer file cannot be used.
    Error,
    /// `CE`: the source does not build.
    CompileError,
    /// `PC`: a checker gave part of the points.
    PartlyCorrect,
}

impl Verdict {
    /// Whether the case could not be judged, through no fault of the solution's.
    #[doc(hidden)]
    pub fn blames_the_data(self) -> bool {
        matches!(self, Self::Missing | Self::Error)
    }

    /// Whether a package that names these `kinds` means this verdict.
    #[doc(hidden)]
    pub fn is_among(self, kinds: &[VerdictKind]) -> bool {
        use VerdictKind::{Accepted, Crashed, TooLarge, TooSlow, Unbuilt, Wrong};
        let own: &[VerdictKind] = match self {
            Self::Accepted | Self::PartlyCorrect => &[Accepted],
            Self::WrongAnswer => &[Wrong],
            Self::TimeLimit => &[TooSlow],
            Self::RuntimeError => &[Crashed],
            Self::MemoryLimit => &[Crashed, TooLarge],
            // The judges count this with either.
            Self::OutputLimit => &[Wrong, Crashed],
            Self::CompileError => &[Unbuilt],
            Self::Missing | Self::Error => &[],
        };
        own.iter().any(|it| kinds.contains(it))
    }

    /// The verdict in words.
    #[doc(hidden)]
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::OutputLimit => "output limit exceeded",
            Self::RuntimeError => "runtime error",
            Self::Missing => "the case has no answer",
            Self::Error => "could not be judged",
            Self::CompileError => "does not build",
            Self::PartlyCorrect => "partly correct",
        }
    }

    /// The code in reports.
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::Missing => "MISSING",
            Self::Error => "ERROR",
            Self::CompileError => "CE",
            Self::PartlyCorrect => "PC",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

/// The result of one case. Every report is a view of these.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The case's path below the checked folder, with `/`.
    pub case: String,
    /// The case's puzzle, if it could be read.
    pub puzzle: Option<Puzzle>,
    /// How it went.
    pub verdict: Verdict,
    /// The answer file's first line, or the first that differs, cut at 200 characters.
    pub expected: String,
    /// The same line of the answer that was given.
    pub actual: String,
    /// The time spent solving: for an outside program, its CPU time.
    pub time: Duration,
    /// An outside program's peak resident memory, in KiB.
    pub memory_kb: Option<u64>,
    /// Why the case failed, or what its checker said.
    pub detail: String,
    /// Doubts about the case that do not fail it.
    pub warnings: Vec<String>,
    /// How much of the case the solution got.
    pub score: Share,
    /// The points that a checker gave, where its judge takes them as they are.
    pub(crate) points: Option<Box<Points>>,
    /// The name of `puzzle`, or of its rule file.
    #[doc(hidden)]
    pub puzzle_name: Option<&'static str>,
    /// For a failure, if it was asked for.
    #[doc(hidden)]
    pub evidence: Option<Box<Evidence>>,
}

impl Outcome {
    /// An outcome that has yet to be filled in. Until then, it fails.
    #[doc(hidden)]
    pub fn new(case: String, test: Option<&Test>) -> Self {
        Self {
            case,
            puzzle: test.map(Test::puzzle),
            verdict: Verdict::Error,
            expected: String::new(),
            actual: String::new(),
            time: Duration::ZERO,
            memory_kb: None,
            detail: String::new(),
            warnings: test.map(|it| it.warnings.clone()).unwrap_or_default(),
            score: Share::NONE,
            points: None,
            puzzle_name: test.map(Test::puzzle_name),
            evidence: None,
        }
    }

    /// A failure that no run has given.
    #[doc(hidden)]
    pub fn failed(case: String, verdict: Verdict, detail: String) -> Self {
        Self {
            verdict,
            detail,
            ..Self::new(case, None)
        }
    }

    pub(super) fn unusable(case: String, test: Option<&Test>, error: &CaseError) -> Self {
        Self {
            detail: error.to_string(),
            ..Self::new(case, test)
        }
    }

    /// Whether the verdict is `AC`.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// A verdict, with what goes with it.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    pub(crate) share: Share,
    /// As in [`Outcome`].
    pub(crate) points: Option<Box<Points>>,
    pub detail: String,
}

impl Ruling {
    pub(super) fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self {
            verdict,
            share: if verdict == Verdict::Accepted {
                Share::FULL
            } else {
                Share::NONE
            },
            detail: detail.into(),
            points: None,
        }
    }

    /// `AC` for all of a case, `WA` for none of it, and otherwise `PC`.
    pub(super) fn of_share(share: Share, detail: String) -> Self {
        let verdict = match share {
            Share::FULL => Verdict::Accepted,
            Share::NONE => Verdict::WrongAnswer,
            _ => Verdict::PartlyCorrect,
        };
        Self {
            verdict,
            share,
            detail,
            points: None,
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict, self.detail)
    }
}
