//! Two programs, each reading what the other prints: a *host*, and a *guest* under test.
//!
//! The runner keeps a copy of every pipe end. So neither program dies of a broken pipe, and neither
//! sees the end of its input before the runner has noted who ended first. That order then does not
//! depend on the scheduler.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use super::process::TICK;
use super::runner::Role;
use super::{Process, Runner, procfs, wait_for};
use crate::exec::watching::TIME_TO_LEAVE;
use crate::exec::{Conversation, Invocation, Limit, Termination};
use crate::interrupt;

/// A host that sleeps this long has read all of the guest's output.
const SETTLED: Duration = Duration::from_millis(3);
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
        let (host_hears, guest_says) = io::pipe()?;
        let (guest_hears, host_says) = io::pipe()?;
        let (grace, mut patient) = (host.limits.wall, host.clone());
        patient.limits.wall = Duration::MAX;
        let mut host =
            self.start_on(&patient, host_hears.as_fd(), host_says.as_fd(), Role::Host)?;
        let partner = host.launcher();
        let mut guest = self.start_on(
            guest,
            guest_hears.as_fd(),
            guest_says.as_fd(),
            Role::Guest(partner),
        )?;
        let (pipe, mut host_says) = (rustix::fs::fstat(&host_says)?.st_ino, Some(host_says));
        let mut last_look = Instant::now();
        while let (Some(launcher), Some(_)) = (host.launcher(), guest.launcher()) {
            attend(&mut host, &mut guest, TICK)?;
            // A host may close its output and go on listening. One that is about to end is not asleep.
            if last_look.elapsed() >= TICK {
                host_says.take_if(|_| {
                    !procfs::is_busy(launcher)
                        && !procfs::has_pipe_open(launcher, pipe)
                        && !procfs::is_busy(launcher)
                });
                last_look = Instant::now();
            }
        }

        let mut host_overran = false;
        let host_ended_first = if host.launcher().is_none() {
            drop(host_says);
            guest.read_from(host_hears);
            true
        } else {
            host.read_from(guest_hears);
            wait_until_asleep(&mut host, &mut guest, SETTLED)?;
            let ended_unprompted = host.launcher().is_none();
            drop(guest_says);
            wait_until_asleep(&mut host, &mut guest, grace)?;
            host_overran = host.launcher().is_some();
            host.stop()?;
            ended_unprompted
        };
        let mut host = host.wait()?;
        let is_stopped = guest.launcher().is_some()
            && has_rejected(&host)
            && !ends_within(&mut guest, TIME_TO_LEAVE)?;
        if is_stopped {
            guest.stop()?;
        }
        let mut guest = guest.wait()?;
        if is_stopped {
            guest.usage.discount_stop(TIME_TO_LEAVE);
        }
        if host_overran {
            host.usage.exceeded = Some(Limit::Wall);
        }
        Ok(Conversation {
            host,
            guest,
            host_ended_first,
        })
    }
}

/// Returns when the host has ended, or has been seen asleep for `span` in all.
fn wait_until_asleep(host: &mut Process, guest: &mut Process, span: Duration) -> io::Result<()> {
    let mut slept = Duration::ZERO;
    while let Some(launcher) = host.launcher().filter(|_| slept < span) {
        let pause = LOOK.max(slept).min(TICK);
        let start = Instant::now();
        attend(host, guest, pause)?;
        let is_asleep = !procfs::is_busy(launcher);
        if is_asleep {
            slept += start.elapsed().min(pause);
        }
    }
    Ok(())
}

fn ends_within(program: &mut Process, span: Duration) -> io::Result<bool> {
    let start = Instant::now();
    while program.launcher().is_some() && start.elapsed() < span {
        interrupt::check()?;
        let ready = wait_for(program.sources(), TICK)?;
        program.attend(ready, &mut [0; 1 << 14])?;
    }
    Ok(program.launcher().is_none())
}

/// Waits for news from either program, and deals with it.
fn attend(host: &mut Process, guest: &mut Process, timeout: Duration) -> io::Result<()> {
    interrupt::check()?;
    let ([a, b, c], [d, e, f]) = (host.sources(), guest.sources());
    let [a, b, c, d, e, f] = wait_for([a, b, c, d, e, f], timeout)?;
    let mut unheard = [0; 1 << 14];
    host.attend([a, b, c], &mut unheard)?;
    guest.attend([d, e, f], &mut unheard)?;
    Ok(())
}
