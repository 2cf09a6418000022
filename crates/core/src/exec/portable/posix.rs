//! A job as a process group. All is plain POSIX, but for [`gauge`].

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use libc::pid_t;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::watch::Reading;
use crate::exec::{Invocation, Status};

/// `ru_maxrss` is in bytes on macOS, and in KiB elsewhere.
const RSS_PER_KIB: u64 = if cfg!(target_os = "macos") { 1024 } else { 1 };

/// Dropping it kills the group.
pub(super) struct Job {
    leader: pid_t,
    /// How the leader ended and what it used, once it has been reaped.
    ended: Option<(Status, Reading)>,
}

impl Job {
    pub(super) fn start(mut command: Command, invocation: &Invocation) -> io::Result<Self> {
        let limits = invocation.limits;
        let bounds = [
            (Resource::Core, Some(0)),
            (Resource::Stack, Some(limits.stack)),
            // These two only matter if the runner is killed or suspended.
            (Resource::Cpu, Some(limits.cpu.as_secs().saturating_add(2))),
            (Resource::Fsize, limits.files.map(|it| it + 1)),
        ];
        let set_bounds = move || {
            for (resource, bound) in bounds {
                let Rlimit { current, maximum } = getrlimit(resource);
                let current = bound.map(|it| it.min(maximum.unwrap_or(it))).or(current);
                let _ = setrlimit(resource, Rlimit { current, maximum });
            }
            Ok(())
        };
        command.arg0(&invocation.command[0]).process_group(0);
        // SAFETY: between `fork` and `exec` it only makes system calls, and allocates nothing.
        unsafe { command.pre_exec(set_bounds) };
        // A fresh build is busy for a moment if another thread forked while it was being written.
        let began = Instant::now();
        loop {
            match command.spawn() {
                Err(error)
                    if error.kind() == io::ErrorKind::ExecutableFileBusy
                        && began.elapsed().as_secs() < 1 =>
                {
                    thread::yield_now()
                }
                started => {
                    return started.map(|child| Self {
                        leader: child.id() as pid_t,
                        ended: None,
                    });
                }
            }
        }
    }

    /// Whether the leader ends within `timeout`.
    pub(super) fn wait(&mut self, timeout: Duration) -> bool {
        const STEPS: u32 = 5;
        (0..STEPS).any(|_| {
            thread::sleep(timeout / STEPS);
            self.reap(libc::WNOHANG)
        })
    }

    pub(super) fn measure(&self) -> Reading {
        self.ended
            .map_or_else(|| gauge(self.leader), |(_, reading)| reading)
    }

    /// Kills what is left, and tells how the leader ended.
    pub(super) fn end(&mut self) -> Status {
        if self.ended.is_none() {
            // SAFETY: the call takes and returns plain numbers. The leader may have left its group.
            unsafe { libc::kill(self.leader, libc::SIGKILL) };
            while !self.reap(0) {}
        }
        self.ended.unwrap_or_default().0
    }

    /// Tells whether the leader has ended. If it has, its group is killed.
    fn reap(&mut self, options: i32) -> bool {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, for which zero is valid.
        let mut used: libc::rusage = unsafe { mem::zeroed() };
        // SAFETY: both pointers are to live locals of the right types.
        let reaped = unsafe { libc::wait4(self.leader, &raw mut status, options, &raw mut used) };
        if reaped == 0
            || (reaped < 0 && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted)
        {
            return false;
        }
        // SAFETY: the call takes and returns plain numbers.
        unsafe { libc::killpg(self.leader, libc::SIGKILL) };
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        let reading = Reading {
            cpu: Some(time(used.ru_utime) + time(used.ru_stime)),
            memory_kb: Some(used.ru_maxrss as u64 / RSS_PER_KIB),
        };
        self.ended = Some(match (reaped < 0, libc::WIFEXITED(status)) {
            (true, _) => Default::default(),
            (_, true) => (Status::Exited(libc::WEXITSTATUS(status)), reading),
            (_, false) => (Status::Killed(libc::WTERMSIG(status)), reading),
        });
        true
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.end();
    }
}

/// What a running group uses, which POSIX has no way to ask.
#[cfg(target_os = "macos")]
fn gauge(group: pid_t) -> Reading {
    unsafe extern "C" {
        /// Gives the nanoseconds in a tick, as a numerator and a denominator.
        fn mach_timebase_info(fraction: *mut [u32; 2]) -> i32;
    }
    let (mut members, mut fraction, mut ticks, mut bytes) = ([0 as pid_t; 1024], [1; 2], 0u64, 0);
    // SAFETY: each pointer is to a live local of the size that its call expects or is told, and zero is a valid `rusage_info_v2`.
    unsafe {
        mach_timebase_info(&raw mut fraction);
        libc::proc_listpgrppids(
            group,
            members.as_mut_ptr().cast(),
            size_of_val(&members) as i32,
        );
        for member in members.into_iter().filter(|&it| it > 0) {
            let mut used: libc::rusage_info_v2 = mem::zeroed();
            libc::proc_pid_rusage(member, libc::RUSAGE_INFO_V2, (&raw mut used).cast());
            ticks += used.ri_user_time
                + used.ri_system_time
                + used.ri_child_user_time
                + used.ri_child_system_time;
            bytes += used.ri_phys_footprint;
        }
    }
    // Every process has some memory, so with none the calls have failed.
    let is_told = bytes > 0;
    Reading {
        cpu: is_told.then(|| Duration::from_nanos(ticks) * fraction[0] / fraction[1].max(1)),
        memory_kb: is_told.then_some(bytes / 1024),
    }
}

/// What a running leader uses. This only serves to test the rest on Linux.
#[cfg(not(target_os = "macos"))]
fn gauge(leader: pid_t) -> Reading {
    let figure = |file: &str, place: usize| {
        let text = std::fs::read_to_string(format!("/proc/{leader}/{file}")).ok()?;
        text.split(' ').nth(place)?.parse::<u64>().ok()
    };
    Reading {
        cpu: figure("schedstat", 0).map(Duration::from_nanos),
        memory_kb: figure("statm", 1).map(|pages| pages * 4),
    }
}
