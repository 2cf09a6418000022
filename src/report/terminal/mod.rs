//! What the commands print for people.

mod bless;
mod check;
mod generate;
mod hack;

use console::Style;
use indicatif::HumanCount;

use crate::text::visible;

/// Longer lists end in a count.
const MOST_LISTED: usize = 20;

/// Puts results into words for a terminal or a log. Users' text is made [`visible`] on the way.
#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    colour: bool,
}

impl Terminal {
    /// Uses colour if `colour` is set.
    pub fn new(colour: bool) -> Self {
        Self { colour }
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
        listed(lines, MOST_LISTED, "more warnings")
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
