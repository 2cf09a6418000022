//! Adds to a program what its language's own tools would find in its project: modules and data files.

use std::path::{Path, PathBuf};

use super::bundle::{Bundle, SourceFile};
use super::companions::MOST_FILES;
use super::java;
use super::language::Languages;
use super::project::{self, CargoPackage};
use super::source::read;
use crate::files::{folder_of, has_extension};

const MOST_DATA_FILES: usize = 50;
const NOT_DOWNLOADED: &str = "its project has dependencies, which are not downloaded";

/// A folder that is all one author's.
pub(super) struct OwnFolder<'a> {
    pub(super) root: PathBuf,
    pub(super) all: &'a [PathBuf],
    pub(super) languages: &'a Languages,
    /// The problem's own programs, with links resolved.
    pub(super) withheld: &'a [PathBuf],
}

/// How a program lies in its project.
#[derive(Default)]
pub(super) struct Placement {
    /// The folder that paths in the program start from, if it needs one.
    pub(super) top: Option<PathBuf>,
    /// Whether Python has to start it as a part of a package.
    pub(super) is_in_package: bool,
}

impl OwnFolder<'_> {
    pub(super) fn complete(&self, bundle: &mut Bundle) -> Placement {
        let (main, dialect) = (bundle.files[0].name.clone(), bundle.language.dialect);
        let is_stock = bundle.language.is_stock;
        let manifest = |name| project::manifest(&main, &self.root, name).filter(|_| is_stock);
        let (mut top, mut package) = (project::top_folder(&main, &self.root).to_owned(), None);
        match dialect.name {
            "go" => {
                if let Some(module) = manifest("go.mod") {
                    self.add_go_module(&module, bundle);
                    top = folder_of(&module).to_owned();
                }
            }
            "rust" => {
                if let Some(manifest) = manifest("Cargo.toml") {
                    let package = CargoPackage::read(&manifest);
                    bundle.library = package.library.filter(|it| it.root.starts_with(&top));
                    bundle.doubt = package.has_dependencies.then(|| NOT_DOWNLOADED.to_owned());
                }
            }
            "python" => {
                let code = dialect.syntax.code_of(&bundle.files[0].bytes);
                package = project::python_package(&main, &code, &self.root);
                top = package.map_or(top, |it| folder_of(it).to_owned());
            }
            _ => {}
        }

        // What lies with the main file comes first, since only so many files are taken.
        let (near, far): (Vec<&PathBuf>, Vec<&PathBuf>) = self
            .all
            .iter()
            .filter(|path| {
                path.starts_with(&top) && bundle.files.iter().all(|it| it.name != **path)
            })
            .partition(|path| path.starts_with(folder_of(&main)));
        let others = || near.iter().chain(&far);
        let finds_modules = matches!(dialect.name, "rust" | "python" | "javascript");
        // A stray `random.py` above `src` must not stand in for Python's own.
        let is_stray = |path: &Path| {
            dialect.name == "python"
                && package.is_none()
                && folder_of(path) == top
                && folder_of(&main) != top
        };
        let modules = others()
            .filter(|path| !is_stray(path))
            .filter(|path| finds_modules && has_extension(path, dialect.extensions))
            .take(MOST_FILES)
            .filter_map(|path| self.file(path))
            .map(|it| SourceFile::of_text(it.name, it.bytes, false, dialect));
        let data = others()
            .filter(|path| project::is_data(path, self.languages))
            .take(MOST_DATA_FILES)
            .filter_map(|path| self.file(path));
        bundle.extras = modules.chain(data).collect();
        if dialect.name == "java" {
            bundle.extras = as_java_finds_them(&bundle.extras, &bundle.files[0], &top);
        }
        Placement {
            top: (package.is_some() || !bundle.extras.is_empty()).then_some(top),
            is_in_package: package.is_some(),
        }
    }

    fn add_go_module(&self, module: &Path, bundle: &mut Bundle) {
        // Go finds the packages in other folders by itself.
        let folder = folder_of(&bundle.files[0].name).to_owned();
        for file in &mut bundle.files {
            file.is_unit &= folder_of(&file.name) == folder;
        }
        if let Some(mut file) = self.file(module) {
            let text = project::for_any_go(&String::from_utf8_lossy(&file.bytes));
            let has_dependencies = text.lines().any(|line| line.starts_with("require"));
            bundle.doubt = has_dependencies.then(|| NOT_DOWNLOADED.to_owned());
            file.bytes = text.into_bytes();
            bundle.files.push(file);
        }
    }

    /// The file at `path`, unless that leads out of the folder or to a program of the problem's.
    fn file(&self, path: &Path) -> Option<SourceFile> {
        let real = dunce::canonicalize(path)
            .ok()
            .filter(|it| it.starts_with(&self.root) && !self.withheld.contains(it))?;
        Some(SourceFile::as_it_is(path.to_owned(), read(&real).ok()?))
    }
}

/// Java's sources are laid out anew. So each of the `data` files is put under every path that a
/// program may know it by: from the `main` file, on the class path, and from the `top` of the project.
fn as_java_finds_them(data: &[SourceFile], main: &SourceFile, top: &Path) -> Vec<SourceFile> {
    let sources = java::top_of_sources(main);
    let resources = sources.with_file_name("resources");
    let paths: Vec<&Path> = data.iter().map(|it| it.name.as_path()).collect();
    let starts = [folder_of(&main.name), sources, &resources, top];
    let copy = |(name, index): (&Path, usize)| {
        SourceFile::as_it_is(name.to_owned(), data[index].bytes.clone())
    };
    project::under_each_name(&paths, &starts)
        .into_iter()
        .map(copy)
        .collect()
}
