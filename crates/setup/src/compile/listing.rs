//! The files in an author's folder. With a source for each of many tasks in it, it is still read only once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::source::{files_below, read};
use super::table::Dialect;
use crate::files::has_extension;
use crate::parallel::locked;

#[derive(Default)]
pub(super) struct Listing {
    pub(super) all: Vec<PathBuf>,
    /// The sources that may be built along with any program in the language, since they are none themselves.
    pub(super) parts: Vec<PathBuf>,
}

/// By folder and language.
#[derive(Default)]
pub(super) struct Listings(Mutex<FxHashMap<(PathBuf, &'static str), Arc<Listing>>>);

impl Listings {
    pub(super) fn of(&self, root: &Path, dialect: &Dialect) -> Arc<Listing> {
        let (key, known) = ((root.to_owned(), dialect.name), || locked(&self.0));
        if let Some(listing) = known().get(&key) {
            return Arc::clone(listing);
        }
        let all = files_below(root);
        // A Java class may have a `main` of its own, and still be used by another.
        let is_program = |path: &Path| {
            dialect.name != "java"
                && read(path).is_ok_and(|it| (dialect.has_entry)(&dialect.syntax.code_of(&it)))
        };
        let is_part = |path: &&PathBuf| {
            dialect.compile.contains("{sources}")
                && has_extension(path, dialect.extensions)
                && !path.to_string_lossy().ends_with("_test.go")
                && !is_program(path)
        };
        let parts = all.iter().filter(is_part).cloned().collect();
        Arc::clone(
            known()
                .entry(key)
                .or_insert(Arc::new(Listing { all, parts })),
        )
    }
}
