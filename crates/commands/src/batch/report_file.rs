//! Where a report may be written: anywhere writable that holds no test data and no program.

use std::path::Path;

use super::open::Batch;
use crate::compile::{Languages, is_header};
use crate::error::Error;
use crate::files::{self, Data, Identity, Target, has_extension, has_hard_links};
use crate::folder::{Role, is_report};
use crate::judge::Program;
use crate::package;
use crate::settings::Settings;
use crate::text::shown;

/// A path that a report can safely be written to.
#[derive(Debug)]
pub struct ReportFile(Target);

impl Batch {
    /// Keeps reports from replacing the files of `program`.
    #[must_use]
    pub fn sparing(self, program: Option<&Program>) -> Self {
        Self {
            spared: program.map(Program::files).unwrap_or_default(),
            ..self
        }
    }

    /// Checks, before any work, that a report can be written at `path` and beside those `taken`.
    ///
    /// # Errors
    ///
    /// If the path cannot be written, or leads to test data, a program or one of the other reports.
    pub fn report_file(&self, path: &Path, taken: &[&ReportFile]) -> Result<ReportFile, Error> {
        let refuse = |what: &str| {
            Err(Error::refused(format!(
                "{} is {what}; put the report elsewhere",
                shown(path)
            )))
        };
        if self.is_program(path) {
            return refuse("a program of this run");
        }
        if path.is_file() && self.is_code_or_settings(path) {
            return refuse("a source or a settings file");
        }
        if self.location.is_zip_at(path) {
            return refuse("the zip of the cases");
        }
        let target = Target::probe(path)?;
        match &target.real {
            Some(real) if self.is_test_data(real) => {
                refuse("a case, an answer or a settings file, or would be taken for one")
            }
            Some(_) if taken.iter().any(|other| other.0.real == target.real) => Err(
                Error::refused(format!("both reports would be written to {}", shown(path))),
            ),
            _ => Ok(ReportFile(target)),
        }
    }

    /// As [`report_file`](Self::report_file), for a CSV report at a path that the user did not choose.
    ///
    /// # Errors
    ///
    /// Also if a file is there that is no earlier report.
    pub fn default_report_file(&self, path: &Path) -> Result<ReportFile, Error> {
        if path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
            && !is_report(path)
        {
            return Err(Error::invalid(
                path,
                "it is no earlier report, so it is not replaced; name the report with --report",
            ));
        }
        self.report_file(path, &[])
    }

    /// Whether the name is that of a program's source or a package's settings, which no report has.
    fn is_code_or_settings(&self, path: &Path) -> bool {
        let mut languages = self.draft.settings().map(|layers| layers.languages());
        package::is_settings_file(path)
            || has_extension(path, &["inc", "sh", "yaml", "yml", "ini"])
            || is_header(path)
            || Languages::default().knows(path)
            || languages.any(|it| it.knows(path))
    }

    fn is_program(&self, path: &Path) -> bool {
        let mut programs = self
            .draft
            .programs()
            .chain(self.spared.iter().map(AsRef::as_ref));
        let identity = Identity::of(path).filter(|_| path.is_file());
        identity.is_some() && programs.any(|program| Identity::of(program) == identity)
    }

    /// In the folders of the batch, any name of a case or an answer counts. Elsewhere only a file that
    /// exists does, if its name or its content is that of test data.
    fn is_test_data(&self, real: &Path) -> bool {
        let footprint = &self.draft.footprint;
        let is_inside = real
            .parent()
            .is_some_and(|folder| footprint.folders.contains(folder));
        let is_hard_link_to_data =
            || real.metadata().is_ok_and(|it| has_hard_links(&it)) && self.draft.has_file(real);
        let reads_as_case = || {
            files::read_file(real).is_ok_and(|bytes| Settings::default().read_case(&bytes).is_ok())
        };
        match Role::of(real.file_name().unwrap_or_default()) {
            _ if footprint.link_targets.contains(real) || is_hard_link_to_data() => true,
            Role::Settings => true,
            Role::Data if is_inside && real.exists() && self.draft.has_file(real) => true,
            Role::Case if has_extension(real, &["csv"]) && !real.exists() => false,
            Role::Case if has_extension(real, &["csv"]) && is_report(real) => false,
            Role::Case | Role::Answer if is_inside => true,
            _ if !real.exists() || is_report(real) => false,
            Role::Answer => true,
            Role::Case | Role::Data | Role::Other | Role::Clutter => {
                has_extension(real, &["in"]) || reads_as_case()
            }
        }
    }
}

impl ReportFile {
    pub(super) fn write(&self, content: &Data) -> Result<(), Error> {
        files::replace(&[(&self.0, content)])
    }

    /// Writes each report to its file. If one cannot be written, no regular file is touched.
    ///
    /// # Errors
    ///
    /// If a report cannot be written. A pipe whose reader is gone is no error.
    pub fn write_all(reports: &[(&Self, &[u8])]) -> Result<(), Error> {
        let contents: Vec<Data> = reports
            .iter()
            .map(|(_, bytes)| Data::Bytes(bytes.to_vec()))
            .collect();
        let targets = reports.iter().map(|(file, _)| &file.0);
        files::replace(&targets.zip(&contents).collect::<Vec<_>>())
    }
}
