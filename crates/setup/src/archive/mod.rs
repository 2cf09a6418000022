//! Unpacks zips that anyone may have made, and packs zips whose bytes depend only on their content.

mod directory;
mod pack;
mod unpack;

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

pub use pack::{ZipEntry, pack, pack_into};
pub use unpack::Unpacker;

/// Whether `path` is a regular file whose extension is `zip`, or ICPC's `kpp`, in any letter case.
pub fn is_zip(path: &Path) -> bool {
    crate::files::has_extension(path, &["zip", "kpp"]) && path.is_file()
}

fn refusal(reason: impl Display) -> io::Error {
    io::Error::other(reason.to_string())
}

fn in_entry(name: &str, cause: io::Error) -> io::Error {
    match cause.kind() {
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            refusal(format!("entry {name}: another entry has the same path"))
        }
        _ => refusal(format!("entry {name}: {cause}")),
    }
}
