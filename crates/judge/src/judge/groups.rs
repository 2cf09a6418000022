//! Scores an ICPC package as Kattis or DOMjudge does: from the cases up through its tree of groups.

use super::{Judge, Outcome, Score, SubtaskScore, Verdict};
use crate::error::{Error, ErrorKind};
use crate::settings::{
    CaseSettings, GradedGroup, GradedItem, GraderFlags, GroupGrader, JuryProgram, VerdictChoice,
};
use crate::value::Points;

/// The verdicts as graders write them, from the worst.
const WORDS: [(&str, Verdict); 7] = [
    ("JE", Verdict::Error),
    ("RTE", Verdict::RuntimeError),
    ("MLE", Verdict::MemoryLimit),
    ("TLE", Verdict::TimeLimit),
    ("OLE", Verdict::OutputLimit),
    ("WA", Verdict::WrongAnswer),
    ("AC", Verdict::Accepted),
];

/// What a case or a group gives to the group above it.
#[derive(Clone)]
struct ItemResult {
    verdict: Verdict,
    score: Points,
}

impl ItemResult {
    fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

fn row(
    group: &GradedGroup,
    points: Points,
    is_complete: bool,
    lacks: Option<String>,
) -> SubtaskScore {
    SubtaskScore {
        name: group.name.clone(),
        most: group.most.clone().max(points.clone()),
        points,
        is_complete,
        lacks,
    }
}

/// The rows of the groups in and below `group`, none of which was reached.
fn empty_rows(group: &GradedGroup, lacks: Option<&String>) -> Vec<SubtaskScore> {
    let shown = group.family().into_iter().filter(|it| it.is_shown);
    shown
        .map(|it| row(it, Points::default(), false, lacks.cloned()))
        .collect()
}

pub(super) fn no_points(problem: &str, root: &GradedGroup) -> Score {
    Score {
        problem: problem.to_owned(),
        points: Points::default(),
        most: root.most.clone(),
        subtasks: empty_rows(root, None),
        verdict: None,
    }
}

struct Grading<'a> {
    judge: &'a Judge,
    settings: &'a CaseSettings,
    outcomes: &'a [Option<&'a Outcome>],
    rows: Vec<SubtaskScore>,
}

impl Judge {
    pub(super) fn score_groups(
        &self,
        problem: &str,
        root: &GradedGroup,
        settings: &CaseSettings,
        outcomes: &[Option<&Outcome>],
    ) -> Result<Score, Error> {
        let mut grading = Grading {
            judge: self,
            settings,
            outcomes,
            rows: Vec::new(),
        };
        let whole = grading.group(root)?;
        let verdict = (!matches!(root.grader, GroupGrader::Domjudge(_))).then_some(whole.verdict);
        let points = if verdict.is_none() || whole.is_accepted() {
            whole.score
        } else {
            Points::default()
        };
        Ok(Score {
            problem: problem.to_owned(),
            most: root.most.clone().max(points.clone()),
            points,
            subtasks: grading.rows,
            verdict,
        })
    }
}

impl Grading<'_> {
    fn group(&mut self, group: &GradedGroup) -> Result<ItemResult, Error> {
        let (mut results, mut stopped_by) = (Vec::new(), None);
        for item in &group.items {
            let (name, result) = match (item, &stopped_by) {
                (GradedItem::Group(child), None) => (&child.name, self.group(child)?),
                (GradedItem::Case(index), None) => (&group.name, self.case(group, *index)),
                (GradedItem::Group(child), Some(_)) => {
                    self.rows.extend(empty_rows(child, stopped_by));
                    continue;
                }
                (GradedItem::Case(_), Some(_)) => continue,
            };
            stopped_by = (group.stops_at_failure && !result.is_accepted()).then_some(name);
            results.push(result);
        }
        let unjudged = results
            .iter()
            .find(|it| matches!(it.verdict, Verdict::Error | Verdict::CompileError));
        let result = match (&group.grader, unjudged) {
            (_, Some(item)) => ItemResult {
                verdict: item.verdict,
                score: Points::default(),
            },
            (GroupGrader::Custom(program), None) => self.by_program(program, group, &results)?,
            (GroupGrader::Standard(flags), None) => by_flags(*flags, group, &results),
            (GroupGrader::Domjudge(flags), None) => self.by_domjudge(*flags, group, &results),
        };
        if group.is_shown {
            let is_complete =
                results.iter().all(ItemResult::is_accepted) && result.score >= group.most;
            self.rows
                .push(row(group, result.score.clone(), is_complete, None));
        }
        Ok(result)
    }

    /// To these judges an output is accepted whatever its score.
    fn case(&self, group: &GradedGroup, index: usize) -> ItemResult {
        let outcome = self.outcomes[index];
        let verdict = match outcome.map_or(Verdict::WrongAnswer, |it| it.verdict) {
            Verdict::PartlyCorrect => Verdict::Accepted,
            Verdict::MemoryLimit => Verdict::RuntimeError,
            Verdict::Missing => Verdict::Error,
            other => other,
        };
        let usual = if verdict == Verdict::Accepted {
            &group.accept_score
        } else {
            &group.reject_score
        };
        ItemResult {
            verdict,
            score: outcome
                .and_then(|it| it.points.as_deref())
                .unwrap_or(usual)
                .clone(),
        }
    }

    fn by_domjudge(
        &self,
        flags: GraderFlags,
        group: &GradedGroup,
        results: &[ItemResult],
    ) -> ItemResult {
        let given = |case: usize| self.outcomes[case].and_then(|it| it.points.as_deref());
        let (nothing, mut result) = (Points::default(), by_flags(flags, group, results));
        let of_groups = group
            .items
            .iter()
            .zip(results)
            .filter(|(item, _)| matches!(item, GradedItem::Group(_)));
        let of_groups: Vec<ItemResult> = of_groups.map(|(_, result)| result.clone()).collect();
        result.score = if !of_groups.is_empty() {
            by_flags(flags, group, &of_groups).score
        } else if group.own_cases().any(|case| given(case).is_some()) && group.name != "sample" {
            flags.total.of(&group
                .own_cases()
                .map(|case| given(case).unwrap_or(&nothing))
                .collect::<Vec<_>>())
        } else if result.is_accepted() {
            group.accept_score.clone()
        } else {
            nothing
        };
        result
    }

    fn by_program(
        &self,
        program: &JuryProgram,
        group: &GradedGroup,
        results: &[ItemResult],
    ) -> Result<ItemResult, Error> {
        let line = |result: &ItemResult| {
            let word = WORDS
                .iter()
                .find(|it| it.1 == result.verdict)
                .map_or("WA", |it| it.0);
            format!(
                "{word} {:?}\n",
                result.score.decimal(12).parse::<f64>().unwrap_or_default()
            )
        };
        let mut call = self.judge.call("grader", &program.source, self.settings)?;
        program.arguments.iter().for_each(|word| call.word(word));
        let ended = self
            .judge
            .finish(&call, &results.iter().map(line).collect::<String>().into())?;
        let said = String::from_utf8_lossy(&ended.stdout);
        let result = || {
            let (word, score) = said.trim().split_once(char::is_whitespace)?;
            let verdict = WORDS[1..].iter().find(|it| it.0 == word)?.1;
            Some(ItemResult {
                verdict,
                score: score.trim().parse().ok()?,
            })
        };
        let failure = match (call.exit_code(&ended), result()) {
            (Ok(0), Some(result)) => return Ok(result),
            (Ok(0), None) => format!(
                "printed `{:.60}`, and not a verdict with a score from 0",
                said.trim()
            ),
            (Ok(code), _) => format!("ended with exit code {code}"),
            (Err(failure), _) => failure,
        };
        Err(Error::new(
            ErrorKind::Program,
            format!("on the group {}, {}", group.name, call.blame(&failure)),
        ))
    }
}

/// What the format's default grader gives.
fn by_flags(flags: GraderFlags, group: &GradedGroup, results: &[ItemResult]) -> ItemResult {
    let starts_with_sample =
        matches!(group.items.first(), Some(GradedItem::Group(first)) if first.name == "sample");
    let results =
        &results[usize::from(flags.ignores_sample && starts_with_sample && results.len() > 1)..];
    let mut failures = results
        .iter()
        .filter(|it| !it.is_accepted())
        .map(|it| it.verdict);
    let failure = match flags.verdict {
        _ if flags.accepts_any && results.iter().any(ItemResult::is_accepted) => None,
        VerdictChoice::AlwaysAccepted => None,
        VerdictChoice::First => failures.next(),
        VerdictChoice::Worst => {
            failures.min_by_key(|&verdict| WORDS.iter().position(|it| it.1 == verdict))
        }
    };
    let scores: Vec<&Points> = results.iter().map(|it| &it.score).collect();
    ItemResult {
        verdict: failure.unwrap_or(Verdict::Accepted),
        score: flags.total.of(&scores),
    }
}
