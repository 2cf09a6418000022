//! Adds the problem's own files to a solution's build, as for a task that asks for a function.

use std::path::{Path, PathBuf};

use super::bundle::{Bundle, SourceFile};
use super::error::BuildError;
use super::java::Outline;
use super::language::{Language, Languages};
use super::rules::Constants;
use super::source::read;
use super::table::PLAIN;
use super::template::Template;
use crate::code::scan::{self, is_header};
use crate::files::{has_extension, opening};
use crate::text::shown;

/// The script with which a Hydro problem builds solutions in its own way.
pub(crate) const BUILD_SCRIPT: &str = "compile.sh";

/// For each language that such a script can build: Hydro's name for it, the name of the source,
/// and how the result is run.
const SCRIPTED: [[&str; 4]; 5] = [
    ["c", "c", "foo.c", "{folder}/foo"],
    ["cpp", "cc.cc17o2", "foo.cc", "{folder}/foo"],
    ["pascal", "pas", "foo.pas", "{folder}/foo"],
    ["python", "py.py3", "foo.py", "python3 {folder}/foo"],
    [
        "java",
        "java",
        "Main.java",
        "java -XX:-UsePerfData -cp {folder}/Main.jar Main",
    ],
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(from = "Vec<PathBuf>")]
pub struct Grader {
    pub files: Vec<GraderFile>,
    pub(crate) usage: GraderUsage,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GraderFile {
    pub path: PathBuf,
    /// Its path from the solution's folder.
    pub name: PathBuf,
    /// The one language that it is for. Otherwise a source is for its own, and any other file for all.
    pub(crate) language: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum GraderUsage {
    /// They hold the entry point, so a solution in a language that has none cannot be judged.
    #[default]
    Required,
    /// As ICPC's `include`: they may hold the entry point, or only help, or be absent for a language.
    Optional,
    /// As Hydro's extra files: they only lie there, unless [`BUILD_SCRIPT`] is among them.
    Beside,
}

impl From<Vec<PathBuf>> for Grader {
    fn from(paths: Vec<PathBuf>) -> Self {
        Self {
            files: paths.into_iter().map(GraderFile::new).collect(),
            usage: GraderUsage::default(),
        }
    }
}

impl GraderFile {
    pub fn new(path: PathBuf) -> Self {
        Self {
            name: path.file_name().unwrap_or_default().into(),
            path,
            language: None,
        }
    }

    /// The built-in language that it is for, if it is not for all.
    pub fn language(&self) -> Option<&'static str> {
        self.language
            .or_else(|| Some(Languages::default().dialect_of(&self.name)?.name))
    }
}

impl Grader {
    /// Adds the files to `bundle`. Returns a build that succeeds if they are sound by themselves.
    pub(super) fn join(
        &self,
        bundle: &mut Bundle,
        constants: &Constants,
    ) -> Result<Option<Bundle>, BuildError> {
        let (dialect, solution) = (bundle.language.dialect, bundle.files[0].name.clone());
        let is_scripted = self.usage == GraderUsage::Beside
            && self
                .files
                .iter()
                .any(|it| it.name == Path::new(BUILD_SCRIPT));
        let is_source = |name: &Path| {
            has_extension(name, dialect.extensions) || name.extension() == solution.extension()
        };
        let mut own = Vec::new();
        for file in self
            .files
            .iter()
            .filter(|it| is_scripted || it.language().is_none_or(|it| it == dialect.name))
        {
            let mut bytes = read(&file.path)
                .map_err(|cause| BuildError::Unusable(format!("{}: {cause}", shown(&file.path))))?;
            constants.fill_file(&mut bytes);
            let name = solution.with_file_name(&file.name);
            bundle.extras.retain(|it| it.name != name);
            bundle
                .files
                .retain(|it| it.name != name || it.name == solution);
            match is_source(&name) || is_header(&name) {
                true => own.push(SourceFile::of_text(
                    name.clone(),
                    bytes,
                    is_source(&name) && self.usage != GraderUsage::Beside,
                    dialect,
                )),
                false => bundle.extras.push(SourceFile::as_it_is(name, bytes)),
            }
        }
        if is_scripted {
            bundle.files.extend(own);
            return build_by_script(bundle).map(|()| None);
        }
        if own.iter().any(|it| it.name == solution) {
            return Err(BuildError::Rejected(format!(
                "the solution takes the name of the grader's {}",
                shown(&solution)
            )));
        }
        let entry = self.entry_among(&own, bundle);
        if own.iter().all(|it| !it.is_unit)
            && self.usage == GraderUsage::Required
            && !(dialect.is_c_or_cpp() && self.is_all_headers())
        {
            return Err(BuildError::Unusable(
                "the task has no grader in this language".to_owned(),
            ));
        }
        if entry.is_some() {
            drop_test_program(bundle);
        }
        add_other_spellings(&own, bundle);
        let is_included = entry.is_some_and(|entry| start_at(entry, &own, bundle));
        let alone = by_itself(&own, bundle).filter(|_| !is_included);
        bundle.files.extend(own);
        Ok(alone)
    }

    /// The file that a grader in Python imports the solution at `path` as: one of its own name, or
    /// `solution.py`, or else the last that is imported.
    pub(crate) fn python_module(&self, path: &Path) -> Option<String> {
        let sources = self
            .files
            .iter()
            .filter(|it| it.language() == Some("python"));
        let mut names: Vec<String> = sources
            .flat_map(|it| scan::python_imports(&opening(&it.path)))
            .collect();
        names.retain(|name| {
            !name.contains('/') && self.files.iter().all(|it| it.name != Path::new(name))
        });
        let named = names
            .iter()
            .find(|it| path.ends_with(it))
            .or(names.iter().find(|it| *it == "solution.py"));
        named
            .or(names.last().filter(|_| self.usage == GraderUsage::Required))
            .cloned()
    }

    /// The name by which a grader in C or C++ includes the solution's text, if it does.
    pub(crate) fn included_solution(&self, language: &str) -> Option<String> {
        let sources = self
            .files
            .iter()
            .filter(|it| it.language() == Some(language));
        let mut names = sources.flat_map(|it| scan::includes(&opening(&it.path)));
        names.find(|name| {
            !is_header(name.as_ref()) && self.files.iter().all(|it| !it.name.ends_with(name))
        })
    }

    /// Whether it has no source, so that its `main` must be in a header that the solution includes.
    fn is_all_headers(&self) -> bool {
        self.files
            .iter()
            .all(|it| it.language().is_none() || is_header(&it.name))
    }

    /// The file of the grader that starts the program, if one does.
    fn entry_among<'a>(&self, own: &'a [SourceFile], bundle: &Bundle) -> Option<&'a SourceFile> {
        let dialect = bundle.language.dialect;
        let code = |file: &SourceFile| dialect.syntax.code_of(&file.bytes);
        let names = |file: &SourceFile, name: &Path| {
            (dialect.references)(&code(file))
                .iter()
                .any(|it| name.ends_with(it))
        };
        let is_called_so = |file: &SourceFile| {
            let stem = file.name.file_stem().unwrap_or_default();
            ["main", "__main__", "grader"]
                .iter()
                .any(|it| stem.eq_ignore_ascii_case(it))
        };
        // Any source in a scripting language could start a program, so a mere helper has to be told apart.
        let is_meant = |file: &&SourceFile| {
            self.usage == GraderUsage::Required
                || !(dialect.has_entry)("")
                || is_called_so(file)
                || names(file, bundle.title.as_ref())
        };
        let entries = own
            .iter()
            .filter(|it| it.is_unit && (dialect.has_entry)(&code(it)))
            .filter(is_meant);
        entries.min_by_key(|file| {
            (
                !is_called_so(file),
                own.iter().any(|other| names(other, &file.name)),
            )
        })
    }
}

/// A `main` that the author wrote to try the solution out would clash with the grader's.
fn drop_test_program(bundle: &mut Bundle) {
    let (dialect, files) = (bundle.language.dialect, &mut bundle.files);
    let is_linked = dialect.is_c_or_cpp() || dialect.name == "go";
    let other = files[1..]
        .iter()
        .position(|it| has_extension(&it.name, dialect.extensions));
    if let Some(other) =
        other.filter(|_| is_linked && (dialect.has_entry)(&dialect.syntax.code_of(&files[0].bytes)))
    {
        files.remove(0);
        files.swap(0, other);
        files[0].is_unit = true;
        bundle.title = shown(&files[0].name);
    }
}

/// Lets the solution include a header of the grader's in another letter case, as it could on Windows.
fn add_other_spellings(own: &[SourceFile], bundle: &mut Bundle) {
    let solution = bundle.files[0].clone();
    for name in scan::includes(&String::from_utf8_lossy(&solution.bytes)) {
        let name = solution.name.with_file_name(name);
        let header = own
            .iter()
            .find(|it| it.name != name && it.name.as_os_str().eq_ignore_ascii_case(&name));
        if let Some(header) =
            header.filter(|it| is_header(&it.name) && bundle.files.iter().all(|it| it.name != name))
        {
            bundle.files.push(SourceFile {
                name,
                ..header.clone()
            });
        }
    }
}

/// Has the program start in `entry`, and gives the solution the name that `entry` knows it by.
/// Returns whether `entry` includes the solution's text.
fn start_at(entry: &SourceFile, own: &[SourceFile], bundle: &mut Bundle) -> bool {
    let dialect = bundle.language.dialect;
    let code = dialect.syntax.code_of(&entry.bytes);
    let mut wanted = (dialect.references)(&code);
    wanted.retain(|name| {
        has_extension(name.as_ref(), dialect.extensions)
            && own.iter().all(|it| !it.name.ends_with(name))
    });
    let solution = &mut bundle.files[0];
    match dialect.name {
        "c" | "cpp" => {
            if let Some(name) = wanted.first().and_then(|it| Path::new(it).file_name()) {
                solution.name.set_file_name(name);
                solution.is_unit = false;
                return true;
            }
        }
        "java" => bundle.main = Outline::of(&code).main.unwrap_or_default(),
        "python" if !wanted.contains(&bundle.title) => {
            let name = solution.name.with_file_name("start-grader.py");
            let text = python_starter(&entry.name, &entry.bytes, &solution.name);
            bundle
                .extras
                .push(SourceFile::as_it_is(name.clone(), text.into_bytes()));
            bundle.entry = Some(name);
        }
        _ => {
            let unit = scan::pascal_unit_name(&dialect.syntax.code_of(&solution.bytes))
                .map(|it| it + ".pas");
            let own_name = unit
                .filter(|_| dialect.name == "pascal")
                .unwrap_or(bundle.title.clone());
            let only = Some(&wanted)
                .filter(|it| it.iter().filter(|name| !name.ends_with("mod.rs")).count() == 1)
                .and_then(|it| it.first());
            if let Some(name) = wanted
                .iter()
                .find(|it| Path::new(it).ends_with(&own_name))
                .or(only)
            {
                solution
                    .name
                    .set_file_name(Path::new(name).file_name().unwrap_or_default());
            }
            bundle.entry = Some(entry.name.clone());
        }
    }
    false
}

/// A Python program that runs the file `grader`, whose text is `code`, beside the file `solution`.
pub(crate) fn python_starter(grader: &Path, code: &[u8], solution: &Path) -> String {
    let files = scan::python_imports(&String::from_utf8_lossy(code));
    let names: Vec<&str> = files
        .iter()
        .filter_map(|it| it.strip_suffix(".py"))
        .filter(|it| !it.contains('/'))
        .collect();
    let [grader, solution] =
        [grader, solution].map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    let values = serde_json::json!([names, grader, solution]);
    format!(
        "NAMES, GRADER, SOLUTION = {values}\n{}",
        include_str!("start.py")
    )
}

/// A build that only looks at the grader's own sources, in a language whose tools can do that.
fn by_itself(own: &[SourceFile], bundle: &Bundle) -> Option<Bundle> {
    let mut language = Some(bundle.language.clone()).filter(|it| it.is_stock)?;
    let only_looking = match language.dialect.name {
        "c" | "cpp" => "-fsyntax-only",
        "java" => "-XDshould-stop.ifError=PARSE -XDshould-stop.ifNoError=PARSE",
        "python" => "{sources}",
        _ => return None,
    };
    language.compile.0.extend(Template::of(only_looking).0);
    let mut files = own.to_vec();
    let first = files.iter().position(|it| it.is_unit)?;
    files.swap(0, first);
    let title = shown(&files[0].name);
    Some(Bundle::new(language, files, title, String::new()))
}

fn build_by_script(bundle: &mut Bundle) -> Result<(), BuildError> {
    let family = bundle.language.family;
    let found = SCRIPTED.into_iter().find(|it| it[0] == family);
    let [_, key, name, run] = found.ok_or_else(|| {
        BuildError::Unusable(format!("{BUILD_SCRIPT} is not run for this language"))
    })?;
    bundle.language = Language {
        compile: Template::of(&format!("env HYDRO_LANG={key} bash {BUILD_SCRIPT}")),
        run: Template::of(run),
        is_stock: false,
        family,
        ..Language::new(&PLAIN, None)
    };
    for file in bundle.files.iter_mut().chain(&mut bundle.extras) {
        file.name = file.name.file_name().unwrap_or_default().into();
        if file.name == Path::new(BUILD_SCRIPT) {
            // Hydro builds in the folder `/w`.
            file.bytes = String::from_utf8_lossy(&file.bytes)
                .replace("\r\n", "\n")
                .replace(" /w/", " ./")
                .into_bytes();
        }
    }
    bundle.files[0].name = name.into();
    Ok(())
}
