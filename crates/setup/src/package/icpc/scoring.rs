//! The subtasks of a 2025-09 package, and of a draft that scores in that way.

use super::groups::DataGroup;

use crate::error::Error;
use crate::package::yaml::Loose;
use crate::settings::{Rule, Subtask};
use crate::value::Points;

/// The value of a group's `key`.
pub(super) fn points_of(group: &DataGroup, key: &str, text: &str) -> Result<Points, Error> {
    text.trim()
        .parse()
        .map_err(|cause| Error::invalid(&group.folder, format!("{key}: {cause}, not `{text:.60}`")))
}

/// How the cases of a package count.
pub(super) struct Scores {
    pub(super) subtasks: Vec<Subtask>,
    /// For each case, the most that an output validator can give. With 0, its score is not read.
    pub(super) full_scores: Vec<Points>,
}

impl Scores {
    pub(super) fn pass_fail(cases: usize) -> Self {
        Self {
            subtasks: Vec::new(),
            full_scores: vec![Points::default(); cases],
        }
    }

    /// Returns the index of the subtask.
    pub(super) fn add(&mut self, subtask: Subtask, full_score: &Points) -> usize {
        for &case in &subtask.cases {
            self.full_scores[case] = full_score.clone();
        }
        self.subtasks.push(subtask);
        self.subtasks.len() - 1
    }
}

pub(super) fn read(data: &DataGroup) -> Result<Scores, Error> {
    let mut scores = Scores::pass_fail(data.cases().len());
    for top in data.children() {
        if top.path == "sample" {
            let (name, points) = (top.name().to_owned(), Points::default());
            scores.subtasks.push(Subtask {
                name,
                cases: top.cases(),
                points,
                rule: Rule::Min,
                needs: Vec::new(),
            });
        } else {
            add_secret(top, &mut scores)?;
        }
    }
    Ok(scores)
}

fn max_score(group: &DataGroup) -> Option<&str> {
    let file = group.keys.own.as_ref()?;
    file.max_score
        .as_ref()
        .or(file.scoring.get("score"))?
        .text()
}

fn aggregation(group: &DataGroup) -> Option<&str> {
    let file = group.keys.own.as_ref()?;
    file.score_aggregation
        .as_ref()
        .or(file.scoring.get("aggregation"))?
        .text()
}

fn add_secret(secret: &DataGroup, scores: &mut Scores) -> Result<(), Error> {
    if let Some(nested) = secret
        .children()
        .flat_map(DataGroup::children)
        .flat_map(DataGroup::family)
        .find(|&it| is_scored(it))
    {
        return Err(nested.refuse("a scored group inside another"));
    }
    let groups: Vec<&DataGroup> = secret
        .children()
        .filter(|group| group.keys.own.is_some())
        .collect();
    let how = aggregation(secret).unwrap_or("sum");
    if groups.is_empty() || how == "pass-fail" {
        return add_group(secret, how, Some(Points::whole(100)), &[], scores);
    }
    if groups.len() < secret.items.len() {
        return Err(secret.refuse("a mix of test groups and cases that are in none"));
    }
    if how != "sum" && groups.len() > 1 {
        return Err(secret.refuse(&format!("`score_aggregation: {how}` over groups")));
    }
    let shared = required(secret, scores)?;
    for group in groups {
        let how = aggregation(group).unwrap_or("pass-fail");
        add_group(group, how, None, &shared, scores)?;
    }
    let most = match max_score(secret) {
        Some("unbounded") => return Ok(()),
        text => points_of(secret, "max_score", text.unwrap_or("100"))?,
    };
    let total: Points = scores.subtasks.iter().map(|it| &it.points).sum();
    if total > most {
        let cause = format!("its groups give {total} points, but its own max_score is {most}");
        return Err(Error::invalid(&secret.folder, cause));
    }
    Ok(())
}

/// The first folder whose settings have a key that only this way of scoring reads.
pub(super) fn first_use(data: &DataGroup) -> Option<&DataGroup> {
    data.family().into_iter().find(|it| is_scored(it))
}

fn is_scored(group: &DataGroup) -> bool {
    max_score(group).is_some() || aggregation(group).is_some()
}

fn add_group(
    group: &DataGroup,
    how: &str,
    usual: Option<Points>,
    shared: &[usize],
    scores: &mut Scores,
) -> Result<(), Error> {
    let points = match max_score(group) {
        Some("unbounded") => None,
        Some(text) => Some(points_of(group, "max_score", text)?),
        None => usual,
    };
    let points = points
        .ok_or_else(|| group.refuse("an unbounded score, as of a group with no max_score,"))?;
    let cases = group.cases();
    let (rule, full_score) = match how {
        "pass-fail" => (Rule::Min, Points::default()),
        "min" => (Rule::Min, points.clone()),
        "sum" => (Rule::Sum, points.divided_among(cases.len())),
        _ => return Err(group.refuse(&format!("`score_aggregation: {how}`"))),
    };
    let needs = [shared, required(group, scores)?.as_slice()].concat();
    scores.add(
        Subtask {
            name: group.name().to_owned(),
            cases,
            points,
            rule,
            needs,
        },
        &full_score,
    );
    Ok(())
}

/// The subtasks that `require_pass` names.
fn required(group: &DataGroup, scores: &Scores) -> Result<Vec<usize>, Error> {
    let own = group.keys.own.as_ref();
    let paths = own.and_then(|it| it.require_pass.as_ref().or(it.scoring.get("require_pass")));
    let mut needs = Vec::new();
    for path in paths.map(Loose::words).unwrap_or_default() {
        let name = path.strip_prefix("secret/").unwrap_or(&path);
        match scores
            .subtasks
            .iter()
            .position(|subtask| subtask.name == name)
        {
            Some(index) => needs.push(index),
            None if path == "sample" => {}
            None => {
                return Err(group.refuse(&format!(
                    "require_pass with {path}, which is no earlier group,"
                )));
            }
        }
    }
    Ok(needs)
}
