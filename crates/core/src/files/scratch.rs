//! The private folder of a run, and the working folders in it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fs, io};

use crate::exec::system::{self, free_bytes, have_one_owner, make_executable};
use crate::interrupt::Hold;
use crate::text::shown;

/// A folder in `TMPDIR` that only this user can enter. It is made on first need, and is deleted with all
/// that is in it when this is dropped.
#[derive(Debug, Default)]
pub struct Scratch {
    /// The lock is closed first, since Windows keeps a folder that has an open file.
    root: OnceLock<(fs::File, WorkFolder, Hold)>,
    folders: AtomicU64,
}

impl Scratch {
    pub fn path(&self) -> io::Result<&Path> {
        if let Some((_, root, _)) = self.root.get() {
            return Ok(root.path());
        }
        let hold = Hold::new()?;
        let mut builder = tempfile::Builder::new();
        if let Some(private) = system::private_permissions() {
            builder.permissions(private);
        }
        let made = dunce::canonicalize(env::temp_dir())
            .and_then(|temp| builder.prefix("gridjudge-").tempdir_in(temp))
            .map_err(|cause| {
                let temp = shown(&env::temp_dir());
                let message = format!("no working folder can be made in {temp}: {cause}");
                io::Error::new(cause.kind(), message)
            })?;
        let root = WorkFolder(made.keep());
        let mut lock = fs::File::create_new(root.join(LOCK))?;
        if lock.lock().is_ok() {
            let _ = io::Write::write_all(&mut lock, b"\n");
        }
        remove_abandoned(root.path());
        let made = (lock, root, hold);
        Ok(self.root.get_or_init(|| made).1.path())
    }

    /// A new, empty folder.
    pub fn folder(&self) -> io::Result<WorkFolder> {
        self.folder_in(self.path()?)
    }

    /// A new, empty folder in `parent`, which lies within this one.
    pub fn folder_in(&self, parent: &Path) -> io::Result<WorkFolder> {
        let number = self.folders.fetch_add(1, Ordering::Relaxed);
        let path = parent.join(format!("gridjudge-work-{number}"));
        fs::create_dir(&path)?;
        Ok(WorkFolder(path))
    }
}

/// A file in each scratch folder. Its run locks it, and only then gives it content.
const LOCK: &str = ".lock";

/// Removes the scratch folders beside `own` whose runs were killed.
fn remove_abandoned(own: &Path) {
    let entries = own
        .parent()
        .and_then(|temp| fs::read_dir(temp).ok())
        .into_iter()
        .flatten()
        .flatten();
    for entry in entries.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"gridjudge-")) {
        let (folder, is_folder) = (
            entry.path(),
            entry.file_type().is_ok_and(|kind| kind.is_dir()),
        );
        let was_locked =
            fs::symlink_metadata(folder.join(LOCK)).is_ok_and(|it| it.is_file() && it.len() == 1);
        let is_free =
            || fs::File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok());
        if is_folder && folder != own && have_one_owner(own, &folder) && was_locked && is_free() {
            remove_tree(&folder);
        }
    }
}

/// A folder that is deleted, with its content, when this is dropped.
#[derive(Debug)]
pub struct WorkFolder(PathBuf);

impl WorkFolder {
    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.join(name)
    }

    /// Fails if the disk has no room, which a program's failure must then not be blamed on.
    pub fn ensure_room(&self) -> io::Result<()> {
        self.ensure_room_for(1 << 16)
    }

    /// Fails unless the disk has room for so many bytes.
    pub fn ensure_room_for(&self, bytes: u64) -> io::Result<()> {
        let Some(free) = free_bytes(&self.0).filter(|&free| free < bytes) else {
            return Ok(());
        };
        let message = format!(
            "the disk of {} is full, or nearly: {} KiB are free; set TMPDIR to a larger one",
            shown(&env::temp_dir()),
            free >> 10
        );
        Err(io::Error::new(io::ErrorKind::StorageFull, message))
    }
}

impl Drop for WorkFolder {
    fn drop(&mut self) {
        remove_tree(&self.0);
    }
}

/// Removes a folder as far as that can be done, whatever its depth and its modes. Each subfolder is
/// first moved up to the top, so that neither paths nor the stack grow.
pub fn remove_tree(root: &Path) {
    if fs::remove_dir(root).is_ok() || fs::remove_file(root).is_ok() {
        return;
    }
    let mut folders = vec![root.to_owned()];
    let mut spare_names = (0u64..).map(|number| root.join(format!(".gone-{number}")));
    while let Some(folder) = folders.pop() {
        let entries: Vec<_> = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        for entry in entries {
            let path = entry.path();
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let _ = fs::remove_file(path);
                continue;
            }
            let _ = make_executable(&path);
            let top = spare_names.find(|name| fs::symlink_metadata(name).is_err());
            folders.extend(top.filter(|top| fs::rename(&path, top).is_ok()));
        }
        let _ = fs::remove_dir(folder);
    }
    let _ = fs::remove_dir(root);
}
