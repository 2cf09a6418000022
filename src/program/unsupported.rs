//! Refuses outside programs on systems other than Linux.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::Limits;
use super::run::Trace;

pub(super) fn serve_if_asked() {}

#[derive(Debug)]
pub(super) enum Link {}

impl Link {
    pub(super) fn open(_: &Path, _: &[OsString]) -> io::Result<Self> {
        Err(io::Error::new(
            io::ErrorKind::Unsupported,
            "outside programs need Linux",
        ))
    }

    pub(super) fn run(&mut self, _: &[u8], _: Limits) -> io::Result<Trace> {
        match *self {}
    }
}
