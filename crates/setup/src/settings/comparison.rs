//! Which differences between an output and its answer do not count.

use std::fmt;
use std::str::FromStr;

use super::vocabulary::Vocabulary;
use crate::value::BadValue;

/// Which differences between two answers do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Compare {
    /// Ignore white space at line ends, and blank lines at the end
    #[default]
    Lines,
    /// Ignore all differences of white space
    Tokens,
    /// Compare bytes
    Exact,
    /// As lines, with a soldier's routes in any order
    AnyOrder,
    /// As tokens, and ignore ASCII letter case
    Icpc,
    /// As lines, and accept any shortest solution of a puzzle whose answer lists its moves
    AnyShortest,
    /// Compare only the values, and forgive a beginner's prompts, labels and punctuation
    Lenient,
}

impl Compare {
    pub(super) fn is_by_tokens(self) -> bool {
        matches!(self, Self::Tokens | Self::Icpc | Self::Lenient)
    }
}

/// How far two numbers may differ, absolutely or relatively. It parses from a number such as `1e-6`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(#[doc(hidden)] pub f64);

impl FromStr for Tolerance {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let tolerance = text
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite() && *it >= 0.0);
        tolerance
            .map(Self)
            .ok_or(BadValue("a number from 0, such as 1e-6"))
    }
}

/// A [`Compare`] with its tolerance, or the rule of a package.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Exact,
    /// Only the kind of line end, and line ends at the end, do not count.
    WholeLines,
    /// As `WholeLines`, but an output may not end in fewer line ends than the answer, as on LemonLime.
    NoFewerLines,
    /// Only the kind of line end does not count, and whether the last line has one.
    EveryLine,
    /// As `Lines`, but a line of spaces at the end counts, as on Hydro.
    TrimmedLines,
    Lines,
    /// As `Lines`, but other moves will do if they are as few.
    AnyShortest,
    /// As `Lines`, but what the puzzle lists may come in any order.
    AnyOrder,
    Tokens(TokenRule),
    /// Only the values count, which the vocabulary of the task tells from its labels.
    Lenient(&'static Vocabulary, Option<Tolerance>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenRule {
    pub ignores_case: bool,
    pub spacing: Spacing,
    /// With either, tokens that are numbers are compared as numbers. With both, either suffices.
    pub absolute: Option<Tolerance>,
    pub relative: Option<Tolerance>,
}

/// What counts of the white space between tokens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    #[default]
    Nothing,
    /// Tokens must be on the same lines.
    LineEnds,
    Everything,
}

impl From<Compare> for Comparison {
    fn from(compare: Compare) -> Self {
        match compare {
            Compare::Lines => Self::Lines,
            Compare::Exact => Self::Exact,
            Compare::Lenient => Self::Lenient(Vocabulary::UNKNOWN, None),
            Compare::AnyOrder => Self::AnyOrder,
            Compare::AnyShortest => Self::AnyShortest,
            Compare::Tokens | Compare::Icpc => Self::Tokens(TokenRule {
                ignores_case: compare == Compare::Icpc,
                ..TokenRule::default()
            }),
        }
    }
}

impl Comparison {
    pub fn with_tolerance(self, tolerance: Tolerance) -> Self {
        let rule = match self {
            Self::Lenient(vocabulary, _) => return Self::Lenient(vocabulary, Some(tolerance)),
            Self::Tokens(rule) => rule,
            _ => TokenRule::default(),
        };
        Self::Tokens(TokenRule {
            absolute: Some(tolerance),
            relative: Some(tolerance),
            ..rule
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = match self {
            Self::Exact => return f.write_str("exact"),
            Self::WholeLines => return f.write_str("whole lines"),
            Self::NoFewerLines => {
                return f.write_str("whole lines, with the answer's last line end");
            }
            Self::EveryLine => return f.write_str("whole lines, blank ones at the end too"),
            Self::TrimmedLines => return f.write_str("lines, where a last line of spaces counts"),
            Self::Lenient(..) => return f.write_str("lenient"),
            Self::Lines => return f.write_str("lines"),
            Self::AnyShortest => return f.write_str("any-shortest"),
            Self::AnyOrder => return f.write_str("any-order"),
            Self::Tokens(rule) => rule,
        };
        f.write_str(match rule.spacing {
            Spacing::Nothing => "tokens",
            Spacing::LineEnds => "the tokens of each line",
            Spacing::Everything => "tokens and white space",
        })?;
        if rule.ignores_case {
            f.write_str(", in any letter case")?;
        }
        for (tolerance, way) in [(rule.absolute, "absolute"), (rule.relative, "relative")] {
            tolerance.map_or(Ok(()), |it| write!(f, ", {way} tolerance {:e}", it.0))?;
        }
        Ok(())
    }
}
