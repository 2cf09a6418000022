//! How the results of the cases make a score, where a package's judge has a way of its own.

use std::sync::Arc;

use super::programs::JuryProgram;
use crate::value::Points;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ScoringMethod {
    /// A subtask counts if those that it needs have all their points.
    #[default]
    Usual,
    /// It counts if those that it needs are accepted, whatever their points.
    Hydro,
    /// It counts if those that it needs have any points. A checker may give more than all.
    Lemon,
    /// As `Usual`, but the points that a checker gives are added up as they are.
    Polygon,
    /// A tree of groups decides. The subtasks say the same if `fits_subtasks`, and otherwise only name its groups.
    Groups {
        root: Arc<GradedGroup>,
        fits_subtasks: bool,
    },
}

/// A folder of cases in an ICPC package.
#[derive(Debug, PartialEq)]
pub struct GradedGroup {
    pub name: String,
    /// In the order in which they are judged.
    pub items: Vec<GradedItem>,
    /// Whether the items after the first that is not accepted are left out.
    pub stops_at_failure: bool,
    /// The scores of a case whose validator gives none.
    pub accept_score: Points,
    pub reject_score: Points,
    pub grader: GroupGrader,
    /// The best score, or 0 if that is not known.
    pub most: Points,
    /// Whether it is listed as a subtask.
    pub is_shown: bool,
}

#[derive(Debug, PartialEq)]
pub enum GradedItem {
    /// An index into the task's entries.
    Case(usize),
    Group(Box<GradedGroup>),
}

/// What makes a group's verdict and score of those of its items.
#[derive(Debug, PartialEq)]
pub enum GroupGrader {
    Standard(GraderFlags),
    /// The package's own program.
    Custom(JuryProgram),
    /// `accept_score` is given once for all cases, and a rejected solution keeps its score.
    Domjudge(GraderFlags),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraderFlags {
    pub total: Total,
    pub verdict: VerdictChoice,
    /// Whether one accepted item is enough.
    pub accepts_any: bool,
    pub ignores_sample: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Total {
    #[default]
    Sum,
    Average,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerdictChoice {
    #[default]
    Worst,
    First,
    AlwaysAccepted,
}

impl ScoringMethod {
    /// The program of each group that has its own.
    pub fn programs(&self) -> impl Iterator<Item = &JuryProgram> {
        let groups = match self {
            Self::Groups { root, .. } => root.family(),
            _ => Vec::new(),
        };
        groups.into_iter().filter_map(|group| match &group.grader {
            GroupGrader::Custom(program) => Some(program),
            _ => None,
        })
    }
}

impl Total {
    pub fn of(self, scores: &[&Points]) -> Points {
        let scores = scores.iter().copied();
        match self {
            Self::Sum => scores.sum(),
            Self::Average => scores.clone().sum::<Points>().divided_among(scores.len()),
            Self::Min => scores.min().cloned().unwrap_or_default(),
            Self::Max => scores.max().cloned().unwrap_or_default(),
        }
    }
}

impl GradedGroup {
    /// This group, and all below it.
    pub fn family(&self) -> Vec<&Self> {
        let children = self.items.iter().flat_map(|item| match item {
            GradedItem::Case(_) => Vec::new(),
            GradedItem::Group(group) => group.family(),
        });
        std::iter::once(self).chain(children).collect()
    }

    /// The cases that lie directly in it.
    pub fn own_cases(&self) -> impl Iterator<Item = usize> {
        self.items.iter().filter_map(|item| match item {
            GradedItem::Case(index) => Some(*index),
            GradedItem::Group(_) => None,
        })
    }
}
