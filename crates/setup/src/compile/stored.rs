//! A finished build, as it is kept in the cache.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use blake3::Hash;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::toolchain::stamp;
use crate::files::{Data, cache, folder_of, make_executable};
use crate::parallel::locked;
use crate::sorting::SharedSort;

/// The compiler's own temporary folder, which is no part of the build.
pub(super) const TEMPORARY: &str = ".tmp";

/// Where a C or C++ compiler lists the headers that it read.
pub(super) const DEPENDENCIES: &str = ".tmp/headers";

/// The table of contents of an entry. The files' bytes follow it, one after another.
#[derive(Default, Serialize, Deserialize)]
struct Contents {
    /// The compiler's first errors, if the source does not build.
    errors: Option<String>,
    files: Vec<(PathBuf, usize)>,
    /// The system's headers that went into the build, one on each line.
    headers: String,
    /// A digest of their sizes and times.
    stamps: [u8; 32],
}

/// The sizes and times of the system's headers. A class has few lists of them, and each has hundreds
/// of files, so a list is looked at only once.
#[derive(Default)]
pub(super) struct HeaderStamps(Mutex<FxHashMap<Hash, [u8; 32]>>);

impl HeaderStamps {
    fn of(&self, headers: &str) -> [u8; 32] {
        let digest = || {
            let all: String = headers
                .lines()
                .filter_map(|it| stamp(it.as_ref()))
                .collect();
            blake3::hash(all.as_bytes()).into()
        };
        let list = blake3::hash(headers.as_bytes());
        *locked(&self.0).entry(list).or_insert_with(digest)
    }
}

/// `Err` holds the compiler's first errors.
pub(super) type Compiled = Result<(), String>;

/// Puts a stored build into the empty `folder`. `None` if there is none that still holds.
pub(super) fn restore(
    key: Hash,
    folder: &Path,
    stamps: &HeaderStamps,
) -> io::Result<Option<Compiled>> {
    let entry = cache::load(key).unwrap_or_default();
    let Ok((contents, mut rest)) = postcard::take_from_bytes::<Contents>(&entry) else {
        return Ok(None);
    };
    if stamps.of(&contents.headers) != contents.stamps {
        return Ok(None);
    }
    for (name, length) in contents.files {
        let bytes = rest.split_off(..length).ok_or(io::ErrorKind::InvalidData)?;
        write(&folder.join(name), bytes)?;
    }
    Ok(Some(contents.errors.map_or(Ok(()), Err)))
}

/// A build that has links is not kept, since they could lead anywhere.
pub(super) fn store(
    key: Hash,
    folder: &Path,
    compiled: &Compiled,
    stamps: &HeaderStamps,
) -> io::Result<()> {
    if walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .any(|it| it.path_is_symlink())
    {
        return Ok(());
    }
    let listed = fs::read_to_string(folder.join(DEPENDENCIES)).unwrap_or_default();
    let is_systems = |path: &Path| path.is_absolute() && !path.starts_with(folder_of(folder));
    let headers = listed
        .split_whitespace()
        .filter(|it| is_systems(it.as_ref()));
    let headers = headers.collect::<Vec<_>>().join("\n");
    let mut contents = Contents {
        errors: compiled.clone().err(),
        files: Vec::new(),
        stamps: stamps.of(&headers),
        headers,
    };
    let paths = if compiled.is_ok() {
        products(folder)?
    } else {
        Vec::new()
    };
    for path in &paths {
        let name = path.strip_prefix(folder).unwrap_or(path).to_owned();
        contents
            .files
            .push((name, fs::metadata(path)?.len() as usize));
    }
    let mut entry = postcard::to_stdvec(&contents).map_err(io::Error::other)?;
    for path in paths {
        io::Read::read_to_end(&mut fs::File::open(path)?, &mut entry)?;
    }
    cache::store(key, &entry)
}

/// Every regular file of a build.
pub(super) fn products(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder)
        .into_iter()
        .filter_entry(|it| it.file_name() != TEMPORARY)
    {
        let entry = entry?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
    }
    Ok(files)
}

/// Those of all files of a build, in the order of their names.
pub(super) fn digests(folder: &Path) -> io::Result<Vec<Hash>> {
    let mut files = products(folder)?;
    files.order_by(Ord::cmp);
    files
        .into_iter()
        .map(|it| Data::of_file(&it)?.digest())
        .collect()
}

/// Writes a file of a build, any of which may have to run.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    fs::write(path, bytes)?;
    make_executable(path)
}
