//! Replaces many files of a folder at once, and lets two runs take turns at one folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::{cache, folder_of, remove_tree};
use crate::exec::system::{ensure_replaceable, exchange};

/// How the name of a folder begins that new files are first written to.
pub const STAGING: &str = ".gridjudge-";

/// While it lives, other runs of this user that ask for the same folder wait.
pub struct Turn {
    _lock: Option<File>,
}

impl Turn {
    /// Where nothing can be locked, the run goes ahead.
    pub fn at(folder: &Path) -> Self {
        let lock = || {
            let digest = blake3::hash(real_path(folder).as_os_str().as_encoded_bytes());
            // Folders share a few thousand locks, so that these do not pile up.
            let file = File::create(cache::subfolder("locks")?.join(&digest.to_hex()[..3]))?;
            file.lock().map(|()| file)
        };
        Self { _lock: lock().ok() }
    }
}

/// With links resolved, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or(path.to_owned());
    let resolve = |above: &Path| {
        Some(
            dunce::canonicalize(above)
                .ok()?
                .join(absolute.strip_prefix(above).ok()?)
                .components()
                .collect(),
        )
    };
    absolute
        .ancestors()
        .find_map(resolve)
        .unwrap_or(absolute.clone())
}

/// The new files for one folder. Whoever makes one must have the folder's [`Turn`].
pub struct Swap {
    folder: PathBuf,
    staging: PathBuf,
}

impl Swap {
    /// The files are staged beside `folder` if that is allowed, and otherwise in it.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let folder = real_path(folder);
        let name = format!(
            "{STAGING}{:.16}",
            blake3::hash(folder.as_os_str().as_encoded_bytes()).to_hex()
        );
        let make = |staging: PathBuf| {
            // A run that was killed may have left it.
            remove_tree(&staging);
            fs::create_dir_all(&staging).map(|()| staging)
        };
        let staging = make(folder.with_file_name(&name)).or_else(|_| make(folder.join(&name)))?;
        Ok(Self { folder, staging })
    }

    /// Where to write the files.
    pub fn staging(&self) -> &Path {
        &self.staging
    }

    /// Puts the staged files `new` in the place of the `old` ones. All other files stay. Where the
    /// system can exchange two folders, there is no moment with some of each; elsewhere each file is
    /// replaced by itself, and no old one goes before all new ones have come.
    pub fn commit(self, new: &[PathBuf], old: &[PathBuf]) -> io::Result<()> {
        let Self { folder, staging } = &self;
        if !folder.exists() {
            return fs::rename(staging, folder);
        }
        let replaced: FxHashSet<&Path> = new.iter().chain(old).map(PathBuf::as_path).collect();
        replaced
            .iter()
            .try_for_each(|name| ensure_replaceable(&folder.join(name)))?;
        if staging.starts_with(folder)
            || link_others(folder, staging, &replaced)
                .and_then(|()| exchange(staging, folder))
                .is_err()
        {
            return install(staging, folder, new, old);
        }
        // The folder itself is brought up to date and put back, for whoever has it open.
        let _ = install(folder, staging, new, old).and_then(|()| exchange(staging, folder));
        Ok(())
    }
}

impl Drop for Swap {
    fn drop(&mut self) {
        remove_tree(&self.staging);
    }
}

/// Gives each file of `from` that is not `replaced` a second name in `to`.
fn link_others(from: &Path, to: &Path, replaced: &FxHashSet<&Path>) -> io::Result<()> {
    for entry in WalkDir::new(from).min_depth(1) {
        let entry = entry?;
        let name = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        match entry.file_type().is_dir() {
            true => fs::create_dir_all(to.join(name))?,
            false if replaced.contains(name) => {}
            false => fs::hard_link(entry.path(), to.join(name))?,
        }
    }
    Ok(())
}

fn install(from: &Path, to: &Path, new: &[PathBuf], old: &[PathBuf]) -> io::Result<()> {
    let spare = to.join(format!("{STAGING}file"));
    for name in new {
        link_or_copy(&from.join(name), &spare)?;
        let path = to.join(name);
        fs::rename(&spare, &path).or_else(|_| {
            fs::create_dir_all(folder_of(&path)).and_then(|()| fs::rename(&spare, &path))
        })?;
    }
    let new: FxHashSet<_> = new.iter().collect();
    old.iter()
        .filter(|it| !new.contains(it))
        .try_for_each(|name| fs::remove_file(to.join(name)))
}

/// Replaces whatever is at `to`, and makes its folders.
pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| {
        let _ = fs::remove_file(to);
        fs::create_dir_all(folder_of(to))?;
        fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
    })
}
