//! The product as its users meet it: through the library and through the binary.

// Outside programs are judged only on Linux, so elsewhere some helpers have no user.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

#[path = "../oracle/mod.rs"]
mod oracle;

mod boards;
mod checking;
mod folders;
mod generating;
#[cfg(target_os = "linux")]
mod hacking;
mod limits;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod programs;
mod properties;
mod reading;
mod reports;
mod settings;
mod soldier;
mod support;
#[cfg(unix)]
mod writing;
