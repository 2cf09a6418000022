//! Collects the files that belong to a source. They are all that its compiler gets to see.

use std::path::{Path, PathBuf};

use super::bundle::{Bundle, EXE, SourceFile, rename};
use super::companions::{MOST_FILES, with_companions};
use super::entry::{entry_points, is_called_main};
use super::error::BuildError;
use super::java;
use super::language::Language;
use super::listing::Listings;
use super::own_folder::{OwnFolder, Placement};
use super::settings::BuildSettings;
use super::source::{Reach, Source, files_below, read};
use super::table::PLAIN;
use super::template::Template;
use crate::exec::formats::{interpreter_words, script_line, starts_as_program};
use crate::files::{folder_of, is_executable};
use crate::text::shown;

/// `withheld` are the problem's own programs, with links resolved. No other source gets them.
pub(super) fn gather(
    source: &Source,
    settings: &BuildSettings,
    withheld: &[PathBuf],
    listings: &Listings,
) -> Result<Bundle, BuildError> {
    let languages = &settings.languages;
    if source.path.is_dir() {
        return gather_folder(&source.path, settings);
    }
    let (bytes, name) = (
        read(&source.path)?,
        source.path.file_name().unwrap_or_default(),
    );
    let title = shown(name.as_ref());
    let Some(language) = languages.of(&source.path) else {
        return as_it_is(&source.path, bytes, title);
    };
    let main = dunce::canonicalize(folder_of(&source.path))
        .map_err(BuildError::unusable)?
        .join(name);
    let root = match &source.reach {
        Reach::Within(root) => dunce::canonicalize(root).ok(),
        _ => None,
    };
    let dialect = language.dialect;
    let listing = root
        .as_ref()
        .map(|root| listings.of(root, dialect))
        .unwrap_or_default();
    let (mut files, doubt) = with_companions(
        main.clone(),
        bytes,
        dialect,
        &source.reach,
        &listing,
        withheld,
    );
    settings
        .rules
        .constants
        .supply_headers(&mut files, &source.path);
    if dialect.name == "java" {
        java::keep_needed(&mut files)?;
    }
    let mut bundle = Bundle {
        doubt,
        ..Bundle::new(language, files, title, String::new())
    };
    let placement = root.map(|root| {
        OwnFolder {
            root,
            all: &listing.all,
            languages,
            withheld,
        }
        .complete(&mut bundle)
    });
    let Placement { top, is_in_package } = placement.unwrap_or_default();

    let holds_all = |folder: &&Path| {
        let mut paths = bundle.files.iter().map(|file| &file.name).chain(&top);
        paths.all(|path| path.starts_with(folder))
    };
    let base = main
        .ancestors()
        .skip(1)
        .find(holds_all)
        .unwrap_or("".as_ref());
    bundle.main = rename(&mut bundle.files, dialect, base);
    let others = bundle.extras.iter_mut().map(|it| &mut it.name);
    for name in others.chain(bundle.library.iter_mut().map(|it| &mut it.root)) {
        *name = name.strip_prefix(base).unwrap_or(name).to_owned();
    }
    let Bundle { files, extras, .. } = &mut bundle;
    extras.retain(|extra| {
        !extra.name.starts_with(EXE) && files.iter().all(|file| !extra.name.starts_with(&file.name))
    });
    if is_in_package {
        start_as_module(&mut bundle);
    }
    // Editors put the top of the project on Python's path.
    if dialect.name == "python" && base != folder_of(&main) {
        let variables = &mut bundle.language.environment.0;
        variables.push("PYTHONPATH={folder}".to_owned());
    }
    Ok(bundle)
}

/// Has Python start the main file with `-m`, as a part of its package.
fn start_as_module(bundle: &mut Bundle) {
    let Bundle { files, extras, .. } = bundle;
    // The name of a module cannot hold a full stop, as that of a student's folder may.
    let folders: Vec<_> = folder_of(&files[0].name)
        .iter()
        .map(ToOwned::to_owned)
        .collect();
    for file in files.iter_mut().chain(extras) {
        let shared = file
            .name
            .iter()
            .zip(&folders)
            .take_while(|(own, folder)| own == folder)
            .count();
        let renamed = folders[..shared]
            .iter()
            .map(|it| it.to_string_lossy().replace('.', "_").into());
        file.name = renamed
            .chain(file.name.iter().skip(shared).map(ToOwned::to_owned))
            .collect();
    }
    bundle.main = files[0]
        .name
        .with_extension("")
        .to_string_lossy()
        .replace(std::path::is_separator, ".");
    let words = &mut bundle.language.run.0;
    if let Some(at) = words.iter().position(|word| word == "{source}") {
        words.splice(at..=at, ["-m", "{main}"].map(str::to_owned));
    }
}

/// A folder with a `build` or a `run` script is taken whole. Any other must have one entry point.
fn gather_folder(folder: &Path, settings: &BuildSettings) -> Result<Bundle, BuildError> {
    let mut all = files_below(folder);
    let has = |script: &str| folder.join(script).is_file();
    if has("build") || has("run") {
        let file = |path: &PathBuf| -> Result<SourceFile, BuildError> {
            let name = path.strip_prefix(folder).unwrap_or(path).to_owned();
            let bytes = read(path)
                .map_err(|cause| BuildError::Unusable(format!("{}: {cause}", shown(&name))))?;
            Ok(SourceFile::as_it_is(name, bytes))
        };
        let mut language = Language::new(&PLAIN, None);
        language.compile = Template::of(if has("build") { "./build" } else { "" });
        language.run = Template::of("{folder}/run");
        let files = all
            .iter()
            .take(MOST_FILES)
            .map(file)
            .collect::<Result<_, _>>()?;
        return Ok(Bundle::new(language, files, shown(folder), String::new()));
    }
    // A solution's own copy of the grader is not what starts it.
    let supplied: Vec<_> = settings.grader.iter().flat_map(|it| &it.files).collect();
    all.retain(|path| supplied.iter().all(|it| !path.ends_with(&it.name)));
    let mut entries = entry_points(&all, &settings.languages);
    if entries.iter().any(|path| is_called_main(path)) {
        entries.retain(|path| is_called_main(path));
    }
    match <[PathBuf; 1]>::try_from(entries) {
        Ok([path]) => gather(
            &Source::within(path, folder),
            settings,
            &[],
            &Listings::default(),
        ),
        Err(none) if none.is_empty() => Err(BuildError::unusable("no source in a known language")),
        Err(_) => Err(BuildError::unusable(
            "several programs; name the file that is meant",
        )),
    }
}

/// An executable of no known language. A script is run by the interpreter in its first line.
fn as_it_is(path: &Path, mut bytes: Vec<u8>, title: String) -> Result<Bundle, BuildError> {
    if !is_executable(path) && !starts_as_program(&bytes) {
        let cause = "not executable, and its extension is that of no language; \
                     [language.NAME] in gridjudge.toml adds one";
        return Err(BuildError::unusable(cause));
    }
    let mut language = Language::new(&PLAIN, None);
    let mut suffix = std::env::consts::EXE_SUFFIX;
    if let Some(first_line) = script_line(&bytes) {
        suffix = "";
        let words = interpreter_words(&first_line).into_iter();
        language.run = Template(words.chain(["{source}"]).map(str::to_owned).collect());
        if first_line.ends_with('\r') {
            bytes.retain(|&byte| byte != b'\r');
        }
    }
    let main = format!("solution{suffix}");
    let file = SourceFile {
        is_unit: true,
        ..SourceFile::as_it_is(main.clone().into(), bytes)
    };
    Ok(Bundle::new(language, vec![file], title, main))
}
