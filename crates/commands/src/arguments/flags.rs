//! The groups of flags that several commands share.

use std::ffi::OsString;
use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;

use super::puzzle::{PuzzleArgument, choose};
use crate::batch::{Batch, CaseMaker, MarkOptions};
use crate::compile::Standard;
use crate::error::Error;
use crate::exec::Launcher;
use crate::judge::Program;
use crate::puzzle::{AnswerKind, Density, DepthLimit, MoveRange, Puzzle, Recipe, Side};
use crate::settings::{Compare, FileName, Flags, IoName, Protocol, Settings, Tolerance};
use crate::value::{Mebibytes, Seconds};

const SOLUTION: &str = "Solution";
const PROBLEM: &str = "Problem (also keys of gridjudge.toml)";
const SOLDIER: &str = "Soldier grids";

/// How the cases of a folder are read and judged.
#[derive(Args)]
pub struct FolderFlags {
    /// The folder of the answers [default: expected/ beside cases/, or beside each case]
    #[arg(long, value_name = "DIR")]
    expected: Option<PathBuf>,
    /// Refuse each case of a puzzle that a contestant's `cin` could misread
    #[arg(long, help_heading = PROBLEM)]
    strict: bool,
    /// Read every case as this puzzle, or none with any [default: told from the cases and their answers]
    #[arg(long, help_heading = PROBLEM)]
    puzzle: Option<PuzzleArgument>,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl FolderFlags {
    pub fn open(&self, cases: &std::path::Path, launcher: &Launcher) -> Result<Batch, Error> {
        Ok(Batch::open(cases, self.expected.as_deref(), self.flags(launcher))?.strict(self.strict))
    }

    pub fn mark_options(&self, launcher: &Launcher) -> MarkOptions {
        let mut options = MarkOptions::default();
        (options.flags, options.expected, options.strict) =
            (self.flags(launcher), self.expected.clone(), self.strict);
        options
    }

    fn flags(&self, launcher: &Launcher) -> Flags {
        let mut flags = self.problem.flags(launcher);
        choose(
            &mut flags,
            self.puzzle.as_ref(),
            self.problem.rules.as_deref(),
        );
        flags
    }
}

#[derive(Args)]
pub(super) struct ProblemFlags {
    /// A rule file that describes the puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle", help_heading = PROBLEM)]
    rules: Option<PathBuf>,
    /// How outputs are compared with answers [default: lines]
    #[arg(long, value_name = "MODE", help_heading = PROBLEM)]
    compare: Option<Compare>,
    /// Let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPS", help_heading = PROBLEM)]
    tolerance: Option<Tolerance>,
    /// CPU time for each case [default: 1]
    #[arg(long, value_name = "SECONDS", help_heading = PROBLEM)]
    time_limit: Option<Seconds>,
    /// Peak resident memory [default: 256]
    #[arg(long, value_name = "MIB", help_heading = PROBLEM)]
    memory_limit: Option<Mebibytes>,
    /// The most that may be printed for one case [default: 64, or twice the answer]
    #[arg(long, value_name = "MIB", help_heading = PROBLEM)]
    output_limit: Option<Mebibytes>,
    /// The solution reads NAME.in and writes NAME.out
    #[arg(long, value_name = "NAME", help_heading = PROBLEM)]
    io: Option<IoName>,
    /// The solution reads this file, and not standard input
    #[arg(long, value_name = "NAME", help_heading = PROBLEM)]
    input_file: Option<FileName>,
    /// The solution writes this file, and not standard output
    #[arg(long, value_name = "NAME", help_heading = PROBLEM)]
    output_file: Option<FileName>,
    /// Put these files into the working folder of each run
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = PROBLEM)]
    files: Option<Vec<PathBuf>>,
    /// The standard of C or C++, such as c++14 [default: the first that takes the source]
    #[arg(long, value_name = "NAME", help_heading = PROBLEM)]
    std: Option<Standard>,
    /// Judge a solution by its output, whatever code it exits with
    #[arg(long, help_heading = PROBLEM)]
    ignore_exit_code: bool,
    /// Build C and C++ so that an overflow or a bad index is reported with its line
    #[arg(long, help_heading = SOLUTION)]
    sanitize: bool,
    /// Build these files with a solution in their language. They hold the entry point
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = PROBLEM)]
    grader: Option<Vec<PathBuf>>,
    /// A solution is a folder or a zip of outputs, named as the answers are
    #[arg(long, help_heading = PROBLEM)]
    output_only: bool,
    /// Run the solution up to N times on a case, for as long as the checker writes nextpass.in
    #[arg(long, value_name = "N", help_heading = PROBLEM, value_parser = |text: &str| text.parse::<NonZeroU16>().map_err(|_| "expected a whole number from 1"))]
    passes: Option<NonZeroU16>,
    /// The solution that takes the place of the built-in solver
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    reference: Option<PathBuf>,
    /// The program that decides whether an output is right
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    checker: Option<PathBuf>,
    /// The program that talks with the solution, and decides
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    interactor: Option<PathBuf>,
    /// The program that must accept each case
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    validator: Option<PathBuf>,
    /// The arguments and exit codes of the checker, interactor and validator [default: testlib]
    #[arg(long, help_heading = PROBLEM)]
    protocol: Option<Protocol>,
    /// Build and run sources with all of your rights, where the system cannot confine them
    #[arg(long, help_heading = SOLUTION)]
    unconfined: bool,
    #[command(flatten)]
    grids: GridFlags,
}

impl ProblemFlags {
    fn flags(&self, launcher: &Launcher) -> Flags {
        let mut flags = Flags::from(self.grids.settings());
        let settings = &mut flags.settings;
        (settings.compare, settings.time_limit, settings.memory_limit) =
            (self.compare, self.time_limit, self.memory_limit);
        (flags.tolerance, flags.output_limit, flags.protocol) =
            (self.tolerance, self.output_limit, self.protocol);
        (flags.io, flags.reference) = (self.io.clone(), self.reference.clone());
        (flags.checker, flags.interactor) = (self.checker.clone(), self.interactor.clone());
        (flags.validator, flags.unconfined) = (self.validator.clone(), self.unconfined);
        (flags.input_file, flags.output_file) = (self.input_file.clone(), self.output_file.clone());
        (flags.files, flags.std) = (self.files.clone(), self.std.clone());
        (flags.ignore_exit_code, flags.sanitize) = (self.ignore_exit_code, self.sanitize);
        (flags.grader, flags.output_only, flags.passes) =
            (self.grader.clone(), self.output_only, self.passes);
        flags.launcher = Some(launcher.clone());
        flags
    }
}

#[derive(Args)]
pub struct GridFlags {
    /// What the answer says [default: routes]
    #[arg(long, value_name = "KIND", help_heading = SOLDIER)]
    answer: Option<AnswerKind>,
    /// The most moves in a route, or none. A grid's header wins over this
    #[arg(long, value_name = "LIMIT", help_heading = SOLDIER)]
    depth_limit: Option<DepthLimit>,
}

impl GridFlags {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        (settings.answer, settings.depth_limit) = (self.answer, self.depth_limit);
        settings
    }
}

/// What new cases should be like.
#[derive(Args)]
pub struct RecipeFlags {
    /// The puzzle to make cases of, the path of a rule file, or any
    #[arg(required_unless_present_any = ["rules", "generator"])]
    puzzle: Option<PuzzleArgument>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The answers to spread over; for soldier, the shortest route's length [default: all]
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    moves: Option<MoveRange>,
    /// The program that prints a case for a number
    #[arg(long, value_name = "FILE", help_heading = PROBLEM)]
    generator: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    /// The rows of each grid
    #[arg(long, value_name = "N", help_heading = SOLDIER)]
    rows: Option<Side>,
    /// The columns of each grid
    #[arg(long, value_name = "N", help_heading = SOLDIER)]
    cols: Option<Side>,
    /// The share of enemies, from 0 to 1 [default: 0.25]
    #[arg(long, value_name = "SHARE", help_heading = SOLDIER)]
    density: Option<Density>,
}

impl RecipeFlags {
    pub fn maker(&self, launcher: &Launcher) -> CaseMaker {
        let mut recipe = Recipe::default();
        (recipe.seed, recipe.moves, recipe.density) = (self.seed, self.moves, self.density);
        (recipe.rows, recipe.cols) = (self.rows, self.cols);
        let mut flags = self.problem.flags(launcher);
        flags.generator = self.generator.clone();
        choose(
            &mut flags,
            self.puzzle.as_ref(),
            self.problem.rules.as_deref(),
        );
        // Only `any` has a generator, so that need not be said.
        let unnamed = if flags.rules.is_some() {
            Puzzle::Rules
        } else {
            Puzzle::Any
        };
        CaseMaker::new(flags.settings.puzzle.unwrap_or(unnamed), recipe, flags)
    }
}

/// The program that gives the answers.
#[derive(Args)]
#[group(id = "solver", multiple = false)]
pub struct SolutionFlags {
    /// A source file to build and run confined
    #[arg(long, value_name = "FILE", help_heading = SOLUTION)]
    solution: Option<PathBuf>,
    /// A command and its arguments, to run with all of your rights
    #[arg(last = true, help_heading = SOLUTION)]
    program: Vec<OsString>,
}

impl SolutionFlags {
    pub fn program(&self, launcher: &Launcher) -> Option<Program> {
        match (&self.solution, self.program.split_first()) {
            (Some(source), _) => Some(Program::source(launcher.clone(), source)),
            (None, command) => command
                .map(|(name, arguments)| Program::new(launcher.clone(), name, arguments.to_vec())),
        }
    }
}
