//! Windows turns each LF that a program prints into CRLF. That is undone, so that verdicts, answers and
//! generated cases are those of Linux.

use std::path::Path;
use std::{fs, io};

/// For a file that a program has written, if there is one.
pub fn restore_line_ends(file: &Path) -> io::Result<()> {
    match cfg!(windows) && file.is_file() {
        true => fs::write(file, without_returns(&fs::read(file)?)),
        false => Ok(()),
    }
}

pub(super) fn without_returns(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let parts = lines.flat_map(|line| {
        line.strip_suffix(b"\r\n")
            .map_or([line, b""], |text| [text, b"\n"])
    });
    parts.collect::<Vec<_>>().concat()
}
