//! Reads many small files with one open, one read and one close each.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::read_file;
#[cfg(target_os = "linux")]
use linux::{Folder, read_small};

/// Reads files that a listing has shown to be regular. It keeps the last folders open, so it must
/// not outlive the run that listed them.
#[derive(Default)]
pub struct FileReader {
    /// The folder of the cases and that of their answers, the one used last in front.
    folders: [Option<Folder>; 2],
    /// The paths and the contents of the files that were read ahead, end to end.
    buffer: Vec<u8>,
    /// Those files, in the order in which they will be asked for.
    ahead: VecDeque<Buffered>,
}

struct Buffered {
    path: Range<usize>,
    content: Range<usize>,
}

impl FileReader {
    /// As [`read_file`], which also deals with every file that is large or gives trouble.
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let spelled = path.as_os_str().as_encoded_bytes();
        let is_it = |file: &Buffered| self.buffer[file.path.clone()] == *spelled;
        let place = self.ahead.iter().position(is_it);
        if let Some(file) = place.and_then(|place| self.ahead.drain(..=place).next_back()) {
            return Ok(self.buffer[file.content].to_vec());
        }
        let mut bytes = Vec::new();
        match read_small(&mut self.folders, path, &mut bytes) {
            Some(()) => Ok(bytes),
            None => read_file(path),
        }
    }

    /// Reads those of `paths` that are small, for [`read`](Self::read) to find. A run of system calls
    /// and then a run of work keep the processor's caches warm, where the two in turns do not.
    pub fn read_ahead(&mut self, paths: impl Iterator<Item = PathBuf>) {
        self.ahead.clear();
        self.buffer.clear();
        for path in paths {
            let start = self.buffer.len();
            self.buffer.extend(path.as_os_str().as_encoded_bytes());
            let middle = self.buffer.len();
            if read_small(&mut self.folders, &path, &mut self.buffer).is_some() {
                let (path, content) = (start..middle, middle..self.buffer.len());
                self.ahead.push_back(Buffered { path, content });
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
type Folder = ();

#[cfg(not(target_os = "linux"))]
fn read_small(_: &mut [Option<Folder>; 2], _: &Path, _: &mut Vec<u8>) -> Option<()> {
    None
}

#[cfg(target_os = "linux")]
mod linux {
    use std::mem::MaybeUninit;
    use std::os::fd::OwnedFd;
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;

    use rustix::fs::{Mode, OFlags, fstatfs, open, openat};

    /// File systems whose reads fall short only at a file's end: ext4, XFS, Btrfs, tmpfs and
    /// overlayfs. A network or FUSE mount promises no such thing.
    const READS_IN_FULL: [u32; 5] = [0xef53, 0x5846_5342, 0x9123_683e, 0x0102_1994, 0x794c_7630];

    const SMALL: usize = 4096;

    pub(super) struct Folder {
        path: Vec<u8>,
        /// `None` where one read is not enough.
        handle: Option<OwnedFd>,
    }

    impl Folder {
        fn open(path: &[u8]) -> Self {
            let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC;
            let reads_in_full = |handle: &OwnedFd| {
                fstatfs(handle).is_ok_and(|system| READS_IN_FULL.contains(&(system.f_type as u32)))
            };
            Self {
                path: path.to_vec(),
                handle: open(path, flags, Mode::empty()).ok().filter(reads_in_full),
            }
        }
    }

    /// Appends the file to `out`, if one read is sure to give all of it.
    pub(super) fn read_small(
        folders: &mut [Option<Folder>; 2],
        path: &Path,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let path = path.as_os_str().as_bytes();
        let (folder, name) = path.split_at(memchr::memrchr(b'/', path)? + 1);
        let is_it = |known: &Option<Folder>| known.as_ref().is_some_and(|it| it.path == folder);
        if !is_it(&folders[0]) {
            folders.swap(0, 1);
        }
        if !is_it(&folders[0]) {
            folders[0] = Some(Folder::open(folder));
        }
        // A link may lead to another file system, so it is read in the ordinary way.
        let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
        let file = openat(
            folders[0].as_ref()?.handle.as_ref()?,
            name,
            flags,
            Mode::empty(),
        )
        .ok()?;
        let mut buffer = [MaybeUninit::uninit(); SMALL];
        let (bytes, spare) = rustix::io::read(file, &mut buffer).ok()?;
        (!spare.is_empty()).then(|| out.extend_from_slice(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_of_every_size_come_whole_from_their_own_folder() {
        let root = tempfile::tempdir().unwrap();
        let mut reader = FileReader::default();
        for size in [0, 1, 4095, 4096, 4097, 70_000] {
            for folder in [b'a', b'b', b'a', b'c', b'b'] {
                let path = root.path().join(format!("{}/same", char::from(folder)));
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(&path, vec![folder; size]).unwrap();
                assert_eq!(reader.read(&path).unwrap(), vec![folder; size]);
            }
        }
        let paths = ["a/same", "b/small", "a/absent", "c/small", "a/small"].map(|name| {
            let path = root.path().join(name);
            if name.ends_with("small") {
                std::fs::write(&path, name).unwrap();
            }
            path
        });
        for asked in [[0, 1, 3, 4], [4, 3, 1, 0], [3, 3, 0, 4]] {
            reader.read_ahead(paths.iter().cloned());
            for path in asked.map(|index| &paths[index]) {
                assert_eq!(reader.read(path).unwrap(), std::fs::read(path).unwrap());
            }
        }
        let absent = reader.read(&root.path().join("a/absent"));
        assert_eq!(absent.unwrap_err().kind(), io::ErrorKind::NotFound);
    }
}
