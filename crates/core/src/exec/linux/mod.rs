//! Running a program on Linux.
//!
//! ```text
//! runner ── socket ── launcher ── program ── its children
//!    ╰───────── input file, output pipes ──╯
//! ```
//!
//! A *launcher* is a small process that starts one program after another and watches its limits.
//! So a program's peak memory does not start from the runner's size, its limits hold while the
//! runner is suspended, and something is left to kill it when the runner is killed.
//!
//! The runner's side is [`runner`], [`process`] and [`conversation`]. The launcher's side is
//! [`launcher`], which measures with [`family`] and confines with [`landlock`] and [`seccomp`].

mod conversation;
mod family;
mod landlock;
mod launcher;
mod process;
mod procfs;
mod protocol;
mod runner;
mod seccomp;
#[allow(unsafe_code)]
mod sys;
mod transcript;
mod watch;

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};

pub(super) use launcher::serve_if_asked;
pub(crate) use process::Process;
pub use runner::Runner;

/// What every confined program can read. Of `/etc` that is only what the runtimes need.
pub const READABLE: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
    "/etc/crypto-policies",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

/// Waits until one of `sources` can be read or is closed, and tells which.
fn wait_for<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let watch = |fd| PollFd::from_borrowed_fd(fd, PollFlags::IN);
    let mut watched: Vec<PollFd> = sources.into_iter().flatten().map(watch).collect();
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut watched, Some(&timeout)))?;
    let mut ready = watched.iter().map(|fd| !fd.revents().is_empty());
    Ok(sources.map(|source| source.is_some() && ready.next() == Some(true)))
}
