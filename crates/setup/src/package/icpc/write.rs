//! Writes a legacy package, the version that Kattis, DOMjudge and problemtools all take. A task of
//! several passes or of outputs only needs the draft of 2023, which problemtools takes too.

use std::collections::HashSet;
use std::path::Path;

use super::adapter::{OutputValidator, write_input_validators};
use super::entries::{Entries, plain_name, refusal, same_for_all};
use super::folders::{DataFolder, DataFolders};
use super::{PROBLEM_FILE, TIME_FILE, include, statement};
use crate::archive::ZipEntry;
use crate::compile::{BUILD_SCRIPT, GraderUsage};
use crate::error::Error;
use crate::files::{Data, has_extension};
use crate::package::paths::name_of;
use crate::package::upload::Upload;
use crate::package::yaml::quoted;
use crate::problem::Expectation;
use crate::settings::USUAL_JURY_TIME;

/// The least output limit of a problem that states none, in MiB.
const USUAL_OUTPUT: u64 = 64;

/// The entries of the zip, and warnings about what a judge will do differently.
pub(in crate::package) fn write(upload: &Upload) -> Result<(Vec<ZipEntry>, Vec<String>), Error> {
    if upload
        .cases
        .iter()
        .any(|case| case.settings.io.uses_files())
    {
        return Err(refusal("file I/O (`io`)"));
    }
    let validator = OutputValidator::of(upload)?;
    let is_scored = validator.gives_parts || !upload.subtasks.is_empty();
    let time = same_for_all(&upload.cases, "time limits", |it| it.time_limit)?;

    let mut entries = Entries::default();
    let (passes, is_output_only) = same_for_all(&upload.cases, "kinds of task", |it| {
        (it.passes, it.is_output_only)
    })?;
    let is_draft = passes > 1 || is_output_only;
    let folder = if is_draft {
        "statement"
    } else {
        "problem_statement"
    };
    let mut warnings = Vec::from_iter(statement::write(
        upload,
        folder,
        &title(&upload.task.name),
        &mut entries,
    )?);
    warnings.push(format!("DOMjudge takes the time limit of {time} from {TIME_FILE}; Kattis works one out from the accepted solutions"));
    if is_output_only {
        warnings.push("outputs for this package are named as the .ans files in it are, and few judges take its type submit-answer".to_owned());
    }
    if let Some(grader) = same_for_all(&upload.cases, "graders", |it| it.build.grader.clone())? {
        if grader
            .files
            .iter()
            .any(|it| it.name == Path::new(BUILD_SCRIPT))
        {
            return Err(refusal("a script that builds the solutions"));
        }
        if grader.usage == GraderUsage::Required {
            warnings.push("the judge builds a solution alone if its language has no grader, so allow only the graders' languages there".to_owned());
        }
        include::write(&grader, &mut entries);
    }
    entries.text(
        PROBLEM_FILE,
        &problem_file(upload, &validator, is_scored, is_draft)?,
    );
    entries.text(TIME_FILE, &format!("{}\n", time.0.as_secs_f64()));
    write_input_validators(upload, &mut entries, &mut warnings)?;
    validator.write(
        if is_draft {
            "output_validator"
        } else {
            "output_validators"
        },
        &mut entries,
    )?;
    write_examples(upload, is_scored, &mut entries, &mut warnings)?;

    let folders = DataFolders::deal(upload, &validator)?;
    if folders
        .iter()
        .map(|folder| folder.cases.len())
        .sum::<usize>()
        > upload.cases.len()
    {
        warnings.push("a case is repeated in each group that holds it or needs it".to_owned());
    }
    write_cases(upload, &folders, &mut entries);
    Ok((entries.0, warnings))
}

/// `name` without what LaTeX would take for a command.
fn title(name: &str) -> String {
    name.replace(
        |letter: char| !letter.is_alphanumeric() && letter != '-',
        " ",
    )
}

/// The same name gives the same one, so that the same folder gives the same bytes.
fn uuid_of(name: &str) -> String {
    let hex = blake3::hash(name.as_bytes()).to_hex();
    format!(
        "{}-{}-8{}-8{}-{}",
        &hex[..8],
        &hex[8..12],
        &hex[12..15],
        &hex[15..18],
        &hex[18..30]
    )
}

fn problem_file(
    upload: &Upload,
    validator: &OutputValidator,
    is_scored: bool,
    is_draft: bool,
) -> Result<String, Error> {
    let memory = same_for_all(&upload.cases, "memory limits", |it| it.memory_limit)?.0;
    let mut output = USUAL_OUTPUT;
    for (index, case) in upload.cases.iter().enumerate() {
        let [_, answer] = upload.files(index);
        let size = answer.size().map_err(Error::reading(case.name.as_ref()))?;
        output = output.max((2 * size).div_ceil(1 << 20));
    }
    let stated = same_for_all(&upload.cases, "output limits", |settings| {
        settings.output_limit
    })?;
    let output = stated.map_or(output, |limit| u64::from(limit.0));
    let (name, settings) = (quoted(&title(&upload.task.name)), upload.cases[0].settings);
    let kind = if is_scored { "scoring" } else { "pass-fail" };
    let mut text = if is_draft {
        let others = [
            (settings.passes > 1, "multi-pass"),
            (settings.interactor.is_some(), "interactive"),
            (settings.is_output_only, "submit-answer"),
        ];
        let kinds: Vec<&str> = [(true, kind)]
            .into_iter()
            .chain(others)
            .filter(|it| it.0)
            .map(|it| it.1)
            .collect();
        format!(
            "problem_format_version: 2023-07-draft\nname: {name}\nuuid: {}\ntype: [{}]\n",
            uuid_of(&name),
            kinds.join(", ")
        )
    } else {
        let shows_groups = if is_scored {
            "grading:\n  show_test_data_groups: true\n"
        } else {
            ""
        };
        format!(
            "name: {name}\ntype: {kind}\n{shows_groups}validation: {}\n",
            validator.validation()
        )
    };
    text += &format!("limits:\n  memory: {memory}\n  output: {output}\n");
    if settings.passes > 1 {
        text += &format!("  validation_passes: {}\n", settings.passes);
    }
    if let Some(time) = upload
        .cases
        .iter()
        .map(|case| case.settings.jury_time_limit)
        .filter(|&time| time != USUAL_JURY_TIME)
        .map(|time| time.0)
        .max()
    {
        text += &format!("  validation_time: {}\n", time.as_secs_f64().ceil());
    }
    Ok(text)
}

fn write_examples(
    upload: &Upload,
    is_scored: bool,
    entries: &mut Entries,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let mut taken = HashSet::new();
    for example in &upload.task.examples {
        // With scores, a solution that earns anything is accepted, whatever it does on other cases.
        let folder = match (example.expectation, is_scored) {
            (Expectation::Accepted, _) => "accepted",
            (Expectation::PartlyAccepted, true) => "partially_accepted",
            (Expectation::WrongAnswer, false) => "wrong_answer",
            (Expectation::TimeLimit, false) => "time_limit_exceeded",
            (Expectation::RuntimeError, false) => "run_time_error",
            _ => {
                let kind = if is_scored { "scored" } else { "pass-fail" };
                warnings.push(format!("{} is left out, as a {kind} ICPC package has no folder for what it is meant to get", example.name));
                continue;
            }
        };
        let settings = upload.cases[0].settings;
        let mut files = match (upload.files_of)(&example.source) {
            Err(_) if settings.is_output_only => {
                warnings.push(format!(
                    "{} is left out, as the format has no place for outputs",
                    example.name
                ));
                continue;
            }
            files => files?,
        };
        // A grader in Python knows the solution by the name of its file.
        let module = settings
            .build
            .grader
            .as_ref()
            .filter(|_| has_extension(&files[0].0, &["py"]))
            .and_then(|it| it.python_module(&example.source.path));
        if let Some(name) = &module {
            files[0].0.set_file_name(name);
        }
        let mut path = format!(
            "submissions/{folder}/{}",
            plain_name(&name_of(&Path::new(&example.name).with_extension("")))
        );
        // A Java file must keep the name of its class, so it gets a folder too.
        let (extension, alone) = match files.as_slice() {
            [(name, bytes)]
                if module.is_none()
                    && name.extension().is_some()
                    && !has_extension(name, &["java"]) =>
            {
                (
                    format!(
                        ".{}",
                        name.extension().unwrap_or_default().to_string_lossy()
                    ),
                    Some(bytes),
                )
            }
            _ => (String::new(), None),
        };
        while !taken.insert(format!("{path}{extension}")) {
            path.push('_');
        }
        match alone {
            Some(bytes) => entries.add(path + &extension, Data::Bytes(bytes.clone()), false),
            None if module.is_some() => entries.files(&path, &files),
            None => entries.program(&path, &files),
        }
    }
    if upload
        .task
        .examples
        .iter()
        .all(|example| example.expectation != Expectation::Accepted)
    {
        warnings.push(
            "the package has no accepted solution, which Kattis demands; --reference names one"
                .to_owned(),
        );
    }
    Ok(())
}

fn write_cases(upload: &Upload, folders: &[DataFolder], entries: &mut Entries) {
    for DataFolder {
        path,
        settings,
        cases,
    } in folders
    {
        if !settings.is_empty() {
            entries.text(format!("{path}/testdata.yaml"), settings);
        }
        for (stem, case) in cases {
            for (data, extension) in upload.files(*case).into_iter().zip(["in", "ans"]) {
                entries.add(format!("{path}/{stem}.{extension}"), data, false);
            }
        }
    }
}
