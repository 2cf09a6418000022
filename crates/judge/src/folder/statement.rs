//! Finds the statement that lies with a problem.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Layout;
use crate::files::has_extension;

const FOLDERS: [&str; 3] = ["statement", "problem_statement", "statements"];
const MOST_FILES: usize = 500;

/// The files in a folder such as `statement`, and those named as `problem.md` or `statement.pdf` is.
/// Each is its path within the statement, and where it lies. Links are not followed.
pub fn statement_files(layout: &Layout) -> Vec<[PathBuf; 2]> {
    let is_named_so = |path: &Path| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        matches!(
            name.split(['.', '_', '-']).next(),
            Some("problem" | "statement")
        ) && has_extension(path, &["md", "tex", "pdf", "html"])
    };
    let mut found = Vec::new();
    for problem in layout.problem_folders() {
        let walks = FOLDERS
            .iter()
            .map(|name| (problem.join(name), 4))
            .chain([(problem.to_owned(), 1)]);
        for (folder, depth) in walks.filter(|(folder, _)| !folder.is_symlink()) {
            let files = WalkDir::new(&folder)
                .min_depth(1)
                .max_depth(depth)
                .sort_by_file_name()
                .into_iter()
                .flatten();
            let files = files.filter(|it| {
                it.file_type().is_file() && !it.file_name().as_encoded_bytes().starts_with(b".")
            });
            let files = files
                .map(walkdir::DirEntry::into_path)
                .filter(|path| depth > 1 || is_named_so(path));
            found.extend(
                files
                    .take(MOST_FILES)
                    .map(|path| [path.strip_prefix(&folder).unwrap_or(&path).to_owned(), path]),
            );
        }
    }
    found
}
