//! Cancels a run: work in hand returns an error, and cleans up on its way out. Signals go to the
//! whole process, so the state here is global.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};
use std::{io, thread};

static REQUESTED: AtomicBool = AtomicBool::new(false);
static HOLDS: AtomicUsize = AtomicUsize::new(0);

/// Stops all writing and judging for good, and returns once no temporary file and no outside
/// program is left, or after five seconds. Call it just before exiting on a signal. The calls that
/// were under way return an error.
pub fn wind_down() {
    REQUESTED.store(true, SeqCst);
    let start = Instant::now();
    while HOLDS.load(SeqCst) > 0 && start.elapsed() < Duration::from_secs(5) {
        thread::sleep(Duration::from_millis(1));
    }
}

pub fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Fails once the run is cancelled. The kind is not `Interrupted`, which readers retry.
pub fn check() -> io::Result<()> {
    match is_requested() {
        true => Err(io::Error::other("the run was interrupted")),
        false => Ok(()),
    }
}

/// Keeps [`wind_down`] waiting for as long as there is something to clean up.
#[derive(Debug)]
pub struct Hold(());

impl Hold {
    /// Fails if the run is cancelled already.
    pub(crate) fn new() -> io::Result<Self> {
        let hold = Self::regardless();
        check().map(|()| hold)
    }

    /// For the work that a cancelled run still does.
    pub fn regardless() -> Self {
        HOLDS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
    }
}
