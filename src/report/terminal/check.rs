//! What `check` prints.

use std::collections::BTreeMap;

use super::{MOST_LISTED, Terminal, counted, listed, tally};
use crate::batch::Checked;
use crate::verdict::Verdict;

impl Terminal {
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
        let verdicts = if counts.is_empty() {
            "this shard is empty".to_owned()
        } else {
            tally(counts.iter().map(|(verdict, &n)| (n, verdict.code())))
        };
        let others = match checked.other_files {
            0 => String::new(),
            count => format!("; {} passed over", counted(count as u64, "other file")),
        };
        text + &self.summary(
            checked.passed(),
            checked.outcomes.len(),
            &(verdicts + &others),
        )
    }
}
