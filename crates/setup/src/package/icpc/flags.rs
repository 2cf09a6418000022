//! The arguments that a package gives its validators, and what they mean to the default one.

use std::path::Path;

use crate::package::paths::name_of;
use crate::package::yaml::Loose;
use crate::settings::{Spacing, TokenRule, Tolerance};

/// The arguments of one input validator. A map gives each validator its own.
pub(super) fn arguments_for(validator: &Path, given: &Loose) -> Vec<String> {
    let (name, stem) = (name_of(validator), name_of(&validator.with_extension("")));
    let own = match given.get("name").and_then(Loose::text) {
        Some(named) if named == name || named == stem => given.get("flags"),
        _ => given.get(&name).or(given.get(&stem)),
    };
    own.unwrap_or(given).words()
}

/// How the default output validator compares when it is given `flags`.
pub(super) fn token_rule(flags: &[String]) -> Result<TokenRule, String> {
    let mut rule = TokenRule {
        ignores_case: true,
        ..TokenRule::default()
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags
                .next()
                .and_then(|number| number.parse::<Tolerance>().ok());
            number.ok_or_else(|| format!("the flag {flag} needs a number from 0 after it"))
        };
        match flag.as_str() {
            "case_sensitive" => rule.ignores_case = false,
            "space_change_sensitive" => rule.spacing = Spacing::Everything,
            "float_absolute_tolerance" => rule.absolute = Some(tolerance()?),
            "float_relative_tolerance" => rule.relative = Some(tolerance()?),
            "float_tolerance" => {
                rule.absolute = Some(tolerance()?);
                rule.relative = rule.absolute;
            }
            _ => return Err(format!("the default output validator has no flag {flag}")),
        }
    }
    Ok(rule)
}

/// The flags with which the default output validator follows `rule`, if it can.
pub(super) fn of_token_rule(rule: TokenRule) -> Option<Vec<String>> {
    let mut flags = Vec::new();
    if !rule.ignores_case {
        flags.push("case_sensitive".to_owned());
    }
    match rule.spacing {
        Spacing::Nothing => {}
        Spacing::Everything => flags.push("space_change_sensitive".to_owned()),
        Spacing::LineEnds => return None,
    }
    let tolerances = if rule.absolute == rule.relative {
        vec![("float_tolerance", rule.absolute)]
    } else {
        vec![
            ("float_absolute_tolerance", rule.absolute),
            ("float_relative_tolerance", rule.relative),
        ]
    };
    for (flag, tolerance) in tolerances {
        flags.extend(
            tolerance
                .into_iter()
                .flat_map(|it| [flag.to_owned(), format!("{:e}", it.0)]),
        );
    }
    Some(flags)
}
