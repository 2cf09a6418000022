//! Hydro: an exported problem, or its `testdata` folder alone.

mod config;
mod grader;
mod jury;
mod pairing;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// In the order in which Hydro looks for them.
pub(super) const CONFIG_FILES: [&str; 3] = ["config.yaml", "config.yml", "config.ini"];
