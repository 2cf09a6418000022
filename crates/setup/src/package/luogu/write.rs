//! Writes Luogu's test data: numbered cases, `checker.cpp` and `config.yml`.

use std::path::Path;

use super::{CHECKER, CONFIG, LIBRARY, RULE_COMMENT};
use crate::archive::ZipEntry;
use crate::compile::{GraderFile, is_header};
use crate::error::Error;
use crate::files::{Data, has_extension, read_file};
use crate::package::flat::{Site, entry, exactly, milliseconds};
use crate::package::groups::share_out;
use crate::package::stock;
use crate::package::upload::ProgramFiles;
use crate::package::upload::Upload;
use crate::settings::{CaseSettings, Comparison, Protocol, Rule, Subtask};
use crate::sorting::SharedSort;
use crate::text::shown;
use crate::value::Points;

const MOST_PACKED_MIB: u64 = 50;
const MOST_UNPACKED_MIB: u64 = 100;

pub(in crate::package) fn write(upload: &Upload) -> Result<(Vec<ZipEntry>, Vec<String>), Error> {
    let mut site = Site::new("Luogu");
    let settings = site.common_settings(upload)?;
    if settings.io.uses_files() {
        return Err(site.cannot_hold("file I/O"));
    }
    if settings.is_output_only || settings.passes > 1 {
        return Err(site.cannot_hold("a task of outputs only, or of several passes"));
    }
    if !upload.statement.is_empty() {
        site.warnings.push(
            "the statement is left out, since Luogu's zip may hold only test data".to_owned(),
        );
    }
    let mut entries = jury(&mut site, upload, settings)?;
    entries.extend(library(&mut site, settings, !entries.is_empty())?);
    let mut text = String::new();
    let mut places: Vec<Vec<(usize, Points)>> = vec![Vec::new(); upload.cases.len()];
    let mut by_hand = Vec::new();
    for (id, subtask) in site.subtasks(upload)?.iter().enumerate() {
        let rule = site.rule(subtask)?;
        text += &format!("{RULE_COMMENT}{id}: {rule}\n");
        if subtask.rule != Rule::Sum && subtask.cases.len() > 1 {
            by_hand.push(format!("subtask {id} to {rule}"));
        }
        for (&case, score) in subtask.cases.iter().zip(scores(&mut site, subtask)?) {
            places[case].push((id, score));
        }
    }
    if !by_hand.is_empty() {
        site.warnings.push(format!(
            "on Luogu, set the scoring of {}, and of any other to sum",
            by_hand.join(", ")
        ));
    }
    if places.iter().any(|places| places.len() > 1) {
        site.warnings.push(
            "a case is in one subtask on Luogu, so those that are in several are repeated"
                .to_owned(),
        );
    }
    let mut number = 0;
    for (index, (case, places)) in upload.cases.iter().zip(places).enumerate() {
        let (time, memory) = (
            milliseconds(case.settings),
            case.settings.memory_limit.bytes() >> 10,
        );
        for (id, score) in places {
            let [input, answer] = upload.files(index);
            number += 1;
            text += &format!(
                "{number}.in:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  subtaskId: {id}\n"
            );
            entries.extend([
                entry(format!("{number}.in"), input),
                entry(format!("{number}.out"), answer),
            ]);
        }
    }
    entries.insert(0, entry(CONFIG, text.into()));
    check_size(&mut site, &entries)?;
    Ok((entries, site.warnings))
}

/// The whole points of each case of a subtask.
fn scores(site: &mut Site, subtask: &Subtask) -> Result<Vec<Points>, Error> {
    if !subtask.needs.is_empty() {
        return Err(site.cannot_hold(format!("the needs of subtask {}", subtask.name)));
    }
    if exactly(&subtask.points, 0).is_none() {
        return Err(site.cannot_hold(format!(
            "the points of subtask {}, which are not whole",
            subtask.name
        )));
    }
    if subtask.rule != Rule::Sum {
        return Ok(vec![subtask.points.clone(); subtask.cases.len()]);
    }
    let scores = share_out(&subtask.points, vec![None; subtask.cases.len()]);
    if scores.first() != scores.last() {
        site.warn_of_uneven(subtask);
    }
    Ok(scores)
}

fn jury(site: &mut Site, upload: &Upload, settings: &CaseSettings) -> Result<Vec<ZipEntry>, Error> {
    let source = match settings.interactor.as_ref().or(settings.checker.as_ref()) {
        None if matches!(
            settings.comparison,
            Comparison::Lines | Comparison::TrimmedLines
        ) =>
        {
            return Ok(Vec::new());
        }
        None => stock::checker_source(settings.comparison)?.into_bytes(),
        Some(program) => {
            let files = (upload.files_of)(&program.source)?;
            let source = one_source(files).filter(|_| program.protocol == Protocol::Testlib);
            let name = shown(&program.source.path);
            source.ok_or_else(|| {
                site.cannot_hold(format!(
                    "{name}: it takes one C++ source and its headers, with testlib's protocol"
                ))
            })?
        }
    };
    let entries = vec![entry(CHECKER, Data::Bytes(source))];
    site.warnings
        .push("on Luogu, give the problem the tag Special Judge".to_owned());
    Ok(entries)
}

/// What is linked into each solution. Beside it, `checker.cpp` is an interactor.
fn library(
    site: &mut Site,
    settings: &CaseSettings,
    has_checker: bool,
) -> Result<Option<ZipEntry>, Error> {
    let source = match &settings.build.grader {
        None if settings.interactor.is_none() => return Ok(None),
        None => Vec::new(),
        Some(_) if has_checker && settings.interactor.is_none() => {
            return Err(site.cannot_hold(
                "a grader together with a checker, or with a comparison other than lines",
            ));
        }
        Some(grader) => {
            let (own, others): (Vec<_>, Vec<_>) = grader
                .files
                .iter()
                .partition(|it| it.language().is_none_or(|it| it == "cpp"));
            let read = |file: &&GraderFile| {
                read_file(&file.path)
                    .map(|bytes| (file.name.clone(), bytes))
                    .map_err(Error::reading(&file.path))
            };
            let mut files: ProgramFiles = own.iter().map(read).collect::<Result<_, _>>()?;
            files.order_by_key(|(name, _)| is_header(name));
            if files.len() > 1 || !others.is_empty() {
                site.warnings.push("on Luogu only the grader in C++ is kept, with its headers written into it, so solutions cannot include them".to_owned());
            }
            one_source(files).ok_or_else(|| {
                site.cannot_hold("a grader that is not one C++ source with its headers")
            })?
        }
    };
    site.warnings
        .push("on Luogu, give the problem the tag 交互题 (interactive)".to_owned());
    Ok(Some(entry(LIBRARY, Data::Bytes(source))))
}

/// A C++ program with its headers written into it, since the zip may hold no other files. `None`
/// for another language, or for several sources.
fn one_source(mut files: ProgramFiles) -> Option<Vec<u8>> {
    files
        .first()
        .filter(|(main, _)| has_extension(main, &["cpp", "cc", "cxx", "c++"]))?;
    let (_, main) = files.remove(0);
    if files
        .iter()
        .any(|(path, _)| has_extension(path, &["cpp", "cc", "cxx", "c++", "c"]))
    {
        return None;
    }
    let mut headers = files
        .into_iter()
        .map(|(path, bytes)| {
            (
                shown(Path::new(path.file_name().unwrap_or_default())),
                Some(bytes),
            )
        })
        .collect::<Vec<_>>();
    Some(with_headers(&main, &mut headers))
}

/// Each header takes the place of its first `#include`. Where the site has a `testlib.h` of its
/// own, that one counts.
fn with_headers(source: &[u8], headers: &mut [(String, Option<Vec<u8>>)]) -> Vec<u8> {
    let mut text = Vec::new();
    for line in source.split_inclusive(|&byte| byte == b'\n') {
        let name = included_name(line);
        let Some((_, header)) = headers
            .iter_mut()
            .find(|(own, _)| Some(own.as_str()) == name)
        else {
            text.extend_from_slice(line);
            continue;
        };
        let Some(header) = header.take() else {
            continue;
        };
        let (before, after) = match name {
            Some("testlib.h") => (
                "#if __has_include(\"testlib.h\")\n#include \"testlib.h\"\n#else\n",
                "\n#endif\n",
            ),
            _ => ("", "\n"),
        };
        text.extend_from_slice(before.as_bytes());
        text.extend(with_headers(&header, headers));
        text.extend_from_slice(after.as_bytes());
    }
    text
}

/// The file that an `#include` line names, without its folders.
fn included_name(line: &[u8]) -> Option<&str> {
    let directive = line
        .trim_ascii()
        .strip_prefix(b"#")?
        .trim_ascii()
        .strip_prefix(b"include")?;
    let path = directive.split(|byte| b"\"<>".contains(byte)).nth(1)?;
    str::from_utf8(path).ok()?.rsplit('/').next()
}

fn check_size(site: &mut Site, entries: &[ZipEntry]) -> Result<(), Error> {
    let mut size: u64 = 0;
    for file in entries {
        size += file
            .data
            .size()
            .map_err(Error::reading(file.name.as_ref()))?;
    }
    if size > MOST_UNPACKED_MIB << 20 {
        return Err(site.cannot_hold(format!(
            "more than {MOST_UNPACKED_MIB} MiB, and these files have {} MiB",
            size.div_ceil(1 << 20)
        )));
    }
    if size > MOST_PACKED_MIB << 20 {
        site.warnings.push(format!(
            "Luogu takes the zip only if it has at most {MOST_PACKED_MIB} MiB"
        ));
    }
    Ok(())
}
