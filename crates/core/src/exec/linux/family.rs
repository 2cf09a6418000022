//! A program and all the processes that it starts: what they use, and their end.
//!
//! The launcher is their subreaper, so they all stay below it, whatever session they start.

use std::time::Duration;

use rustc_hash::FxHashMap;
use rustix::process::{Pid, getpid};

use super::procfs::{self, Stat};
use super::sys::{self, Pass, Reaped};
use crate::exec::Status;

pub(super) struct Family {
    pub(super) leader: Pid,
    /// How the leader ended, once it has.
    pub(super) status: Option<Status>,
    /// The members at the last look.
    pub(super) members: Vec<Stat>,
    /// The CPU time of all members so far, and their peak memory.
    pub(super) cpu: Duration,
    pub(super) memory_kb: u64,
    /// The kernel's figure for the members that the launcher has reaped, with their children.
    reaped_cpu: Duration,
    /// Each member's own time at the last look, and the sum of the last readings of those gone.
    /// This is all that is left of a child that nobody waits for.
    readings: FxHashMap<Pid, Duration>,
    past_readings: Duration,
    looks: u32,
}

impl Family {
    pub(super) fn new(leader: Pid) -> Self {
        Self {
            leader,
            status: None,
            members: Vec::new(),
            cpu: Duration::ZERO,
            memory_kb: 0,
            reaped_cpu: Duration::ZERO,
            readings: FxHashMap::default(),
            past_readings: Duration::ZERO,
            looks: 0,
        }
    }

    /// Brings the members and the figures up to date.
    pub(super) fn look(&mut self, memory_limit: u64) {
        self.looks += 1;
        self.members = procfs::descendants(getpid());
        self.measure_cpu();
        self.measure_memory(memory_limit);
    }

    /// Two sums, each of which can only be too low: so the larger is the better.
    fn measure_cpu(&mut self) {
        let mut gone = std::mem::take(&mut self.readings);
        let mut with_reaped = self.reaped_cpu;
        for member in &self.members {
            if let Some(own) = sys::cpu_time(member.pid) {
                gone.remove(&member.pid);
                self.readings.insert(member.pid, own);
                with_reaped += own + member.reaped_cpu;
            }
        }
        self.past_readings += gone.values().sum::<Duration>();
        let as_read = self.past_readings + self.readings.values().sum::<Duration>();
        self.cpu = self.cpu.max(with_reaped).max(as_read);
    }

    fn measure_memory(&mut self, limit: u64) {
        /// Telling shared pages apart is slow, so below the limit it is done at few looks.
        const LOOKS_PER_TRUE_SUM: u32 = 16;
        let mut memory_kb: u64 = self.members.iter().map(|stat| stat.resident_kb).sum();
        if self.members.len() > 1 && memory_kb > self.memory_kb {
            if memory_kb * 1024 <= limit && !self.looks.is_multiple_of(LOOKS_PER_TRUE_SUM) {
                return;
            }
            memory_kb = true_sum(&self.members);
            if memory_kb * 1024 > limit {
                // A member that ends in the middle of a sum leaves its pages to be counted again.
                memory_kb = memory_kb.min(true_sum(&procfs::descendants(getpid())));
            }
        }
        self.memory_kb = self.memory_kb.max(memory_kb);
    }

    /// Reaps the members that have ended, and tells whether any are left.
    pub(super) fn reap(&mut self) -> bool {
        loop {
            match sys::reap() {
                Reaped::Child {
                    pid,
                    status,
                    cpu,
                    memory_kb,
                } => {
                    self.reaped_cpu += cpu;
                    self.cpu = self.cpu.max(self.reaped_cpu);
                    self.memory_kb = self.memory_kb.max(memory_kb);
                    self.status = self.status.or((pid == self.leader).then_some(status));
                }
                Reaped::NoneYet => return true,
                Reaped::NoneLeft => return false,
            }
        }
    }

    /// Kills and reaps every member.
    pub(super) fn finish(&mut self, pass: Pass) {
        // A child that cannot be killed, such as one run by `sudo`, must not hold up the run.
        let mut fruitless_rounds = 0;
        while self.reap() && fruitless_rounds < 10 {
            sys::kill(-self.leader.as_raw_nonzero().get(), pass);
            let members = procfs::descendants(getpid()).into_iter();
            let killed =
                members.filter(|member| sys::kill(member.pid.as_raw_nonzero().get(), pass));
            fruitless_rounds += u32::from(killed.count() == 0);
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

/// The members' memory, with each shared page once. A `vfork` child has none of its own.
fn true_sum(members: &[Stat]) -> u64 {
    let borrows = |child: &Stat| {
        let parent = members
            .iter()
            .find(|member| Some(member.pid) == child.parent);
        parent.is_some_and(|parent| {
            let size = |stat: &Stat| (stat.virtual_bytes, stat.resident_kb);
            sys::share_memory(parent.pid, child.pid).unwrap_or(size(parent) == size(child))
        })
    };
    members
        .iter()
        .filter(|member| !borrows(member))
        .map(Stat::proportional_kb)
        .sum()
}
