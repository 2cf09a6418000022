//! How a program ended, and what it used.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::system;

/// How much of the start of standard output is kept to show, in bytes.
pub const EXCERPT: usize = 1 << 16;

/// How much of each end of standard error is kept.
const STDERR_PART: usize = 4096;

/// The end of a program and of all its children.
#[derive(Clone, Debug, Default)]
pub struct Termination {
    pub usage: Usage,
    /// The first [`EXCERPT`] bytes of standard output.
    pub stdout: Vec<u8>,
    pub stderr: Stderr,
}

/// What was seen of it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub status: Status,
    /// The limit that was broken, in which case the status may be that of a kill.
    pub exceeded: Option<Limit>,
    pub cpu: Duration,
    /// Whether the system does not count CPU time, so that `cpu` is the time that passed.
    pub is_by_clock: bool,
    /// The peak, if the system tells it.
    pub memory_kb: Option<u64>,
    /// The system's hard limit on the stack in bytes, if it gave the program less than was asked.
    pub stack_cap: Option<u64>,
}

impl Usage {
    /// For a program that was let run on for `extra` and then stopped. Neither counts against it.
    pub(super) fn discount_stop(&mut self, extra: Duration) {
        self.status = Status::SUCCESS;
        self.cpu = self.cpu.saturating_sub(extra);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Output,
    Files,
    Memory,
    Cpu,
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    /// By a signal, or on Windows by an exception.
    Killed(i32),
}

impl Status {
    pub const SUCCESS: Self = Self::Exited(0);
    pub const SEGMENTATION_FAULT: Self = Self::Killed(system::BAD_ACCESS);
}

impl Default for Status {
    fn default() -> Self {
        Self::Exited(-1)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exit code {code}"),
            Self::Killed(cause) => f.write_str(&system::crash_name(cause)),
        }
    }
}

/// The start and the end of standard error.
#[derive(Clone, Debug, Default)]
pub struct Stderr {
    kept: Vec<u8>,
    is_cut: bool,
}

impl Stderr {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 2 * STDERR_PART {
            self.kept.drain(STDERR_PART..self.kept.len() - STDERR_PART);
            self.is_cut = true;
        }
    }

    /// With a line `…` in place of what was left out.
    pub fn text(&self) -> String {
        if !self.is_cut {
            return String::from_utf8_lossy(self.kept.trim_ascii()).into_owned();
        }
        let (start, end) = self.kept.split_at(STDERR_PART);
        let whole = |part| {
            let text = String::from_utf8_lossy(part);
            text.trim_matches(char::REPLACEMENT_CHARACTER)
                .trim()
                .to_owned()
        };
        format!("{}\n…\n{}", whole(start), whole(end))
    }
}

/// The end of two programs that were each other's input.
#[derive(Debug)]
pub struct Conversation {
    pub host: Termination,
    pub guest: Termination,
    /// Whether the host ended because of the guest's output, and not because the guest had ended.
    pub host_ended_first: bool,
}

/// One of two programs that are each other's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Host,
    Guest,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_was_stopped_has_neither_crashed_nor_used_the_time_to_leave() {
        let mut usage = Usage {
            status: Status::Killed(9),
            cpu: Duration::from_millis(230),
            ..Usage::default()
        };
        usage.discount_stop(Duration::from_millis(200));
        assert_eq!(
            (usage.status, usage.cpu),
            (Status::SUCCESS, Duration::from_millis(30))
        );
    }
}
