//! Stock checkers: testlib's as comparisons of ours, and our comparisons as a checker to upload.

use std::path::Path;

use crate::compile::has_testlib;
use crate::error::{Error, ErrorKind};
use crate::settings::{Comparison, Spacing, TokenRule, Tolerance};

/// The comparison that does the work of the stock checker `name`, or `None` if it is to be built
/// from `source`. That is so where the two could differ and the package has all that a build needs.
pub(super) fn comparison(name: &str, source: &Path) -> Result<Option<Comparison>, Error> {
    let tokens = TokenRule::default();
    let absolute = |most: f64| TokenRule {
        absolute: Some(Tolerance(most)),
        ..tokens
    };
    let either = |most: f64| TokenRule {
        relative: Some(Tolerance(most)),
        ..absolute(most)
    };
    let close = match name {
        // testlib takes an integer in one spelling only, so equal integers are equal tokens.
        "wcmp" | "ncmp" | "icmp" | "hcmp" => return Ok(Some(Comparison::Tokens(tokens))),
        "yesno" | "nyesno" => {
            return Ok(Some(Comparison::Tokens(TokenRule {
                ignores_case: true,
                ..tokens
            })));
        }
        "fcmp" => Some(Comparison::WholeLines),
        "lcmp" => Some(Comparison::Tokens(TokenRule {
            spacing: Spacing::LineEnds,
            ..tokens
        })),
        "rcmp4" => Some(Comparison::Tokens(either(1e-4))),
        "rcmp6" | "dcmp" => Some(Comparison::Tokens(either(1e-6))),
        "rcmp9" => Some(Comparison::Tokens(either(1e-9))),
        "rcmp" | "acmp" => Some(Comparison::Tokens(absolute(1.5e-6))),
        "rncmp" => Some(Comparison::Tokens(absolute(1.5e-5))),
        _ => None,
    };
    match (source.is_file(), close) {
        (true, _) if source.with_file_name("testlib.h").is_file() || has_testlib() => Ok(None),
        (false, None) => {
            let cause = format!("the stock checker {name} is not built in; put its source here");
            Err(Error::invalid(source, cause))
        }
        (_, close) => Ok(close),
    }
}

/// A checker that can compare in every way that a judge may lack. As it is, it follows the ICPC
/// protocol and takes [`comparer_arguments`].
pub(super) const COMPARER: &str = include_str!("compare.cpp");

/// The words that make [`COMPARER`] compare in this way.
pub(super) fn comparer_arguments(comparison: Comparison) -> Result<Vec<String>, Error> {
    let (spacing, rule) = match comparison {
        Comparison::Exact => ("exact", TokenRule::default()),
        Comparison::Lines | Comparison::TrimmedLines => ("lines", TokenRule::default()),
        Comparison::Tokens(rule) => match rule.spacing {
            Spacing::Nothing => ("tokens", rule),
            Spacing::LineEnds => ("words", rule),
            Spacing::Everything => ("exact", rule),
        },
        Comparison::WholeLines
        | Comparison::NoFewerLines
        | Comparison::EveryLine
        | Comparison::Lenient(..)
        | Comparison::AnyOrder
        | Comparison::AnyShortest => {
            let cause = format!(
                "an upload cannot hold this comparison: {comparison}; choose another --compare, or name a --checker"
            );
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    let mut words = vec![spacing.to_owned()];
    words.extend(rule.ignores_case.then(|| "any-case".to_owned()));
    for (name, tolerance) in [("absolute", rule.absolute), ("relative", rule.relative)] {
        words.extend(
            tolerance
                .into_iter()
                .flat_map(|it| [name.to_owned(), format!("{:e}", it.0)]),
        );
    }
    Ok(words)
}

/// The C++ source of a checker that compares in this way, by testlib's protocol.
pub(super) fn checker_source(comparison: Comparison) -> Result<String, Error> {
    let words = comparer_arguments(comparison)?.join(" ");
    Ok(format!("#define TESTLIB_RULE \"{words}\"\n\n{COMPARER}"))
}
