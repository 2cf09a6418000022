//! The signals that end a run.

use std::io;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

/// What it returns waits for one of them.
pub(super) fn listen() -> io::Result<impl FnOnce() -> Option<i32> + Send> {
    // With this caught, a write past `ulimit -f` fails like one to a full disk.
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
    let hangup = Some(SIGHUP).filter(|&signal| !is_ignored(signal));
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    Ok(move || signals.forever().next())
}

/// Under `nohup`, a hangup has to stay ignored. signal-hook cannot tell whether it is.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zero is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current) != 0
            || current.sa_sigaction == libc::SIG_IGN
    }
}
