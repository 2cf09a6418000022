//! The goal `runs`, which fits a board of any size: so many of one symbol, then of the next, and so on.

use gridjudge_rules::Loose;
use toml::Value;

use super::goals::MOST_GOALS;
use super::values::{Checked, Terms, refuse, words};
use crate::puzzle::rulefile::board::{Pattern, Quota, Symbol};
use crate::puzzle::rulefile::set::Set;

/// The boards whose symbols come in the `order` given, leaving aside those that may be `anywhere`.
/// A run may be empty.
pub(super) fn boards(
    at: &Loose,
    order: &Value,
    anywhere: Set,
    terms: &Terms,
    quota: &Quota,
) -> Checked<Vec<Pattern>> {
    let symbol = |word: &String| {
        terms
            .symbols
            .find(word)
            .ok_or_else(|| refuse(at, terms.symbols.unknown(word)))
    };
    let order: Vec<Symbol> = words(at, order)?
        .iter()
        .map(symbol)
        .collect::<Checked<_>>()?;
    // Each board that is filled so far, with the run that it has reached.
    let mut partial = vec![(Pattern(vec![None; terms.shape.cells()]), 0)];
    for cell in 0..terms.shape.cells() {
        let mut longer = Vec::new();
        for (pattern, run) in &partial {
            for symbol in terms.all_symbols().members() {
                let later = order[*run..]
                    .iter()
                    .position(|&it| usize::from(it) == symbol);
                let Some(skipped) = anywhere.has(symbol).then_some(0).or(later) else {
                    continue;
                };
                let mut pattern = pattern.clone();
                pattern.0[cell] = Some(symbol as Symbol);
                let may_come = |it: &Symbol| {
                    anywhere.has(usize::from(*it)) || order[run + skipped..].contains(it)
                };
                if quota
                    .lacking(&pattern)
                    .is_some_and(|lacking| lacking.iter().all(may_come))
                {
                    longer.push((pattern, run + skipped));
                }
            }
        }
        if longer.len() > MOST_GOALS {
            return Err(refuse(
                at,
                format!(
                    "the goal can be met in more than {MOST_GOALS} ways, which is the limit; `counts` can narrow it"
                ),
            ));
        }
        partial = longer;
    }
    Ok(partial.into_iter().map(|(pattern, _)| pattern).collect())
}
