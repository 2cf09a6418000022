//! What the ending of a checker or an interactor means, in each protocol.

use std::path::Path;

use super::verdict::{Ruling, Verdict};
use crate::files::read_start;
use crate::settings::{JuryProgram, Protocol};
use crate::value::{Points, Share};

/// The exit codes of ICPC programs.
pub(super) const ICPC_ACCEPTED: i32 = 42;
pub(super) const ICPC_REJECTED: i32 = 43;

/// What testlib adds to the exit code of `_pc(N)` when it is built for TESTSYS.
const TESTSYS_PARTIAL: i32 = 50;

/// The files in which a Lemon checker is told to leave its score and its message.
pub(super) const LEMON_FILES: [&str; 2] = ["score.log", "message.log"];

const LONGEST_MESSAGE: usize = 500;

/// What a checker or an interactor that exited left behind.
pub(super) struct Feedback<'a> {
    pub(super) code: i32,
    /// Empty for an interactor, whose standard output goes to the solution.
    pub(super) stdout: String,
    pub(super) stderr: String,
    pub(super) folder: &'a Path,
    pub(super) full_score: Option<&'a Points>,
    pub(super) forbids_score: bool,
}

impl Feedback<'_> {
    /// `Err` says how the program failed at its own job.
    pub(super) fn ruling(&self, program: &JuryProgram) -> Result<Ruling, String> {
        self.on_own_scale(program.protocol, program.scale)
            .unwrap_or_else(|| match program.protocol {
                Protocol::Icpc => self.by_icpc(),
                Protocol::Lemon => self.by_lemon(),
                Protocol::Cms => self.by_cms(),
                _ => self.by_testlib(),
            })
    }

    /// Standard error, or standard output if that is empty.
    pub(super) fn message(&self) -> &str {
        if self.stderr.is_empty() {
            &self.stdout
        } else {
            &self.stderr
        }
    }

    /// The words come before the exit code, since `_pc(0)` exits with 0 and `_pc(3)` with 3.
    fn by_testlib(&self) -> Result<Ruling, String> {
        const PREFIXES: [&str; 6] = [
            "ok",
            "wrong output format",
            "unexpected eof",
            "FAIL",
            "points",
            "partially correct (",
        ];
        let prefixed = |line: &str| {
            // Hand-written checkers spell this in any way. `wrong answers: 0` is something else.
            let start = line.get(.."wrong answer".len());
            if start.is_some_and(|it| it.eq_ignore_ascii_case("wrong answer"))
                && !line["wrong answer".len()..].starts_with(char::is_alphabetic)
            {
                return Some(("wrong answer", String::new()));
            }
            PREFIXES.iter().find_map(|&prefix| {
                let rest = line.strip_prefix(prefix)?;
                (prefix.ends_with('(') || rest.is_empty() || rest.starts_with(' '))
                    .then(|| (prefix, rest.trim_start().to_owned()))
            })
        };
        // Any line may be the checker's own chatter, or quote the solution. So words that are kinder
        // than the exit code count only if testlib would have ended that way.
        let fits = |&(index, (prefix, ref rest)): &(usize, (&str, String))| match prefix {
            "partially correct (" => {
                let percent = rest.split(')').next().and_then(|it| it.parse().ok());
                let codes = [Some(self.code), Some(self.code - TESTSYS_PARTIAL)];
                self.code == 0 || (percent.is_some() && codes.contains(&percent))
            }
            "points" => matches!(self.code, 0 | 7),
            "FAIL" => index == 0 || self.code == 3,
            "ok" => self.code == 0 && !self.message().contains("\npartially correct (0)"),
            _ => true,
        };
        let lines = self.message().lines().enumerate();
        let mut worded = lines.filter_map(|(index, line)| Some((index, prefixed(line)?)));
        let (_, (prefix, rest)) = worded.find(fits).unwrap_or_default();
        let message = cut(self.message());
        let part = |text: Option<&str>, whole: fn(&Points) -> u64| {
            let points: Points = text?.parse().ok()?;
            Share::of(&points, &Points::whole(whole(&points)))
        };
        let share = match (prefix, self.code) {
            ("partially correct (", _) => part(rest.split(')').next(), |_| 100),
            ("points", _) => part(rest.split(' ').next(), |points| {
                if *points <= Points::whole(1) { 1 } else { 100 }
            }),
            ("FAIL", _) => return Err(format!("reports its own failure: {message}")),
            ("wrong answer" | "wrong output format" | "unexpected eof", _) | (_, 1 | 2 | 4 | 8) => {
                Some(Share::NONE)
            }
            ("", 0) if self.rejects_in_other_words() => {
                let words = cut(&[self.stdout.as_str(), &self.stderr]
                    .join(" ")
                    .replace('\n', " "));
                return Err(format!(
                    "exits with 0, which to testlib means that the output is right, but says `{}`; if it is written for another judge, name its --protocol",
                    words.trim()
                ));
            }
            (_, 0) => Some(Share::FULL),
            (_, 3) => return Err(format!("reports its own failure: {message}")),
            (_, ICPC_ACCEPTED | ICPC_REJECTED) => {
                return Err(self.odd_exit(", as one for --protocol icpc does"));
            }
            _ => return Err(self.odd_exit("")),
        };
        let share =
            share.ok_or_else(|| format!("gives points that are no part of a case: {message}"))?;
        Ok(ruling(share, message))
    }

    /// Whether it gives less than the whole case as the checkers of CMS, sinol, SYZOJ, Themis and
    /// their like do: by a verdict's name or by a score, in the first or last line that it prints.
    fn rejects_in_other_words(&self) -> bool {
        const VERDICTS: [&str; 9] = [
            "wrong",
            "wa",
            "pe",
            "incorrect",
            "rejected",
            "no",
            "false",
            "partial",
            "partially",
        ];
        let is_verdict = |line: &str| {
            let mut words = line
                .trim_start_matches("translate:")
                .split(|it: char| !it.is_alphanumeric());
            let first = words.next().unwrap_or_default().to_lowercase();
            // "No errors found" and "wrong answers: 0" are no verdicts.
            VERDICTS.contains(&first.as_str())
                && (first != "no" || words.all(str::is_empty))
                && !line.ends_with(": 0")
        };
        // The whole case is 1, 10 or 100, by the judge.
        let is_low = |score: &str| {
            score
                .parse()
                .is_ok_and(|it: f64| (0.0..100.0).contains(&it) && it != 1.0 && it != 10.0)
        };
        let ends = |text: &'_ str| {
            let mut lines = text.lines().map(|line| line.trim().to_owned());
            [lines.next(), lines.next_back()].into_iter().flatten()
        };
        let gives_nothing = |line: &str| {
            line.split(' ')
                .next()
                .is_some_and(|it| it.parse() == Ok(0.0))
        };
        ends(&self.stdout).any(|line| is_verdict(&line) || is_low(&line) || gives_nothing(&line))
            || ends(&self.stderr).any(|line| is_verdict(&line))
    }

    fn by_cms(&self) -> Result<Ruling, String> {
        if self.code != 0 {
            return Err(self.odd_exit(""));
        }
        let score = self.stdout.lines().next().ok_or("printed no score")?;
        let message = self.stderr.trim_start_matches("translate:");
        Ok(ruling(
            share(score.trim(), &Points::whole(1))?,
            cut(message),
        ))
    }

    pub(super) fn icpc_message(&self) -> String {
        let written = ["judgemessage.txt", "teammessage.txt"]
            .iter()
            .find_map(|name| self.file(name));
        cut(&written.unwrap_or(self.message().to_owned()))
    }

    fn by_icpc(&self) -> Result<Ruling, String> {
        let share = match (
            self.code,
            self.file("score_multiplier.txt"),
            self.file("score.txt"),
        ) {
            (ICPC_REJECTED, ..) => Share::NONE,
            (ICPC_ACCEPTED, Some(_), Some(_)) => {
                return Err("wrote both score.txt and score_multiplier.txt".to_owned());
            }
            (ICPC_ACCEPTED, Some(_), _) | (ICPC_ACCEPTED, _, Some(_)) if self.forbids_score => {
                return Err("wrote a score for a case of a pass-fail group".to_owned());
            }
            (ICPC_ACCEPTED, Some(multiplier), _) => share(&multiplier, &Points::whole(1))?,
            (ICPC_ACCEPTED, None, Some(score)) => match self.full_score {
                Some(nothing) if *nothing == Points::default() => Share::FULL,
                full => share(&score, full.unwrap_or(&Points::whole(1)))?,
            },
            (ICPC_ACCEPTED, None, None) => Share::FULL,
            _ => return Err(self.odd_exit(", not 42 or 43")),
        };
        // An output that is valid and scores nothing is not wrong.
        let ruling = ruling(share, self.icpc_message());
        Ok(match (self.code, ruling.verdict) {
            (ICPC_ACCEPTED, Verdict::WrongAnswer) => Ruling {
                verdict: Verdict::PartlyCorrect,
                detail: match self.icpc_message() {
                    none if none.is_empty() => "the output is valid, but scores nothing".to_owned(),
                    message => message,
                },
                ..ruling
            },
            _ => ruling,
        })
    }

    fn by_lemon(&self) -> Result<Ruling, String> {
        if self.code != 0 {
            return Err(self.odd_exit(""));
        }
        let [score, message] = LEMON_FILES.map(|name| self.file(name));
        let share = share(
            &score.ok_or("wrote no score")?,
            &lemon_full_score(self.full_score),
        )?;
        Ok(ruling(
            share,
            cut(&message.unwrap_or(self.message().to_owned())),
        ))
    }

    pub(super) fn file(&self, name: &str) -> Option<String> {
        let path = self.folder.join(name);
        let start = path
            .is_file()
            .then(|| read_start(&path, 8 * LONGEST_MESSAGE))?
            .ok()?;
        Some(String::from_utf8_lossy(start.trim_ascii()).into_owned())
            .filter(|text| !text.is_empty())
    }

    pub(super) fn odd_exit(&self, remark: &str) -> String {
        let said = if self.message().is_empty() {
            String::new()
        } else {
            format!(": {}", cut(self.message()))
        };
        format!("ended with exit code {}{remark}{said}", self.code)
    }
}

/// What a Lemon checker is told that a case is worth.
pub(super) fn lemon_full_score(given: Option<&Points>) -> Points {
    given
        .filter(|&points| *points != Points::default())
        .cloned()
        .unwrap_or(Points::whole(100))
}

pub(super) fn share(score: &str, full: &Points) -> Result<Share, String> {
    let points = score
        .parse()
        .ok()
        .and_then(|points| Share::of(&points, full));
    points.ok_or_else(|| {
        format!(
            "gives the score {}, which is no number from 0 to {full}",
            cut(score)
        )
    })
}

pub(super) fn ruling(share: Share, message: String) -> Ruling {
    let mut ruling = Ruling::of_share(share, message);
    if ruling.detail.is_empty() && ruling.verdict != Verdict::Accepted {
        ruling.detail = match share {
            Share::NONE => "the output is rejected, with no message".to_owned(),
            _ => format!("the output gets {share} of the case, with no message"),
        };
    }
    ruling
}

pub(super) fn cut(message: &str) -> String {
    crate::text::cut(message, LONGEST_MESSAGE)
}
