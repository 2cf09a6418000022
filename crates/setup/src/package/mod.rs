//! Other judges' formats. A reader gives a [`Draft`], and a writer takes a task of a problem.

mod builder;
mod cms;
mod examples;
mod flat;
mod groups;
mod hydro;
mod icpc;
mod left_out;
mod lemon;
mod library_checker;
mod luogu;
mod paths;
mod polygon;
mod stock;
mod tags;
mod upload;
mod xml;
mod yaml;

use std::path::{Path, PathBuf};

pub use examples::examples_in;

use crate::archive::ZipEntry;
use crate::error::Error;
use crate::files::has_extension;
use crate::problem::{Draft, Task};
use upload::{FilesOf, Upload};

/// The package at `root`, or `None` if that is no package.
pub fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let readers = [
        polygon::read,
        library_checker::read,
        cms::read,
        lemon::read,
        luogu::read,
        hydro::read,
        icpc::read,
    ];
    // The `data` of a LemonLime contest means little without the contest's file beside it. If that
    // cannot be read, it gets a warning later.
    let of_contest = || {
        root.ends_with("data")
            .then(|| lemon::read(crate::files::folder_of(root)).ok())??
    };
    let own = readers
        .iter()
        .find_map(|read| read(root).transpose())
        .transpose()?;
    Ok(own.or_else(of_contest))
}

/// Whether the name is one under which a format that gridjudge reads keeps its settings.
pub fn is_settings_file(path: &Path) -> bool {
    let mut names = [polygon::PROBLEM_FILE]
        .iter()
        .chain(&hydro::CONFIG_FILES)
        .chain(&icpc::SETTINGS_FILES);
    names.any(|name| path.ends_with(name)) || has_extension(path, &["cdf"])
}

/// Whether the settings file `other` is a part of the package that the file `main` describes.
pub fn belong_together(main: &Path, other: &Path) -> bool {
    let is_of_icpc = |file: &Path| icpc::SETTINGS_FILES.iter().any(|name| file.ends_with(name));
    // A problem that Hydro exports has its title in a `problem.yaml` beside `testdata`.
    let is_title = other.ends_with("problem.yaml") && main.iter().any(|part| part == "testdata");
    (is_of_icpc(main) && is_of_icpc(other)) || is_title
}

/// A judge that takes uploads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Format {
    /// The ICPC package of Kattis and DOMjudge
    Icpc,
    /// Hydro's test data
    Hydro,
    /// Luogu's test data
    Luogu,
}

/// What an upload consists of.
pub struct Written {
    /// The entries of the zip, in order.
    pub entries: Vec<ZipEntry>,
    /// What the judge will do differently, or needs to have set by hand.
    pub warnings: Vec<String>,
}

impl Format {
    /// Every case of `task` must have its answer file, and both go into the upload as they are.
    #[doc(hidden)]
    pub fn write(
        self,
        task: &Task,
        files_of: FilesOf,
        statement: &[[PathBuf; 2]],
    ) -> Result<Written, Error> {
        let upload = Upload::of(task, files_of, statement)?;
        let (entries, mut warnings) = match self {
            Self::Icpc => icpc::write(&upload),
            Self::Hydro => hydro::write(&upload),
            Self::Luogu => luogu::write(&upload),
        }?;
        warnings.extend(left_out::warnings(self, &upload));
        Ok(Written { entries, warnings })
    }
}
