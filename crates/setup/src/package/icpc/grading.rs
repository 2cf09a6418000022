//! What the default grader of a legacy package does, as a flat list of subtasks for other judges.

use super::groups::{DataGroup, GroupFile, Item};
use super::scoring::{Scores, points_of};
use super::tree::{grader_flags, stops_at_failure, top_of};
use crate::error::Error;
use crate::package::yaml::Loose;
use crate::settings::{Rule, Subtask, Total, VerdictChoice};
use crate::value::Points;

/// The subtasks that are all complete just when a group is accepted. `None` if there are no such.
type Gate = Option<Vec<usize>>;

/// How the default grader is set up for one group.
struct Grader {
    total: Total,
    /// Whether judging ends at the first item that is not accepted.
    breaks: bool,
    accepts_always: bool,
    /// Whether one accepted item is enough.
    accepts_any: bool,
    ignores_sample: bool,
}

impl Grader {
    fn of(group: &DataGroup) -> Result<Self, Error> {
        if group.keys.words(|it| it.grading.as_ref()) == ["custom"] {
            return Err(group.refuse("a group with a custom grader"));
        }
        let flags = grader_flags(&group.keys.words(|it| it.grader_flags.as_ref()));
        Ok(Self {
            total: flags.total,
            breaks: stops_at_failure(group)?,
            accepts_always: flags.verdict == VerdictChoice::AlwaysAccepted,
            accepts_any: flags.accepts_any,
            ignores_sample: flags.ignores_sample,
        })
    }

    fn ignores(&self, group: &DataGroup) -> bool {
        self.ignores_sample && group.path == "sample"
    }
}

/// Whether any group has a key of the legacy grader.
pub(super) fn is_used(data: &DataGroup) -> bool {
    let has_one = |it: &GroupFile| {
        it.grading.is_some()
            || it.grader_flags.is_some()
            || it.on_reject.is_some()
            || it.accept_score.is_some()
            || it.range.is_some()
    };
    data.family()
        .iter()
        .any(|group| group.keys.own.as_deref().is_some_and(has_one))
}

/// Refuses a pass-fail problem whose grader lets a failed case pass.
pub(super) fn ensure_all_must_pass(data: &DataGroup) -> Result<(), Error> {
    for group in data.family() {
        let grader = Grader::of(group)?;
        if grader.accepts_always
            || grader.accepts_any
            || group.children().any(|child| grader.ignores(child))
        {
            return Err(group.refuse(
                "a pass-fail problem with always_accept, accept_if_any_accepted or ignore_sample",
            ));
        }
    }
    Ok(())
}

/// `has_scores` tells whether an output validator gives the cases their scores.
pub(super) fn read(data: &DataGroup, has_scores: bool) -> Result<Scores, Error> {
    let mut flat = Flattening {
        scores: Scores::pass_fail(data.cases().len()),
        has_scores,
    };
    flat.group(data, &[], true)?;
    Ok(flat.scores)
}

struct Flattening {
    scores: Scores,
    has_scores: bool,
}

impl Flattening {
    /// `counts` is false for samples that are ignored.
    fn group(&mut self, group: &DataGroup, needs: &[usize], counts: bool) -> Result<Gate, Error> {
        let grader = Grader::of(group)?;
        if group.children().next().is_none() || self.is_one_minimum(group, &grader) {
            return self.run_of_cases(group, &grader, &group.items, needs, counts);
        }
        let counted = group.items.len()
            - group
                .children()
                .filter(|child| grader.ignores(child))
                .count();
        if counts && counted > 1 && grader.total != Total::Sum {
            return Err(group.refuse("a score that is the min, max or avg of groups"));
        }
        let mut gate: Gate = Some(Vec::new());
        for part in group
            .items
            .chunk_by(|one, next| matches!((one, next), (Item::Case(_), Item::Case(_))))
        {
            let earlier: &[usize] = match &gate {
                _ if !grader.breaks || !counts => &[],
                Some(earlier) => earlier.as_slice(),
                None => return Err(group.refuse(
                    "`on_reject: break` after a group that can be accepted with part of its points",
                )),
            };
            let needs = [needs, earlier].concat();
            let passed = match part {
                [Item::Group(child)] => {
                    self.group(child, &needs, counts && !grader.ignores(child))?
                }
                _ if self.has_scores => {
                    return Err(
                        group.refuse("a mix of groups and of cases that a validator scores")
                    );
                }
                cases => self.run_of_cases(group, &grader, cases, &needs, counts)?,
            };
            gate = gate
                .zip(passed)
                .map(|(earlier, passed)| [earlier, passed].concat());
        }
        if grader.accepts_always {
            return Ok(Some(Vec::new()));
        }
        Ok(gate.filter(|_| !grader.accepts_any || group.items.len() == 1))
    }

    /// Whether the worst case below `group` decides, because its subgroups are graded as it is.
    fn is_one_minimum(&self, group: &DataGroup, grader: &Grader) -> bool {
        let values = |group: &DataGroup| {
            let keys = &group.keys;
            (
                [
                    keys.words(|it| it.grading.as_ref()),
                    keys.words(|it| it.grader_flags.as_ref()),
                ],
                [
                    keys.get(|it| it.accept_score.as_ref()).cloned(),
                    keys.get(|it| it.reject_score.as_ref()).cloned(),
                ],
                self.has_scores.then(|| keys.words(|it| it.range.as_ref())),
            )
        };
        grader.total == Total::Min
            && !group.children().any(|child| grader.ignores(child))
            && group
                .family()
                .into_iter()
                .all(|other| values(other) == values(group))
    }

    /// Makes one subtask of `items`.
    fn run_of_cases(
        &mut self,
        group: &DataGroup,
        grader: &Grader,
        items: &[Item],
        needs: &[usize],
        counts: bool,
    ) -> Result<Gate, Error> {
        let cases: Vec<usize> = items.iter().flat_map(Item::cases).collect();
        let (count, nothing) = (cases.len(), Points::default());
        let each = if counts {
            self.case_score(group, grader, count)?
        } else {
            nothing.clone()
        };
        let points: Points = match grader.total {
            Total::Sum => std::iter::repeat_n(&each, count).sum(),
            _ => each.clone(),
        };
        let rule = match (grader.total, grader.breaks) {
            _ if count == 1 || points == nothing => Rule::Min,
            (Total::Min, _) => Rule::Min,
            (Total::Sum, true) => Rule::SumUntilFailure,
            (Total::Sum | Total::Average, false) => Rule::Sum,
            (Total::Max, false) => Rule::Max,
            (Total::Average | Total::Max, true) => {
                return Err(group.refuse("the grader flag avg or max with `on_reject: break`"));
            }
        };
        let full_score = if self.has_scores {
            each
        } else {
            nothing.clone()
        };
        let mut name = group.name().to_owned();
        if self
            .scores
            .subtasks
            .iter()
            .any(|subtask| subtask.name == name)
        {
            name = format!("{name} ({})", self.scores.subtasks.len() + 1);
        }
        let index = self.scores.add(
            Subtask {
                name,
                cases,
                points,
                rule,
                needs: needs.to_vec(),
            },
            &full_score,
        );
        if grader.accepts_always {
            return Ok(Some(Vec::new()));
        }
        let is_exact =
            full_score == nothing && (grader.accepts_any && count > 1) == (rule == Rule::Max);
        Ok(is_exact.then(|| vec![index]))
    }

    /// The most that one of `count` cases of `group` can get.
    fn case_score(
        &self,
        group: &DataGroup,
        grader: &Grader,
        count: usize,
    ) -> Result<Points, Error> {
        if group
            .keys
            .get(|it| it.reject_score.as_ref())
            .is_some_and(|it| it.parse() != Ok(0.0))
        {
            return Err(group.refuse("a group with a reject_score other than 0"));
        }
        let accepted = group.keys.get(|it| it.accept_score.as_ref());
        let accepted = accepted
            .map(|text| points_of(group, "accept_score", text))
            .transpose()?;
        if !self.has_scores {
            return Ok(accepted.unwrap_or(Points::whole(1)));
        }
        // A range from further up bounds a sum of groups, and says nothing of one of them.
        let range: Option<&Loose> = match group.path.as_str() {
            "secret" => group.keys.get(|it| it.range.as_ref()),
            _ => group.keys.own.as_ref().and_then(|file| file.range.as_ref()),
        };
        let top = top_of(range);
        let each = top.map(|top| {
            if grader.total == Total::Sum {
                top.divided_among(count)
            } else {
                top
            }
        });
        each.or(accepted).ok_or_else(|| {
            group.refuse("an unbounded score, as of a group with no range of its own,")
        })
    }
}
