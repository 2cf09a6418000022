//! The part of the cache that holds what generators and references have printed, and which
//! cases validators have accepted.
//!
//! A record leads from a key, which stands for all that went into a file, to that file's digest. The
//! file itself is stored under its digest. Damage to either only makes it count as absent.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use blake3::{Hash, OUT_LEN};

use super::{Data, cache, read_start};
use crate::interrupt::Hold;

const FOLDER: &str = "made";
const MOST_BYTES: u64 = 4 << 30;
const MOST_ENTRIES: usize = 50_000;

/// Whether this process has stored anything since it last trimmed.
static HAS_GROWN: AtomicBool = AtomicBool::new(false);

/// The path of an entry, which is marked as used.
fn used(name: Hash) -> Option<PathBuf> {
    let path = cache::folder()
        .ok()?
        .join(FOLDER)
        .join(name.to_hex().as_str());
    let file = path.is_file().then(|| File::open(&path))?.ok()?;
    let _ = file.set_modified(SystemTime::now());
    Some(path)
}

fn store(name: Hash, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let (_hold, folder) = (Hold::new()?, cache::subfolder(FOLDER)?);
    let mut file = tempfile::NamedTempFile::new_in(&folder)?;
    HAS_GROWN.store(true, Relaxed);
    write(file.as_file_mut())?;
    file.persist(folder.join(name.to_hex().as_str()))?;
    Ok(())
}

pub fn digest_for(key: Hash) -> Option<Hash> {
    let record = read_start(&used(key)?, 2 * OUT_LEN).ok()?;
    let (digest, checksum) = record.split_first_chunk()?;
    (blake3::keyed_hash(key.as_bytes(), digest) == *checksum).then(|| Hash::from_bytes(*digest))
}

pub fn record(key: Hash, digest: Hash) -> io::Result<()> {
    let checksum = blake3::keyed_hash(key.as_bytes(), digest.as_bytes());
    store(key, |file| {
        file.write_all(&[*digest.as_bytes(), *checksum.as_bytes()].concat())
    })
}

pub fn content(digest: Hash) -> Option<Data> {
    let data = Data::of_file(&used(digest)?).ok()?;
    (data.digest().ok()? == digest).then_some(data)
}

pub fn keep(digest: Hash, data: &Data) -> io::Result<()> {
    store(digest, |file| data.write_to(file))
}

/// Gives `data` a second name, at which it stays even if the cache is trimmed.
pub fn put(data: &Data, path: &Path) -> io::Result<()> {
    match data.place() {
        Err(file) if fs::hard_link(file, path).is_ok() => Ok(()),
        _ => data.write_to(&mut File::create_new(path)?),
    }
}

/// Brings this part of the cache back within its bounds.
pub fn trim() {
    if HAS_GROWN.swap(false, Relaxed)
        && let Ok(folder) = cache::folder()
    {
        cache::trim_to(&folder.join(FOLDER), MOST_BYTES, MOST_ENTRIES);
    }
}
