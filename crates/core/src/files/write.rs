//! Writes files so that a kill or a full disk leaves each one whole, or as it was.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Data;
use crate::error::Error;
use crate::exec::system::{self, has_hard_links};
use crate::interrupt::Hold;

/// Writes new files, and the folders for them, all or none. It never overwrites: if a name is
/// taken, it returns `false`.
pub fn create_new(files: &[(&Path, &Data)]) -> Result<bool, Error> {
    let _hold = Hold::new().map_err(Error::interrupted)?;
    let staged = files.iter().map(|&(path, data)| {
        let made = stage(path, data, None).or_else(|error| match error.kind() {
            ErrorKind::NotFound => {
                fs::create_dir_all(folder_of(path)).and_then(|()| stage(path, data, None))
            }
            _ => Err(error),
        });
        made.map_err(Error::writing(path))
    });
    let staged = staged.collect::<Result<Vec<_>, Error>>()?;
    for (done, temporary) in staged.into_iter().enumerate() {
        let path = files[done].0;
        if let Err(failed) = temporary.persist_noclobber(path) {
            files[..done]
                .iter()
                .for_each(|(path, _)| _ = fs::remove_file(path));
            return match failed.error.kind() {
                ErrorKind::AlreadyExists => Ok(false),
                _ => Err(Error::writing(path)(failed.error)),
            };
        }
    }
    Ok(true)
}

/// Writes or rewrites files. No regular file is touched until all else has been written.
pub fn replace(files: &[(&Target, &Data)]) -> Result<(), Error> {
    for (target, data) in files.iter().filter(|(target, _)| target.real.is_none()) {
        write_through(&target.path, data).map_err(Error::writing(&target.path))?;
    }
    let _hold = Hold::new().map_err(Error::interrupted)?;
    let mut staged = Vec::new();
    for &(Target { path, real }, data) in files {
        if let Some(real) = real {
            let old = fs::metadata(real).ok();
            let temporary = stage(real, data, old.as_ref()).map_err(Error::writing(path))?;
            staged.push((path, real, data, temporary, old));
        }
    }
    for (path, real, data, temporary, old) in staged {
        let written = if old.as_ref().is_some_and(has_hard_links) {
            drop(temporary); // It has shown that there is room.
            overwrite(real, data)
        } else {
            temporary.persist(real).map_err(|failed| failed.error)
        };
        written.map_err(Error::writing(path))?;
    }
    Ok(())
}

/// A path that was found to be writable.
#[derive(Debug)]
pub struct Target {
    pub(crate) path: PathBuf,
    /// The regular file that it leads to, which need not exist. `None` for a device or a pipe.
    pub real: Option<PathBuf>,
}

impl Target {
    /// Checks that `path` can be written, and changes nothing.
    pub fn probe(path: &Path) -> Result<Self, Error> {
        let _hold = Hold::new().map_err(Error::interrupted)?;
        let real = resolve(path).and_then(|real| {
            if let Some(real) = &real {
                stage(real, &Data::EMPTY, None)?;
                if real.exists() {
                    OpenOptions::new().write(true).open(real)?;
                }
            }
            Ok(real)
        });
        let real = real.map_err(Error::writing(path))?;
        Ok(Self {
            path: path.to_owned(),
            real,
        })
    }
}

/// Follows links, even to a file that does not exist yet.
fn resolve(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(target) if target.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(target) if !target.is_file() => return Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path
        .file_name()
        .filter(|_| !ends_in_slash)
        .ok_or(ErrorKind::InvalidFilename)?;
    let folder = dunce::canonicalize(folder_of(path))?;
    match fs::read_link(path) {
        // `/dev/stderr` and its like name an open stream, even if that goes to a regular file.
        _ if path.exists() && system::holds_streams(&folder) => Ok(None),
        Ok(next) => resolve(&folder.join(next)),
        Err(_) => Ok(Some(folder.join(name))),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."))
}

/// Writes a dot file beside `path`, which later runs pass over if a kill leaves it behind. It gets
/// the mode of the `old` file, or else follows the umask.
fn stage(path: &Path, data: &Data, old: Option<&Metadata>) -> io::Result<TempPath> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".gridjudge-").suffix(".tmp");
    let temporary = builder.make_in(folder_of(path), |path| File::create_new(path))?;
    let mut file = temporary.as_file();
    if let Some(old) = old {
        system::keep_owner(file, old);
        file.set_permissions(old.permissions())?;
    }
    data.write_to(&mut file)?;
    Ok(temporary.into_temp_path())
}

fn write_through(path: &Path, data: &Data) -> io::Result<()> {
    match data.write_to(&mut OpenOptions::new().append(true).open(path)?) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Rewrites a file in place, because a rename would part it from its hard links. One write covers
/// all that was there, with line ends past the new text; if it fails, the old text is put back.
/// An answer too large for memory is copied over the old one, of which `bless` has a backup.
fn overwrite(path: &Path, data: &Data) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    let (Some(bytes), Some(old)) = (data.bytes(), super::read::read_within(path, 1 << 20)?) else {
        data.write_to(&mut file)?;
        return file.set_len(data.size()?);
    };
    let mut padded = bytes.to_vec();
    padded.resize(bytes.len().max(old.len()), b'\n');
    if let Err(error) = file.write_all(&padded) {
        file.set_len(old.len() as u64)?;
        file.rewind()?;
        file.write_all(&old)?;
        return Err(error);
    }
    file.set_len(bytes.len() as u64)
}
