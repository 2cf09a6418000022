//! The runner's side: hands a launcher one case after another, and collects what is printed.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::net::{self, AddressFamily, Shutdown, SocketFlags, SocketType};
use rustix::process::{Pid, Signal, kill_process_group};

use super::protocol::{LAUNCHER_FLAG, Message};
use super::wait_for;
use crate::interrupt;
use crate::program::Limits;
use crate::program::run::Trace;

/// How much of the end of standard error is kept.
const STDERR_END: usize = 4096;

/// How soon an interrupt is noticed.
const TICK: Duration = Duration::from_millis(20);

/// A running launcher. Dropping this ends it, and waits until its program is gone.
#[derive(Debug)]
pub(in crate::program) struct Link {
    socket: OwnedFd,
    launcher: Child,
    /// The process group of the program, while one runs.
    group: Option<Pid>,
}

impl Link {
    pub(in crate::program) fn open(launcher: &Path, command: &[OsString]) -> io::Result<Self> {
        let (socket, theirs) = net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        let mut start = Command::new(launcher);
        start.arg0("gridjudge").arg(LAUNCHER_FLAG).args(command);
        let launcher = start
            .stdin(theirs)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self {
            socket,
            launcher,
            group: None,
        })
    }

    pub(in crate::program) fn run(&mut self, input: &[u8], limits: Limits) -> io::Result<Trace> {
        // The input is a file, as on real judges, so a program that never reads it blocks nobody.
        let stdin = File::from(memfd_create("case", MemfdFlags::CLOEXEC)?);
        stdin.write_all_at(input, 0)?;
        let (mut output, stdout) = Collector::new()?;
        let (mut errors, stderr) = Collector::new()?;
        Message::Run(limits, [stdin.into(), stdout, stderr]).send(&self.socket)?;

        let mut ended = None;
        loop {
            if interrupt::is_requested() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // After the end, all that was printed is in the pipes already.
            let (socket, timeout) = match ended {
                None => (Some(self.socket.as_fd()), TICK),
                Some(_) => (None, Duration::ZERO),
            };
            let ready = wait_for([output.source(), errors.source(), socket], timeout)?;
            if let (Some(usage), [false, false, _]) = (ended, ready) {
                let (output, stderr_end) = (output.bytes, errors.bytes);
                return Ok(Trace {
                    usage,
                    output,
                    stderr_end,
                });
            }
            let [printed, complained, replied] = ready;
            if printed && output.read()? as u64 > limits.output.bytes() {
                output.is_open = false;
                Message::Stop.send(&self.socket)?;
            }
            if complained {
                let surplus = errors.read()?.saturating_sub(STDERR_END);
                errors.bytes.drain(..surplus);
            }
            if replied {
                match Message::receive(&self.socket)? {
                    Some(Message::Started(group)) => self.group = Some(group),
                    Some(Message::Ended(usage)) => (ended, self.group) = (Some(usage), None),
                    Some(Message::CannotStart(error)) => return Err(error),
                    _ => return Err(io::Error::other("its launcher process was killed")),
                }
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let _ = net::shutdown(&self.socket, Shutdown::Both);
        let was_killed = self.launcher.wait().is_ok_and(|end| end.signal().is_some());
        // A launcher that was killed took only the program with it, not the program's children.
        if was_killed && let Some(group) = self.group {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

/// Gathers what comes through one pipe.
struct Collector {
    pipe: PipeReader,
    is_open: bool,
    bytes: Vec<u8>,
}

impl Collector {
    /// Also returns the end to write to.
    fn new() -> io::Result<(Self, OwnedFd)> {
        let (pipe, writer) = io::pipe()?;
        let bytes = Vec::new();
        Ok((
            Self {
                pipe,
                is_open: true,
                bytes,
            },
            writer.into(),
        ))
    }

    fn source(&self) -> Option<BorrowedFd<'_>> {
        self.is_open.then(|| self.pipe.as_fd())
    }

    /// Reads once from a pipe that is ready, and returns how much has been gathered.
    fn read(&mut self) -> io::Result<usize> {
        let mut chunk = [0; 1 << 15];
        let count = self.pipe.read(&mut chunk)?;
        self.bytes.extend_from_slice(&chunk[..count]);
        self.is_open = count > 0;
        Ok(self.bytes.len())
    }
}
