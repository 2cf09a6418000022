//! The languages of one folder: the built-in ones, as its settings change them or add to them.

use std::collections::BTreeMap;
use std::path::Path;

use super::table::{DIALECTS, Dialect, PLAIN};
use super::template::Template;
use crate::code::Syntax;

/// One `[language.NAME]` table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LanguageChange {
    compile: Option<Template>,
    run: Option<Template>,
    extensions: Option<Vec<String>>,
}

/// The changes to the built-in languages, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(try_from = "BTreeMap<String, LanguageChange>")]
pub struct Languages(BTreeMap<String, LanguageChange>);

/// The commands for one source.
#[derive(Clone, Debug)]
pub(super) struct Language {
    pub(super) dialect: &'static Dialect,
    /// Empty if there is nothing to compile.
    pub(super) compile: Template,
    pub(super) run: Template,
    /// `NAME=value` for each variable that the running program needs.
    pub(super) environment: Template,
    /// Whether `compile` is the built-in command, to which options can be added.
    pub(super) is_stock: bool,
    /// What to try in place of the standard in `compile`, if the source does not build under that.
    pub(super) other_options: Vec<String>,
    /// The name of the source's language, even if a script builds it.
    pub(super) family: &'static str,
}

impl Language {
    pub(super) fn is_stock_c(&self) -> bool {
        self.is_stock && self.dialect.is_c_or_cpp()
    }

    pub(super) fn new(dialect: &'static Dialect, change: Option<&LanguageChange>) -> Self {
        let LanguageChange { compile, run, .. } = change.cloned().unwrap_or_default();
        let usual_run = match &compile {
            Some(_) if dialect.name.is_empty() => "{exe}",
            _ => dialect.run,
        };
        // A source for another interpreter need not pass the usual one's check of syntax.
        let only_checks =
            || Template::of(dialect.compile).tool() == Template::of(dialect.run).tool();
        let usual_compile = if run.is_some() && only_checks() {
            ""
        } else {
            dialect.compile
        };
        Self {
            dialect,
            is_stock: compile.is_none(),
            other_options: Vec::new(),
            family: dialect.name,
            environment: Template::of(&dialect.environment.join(" ")),
            compile: compile.unwrap_or_else(|| Template::of(usual_compile)),
            run: run.unwrap_or_else(|| Template::of(usual_run)),
        }
    }
}

impl TryFrom<BTreeMap<String, LanguageChange>> for Languages {
    type Error = String;

    /// A built-in language may be called by any of its extensions.
    fn try_from(changes: BTreeMap<String, LanguageChange>) -> Result<Self, String> {
        let named = |(name, change): (String, LanguageChange)| {
            let name = name.to_lowercase();
            let known = dialect_named(&name).or_else(|| dialect_for(&name));
            let is_runnable = change.run.is_some() || change.compile.is_some() || known.is_some();
            if !is_runnable || change.run.as_ref().is_some_and(|run| run.0.is_empty()) {
                return Err(format!("[language.{name}] needs a `run` command"));
            }
            Ok((
                known.map_or(name, |dialect| dialect.name.to_owned()),
                change,
            ))
        };
        changes
            .into_iter()
            .map(named)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Languages {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The languages that are changed or added.
    pub(crate) fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// These changes, and those of `weaker` for each key that these leave open.
    pub fn or(mut self, weaker: &Self) -> Self {
        for (name, weaker) in weaker.0.clone() {
            let change = self.0.entry(name).or_default();
            change.compile = change.compile.take().or(weaker.compile);
            change.run = change.run.take().or(weaker.run);
            change.extensions = change.extensions.take().or(weaker.extensions);
        }
        self
    }

    /// Whether the extension of `path` is that of a language.
    pub fn knows(&self, path: &Path) -> bool {
        self.dialect_of(path).is_some()
    }

    /// The name and the syntax of the built-in language of `path`. Any other file is read as C is.
    pub fn syntax_of(path: &Path) -> (&'static str, &'static Syntax) {
        let dialect = Self::default().dialect_of(path);
        dialect.map_or(("", &Syntax::LIKE_C), |it| (it.name, &it.syntax))
    }

    pub(super) fn dialect_of(&self, path: &Path) -> Option<&'static Dialect> {
        self.find(path).map(|(dialect, _)| dialect)
    }

    pub(super) fn of(&self, path: &Path) -> Option<Language> {
        self.find(path)
            .map(|(dialect, change)| Language::new(dialect, change))
    }

    fn find(&self, path: &Path) -> Option<(&'static Dialect, Option<&LanguageChange>)> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let claims = |(name, change): &(&String, &LanguageChange)| match &change.extensions {
            Some(list) => list
                .iter()
                .any(|it| it.trim_start_matches('.').to_lowercase() == extension),
            None => **name == extension,
        };
        if let Some((name, change)) = self.0.iter().find(claims) {
            return Some((dialect_named(name).unwrap_or(&PLAIN), Some(change)));
        }
        // To gcc `.C` means C++, but Windows users also give C files that name. C++ builds most of both.
        let is_capital_c = path.extension().is_some_and(|written| written == "C");
        let dialect = dialect_for(if is_capital_c { "cpp" } else { &extension })?;
        Some((dialect, self.0.get(dialect.name)))
    }
}

fn dialect_named(name: &str) -> Option<&'static Dialect> {
    DIALECTS.iter().find(|dialect| dialect.name == name)
}

fn dialect_for(extension: &str) -> Option<&'static Dialect> {
    DIALECTS
        .iter()
        .find(|dialect| dialect.extensions.contains(&extension))
}
