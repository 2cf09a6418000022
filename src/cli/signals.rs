//! Turns Ctrl-C and SIGTERM into the exit codes 130 and 143.

use std::io;

use signal_hook::consts::{SIGINT, SIGTERM};

#[cfg(unix)]
pub(super) fn install() -> io::Result<()> {
    // With this caught, a write past `ulimit -f` fails like one to a full disk.
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            gridjudge::wind_down();
            signal_hook::low_level::exit(128 + signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(not(unix))]
pub(super) fn install() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, always)?;
    }
    Ok(())
}
