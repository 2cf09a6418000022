//! The launcher's side: starts the program, watches its limits, and kills what it leaves behind.

use std::ffi::OsString;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, process};

use rustix::fs::{Access, access};
use rustix::process::{Pid, WaitId, WaitIdOptions, getpid, set_child_subreaper, setsid, waitid};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::family::Family;
use super::protocol::{LAUNCHER_FLAG, Message};
use super::{sys, wait_for};
use crate::program::Limits;
use crate::program::run::Usage;

/// How often the program's time and memory are looked at.
const TICK: Duration = Duration::from_millis(5);

/// If this process was started as a launcher, serves until the runner is gone, and exits.
pub(in crate::program) fn serve_if_asked() {
    let mut arguments = env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == LAUNCHER_FLAG) {
        let served = serve(io::stdin().as_fd(), &arguments.collect::<Vec<_>>());
        process::exit(if served.is_ok() { 0 } else { 2 });
    }
}

fn serve(socket: BorrowedFd, command: &[OsString]) -> io::Result<()> {
    // Only the end of the runner ends a launcher: not a signal that was meant for both.
    let _ = setsid();
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    set_child_subreaper(Some(getpid()))?;
    let (child_signals, waker) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, waker)?;

    let launcher = Launcher {
        socket,
        child_signals,
        executable: locate(command),
        command,
    };
    while let Some(message) = Message::receive(socket)? {
        if let Message::Run(limits, streams) = message {
            let ended = launcher.run(limits, streams);
            ended
                .map_or_else(Message::CannotStart, Message::Ended)
                .send(socket)?;
        }
    }
    Ok(())
}

/// The file that the command's first word names, found as a shell would find it.
fn locate(command: &[OsString]) -> Option<PathBuf> {
    let name = command.first()?;
    if name.as_encoded_bytes().contains(&b'/') {
        return Some(name.into());
    }
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    let mut candidates = env::split_paths(&path).map(|folder| folder.join(name));
    candidates.find(|file| file.is_file() && access(file, Access::EXEC_OK).is_ok())
}

struct Launcher<'a> {
    socket: BorrowedFd<'a>,
    /// Gets a byte whenever a child ends.
    child_signals: UnixStream,
    executable: Option<PathBuf>,
    command: &'a [OsString],
}

impl Launcher<'_> {
    fn run(&self, limits: Limits, streams: [OwnedFd; 3]) -> io::Result<Usage> {
        let executable = self.executable.as_ref().ok_or(rustix::io::Errno::NOENT)?;
        let start = Instant::now();
        let leader = sys::spawn(executable, self.command, streams, limits.memory.bytes())?;
        let mut family = Family::new(leader);
        let watched = self.watch(&mut family, limits, start);
        let wall = start.elapsed();
        let usage = family.finish();
        watched.map(|()| Usage { wall, ..usage })
    }

    /// Returns when the program has exited or has to be killed.
    fn watch(&self, family: &mut Family, limits: Limits, start: Instant) -> io::Result<()> {
        Message::Started(family.leader()).send(self.socket)?;
        let mut next_look = TICK;
        loop {
            let sources = [Some(self.socket), Some(self.child_signals.as_fd())];
            let [told_to_stop, signalled] =
                wait_for(sources, next_look.saturating_sub(start.elapsed()))?;
            if signalled {
                let _ = (&self.child_signals).read(&mut [0; 64])?;
            }
            if told_to_stop || has_exited(family.leader())? {
                return Ok(());
            }
            if start.elapsed() >= next_look {
                let mut so_far = family.measure(limits.memory);
                so_far.wall = start.elapsed();
                if so_far.excess(limits).is_some() {
                    return Ok(());
                }
                next_look = start.elapsed() + TICK;
            }
        }
    }
}

/// Does not reap the process, so that its id cannot be reused before its group is killed.
fn has_exited(process: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(process), options)?.is_some())
}
