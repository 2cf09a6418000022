//! The commands that make one library call and print its result.

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use gridjudge::Launcher;
use gridjudge::batch::{self, Effort, View};
use gridjudge_commands::arguments::{Bless, Cli, Export, Gen, Hack, Solve, choose};

use super::Passed;
use super::console::Stream;
use super::progress::Bar;

pub(super) fn bless(args: &Bless, launcher: &Launcher) -> Passed {
    let (batch, program) = (
        args.folder.open(&args.cases, launcher)?,
        args.solution.program(launcher),
    );
    let blessed = batch.bless_with(program.as_ref(), args.force, &Bar::of("cases"))?;
    let of_cases = blessed
        .blessings
        .iter()
        .flat_map(|blessing| &blessing.warnings);
    Stream::explain(&blessed.conclusions, args.verbose);
    Stream::warn(blessed.warnings.iter().chain(of_cases));
    Stream::Out.print(Stream::Out.terminal().blessed(&blessed))?;
    super::ending(blessed.passed(), &blessed.unfinished)
}

pub(super) fn solve(args: &Solve) -> Passed {
    let file = args.file.as_deref().filter(|file| *file != Path::new("-"));
    let mut flags = args.grids.settings().into();
    choose(&mut flags, args.puzzle.as_ref(), args.rules.as_deref());
    let solved = batch::solve_with(
        file,
        &flags,
        if args.show {
            View::Drawing
        } else {
            View::Answer
        },
    )?;
    Stream::warn(&solved.warnings);
    match &solved.output {
        Ok(_) if args.show && io::stdout().is_terminal() => {
            Stream::Out.print(Stream::Out.terminal().drawn(&solved))?
        }
        Ok(text) => Stream::Out.print(text)?,
        Err(error) => Stream::error(&error.to_string()),
    }
    Ok(solved.output.is_ok())
}

pub(super) fn generate(args: &Gen, launcher: &Launcher) -> Passed {
    let against = args.against.as_deref().map(|folder| (folder, args.budget));
    let generated = args.recipe.maker(launcher).generate(
        args.count as usize,
        &args.out,
        against,
        &Bar::of("cases"),
    )?;
    Stream::warn(&generated.warnings);
    Stream::Out.print(Stream::Out.terminal().generated(&generated))?;
    Ok(true)
}

pub(super) fn hack(args: &Hack, launcher: &Launcher) -> Passed {
    let program = args
        .solution
        .program(launcher)
        .expect("clap requires the program");
    let effort = if args.all {
        Effort::All
    } else {
        Effort::Budget(args.budget)
    };
    let hacked = args.recipe.maker(launcher).hack(
        effort,
        &program,
        args.out.as_deref(),
        &Bar::of("cases"),
    )?;
    Stream::warn(&hacked.warnings);
    Stream::Out.print(Stream::Out.terminal().hacked(&hacked))?;
    let Some(finding) = hacked.finding else {
        return Ok(true);
    };
    finding.saved.transpose()?;
    Ok(false)
}

pub(super) fn export(args: &Export, launcher: &Launcher) -> Passed {
    let exported = args
        .folder
        .open(&args.cases, launcher)?
        .export(args.format, &args.out)?;
    Stream::explain(&exported.conclusions, args.verbose);
    Stream::warn(&exported.warnings);
    Stream::Out.print(Stream::Out.terminal().exported(&exported))?;
    Ok(true)
}

pub(super) fn completions(shell: Shell) -> Passed {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridjudge", &mut script);
    Stream::Out.print(script)?;
    Ok(true)
}
