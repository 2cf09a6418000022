//! Lets a process that is told to stop first finish the file it is writing and kill the programs
//! it is running. Signals go to the whole process, so the state here is global.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::{Duration, Instant};

static REQUESTED: AtomicBool = AtomicBool::new(false);
static HOLDS: AtomicUsize = AtomicUsize::new(0);

/// Stops all writing and judging for good, and returns once no temporary file and no outside
/// program is left, or after 0.8 seconds. Call it just before exiting on a signal: threads that
/// were writing or judging never return.
pub fn wind_down() {
    REQUESTED.store(true, SeqCst);
    let start = Instant::now();
    while HOLDS.load(SeqCst) > 0 && start.elapsed() < Duration::from_millis(800) {
        thread::sleep(Duration::from_millis(1));
    }
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Keeps [`wind_down`] waiting while it lives.
pub(crate) struct Hold(());

impl Hold {
    pub(crate) fn new() -> Self {
        HOLDS.fetch_add(1, SeqCst);
        let hold = Self(());
        if is_requested() {
            drop(hold);
            unreachable!("a hold that is dropped during a wind-down parks its thread");
        }
        hold
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        HOLDS.fetch_sub(1, SeqCst);
        while is_requested() {
            thread::park();
        }
    }
}
