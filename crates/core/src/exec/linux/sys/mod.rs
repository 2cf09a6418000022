//! The system calls that no safe wrapper offers.

mod confine;
mod spawn;

use std::os::fd::{FromRawFd, OwnedFd};
use std::time::Duration;
use std::{io, mem, ptr};

use libc::c_long;
use rustix::process::Pid;

pub(super) use confine::{seccomp_answer, seccomp_install, seccomp_receive};
pub(super) use spawn::Spawn;

use crate::exec::Status;

/// A random number that only one launcher and its seccomp filter know. It goes into the third
/// argument of `clone` and `kill`, which those calls do not use.
#[derive(Clone, Copy)]
pub(super) struct Pass(u64);

impl Pass {
    pub(super) fn new() -> io::Result<Self> {
        let mut bytes = [0; 8];
        rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty())?;
        Ok(Self(u64::from_ne_bytes(bytes)))
    }

    pub(super) fn halves(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }
}

fn checked(result: c_long) -> io::Result<c_long> {
    match result {
        ..0 => Err(io::Error::last_os_error()),
        _ => Ok(result),
    }
}

/// # Safety
///
/// `result` must be that of a call which returns a new descriptor.
unsafe fn owned(result: c_long) -> io::Result<OwnedFd> {
    // SAFETY: the descriptor is open, and nothing else has it.
    checked(result).map(|fd| unsafe { OwnedFd::from_raw_fd(fd as i32) })
}

/// Blocks every signal and gives each its default action, so that programs inherit no other.
/// Returns a descriptor that can be read when a child has ended.
pub(super) fn block_signals() -> io::Result<OwnedFd> {
    // SAFETY: zero is a valid set, the pointers are to it, and no handler is installed.
    unsafe {
        let mut set: libc::sigset_t = mem::zeroed();
        libc::sigfillset(&raw mut set);
        libc::sigprocmask(libc::SIG_SETMASK, &raw const set, ptr::null_mut());
        for signal in 1..=libc::SIGRTMAX() {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(&raw mut set);
        libc::sigaddset(&raw mut set, libc::SIGCHLD);
        owned(libc::signalfd(-1, &raw const set, libc::SFD_CLOEXEC).into())
    }
}

/// Kills a process, or for a negative number a group, and tells whether that was possible.
pub(super) fn kill(target: i32, pass: Pass) -> bool {
    // SAFETY: the call takes and returns plain numbers.
    unsafe { libc::syscall(libc::SYS_kill, target, libc::SIGKILL, pass.0) == 0 }
}

/// The CPU time of all threads of a process, those that have ended included.
pub(super) fn cpu_time(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    // SAFETY: zero is a valid time, and both pointers are to live locals of the right types.
    unsafe {
        let mut time: libc::timespec = mem::zeroed();
        let is_read = libc::clock_getcpuclockid(pid.as_raw_nonzero().get(), &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0;
        is_read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

/// Whether two processes have one address space, if the kernel tells.
pub(super) fn share_memory(one: Pid, other: Pid) -> Option<bool> {
    const KCMP_VM: i32 = 1;
    let [one, other] = [one, other].map(|pid| pid.as_raw_nonzero().get());
    // SAFETY: the call takes and returns plain numbers.
    let order = unsafe { libc::syscall(libc::SYS_kcmp, one, other, KCMP_VM, 0usize, 0usize) };
    checked(order).ok().map(|order| order == 0)
}

pub(super) enum Reaped {
    /// The figures include the children that it reaped in turn.
    Child {
        pid: Pid,
        status: Status,
        cpu: Duration,
        memory_kb: u64,
    },
    /// There are children, but none has ended.
    NoneYet,
    NoneLeft,
}

/// Takes a child that has ended, without waiting for one.
pub(super) fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut used: libc::rusage = unsafe { mem::zeroed() };
    let options = libc::WNOHANG | libc::__WALL;
    // SAFETY: both pointers are to live locals of the right types.
    let reaped = unsafe { libc::wait4(-1, &raw mut status, options, &raw mut used) };
    if reaped < 0 {
        return Reaped::NoneLeft;
    }
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    Pid::from_raw(reaped).map_or(Reaped::NoneYet, |pid| Reaped::Child {
        pid,
        status: match libc::WIFEXITED(status) {
            true => Status::Exited(libc::WEXITSTATUS(status)),
            false => Status::Killed(libc::WTERMSIG(status)),
        },
        cpu: time(used.ru_utime) + time(used.ru_stime),
        memory_kb: used.ru_maxrss as u64,
    })
}

/// Lets go of the pages of code and constants that this process no longer needs, and forgets its
/// peak. A child that is started without a copy of the address space inherits that peak as its own.
pub(super) fn shed_pages() {
    let maps = std::fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let mut mapping = None;
    for line in maps.lines() {
        let address = |text| usize::from_str_radix(text, 16).ok();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [range, rights, _, _, inode, ..] if range.contains('-') => {
                let is_read_only_file = inode != "0" && matches!(rights, "r-xp" | "r--p");
                let ends = range.split_once('-').filter(|_| is_read_only_file);
                mapping = ends.and_then(|(start, end)| Some((address(start)?, address(end)?)));
            }
            ["Anonymous:", size, _] | ["Swap:", size, _] if size != "0" => mapping = None,
            ["VmFlags:", ..] => {
                let Some((start, end)) = mapping.take() else {
                    continue;
                };
                // SAFETY: none of these pages differs from its file, so each comes back the same.
                unsafe {
                    libc::madvise(
                        ptr::without_provenance_mut(start),
                        end - start,
                        libc::MADV_DONTNEED,
                    )
                };
            }
            _ => {}
        }
    }
    let _ = std::fs::write("/proc/self/clear_refs", "5");
}
