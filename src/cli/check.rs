//! The `check` command, and where its reports go.

use std::io;
use std::path::{Path, PathBuf};

use gridjudge::batch::{Checked, ReportFile};
use gridjudge::{Launcher, Program, report};
use gridjudge_commands::arguments::Check;

use super::console::Stream;
use super::progress::Bar;
use super::{CommandError, Passed};

pub(super) fn run(args: &Check, launcher: &Launcher) -> Passed {
    let program = args.solution.program(launcher);
    correct_first_guess(&args.cases, program.is_some())?;
    let batch = args
        .folder
        .open(&args.cases, launcher)?
        .sparing(program.as_ref());
    let mut batch = batch.explain(args.explain || args.html.is_some());
    let csv = args.report.clone().unwrap_or_else(|| default_report(args));
    let asked = [
        (ReportKind::Csv, Some(&csv)),
        (ReportKind::Junit, args.junit.as_ref()),
        (ReportKind::Page, args.html.as_ref()),
    ];
    let (mut printed, mut files): (Vec<ReportKind>, Vec<(ReportKind, ReportFile)>) =
        Default::default();
    for (kind, path) in asked
        .into_iter()
        .filter_map(|(kind, path)| Some((kind, path?)))
    {
        let taken: Vec<&ReportFile> = files.iter().map(|(_, file)| file).collect();
        match kind {
            _ if is_stdout(path) => printed.push(kind),
            ReportKind::Csv if args.report.is_none() => {
                files.push((kind, batch.default_report_file(path)?))
            }
            _ => files.push((kind, batch.report_file(path, &taken)?)),
        }
    }
    let summary = match printed.len() {
        0 => Stream::Out,
        1 => Stream::Err,
        _ => return Err(CommandError::BothToStdout),
    };
    if let Some(shard) = args.shard {
        batch = batch.shard(shard);
    }

    let checked = batch.check(program.as_ref(), &Bar::of("cases"))?;

    for kind in printed {
        Stream::Out.print(kind.of(&checked, args.bom)?)?;
    }
    let contents = files
        .iter()
        .map(|(kind, _)| kind.of(&checked, args.bom))
        .collect::<Result<Vec<_>, _>>()?;
    let reports = files
        .iter()
        .zip(&contents)
        .map(|((_, file), bytes)| (file, bytes.as_slice()));
    ReportFile::write_all(&reports.collect::<Vec<_>>())?;

    let of_cases = checked
        .outcomes
        .iter()
        .flat_map(|outcome| &outcome.warnings);
    Stream::explain(&checked.conclusions, args.verbose);
    Stream::warn(checked.warnings.iter().chain(of_cases));
    summary.print(
        summary
            .terminal()
            .verbose(args.verbose)
            .explaining(args.explain)
            .checked(&checked),
    )?;
    let ending = super::ending(checked.passed(), &checked.unfinished);
    // The process is about to end, which frees a million outcomes faster than dropping them does.
    std::mem::forget(checked);
    ending
}

/// A kind of report.
#[derive(Clone, Copy)]
enum ReportKind {
    Csv,
    Junit,
    Page,
}

impl ReportKind {
    fn of(self, checked: &Checked, bom: bool) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Csv => {
                bytes.extend(if bom { "\u{feff}" } else { "" }.bytes());
                report::write_csv(&checked.outcomes, &mut bytes)?;
            }
            Self::Junit => report::write_junit_of(checked, &mut bytes)?,
            Self::Page => bytes = report::page(checked).into_bytes(),
        }
        Ok(bytes)
    }
}

fn default_report(args: &Check) -> PathBuf {
    match args.shard {
        Some(shard) => format!("report-{}-of-{}.csv", shard.number(), shard.total()).into(),
        None => "report.csv".into(),
    }
}

fn is_stdout(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

/// Answers two commands that newcomers try with the one that they mean.
fn correct_first_guess(cases: &Path, has_program: bool) -> Result<(), CommandError> {
    if !has_program && cases.is_file() && Program::is_source_name(cases) {
        return Err(CommandError::SourceForCases(cases.display().to_string()));
    }
    let has_cases_here = || {
        std::fs::read_dir(".")
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| it.path().extension().is_some_and(|end| end == "in"))
    };
    if cases == Path::new("cases") && !cases.exists() && has_cases_here() {
        return Err(CommandError::CasesAreHere);
    }
    Ok(())
}
