//! Starts a program as `vfork` does, which copies no page tables and so costs what a shell pays.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, BorrowedFd};
use std::{io, ptr};

use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

use super::confine::{landlock_allow, landlock_enforce};
use super::{Pass, checked};
use crate::exec::linux::landlock::READ;

/// Open descriptors take memory that is not counted, so a confined program gets this many.
const MOST_DESCRIPTORS: u64 = 1024;

/// All that the child needs, made ready beforehand: it must not allocate.
pub(in crate::exec::linux) struct Spawn<'a> {
    pub(in crate::exec::linux) executable: &'a CStr,
    pub(in crate::exec::linux) command: Vec<&'a CString>,
    pub(in crate::exec::linux) environment: Vec<&'a CString>,
    pub(in crate::exec::linux) folder: Option<CString>,
    pub(in crate::exec::linux) streams: [BorrowedFd<'a>; 3],
    pub(in crate::exec::linux) stack: u64,
    pub(in crate::exec::linux) file_size: Option<u64>,
    pub(in crate::exec::linux) ruleset: Option<BorrowedFd<'a>>,
}

/// What the parent and the child share.
struct Handover<'a> {
    spawn: &'a Spawn<'a>,
    command: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    error: Cell<Option<i32>>,
}

impl Spawn<'_> {
    /// Starts the program in a process group of its own. The caller must be the only thread of its
    /// process, have every signal blocked, and reap the child.
    pub(in crate::exec::linux) fn start(&self, pass: Pass) -> io::Result<Pid> {
        let pointers = |words: &[&CString]| {
            let starts = words.iter().map(|word| word.as_ptr());
            starts.chain([ptr::null()]).collect()
        };
        let handover = Handover {
            spawn: self,
            command: pointers(&self.command),
            environment: pointers(&self.environment),
            error: Cell::new(None),
        };
        let mut stack = [MaybeUninit::<u128>::uninit(); 2048];
        let top = stack.as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        let argument = (&raw const handover).cast_mut().cast();
        // SAFETY: this thread sleeps until the child has called `execve` or exited, so the stack and
        // the handover outlive their use and are never used by both at once. No handler can run.
        let child = unsafe { libc::clone(child, top, flags, argument, pass.0) };
        let child = Pid::from_raw(checked(child.into())? as i32).ok_or(io::ErrorKind::Other)?;
        match handover.error.get() {
            None => Ok(child),
            Some(code) => {
                process::waitpid(Some(child), WaitOptions::empty())?;
                Err(io::Error::from_raw_os_error(code))
            }
        }
    }

    /// Runs in the child.
    fn prepare(&self) -> io::Result<()> {
        process::setpgid(None, None)?;
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        rustix::stdio::dup2_stdin(self.streams[0])?;
        rustix::stdio::dup2_stdout(self.streams[1])?;
        rustix::stdio::dup2_stderr(self.streams[2])?;
        if let Some(folder) = &self.folder {
            process::chdir(folder.as_c_str())?;
        }
        let stack = Rlimit {
            current: Some(self.stack),
            ..process::getrlimit(Resource::Stack)
        };
        process::setrlimit(Resource::Stack, stack)?;
        if let Some(size) = self.file_size {
            lower_for_good(Resource::Fsize, size)?;
        }
        let Some(ruleset) = self.ruleset else {
            return Ok(());
        };
        let itself =
            rustix::fs::open(c"/proc/self", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
        landlock_allow(ruleset, itself.as_fd(), READ.bits())?;
        landlock_enforce(ruleset)?;
        let (first, flags) = (3u32, libc::CLOSE_RANGE_CLOEXEC);
        // SAFETY: the call only marks descriptors, to be closed by `execve`.
        checked(unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, flags) })?;
        lower_for_good(Resource::Nofile, MOST_DESCRIPTORS)
    }
}

extern "C" fn child(handover: *mut c_void) -> c_int {
    // SAFETY: `start` passes a handover that outlives this call.
    let handover = unsafe { &*handover.cast::<Handover>() };
    let error = handover.spawn.prepare().err().unwrap_or_else(|| {
        let (command, environment) = (handover.command.as_ptr(), handover.environment.as_ptr());
        // SAFETY: zero is the empty set. Each word ends in NUL, and each list in a null pointer.
        unsafe {
            let none: libc::sigset_t = mem::zeroed();
            libc::sigprocmask(libc::SIG_SETMASK, &raw const none, ptr::null_mut());
            libc::execve(handover.spawn.executable.as_ptr(), command, environment);
        }
        io::Error::last_os_error()
    });
    handover.error.set(error.raw_os_error());
    127
}

/// Sets both limits, so that the program cannot raise them, but never above what they were.
fn lower_for_good(resource: Resource, value: u64) -> io::Result<()> {
    let current = Some(value.min(process::getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(
        resource,
        Rlimit {
            current,
            maximum: current,
        },
    )?)
}
