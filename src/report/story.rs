//! What `gen` and `hack` print for people.

use super::Terminal;
use super::terminal::{MOST_LISTED, counted, listed};
use crate::batch::{Finding, Generated, Hacked, NewCase};
use crate::error::shown;
use crate::puzzle::Mistake;
use crate::text::{os_text, visible};

/// How many cases are named for one mistake.
const CATCHERS: usize = 3;

/// The most lines, and characters in a line, that are shown of an answer or a case.
const LINES: usize = 250;
const WIDTH: usize = 200;

impl Terminal {
    /// The new cases with their answers, and which of them catch each modelled mistake.
    pub fn generated(self, generated: &Generated) -> String {
        let line = |case: &NewCase| {
            format!(
                "{} {}  answer {}\n",
                self.paint(true, "wrote"),
                visible(&shown(&case.path)),
                case.answer
            )
        };
        let mut text = listed(generated.cases.iter().map(line), MOST_LISTED, "more");

        let mistakes = generated.puzzle.mistakes();
        let width = mistakes
            .iter()
            .map(|mistake| mistake.to_string().len())
            .max()
            .unwrap_or(0);
        text += &format!("\n{:width$}  Caught by\n", "Mistake");
        let mut caught = 0;
        for mistake in &mistakes {
            let catchers = catchers(generated, *mistake);
            caught += usize::from(catchers.is_some());
            text += &format!(
                "{mistake:width$}  {}\n",
                catchers.as_deref().unwrap_or("none known")
            );
        }
        let cases = counted(generated.cases.len() as u64, "case");
        text + &format!(
            "\n{cases} written, catching {caught} of {} modelled mistakes\n",
            mistakes.len()
        )
    }

    /// The failing case and what is known about it, or else exactly how much was tried.
    pub fn hacked(self, hacked: &Hacked) -> String {
        let passed = counted(hacked.passed, "case");
        match (&hacked.finding, hacked.total) {
            (Some(finding), _) => self.finding(finding),
            (None, Some(total)) if total == hacked.passed => {
                format!(
                    "{}: the program is right on all {passed}\n",
                    self.paint(true, "ok")
                )
            }
            (None, total) => {
                let of = total.map_or(String::new(), |n| {
                    format!(" out of {}", indicatif::HumanCount(n))
                });
                format!("No failure found in {passed}{of}. The rest were not tried.\n")
            }
        }
    }

    fn finding(self, finding: &Finding) -> String {
        let Finding {
            case,
            outcome,
            output,
            answer,
            suspects,
            saved,
            ..
        } = finding;
        let mut text = format!(
            "{}: {}\n",
            self.paint(false, outcome.verdict.code()),
            visible(&outcome.detail)
        );
        text += &block("Case", &case.to_string(), LINES);
        text += &block("The program's answer", output, MOST_LISTED);
        text += &block("The right answer", answer, MOST_LISTED);
        text += &block("Solution", &case.drawing(), LINES);
        if !suspects.is_empty() {
            let lines: String = suspects
                .iter()
                .map(|mistake| format!("{mistake}\n"))
                .collect();
            text += &block(
                "Hint: a program gives this same wrong answer if",
                &lines,
                LINES,
            );
        }
        if let Some(Ok(path)) = saved {
            text += &format!("\nSaved as {}\n", visible(&shown(path)));
        }
        text
    }
}

fn catchers(generated: &Generated, mistake: Mistake) -> Option<String> {
    let mut cases = generated
        .cases
        .iter()
        .filter(|case| case.catches.contains(&mistake));
    let name = |case: &NewCase| os_text(case.path.file_name().unwrap_or_default()).into_owned();
    let names = cases
        .by_ref()
        .take(CATCHERS)
        .map(name)
        .collect::<Vec<_>>()
        .join(", ");
    match cases.count() {
        0 => (!names.is_empty()).then_some(names),
        rest => Some(format!("{names} and {rest} more")),
    }
}

/// A heading, and the start of `body` indented below it.
fn block(heading: &str, body: &str, most: usize) -> String {
    let line = |line: &str| match line.char_indices().nth(WIDTH) {
        Some((cut, _)) => format!("  {}…\n", visible(&line[..cut])),
        None if line.is_empty() => "\n".to_owned(),
        None => format!("  {}\n", visible(line)),
    };
    let body = if body.is_empty() { "(nothing)" } else { body };
    format!(
        "\n{heading}:\n{}",
        listed(body.split_terminator('\n').map(line), most, "more lines")
    )
}
