//! What the commands print for people.

mod bless;
mod check;
mod drawing;
mod explain;
mod generate;
mod hack;
mod mark;
mod verify;

use console::Style;
use indicatif::HumanCount;

use crate::batch::Doubt;
use crate::batch::UnfinishedProblem;
use crate::problem::Conclusion;
use crate::sorting::SharedSort;
use crate::text::visible;

/// Longer lists end in a count.
const MOST_LISTED: usize = 20;

/// The most characters that are shown of one line of a case or an answer.
const LONGEST_LINE: usize = 200;

/// Puts results into words for a terminal or a log. Users' text is made [`visible`] on the way.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    colour: bool,
    width: usize,
    is_verbose: bool,
    explains: bool,
}

impl Terminal {
    /// Uses colour if `colour` is set.
    pub fn new(colour: bool) -> Self {
        Self {
            colour,
            width: 80,
            is_verbose: false,
            explains: false,
        }
    }

    /// Draws solutions across so many columns. The default is 80.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// Whether to show what a batch that was to [`explain`](crate::batch::Batch::explain) has kept.
    #[must_use]
    pub fn explaining(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    /// Whether to give a line to every case and every warning, and not only to the first.
    #[must_use]
    pub fn verbose(self, is_verbose: bool) -> Self {
        Self { is_verbose, ..self }
    }

    /// A line for each of the first warnings, and a count of the rest.
    pub fn warnings<'a>(self, warnings: impl IntoIterator<Item = &'a String>) -> String {
        let label = Style::new()
            .yellow()
            .bold()
            .force_styling(self.colour)
            .apply_to("warning:");
        let lines = warnings
            .into_iter()
            .map(|warning| format!("{label} {}\n", visible(warning)));
        listed(
            lines,
            if self.is_verbose {
                usize::MAX
            } else {
                MOST_LISTED
            },
            "more warnings",
        )
    }

    /// A line for each thing that was decided about the problem, if this terminal is verbose.
    pub fn conclusions(self, conclusions: &[Conclusion]) -> String {
        let mut shown: Vec<&Conclusion> = conclusions.iter().filter(|_| self.is_verbose).collect();
        shown.order_by_key(|conclusion| conclusion.topic);
        let row = |conclusion: &Conclusion| {
            let text = visible(&conclusion.text).into_owned();
            vec![format!("{}:", conclusion.topic), text]
        };
        table(&shown.into_iter().map(row).collect::<Vec<_>>())
    }

    /// One line about an error.
    pub fn error(self, message: &str) -> String {
        format!("{} {}\n", self.paint(false, "error:"), visible(message))
    }

    fn failure(self, label: &str, case: &str, detail: &str) -> String {
        format!(
            "{} {}  {}\n",
            self.paint(false, &format!("{label:7}")),
            visible(case),
            visible(detail)
        )
    }

    fn summary(self, passed: bool, cases: usize, tally: &str) -> String {
        let label = self.paint(passed, if passed { "ok" } else { "FAILED" });
        format!("{label}: {}: {tally}\n", counted(cases as u64, "case"))
    }

    fn paint(self, good: bool, text: &str) -> String {
        let style = if good {
            Style::new().green()
        } else {
            Style::new().red()
        };
        style
            .bold()
            .force_styling(self.colour)
            .apply_to(text)
            .to_string()
    }
}

/// What to do where the built-in solver may not be the one to answer.
fn advice_on(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::NeedsASolution => {
            "These cases are no built-in puzzle's. Name a solution with --solution FILE, \
or with `reference = \"FILE\"` in gridjudge.toml; if they are a puzzle's, name it with --puzzle.\n"
        }
        Doubt::MostlyDisagrees => {
            "Most answers of a folder disagree with the built-in solver. If it holds another problem, \
name a solution with --solution FILE; if it holds a puzzle, see whether it needs other settings.\n"
        }
    }
}

/// The first `most` lines, and then how many `more` there are.
fn listed(mut lines: impl Iterator<Item = String>, most: usize, more: &str) -> String {
    let text: String = lines.by_ref().take(most).collect();
    match lines.count() {
        0 => text,
        rest => format!("{text}… and {rest} {more}\n"),
    }
}

/// `73 AC, 2 WA`, without what never came up.
fn tally<'a>(counts: impl Iterator<Item = (usize, &'a str)>) -> String {
    let parts = counts
        .filter(|&(count, _)| count > 0)
        .map(|(count, label)| format!("{} {label}", HumanCount(count as u64)));
    parts.collect::<Vec<_>>().join(", ")
}

/// `1 case`, `411,840 cases`.
fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}

/// One line of the user's text, cut between two characters if it is long.
fn shortened(line: &str) -> String {
    visible(&crate::text::cut(line, LONGEST_LINE)).into_owned()
}

/// A heading, and the start of the user's text indented below it.
fn block(heading: &str, body: &str, most: usize) -> String {
    let body = if body.is_empty() { "(nothing)" } else { body };
    indented(heading, body.split_terminator('\n').map(shortened), most)
}

/// A heading, and the first `most` of `lines`, which are fit to print, indented below it.
fn indented(heading: &str, lines: impl Iterator<Item = String>, most: usize) -> String {
    let indent = |line: String| {
        if line.is_empty() {
            "\n".to_owned()
        } else {
            format!("  {line}\n")
        }
    };
    format!(
        "\n{heading}:\n{}",
        listed(lines.map(indent), most, "more lines")
    )
}

/// Rows of cells that are fit to print, in columns two spaces apart.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells
            .map(|cell| console::measure_text_width(cell))
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0))
        .map(width)
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|(cell, &width)| console::pad_str(cell, width, console::Alignment::Left, None));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// What to add to a summary, for the problems of a set that could not be run.
fn not_run(unfinished: &[UnfinishedProblem]) -> String {
    match unfinished.len() {
        0 => String::new(),
        count => format!("; {} could not be run", counted(count as u64, "problem")),
    }
}
