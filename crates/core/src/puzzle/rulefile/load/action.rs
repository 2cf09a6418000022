//! Reads what a `[[move]]` does to its cells.

use gridjudge_rules::{Action, Loose, MoveTable};
use toml::Value;

use super::values::{Checked, Terms, forbid, items, lists, permutation, refuse, words};
use crate::puzzle::rulefile::board::Symbol;
use crate::puzzle::rulefile::moves::Step;
use crate::puzzle::rulefile::set::Set;

/// The steps of a move on `count` cells, between places in its list of cells.
pub(super) fn steps(table: &MoveTable, count: usize, terms: &Terms) -> Checked<Vec<Step>> {
    let action = *table.action.get_ref();
    if action != Action::Permute {
        forbid(&table.from, "`from` needs do = \"permute\"")?;
    }
    let mut sources: Vec<usize> = (0..count).collect();
    match action {
        Action::Cycle | Action::Replace => {}
        Action::Permute => {
            let missing = || refuse(&table.action, "\"permute\" needs `from`");
            sources = permutation(table.from.as_ref().ok_or_else(missing)?, count)?;
        }
        _ if count < 2 && table.cycle.is_none() => {
            return Err(refuse(&table.action, "this needs at least two cells"));
        }
        Action::Swap => sources.swap(0, count - 1),
        Action::Reverse => sources.reverse(),
        Action::Rotate => sources.rotate_right(1),
    }
    let allowed = match &table.when {
        Some(at) => conditions(at, count, terms)?,
        None => vec![terms.all_symbols(); count],
    };
    let mut becomes: Vec<Symbol> = (0..terms.symbols.0.len() as Symbol).collect();
    match &table.cycle {
        Some(at) => cycle(at, &mut becomes, terms)?,
        None if action == Action::Cycle => becomes.rotate_left(1),
        None => {}
    }
    let step = |(to, from): (usize, usize)| Step {
        from,
        to,
        allowed: allowed[from],
        becomes: becomes.clone(),
    };
    let mut steps: Vec<Step> = sources.into_iter().enumerate().map(step).collect();
    if action == Action::Replace {
        forbid(&table.cycle, "\"replace\" takes no `cycle`")?;
        let missing = || refuse(&table.action, "\"replace\" needs `with`");
        replace(table.with.as_ref().ok_or_else(missing)?, &mut steps, terms)?;
    } else {
        forbid(&table.with, "`with` needs do = \"replace\"")?;
    }
    Ok(steps)
}

fn check_length(at: &Loose, found: usize, count: usize) -> Checked<()> {
    if found != count {
        let cause = format!("this has {found} entries, but the move has {count} cells");
        return Err(refuse(at, cause));
    }
    Ok(())
}

fn conditions(at: &Loose, count: usize, terms: &Terms) -> Checked<Vec<Set>> {
    let entries: Vec<Value> = match at.get_ref() {
        Value::String(text) => text.split_whitespace().map(Value::from).collect(),
        other => items(other).to_vec(),
    };
    check_length(at, entries.len(), count)?;
    entries.iter().map(|it| terms.symbol_set(at, it)).collect()
}

/// Makes each symbol of a ring become the next.
fn cycle(at: &Loose, becomes: &mut [Symbol], terms: &Terms) -> Checked<()> {
    let mut seen = Set::default();
    for ring in lists(at.get_ref()) {
        let mut symbols = Vec::new();
        for word in words(at, ring)? {
            let symbol = terms.symbols.find(&word);
            let symbol = symbol.ok_or_else(|| refuse(at, terms.symbols.unknown(&word)))?;
            if seen.has(symbol.into()) {
                return Err(refuse(at, format!("'{word}' is listed twice")));
            }
            seen = seen.with(Set::of(symbol.into()));
            symbols.push(symbol);
        }
        if symbols.len() < 2 {
            return Err(refuse(at, "a cycle needs at least two symbols"));
        }
        for (&old, &new) in symbols.iter().zip(symbols.iter().cycle().skip(1)) {
            becomes[usize::from(old)] = new;
        }
    }
    Ok(())
}

fn replace(at: &Loose, steps: &mut [Step], terms: &Terms) -> Checked<()> {
    let words = words(at, at.get_ref())?;
    check_length(at, words.len(), steps.len())?;
    for (step, word) in steps.iter_mut().zip(&words) {
        if let Some(new) = terms.symbol(at, word)? {
            let unsure = || {
                refuse(
                    at,
                    "`when` must name one symbol for each cell that is replaced",
                )
            };
            let old = step.allowed.only().ok_or_else(unsure)?;
            step.becomes.swap(old, new.into());
        }
    }
    Ok(())
}
