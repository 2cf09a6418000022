//! The folder that a solution runs in.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use std::time::{Duration, SystemTime};
use std::{env, io};

use super::Judge;
use super::test::Test;
use crate::compile::Executable;
use crate::exec::system::{HAS_LINKS, link};
use crate::files::{WorkFolder, is_binary};
use crate::parallel::locked;
use crate::settings::FileIo;
use crate::text::os_text;

/// Where a link is a copy, a larger file is left out unless the command names it.
const LARGEST_COPY: u64 = 256 << 10;

/// Where one run takes place.
pub(super) struct Workplace {
    /// `None` for the current folder.
    pub(super) folder: Option<WorkFolder>,
    /// The bytes that were put into it.
    pub(super) given: u64,
    began: SystemTime,
}

impl Judge {
    /// A build gets an empty folder. A command runs in the current one, unless it could harm the
    /// data there or needs files of its own: then it gets a folder of links to what is there.
    pub(super) fn workplace(
        &self,
        executable: &Executable,
        test: &Test,
        io: &FileIo,
    ) -> io::Result<Workplace> {
        let mut place = Workplace {
            folder: None,
            given: 0,
            began: SystemTime::now(),
        };
        if executable.words().is_some()
            && self.data_here.is_empty()
            && !io.uses_files()
            && test.settings.files.is_empty()
            && test.pass.is_none()
        {
            return Ok(place);
        }
        let folder = match executable.words() {
            Some(words) => {
                let folder = match HAS_LINKS {
                    true => self.scratch.folder_in(&self.mirror_parent_folders()?)?,
                    false => self.scratch.folder()?,
                };
                self.link_all_but_data(&folder, words, io)?;
                folder
            }
            None => self.scratch.folder()?,
        };
        let given = test
            .settings
            .files
            .iter()
            .chain(test.pass.iter().flat_map(|it| &it.state))
            .filter_map(|file| Some((Path::new(file.file_name()?), file)));
        // The problem's files come last, and so win over a student's own.
        let own = executable.data_files().iter();
        let own = own.map(|file| (file.name.as_path(), &file.original));
        for (name, file) in own.chain(given) {
            let is_io = [&io.input, &io.output]
                .into_iter()
                .flatten()
                .any(|own| name.starts_with(own));
            if !is_io {
                let copy = folder.join(name);
                fs::create_dir_all(crate::files::folder_of(&copy))?;
                // For a command it may be a link, which must not be written through.
                let _ = fs::remove_file(&copy).or_else(|_| fs::remove_dir_all(&copy));
                place.given += io::copy(&mut File::open(file)?, &mut File::create_new(copy)?)?;
            }
        }
        if let Some(name) = &io.input {
            test.input
                .write_to(&mut File::create_new(folder.join(name))?)?;
            place.given += test.input.size()?;
        }
        place.folder = Some(folder);
        Ok(place)
    }

    /// Rebuilds the folders above the current one out of links, so that paths with `..` work. Returns
    /// the copy of its parent. This is done once.
    fn mirror_parent_folders(&self) -> io::Result<PathBuf> {
        let mut made = locked(&self.parent_mirror);
        if let Some(mirror) = &*made {
            return Ok(mirror.clone());
        }
        let here = env::current_dir()?;
        let above: Vec<&Path> = here.ancestors().skip(1).collect();
        let mut mirror = self.scratch.path()?.join("above");
        fs::create_dir_all(&mirror)?;
        for (level, &folder) in above.iter().enumerate().rev() {
            let next = level
                .checked_sub(1)
                .and_then(|below| above[below].file_name());
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if next != Some(&entry.file_name()) {
                    link(&entry.path(), &mirror.join(entry.file_name()))?;
                }
            }
            mirror.extend(next);
            fs::create_dir_all(&mirror)?;
        }
        Ok(made.insert(mirror).clone())
    }

    /// Links to what is in the current folder, so that relative paths work. A case or an answer is
    /// left out, or copied if the command names it.
    fn link_all_but_data(
        &self,
        folder: &WorkFolder,
        words: &[OsString],
        io: &FileIo,
    ) -> io::Result<()> {
        let is_io = |name: &OsStr| {
            [&io.input, &io.output]
                .into_iter()
                .flatten()
                .any(|own| name == own.as_str())
        };
        for entry in fs::read_dir(env::current_dir()?)? {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            let is_named = || {
                words
                    .iter()
                    .any(|word| Path::new(word).file_name() == Some(&name))
            };
            let is_worth_a_copy = || {
                path.metadata()
                    .is_ok_and(|it| it.is_file() && (it.len() <= LARGEST_COPY || is_named()))
            };
            if is_io(&name) || !(HAS_LINKS || is_worth_a_copy()) {
                continue;
            } else if !self.data_here.contains(&name) || is_binary(&path) {
                link(&path, &folder.join(name))?;
            } else if is_named() {
                fs::copy(&path, folder.join(name))?;
            }
        }
        Ok(())
    }
}

impl Workplace {
    pub(super) fn path(&self) -> Option<&Path> {
        self.folder.as_ref().map(WorkFolder::path)
    }

    /// The regular file `name` that the solution left.
    pub(super) fn open(&self, name: &str) -> io::Result<Option<File>> {
        let path = self.path().unwrap_or(Path::new("")).join(name);
        let is_regular = fs::symlink_metadata(&path).is_ok_and(|found| found.is_file());
        Ok(is_regular.then(|| File::open(path).ok()).flatten())
    }

    /// The name of a `NAME.out` that the solution wrote.
    pub(super) fn written_output(&self) -> Option<String> {
        // A file's time comes from a coarser clock.
        let since = self.began - Duration::from_millis(20);
        let entries = fs::read_dir(self.path().unwrap_or(Path::new(".")))
            .ok()?
            .flatten();
        let is_new = |file: &fs::DirEntry| {
            file.metadata()
                .is_ok_and(|it| it.is_file() && it.modified().is_ok_and(|at| at >= since))
        };
        let outputs = entries.filter(|file| {
            file.path()
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("out"))
        });
        let written = outputs
            .filter(is_new)
            .filter(|file| !is_binary(&file.path()));
        written
            .map(|file| os_text(&file.file_name()).into_owned())
            .min()
    }
}
