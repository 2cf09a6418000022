//! A running program, as the runner sees it: a stream of output, and then a termination.

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::process::Pid;

use super::protocol::{self, Reply, Request};
use super::runner::{LauncherProcess, Runner};
use super::wait_for;
use crate::exec::{EXCERPT, Limit, Termination, cannot_confine};
use crate::interrupt;

/// How soon an interrupt is noticed.
pub(super) const TICK: Duration = Duration::from_millis(20);

/// Most programs end this soon, with all their output still in the pipe. Waiting for that first
/// saves waking up for each write.
const BRIEF: Duration = Duration::from_millis(4);

/// Reading this gives the program's standard output, cut soon after its limit. Dropping it kills
/// the program.
pub struct Process<'a> {
    runner: &'a Runner,
    /// `None` once the program has ended.
    launcher: Option<LauncherProcess>,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    is_new: bool,
    printed: u64,
    output_limit: u64,
    termination: Termination,
}

impl<'a> Process<'a> {
    pub(super) fn new(
        runner: &'a Runner,
        launcher: LauncherProcess,
        stderr: PipeReader,
        output_limit: u64,
    ) -> Self {
        Self {
            runner,
            launcher: Some(launcher),
            stdout: None,
            stderr: Some(stderr),
            is_new: true,
            printed: 0,
            output_limit,
            termination: Termination::default(),
        }
    }

    pub(super) fn read_from(&mut self, stdout: PipeReader) {
        self.stdout = Some(stdout);
    }

    /// Passes over the output that is left. When this returns, none of the processes is.
    pub fn wait(mut self) -> io::Result<Termination> {
        if self.stdout.is_some() || self.stderr.is_some() || self.launcher.is_some() {
            io::copy(&mut self, &mut io::sink())?;
        }
        if self.printed > self.output_limit {
            self.termination.usage.exceeded = Some(Limit::Output);
        }
        Ok(self.termination)
    }

    /// The launcher, for as long as the program runs.
    pub(super) fn launcher(&self) -> Option<Pid> {
        self.launcher.as_ref().map(LauncherProcess::pid)
    }

    pub(super) fn stop(&self) -> io::Result<()> {
        let stop = |to: &LauncherProcess| protocol::send(&to.socket, &Request::<()>::Stop, &[]);
        self.launcher.as_ref().map_or(Ok(()), stop)
    }

    /// Standard output, standard error and the launcher's socket, as far as they are open.
    pub(super) fn sources(&self) -> [Option<BorrowedFd<'_>>; 3] {
        [
            self.stdout.as_ref().map(AsFd::as_fd),
            self.stderr.as_ref().map(AsFd::as_fd),
            self.launcher
                .as_ref()
                .map(|launcher| launcher.socket.as_fd()),
        ]
    }

    /// Attends to the [`sources`](Self::sources) that are ready, and returns how much output that
    /// put into `buffer`.
    pub(super) fn attend(&mut self, ready: [bool; 3], buffer: &mut [u8]) -> io::Result<usize> {
        let [printed, complained, replied] = ready;
        if replied {
            self.take_reply()?;
        }
        if complained {
            let mut chunk = [0; 1 << 14];
            let count = read_once(&mut self.stderr, &mut chunk)?;
            self.termination.stderr.push(&chunk[..count]);
        }
        if !printed {
            return Ok(0);
        }
        let count = read_once(&mut self.stdout, buffer)?;
        let kept = &mut self.termination.stdout;
        kept.extend_from_slice(&buffer[..count.min(EXCERPT - kept.len())]);
        self.printed += count as u64;
        if self.printed > self.output_limit {
            self.stop()?;
            self.stdout = None;
        }
        Ok(count)
    }

    fn take_reply(&mut self) -> io::Result<()> {
        let Some(launcher) = self.launcher.take() else {
            return Ok(());
        };
        match protocol::receive(&launcher.socket, &mut [0; 512])? {
            Some((Reply::Ended(usage), _)) => self.termination.usage = usage,
            Some((Reply::CannotStart(code), _)) => return Err(io::Error::from_raw_os_error(code)),
            Some((Reply::CannotConfine(reason), _)) => return Err(cannot_confine(&reason)),
            None => {
                return Err(io::Error::new(
                    io::ErrorKind::ConnectionAborted,
                    "its launcher process was killed",
                ));
            }
        }
        self.runner.give_back(launcher);
        Ok(())
    }
}

impl Read for Process<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_new) && wait_for([self.sources()[2]], BRIEF)? == [true] {
            self.take_reply()?;
        }
        while !buffer.is_empty() && self.sources().iter().any(Option::is_some) {
            interrupt::check()?;
            // After the end, all that was printed is in the pipes already.
            let has_ended = self.launcher.is_none();
            let ready = wait_for(
                self.sources(),
                if has_ended { Duration::ZERO } else { TICK },
            )?;
            if has_ended && ready == [false; 3] {
                (self.stdout, self.stderr) = (None, None);
            }
            if let count @ 1.. = self.attend(ready, buffer)? {
                return Ok(count);
            }
        }
        Ok(0)
    }
}

/// Reads once from a pipe that is ready, and closes it at its end.
fn read_once(pipe: &mut Option<PipeReader>, buffer: &mut [u8]) -> io::Result<usize> {
    let count = pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(buffer))?;
    if count == 0 {
        *pipe = None;
    }
    Ok(count)
}
