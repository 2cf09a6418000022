//! What `check` and `bless` print for people.

use std::collections::BTreeMap;

use console::Style;
use indicatif::HumanCount;

use crate::batch::{Action, Blessed, Blessing, Checked};
use crate::text::visible;
use crate::verdict::Verdict;

/// Longer lists end in a count.
pub(super) const MOST_LISTED: usize = 20;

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

    /// The failing cases, how to update answers if that could help, and one summary line.
    pub fn checked(self, checked: &Checked) -> String {
        let failing = checked.outcomes.iter().filter(|outcome| !outcome.passed());
        let lines = failing
            .map(|outcome| self.failure(outcome.verdict.code(), &outcome.case, &outcome.detail));
        let mut text = listed(lines, MOST_LISTED, "more failing, all in the report");

        let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
        for outcome in &checked.outcomes {
            *counts.entry(outcome.verdict).or_default() += 1;
        }
        if counts.contains_key(&Verdict::WrongAnswer) && !checked.by_program {
            text += "To replace the answer files with gridjudge's answers, run `gridjudge bless --force` on the same cases.\n";
        } else if counts.contains_key(&Verdict::Missing) {
            text += "To write the missing answer files, run `gridjudge bless` on the same cases.\n";
        }
        let mut tally: Vec<String> = counts
            .iter()
            .map(|(verdict, n)| format!("{} {verdict}", HumanCount(*n as u64)))
            .collect();
        if tally.is_empty() {
            tally.push("this shard is empty".to_owned());
        }
        let others = match checked.other_files {
            0 => String::new(),
            count => format!("; {} passed over", counted(count as u64, "other file")),
        };
        text + &self.summary(
            checked.passed(),
            checked.outcomes.len(),
            &(tally.join(", ") + &others),
        )
    }

    /// The answers that were written, every one that is stale, the errors, and one summary line.
    pub fn blessed(self, blessed: &Blessed) -> String {
        let of = |action| {
            blessed
                .blessings
                .iter()
                .filter(move |blessing| blessing.action == action)
        };
        let done = |label: &'static str| {
            move |blessing: &Blessing| {
                format!(
                    "{} {}\n",
                    self.paint(true, label),
                    visible(&blessing.detail)
                )
            }
        };
        let failed = |label| {
            move |blessing: &Blessing| self.failure(label, &blessing.case, &blessing.detail)
        };
        let mut text = listed(
            of(Action::Written).map(done("wrote  ")),
            MOST_LISTED,
            "more written",
        );
        // No report lists these, so none is left out.
        text.extend(of(Action::Rewritten).map(done("rewrote")));
        text.extend(of(Action::Stale).map(failed("STALE")));
        text.extend(of(Action::Error).map(failed("ERROR")));
        if of(Action::Stale).next().is_some() {
            text += "To replace the stale answer files, run again with --force.\n";
        }
        let labels = [
            (Action::Written, "written"),
            (Action::Rewritten, "rewritten"),
            (Action::Unchanged, "unchanged"),
            (Action::Stale, "stale"),
            (Action::Error, "ERROR"),
        ];
        let counts = labels
            .iter()
            .map(|&(action, label)| (of(action).count(), label));
        let tally: Vec<_> = counts
            .filter(|&(n, _)| n > 0)
            .map(|(n, label)| format!("{} {label}", HumanCount(n as u64)))
            .collect();
        text + &self.summary(blessed.passed(), blessed.blessings.len(), &tally.join(", "))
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

    pub(super) fn paint(self, good: bool, text: &str) -> String {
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
pub(super) fn listed(mut lines: impl Iterator<Item = String>, most: usize, more: &str) -> String {
    let text: String = lines.by_ref().take(most).collect();
    match lines.count() {
        0 => text,
        rest => format!("{text}… and {rest} {more}\n"),
    }
}

/// `1 case`, `411,840 cases`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}
