//! What one run of a program did, and whether that broke a limit.

use std::fmt::Display;
use std::time::Duration;

use super::Limits;
use crate::verdict::Verdict;

/// How much of the end of standard error a detail quotes, in characters.
const QUOTED_STDERR: usize = 300;

pub(crate) struct Run {
    pub(crate) output: Vec<u8>,
    pub(crate) cpu: Duration,
    pub(crate) memory_kb: u64,
    pub(crate) failure: Option<Failure>,
}

pub(crate) struct Failure {
    pub(crate) verdict: Verdict,
    pub(crate) detail: String,
}

/// What a program and its children used, and how it ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub(super) cpu: Duration,
    pub(super) wall: Duration,
    pub(super) memory_kb: u64,
    pub(super) status: std::process::ExitStatus,
}

impl Usage {
    /// The limit on memory or time that this has passed. The launcher kills by the same test that
    /// gives the verdict, so that its kill is never taken for a crash.
    pub(super) fn excess(self, limits: Limits) -> Option<Failure> {
        let passed = |verdict, what: &str, limit: &dyn Display| {
            let detail = format!("{what} passed the limit of {limit}");
            Some(Failure { verdict, detail })
        };
        if self.memory_kb * 1024 > limits.memory.bytes() {
            passed(Verdict::MemoryLimit, "resident memory", &limits.memory)
        } else if self.cpu > limits.cpu.0 {
            passed(Verdict::TimeLimit, "CPU time", &limits.cpu)
        } else if self.wall > limits.wall().0 {
            passed(Verdict::TimeLimit, "wall time", &limits.wall())
        } else {
            None
        }
    }
}

pub(super) struct Trace {
    pub(super) usage: Usage,
    /// Standard output, cut soon after its limit.
    pub(super) output: Vec<u8>,
    pub(super) stderr_end: Vec<u8>,
}

impl Trace {
    /// The limits come first, because breaking one ends in a signal that would pass for a crash.
    pub(super) fn judge(self, limits: Limits) -> Run {
        let Usage {
            cpu,
            memory_kb,
            status,
            ..
        } = self.usage;
        let fail = |verdict, detail| Some(Failure { verdict, detail });
        let failure = if self.output.len() as u64 > limits.output.bytes() {
            fail(
                Verdict::OutputLimit,
                format!("printed more than the limit of {}", limits.output),
            )
        } else if let Some(excess) = self.usage.excess(limits) {
            Some(excess)
        } else if !status.success() {
            let ending = status.code().map_or_else(
                || format!("killed by {status}"),
                |code| format!("exit code {code}"),
            );
            fail(
                Verdict::RuntimeError,
                ending.replace("signal:", "signal") + &self.quoted_stderr(),
            )
        } else {
            None
        };
        Run {
            output: self.output,
            cpu,
            memory_kb,
            failure,
        }
    }

    fn quoted_stderr(&self) -> String {
        let text = String::from_utf8_lossy(self.stderr_end.trim_ascii());
        match text.char_indices().rev().take(QUOTED_STDERR).last() {
            Some((start, _)) => format!("; standard error ends: {}", &text[start..]),
            None => String::new(),
        }
    }
}
