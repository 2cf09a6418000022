//! Finds the `gridjudge.toml` files that apply to a folder.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::layout::Layout;
use crate::error::Error;
use crate::exec::system::is_trusted;
use crate::settings::{Layer, Layers, SETTINGS_FILE, read_settings_file};

/// The settings of folders, each file read once.
pub struct SettingsFiles<'a> {
    layout: &'a Layout,
    known: FxHashMap<PathBuf, Layers>,
}

impl<'a> SettingsFiles<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let known = FxHashMap::default();
        Self { layout, known }
    }

    pub fn of_root(layout: &Layout) -> Result<Layers, Error> {
        SettingsFiles::new(layout).of(layout.root())
    }

    /// The files in the absolute `folder` and in all folders above it, the nearest first.
    pub fn of(&mut self, folder: &Path) -> Result<Layers, Error> {
        let unread = folder
            .ancestors()
            .take_while(|it| !self.known.contains_key(*it));
        let unread: Vec<&Path> = unread.collect();
        let nearest_known = folder.ancestors().nth(unread.len());
        let mut layers = nearest_known
            .map(|it| self.known[it].clone())
            .unwrap_or_default();
        for folder in unread.into_iter().rev() {
            if let Some(own) = self.read(folder)? {
                layers = Layers::from(own).over(&layers);
            }
            self.known.insert(folder.to_owned(), layers.clone());
        }
        Ok(layers)
    }

    fn read(&self, folder: &Path) -> Result<Option<Layer>, Error> {
        let file = folder.join(SETTINGS_FILE);
        let file = self.layout.short(&file);
        if !self.layout.is_within_reach(folder) || fs::symlink_metadata(file).is_err() {
            return Ok(None);
        }
        let layer = read_settings_file(file, folder)?;
        let names_programs = layer.programs().next().is_some() || !layer.languages.is_empty();
        // Anyone can leave a settings file in a shared folder above the cases, such as `/tmp`.
        if names_programs && !is_trusted(file, self.layout.root()) {
            let cause = "it names programs to run, but belongs to neither you, root nor the owner of the cases";
            return Err(Error::invalid(file, cause));
        }
        Ok(Some(layer))
    }
}
