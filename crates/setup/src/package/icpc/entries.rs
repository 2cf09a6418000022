//! The files of a package that is being written, and what the format cannot hold.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::archive::ZipEntry;
use crate::error::{Error, ErrorKind};
use crate::exec::formats::starts_as_program;
use crate::files::{Data, has_extension};
use crate::package::paths::slashed;
use crate::problem::TaskCase;
use crate::settings::CaseSettings;

/// The files of the package so far.
#[derive(Default)]
pub(super) struct Entries(pub(super) Vec<ZipEntry>);

impl Entries {
    pub(super) fn add(&mut self, name: String, data: Data, is_executable: bool) {
        self.0.push(ZipEntry {
            name,
            data,
            is_executable,
        });
    }

    pub(super) fn text(&mut self, name: impl Into<String>, text: &str) {
        self.add(name.into(), text.to_owned().into(), false);
    }

    pub(super) fn script(&mut self, name: String, text: &str) {
        self.add(name, text.to_owned().into(), true);
    }

    /// Adds `files` as they are.
    pub(super) fn files(&mut self, folder: &str, files: &[(PathBuf, Vec<u8>)]) {
        for (name, bytes) in files {
            let is_executable = name.extension().is_none() || starts_as_program(bytes);
            self.add(
                format!("{folder}/{}", slashed(name)),
                Data::Bytes(bytes.clone()),
                is_executable,
            );
        }
    }

    /// Adds a program for the judge to build, laid out so that the judge finds where it starts.
    pub(super) fn program(&mut self, folder: &str, files: &[(PathBuf, Vec<u8>)]) {
        let has = |wanted: &str| files.iter().any(|(name, _)| name == Path::new(wanted));
        let mut files = files.to_vec();
        if let Some((main, _)) = files.first_mut().filter(|_| !has("build") && !has("run")) {
            if main.extension().is_none() {
                *main = "run".into();
            } else if has_extension(main, &["py"]) && !has("main.py") {
                main.set_file_name("main.py");
            }
        }
        self.files(folder, &files);
        if !has("build") && files.iter().any(|(name, _)| name == Path::new("run")) {
            self.script(format!("{folder}/build"), "#!/bin/sh\n");
        }
    }
}

pub(super) fn refusal(what: impl Display) -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("an ICPC package cannot hold {what}"),
    )
}

/// The one value that a setting has for all cases. `what` names it, in the plural.
pub(super) fn same_for_all<T: PartialEq>(
    cases: &[TaskCase],
    what: &str,
    setting: impl Fn(&CaseSettings) -> T,
) -> Result<T, Error> {
    let first = cases
        .first()
        .ok_or_else(|| refusal("a problem with no cases"))?;
    let value = setting(first.settings);
    match cases.iter().find(|case| setting(case.settings) != value) {
        Some(other) => Err(refusal(format!(
            "different {what} for different cases, as {} and {} have",
            first.name, other.name
        ))),
        None => Ok(value),
    }
}

/// `name` in the letters that every judge allows in a file's name.
pub(super) fn plain_name(name: &str) -> String {
    let plain: String = name
        .chars()
        .take(100)
        .map(|it| if it.is_ascii_alphanumeric() { it } else { '_' })
        .collect();
    if plain.is_empty() {
        "_".to_owned()
    } else {
        plain
    }
}
