//! What differs between systems, besides running a program. This depends on no other part of `exec`.
//!
//! Each family has the same items: `disk` for files, `tools` for compilers and crashes, and `signals`.

#[cfg_attr(unix, path = "unix/disk.rs")]
#[cfg_attr(windows, path = "windows/disk.rs")]
mod disk;
#[cfg_attr(unix, path = "unix/signals.rs")]
#[cfg_attr(windows, path = "windows/signals.rs")]
mod signals;
#[cfg_attr(unix, path = "unix/tools.rs")]
#[cfg_attr(windows, path = "windows/tools.rs")]
mod tools;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub use disk::*;
pub use tools::*;

/// Whether the usual disk takes two names that differ in letter case for one.
pub const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C ends the process with exit code 130, after [`wind_down`](crate::interrupt::wind_down) and
/// then `last_words`. Where there are signals, SIGHUP gives 129 and SIGTERM 143.
///
/// # Errors
///
/// If the system refuses a handler or a thread.
pub fn exit_on_interrupt(last_words: fn()) -> io::Result<()> {
    let next_signal = signals::listen()?;
    let watch = move || {
        if let Some(signal) = next_signal() {
            IS_EXITING.store(true, SeqCst);
            crate::interrupt::wind_down();
            last_words();
            signal_hook::low_level::exit(128 + signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Never returns once [`exit_on_interrupt`] is ending the process, so that the errors of the cancelled work are not told.
pub fn wait_if_interrupted() {
    while IS_EXITING.load(SeqCst) {
        std::thread::park();
    }
}

/// Windows reserves these names whatever extension follows.
pub fn is_windows_device(stem: &str) -> bool {
    let base = stem
        .split('.')
        .next()
        .unwrap_or(stem)
        .trim_end()
        .to_ascii_uppercase();
    let port = base
        .strip_prefix("COM")
        .or_else(|| base.strip_prefix("LPT"));
    matches!(
        base.as_str(),
        "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$"
    ) || port.is_some_and(|port| port.chars().count() == 1 && port.chars().all(char::is_numeric))
}
