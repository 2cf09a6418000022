//! Holds a running program to its limits.

use std::os::fd::BorrowedFd;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::Pid;

use super::family::Family;
use super::{procfs, sys};
use crate::exec::folder_size::size_of;
use crate::exec::watching::{Broken, LONGEST_GAP, LOOKS_PER_FILE_SUM, TICK};
use crate::exec::{Invocation, Limit, Limits, Status};

/// A program with children gets more looks, as they may be short-lived.
const QUICK_TICK: Duration = Duration::from_millis(2);
/// A compiler's figures are not shown, and each look takes time from it.
const SLOW_TICK: Duration = Duration::from_millis(25);

/// Who reads a program's output. Time spent waiting for that reader does not count against it.
pub(super) enum Audience<'a> {
    /// The runner, which reads from the other ends of these pipes unless it is suspended.
    Runner([BorrowedFd<'a>; 2]),
    /// The program below this launcher. The runner reads only from the pipe.
    Partner(Pid, BorrowedFd<'a>),
}

pub(super) struct Watch<'a> {
    pub(super) family: Family,
    limits: Limits,
    is_compiler: bool,
    folder: Option<&'a Path>,
    audience: Audience<'a>,
    last_look: Instant,
    looks: u32,
    wall: Duration,
    partner_cpu: Duration,
    wrote_too_much: bool,
    /// Whether it has waited for the launcher's decision on a call since the last look.
    pub(super) has_asked: bool,
}

impl<'a> Watch<'a> {
    pub(super) fn new(leader: Pid, invocation: &'a Invocation, audience: Audience<'a>) -> Self {
        Self {
            family: Family::new(leader),
            limits: invocation.limits,
            is_compiler: invocation.is_compiler,
            folder: invocation.folder.as_ref().map(Path::new),
            audience,
            last_look: Instant::now(),
            looks: 0,
            wall: Duration::ZERO,
            partner_cpu: Duration::ZERO,
            wrote_too_much: false,
            has_asked: false,
        }
    }

    pub(super) fn until_next_look(&self) -> Duration {
        let tick = if self.is_compiler {
            SLOW_TICK
        } else if self.family.members.len() > 1 {
            QUICK_TICK
        } else {
            TICK
        };
        tick.saturating_sub(self.last_look.elapsed())
    }

    pub(super) fn look(&mut self) {
        let cpu_before = self.family.cpu;
        self.family.look(self.limits.memory);
        let is_runnable = self.family.members.iter().any(|member| member.is_runnable);
        let is_held_up = self.is_kept_waiting() || is_runnable;
        self.looks += 1;
        if self.looks.is_multiple_of(LOOKS_PER_FILE_SUM) {
            self.add_up_files();
        }
        let gap = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        let has_asked = std::mem::take(&mut self.has_asked);
        self.wall += gap.min(match is_held_up {
            true => self.family.cpu - cpu_before,
            // A busy machine keeps the launcher, and so the program, waiting for a core.
            false if has_asked => QUICK_TICK,
            false => LONGEST_GAP,
        });
    }

    fn is_kept_waiting(&mut self) -> bool {
        match self.audience {
            Audience::Runner(pipes) => pipes.into_iter().any(is_full),
            Audience::Partner(launcher, pipe) => {
                let partners = procfs::descendants(launcher);
                let cpu = partners
                    .iter()
                    .filter_map(|stat| sys::cpu_time(stat.pid))
                    .sum();
                let has_worked = std::mem::replace(&mut self.partner_cpu, cpu) < cpu;
                has_worked || partners.iter().any(|stat| stat.is_runnable) || is_full(pipe)
            }
        }
    }

    pub(super) fn add_up_files(&mut self) {
        if let (Some(folder), Some(limit)) = (self.folder, self.limits.files) {
            let deleted: u64 = self
                .family
                .members
                .iter()
                .map(|stat| stat.deleted_bytes())
                .sum();
            self.wrote_too_much |= size_of(folder).is_none_or(|size| size + deleted > limit);
        }
    }

    /// The limit that has been broken. The launcher kills by the same test that it reports by, so
    /// that its kill is never taken for a crash.
    pub(super) fn exceeded(&self) -> Option<Limit> {
        let (family, limits) = (&self.family, self.limits);
        let file_refused =
            limits.files.is_some() && family.status == Some(Status::Killed(libc::SIGXFSZ));
        let broken = Broken {
            files: self.wrote_too_much || file_refused,
            memory: family.memory_kb * 1024 > limits.memory,
            cpu: family.cpu > limits.cpu,
            wall: self.wall > limits.wall,
        };
        broken.first()
    }
}

fn is_full(pipe: BorrowedFd) -> bool {
    let mut watched = [PollFd::from_borrowed_fd(pipe, PollFlags::OUT)];
    rustix::event::poll(&mut watched, Some(&Timespec::default())) == Ok(0)
}
