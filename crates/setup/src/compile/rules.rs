//! How a package's own judge builds and runs solutions, where that differs from gridjudge's way.

use std::fmt;
use std::path::{Path, PathBuf};

use super::Standard;
use super::bundle::{Bundle, SourceFile};
use super::companions::MOST_FILES;
use super::language::Language;
use super::source::read;
use super::standard::with_option;
use crate::code::scan::included_names;
use crate::exec::formats::script_line;
use crate::exec::locate;
use crate::files::folder_of;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BuildRules {
    /// Whether `ONLINE_JUDGE` is left undefined.
    pub(crate) lacks_macro: bool,
    /// Whether `EVAL` is defined, as on CMS. Solutions there open their files only if it is.
    pub(crate) defines_eval: bool,
    /// Whether Python runs under PyPy, if that is installed.
    pub(crate) prefers_pypy: bool,
    /// Whether Python runs under the interpreter that a source's `#!` line names, such as `python2`.
    pub(crate) follows_shebangs: bool,
    pub languages: Vec<LanguageRule>,
    pub(crate) constants: Constants,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct LanguageRule {
    /// The name of a built-in language.
    pub(crate) name: &'static str,
    /// In the order in which they are tried. With none, the usual ones are.
    pub(crate) standards: Vec<Standard>,
    pub(crate) is_unoptimised: bool,
    /// Its limits, in percent of the case's.
    pub time_percent: Option<u32>,
    pub memory_percent: Option<u32>,
}

/// What a package gives its own programs: the value of each `{{name}}`, and headers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Constants {
    /// The package's folder. A solution from elsewhere is left as it is.
    pub(crate) root: PathBuf,
    /// Each name with its value.
    pub(crate) values: Vec<[String; 2]>,
    /// The name and the text of a header that the package's tool writes.
    pub(crate) written_header: Option<[String; 2]>,
    /// A folder in which its compiler also looks for headers.
    pub(crate) header_folder: Option<PathBuf>,
}

impl Constants {
    pub(crate) fn fill(&self, text: &str) -> String {
        let fill = |text: String, [name, value]: &[String; 2]| {
            text.replace(&format!("{{{{{name}}}}}"), value)
        };
        self.values.iter().fold(text.to_owned(), fill)
    }

    pub(super) fn apply(&self, bundle: &mut Bundle, source: &Path) {
        if source.starts_with(&self.root) && !self.values.is_empty() {
            for file in bundle.files.iter_mut().chain(&mut bundle.extras) {
                self.fill_file(&mut file.bytes);
            }
        }
    }

    /// Adds those headers to the `files` of `source` that include them. The files' names are absolute.
    pub(super) fn supply_headers(&self, files: &mut Vec<SourceFile>, source: &Path) {
        if !source.starts_with(&self.root) || self.written_header.is_none() {
            return;
        }
        let mut next = 0;
        while let Some(file) = files.get(next).filter(|_| files.len() < MOST_FILES) {
            let text = String::from_utf8_lossy(&file.bytes);
            let wanted = included_names(&text).filter_map(|name| self.header(&file.name, name));
            for header in wanted.collect::<Vec<_>>() {
                // One that the package's tool has left in the folder may be out of date.
                match files.iter_mut().find(|it| it.name == header.name) {
                    Some(own) => own.bytes = header.bytes,
                    None => files.push(header),
                }
            }
            next += 1;
        }
    }

    fn header(&self, includer: &Path, name: &str) -> Option<SourceFile> {
        let path = includer.with_file_name(name);
        let place = dunce::canonicalize(folder_of(&path))
            .ok()?
            .join(path.file_name()?);
        let bytes = match &self.written_header {
            Some([written, text]) if place.ends_with(written) => text.clone().into_bytes(),
            _ if place.exists() || name.contains("..") || !Path::new(name).is_relative() => {
                return None;
            }
            _ => read(&self.header_folder.as_ref()?.join(name)).ok()?,
        };
        Some(SourceFile::as_it_is(place, bytes))
    }

    pub(super) fn fill_file(&self, bytes: &mut Vec<u8>) {
        if let Ok(text) = str::from_utf8(bytes) {
            *bytes = self.fill(text).into_bytes();
        }
    }
}

impl BuildRules {
    pub fn of_language(&self, name: &str) -> Option<&LanguageRule> {
        self.languages.iter().find(|it| it.name == name)
    }

    /// The rule of a language, which is added if there is none yet.
    pub(crate) fn language(&mut self, name: &'static str) -> &mut LanguageRule {
        let index = self
            .languages
            .iter()
            .position(|it| it.name == name)
            .unwrap_or_else(|| {
                self.languages.push(LanguageRule {
                    name,
                    ..LanguageRule::default()
                });
                self.languages.len() - 1
            });
        &mut self.languages[index]
    }

    pub(super) fn follow_shebang(&self, bundle: &mut Bundle) {
        let language = &mut bundle.language;
        let applies =
            self.follows_shebangs && language.dialect.name == "python" && language.is_stock;
        if let Some(named) = interpreter_of(&bundle.files[0].bytes).filter(|_| applies) {
            let firsts = [&mut language.compile, &mut language.run].map(|it| it.0.first_mut());
            firsts
                .into_iter()
                .flatten()
                .for_each(|first| named.clone_into(first));
        }
    }

    fn uses_pypy(&self) -> bool {
        self.prefers_pypy && !locate("pypy3".as_ref()).is_empty()
    }

    /// Changes the built-in commands. Those from the settings stay as they are.
    pub(super) fn apply(&self, language: &mut Language) {
        let rule = self.of_language(language.dialect.name);
        let is_usual_python = language.run.tool() == Some("python3") && language.is_stock;
        if is_usual_python && self.uses_pypy() {
            for first in [&mut language.compile, &mut language.run]
                .into_iter()
                .filter_map(|it| it.0.first_mut())
            {
                "pypy3".clone_into(first);
            }
        }
        if self.lacks_macro {
            let own = [
                Some(&mut language.run),
                language.is_stock.then_some(&mut language.compile),
            ];
            own.into_iter().flatten().for_each(|it| {
                it.0.retain(|word| {
                    !word
                        .get(2..)
                        .is_some_and(|it| it.starts_with("ONLINE_JUDGE"))
                })
            });
        }
        if self.defines_eval && language.is_stock {
            let option = match language.dialect.name {
                "c" | "cpp" => Some("-DEVAL"),
                "pascal" => Some("-dEVAL"),
                _ => None,
            };
            language.compile.0.extend(option.map(str::to_owned));
        }
        let Some(rule) = rule.filter(|_| language.is_stock) else {
            return;
        };
        language
            .compile
            .0
            .retain(|word| !rule.is_unoptimised || word != "-O2");
        let mut options = rule
            .standards
            .iter()
            .filter_map(|it| it.option_for(rule.name));
        if let Some(first) = options.next() {
            (language.compile, language.other_options) =
                (with_option(&language.compile, &first), options.collect());
        }
    }
}

/// The Python that the `#!` line of `source` asks for, if that is not `python3`. CPython stands in for PyPy.
pub(crate) fn interpreter_of(source: &[u8]) -> Option<&'static str> {
    let line = script_line(source)?;
    let name = line.trim().rsplit([' ', '/']).next()?;
    let is_installed = |name: &&str| !locate(name.as_ref()).is_empty();
    match name {
        "pypy3" => Some("pypy3").filter(is_installed),
        "pypy" | "pypy2" | "python2" | "python2.7" => Some("python2"),
        _ => None,
    }
}

impl fmt::Display for BuildRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        parts.extend(self.lacks_macro.then(|| "without ONLINE_JUDGE".to_owned()));
        parts.extend(self.defines_eval.then(|| "with EVAL defined".to_owned()));
        parts.extend(self.uses_pypy().then(|| "python under pypy3".to_owned()));
        for rule in &self.languages {
            let mut own: Vec<String> = rule
                .standards
                .iter()
                .filter_map(|it| it.option_for(rule.name))
                .collect();
            own.extend(rule.is_unoptimised.then(|| "no -O2".to_owned()));
            own.extend(rule.time_percent.map(|it| format!("{it}% of the time")));
            own.extend(rule.memory_percent.map(|it| format!("{it}% of the memory")));
            parts.extend(
                (!own.is_empty()).then(|| format!("{} with {}", rule.name, own.join(", "))),
            );
        }
        f.write_str(&parts.join("; "))
    }
}
