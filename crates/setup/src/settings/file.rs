//! Reads a `gridjudge.toml`, and adds keys to one.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::layer::{Layer, Origin, PuzzleChoice};
use super::plan::Plan;
use super::subtasks::SubtaskFile;
use crate::error::{CaseError, Error};
use crate::files::{Data, Target, folder_of, read_settings, replace};
use crate::names::SETTINGS_FILE;
use crate::text::{self, Place};

/// Parsing TOML takes some thirty times the file's size in memory.
pub const LARGEST_SETTINGS: usize = 2 << 20;

/// `file` is the path to open and to show, and `folder` the absolute path of its folder.
pub fn read_settings_file(file: &Path, folder: &Path) -> Result<Layer, Error> {
    let text = read_settings(file, LARGEST_SETTINGS)?;
    let layer: Layer = toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let place = Place::after(before.unwrap_or_default());
        CaseError::in_text(file, place.error(error.message()))
    })?;
    let mut layer = layer
        .checked()
        .map_err(|cause| Error::invalid(file, cause))?;
    layer.origin = Origin::SettingsFile(file.to_owned());

    let jury = layer.checker.iter_mut().chain(&mut layer.interactor);
    let jury = jury
        .chain(&mut layer.validators)
        .map(|it| &mut it.source.path);
    let rule_file = match &mut layer.puzzle {
        Some(PuzzleChoice::RuleFile(path)) => Some(path),
        _ => None,
    };
    let others = [
        layer.reference.as_mut(),
        layer.generator.as_mut(),
        rule_file,
    ];
    for path in jury
        .chain(others.into_iter().flatten())
        .chain(layer.files.iter_mut().flatten())
        .chain(
            layer
                .grader
                .iter_mut()
                .flat_map(|it| &mut it.files)
                .map(|it| &mut it.path),
        )
    {
        *path = file.parent().unwrap_or(file).join(&path);
    }
    if !layer.subtask.is_empty() {
        let subtasks = SubtaskFile::new(file, folder, std::mem::take(&mut layer.subtask));
        layer.subtasks = Some(Arc::new(
            subtasks.map_err(|cause| Error::invalid(file, cause))?,
        ));
    }
    if !layer.plan_entries.is_empty() {
        let plan = Plan::new(file, folder, std::mem::take(&mut layer.plan_entries));
        layer.plan = Some(Arc::new(plan.map_err(|cause| Error::invalid(file, cause))?));
    }
    Ok(layer)
}

/// Keys to put at the top of a settings file, which need not exist yet.
pub struct NewKeys {
    file: PathBuf,
    written: toml::Table,
    new: Vec<(&'static str, String)>,
}

impl NewKeys {
    pub fn for_folder(folder: &Path) -> Result<Self, Error> {
        let file = folder.join(SETTINGS_FILE);
        Ok(Self {
            written: text_of(&file)?.parse().unwrap_or_default(),
            file,
            new: Vec::new(),
        })
    }

    pub fn is_written(&self, key: &str) -> bool {
        self.written.contains_key(key)
    }

    /// A key that the file has already keeps its value.
    pub fn add(&mut self, key: &'static str, value: Option<String>) {
        let value = value.filter(|_| !self.is_written(key));
        self.new.extend(value.map(|value| (key, value)));
    }

    /// Writes the keys, and returns a note that names them if there are any.
    pub fn write(&self) -> Result<Option<String>, Error> {
        if self.new.is_empty() {
            return Ok(None);
        }
        let line = |(key, value): &(&str, String)| {
            let value = value.replace('\\', "\\\\").replace('"', "\\\"");
            format!("{key} = \"{}\"\n", text::escape(&value, char::is_control))
        };
        let lines: String = self.new.iter().map(line).collect();
        let folder = folder_of(&self.file);
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        // Another run into the same folder may have added them meanwhile.
        let written = text_of(&self.file)?;
        if !written.starts_with(&lines) {
            replace(&[(&Target::probe(&self.file)?, &Data::from(lines + &written))])?;
        }
        let keys: Vec<&str> = self.new.iter().map(|(key, _)| *key).collect();
        let (file, keys) = (text::shown(&self.file), keys.join(", "));
        Ok(Some(format!(
            "{file} now sets {keys}, so that check needs no flags"
        )))
    }
}

fn text_of(file: &Path) -> Result<String, Error> {
    match file.exists() {
        true => read_settings(file, LARGEST_SETTINGS),
        false => Ok(String::new()),
    }
}
