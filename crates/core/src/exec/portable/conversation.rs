//! Two programs, each reading what the other prints: a *host*, and a *guest* under test.
//!
//! The runner keeps the ends that they read from, so neither dies of a broken pipe. It also keeps the
//! guest's output open, so the host sees no end of it before the runner has noted who ended first.

use std::io::{self, PipeWriter, Write};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::{Process, Runner, pipe, start_on};
use crate::exec::watching::TIME_TO_LEAVE;
use crate::exec::{Conversation, Invocation, Limit, Speaker, Termination};
use crate::interrupt;

/// A host that does no work for this long has read all of the guest's output.
const SETTLED: Duration = Duration::from_millis(200);
const LOOK: Duration = Duration::from_millis(1);

impl Runner {
    /// Runs both to their ends. The host's limit on wall time counts from the end of the guest.
    /// If the host ends first and `has_rejected` the guest, that is soon stopped, which is no crash.
    pub fn converse(
        &self,
        host: &Invocation,
        guest: &Invocation,
        has_rejected: &dyn Fn(&Termination) -> bool,
    ) -> io::Result<Conversation> {
        let ((host_hears, guest_says), (guest_hears, host_says)) = (pipe()?, pipe()?);
        let (grace, mut patient) = (host.limits.wall, host.clone());
        patient.limits.wall = Duration::MAX;
        let mut host = start_on(&patient, host_hears.try_clone()?.into(), host_says, None)?;
        let mut guest = start_on(
            guest,
            guest_hears.try_clone()?.into(),
            guest_says.try_clone()?,
            Some(&host),
        )?;
        while !host.watcher.has_ended() && !guest.watcher.has_ended() {
            interrupt::check()?;
            thread::sleep(LOOK);
        }
        if guest.watcher.has_ended() {
            host.read_from(guest_hears.try_clone()?)?;
            wait_until_idle(&mut host, SETTLED)?;
        }
        let host_ended_first = host.watcher.has_ended();
        drop(guest_says);
        wait_until_idle(&mut host, grace)?;
        let host_overran = !host.watcher.has_ended();
        host.watcher.stop();
        let mut host = host.wait()?;
        if host_overran {
            host.usage.exceeded = Some(Limit::Wall);
        }
        guest.read_from(host_hears)?;
        let is_stopped = !guest.watcher.has_ended()
            && has_rejected(&host)
            && !ends_within(&mut guest, TIME_TO_LEAVE)?;
        if is_stopped {
            guest.watcher.stop();
        }
        let mut guest = guest.wait()?;
        if is_stopped {
            guest.usage.discount_stop(TIME_TO_LEAVE);
        }
        Ok(Conversation {
            host,
            guest,
            host_ended_first,
        })
    }

    /// Gives `note` each piece that is said, until both have ended or `patience` has passed. Passing the
    /// words on takes time, so no verdict is taken from such a run.
    pub fn overhear(
        &self,
        [host, guest]: [&Invocation; 2],
        patience: Duration,
        note: &mut dyn FnMut(Speaker, &[u8]),
    ) -> io::Result<()> {
        let ((host_hears, to_host), (guest_hears, to_guest)) = (pipe()?, pipe()?);
        let start = |speaker, invocation, hears: io::PipeReader, to_other| {
            let (said, says) = pipe()?;
            let mut process = start_on(invocation, hears.into(), says, None)?;
            process.read_from(said)?;
            io::Result::Ok((speaker, process, Some(write_in_thread(to_other)?)))
        };
        let mut sides = [
            start(Speaker::Host, host, host_hears, to_guest)?,
            start(Speaker::Guest, guest, guest_hears, to_host)?,
        ];
        let began = Instant::now();
        while began.elapsed() < patience && sides.iter().any(|(.., to_other)| to_other.is_some()) {
            interrupt::check()?;
            for (speaker, process, to_other) in &mut sides {
                match (process.next_output(LOOK), &to_other) {
                    (Some(said), Some(to_other)) => {
                        note(*speaker, &said);
                        let _ = to_other.send(said);
                    }
                    _ => *to_other = None,
                }
            }
        }
        Ok(())
    }
}

/// Returns when `host` has ended, or has done no work for `span`. What it prints is passed over.
fn wait_until_idle(host: &mut Process, span: Duration) -> io::Result<()> {
    let (mut work, mut since) = (host.watcher.work(), Instant::now());
    while !host.watcher.has_ended() && since.elapsed() < span {
        interrupt::check()?;
        if host.next_output(LOOK).is_none() {
            thread::sleep(LOOK);
        }
        // Waking up now and then is no work.
        if host.watcher.work() > work + span / 10 {
            (work, since) = (host.watcher.work(), Instant::now());
        }
    }
    Ok(())
}

/// What `program` prints meanwhile is passed over.
fn ends_within(program: &mut Process, span: Duration) -> io::Result<bool> {
    let start = Instant::now();
    while !program.watcher.has_ended() && start.elapsed() < span {
        interrupt::check()?;
        if program.next_output(LOOK).is_none() {
            thread::sleep(LOOK);
        }
    }
    Ok(program.watcher.has_ended())
}

/// A program that has stopped listening then holds up nobody.
fn write_in_thread(mut pipe: PipeWriter) -> io::Result<Sender<Vec<u8>>> {
    let (sender, receiver) = channel::<Vec<u8>>();
    thread::Builder::new()
        .spawn(move || receiver.iter().try_for_each(|bytes| pipe.write_all(&bytes)))?;
    Ok(sender)
}
