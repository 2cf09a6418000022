//! Reads `[goal]`. Every kind of goal becomes a list of patterns, any of which will do.

use gridjudge_rules::{GoalTable, Loose};
use toml::{Spanned, Value};

use super::runs;
use super::values::{Checked, Terms, forbid, items, lists, refuse, text};
use crate::puzzle::rulefile::board::{Pattern, Quota, Symbol};
use crate::puzzle::rulefile::game::Goal;
use crate::puzzle::rulefile::set::Set;

pub(super) const MOST_GOALS: usize = 4096;

#[derive(Default)]
pub(super) struct Goals {
    pub(super) all: Vec<Goal>,
    /// How each family is described to people.
    pub(super) families: Vec<String>,
}

impl Goals {
    fn add(&mut self, at: &Loose, family: String, patterns: Vec<Pattern>) -> Checked<()> {
        if patterns.is_empty() {
            return Err(refuse(
                at,
                format!("no board can meet {family}; see `counts`"),
            ));
        }
        let index = self.families.len();
        self.families.push(family);
        self.all.extend(patterns.into_iter().map(|pattern| Goal {
            pattern,
            family: index,
        }));
        check_size(at, self.all.len())
    }
}

fn check_size(at: &Loose, goals: usize) -> Checked<()> {
    if goals > MOST_GOALS {
        let cause =
            format!("the goal can be met in more than {MOST_GOALS} ways, which is the limit");
        return Err(refuse(at, cause));
    }
    Ok(())
}

/// A goal board is left out at all sizes but its own, so a mistyped one would vanish unseen.
pub(super) fn ensure_each_board_has_a_size(table: &GoalTable, sizes: &[Terms]) -> Checked<()> {
    let Some(at) = &table.board else {
        return Ok(());
    };
    for (board, number) in items(at.get_ref()).iter().zip(1..) {
        let board = text(at, board)?;
        if sizes.iter().all(|it| it.is_of_another_size(&board)) {
            return Err(refuse(
                at,
                format!("goal board {number} has none of the sizes that [board] allows"),
            ));
        }
    }
    Ok(())
}

/// `quota` is what every board meets.
pub(super) fn read(whole: &Spanned<GoalTable>, terms: &Terms, quota: &Quota) -> Checked<Goals> {
    let table = whole.get_ref();
    let is_possible = |it: &Pattern| quota.allows(it);
    let symbols = match &table.symbols {
        Some(at) => terms.symbol_set(at, at.get_ref())?,
        None => terms.all_symbols(),
    };
    let open = Pattern(vec![None; terms.shape.cells()]);
    let mut goals = Goals::default();
    if let Some(at) = &table.board {
        for (index, board) in items(at.get_ref()).iter().enumerate() {
            let board = text(at, board)?;
            if terms.is_of_another_size(&board) {
                continue;
            }
            let mut patterns = vec![terms.pattern(at, &board)?];
            patterns.retain(is_possible);
            goals.add(at, format!("goal board {}", index + 1), patterns)?;
        }
    }
    if let Some(at) = &table.runs {
        let anywhere = table
            .anywhere
            .as_ref()
            .map(|at| terms.symbol_set(at, at.get_ref()))
            .transpose()?;
        for (order, number) in items(at.get_ref()).iter().zip(1..) {
            let patterns = runs::boards(at, order, anywhere.unwrap_or_default(), terms, quota)?;
            goals.add(at, format!("goal {number} of runs"), patterns)?;
        }
    } else {
        forbid(&table.anywhere, "`anywhere` needs `runs`")?;
    }
    if let Some(at) = &table.any_equal {
        for set in lists(at.get_ref()) {
            let cells = terms.cells(at, set)?;
            let patterns = made_equal(&open, &cells, symbols).filter(is_possible);
            let numbers: Vec<String> = cells.iter().map(|cell| (cell + 1).to_string()).collect();
            let family = format!("the goal on cells {}", numbers.join(" "));
            goals.add(at, family, patterns.collect())?;
        }
    }
    if let Some(at) = &table.all_equal {
        let is_choice = items(at.get_ref())
            .iter()
            .any(|it| items(it).iter().any(Value::is_array));
        let choices = if is_choice {
            items(at.get_ref())
        } else {
            std::slice::from_ref(at.get_ref())
        };
        for (choice, number) in choices.iter().zip(1..) {
            let mut patterns = vec![open.clone()];
            for set in lists(choice) {
                let cells = terms.cells(at, set)?;
                let more = patterns
                    .iter()
                    .flat_map(|it| made_equal(it, &cells, symbols));
                patterns = more.filter(is_possible).take(MOST_GOALS + 1).collect();
                check_size(at, patterns.len())?;
            }
            goals.add(at, format!("goal {number} of equal sets"), patterns)?;
        }
    } else if table.any_equal.is_none() {
        forbid(&table.symbols, "`symbols` needs `any-equal` or `all-equal`")?;
    }
    match goals.all.is_empty() {
        true => Err(refuse(
            whole,
            "[goal] needs `board`, `runs`, `any-equal` or `all-equal`",
        )),
        false => Ok(goals),
    }
}

/// `pattern` with each of `symbols` in turn on all of `cells`, where it allows that.
fn made_equal(pattern: &Pattern, cells: &[usize], symbols: Set) -> impl Iterator<Item = Pattern> {
    symbols.members().filter_map(move |symbol| {
        let (mut equal, symbol) = (pattern.clone(), symbol as Symbol);
        let mut olds = cells.iter().map(|&cell| equal.0[cell].replace(symbol));
        let agrees = olds.all(|old| old.is_none_or(|old| old == symbol));
        agrees.then_some(equal)
    })
}
