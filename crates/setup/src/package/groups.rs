//! From groups of cases that each have their own points to subtasks.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use crate::error::Error;
use crate::settings::{Rule, Subtask, in_a_circle};
use crate::value::Points;

/// Following dependencies takes time that grows with the square of their number.
const MOST_WITH_NEEDS: usize = 1000;

pub(crate) struct Group {
    pub(crate) name: String,
    /// How the points that its cases earn make its own.
    pub(crate) rule: Rule,
    /// The index of each case, and what it is worth.
    pub(crate) cases: Vec<(usize, Points)>,
    /// The names of other groups.
    pub(crate) needs: Vec<String>,
}

impl Group {
    /// One subtask, or one for each case where uneven points are added up.
    fn parts(&self) -> Result<Vec<Subtask>, String> {
        let Some((_, first)) = self.cases.first() else {
            return Err(format!("subtask {} has no case", self.name));
        };
        let part = |name: String, cases: Vec<usize>, points: Points| Subtask {
            name,
            cases,
            points,
            rule: self.rule,
            needs: Vec::new(),
        };
        let whole = |points: Points| {
            vec![part(
                self.name.clone(),
                self.cases.iter().map(|case| case.0).collect(),
                points,
            )]
        };
        let points = || self.cases.iter().map(|case| &case.1);
        match (self.rule, points().all(|other| other == first)) {
            (Rule::Sum, true) => Ok(whole(points().sum())),
            (Rule::Sum, false) => {
                let numbered = self.cases.iter().zip(1..);
                Ok(numbered
                    .map(|((case, points), number)| {
                        part(
                            format!("{}.{number}", self.name),
                            vec![*case],
                            points.clone(),
                        )
                    })
                    .collect())
            }
            (_, true) => Ok(whole(first.clone())),
            (_, false) => Err(format!(
                "subtask {} is scored by its worst or its best case, and its cases differ in points, which is not supported",
                self.name
            )),
        }
    }
}

/// The subtasks of the groups that `file` describes.
pub(crate) fn subtasks(file: &Path, groups: &[Group]) -> Result<Vec<Subtask>, Error> {
    let refused = |cause: String| Error::invalid(file, cause);
    let mut subtasks = Vec::new();
    let mut parts: HashMap<&str, Range<usize>> = HashMap::new();
    for group in groups {
        let start = subtasks.len();
        subtasks.extend(group.parts().map_err(refused)?);
        if parts.insert(&group.name, start..subtasks.len()).is_some() {
            return Err(refused(format!("two subtasks are named {}", group.name)));
        }
    }
    if groups.iter().all(|group| group.needs.is_empty()) {
        return Ok(subtasks);
    }
    if subtasks.len() > MOST_WITH_NEEDS {
        return Err(refused(format!(
            "dependencies among more than {MOST_WITH_NEEDS} subtasks are not supported"
        )));
    }
    for group in groups {
        let mut is_needed = vec![false; subtasks.len()];
        for name in &group.needs {
            let unknown = || {
                refused(format!(
                    "subtask {} needs {name}, which is no subtask",
                    group.name
                ))
            };
            is_needed[parts.get(name.as_str()).ok_or_else(unknown)?.clone()].fill(true);
        }
        for subtask in &mut subtasks[parts[group.name.as_str()].clone()] {
            subtask.needs = (0..is_needed.len())
                .filter(|&index| is_needed[index])
                .collect();
        }
    }
    if let Some(name) = in_a_circle(&subtasks) {
        return Err(refused(format!(
            "the needs of subtask {name} lead in a circle"
        )));
    }
    Ok(subtasks)
}

pub(crate) fn rule_named(word: &str) -> Option<Rule> {
    match word {
        "min" => Some(Rule::Min),
        "max" => Some(Rule::Max),
        "sum" => Some(Rule::Sum),
        _ => None,
    }
}

/// Gives those that have no score what the others leave of `total`. They get whole points, and the
/// spare ones go to the last.
pub(crate) fn share_out(total: &Points, given: Vec<Option<Points>>) -> Vec<Points> {
    let taken: Points = given.iter().flatten().sum();
    let mut left = (total.approximately() - taken.approximately() + 1e-7) as u64;
    let mut waiting = given.iter().filter(|points| points.is_none()).count() as u64;
    let mut next = || {
        let share = left / waiting;
        (left, waiting) = (left - share, waiting - 1);
        Points::whole(share)
    };
    given
        .into_iter()
        .map(|points| points.unwrap_or_else(&mut next))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(name: &str, rule: Rule, points: &[u64], needs: &[&str]) -> Group {
        Group {
            name: name.to_owned(),
            rule,
            cases: points
                .iter()
                .map(|&it| Points::whole(it))
                .enumerate()
                .collect(),
            needs: needs.iter().map(|&it| it.to_owned()).collect(),
        }
    }

    #[test]
    fn uneven_points_that_add_up_give_a_subtask_for_each_case() {
        let groups = [
            group("a", Rule::Sum, &[10, 30], &[]),
            group("b", Rule::Min, &[60, 60], &["a"]),
        ];
        let made = subtasks("file".as_ref(), &groups).unwrap();
        let told: Vec<_> = made
            .iter()
            .map(|it| format!("{} {} {:?}", it.name, it.points, it.needs))
            .collect();
        assert_eq!(told, ["a.1 10 []", "a.2 30 []", "b 60 [0, 1]"]);
    }

    #[test]
    fn needs_that_lead_in_a_circle_are_refused() {
        let groups = [
            group("a", Rule::Min, &[1], &["b"]),
            group("b", Rule::Min, &[1], &["a"]),
        ];
        assert!(subtasks("file".as_ref(), &groups).is_err());
    }

    #[test]
    fn spare_points_go_to_the_last() {
        let shared = share_out(
            &Points::whole(100),
            vec![None, Some(Points::whole(50)), None, None],
        );
        assert_eq!(shared, [16, 50, 17, 17].map(Points::whole));
    }
}
