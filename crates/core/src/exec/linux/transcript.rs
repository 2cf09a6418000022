//! Two programs that talk through the runner, which writes down what they say.
//!
//! Passing the words on takes time, so no verdict is taken from such a run.

use std::io::{self, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::io::ioctl_fionbio;

use super::runner::Role;
use super::{Process, Runner, wait_for};
use crate::exec::{Invocation, Speaker};
use crate::interrupt;

const LOOK: Duration = Duration::from_millis(2);

/// With this much said and not yet read, the other side has stopped listening.
const MOST_UNREAD: usize = 1 << 20;

/// One program, and what is on its way to the other.
struct Side<'a> {
    speaker: Speaker,
    process: Process<'a>,
    to_other: Option<PipeWriter>,
    unread: Vec<u8>,
}

impl Runner {
    /// Gives `note` each piece that is said, until both have ended or `patience` has passed.
    pub fn overhear(
        &self,
        [host, guest]: [&Invocation; 2],
        patience: Duration,
        note: &mut dyn FnMut(Speaker, &[u8]),
    ) -> io::Result<()> {
        let ((host_hears, to_host), (guest_hears, to_guest)) = (io::pipe()?, io::pipe()?);
        let start = |speaker, invocation, hears: &io::PipeReader, to_other: PipeWriter| {
            let (said, says) = io::pipe()?;
            let mut process = self.start_on(invocation, hears.as_fd(), says.as_fd(), Role::Host)?;
            process.read_from(said);
            ioctl_fionbio(&to_other, true)?;
            io::Result::Ok(Side {
                speaker,
                process,
                to_other: Some(to_other),
                unread: Vec::new(),
            })
        };
        let mut sides = [
            start(Speaker::Host, host, &host_hears, to_guest)?,
            start(Speaker::Guest, guest, &guest_hears, to_host)?,
        ];
        let (began, mut buffer) = (Instant::now(), [0; 1 << 14]);
        while began.elapsed() < patience && sides.iter().all(|it| it.unread.len() < MOST_UNREAD) {
            interrupt::check()?;
            let [[a, b, c], [d, e, f]] = sides.each_ref().map(|it| it.process.sources());
            if [a, c, d, f].iter().all(Option::is_none) {
                break;
            }
            let [a, b, c, d, e, f] = wait_for([a, b, c, d, e, f], LOOK)?;
            for (side, ready) in sides.iter_mut().zip([[a, b, c], [d, e, f]]) {
                let count = side.process.attend(ready, &mut buffer)?;
                note(side.speaker, &buffer[..count]);
                side.pass_on(&buffer[..count]);
            }
        }
        Ok(())
    }
}

impl Side<'_> {
    fn pass_on(&mut self, said: &[u8]) {
        self.unread.extend_from_slice(said);
        if let Some(pipe) = self.to_other.as_mut().filter(|_| !self.unread.is_empty()) {
            self.unread.drain(..pipe.write(&self.unread).unwrap_or(0));
        }
        if self.unread.is_empty() && self.process.sources()[0].is_none() {
            self.to_other = None;
        }
    }
}
