//! Lists folders, following links, and gives each file its role.

use std::ffi::{OsStr, OsString};
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use super::layout::Layout;
use super::own_files::is_report;
use crate::files::ensure_regular;
use crate::names::{self, Role};
use crate::parallel;
use crate::problem::FileName;
use crate::text::{natural, os_text};

/// One folder.
#[derive(Default)]
pub(super) struct FolderListing {
    pub(super) path: PathBuf,
    /// The path with all links resolved.
    pub(super) real: PathBuf,
    /// What a file's name is prefixed with in reports: empty, or ending in `/`.
    pub(super) prefix: String,
    /// All but the clutter and the settings. Their natural order keeps later passes in step with memory.
    pub(super) files: Vec<ListedFile>,
    /// Where the files that are links lead.
    pub(super) link_targets: Vec<PathBuf>,
    /// Links that lead nowhere, and may once have led to a folder of cases.
    pub(super) dangling: Vec<OsString>,
    pub(super) unreadable: Option<io::Error>,
    subfolders: Vec<Subfolder>,
}

pub(super) struct ListedFile {
    pub(super) name: FileName,
    pub(super) role: Role,
    /// Why it must not be opened.
    pub(super) fault: Option<io::Error>,
}

struct Subfolder {
    name: OsString,
    is_link: bool,
}

/// Lists the folders of one run.
#[derive(Clone, Copy)]
pub(super) struct Lister<'a> {
    pub(super) layout: &'a Layout,
}

impl Lister<'_> {
    /// Lists `path` alone. The file `named` by the user is a case whatever its extension.
    pub(super) fn read(self, path: &Path, prefix: String, named: Option<&OsStr>) -> FolderListing {
        let real = dunce::canonicalize(self.layout.short(path)).unwrap_or_else(|_| path.to_owned());
        self.read_resolved(path.to_owned(), real, prefix, named)
    }

    fn read_resolved(
        self,
        path: PathBuf,
        real: PathBuf,
        prefix: String,
        named: Option<&OsStr>,
    ) -> FolderListing {
        let mut listing = FolderListing {
            real,
            prefix,
            ..FolderListing::default()
        };
        let short = self.layout.short(&path);
        let listed = fs::read_dir(short).and_then(|mut entries| {
            entries.try_for_each(|entry| {
                let entry = entry?;
                listing.add(short, entry.file_name(), entry.file_type()?, named);
                Ok(())
            })
        });
        listing.unreadable = listed.err();
        let may_be_report = |file: &ListedFile| file.fault.is_none() && names::is_csv(&file.name);
        if listing.files.iter().any(may_be_report) {
            let is_kept =
                |file: &ListedFile| !(may_be_report(file) && is_report(&short.join(&*file.name)));
            let mut are_kept = parallel::map(&listing.files, is_kept).into_iter();
            listing.files.retain(|_| are_kept.next() == Some(true));
        }
        natural::sort(&mut listing.files, |file| file.name.as_encoded_bytes());
        FolderListing { path, ..listing }
    }

    /// Lists `root` and all folders below it, one level after another. A link to a folder that it
    /// was reached through, or to one that holds such a folder, is a loop and is left out.
    pub(super) fn walk(self, root: &Path) -> Vec<FolderListing> {
        let mut all = vec![self.read(root, String::new(), None)];
        let mut parents = vec![None];
        let mut level = 0..1;
        while !level.is_empty() {
            let descend = |(parent, subfolder): (usize, &Subfolder)| {
                let FolderListing {
                    path, real, prefix, ..
                } = &all[parent];
                let (path, mut real) = (path.join(&subfolder.name), real.join(&subfolder.name));
                if subfolder.is_link {
                    real = dunce::canonicalize(&real).unwrap_or(real);
                    let mut above = std::iter::successors(Some(parent), |&index| parents[index]);
                    if above.any(|index| all[index].real.starts_with(&real)) {
                        return None;
                    }
                }
                if self.layout.skipped.contains(&real) {
                    return None;
                }
                let prefix = format!("{prefix}{}/", os_text(&subfolder.name));
                Some((Some(parent), self.read_resolved(path, real, prefix, None)))
            };
            let next: Vec<_> = level
                .flat_map(|index| all[index].subfolders.iter().map(move |it| (index, it)))
                .collect();
            let (above, below): (Vec<_>, Vec<_>) = parallel::map(&next, |&it| descend(it))
                .into_iter()
                .flatten()
                .unzip();
            level = all.len()..all.len() + below.len();
            parents.extend(above);
            all.extend(below);
        }
        all
    }
}

impl FolderListing {
    pub(super) fn has(&self, role: Role) -> bool {
        self.files.iter().any(|file| file.role == role)
    }

    /// Whether this is a subfolder that is named like a case, `1.in`, and holds no cases itself.
    pub(super) fn stands_for_a_case(&self) -> bool {
        let named_so = self.path.extension().is_some()
            && self.path.file_name().map(Role::of) == Some(Role::Case);
        named_so && !self.prefix.is_empty() && !self.has(Role::Case) && self.subfolders.is_empty()
    }

    fn add(&mut self, folder: &Path, name: OsString, kind: FileType, named: Option<&OsStr>) {
        let role = match Role::of(&name) {
            Role::Clutter | Role::Other | Role::Data if named == Some(&name) => Role::Case,
            _ if names::is_hidden(&name) => return,
            role => role,
        };
        let mut fault = None;
        if kind.is_dir() {
            return self.subfolders.push(Subfolder {
                name,
                is_link: false,
            });
        } else if !kind.is_file() {
            let path = folder.join(&name);
            let target = fs::metadata(&path);
            if target.as_ref().is_ok_and(fs::Metadata::is_dir) {
                return self.subfolders.push(Subfolder {
                    name,
                    is_link: true,
                });
            }
            match role {
                Role::Other | Role::Data if target.is_err() => self.dangling.push(name.clone()),
                Role::Case | Role::Answer | Role::Data => {
                    self.link_targets.extend(dunce::canonicalize(&path))
                }
                _ => {}
            }
            fault = ensure_regular(target).err();
        }
        if !matches!(role, Role::Settings | Role::Clutter) {
            let name = name.into();
            self.files.push(ListedFile { name, role, fault });
        }
    }
}
