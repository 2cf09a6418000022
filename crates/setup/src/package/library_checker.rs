//! A problem of Library Checker: `info.toml` lists its generators, and `hash.json` pins what they make.

use std::collections::BTreeMap;
use std::path::Path;

use super::builder::{PackageBuilder, Particulars, time_limit};
use crate::compile::{Constants, Source};
use crate::error::{CaseError, Error};
use crate::files::{folder_of, has_extension, opening, read_settings};
use crate::problem::{Demand, Draft, Example, Expectation, Extent, VerdictKind};
use crate::settings::{JuryProgram, LARGEST_SETTINGS, Method, Pinning, Protocol};
use crate::text::Place;
use crate::value::{Mebibytes, Seconds};

const INFO_FILE: &str = "info.toml";
const REFERENCE: &str = "correct.cpp";
/// What its judge gives every solution.
const MEMORY: Mebibytes = Mebibytes(1024);
/// Its own tool sets generators no limit, and some take many seconds.
const JURY_TIME: Seconds = Seconds::whole(120);

#[derive(serde::Deserialize)]
struct Info {
    timelimit: f64,
    tests: Vec<Series>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: BTreeMap<String, toml::Value>,
    checker: Option<String>,
    verifier: Option<String>,
}

/// A generator in `gen` that is given each number from 0, or the stem of so many stored cases.
#[derive(serde::Deserialize)]
struct Series {
    name: String,
    number: usize,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<Failure>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    function: bool,
}

#[derive(Clone, Copy, serde::Deserialize)]
enum Failure {
    #[serde(rename = "AC")]
    None,
    #[serde(rename = "WA")]
    Wrong,
    #[serde(rename = "RE")]
    Crashed,
    #[serde(rename = "TLE")]
    TooSlow,
}

pub(super) fn read(root: &Path) -> Result<Option<Draft>, Error> {
    let file = root.join(INFO_FILE);
    if !opening(&file).contains("timelimit") || !root.join("gen").is_dir() {
        return Ok(None);
    }
    let text = read_settings(&file, LARGEST_SETTINGS)?;
    let info: Info = toml::from_str(&text).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        CaseError::in_text(
            &file,
            Place::after(before.unwrap_or_default()).error(error.message()),
        )
    })?;
    let mut builder = PackageBuilder::new(root, &file);
    describe_task(&mut builder, root, &info)?;
    let reference = Solution {
        name: REFERENCE.to_owned(),
        ..Solution::default()
    };
    let others = info.solutions.iter().filter(|it| it.name != REFERENCE);
    for solution in [&reference].into_iter().chain(others) {
        add_example(&mut builder, root, solution)?;
    }
    for series in &info.tests {
        add_cases(&mut builder, root, series)?;
    }
    builder.finish_task(builder.folder_name(), Vec::new())?;
    Ok(Some(builder.finish("a problem of Library Checker")))
}

fn describe_task(builder: &mut PackageBuilder, root: &Path, info: &Info) -> Result<(), Error> {
    let jury = |name: &Option<String>, usual| {
        let path = builder.file(root, name.as_deref().unwrap_or(usual))?;
        Ok::<_, Error>(JuryProgram::new(path, Protocol::Testlib))
    };
    let (checker, validator) = (
        jury(&info.checker, "checker.cpp")?,
        jury(&info.verifier, "verifier.cpp")?,
    );
    let (reference, hashes) = (
        builder.file(&root.join("sol"), REFERENCE)?,
        root.join("hash.json"),
    );
    let invalid = |cause: String| Error::invalid(&builder.file, cause);
    let time = time_limit(info.timelimit * 1000.0)
        .ok_or_else(|| invalid("timelimit is out of range".to_owned()))?;
    // The repository keeps the headers of all problems in `common`, two folders up.
    let real = dunce::canonicalize(root).map_err(Error::reading(root))?;
    let mut common = real.ancestors().take(3).map(|it| it.join("common"));
    let constants = Constants {
        root: root.to_owned(),
        written_header: Some([
            "params.h".to_owned(),
            parameter_header(&info.params).map_err(invalid)?,
        ]),
        header_folder: common.find(|it| it.is_dir()),
        ..Constants::default()
    };
    let layer = &mut builder.layer;
    (
        layer.time_limit,
        layer.memory_limit,
        layer.checker_time_limit,
    ) = (Some(time), Some(MEMORY), Some(JURY_TIME));
    (layer.checker, layer.validators, layer.reference) =
        (Some(checker), vec![validator], Some(reference));
    layer.compile_time_limit = Some(JURY_TIME);
    layer.build_rules.constants = constants;
    if hashes.exists() {
        builder.pinning = Pinning::HashList(hashes);
    }
    Ok(())
}

/// The macros through which generators and the validator share the problem's bounds.
fn parameter_header(parameters: &BTreeMap<String, toml::Value>) -> Result<String, String> {
    let define = |(name, value): (&String, &toml::Value)| match value {
        toml::Value::Integer(number) => Ok(format!("#define {name} (long long){number}\n")),
        toml::Value::Float(number) => Ok(format!("#define {name} {number:?}\n")),
        toml::Value::String(text) => Ok(format!("#define {name} \"{text}\"\n")),
        _ => Err(format!(
            "the parameter {name} is neither a number nor a string"
        )),
    };
    parameters.iter().map(define).collect()
}

fn add_cases(builder: &mut PackageBuilder, root: &Path, series: &Series) -> Result<(), Error> {
    let generator = builder.place(&root.join("gen"), &series.name)?;
    let stem = generator.file_stem().unwrap_or_default().to_string_lossy();
    for number in 0..series.number {
        let name = format!("{stem}_{number:02}");
        let method = match has_extension(&generator, &["in"]) {
            true => Method::Copy(builder.file(folder_of(&generator), &format!("{name}.in"))?),
            false => Method::Generator {
                source: Source::named(builder.file(&root.join("gen"), &series.name)?),
                arguments: vec![number.to_string()],
                folders: Vec::new(),
            },
        };
        let [input, answer] =
            ["in", "out"].map(|it| builder.place(root, &format!("{it}/{name}.{it}")));
        let known = builder.task.entries.len();
        let case = builder.case(input?, answer?, Particulars::default());
        if case < known {
            return Err(Error::invalid(
                &builder.file,
                format!("two tests make {name}.in"),
            ));
        }
        builder.plan(case, name, method)?;
    }
    Ok(())
}

fn add_example(
    builder: &mut PackageBuilder,
    root: &Path,
    solution: &Solution,
) -> Result<(), Error> {
    use VerdictKind::{Accepted, Crashed, TooLarge, TooSlow, Wrong};
    let path = builder.file(&root.join("sol"), &solution.name)?;
    if solution.function {
        builder.warn(
            &path,
            "passed over, as it is a function for grader/grader.cpp; check it with --grader",
        );
        return Ok(());
    }
    let allowed = [
        (solution.allow_wa, Wrong),
        (solution.allow_re, Crashed),
        (solution.allow_tle, TooSlow),
        // Its own tools set no limit on memory, so such a solution may meet ours first.
        (solution.allow_tle || solution.allow_re, TooLarge),
    ];
    let allowed: Vec<_> = allowed
        .into_iter()
        .filter_map(|(is_allowed, kind)| is_allowed.then_some(kind))
        .collect();
    let (expectation, required) = match solution.expect {
        Some(Failure::Wrong) => (Expectation::WrongAnswer, vec![Wrong]),
        Some(Failure::Crashed) => (Expectation::RuntimeError, vec![Crashed]),
        Some(Failure::TooSlow) => (Expectation::TimeLimit, vec![TooSlow]),
        _ if allowed.is_empty() => (Expectation::Accepted, Vec::new()),
        _ => (Expectation::Borderline, Vec::new()),
    };
    builder.task.examples.push(Example {
        demands: vec![Demand {
            extent: Extent::EveryCase,
            permitted: [&[Accepted], &allowed[..], &required[..]].concat(),
            required,
            bounds_time: expectation == Expectation::Accepted,
            ..Demand::default()
        }],
        ..Example::new(
            format!("sol/{}", solution.name),
            Source::named(path),
            expectation,
        )
    });
    Ok(())
}
