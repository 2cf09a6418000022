//! Goes down to the folder that holds the students, and lists their files, unpacking zips on the
//! way. No link is followed out of a student's own folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::decoration::Decoration;
use super::file::{File, Kind, split};
use crate::archive::{Unpacker, is_zip};
use crate::compile::{Languages, is_python_environment};
use crate::error::Error;
use crate::files::{Scratch, WorkFolder};
use crate::interrupt;
use crate::sorting::SharedSort;
use crate::text::{self, natural, os_text};
use crate::text::{is_one_of, shown};

const MOST_IN_FOLDER: usize = 100_000;
const MOST_WRAPPERS: usize = 8;

// The bounds of one submission.
const MOST_FILES: usize = 20_000;
const MOST_SOURCES: usize = 1_000;
const MOST_DEPTH: usize = 24;
const MOST_ZIP_DEPTH: usize = 4;

const SYSTEM_FILES: &str = "__MACOSX Thumbs.db desktop.ini";
const TOOL_FOLDERS: &str = "CMakeFiles __pycache__ node_modules venv site-packages";

/// All that was found in SUBMISSIONS.
pub(super) struct Scan {
    /// The folder that holds the entries.
    pub(super) folder: PathBuf,
    pub(super) label: String,
    /// The names of the lone folders and zips that lead to it. The first may be a student.
    pub(super) wrappers: Vec<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) warnings: Vec<String>,
    pub(super) unpacked: Vec<WorkFolder>,
}

/// A file, a folder or a zip directly in the class's folder.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) name: String,
    /// The name of a student who handed in this.
    pub(super) stem: String,
    pub(super) label: String,
    /// A loose file is the only one of its `files`.
    pub(super) is_loose: bool,
    pub(super) files: Vec<File>,
}

impl Entry {
    pub(super) fn may_be_student(&self) -> bool {
        !self.is_loose || self.files.iter().any(File::may_be_solution)
    }
}

/// A name in a folder, before it is opened.
struct Item {
    path: PathBuf,
    name: String,
    label: String,
    shape: Shape,
}

#[derive(PartialEq, Eq)]
enum Shape {
    Folder,
    Zip,
    File(Kind),
}

impl Item {
    /// The name that a folder or a zip gives to its content.
    fn title(&self) -> String {
        match self.shape {
            Shape::Zip => split(&self.name).0.to_owned(),
            _ => self.name.clone(),
        }
    }

    fn is_content(&self) -> bool {
        !matches!(self.shape, Shape::File(Kind::Other | Kind::Excluded))
    }

    fn to_file(&self, kind: Kind, place: &Place) -> File {
        File {
            path: self.path.clone(),
            root: place.root.clone(),
            label: self.label.clone(),
            folders: place.folders.clone(),
            name: self.name.clone(),
            kind,
            age: 0,
        }
    }
}

/// Where a walk is within a submission.
#[derive(Clone, Default)]
struct Place {
    root: Option<PathBuf>,
    folders: Vec<String>,
    zips: usize,
}

pub(super) struct Scanner<'a> {
    languages: &'a Languages,
    scratch: &'a Scratch,
    not_students: &'a [PathBuf],
    unpacker: Unpacker,
    warnings: Vec<String>,
    unpacked: Vec<WorkFolder>,
    /// How many names the current submission has shown.
    seen: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(
        languages: &'a Languages,
        scratch: &'a Scratch,
        not_students: &'a [PathBuf],
    ) -> Self {
        Self {
            languages,
            scratch,
            not_students,
            unpacker: Unpacker::default(),
            warnings: Vec::new(),
            unpacked: Vec::new(),
            seen: 0,
        }
    }

    pub(super) fn scan(mut self, submissions: &Path) -> Result<Scan, Error> {
        let mut folder = match is_zip(submissions) {
            true => self
                .unpack(submissions, &shown(submissions))
                .map_err(|cause| Error::invalid(submissions, cause))?,
            false => dunce::canonicalize(submissions).map_err(Error::reading(submissions))?,
        };
        if !folder.is_dir() {
            return Err(Error::invalid(
                submissions,
                "the submissions must be a folder or a zip",
            ));
        }
        let mut label = shown(submissions).trim_end_matches('/').to_owned();
        let mut items = self
            .list(&folder, &label, None)
            .map_err(Error::reading(submissions))?;
        let zip_name = submissions
            .file_stem()
            .filter(|_| is_zip(submissions))
            .map(name_of);
        let (mut wrappers, mut warnings) = (Vec::new(), Vec::new());
        for depth in 0..MOST_WRAPPERS {
            let contest = self.contestants(&folder, &items);
            let is_contest = contest.is_some();
            let Some(inner) = contest.or_else(|| lone(&items)) else {
                break;
            };
            let Ok(inner_folder) = self.open(inner) else {
                break;
            };
            let Ok(inner_items) = self.list(&inner_folder, &inner.label, None) else {
                break;
            };
            let beside = items.iter().filter(|item| {
                item.path != inner.path && item.shape != Shape::File(Kind::Excluded)
            });
            for item in beside.filter(|item| !is_contest || !is_part_of_contest(item)) {
                warnings.push(format!(
                    "passed over {}: it is outside {}",
                    item.label, inner.label
                ));
            }
            // The folder that a zip is named after was packed whole, and is the class.
            if depth > 0 || zip_name.as_ref() != Some(&inner.name) {
                wrappers.push(inner.title());
            }
            label.clone_from(&inner.label);
            (folder, items) = (inner_folder, inner_items);
            if is_contest {
                wrappers.clear();
                break;
            }
        }
        let mut entries = Vec::with_capacity(items.len());
        for item in &items {
            if item.shape == Shape::File(Kind::Excluded) && self.languages.knows(&item.path) {
                warnings.push(format!(
                    "passed over {}: it belongs to the problem",
                    item.label
                ));
            }
            entries.push(self.entry(item));
            interrupt::check().map_err(Error::interrupted)?;
        }
        warnings.append(&mut self.warnings);
        Ok(Scan {
            folder,
            label,
            wrappers,
            entries,
            warnings,
            unpacked: self.unpacked,
        })
    }

    /// The `source` folder, if `folder` is a LemonLime contest.
    fn contestants<'i>(&self, folder: &Path, items: &'i [Item]) -> Option<&'i Item> {
        let source = items
            .iter()
            .find(|item| item.name == "source" && item.shape == Shape::Folder)?;
        let has_folders = |inner: Vec<Item>| inner.iter().any(|item| item.shape == Shape::Folder);
        let is_contest = items
            .iter()
            .any(|item| is_one_of(split(&item.name).1, "cdf"))
            || (folder.join("data").is_dir()
                && self
                    .list(&source.path, &source.label, None)
                    .is_ok_and(has_folders));
        is_contest.then_some(source)
    }

    fn entry(&mut self, item: &Item) -> Entry {
        self.unpacker.start_ration();
        self.seen = 0;
        let mut files = Vec::new();
        self.walk(item, &Place::default(), &mut files);
        if self.seen > MOST_FILES
            || files.iter().filter(|file| file.is_source()).count() > MOST_SOURCES
        {
            let reason = format!("more than {MOST_FILES} files or {MOST_SOURCES} sources");
            files = vec![item.to_file(Kind::Doubtful(reason), &Place::default())];
        }
        let is_loose = matches!(item.shape, Shape::File(_));
        let stem = files
            .first()
            .filter(|_| is_loose)
            .map_or_else(|| item.title(), |file| file.stem().to_owned());
        Entry {
            name: item.name.clone(),
            stem,
            label: item.label.clone(),
            is_loose,
            files,
        }
    }

    /// Adds `item`, or all the files in it, to `files`.
    fn walk(&mut self, item: &Item, place: &Place, files: &mut Vec<File>) {
        self.seen += 1;
        let is_archive = item.shape == Shape::Zip;
        let opened = match &item.shape {
            _ if self.seen > MOST_FILES => return,
            Shape::File(kind) => Err(kind.clone()),
            _ if place.folders.len() >= MOST_DEPTH
                || (is_archive && place.zips >= MOST_ZIP_DEPTH) =>
            {
                Err(Kind::doubtful("nested too deeply"))
            }
            _ => self.enter(item, place).map_err(Kind::Doubtful),
        };
        match opened {
            Err(kind) => files.push(item.to_file(kind, place)),
            Ok((inner, items)) => {
                for item in &items {
                    self.walk(item, &inner, files);
                }
            }
        }
    }

    /// Lists a folder or a zip of a student's, and says where that leads.
    fn enter(&mut self, item: &Item, place: &Place) -> Result<(Place, Vec<Item>), String> {
        let folder = self.open(item)?;
        let is_archive = item.shape == Shape::Zip;
        let mut inner = place.clone();
        inner
            .folders
            .extend(place.root.is_some().then(|| item.title()));
        inner.zips += usize::from(is_archive);
        if is_archive || inner.root.is_none() {
            inner.root = Some(folder.clone());
        }
        let items = self.list(&folder, &item.label, inner.root.as_deref());
        Ok((inner, items.map_err(|cause| cause.to_string())?))
    }

    /// The folder that holds the content of a folder or a zip.
    fn open(&mut self, item: &Item) -> Result<PathBuf, String> {
        match item.shape {
            Shape::Zip => self.unpack(&item.path, &item.label),
            _ => Ok(item.path.clone()),
        }
    }

    /// Messages name the zip by its `label`, since its path may be in the scratch folder.
    fn unpack(&mut self, zip: &Path, label: &str) -> Result<PathBuf, String> {
        let folder = self.scratch.folder().map_err(|cause| cause.to_string())?;
        let warning = self
            .unpacker
            .unpack(zip, folder.path())
            .map_err(|error| error.cause().to_string())?;
        self.warnings
            .extend(warning.map(|it| format!("{label}: {}", it.cause())));
        let path = folder.path().to_owned();
        self.unpacked.push(folder);
        Ok(path)
    }

    /// What is in `folder`, in natural order. Links count only if they lead to a file in `root`.
    fn list(&self, folder: &Path, label: &str, root: Option<&Path>) -> io::Result<Vec<Item>> {
        let mut items = Vec::new();
        for (count, found) in fs::read_dir(folder)?.enumerate() {
            interrupt::check()?;
            if count == MOST_IN_FOLDER {
                return Err(io::Error::other(format!(
                    "it holds more than {MOST_IN_FOLDER} files"
                )));
            }
            let found = found?;
            let (path, name) = (found.path(), name_of(&found.file_name()));
            // The name of a student or a group in a download may start with a full stop.
            let is_hidden = name.starts_with("._")
                || (name.starts_with('.') && Decoration::of(&name).is_none());
            if !is_hidden && !is_one_of(&name, SYSTEM_FILES) {
                let shape = self.shape(&path, &name, found.file_type()?, root);
                items.push(Item {
                    path,
                    label: format!("{label}/{name}"),
                    name,
                    shape,
                });
            }
        }
        items.order_by(|a, b| natural::compare(&a.name, &b.name).then_with(|| a.path.cmp(&b.path)));
        Ok(items)
    }

    fn shape(&self, path: &Path, name: &str, kind: fs::FileType, root: Option<&Path>) -> Shape {
        let is_excluded = |path: &Path| self.not_students.iter().any(|other| other == path);
        let is_own =
            |real: PathBuf| root.is_some_and(|root| real.starts_with(root)) && !is_excluded(&real);
        let is_tool_folder = || {
            is_one_of(name, TOOL_FOLDERS)
                || name.starts_with("cmake-build-")
                || (root.is_some() && is_python_environment(path))
        };
        if is_excluded(path) || (kind.is_dir() && is_tool_folder()) {
            Shape::File(Kind::Excluded)
        } else if kind.is_dir() {
            Shape::Folder
        } else if kind.is_symlink() && !dunce::canonicalize(path).is_ok_and(is_own) {
            Shape::File(Kind::doubtful("a link that leads out of the submission"))
        } else if is_zip(path) {
            Shape::Zip
        } else if path.is_file() {
            Shape::File(Kind::of(path, name, self.languages))
        } else {
            Shape::File(Kind::doubtful("not a regular file"))
        }
    }
}

/// The folder or zip that is all there is, unless a course system has named it for a student.
fn lone(items: &[Item]) -> Option<&Item> {
    let is_decorated = |item: &Item| Decoration::of(&item.name).is_some();
    let mut content = items
        .iter()
        .filter(|item| item.is_content() || is_decorated(item));
    let first = content.next()?;
    let is_closed = matches!(first.shape, Shape::Folder | Shape::Zip);
    (is_closed && content.next().is_none() && !is_decorated(first)).then_some(first)
}

fn is_part_of_contest(item: &Item) -> bool {
    item.name == "data" || is_one_of(split(&item.name).1, "cdf")
}

/// A name on disk as text, with escapes if it is valid in no encoding.
fn name_of(name: &OsStr) -> String {
    let decoded = text::decode(name.as_encoded_bytes());
    if decoded.is_damaged {
        os_text(name).into_owned()
    } else {
        decoded.text.into_owned()
    }
}
