//! A program and all the processes that it starts: what they use, and their end.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, getpid, kill_process, kill_process_group};

use super::sys::{self, Reaped};
use crate::program::run::Usage;
use crate::settings::Mebibytes;

/// Listing all processes is costly on a busy machine, so it is done only at every so many looks.
const LOOKS_PER_CENSUS: u32 = 4;

/// The processes in the session that the program leads.
pub(super) struct Family {
    leader: Pid,
    members: Vec<Pid>,
    looks: u32,
    peak: Usage,
}

impl Family {
    pub(super) fn new(leader: Pid) -> Self {
        Self {
            leader,
            members: vec![leader],
            looks: 0,
            peak: Usage::default(),
        }
    }

    pub(super) fn leader(&self) -> Pid {
        self.leader
    }

    /// The CPU time and the peak memory of all members together, so far.
    pub(super) fn measure(&mut self, limit: Mebibytes) -> Usage {
        self.looks += 1;
        if self.looks.is_multiple_of(LOOKS_PER_CENSUS) {
            self.members = processes()
                .filter(|&pid| sys::session_of(pid) == Some(self.leader))
                .collect();
        }
        let stats: Vec<Stat> = self
            .members
            .iter()
            .filter_map(|&pid| Stat::read(pid))
            .collect();
        let mut memory_kb = stats.iter().map(|stat| stat.resident_kb).sum();
        if stats.len() > 1 && memory_kb * 1024 > limit.bytes() {
            // Pages shared since a fork were counted for each process. Take the slower, true sum.
            memory_kb = self
                .members
                .iter()
                .filter_map(|&pid| proportional_kb(pid))
                .sum();
        }
        self.peak.memory_kb = self.peak.memory_kb.max(memory_kb);
        self.peak.cpu = self.peak.cpu.max(stats.iter().map(|stat| stat.cpu).sum());
        self.peak
    }

    /// Kills and reaps every member. The launcher is their subreaper, so even those that left the
    /// group or the session become its children once their parents are dead.
    pub(super) fn finish(self) -> Usage {
        let _ = kill_process_group(self.leader, Signal::KILL);
        let mut usage = self.peak;
        let mut cpu = Duration::ZERO;
        let mut wanted = Some(self.leader);
        let mut fruitless_searches = 0;
        // A child that cannot be killed, such as one run by `sudo`, must not hold up the run.
        while fruitless_searches < 3 {
            match sys::reap(wanted.take()) {
                Reaped::Child { pid, used } => {
                    cpu += used.cpu;
                    usage.memory_kb = usage.memory_kb.max(used.memory_kb);
                    if pid == self.leader {
                        usage.status = used.status;
                    }
                }
                Reaped::NoneYet => {
                    wanted = kill_children();
                    fruitless_searches += u32::from(wanted.is_none());
                }
                Reaped::NoneLeft => break,
            }
        }
        Usage {
            cpu: cpu.max(usage.cpu),
            ..usage
        }
    }
}

/// Returns one of the children, which can be waited for.
fn kill_children() -> Option<Pid> {
    let is_child = |&pid: &Pid| Stat::read(pid).is_some_and(|stat| stat.parent == Some(getpid()));
    let killed = processes()
        .filter(is_child)
        .filter(|&pid| kill_process(pid, Signal::KILL).is_ok());
    killed.last()
}

fn processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// What `/proc/PID/stat` says.
struct Stat {
    parent: Option<Pid>,
    /// The process's own time, and that of the children that it has reaped.
    cpu: Duration,
    resident_kb: u64,
}

impl Stat {
    fn read(pid: Pid) -> Option<Self> {
        let bytes = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).ok()?;
        // The name may hold anything. Fields are numbered as in proc(5): the third follows it.
        let after_name = str::from_utf8(bytes.rsplit(|&byte| byte == b')').next()?).ok()?;
        let fields: Vec<&str> = after_name.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            parent: Pid::from_raw(field(4)? as i32),
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident_kb: field(24)? * page_size() as u64 / 1024,
        })
    }
}

/// The resident memory of a process, with each shared page divided among its users.
fn proportional_kb(pid: Pid) -> Option<u64> {
    let rollup = fs::read_to_string(format!("/proc/{}/smaps_rollup", pid.as_raw_nonzero()));
    let pss = |text: String| {
        let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        line.split_whitespace().next()?.parse().ok()
    };
    rollup
        .ok()
        .and_then(pss)
        .or_else(|| Some(Stat::read(pid)?.resident_kb))
}
