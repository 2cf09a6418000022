//! The validators of an exported package: the problem's own, made to speak the ICPC protocol.

use std::path::Path;

use super::entries::{Entries, refusal, same_for_all};
use super::flags::of_token_rule;
use crate::compile::is_header;
use crate::error::Error;
use crate::exec::formats::starts_as_program;
use crate::files::has_extension;
use crate::package::paths::slashed;
use crate::package::stock::{COMPARER, comparer_arguments};
use crate::package::upload::{ProgramFiles, Upload};
use crate::settings::{CaseSettings, Comparison, JuryProgram, PointScale, Protocol};
use crate::text::shown;
use crate::value::Points;

/// One of the problem's programs, with its files.
struct JurySources {
    /// Where it is, for messages.
    title: String,
    protocol: Protocol,
    files: ProgramFiles,
}

impl JurySources {
    /// The program that `choose` picks, which must be the same for every case.
    fn of(
        upload: &Upload,
        role: &str,
        choose: impl Fn(&CaseSettings) -> Option<&JuryProgram>,
    ) -> Result<Option<Self>, Error> {
        let named =
            |settings: &CaseSettings| choose(settings).map(|it| (it.source.clone(), it.protocol));
        let Some((source, protocol)) = same_for_all(&upload.cases, role, named)? else {
            return Ok(None);
        };
        if !matches!(
            protocol,
            Protocol::Testlib | Protocol::Icpc | Protocol::Lemon
        ) && role == "checkers"
        {
            return Err(refusal(format!(
                "a checker with the {} protocol",
                protocol.name()
            )));
        }
        Ok(Some(Self {
            title: shown(&source.path),
            protocol,
            files: (upload.files_of)(&source)?,
        }))
    }

    /// Whether its own code, which a header is not, has any of `words`.
    fn mentions(&self, words: &[&str]) -> bool {
        let mut sources = self.files.iter().filter(|(name, _)| !is_header(name));
        sources.any(|(_, bytes)| {
            words
                .iter()
                .any(|word| memchr::memmem::find(bytes, word.as_bytes()).is_some())
        })
    }

    /// Whether it may give a part of a case's points. The adapter fails loudly if this was missed.
    fn gives_parts(&self, upload: &Upload) -> bool {
        let is_told = |wanted: fn(&Option<Points>) -> bool| {
            upload
                .cases
                .iter()
                .any(|case| wanted(&case.settings.full_score))
        };
        match self.protocol {
            Protocol::Testlib => self.mentions(&[
                "quitp",
                "_pc(",
                "(_points",
                "\"points",
                "'points",
                "partially correct",
            ]),
            Protocol::Icpc
                if upload.cases[0]
                    .settings
                    .jury()
                    .any(|it| it.scale == PointScale::Hydro) =>
            {
                false
            }
            Protocol::Icpc => {
                is_told(|full| full.as_ref().is_some_and(|full| *full != Points::default()))
                    || self.mentions(&["score_multiplier"])
                    || (is_told(Option::is_none) && self.mentions(&["score.txt", "with_score"]))
            }
            _ => true,
        }
    }

    /// Puts it in `folder`, to be started as `folder/role`. Returns the line that builds it.
    fn install(&self, folder: &str, role: &str, entries: &mut Entries) -> Result<String, Error> {
        let sources = format!("{role}_source");
        entries.files(&format!("{folder}/{sources}"), &self.files);
        let path_of = |name: &Path| format!("'{sources}/{}'", slashed(name).replace('\'', r"'\''"));
        let has = |script: &str| self.files.iter().any(|(name, _)| name == Path::new(script));
        let compile = |compiler: &str, extensions: &[&str], libraries: &str| {
            let units = self
                .files
                .iter()
                .filter(|(name, _)| has_extension(name, extensions));
            let units: Vec<String> = units.map(|(name, _)| path_of(name)).collect();
            format!(
                "{compiler} -O2 -DONLINE_JUDGE -o {role} {} {libraries}\n",
                units.join(" ")
            )
        };
        let cpp = ["cpp", "cc", "cxx", "c++"];
        let (build, interpreter, main) = match self.files.first() {
            _ if has("build") => (format!("(cd {sources} && ./build)\n"), "", Path::new("run")),
            _ if has("run") => (String::new(), "", Path::new("run")),
            Some((main, _)) if has_extension(main, &["c"]) => {
                return Ok(compile("gcc -std=gnu17", &["c"], "-lm -pthread"));
            }
            Some((main, _)) if has_extension(main, &cpp) => {
                return Ok(compile("g++ -std=gnu++20", &cpp, "-pthread"));
            }
            Some((main, _)) if has_extension(main, &["py", "py3"]) => {
                (String::new(), "python3 -B ", main.as_path())
            }
            Some((main, bytes)) if starts_as_program(bytes) => (String::new(), "", main.as_path()),
            _ => {
                return Err(refusal(format!(
                    "{}, which needs an adapter and is not in C, C++ or Python",
                    self.title
                )));
            }
        };
        let start = format!(
            "#!/bin/sh\nexec {interpreter}\"$(dirname \"$0\")\"/{} \"$@\"\n",
            path_of(main)
        );
        entries.script(format!("{folder}/{role}"), &start);
        Ok(build)
    }
}

/// What decides whether an output is right.
pub(super) struct OutputValidator {
    interactor: Option<JurySources>,
    checker: Option<JurySources>,
    /// Whether the default validator cannot compare as the problem does.
    needs_comparer: bool,
    pub(super) gives_parts: bool,
}

impl OutputValidator {
    pub(super) fn of(upload: &Upload) -> Result<Self, Error> {
        let interactor = JurySources::of(upload, "interactors", |settings| {
            settings.interactor.as_ref()
        })?;
        let checker = JurySources::of(upload, "checkers", |settings| settings.checker.as_ref())?;
        let needs_comparer = upload
            .cases
            .iter()
            .any(|case| default_flags(case.settings.comparison).is_none());
        let gives_parts = interactor
            .iter()
            .chain(&checker)
            .any(|program| program.gives_parts(upload));
        let validator = Self {
            interactor,
            checker,
            needs_comparer,
            gives_parts,
        };
        if validator.needs_adapter() && upload.cases.iter().any(|it| it.settings.passes > 1) {
            return Err(refusal(
                "several passes, unless the checker or the interactor follows the icpc protocol and gives no scores",
            ));
        }
        Ok(validator)
    }

    fn programs(&self) -> impl Iterator<Item = &JurySources> {
        self.interactor.iter().chain(&self.checker)
    }

    fn needs_adapter(&self) -> bool {
        self.gives_parts
            || self
                .programs()
                .any(|program| program.protocol != Protocol::Icpc)
    }

    /// The value of `validation` in `problem.yaml`.
    pub(super) fn validation(&self) -> String {
        let is_custom = self.needs_comparer || self.programs().next().is_some();
        let words = [
            (!is_custom, "default"),
            (is_custom, "custom"),
            (self.interactor.is_some(), "interactive"),
            (self.gives_parts, "score"),
        ];
        words
            .into_iter()
            .filter_map(|(applies, word)| applies.then_some(word))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The arguments for a case that has `settings` and whose right output scores `worth`.
    pub(super) fn flags(
        &self,
        settings: &CaseSettings,
        worth: &Points,
    ) -> Result<Vec<String>, Error> {
        let Some(last) = settings.checker.as_ref().or(settings.interactor.as_ref()) else {
            let comparison = settings.comparison;
            return match default_flags(comparison) {
                Some(flags) if !self.needs_comparer => Ok(flags),
                _ => comparer_arguments(comparison),
            };
        };
        if settings.checker.is_some()
            && settings
                .interactor
                .as_ref()
                .is_some_and(|it| !it.arguments.is_empty())
        {
            return Err(refusal(
                "an interactor that has both arguments and a checker",
            ));
        }
        if !self.needs_adapter() {
            return Ok(last.arguments.clone());
        }
        let full = match (last.protocol, settings.full_score.clone()) {
            (Protocol::Lemon, full) => full
                .filter(|it| *it != Points::default())
                .unwrap_or(Points::whole(100))
                .to_string(),
            (_, full) => full.unwrap_or(Points::whole(1)).decimal(12),
        };
        let worth = if self.gives_parts {
            worth.decimal(12)
        } else {
            "none".to_owned()
        };
        Ok([vec![worth, full], last.arguments.clone()].concat())
    }

    pub(super) fn write(&self, top: &str, entries: &mut Entries) -> Result<(), Error> {
        let own = format!("{top}/validator");
        if !self.needs_adapter() {
            match self.programs().next() {
                Some(program) => entries.program(&own, &program.files),
                None if self.needs_comparer => entries.text(format!("{own}/compare.cpp"), COMPARER),
                None => {}
            }
            return Ok(());
        }
        let mut build = "#!/bin/sh\nset -e\ng++ -O2 -o adapter adapter.cpp\n".to_owned();
        let mut run =
            "#!/bin/sh\nfolder=$(dirname \"$0\")\nexec \"$folder/adapter\" \"$folder\"".to_owned();
        for (role, program) in [("interactor", &self.interactor), ("checker", &self.checker)] {
            if let Some(program) = program {
                build += &program.install(&own, role, entries)?;
            }
            run += match program.as_ref().map(|program| program.protocol) {
                Some(Protocol::Testlib) => " testlib",
                Some(Protocol::Icpc) => " icpc",
                Some(Protocol::Lemon) => " lemon",
                _ => " none",
            };
        }
        run += " \"$@\"\n";
        entries.text(
            format!("{own}/adapter.cpp"),
            include_str!("support/adapter.cpp"),
        );
        entries.script(format!("{own}/build"), &build);
        entries.script(format!("{own}/run"), &run);
        Ok(())
    }
}

fn default_flags(comparison: Comparison) -> Option<Vec<String>> {
    match comparison {
        Comparison::Tokens(rule) => of_token_rule(rule),
        _ => None,
    }
}

pub(super) fn write_input_validators(
    upload: &Upload,
    entries: &mut Entries,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let count = same_for_all(&upload.cases, "validators", |settings| {
        settings.validators.len()
    })?;
    if count == 0 {
        entries.text(
            "input_validators/accept_all.c",
            include_str!("support/accept_all.c"),
        );
        warnings.push(
            "the format demands an input validator, so the package has one that accepts everything"
                .to_owned(),
        );
    }
    for index in 0..count {
        let Some(program) = JurySources::of(upload, "validators", |settings| {
            settings.validators.get(index)
        })?
        else {
            continue;
        };
        let folder = format!("input_validators/validator{}", index + 1);
        if program.protocol == Protocol::Icpc {
            entries.program(&folder, &program.files);
        } else {
            let build = program.install(&folder, "validator", entries)?;
            entries.script(
                format!("{folder}/build"),
                &format!("#!/bin/sh\nset -e\n{build}"),
            );
            entries.script(format!("{folder}/run"), include_str!("support/validate.sh"));
        }
    }
    Ok(())
}

/// The arguments of the input validators, which the format gives to all alike.
pub(super) fn input_flags(settings: &CaseSettings) -> Result<Vec<String>, Error> {
    let first = settings
        .validators
        .first()
        .map(|it| it.arguments.clone())
        .unwrap_or_default();
    if first.iter().any(|it| it == JuryProgram::CASE_FILE) {
        return Err(refusal(
            "a validator that is given the case's path, as on CMS",
        ));
    }
    if settings.validators.iter().any(|it| it.arguments != first) {
        return Err(refusal("validators that each have their own arguments"));
    }
    Ok(first)
}
