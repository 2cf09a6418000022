//! Holds a running program to its limits.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::job::Job;
use crate::exec::folder_size::size_of;
use crate::exec::termination::Usage;
use crate::exec::watching::{Broken, LONGEST_GAP, LOOKS_PER_FILE_SUM, TICK};
use crate::exec::{Invocation, Limit, Limits};
use crate::interrupt::{self, Hold};

/// A program that has lately run may be waiting for a core, so its wall time passes so many times slower.
const PATIENCE: u32 = 4;

/// What a job has used, as far as the system tells.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub(super) cpu: Option<Duration>,
    /// Once the job has ended, its peak.
    pub(super) memory_kb: Option<u64>,
}

/// What other threads can see of a watch, and tell it.
#[derive(Default)]
struct Shared {
    is_told_to_stop: AtomicBool,
    cpu_micros: AtomicU64,
}

/// The thread that watches one job. Dropping this kills the job, and waits until it is gone.
pub(super) struct Watcher {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Usage>>,
    _hold: Hold,
}

impl Watcher {
    pub(super) fn start(
        job: Job,
        invocation: &Invocation,
        partner: Option<&Self>,
    ) -> io::Result<Self> {
        let (hold, shared) = (Hold::new()?, Arc::<Shared>::default());
        let watch = Watch {
            job,
            limits: invocation.limits,
            folder: invocation.folder.clone().map(Into::into),
            shared: Arc::clone(&shared),
            partner: partner.map(|it| Arc::clone(&it.shared)),
            usage: Usage {
                is_by_clock: true,
                ..Usage::default()
            },
            last_look: Instant::now(),
            idle: LONGEST_GAP,
            wall: Duration::ZERO,
            wrote_too_much: false,
        };
        let thread = Some(thread::Builder::new().spawn(|| watch.run())?);
        Ok(Self {
            shared,
            thread,
            _hold: hold,
        })
    }

    pub(super) fn has_ended(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// The CPU time so far, or 0 where that is not counted.
    pub(super) fn work(&self) -> Duration {
        self.shared.work()
    }

    pub(super) fn stop(&self) {
        self.shared.is_told_to_stop.store(true, SeqCst);
    }

    /// Waits for the end.
    pub(super) fn usage(&mut self) -> io::Result<Usage> {
        let joined = self.thread.take().and_then(|it| it.join().ok());
        joined.ok_or_else(|| io::Error::other("the thread that watched it has failed"))
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.stop();
        let _ = self.usage();
    }
}

impl Shared {
    fn work(&self) -> Duration {
        Duration::from_micros(self.cpu_micros.load(SeqCst))
    }
}

struct Watch {
    job: Job,
    limits: Limits,
    folder: Option<PathBuf>,
    shared: Arc<Shared>,
    partner: Option<Arc<Shared>>,
    usage: Usage,
    last_look: Instant,
    /// Since it last used any CPU time.
    idle: Duration,
    wall: Duration,
    wrote_too_much: bool,
}

impl Watch {
    fn run(mut self) -> Usage {
        for looks in 1u32.. {
            if self.job.wait(TICK)
                || self.shared.is_told_to_stop.load(SeqCst)
                || interrupt::is_requested()
            {
                break;
            }
            self.look(looks.is_multiple_of(LOOKS_PER_FILE_SUM));
            self.usage.exceeded = self.exceeded();
            if self.usage.exceeded.is_some() {
                break;
            }
        }
        let status = self.job.end();
        let knows_peak = self.look(true).memory_kb.is_some();
        Usage {
            status,
            exceeded: self.exceeded(),
            memory_kb: self.usage.memory_kb.filter(|_| knows_peak),
            ..self.usage
        }
    }

    fn look(&mut self, adds_up_files: bool) -> Reading {
        let reading = self.job.measure();
        let gap = std::mem::replace(&mut self.last_look, Instant::now())
            .elapsed()
            .min(LONGEST_GAP);
        let worked = reading
            .cpu
            .unwrap_or_default()
            .saturating_sub(self.shared.work());
        self.shared
            .cpu_micros
            .fetch_add(worked.as_micros() as u64, SeqCst);
        self.idle = if worked.as_micros() == 0 {
            self.idle + gap
        } else {
            Duration::ZERO
        };
        self.wall += if self.idle < LONGEST_GAP {
            worked.min(gap).max(gap / PATIENCE)
        } else {
            gap
        };
        self.usage.is_by_clock &= reading.cpu.is_none();
        self.usage.cpu = if self.usage.is_by_clock {
            self.wall
        } else {
            self.shared.work()
        };
        self.usage.memory_kb = self.usage.memory_kb.max(reading.memory_kb);
        if let (true, Some(folder), Some(limit)) = (adds_up_files, &self.folder, self.limits.files)
        {
            self.wrote_too_much |= size_of(folder).is_none_or(|size| size > limit);
        }
        reading
    }

    fn exceeded(&self) -> Option<Limit> {
        let waited = self.partner.as_ref().map_or(Duration::ZERO, |it| it.work());
        // The clock of a program that may wait for ever says nothing of its work.
        let has_cpu_limit = !self.usage.is_by_clock || self.limits.wall != Duration::MAX;
        let broken = Broken {
            files: self.wrote_too_much,
            memory: self
                .usage
                .memory_kb
                .is_some_and(|it| it * 1024 > self.limits.memory),
            cpu: has_cpu_limit && self.usage.cpu > self.limits.cpu,
            wall: self.wall.saturating_sub(waited) > self.limits.wall,
        };
        self.usage.exceeded.or(broken.first())
    }
}
