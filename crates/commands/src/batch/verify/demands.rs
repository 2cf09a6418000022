//! Whether a solution gets what its package's own judge asks of it.

use crate::compile::headline;
use crate::judge::{Outcome, Score, Verdict};
use crate::problem::{Demand, Extent, VerdictKind};

fn listed(kinds: &[VerdictKind]) -> String {
    let code = |kind: &VerdictKind| match kind {
        VerdictKind::Accepted => "AC",
        VerdictKind::Wrong => "WA",
        VerdictKind::TooSlow => "TLE",
        VerdictKind::Crashed => "RE",
        VerdictKind::TooLarge => "MLE",
        VerdictKind::Unbuilt => "CE",
    };
    kinds.iter().map(code).collect::<Vec<_>>().join(" or ")
}

fn judged<'a>(demand: &Demand, outcomes: &'a [Option<Outcome>]) -> Vec<&'a Outcome> {
    let covered = outcomes
        .iter()
        .enumerate()
        .filter(|(case, _)| demand.covers(*case));
    covered
        .filter_map(|(_, it)| it.as_ref())
        .filter(|it| !it.verdict.blames_the_data())
        .collect()
}

fn is_rejected(outcome: &&Outcome) -> bool {
    !outcome.verdict.is_among(&[VerdictKind::Accepted])
}

pub(super) fn got(outcome: &Outcome) -> String {
    match outcome.verdict {
        Verdict::CompileError => format!("does not build: {}", headline(&outcome.detail)),
        verdict => format!("gets {verdict} on {}: {}", outcome.case, outcome.detail),
    }
}

/// Whether a run on `case` could still change whether the demand on the verdicts is met.
pub(super) fn is_open(demand: &Demand, outcomes: &[Option<Outcome>], case: usize) -> bool {
    let judged = judged(demand, outcomes);
    if demand.extent == Extent::Whole {
        return !judged.iter().any(is_rejected);
    }
    let is_broken = !demand.permitted.is_empty()
        && judged
            .iter()
            .any(|it| !it.verdict.is_among(&demand.permitted));
    let is_met = demand.permitted.is_empty()
        && demand.message.is_none()
        && demand.time_margin.is_none()
        && judged
            .iter()
            .any(|it| it.verdict.is_among(&demand.required));
    demand.covers(case) && !is_broken && !is_met
}

/// What the solution got, if that does not meet `demand`.
pub(super) fn unmet(
    demand: &Demand,
    outcomes: &[Option<Outcome>],
    score: &Score,
) -> Option<String> {
    let judged = judged(demand, outcomes);
    let (permitted, required) = (&demand.permitted, &demand.required);
    if let Some(unbuilt) = judged.iter().find(|it| it.verdict == Verdict::CompileError) {
        return (!permitted.contains(&VerdictKind::Unbuilt)).then(|| got(unbuilt));
    }
    // Runs that could not be judged have an error of their own.
    if judged.is_empty()
        && outcomes
            .iter()
            .flatten()
            .any(|it| it.verdict.blames_the_data())
    {
        return None;
    }
    let mut place = String::new();
    let mut points = Some(&score.points);
    if let Extent::Cases(pattern, _) = &demand.extent {
        place = format!(" in {pattern}");
        let name = pattern.trim_end_matches('/').trim_start_matches("secret/");
        let subtask = score.subtasks.iter().find(|it| it.name == name);
        points = subtask
            .map(|it| &it.points)
            .or(points.filter(|_| name == "secret"));
    }
    if demand.extent == Extent::Whole {
        let first = judged.iter().copied().find(is_rejected);
        let whole = score.verdict.filter(|it| !it.blames_the_data());
        let verdict = whole
            .or(first.map(|it| it.verdict))
            .unwrap_or(Verdict::Accepted);
        if !permitted.is_empty() && !verdict.is_among(permitted) {
            return Some(
                match (
                    judged
                        .iter()
                        .find(|it| it.verdict == verdict)
                        .copied()
                        .or(first),
                    verdict,
                ) {
                    (None, _) | (_, Verdict::Accepted) if first.is_none() => {
                        "passes every case".to_owned()
                    }
                    (Some(failure), _) if verdict != Verdict::Accepted => got(failure),
                    _ => format!(
                        "is accepted by the package's grader, with a score of {}",
                        score.points
                    ),
                },
            );
        }
    } else if let Some(other) = judged
        .iter()
        .find(|it| !permitted.is_empty() && !it.verdict.is_among(permitted))
    {
        return Some(got(other));
    } else if !required.is_empty() && !judged.iter().any(|it| it.verdict.is_among(required)) {
        return Some(match judged.iter().any(is_rejected) {
            true => format!("gets {} on no case{place}", listed(required)),
            false => format!("passes every case{place}"),
        });
    }
    if let Some(message) = demand
        .message
        .as_ref()
        .filter(|&message| judged.iter().all(|it| !it.detail.contains(message)))
    {
        return Some(format!("is told `{message}` on no case{place}"));
    }
    let ([least, most], points) = (demand.score.as_ref()?, points?);
    let [low, high, own] = [least, most, points].map(|it| it.approximately());
    let range = if least == most {
        least.to_string()
    } else {
        format!("{least} to {most}")
    };
    (!(low..=high).contains(&own))
        .then(|| format!("scores {points}{place}, and is meant to score {range}"))
}
