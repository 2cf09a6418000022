//! What a checker's points mean on the judges that count them in a way of their own.

use super::protocol::{Feedback, ICPC_ACCEPTED, ICPC_REJECTED, LEMON_FILES, cut, ruling, share};
use super::verdict::{Ruling, Verdict};
use crate::settings::{PointScale, Protocol};
use crate::value::{Points, Share};

/// `Err` says how the program failed at its own job.
type Decision = Result<Ruling, String>;

impl Feedback<'_> {
    /// `None` where the judge of `scale` reads this ending as gridjudge does.
    pub(super) fn on_own_scale(&self, protocol: Protocol, scale: PointScale) -> Option<Decision> {
        use PointScale::{Domjudge, Hydro, Kattis, KattisUnscored, Lemon, Polygon, PolygonPercent};
        let is_ruled = matches!(self.code, ICPC_ACCEPTED | ICPC_REJECTED);
        Some(match (protocol, scale) {
            (Protocol::Testlib, Hydro | Lemon) => self.by_first_words(scale),
            (Protocol::Testlib, Polygon | PolygonPercent) => self.by_polygon(scale)?,
            (Protocol::Lemon, Hydro | Lemon) if self.code == 0 => self.by_score_file(scale),
            (Protocol::Icpc, Hydro | Kattis { .. } | KattisUnscored | Domjudge) if is_ruled => {
                self.by_score_txt(scale)
            }
            (Protocol::Hustoj | Protocol::Qduoj, _) => Ok(ruling(
                if self.code == 0 {
                    Share::FULL
                } else {
                    Share::NONE
                },
                cut(self.message()),
            )),
            (Protocol::Syzoj, _) => self.by_syzoj(),
            _ => return None,
        })
    }

    /// What the case is worth, unless that is nothing or is not known.
    fn worth(&self) -> Option<&Points> {
        self.full_score.filter(|&it| *it != Points::default())
    }

    /// `points` of `full`, which they may pass.
    fn of_points(points: Points, full: Option<&Points>, message: String) -> Ruling {
        let part = full
            .and_then(|full| Share::of(&points, full))
            .unwrap_or(Share::FULL);
        Ruling {
            points: Some(Box::new(points)),
            ..ruling(part, message)
        }
    }

    /// A `fraction` of the case, rounded down to whole points in floating point, as the judges do.
    fn of_fraction(&self, fraction: f64, message: String) -> Ruling {
        let fraction = if fraction.is_finite() {
            fraction.max(0.0)
        } else {
            0.0
        };
        match self.worth() {
            Some(full) if fraction != 1.0 => {
                let points = Points::whole((full.approximately() * fraction) as u64);
                Self::of_points(points, Some(full), message)
            }
            _ => ruling(
                share(&fraction.min(1.0).to_string(), &Points::whole(1)).unwrap_or_default(),
                message,
            ),
        }
    }

    /// Hydro and LemonLime go by the start of standard error, and not by the exit code.
    fn by_first_words(&self, scale: PointScale) -> Decision {
        let (said, message) = (&self.stderr, cut(&self.stderr));
        let number_after = |start: &str| {
            let rest = said.strip_prefix(start)?;
            Some(
                rest.split([' ', ')', '\n'])
                    .next()?
                    .parse::<f64>()
                    .unwrap_or(0.0),
            )
        };
        let is_hydro = scale == PointScale::Hydro;
        let of_hundred = |number: f64| {
            if is_hydro && number <= 1.0 {
                number
            } else {
                number / 100.0
            }
        };
        let mut decided = if said.starts_with("FAIL") {
            return Err(format!("reports its own failure: {message}"));
        } else if said.is_empty() && self.code != 0 && is_hydro {
            return Err(self.odd_exit(""));
        } else if said == "ok" || said.starts_with(if is_hydro { "ok " } else { "ok" }) {
            ruling(Share::FULL, message)
        } else if let Some(number) = number_after("points ") {
            self.of_fraction(if is_hydro { of_hundred(number) } else { number }, message)
        } else if let Some(number) = number_after("partially correct (") {
            let mut partial = self.of_fraction(of_hundred(number), message);
            if is_hydro && partial.passed() {
                partial.verdict = Verdict::PartlyCorrect;
            }
            partial
        } else if self.code == 0 {
            let cause = "the checker exits with 0, but this judge accepts an output only if the message starts with `ok `";
            Ruling::new(Verdict::WrongAnswer, format!("{cause}: {message}"))
        } else {
            ruling(Share::NONE, message)
        };
        // On Hydro a line of the message can set the points outright.
        let stated = said.lines().find_map(|line| {
            let rest = line
                .trim_start_matches("wrong answer ")
                .strip_prefix("score(")?;
            rest.split_once(')')?.0.parse().ok()
        });
        if let Some(points) = stated.filter(|_| is_hydro) {
            let scored = Self::of_points(points, self.worth(), String::new());
            (decided.share, decided.points) = (scored.share, scored.points);
            if decided.verdict == Verdict::WrongAnswer && decided.share != Share::NONE {
                decided.verdict = Verdict::PartlyCorrect;
            }
        }
        Ok(decided)
    }

    fn by_polygon(&self, scale: PointScale) -> Option<Decision> {
        let message = cut(self.message());
        let given = self
            .message()
            .strip_prefix("points ")
            .filter(|_| matches!(self.code, 0 | 7))?;
        let given = given.split_whitespace().next()?;
        Some(match (scale, self.worth()) {
            (PointScale::PolygonPercent, _) => {
                share(given, &Points::whole(100)).map(|it| ruling(it, message))
            }
            (_, Some(full)) => share(given, full).map(|it| ruling(it, message)),
            // A test that has no points of its own is worth what the checker gives.
            (_, None) => Ok(match given.parse::<Points>().ok()? {
                nothing if nothing == Points::default() => ruling(Share::NONE, message),
                points => Self::of_points(points, None, message),
            }),
        })
    }

    /// A Lemon checker's score is read as a whole number. An empty file means 0.
    fn by_score_file(&self, scale: PointScale) -> Decision {
        let [score, message] = LEMON_FILES.map(|name| self.file(name));
        let is_hydro = scale == PointScale::Hydro;
        if !is_hydro && !self.folder.join(LEMON_FILES[0]).is_file() {
            return Err("wrote no score".to_owned());
        }
        let score = score.unwrap_or("0".to_owned());
        let number = score
            .split_whitespace()
            .next()
            .and_then(|it| it.parse::<f64>().ok())
            .filter(|it| (0.0..1e15).contains(it));
        let number = number
            .or(is_hydro.then_some(0.0))
            .ok_or_else(|| format!("gives the score {}, which is no number from 0", cut(&score)))?;
        let (told, points) = (
            super::protocol::lemon_full_score(self.full_score),
            Points::whole(number as u64),
        );
        let is_too_much = is_hydro && points > told;
        let mut decided = Self::of_points(
            points,
            Some(&told),
            cut(&message.unwrap_or(self.message().to_owned())),
        );
        decided.points.take_if(|_| self.worth().is_none());
        if is_too_much {
            decided.verdict = Verdict::PartlyCorrect;
        }
        Ok(decided)
    }

    fn by_score_txt(&self, scale: PointScale) -> Decision {
        use PointScale::{Domjudge, Hydro, Kattis, KattisUnscored};
        let (is_accepted, message) = (self.code == ICPC_ACCEPTED, self.icpc_message());
        let is_written = self.folder.join("score.txt").is_file();
        match (scale, is_written, is_accepted) {
            (KattisUnscored, true, _) => {
                return Err(
                    "writes score.txt, which Kattis allows only with `validation: custom score`"
                        .to_owned(),
                );
            }
            (Kattis { is_required: true }, false, true) => {
                return Err(
                    "writes no score.txt, though problem.yaml says that it gives scores".to_owned(),
                );
            }
            (Kattis { .. }, true, false) => {
                return Err("writes score.txt though it rejects the output, which Kattis takes as a fault of the judge".to_owned());
            }
            (_, false, true) | (Hydro, _, true) => return Ok(ruling(Share::FULL, message)),
            (_, false, false) => {
                return Ok(ruling(Share::NONE, message));
            }
            _ => {}
        }
        let text = self.file("score.txt").unwrap_or("0".to_owned());
        let points = text
            .parse()
            .map_err(|_| format!("gives the score {}, which is no number from 0", cut(&text)))?;
        let mut decided = Self::of_points(points, self.worth(), message);
        match (is_accepted, scale) {
            (true, _) if decided.verdict == Verdict::WrongAnswer => {
                decided.verdict = Verdict::PartlyCorrect
            }
            (false, Domjudge) => {
                (decided.verdict, decided.share) = (Verdict::WrongAnswer, Share::NONE)
            }
            (false, _) if decided.passed() => {
                decided.verdict = if self.worth().is_some() {
                    Verdict::PartlyCorrect
                } else {
                    Verdict::WrongAnswer
                }
            }
            _ => {}
        }
        Ok(decided)
    }

    fn by_syzoj(&self) -> Decision {
        match self.code {
            0 => Ok(self.of_fraction(
                self.stdout.parse().unwrap_or(0.0) / 100.0,
                cut(&self.stderr),
            )),
            _ => Err(self.odd_exit("")),
        }
    }
}
