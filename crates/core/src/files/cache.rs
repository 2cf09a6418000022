//! The user's cache folder: builds that can be made again, and backups of replaced answers.
//!
//! An entry is one file, which ends in the checksum of its key and content and arrives by a rename.
//! So a kill, damage or a second run can at worst make an entry count as absent.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use blake3::{Hash, OUT_LEN};
use etcetera::BaseStrategy;

use crate::interrupt::Hold;
use crate::sorting::SharedSort;

/// Past either of these, the entries that were used longest ago are deleted.
const MOST_BYTES: u64 = 1 << 30;
const MOST_ENTRIES: usize = 10_000;

/// An unfinished file of this age was left by a run that was killed.
const ABANDONED: Duration = Duration::from_secs(3600);

/// `gridjudge` in `XDG_CACHE_HOME`, or else in `~/.cache`. On Windows it is in `%LOCALAPPDATA%`.
pub fn folder() -> io::Result<PathBuf> {
    let base = etcetera::choose_base_strategy().map_err(io::Error::other)?;
    Ok(base.cache_dir().join("gridjudge"))
}

/// Makes a folder of the cache that only this user can enter, since it holds sources and answers.
pub(super) fn subfolder(name: &str) -> io::Result<PathBuf> {
    let path = folder()?.join(name);
    crate::exec::system::create_private_folders(&path)?;
    Ok(path)
}

fn entry(key: Hash) -> io::Result<PathBuf> {
    Ok(folder()?.join("builds").join(key.to_hex().as_str()))
}

pub fn has(key: Hash) -> bool {
    entry(key).is_ok_and(|path| path.is_file())
}

/// The content stored under `key`, if it is there and whole.
pub fn load(key: Hash) -> Option<Vec<u8>> {
    let path = entry(key).ok()?;
    let size = fs::metadata(&path)
        .ok()
        .filter(|file| file.is_file())?
        .len();
    let mut content = (size <= MOST_BYTES).then(|| fs::read(&path))?.ok()?;
    let checksum = content.split_off(content.len().checked_sub(OUT_LEN)?);
    let _ = File::options()
        .write(true)
        .open(&path)
        .and_then(|file| file.set_modified(SystemTime::now()));
    (blake3::keyed_hash(key.as_bytes(), &content) == *checksum).then_some(content)
}

pub fn store(key: Hash, content: &[u8]) -> io::Result<()> {
    let _hold = Hold::new()?;
    let mut file = tempfile::NamedTempFile::new_in(subfolder("builds")?)?;
    file.write_all(content)?;
    file.write_all(blake3::keyed_hash(key.as_bytes(), content).as_bytes())?;
    file.persist(entry(key)?)?;
    Ok(())
}

/// Brings the cache back within its bounds.
pub fn trim() {
    if let Ok(folder) = folder() {
        trim_to(&folder.join("builds"), MOST_BYTES, MOST_ENTRIES);
    }
}

pub(super) fn trim_to(folder: &Path, most_bytes: u64, most_entries: usize) {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let described = listed.filter_map(|entry| {
        let file = entry.metadata().ok()?;
        let age = file.modified().ok()?.elapsed().unwrap_or_default();
        Some((age, file.len(), entry))
    });
    let mut files: Vec<_> = described.collect();
    files.order_by_key(|&(age, ..)| age);
    let mut total = 0;
    for (rank, (age, size, entry)) in files.into_iter().enumerate() {
        total += size;
        let goes = match entry.file_name().as_encoded_bytes().starts_with(b".") {
            true => age > ABANDONED,
            false => total > most_bytes || rank >= most_entries,
        };
        if goes {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A new folder for the files that one run replaces. Backups are never trimmed.
pub fn backup_folder() -> io::Result<PathBuf> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let prefix = format!("{}-", now.as_secs());
    let made = tempfile::Builder::new()
        .prefix(&prefix)
        .tempdir_in(subfolder("replaced")?)?;
    Ok(made.keep())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_used_longest_ago_go_first_and_so_does_old_litter() {
        let folder = tempfile::tempdir().unwrap();
        for (name, minutes) in [("a", 1), ("b", 2), (".new", 3), ("c", 4), (".old", 90)] {
            let mut file = File::create(folder.path().join(name)).unwrap();
            file.write_all(&[0; 10]).unwrap();
            let age = Duration::from_secs(60 * minutes);
            file.set_modified(SystemTime::now() - age).unwrap();
        }
        let left = || ["a", "b", ".new", "c", ".old"].map(|name| folder.path().join(name).exists());
        trim_to(folder.path(), 25, 9);
        assert_eq!(left(), [true, true, true, false, false]);
        trim_to(folder.path(), 25, 1);
        assert_eq!(left(), [true, false, true, false, false]);
    }
}
