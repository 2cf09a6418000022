//! Ctrl-C, which the C runtime passes on as a signal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;
use std::{io, thread};

use signal_hook::consts::SIGINT;

/// What it returns waits for that.
pub(super) fn listen() -> io::Result<impl FnOnce() -> Option<i32> + Send> {
    let has_come = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(SIGINT, Arc::clone(&has_come))?;
    Ok(move || {
        while !has_come.load(SeqCst) {
            thread::sleep(Duration::from_millis(20));
        }
        Some(SIGINT)
    })
}
