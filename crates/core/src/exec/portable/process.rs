//! A running program, as the runner sees it: a stream of output, and then a termination.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::watch::Watcher;
use crate::exec::line_ends::without_returns;
use crate::exec::termination::Stderr;
use crate::exec::{EXCERPT, Limit, Termination};
use crate::interrupt;
use crate::parallel::locked;

/// How soon an interrupt is noticed.
const TICK: Duration = Duration::from_millis(20);

/// A pipe that is open this long after the end is held by a child that has left its process group.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

/// Reading this gives the program's standard output, cut soon after its limit. Dropping it kills
/// the program.
pub struct Process {
    pub(super) watcher: Watcher,
    /// `None` if nothing is left to read.
    stdout: Option<Receiver<Vec<u8>>>,
    unread: VecDeque<u8>,
    excerpt: Vec<u8>,
    printed: u64,
    output_limit: u64,
    stderr: Arc<Mutex<Stderr>>,
    /// It is closed at the end of standard error.
    stderr_is_open: Receiver<()>,
}

impl Process {
    pub(super) fn new(watcher: Watcher, errors: PipeReader, output_limit: u64) -> io::Result<Self> {
        let (stderr, (is_open, stderr_is_open)) =
            (Arc::<Mutex<Stderr>>::default(), sync_channel(0));
        let kept = Arc::clone(&stderr);
        read_in_thread(errors, move |bytes| {
            let _held = &is_open;
            kept.lock().map(|mut it| it.push(&bytes)).is_ok()
        })?;
        Ok(Self {
            watcher,
            stdout: None,
            unread: VecDeque::new(),
            excerpt: Vec::new(),
            printed: 0,
            output_limit,
            stderr,
            stderr_is_open,
        })
    }

    pub(super) fn read_from(&mut self, stdout: PipeReader) -> io::Result<()> {
        let (sender, receiver) = sync_channel(16);
        self.stdout = Some(receiver);
        read_in_thread(stdout, move |bytes| sender.send(bytes).is_ok())
    }

    /// Passes over the output that is left. When this returns, none of the processes is.
    pub fn wait(mut self) -> io::Result<Termination> {
        io::copy(&mut self, &mut io::sink())?;
        let mut usage = self.watcher.usage()?;
        interrupt::check()?;
        if self.printed > self.output_limit {
            usage.exceeded = Some(Limit::Output);
        }
        let _ = self.stderr_is_open.recv_timeout(LONGEST_SILENCE);
        let stderr = locked(&self.stderr).clone();
        Ok(Termination {
            usage,
            stdout: self.excerpt,
            stderr,
        })
    }

    /// The next piece of output, which is empty if none comes within `timeout`. `None` at the end.
    pub(super) fn next_output(&mut self, timeout: Duration) -> Option<Vec<u8>> {
        let bytes = match self.stdout.as_ref()?.recv_timeout(timeout) {
            Err(RecvTimeoutError::Disconnected) => return None,
            received => received.unwrap_or_default(),
        };
        self.excerpt
            .extend(bytes.iter().take(EXCERPT - self.excerpt.len()));
        self.printed += bytes.len() as u64;
        if self.printed > self.output_limit {
            self.watcher.stop();
            self.stdout = None;
        }
        Some(bytes)
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut last_alive = Instant::now();
        while self.unread.is_empty() {
            interrupt::check()?;
            if !self.watcher.has_ended() {
                last_alive = Instant::now();
            }
            match self.next_output(TICK) {
                Some(bytes) if !bytes.is_empty() || last_alive.elapsed() < LONGEST_SILENCE => {
                    self.unread = bytes.into()
                }
                _ => {
                    self.stdout = None;
                    break;
                }
            }
        }
        self.unread.read(buffer)
    }
}

/// Gives `take` each piece until it returns false.
fn read_in_thread(
    mut pipe: PipeReader,
    mut take: impl FnMut(Vec<u8>) -> bool + Send + 'static,
) -> io::Result<()> {
    let read = move || {
        let (mut buffer, mut held) = (vec![0; 1 << 16], Vec::new());
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            let mut bytes = [&std::mem::take(&mut held), &buffer[..count]].concat();
            if cfg!(windows) {
                held.extend(bytes.pop_if(|last| *last == b'\r'));
                bytes = without_returns(&bytes);
            }
            if !take(bytes) {
                return;
            }
        }
        take(held);
    };
    thread::Builder::new().spawn(read).map(drop)
}
