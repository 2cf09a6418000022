//! Which system calls a confined program can make: what Landlock leaves open is closed here.
//!
//! A confining launcher puts the filter on itself, once, and its programs inherit it. Two kinds of
//! call wait for the launcher's decision: starting a process or a thread, and sending a signal. The
//! launcher's own calls of these kinds go through because they carry its [`Pass`].

mod filter;
mod policy;

use std::fs::OpenOptions;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use rustix::io::Errno;
use rustix::process::{Pid, getpid};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

use super::procfs::{self, Stat};
use super::sys::{self, Pass};

/// The most processes and threads that a program may have at one time.
const MOST_TASKS: u64 = 256;

/// How long the limit counts as reached before the processes are counted again,
/// so that a fork bomb cannot keep the launcher busy.
const RECOUNT: Duration = Duration::from_millis(5);

/// Decides on the calls that the filter refers to the launcher.
pub(super) struct Supervisor {
    listener: OwnedFd,
    /// An upper bound on the number of the program's processes and threads.
    tasks: u64,
    found_full: Option<Instant>,
}

impl Supervisor {
    /// Fails, with the reason, if the kernel or the processor is not one that this can be done on.
    pub(super) fn install(pass: Pass) -> Result<Self, String> {
        let filter = filter::compile(pass).ok_or("this kind of processor is not supported")?;
        let listener = drop_privileges().and_then(|()| sys::seccomp_install(&filter));
        Ok(Self {
            listener: listener.map_err(|cause| format!("seccomp is not available ({cause})"))?,
            tasks: 0,
            found_full: None,
        })
    }

    pub(super) fn listener(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }

    /// A new program starts.
    pub(super) fn begin(&mut self) {
        (self.tasks, self.found_full) = (1, None);
    }

    /// Answers the call that is waiting, unless its caller has gone.
    pub(super) fn answer(&mut self, leader: Pid) {
        let Ok(call) = sys::seccomp_receive(self.listener.as_fd()) else {
            return;
        };
        let refusal = if libc::c_long::from(call.data.nr) == libc::SYS_rt_sigaction {
            let _ = make_restarting(call.pid, call.data.args[1]);
            None
        } else if policy::SIGNALLING.contains(&call.data.nr.into()) {
            let target = call.data.args[0] as i32;
            (!may_signal(call.pid as i32, target, leader)).then_some(Errno::PERM)
        } else {
            (!self.admit_task()).then_some(Errno::AGAIN)
        };
        sys::seccomp_answer(self.listener.as_fd(), call.id, refusal);
    }

    fn admit_task(&mut self) -> bool {
        if self.tasks >= MOST_TASKS && self.found_full.is_none_or(|at| at.elapsed() > RECOUNT) {
            let members = procfs::descendants(getpid());
            self.tasks = members.iter().map(|member| member.threads).sum();
            self.found_full = (self.tasks >= MOST_TASKS).then(Instant::now);
        }
        let has_room = self.tasks < MOST_TASKS;
        self.tasks += u64::from(has_room);
        has_room
    }
}

/// Adds `SA_RESTART` to the action at `address` that `caller` is about to set for `SIGCHLD`.
///
/// A `fork` that waits for the launcher can be interrupted, as no other `fork` can. Without this,
/// a shell whose child ends at that moment would fail to start the next.
fn make_restarting(caller: u32, address: u64) -> io::Result<()> {
    let memory = OpenOptions::new()
        .read(true)
        .write(true)
        .open(format!("/proc/{caller}/mem"))?;
    // The flags follow the address of the handler.
    let (mut flags, at) = ([0; 8], address.saturating_add(8));
    memory.read_exact_at(&mut flags, at)?;
    memory.write_all_at(
        &(u64::from_ne_bytes(flags) | libc::SA_RESTART as u64).to_ne_bytes(),
        at,
    )
}

/// Whether `target`, as `kill` takes it, is the program, one of its children, or a group of theirs.
fn may_signal(caller: i32, target: i32, leader: Pid) -> bool {
    let stat = |id: i32| Stat::read(Pid::from_raw(id)?);
    let process = match target {
        -1 | i32::MIN => None,
        0 => stat(caller).and_then(|caller| caller.group),
        _ => Pid::from_raw(target.abs()),
    };
    let mut lineage = std::iter::successors(process, |&pid| Stat::read(pid)?.parent).skip(1);
    process == Some(leader) || lineage.any(|ancestor| ancestor == getpid())
}

/// Leaves root only the right to read other users' files, which Landlock then narrows.
fn drop_privileges() -> io::Result<()> {
    set_no_new_privs(true)?;
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective &= CapabilitySet::DAC_OVERRIDE;
    sets.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, sets)?)
}
