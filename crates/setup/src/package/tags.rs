//! DOMjudge's tags in a solution's comments, which say what it is meant to get.

use std::path::Path;

use super::paths::program_files;
use crate::files::read_start;
use crate::problem::{Demand, VerdictKind};
use crate::value::Points;

/// DOMjudge takes no larger source.
const LARGEST_SOURCE: usize = 256 << 10;

#[derive(Default)]
pub(super) struct Tags {
    /// `@EXPECTED_RESULTS@`: the verdicts of which it may get any.
    pub(super) results: Option<Vec<VerdictKind>>,
    /// `@EXPECTED_SCORE@`.
    pub(super) score: Option<Points>,
}

/// The verdict that a tag, a folder or `submissions.yaml` means by `word`.
pub(super) fn kind_named(word: &str) -> Option<VerdictKind> {
    let letters = word
        .to_lowercase()
        .replace(|it: char| !it.is_alphabetic(), "");
    Some(
        match letters
            .trim_end_matches("exceeded")
            .trim_end_matches("exceed")
        {
            "ac" | "accepted" | "correct" => VerdictKind::Accepted,
            "wa" | "wrong" | "wronganswer" | "nooutput" | "presentationerror" | "outputlimit" => {
                VerdictKind::Wrong
            }
            "tle" | "timelimit" => VerdictKind::TooSlow,
            "re" | "rte" | "runerror" | "runtimeerror" | "mle" | "memorylimit" => {
                VerdictKind::Crashed
            }
            "ce" | "compilererror" | "compileerror" => VerdictKind::Unbuilt,
            _ => return None,
        },
    )
}

impl Tags {
    /// Those of a source, or of the first file in a folder that has any.
    pub(super) fn of(program: &Path) -> Self {
        let texts = program_files(program)
            .unwrap_or_default()
            .into_iter()
            .filter_map(|file| read_start(&file, LARGEST_SOURCE).ok());
        let mut all =
            texts.map(|bytes| Self::in_text(&String::from_utf8_lossy(&bytes).to_uppercase()));
        all.find(|it| it.results.is_some() || it.score.is_some())
            .unwrap_or_default()
    }

    fn in_text(text: &str) -> Self {
        let after = |mark: &str| text.split_once(mark)?.1.lines().next();
        let score = after("@EXPECTED_SCORE@:");
        let kinds = after("@EXPECTED_RESULTS@:")
            .or(score)
            .into_iter()
            .flat_map(|line| line.split(','));
        Self {
            results: Some(kinds.filter_map(kind_named).collect())
                .filter(|it: &Vec<_>| !it.is_empty()),
            score: score.and_then(|it| it.split_whitespace().next()?.parse().ok()),
        }
    }

    pub(super) fn demand(self) -> Option<Demand> {
        (self.results.is_some() || self.score.is_some()).then(|| Demand {
            bounds_time: self.results.as_deref() == Some(&[VerdictKind::Accepted]),
            permitted: self.results.unwrap_or_default(),
            score: self.score.map(|it| [it.clone(), it]),
            ..Demand::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Tags;
    use crate::problem::VerdictKind::{Accepted, TooSlow, Wrong};

    #[test]
    fn tags_are_read_inside_any_comment() {
        let results = |text| Tags::in_text(text).results;
        assert_eq!(
            results("/* @EXPECTED_RESULTS@: CORRECT, TIMELIMIT */\nINT X;"),
            Some(vec![Accepted, TooSlow])
        );
        assert_eq!(
            results("# @EXPECTED_SCORE@: WRONG_ANSWER\r\n"),
            Some(vec![Wrong])
        );
        assert_eq!(results("// @EXPECTED_RESULTS@: CHECK-MANUALLY"), None);
        assert_eq!(
            Tags::in_text("(* @EXPECTED_SCORE@: 12.5 *)").score,
            "12.5".parse().ok()
        );
    }
}
