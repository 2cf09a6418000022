//! Reads where a `[[move]]` is made.

use gridjudge_rules::{Action, Edges, Loose, MoveTable};
use toml::Value;

use super::values::{Checked, Terms, forbid, items, lists, refuse};
use crate::puzzle::rulefile::board::Shape;
use crate::puzzle::rulefile::set::{MOST_MEMBERS, Set};

/// Rows down and columns to the right.
type Offset = (i64, i64);

/// The cells of one move.
pub(super) struct Placement {
    /// The cell that its offsets count from, or the first of its list.
    pub(super) anchor: usize,
    /// `None` for one that is clipped.
    pub(super) cells: Vec<Option<usize>>,
    /// Which of the lists or directions it is.
    pub(super) variant: usize,
}

/// The placements in their order, and the number of variants.
pub(super) fn read(table: &MoveTable, terms: &Terms) -> Checked<(Vec<Placement>, usize)> {
    if let Some(at) = &table.offsets {
        forbid(&table.cells, "give `cells` or `offsets`, not both")?;
        return at_offsets(table, at, terms);
    }
    forbid(&table.directions, "`directions` needs `offsets`")?;
    forbid(&table.edges, "`edges` needs `offsets`")?;
    forbid(&table.at, "`at` needs `offsets`")?;
    let lists: Vec<Option<Vec<usize>>> = match &table.cells {
        Some(at) => {
            let lists = lists(at.get_ref())
                .iter()
                .map(|list| terms.cells_that_fit(at, list));
            lists.collect::<Checked<_>>()?
        }
        None if *table.action.get_ref() == Action::Swap => {
            return Err(refuse(&table.action, "a swap needs `cells` or `offsets`"));
        }
        None => vec![Some((0..terms.shape.cells()).collect())],
    };
    let place = |(variant, cells): (usize, &Vec<usize>)| Placement {
        anchor: cells[0],
        cells: cells.iter().copied().map(Some).collect(),
        variant,
    };
    let fitting = lists
        .iter()
        .enumerate()
        .filter_map(|(variant, cells)| Some((variant, cells.as_ref()?)));
    Ok((fitting.map(place).collect(), lists.len()))
}

fn at_offsets(table: &MoveTable, at: &Loose, terms: &Terms) -> Checked<(Vec<Placement>, usize)> {
    let offsets: Option<Vec<Offset>> = items(at.get_ref()).iter().map(offset).collect();
    let offsets = offsets.filter(|it| (1..=4 * MOST_MEMBERS).contains(&it.len()));
    let form = "expected a list of [rows down, columns right], or of columns, none past 64";
    let offsets = offsets.ok_or_else(|| refuse(at, form))?;
    let ways = directions(table, &offsets)?;
    let edges = table
        .edges
        .as_ref()
        .map_or(Edges::Forbid, |it| *it.get_ref());
    let is_cycle = *table.action.get_ref() == Action::Cycle;
    if edges == Edges::Clip && !is_cycle {
        forbid(&table.edges, "only a cycle can be clipped")?;
    }
    let anchors = match &table.at {
        Some(at) => terms.cells(at, at.get_ref())?,
        None => (0..terms.shape.cells()).collect(),
    };
    let mut placements = Vec::new();
    for anchor in anchors {
        for (variant, way) in ways.iter().enumerate() {
            let reach = |&offset: &Offset| reach(&terms.shape, anchor, offset, edges);
            let mut cells: Vec<Option<usize>> = way.iter().map(reach).collect();
            let is_cut = cells.contains(&None) && edges != Edges::Clip;
            if is_cut || cells.iter().all(Option::is_none) {
                continue;
            }
            let mut seen = Set::default();
            for slot in &mut cells {
                match slot.map(Set::of) {
                    Some(cell) if !seen.meets(cell) => seen = seen.with(cell),
                    Some(_) if is_cycle => *slot = None,
                    Some(_) => return Err(refuse(at, "two of these offsets reach the same cell")),
                    None => {}
                }
            }
            placements.push(Placement {
                anchor,
                cells,
                variant,
            });
        }
    }
    match placements.is_empty()
        && terms
            .most_cells
            .is_none_or(|most| most == terms.shape.cells())
    {
        true => Err(refuse(at, "these offsets fit nowhere on the board")),
        false => Ok((placements, ways.len())),
    }
}

fn offset(value: &Value) -> Option<Offset> {
    let part = |value: &Value| value.as_integer().filter(|it| (-64..=64).contains(it));
    match value {
        Value::Array(pair) if pair.len() == 2 => Some((part(&pair[0])?, part(&pair[1])?)),
        _ => Some((0, part(value)?)),
    }
}

/// The offsets as they are written, then turned clockwise, then all of those mirrored.
fn directions(table: &MoveTable, offsets: &[Offset]) -> Checked<Vec<Vec<Offset>>> {
    let (turns, mirrors): (&[usize], &[i64]) = match &table.directions {
        None => (&[0], &[1]),
        Some(at) => match *at.get_ref() {
            1 => (&[0], &[1]),
            2 => (&[0, 2], &[1]),
            4 => (&[0, 1, 2, 3], &[1]),
            8 => (&[0, 1, 2, 3], &[1, -1]),
            _ => return Err(refuse(at, "expected 1, 2, 4 or 8")),
        },
    };
    let mut ways: Vec<Vec<Offset>> = Vec::new();
    for &mirror in mirrors {
        for &turns in turns {
            let image = |&offset: &Offset| {
                let (down, right) = (0..turns).fold(offset, |(down, right), _| (right, -down));
                (down, right * mirror)
            };
            let way: Vec<Offset> = offsets.iter().map(image).collect();
            if !ways.contains(&way) {
                ways.push(way);
            }
        }
    }
    Ok(ways)
}

fn reach(shape: &Shape, anchor: usize, (down, right): Offset, edges: Edges) -> Option<usize> {
    let along = |from: usize, by: i64, length: usize| {
        let to = from as i64 + by;
        match edges {
            Edges::Wrap => Some(to.rem_euclid(length as i64) as usize),
            Edges::Forbid | Edges::Clip => usize::try_from(to).ok(),
        }
    };
    let (row, column) = shape.places[anchor];
    shape.cell_at(
        along(row, down, shape.rows)?,
        along(column, right, shape.columns)?,
    )
}
