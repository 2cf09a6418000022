//! The command line: the commands and their own flags.

mod flags;
mod help;
mod puzzle;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;

use crate::package::Format;
use crate::value::{Seconds, Shard};
use flags::{FolderFlags, GridFlags, RecipeFlags, SolutionFlags};
use puzzle::PuzzleArgument;

pub use help::shortened;
pub use puzzle::choose;

const OVERVIEW: &str = "\
Examples:
  gridjudge check                         Check cases/ against expected/
  gridjudge check data --solution a.cpp   Judge a source file on any problem's data
  gridjudge bless                         Write the answers that are missing
  gridjudge mark cases class              Mark a class, with a page for each student
  gridjudge verify package.zip            Find what is wrong or weak in a problem's data
  gridjudge gen four --out cases/new      Write cases that catch wrong programs
  gridjudge hack four -- ./solution       Find a board that a program gets wrong

Exit codes:
  0  All is well
  1  Something is wrong in the data or the program
  2  The run could not be made";

/// Judges programs against test data, and solves, checks and generates that data
#[derive(Parser)]
#[command(name = "gridjudge", version, after_help = OVERVIEW, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Threads to use [default: all cores]
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Judge a solution on every case, and write the CSV report
    #[command(after_help = "Examples:
  gridjudge check
  gridjudge check data --solution a.cpp --explain
  gridjudge check cases/four --time-limit 2 -- python3 solution.py")]
    Check(Check),
    /// Write the answer files that are missing
    #[command(after_help = "Examples:
  gridjudge bless
  gridjudge bless data --solution reference.cpp
  gridjudge bless cases/soldier --force")]
    Bless(Bless),
    /// Print the answer to one file of a puzzle, or to standard input
    #[command(after_help = "Examples:
  gridjudge solve cases/four/sample.in --show
  echo 283104765 | gridjudge solve")]
    Solve(Solve),
    /// Write new cases with their answers, chosen to catch wrong programs
    #[command(after_help = "Examples:
  gridjudge gen four --out cases/new
  gridjudge gen soldier --out cases/mazes --rows 8 --cols 8 --moves 10..20
  gridjudge gen any --generator gen.py --reference right.cpp --against class --out data")]
    Gen(Gen),
    /// Search for a case that a program gets wrong
    #[command(after_help = "Examples:
  gridjudge hack four --out cases/regressions -- ./solution
  gridjudge hack four --all --solution a.cpp
  gridjudge hack any --generator gen.py --reference slow.py --solution fast.cpp")]
    Hack(Hack),
    /// Judge a whole class, and write its results, scores and web pages
    #[command(after_help = "Examples:
  gridjudge mark cases/four examples/class
  gridjudge mark lab download.zip --roster grades.csv --compare lenient --similar
  gridjudge mark contest class --shard 2/4")]
    Mark(Mark),
    /// Join the shards of a mark
    #[command(after_help = "Example:
  gridjudge merge marks-*-of-4 --out marks")]
    Merge(Merge),
    /// Find what is wrong or weak in a problem's data
    #[command(after_help = "Examples:
  gridjudge verify package.zip
  gridjudge verify data --submissions solutions --out results")]
    Verify(Verify),
    /// Write an upload for an online judge
    #[command(after_help = "Example:
  gridjudge export data --format icpc --out sums.zip")]
    Export(Export),
    /// Print a completion script for a shell
    #[command(after_help = "Example:
  gridjudge completions bash > ~/.local/share/bash-completion/completions/gridjudge")]
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
}

#[derive(Args)]
pub struct Check {
    /// A folder of cases, a package, a zip of either, or one case
    #[arg(default_value = "cases")]
    pub cases: PathBuf,
    /// The CSV report, or - for standard output [default: report.csv, or report-K-of-N.csv]
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Start the CSV report with a BOM, for Excel
    #[arg(long)]
    pub bom: bool,
    /// Also write JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Also write a web page about the run
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Run every Nth case, starting with the Kth
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Show the input, a diff and standard error for each failing case
    #[arg(long)]
    pub explain: bool,
    /// Print a line for every case, and say what was decided about the problem and why
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub solution: SolutionFlags,
    #[command(flatten)]
    pub folder: FolderFlags,
}

#[derive(Args)]
pub struct Bless {
    /// A folder of cases, a package, or one case
    #[arg(default_value = "cases")]
    pub cases: PathBuf,
    /// Also replace the answer files that are stale, after saving them in the cache folder
    #[arg(long)]
    pub force: bool,
    /// Say what was decided about the problem, and why
    #[arg(short, long)]
    pub verbose: bool,

    #[command(flatten)]
    pub solution: SolutionFlags,
    #[command(flatten)]
    pub folder: FolderFlags,
}

#[derive(Args)]
pub struct Solve {
    /// The case [default: standard input]
    pub file: Option<PathBuf>,
    /// Draw a shortest solution instead
    #[arg(long)]
    pub show: bool,
    /// Read the case as this puzzle [default: told from its content]
    #[arg(long)]
    pub puzzle: Option<PuzzleArgument>,
    /// A rule file that describes the puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    pub rules: Option<PathBuf>,
    #[command(flatten)]
    pub grids: GridFlags,
}

#[derive(Args)]
pub struct Gen {
    /// The folder for the new cases
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub count: u32,
    /// Look for cases that catch each solution in this folder
    #[arg(long, value_name = "DIR")]
    pub against: Option<PathBuf>,
    /// How long to look for them
    #[arg(
        long,
        value_name = "SECONDS",
        default_value = "60",
        requires = "against"
    )]
    pub budget: Seconds,
    #[command(flatten)]
    pub recipe: RecipeFlags,
}

#[derive(Args)]
#[command(mut_group("solver", |group| group.required(true)))]
pub struct Hack {
    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    pub budget: Seconds,
    /// Try every board of four or eight, however long it takes
    #[arg(long, conflicts_with = "budget")]
    pub all: bool,
    /// Save the failing case and its answer in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub recipe: RecipeFlags,
    #[command(flatten)]
    pub solution: SolutionFlags,
}

#[derive(Args)]
pub struct Mark {
    /// A folder of cases or of tasks, a package, or a zip of those
    pub cases: PathBuf,
    /// A folder or a zip with a source file, a folder or a zip for each student
    pub submissions: PathBuf,
    /// The folder for the marks [default: marks, or marks-K-of-N]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// The subfolders of CASES that are tasks, or '' for one task [default: told from the students' files]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub tasks: Option<Vec<String>>,
    /// Say what was decided about the problem, and why
    #[arg(short, long)]
    pub verbose: bool,
    /// The class list as CSV, which comes back as gradebook.csv
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// The roster's column that gets the totals
    #[arg(long, value_name = "NAME", requires = "roster")]
    pub column: Option<String>,
    /// Your own changes, as CSV with submission,task,score,note
    #[arg(long, value_name = "FILE")]
    pub adjust: Option<PathBuf>,
    /// Of a student's several attempts, take the last
    #[arg(long)]
    pub latest: bool,
    /// Also look for sources that are alike
    #[arg(long)]
    pub similar: bool,
    /// Code that was handed out, which makes no sources alike. It may be given several times
    #[arg(long, value_name = "FILE", requires = "similar")]
    pub template: Vec<PathBuf>,
    /// Repeat every run, even one that has not changed since the marks in the folder
    #[arg(long)]
    pub rerun: bool,
    /// Keep the cases and their answers off the students' pages
    #[arg(long)]
    pub hide_cases: bool,
    /// Start the CSV files with a BOM, for Excel
    #[arg(long)]
    pub bom: bool,
    /// Mark every Nth student, starting with the Kth
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub folder: FolderFlags,
}

#[derive(Args)]
pub struct Merge {
    /// The folders that the shards wrote
    #[arg(value_name = "DIR", required = true)]
    pub shards: Vec<PathBuf>,
    /// The folder for the marks of the whole class
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Start the CSV files with a BOM, for Excel
    #[arg(long)]
    pub bom: bool,
}

#[derive(Args)]
pub struct Verify {
    /// A folder of cases, a package, or a zip of either
    #[arg(default_value = "cases")]
    pub cases: PathBuf,
    /// The solutions, in subfolders such as accepted and wrong_answer [default: submissions]
    #[arg(long, value_name = "DIR")]
    pub submissions: Option<PathBuf>,
    /// Run every solution on every case, and write the results as mark does
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Start the CSV files with a BOM, for Excel
    #[arg(long, requires = "out")]
    pub bom: bool,
    /// Repeat every run, even one whose program, case and settings have not changed
    #[arg(long)]
    pub rerun: bool,
    /// Print every warning, and say what was decided about the problem and why
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub folder: FolderFlags,
}

#[derive(Args)]
pub struct Export {
    /// A folder of cases, a package, or a zip of either
    #[arg(default_value = "cases")]
    pub cases: PathBuf,
    /// The judge that the upload is for
    #[arg(long)]
    pub format: Format,
    /// The zip to write
    #[arg(long, value_name = "FILE.zip")]
    pub out: PathBuf,
    /// Say what was decided about the problem, and why
    #[arg(short, long)]
    pub verbose: bool,

    #[command(flatten)]
    pub folder: FolderFlags,
}
