//! Arguments in, exit code out.

mod check;
mod class;
mod commands;
mod console;
mod progress;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use gridjudge::Launcher;
use gridjudge::batch::UnfinishedProblem;
use gridjudge_commands::arguments::{Cli, Command, shortened};

use self::console::Stream;

/// Whether all was well in a run that could be made.
type Passed = Result<bool, CommandError>;

/// Why a run could not be made.
#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error(transparent)]
    Library(#[from] gridjudge::Error),
    #[error("cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("cannot handle signals: {0}")]
    Signals(io::Error),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("only one report can go to standard output")]
    BothToStdout,
    #[error(
        "{0} is a source, not a case; to judge it on the cases in this folder, run: gridjudge check . --solution {0}"
    )]
    SourceForCases(String),
    #[error(
        "there is no folder `cases`; for the cases in this folder, begin with: gridjudge check ."
    )]
    CasesAreHere,
    /// Why the last of the problems of a set that could not be run could not.
    #[error("{0}")]
    Unfinished(String),
}

pub(crate) fn run(launcher: Launcher) -> ExitCode {
    let ended = dispatch(parse(), launcher);
    gridjudge::wait_if_interrupted();
    match ended {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            Stream::error(&error.to_string());
            progress::tell_of_backup();
            ExitCode::from(2)
        }
    }
}

/// An unset variable after `--` must not turn a program's run into one that judges no program.
fn parse() -> Cli {
    let mut own_words = std::env::args_os().take_while(|word| word != "--");
    if own_words.any(|word| word == "-h") {
        shortened(Cli::command()).get_matches();
    }
    let cli = Cli::try_parse().unwrap_or_else(|error| with_tip(error).exit());
    if std::env::args_os().skip_while(|word| word != "--").count() == 1 {
        let kind = clap::error::ErrorKind::MissingRequiredArgument;
        Cli::command()
            .error(kind, "a program is required after --")
            .exit();
    }
    cli
}

/// `check data a.cpp` is a usual first guess.
fn with_tip(mut error: clap::Error) -> clap::Error {
    use clap::error::{ContextKind, ContextValue, ErrorKind};
    let is_check = std::env::args_os().nth(1).is_some_and(|it| it == "check");
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg)
        && is_check
        && error.kind() == ErrorKind::UnknownArgument
        && std::path::Path::new(word).is_file()
    {
        let tip = format!("to judge that file, write --solution {word}");
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}

fn dispatch(cli: Cli, launcher: Launcher) -> Passed {
    gridjudge::exit_on_interrupt(progress::tell_of_backup).map_err(CommandError::Signals)?;
    gridjudge::watch_tables(progress::table_built);
    let threads = cli.jobs.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()?;
    match cli.command {
        Command::Check(args) => check::run(&args, &launcher),
        Command::Bless(args) => commands::bless(&args, &launcher),
        Command::Solve(args) => commands::solve(&args),
        Command::Gen(args) => commands::generate(&args, &launcher),
        Command::Hack(args) => commands::hack(&args, &launcher),
        Command::Mark(args) => class::mark(&args, &launcher),
        Command::Merge(args) => class::merge(&args),
        Command::Verify(args) => class::verify(&args, &launcher),
        Command::Export(args) => commands::export(&args, &launcher),
        Command::Completions { shell } => commands::completions(shell),
    }
}

/// The end of a command, which fails as a whole if a problem of a set could not be run.
fn ending(passed: bool, unfinished: &[UnfinishedProblem]) -> Passed {
    let Some((last, others)) = unfinished.split_last() else {
        return Ok(passed);
    };
    others
        .iter()
        .for_each(|problem| Stream::error(&problem.to_string()));
    Err(CommandError::Unfinished(last.to_string()))
}
