//! The commands that make one library call and print its result.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use gridjudge::batch::{self, Batch, Effort, View};
use gridjudge::{Error, Launcher, Settings};

use super::Run;
use super::args::{Bless, Cases, Cli, Gen, Hack, Solve};
use super::console::Stream;
use super::progress::Bar;

pub(super) fn find(args: &Cases, flags: Settings) -> Result<Batch, Error> {
    Ok(Batch::find(&args.cases, args.expected.as_deref(), flags)?.strict(args.strict))
}

pub(super) fn bless(args: &Bless) -> Run {
    let blessed = find(&args.cases, args.cases.settings())?.bless(args.force, &Bar::new())?;
    let of_cases = blessed
        .blessings
        .iter()
        .flat_map(|blessing| &blessing.warnings);
    Stream::warn(blessed.warnings.iter().chain(of_cases));
    Stream::Out.print(Stream::Out.terminal().blessed(&blessed))?;
    Ok(blessed.passed())
}

pub(super) fn solve(args: &Solve) -> Run {
    let file = args.file.as_deref().filter(|file| *file != Path::new("-"));
    let view = if args.show {
        View::Drawing
    } else {
        View::Answer
    };
    let solved = batch::solve(file, args.reading.settings(), view)?;
    Stream::warn(&solved.warnings);
    match &solved.output {
        Ok(text) => Stream::Out.print(text)?,
        Err(fault) => Stream::error(&fault.to_string()),
    }
    Ok(solved.output.is_ok())
}

pub(super) fn generate(args: &Gen) -> Run {
    let mut recipe = args.making.recipe();
    recipe.moves = args.moves;
    let flags = args.making.question.settings();
    let generated = batch::generate(
        args.making.puzzle,
        &recipe,
        args.count as usize,
        &args.out,
        flags,
    )?;
    Stream::warn(&generated.warnings);
    Stream::Out.print(Stream::Out.terminal().generated(&generated))?;
    Ok(true)
}

pub(super) fn hack(args: &Hack, launcher: Launcher) -> Run {
    let program = args
        .outside
        .program(launcher)
        .expect("clap requires the program");
    let mut flags = args.outside.limiting(args.making.question.settings());
    flags.compare = args.compare;
    let effort = if args.all {
        Effort::All
    } else {
        Effort::Budget(args.budget)
    };
    let (puzzle, recipe, out) = (
        args.making.puzzle,
        args.making.recipe(),
        args.out.as_deref(),
    );
    let hacked = batch::hack(puzzle, &recipe, effort, &program, out, flags, &Bar::new())?;
    Stream::warn(&hacked.warnings);
    Stream::Out.print(Stream::Out.terminal().hacked(&hacked))?;
    let Some(finding) = hacked.finding else {
        return Ok(true);
    };
    finding.saved.transpose()?;
    Ok(false)
}

pub(super) fn completions(shell: Shell) -> Run {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridjudge", &mut script);
    Stream::Out.print(script)?;
    Ok(true)
}
