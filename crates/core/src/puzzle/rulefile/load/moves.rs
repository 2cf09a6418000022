//! Reads `[turns]` and every `[[move]]`, and lists each move at each place.

use gridjudge_rules::{Loose, MoveTable, TurnsTable};
use toml::Spanned;

use super::action;
use super::places::{self, Placement};
use super::values::{Checked, Terms, items, refuse, text, words};
use crate::puzzle::rulefile::game::Label;
use crate::puzzle::rulefile::moves::{Move, Step};
use crate::puzzle::rulefile::wording::{Part, Template};
use crate::text::visible;

const MOST_MOVES: usize = 1024;
const MOST_SIDES: usize = 8;
const LONGEST_NAME: usize = 200;

const NAME_FIELDS: &str = "{number}, and {row}, {column}, {cell}, {row0}, {column0}, {cell0} \
                           and {symbol}, each also with to- before it";

/// The sides in the order of their turns. A puzzle without turns has one, with no name.
pub(super) struct Sides {
    pub(super) names: Vec<String>,
    pub(super) openers: Vec<u8>,
}

impl Sides {
    pub(super) fn read(table: Option<&TurnsTable>) -> Checked<Self> {
        let mut sides = Self {
            names: vec![String::new()],
            openers: vec![0],
        };
        if let Some(table) = table {
            let at = &table.sides;
            let names = words(at, at.get_ref())?;
            let has_twins = || (0..names.len()).any(|it| names[..it].contains(&names[it]));
            if !(2..=MOST_SIDES).contains(&names.len()) || has_twins() {
                return Err(refuse(
                    at,
                    format!("list 2 to {MOST_SIDES} different sides"),
                ));
            }
            sides.names = names;
            sides.openers = sides.named(table.first.as_ref())?;
        }
        Ok(sides)
    }

    /// The sides that `key` names, or all if it is not there.
    fn named(&self, key: Option<&Loose>) -> Checked<Vec<u8>> {
        let all = 0..self.names.len() as u8;
        let Some(at) = key else {
            return Ok(all.collect());
        };
        let named = words(at, at.get_ref())?;
        if named.is_empty() || named.iter().any(|name| !self.names.contains(name)) {
            return Err(refuse(at, "expected one of the `sides` under [turns]"));
        }
        let is_named = |&side: &u8| named.contains(&self.names[usize::from(side)]);
        Ok(all.filter(is_named).collect())
    }
}

#[derive(Default)]
pub(super) struct Moves {
    pub(super) all: Vec<Move>,
    pub(super) labels: Vec<Label>,
    /// How each family is described to people.
    pub(super) families: Vec<String>,
    /// The placements so far, which `{number}` counts.
    placed: usize,
}

impl Moves {
    /// Adds the moves of the file's `number`th table.
    pub(super) fn add(
        &mut self,
        number: usize,
        whole: &Spanned<MoveTable>,
        terms: &Terms,
        sides: &Sides,
    ) -> Checked<()> {
        let table = whole.get_ref();
        let (placements, variants) = places::read(table, terms)?;
        let movers = sides.named(table.side.as_ref())?;
        if self.all.len() + placements.len() * movers.len() > MOST_MOVES {
            let cause = format!("more than {MOST_MOVES} moves in all places, which is the limit");
            return Err(refuse(whole, cause));
        }
        let names = names(table, variants)?;
        let mut families: Vec<Option<usize>> = vec![None; variants];
        for placement in &placements {
            self.placed += 1;
            let (variant, placed) = (placement.variant, self.placed);
            let name = &names[variant % names.len()];
            let field = |field: &str| name_field(field, placement, placed, terms);
            let template =
                Template::parse(name, NAME_FIELDS, field).map_err(|cause| match &table.name {
                    Some(at) => refuse(at, cause),
                    None => refuse(whole, cause),
                })?;
            let family = *families[variant].get_or_insert_with(|| {
                let is_own = !name.contains('{') && names.len() == variants;
                self.families
                    .push(match (table.offsets.is_some(), variants) {
                        _ if is_own => format!("move {}", visible(name)),
                        (false, _) => format!("move {placed}"),
                        (true, 1) => format!("[[move]] {number}"),
                        (true, _) => format!("direction {} of [[move]] {number}", variant + 1),
                    });
                self.families.len() - 1
            });
            let on_board = |step: Step| {
                let (from, to) = (placement.cells[step.from]?, placement.cells[step.to]?);
                Some(Step { from, to, ..step })
            };
            let steps = action::steps(table, placement.cells.len(), terms)?;
            let steps: Vec<Step> = steps.into_iter().filter_map(on_board).collect();
            for &side in &movers {
                self.all.push(Move {
                    steps: steps.clone(),
                    side,
                    next_side: (side + 1) % sides.names.len() as u8,
                });
                let name = template.clone();
                self.labels.push(Label { name, family });
            }
        }
        Ok(())
    }

    /// Joins a family to an earlier one that has all of its moves, as a swap to the right has those
    /// of a swap to the left. No answer could show that the later one is left out.
    pub(super) fn join_twins(&mut self) {
        let mut members: Vec<Vec<&Move>> = vec![Vec::new(); self.families.len()];
        for (it, label) in self.all.iter().zip(&self.labels) {
            members[label.family].push(it);
        }
        let covers = |ours: &[&Move], theirs: &[&Move]| {
            theirs
                .iter()
                .all(|it| ours.iter().any(|own| own.is_twin_of(it)))
        };
        let (mut kept, mut renumbered): (Vec<usize>, Vec<usize>) = Default::default();
        for (family, own) in members.iter().enumerate() {
            let twin = kept.iter().position(|&it| covers(&members[it], own));
            renumbered.push(twin.unwrap_or(kept.len()));
            kept.extend(twin.is_none().then_some(family));
        }
        self.families = kept.iter().map(|&it| self.families[it].clone()).collect();
        for label in &mut self.labels {
            label.family = renumbered[label.family];
        }
    }
}

/// One name for all variants, or one for each.
fn names(table: &MoveTable, variants: usize) -> Checked<Vec<String>> {
    let Some(at) = &table.name else {
        return Ok(vec!["{number}".to_owned()]);
    };
    let names = items(at.get_ref()).iter().map(|name| text(at, name));
    let mut names = names.collect::<Checked<Vec<String>>>()?;
    // As in other lists, spaces will do between the names, if there is one for each variant.
    if let Some(only) = at.get_ref().as_str()
        && variants > 1
        && !only.contains('{')
        && only.split_whitespace().count() == variants
    {
        names = words(at, at.get_ref())?;
    }
    if names.len() != 1 && names.len() != variants {
        let cause = format!("expected one name, or one for each of {variants} lists or directions");
        return Err(refuse(at, cause));
    }
    if names
        .iter()
        .any(|it| it.trim().is_empty() || it.len() > LONGEST_NAME)
    {
        let cause = format!("a name is not blank, and has at most {LONGEST_NAME} bytes");
        return Err(refuse(at, cause));
    }
    Ok(names)
}

fn name_field(field: &str, placement: &Placement, number: usize, terms: &Terms) -> Option<Part> {
    let (field, cell) = match field.strip_prefix("to-") {
        Some(field) => (field, placement.cells.iter().rev().find_map(|&it| it)?),
        None => (field, placement.anchor),
    };
    let (row, column) = terms.shape.places[cell];
    let value = match field {
        "symbol" => return Some(Part::Cell(cell)),
        "number" => number,
        "row" => row + 1,
        "column" => column + 1,
        "cell" => cell + 1,
        "row0" => row,
        "column0" => column,
        "cell0" => cell,
        _ => return None,
    };
    Some(Part::Text(value.to_string()))
}
