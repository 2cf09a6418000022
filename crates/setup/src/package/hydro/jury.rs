//! The programs and extra files that Hydro's `config.yaml` names.

use std::path::{Path, PathBuf};

use super::config::ConfigFile;
use crate::compile::{Grader, GraderFile, GraderUsage};
use crate::error::Error;
use crate::files::opening;
use crate::package::builder::PackageBuilder;
use crate::package::yaml::Loose;
use crate::settings::{Comparison, JuryProgram, PointScale, Protocol};

/// A program is a file's name, or a map with the key `file`.
fn named(program: &Loose) -> Option<&str> {
    program
        .get("file")
        .unwrap_or(program)
        .text()
        .filter(|name| !name.is_empty())
}

/// `folder` holds the test data.
pub(super) fn read(
    config: &ConfigFile,
    folder: &Path,
    builder: &mut PackageBuilder,
) -> Result<(), Error> {
    let files = |names: &Loose, builder: &PackageBuilder| {
        names
            .words()
            .iter()
            .map(|name| builder.file(folder, name))
            .collect::<Result<Vec<PathBuf>, _>>()
    };
    if let Some(name) = named(&config.validator) {
        builder.warn(&folder.join(name), "the validator is passed over, as Hydro asks it only about hacks; --validator applies it");
    }
    let for_solutions = files(&config.user_extra_files, builder)?;
    if let Some(script) = for_solutions.iter().find(|it| it.ends_with("execute.sh")) {
        return Err(Error::unsupported(
            script,
            "a script that starts the solution",
        ));
    }
    builder.layer.grader = Some(Grader {
        files: for_solutions.into_iter().map(GraderFile::new).collect(),
        usage: GraderUsage::Beside,
    })
    .filter(|it| !it.files.is_empty());
    builder.layer.passes = match config.multi_pass.as_deref() {
        None | Some("0" | "1" | "false") => None,
        Some(count) => Some(count.parse().map_err(|_| {
            Error::invalid(&builder.file, "multi_pass: expected a whole number from 2")
        })?),
    };
    decider(config, folder, builder)?;
    builder.use_scale(PointScale::Hydro);
    let for_jury = files(&config.judge_extra_files, builder)?;
    let layer = &mut builder.layer;
    layer
        .checker
        .iter_mut()
        .chain(&mut layer.interactor)
        .for_each(|it| it.files.clone_from(&for_jury));
    Ok(())
}

/// The interactor, the checker or the comparison.
fn decider(config: &ConfigFile, folder: &Path, builder: &mut PackageBuilder) -> Result<(), Error> {
    let file = builder.file.clone();
    let needed = |key: &str, program| {
        named(program).ok_or_else(|| Error::invalid(&file, format!("no {key} is named")))
    };
    let protocol = match config.checker_type.as_deref() {
        _ if config.kind.as_deref() == Some("interactive") => {
            let path = builder.file(folder, needed("interactor", &config.interactor)?)?;
            builder.layer.interactor = Some(JuryProgram::new(path, Protocol::Testlib));
            None
        }
        None | Some("" | "default") => None,
        Some("strict") => {
            builder.layer.own_comparison = Some(Comparison::EveryLine);
            None
        }
        Some("testlib") => Some(Protocol::Testlib),
        Some("lemon") => Some(Protocol::Lemon),
        Some("kattis") => Some(Protocol::Icpc),
        Some("hustoj") => Some(Protocol::Hustoj),
        Some("qduoj") => Some(Protocol::Qduoj),
        Some("syzoj") => Some(Protocol::Syzoj),
        Some(other) => return Err(Error::unsupported(&file, format!("checker_type {other}"))),
    };
    let Some(protocol) = protocol else {
        if let Some(name) = named(&config.checker) {
            builder.warn(
                &folder.join(name),
                "the checker is passed over, as Hydro does with this type and checker_type",
            );
        }
        return Ok(());
    };
    let name = needed("checker", &config.checker)?;
    if protocol == Protocol::Testlib && !name.contains('.') {
        return builder.use_stock_checker(name, builder.place(folder, &format!("{name}.cpp"))?);
    }
    let path = builder.file(folder, name)?;
    let text = opening(&path);
    let unknown_to_it = match protocol {
        Protocol::Syzoj => &["\"code\"", "'code'"][..],
        _ => &["user_code", "HYDRO_TESTCASE"],
    };
    if let Some(word) = unknown_to_it.iter().find(|&&it| text.contains(it)) {
        let cause = format!(
            "it mentions {word}, but is given neither the solution's source nor the case's number, so it may rule otherwise than on Hydro"
        );
        builder.warn(&path, cause);
    }
    builder.layer.checker = Some(JuryProgram::new(path, protocol));
    Ok(())
}
