//! How much a program has written in its working folder.

use std::fs;
use std::path::Path;

/// How many entries a working folder may have, and how deep.
const MOST_ENTRIES: usize = 20_000;
const MOST_DEPTH: usize = 64;

/// The bytes in all files below `root`, or `None` if it holds too many or hides some.
pub(super) fn size_of(root: &Path) -> Option<u64> {
    let (mut bytes, mut entries) = (0, 0);
    let mut folders = vec![(root.to_owned(), 0)];
    while let Some((folder, depth)) = folders.pop() {
        let listed = match fs::read_dir(folder) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => continue,
            listed => listed.ok()?,
        };
        for entry in listed.flatten() {
            entries += 1;
            // On Windows, a listing has the size that an open file had when it was opened.
            let found = if cfg!(windows) {
                fs::symlink_metadata(entry.path())
            } else {
                entry.metadata()
            };
            match found {
                _ if entries > MOST_ENTRIES || depth > MOST_DEPTH => return None,
                Ok(found) if found.is_dir() => folders.push((entry.path(), depth + 1)),
                Ok(found) if found.is_file() => bytes += found.len(),
                _ => {}
            }
        }
    }
    Some(bytes)
}
