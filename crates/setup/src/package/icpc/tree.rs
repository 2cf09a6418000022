//! The groups of a scored package with their graders, as Kattis and DOMjudge go through them.

use std::path::Path;

use super::groups::{DataGroup, GroupFile, Item};
use super::scoring::points_of;
use crate::error::Error;
use crate::package::yaml::Loose;
use crate::settings::{
    GradedGroup, GradedItem, GraderFlags, GroupGrader, JuryProgram, Protocol, Rule, Subtask, Total,
    VerdictChoice,
};
use crate::value::Points;

/// The last flag of each kind wins, and the graders pass over any that they do not know.
pub(super) fn grader_flags(words: &[String]) -> GraderFlags {
    let mut flags = GraderFlags::default();
    for word in words {
        match word.as_str() {
            "sum" => flags.total = Total::Sum,
            "avg" => flags.total = Total::Average,
            "min" => flags.total = Total::Min,
            "max" => flags.total = Total::Max,
            "worst_error" | "no_errors" => flags.verdict = VerdictChoice::Worst,
            "first_error" => flags.verdict = VerdictChoice::First,
            "always_accept" => flags.verdict = VerdictChoice::AlwaysAccepted,
            "accept_if_any_accepted" => flags.accepts_any = true,
            "ignore_sample" => flags.ignores_sample = true,
            _ => {}
        }
    }
    flags
}

pub(super) fn stops_at_failure(group: &DataGroup) -> Result<bool, Error> {
    match group
        .keys
        .get(|it| it.on_reject.as_ref())
        .map(String::as_str)
    {
        Some("continue" | "grade") => Ok(false),
        None | Some("break" | "first_error") => Ok(true),
        Some(_) => Err(Error::invalid(
            &group.folder,
            "on_reject: expected break or continue",
        )),
    }
}

/// The top of a `range`, if it is finite.
pub(super) fn top_of(range: Option<&Loose>) -> Option<Points> {
    range?.words().get(1)?.parse().ok()
}

pub(super) struct TreeReader<'a> {
    /// The one program in `graders`.
    pub(super) grader: Option<&'a Path>,
    /// On DOMjudge no key passes down to a subgroup.
    pub(super) is_for_domjudge: bool,
    /// Whether an output validator gives the cases their scores.
    pub(super) has_scores: bool,
}

impl TreeReader<'_> {
    fn key<'a, T>(
        &self,
        group: &'a DataGroup,
        key: impl Fn(&'a GroupFile) -> Option<&'a T>,
    ) -> Option<&'a T> {
        match self.is_for_domjudge {
            true => group.keys.own.as_deref().and_then(key),
            false => group.keys.get(key),
        }
    }

    pub(super) fn read(&self, group: &DataGroup) -> Result<GradedGroup, Error> {
        let item = |item: &Item| match item {
            Item::Case(index) => Ok(GradedItem::Case(*index)),
            Item::Group(child) => self.read(child).map(|it| GradedItem::Group(it.into())),
        };
        let score = |name: &str, text: Option<&String>| {
            text.map(|it| points_of(group, name, it)).transpose()
        };
        let usual_score = Points::whole(u64::from(!self.is_for_domjudge));
        let words = self
            .key(group, |it| it.grader_flags.as_ref())
            .map(Loose::words)
            .unwrap_or_default();
        let grader = match (
            group.keys.words(|it| it.grading.as_ref()) == ["custom"],
            self.grader,
        ) {
            _ if self.is_for_domjudge => GroupGrader::Domjudge(grader_flags(&words)),
            (false, _) => GroupGrader::Standard(grader_flags(&words)),
            (true, Some(path)) => GroupGrader::Custom(JuryProgram {
                arguments: words,
                ..JuryProgram::new(path, Protocol::Icpc)
            }),
            (true, None) => {
                return Err(Error::invalid(
                    &group.folder,
                    "it asks for a custom grader, but `graders` does not hold exactly one program",
                ));
            }
        };
        let mut graded = GradedGroup {
            name: group.name().to_owned(),
            items: group.items.iter().map(item).collect::<Result<_, _>>()?,
            stops_at_failure: !self.is_for_domjudge && stops_at_failure(group)?,
            accept_score: score(
                "accept_score",
                self.key(group, |it| it.accept_score.as_ref()),
            )?
            .unwrap_or(usual_score),
            reject_score: score(
                "reject_score",
                self.key(group, |it| it.reject_score.as_ref()),
            )?
            .unwrap_or_default(),
            grader,
            most: Points::default(),
            is_shown: group.path == "sample" || (group.path == "secret" && !has_only_groups(group)),
        };
        if group.path == "secret" && has_only_groups(group) {
            for item in &mut graded.items {
                if let GradedItem::Group(child) = item {
                    child.is_shown = true;
                }
            }
        }
        let stated = top_of(group.keys.own.as_ref().and_then(|it| it.range.as_ref()));
        graded.most = match self.has_scores || matches!(graded.grader, GroupGrader::Custom(_)) {
            true => stated.unwrap_or_else(|| self.best_score(&graded)),
            false => self.best_score(&graded),
        };
        Ok(graded)
    }

    /// What the best results of its items give a group. A custom grader is taken to add them up.
    fn best_score(&self, group: &GradedGroup) -> Points {
        let flags = match group.grader {
            GroupGrader::Standard(flags) | GroupGrader::Domjudge(flags) => flags,
            GroupGrader::Custom(_) => GraderFlags::default(),
        };
        let nothing = Points::default();
        let best = group.items.iter().filter_map(|item| match item {
            GradedItem::Group(child) => {
                (!flags.ignores_sample || child.name != "sample").then_some(&child.most)
            }
            GradedItem::Case(_) if self.is_for_domjudge => None,
            GradedItem::Case(_) if self.has_scores => Some(&nothing),
            GradedItem::Case(_) => Some(&group.accept_score),
        });
        match best.collect::<Vec<_>>() {
            none if none.is_empty() && self.is_for_domjudge => group.accept_score.clone(),
            best => flags.total.of(&best),
        }
    }
}

fn has_only_groups(group: &DataGroup) -> bool {
    group.children().count() == group.items.len()
}

/// A subtask for each group that is shown, which only gives it a name and its cases.
pub(super) fn shown_groups(root: &GradedGroup) -> Vec<Subtask> {
    let subtask = |group: &GradedGroup| Subtask {
        name: group.name.clone(),
        cases: group
            .family()
            .into_iter()
            .flat_map(GradedGroup::own_cases)
            .collect(),
        points: group.most.clone(),
        rule: Rule::Sum,
        needs: Vec::new(),
    };
    root.family()
        .into_iter()
        .filter(|it| it.is_shown)
        .map(subtask)
        .collect()
}
