//! Follows the includes and imports of a source to the other files that it needs.

use std::path::{Component, Path, PathBuf};

use super::bundle::SourceFile;
use super::listing::Listing;
use super::project;
use super::source::{Reach, read};
use super::table::Dialect;
use crate::files::{has_extension, opening};
use crate::sorting::SharedSort;

/// The most sources that one program may have.
pub(super) const MOST_FILES: usize = 500;

/// The main file, and all that it names in turn. Their names are absolute paths so far. With
/// them comes the reason if a file was left out because it is not clear which copy is meant.
pub(super) fn with_companions(
    main: PathBuf,
    bytes: Vec<u8>,
    dialect: &Dialect,
    reach: &Reach,
    Listing { all, parts }: &Listing,
    withheld: &[PathBuf],
) -> (Vec<SourceFile>, Option<String>) {
    // A program in C++ may have parts in C.
    let unit_extensions = match dialect.name {
        "cpp" => [dialect.extensions, &["c"]].concat(),
        _ => dialect.extensions.to_vec(),
    };
    let is_unit = |path: &Path| has_extension(path, &unit_extensions);
    let root = match reach {
        Reach::Within(root) => dunce::canonicalize(root).ok(),
        Reach::Anywhere => main.ancestors().last().map(Path::to_owned),
        Reach::Alone => None,
    };
    let links_units = dialect.compile.contains("{sources}");
    // Each is a place in the build, and the file to put there.
    let mut wanted: Vec<_> = parts
        .iter()
        .map(|path| (path.clone(), path.clone()))
        .collect();
    // The last is taken first, and a file that lies deeper may be an old copy.
    wanted.order_by_key(|(path, _)| {
        std::cmp::Reverse((path.parent() != main.parent(), path.iter().count()))
    });
    let (is_c, mut included) = (dialect.is_c_or_cpp(), Vec::new());
    let (is_pascal, mut bodies) = (dialect.name == "pascal", Vec::new());
    let mut files = vec![SourceFile::of_text(main, bytes, true, dialect)];
    let (mut scanned, mut doubt) = (0, None);
    while files.len() < MOST_FILES {
        for file in &files[scanned..] {
            let names = (dialect.references)(&dialect.syntax.code_of(&file.bytes));
            for name in &names {
                let named = file.name.with_file_name(name);
                let elsewhere = match (is_c || is_pascal) && !named.is_file() {
                    true => {
                        project::file_elsewhere(name, &file.name, all).unwrap_or_else(|unclear| {
                            doubt = Some(unclear);
                            None
                        })
                    }
                    false => None,
                };
                let elsewhere =
                    elsewhere.filter(|it| !is_pascal || !(dialect.has_entry)(&opening(it)));
                let found = elsewhere.unwrap_or(&named).clone();
                if is_c && is_unit(&found) {
                    included.extend(dunce::canonicalize(&found));
                }
                // `list.h` comes with its `list.c`.
                let possible = unit_extensions.iter().map(|it| named.with_extension(it));
                let mut possible =
                    possible.filter(|it| links_units && named.is_file() && it.is_file());
                if let Some(body) = possible.next() {
                    bodies.extend(dunce::canonicalize(&body));
                    wanted.push((body.clone(), body));
                }
                // Delphi's `uses Calc in 'src/Calc.pas'` looks for it where it lies.
                wanted.extend(is_pascal.then(|| (found.clone(), found.clone())));
                wanted.push((named, found));
                // Python looks for a module from the folder of the main file.
                let from_main = files[0].name.with_file_name(name);
                wanted.extend((dialect.name == "python").then(|| (from_main.clone(), from_main)));
            }
        }
        scanned = files.len();
        let Some((place, path)) = wanted.pop() else {
            break;
        };
        let Some((name, real)) = resolved(&place, &path) else {
            continue;
        };
        // Through a link, a header could be an answer.
        let belongs = root
            .as_ref()
            .is_some_and(|root| real.starts_with(root) && name.starts_with(root))
            && real
                .extension()
                .unwrap_or_default()
                .eq_ignore_ascii_case(name.extension().unwrap_or_default())
            && !withheld.contains(&real)
            && files.iter().all(|file| file.name != name);
        let Some(bytes) = belongs.then(|| read(&real).ok()).flatten() else {
            continue;
        };
        let file = SourceFile::of_text(name.clone(), bytes, is_unit(&name), dialect);
        let is_another_program = file.is_unit
            && links_units
            && (dialect.has_entry)(&dialect.syntax.code_of(&file.bytes));
        // A Java class may have a `main` of its own, and still be used by another.
        if !is_another_program || dialect.name == "java" {
            files.push(file);
        }
    }
    for file in &mut files[1..] {
        file.is_unit &= !included.contains(&file.name);
    }
    if is_c {
        mark_spares(&mut files, &bodies, dialect);
    }
    (files, doubt)
}

/// Marks the sources that only lie in the folder. Those that belong to a header are not among them:
/// the `bodies` that lie beside one, and any other that alone has a header's name. A part in C of a
/// program in C++ is always marked, since it may be another program's.
fn mark_spares(files: &mut [SourceFile], bodies: &[PathBuf], dialect: &Dialect) {
    for index in 1..files.len() {
        let file = &files[index];
        let namesakes = files
            .iter()
            .filter(|it| it.name != file.name && it.name.file_stem() == file.name.file_stem());
        let (sources, headers): (Vec<_>, Vec<_>) = namesakes.partition(|it| it.is_unit);
        let has_header = bodies.contains(&file.name) || (sources.is_empty() && !headers.is_empty());
        let is_in_c = !has_extension(&file.name, dialect.extensions);
        files[index].is_spare = file.is_unit && (!has_header || is_in_c);
    }
}

/// `place` with the links among its folders resolved, and `path` with all of its links resolved.
fn resolved(place: &Path, path: &Path) -> Option<(PathBuf, PathBuf)> {
    let real = dunce::canonicalize(path).ok()?;
    let is_plain = |part: Component| part != Component::ParentDir;
    let name = match dunce::canonicalize(place.parent()?) {
        Ok(folder) => folder.join(place.file_name()?),
        Err(_) => Some(place)
            .filter(|it| it.components().all(is_plain))?
            .to_owned(),
    };
    Some((name, real))
}
