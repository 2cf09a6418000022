//! What the settings say about building, and how that changes the files and commands of a source.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::bundle::{Bundle, SourceFile};
use super::grader::Grader;
use super::language::{Language, Languages};
use super::rules::BuildRules;
use super::source::read;
use super::standard::{Standard, options_to_try, with_option};
use super::template::Template;
use crate::code::scan::included_names;
use crate::text::shown;
use crate::value::Seconds;

const TESTLIB: &str = "testlib.h";

/// What `--sanitize` adds to the command for C and C++.
const SANITIZING: &str = "-g -O1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BuildSettings {
    pub languages: Languages,
    pub(crate) time_limit: Seconds,
    /// With none, several are tried.
    pub standard: Option<Standard>,
    pub sanitizes: bool,
    pub grader: Option<Grader>,
    pub rules: BuildRules,
}

impl BuildSettings {
    /// For a checker and its like, which the choices for solutions do not bear on.
    pub fn for_jury(&self) -> Self {
        let rules = BuildRules {
            constants: self.rules.constants.clone(),
            follows_shebangs: self.rules.follows_shebangs,
            ..BuildRules::default()
        };
        Self {
            languages: self.languages.clone(),
            time_limit: self.time_limit,
            rules,
            ..Self::default()
        }
    }

    /// Gives `language` its standard and its options, for the source whose name is `title`. A `stated`
    /// standard is tried first.
    pub(super) fn choose_options(
        &self,
        language: &mut Language,
        title: &str,
        stated: Option<&str>,
    ) {
        let name = language.dialect.name;
        let usual = options_to_try(name, title).iter().copied();
        let mut options = stated
            .into_iter()
            .chain(usual.filter(|&it| Some(it) != stated))
            .filter(|_| language.is_stock);
        if let Some(first) = options.next() {
            let others = options.map(str::to_owned).collect();
            (language.compile, language.other_options) =
                (with_option(&language.compile, first), others);
        }
        self.rules.apply(language);
        if let Some(option) = self.standard.as_ref().and_then(|it| it.option_for(name)) {
            if !language
                .compile
                .0
                .iter()
                .any(|word| word.starts_with("-std="))
            {
                language.compile.0.push(option.clone());
            }
            (language.compile, language.other_options) =
                (with_option(&language.compile, &option), Vec::new());
        }
        if self.sanitizes && language.dialect.is_c_or_cpp() {
            language.compile.0.extend(Template::of(SANITIZING).0);
        }
    }
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            languages: Languages::default(),
            time_limit: Seconds::whole(30),
            standard: None,
            sanitizes: false,
            grader: None,
            rules: BuildRules::default(),
        }
    }
}

/// The one place where the user keeps `testlib.h` for all problems.
fn testlib_path() -> Option<PathBuf> {
    let base = etcetera::choose_base_strategy().ok()?;
    Some(base.config_dir().join("gridjudge").join(TESTLIB))
}

pub(crate) fn has_testlib() -> bool {
    testlib_path().is_some_and(|it| it.is_file())
}

/// What to do about these errors of a compiler, if they are for want of `testlib.h`.
pub fn testlib_advice(errors: &str) -> Option<String> {
    let path = shown(&testlib_path().filter(|it| !it.exists())?);
    errors.contains("fatal error: testlib.h").then(|| {
        format!("it includes {TESTLIB}, which is not beside it; save that header, from github.com/MikeMirzayanov/testlib, as {path}")
    })
}

/// Adds the user's `testlib.h` to a program that includes that header and lacks it.
pub(super) fn supply_testlib(bundle: &mut Bundle) {
    let includes_it = |file: &SourceFile| {
        included_names(&String::from_utf8_lossy(&file.bytes)).any(|it| it == TESTLIB)
    };
    let files = &mut bundle.files;
    if bundle.language.dialect.is_c_or_cpp()
        && files.iter().all(|it| !it.name.ends_with(TESTLIB))
        && files.iter().any(includes_it)
    {
        let header = testlib_path().and_then(|path| read(&path).ok());
        files.extend(header.map(|bytes| SourceFile::as_it_is(TESTLIB.into(), bytes)));
    }
}
