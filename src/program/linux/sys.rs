//! The system calls that no safe wrapper offers. This is the crate's only `unsafe`.

use std::ffi::{CString, OsString};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};

use crate::program::run::Usage;

/// Starts `executable` in a session of its own, with room for a stack of `stack_bytes`. The caller
/// must be the only thread of its process, and must [`reap`] the child.
pub(super) fn spawn(
    executable: &Path,
    command: &[OsString],
    [stdin, stdout, stderr]: [OwnedFd; 3],
    stack_bytes: u64,
) -> io::Result<Pid> {
    let path = CString::new(executable.as_os_str().as_bytes())?;
    let words = command.iter().map(|word| CString::new(word.as_bytes()));
    let words = words.collect::<Result<Vec<_>, _>>()?;
    let become_program = move || {
        process::setsid()?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        set_soft_limit(Resource::Stack, stack_bytes)?;
        set_soft_limit(Resource::Core, 0)?;
        let argv: Vec<_> = words
            .iter()
            .map(|word| word.as_ptr())
            .chain([ptr::null()])
            .collect();
        // `Command` would go on to `execvp`, which hands a file that it cannot run to a shell.
        // SAFETY: `path` and the words end in NUL, `argv` in a null pointer, and all are alive.
        unsafe { libc::execv(path.as_ptr(), argv.as_ptr()) };
        Err(io::Error::last_os_error())
    };
    let mut start = Command::new(executable);
    start.stdin(stdin).stdout(stdout).stderr(stderr);
    // SAFETY: the process has one thread, so no lock is held across the fork, and the closure may
    // allocate. It touches no state of the parent's.
    let child = unsafe { start.pre_exec(become_program) }.spawn()?;
    Ok(Pid::from_child(&child))
}

/// Sets the soft limit, as far as the hard one allows.
fn set_soft_limit(resource: Resource, value: u64) -> io::Result<()> {
    let maximum = process::getrlimit(resource).maximum;
    let current = Some(value.min(maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, Rlimit { current, maximum })?)
}

/// The leader of a process's session. Kernel threads, and processes that have ended, have none.
pub(super) fn session_of(pid: Pid) -> Option<Pid> {
    // SAFETY: the call takes and returns plain numbers.
    let session = unsafe { libc::getsid(pid.as_raw_nonzero().get()) };
    Pid::from_raw(session.max(0))
}

pub(super) enum Reaped {
    Child {
        pid: Pid,
        used: Usage,
    },
    /// There are children, but none has ended.
    NoneYet,
    NoneLeft,
}

/// Waits for the `wanted` child, or else takes any that has ended.
pub(super) fn reap(wanted: Option<Pid>) -> Reaped {
    let (which, options) =
        wanted.map_or((-1, libc::WNOHANG), |pid| (pid.as_raw_nonzero().get(), 0));
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, for which zero is valid.
    let mut used: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the right types.
    let reaped = unsafe { libc::wait4(which, &raw mut status, options, &raw mut used) };
    if reaped < 0 {
        return Reaped::NoneLeft; // Signal handlers restart the call, so this is no interruption.
    }
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    let used = Usage {
        cpu: time(used.ru_utime) + time(used.ru_stime),
        memory_kb: used.ru_maxrss as u64,
        status: ExitStatus::from_raw(status),
        ..Usage::default()
    };
    Pid::from_raw(reaped).map_or(Reaped::NoneYet, |pid| Reaped::Child { pid, used })
}
