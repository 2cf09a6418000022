//! Reads `[case]` and `[answer]`.

use gridjudge_rules::{AnswerTable, CaseTable, File, Loose, Role};
use toml::Spanned;

use super::values::{Checked, Refusal, Terms, forbid, items, number, refuse, text};
use crate::puzzle::rulefile::board::Symbol;
use crate::puzzle::rulefile::format::Format;
use crate::puzzle::rulefile::game::Label;
use crate::puzzle::rulefile::wording::{Part, Template, Wording};

const LARGEST_LIMIT: i64 = 10_000;

pub(super) fn format(file: &File, terms: &Terms) -> Checked<Format> {
    let (table, cells) = (&file.case, terms.shape.cells());
    let order = match &table.order {
        Some(at) => order(at, terms)?,
        None => (0..cells).collect(),
    };
    let end = match &table.end {
        Some(at) => Some(closing_mark(at, text(at, at.get_ref())?)?),
        None => None,
    };
    let between = match &table.between {
        Some(at) if at.get_ref().is_empty() || !at.get_ref().trim_ascii().is_empty() => {
            return Err(refuse(at, "expected spaces or line breaks"));
        }
        Some(at) => at.get_ref().clone(),
        None if table.one_line || terms.shape.rows == 1 => "\n".to_owned(),
        None => "\n\n".to_owned(),
    };
    if order.len() > cells || !between.contains('\n') {
        forbid(
            &table.space,
            "`space` needs each cell once, and each board on lines of its own",
        )?;
    }
    let most = number(&table.most_boards, 1..=1_000_000)?.map(|most| most as usize);
    Ok(Format {
        header: table
            .header
            .clone()
            .map(Spanned::into_inner)
            .unwrap_or_default(),
        holds: holds(file)?,
        order,
        has_count: table.count,
        most: most.or((!table.count && end.is_none()).then_some(1)),
        end,
        one_line: table.one_line,
        separator: separator(table, terms)?,
        space: space(table, terms)?,
        between,
    })
}

/// Every cell, and on a board of one row some perhaps twice, as where two rings cross.
fn order(at: &Loose, terms: &Terms) -> Checked<Vec<usize>> {
    let (listed, cells) = (items(at.get_ref()), terms.shape.cells());
    let order = listed.iter().map(|item| terms.cells(at, item));
    let order = order.collect::<Checked<Vec<_>>>()?.concat();
    if !(0..cells).all(|cell| order.contains(&cell)) {
        return Err(refuse(at, format!("list each number from 1 to {cells}")));
    }
    if order.len() > cells && terms.shape.rows > 1 {
        return Err(refuse(at, "only a board of one row may have a cell twice"));
    }
    Ok(order)
}

fn closing_mark<T>(at: &Spanned<T>, mark: String) -> Checked<String> {
    let is_plain = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    match mark.bytes().all(is_plain) && !mark.trim().is_empty() {
        true => Ok(mark),
        false => Err(refuse(at, "a closing mark is visible ASCII")),
    }
}

/// The case holds what the rule file does not.
fn holds(file: &File) -> Checked<Vec<Role>> {
    let roles = [
        (Role::Start, file.start.is_none()),
        (Role::Goal, file.goal.is_none()),
    ];
    let open = roles.into_iter().filter(|&(_, is_open)| is_open);
    let open: Vec<Role> = open.map(|(role, _)| role).collect();
    match (&file.case.holds, &file.start) {
        (_, Some(start)) if open.is_empty() => Err(refuse(
            &start.board,
            "the start and the goal are both fixed, which leaves nothing for a case",
        )),
        (Some(at), _) => {
            let holds = at.get_ref();
            let agrees = holds.len() == open.len() && open.iter().all(|it| holds.contains(it));
            let cause = "a case holds \"start\" unless there is a [start], \
                         and \"goal\" unless there is a [goal]";
            agrees
                .then(|| holds.clone())
                .ok_or_else(|| refuse(at, cause))
        }
        (None, _) if file.goal.is_some() => Ok(open),
        (None, _) => Err(Refusal {
            offset: 0,
            cause: "there is no goal: add [goal], or \"goal\" to `holds` under [case]".to_owned(),
        }),
    }
}

fn space(table: &CaseTable, terms: &Terms) -> Checked<Option<Symbol>> {
    let Some(at) = &table.space else {
        return Ok(None);
    };
    let is_in_runs = separator(table, terms)?.is_empty() && !table.one_line;
    if !is_in_runs || !terms.shape.is_rectangle() {
        return Err(refuse(
            at,
            "`space` needs a rectangle, with a line for each row and no separator",
        ));
    }
    let (symbols, text) = (&terms.symbols, at.get_ref());
    let symbol = symbols.find(text).map(Some);
    symbol.ok_or_else(|| refuse(at, symbols.unknown(text)))
}

fn separator(table: &CaseTable, terms: &Terms) -> Checked<String> {
    let is_needed = terms.symbols.width() > 1;
    let Some(at) = &table.separator else {
        return Ok(if is_needed { " " } else { "" }.to_owned());
    };
    let separator = at.get_ref();
    let is_in_symbol = |c: char| terms.symbols.0.iter().any(|symbol| symbol.contains(c));
    let is_fit =
        |c: char| c.is_ascii_whitespace() || (c.is_ascii_punctuation() && !is_in_symbol(c));
    if !separator.chars().all(is_fit) {
        return Err(refuse(
            at,
            "expected white space, or punctuation that is in no symbol",
        ));
    }
    if is_needed && separator.is_empty() {
        return Err(refuse(at, "symbols of several characters need a separator"));
    }
    Ok(separator.clone())
}

pub(super) fn wording(table: &AnswerTable, terms: &Terms, labels: &[Label]) -> Checked<Wording> {
    let of_solution = |field: &str| match field {
        "n" => Some(Part::Number),
        "count" => Some(Part::Count),
        "s" => Some(Part::Plural),
        "moves" => Some(Part::Moves),
        _ => {
            let cell: usize = field.strip_prefix("cell ")?.parse().ok()?;
            let is_cell = (1..=terms.shape.cells()).contains(&cell);
            is_cell.then(|| Part::Cell(cell - 1))
        }
    };
    let solution = |key: &Option<Spanned<String>>| {
        let known = "{count}, {s}, {moves}, {n}, and {cell N} for a cell N of the board";
        template(key, known, &of_solution)
    };
    let failure = |key: &Option<Spanned<String>>| {
        template(key, "{n} alone", &|field| {
            (field == "n").then_some(Part::Number)
        })
    };
    let limit = number(&table.limit, 0..=LARGEST_LIMIT)?.map(|limit| limit as u32);
    if limit.is_none() {
        forbid(&table.beyond, "`beyond` needs a `limit`")?;
    }
    let solved = solution(&table.solved)?.unwrap_or_else(|| Template(vec![Part::Count]));
    let any_shortest = table.any_shortest.clone().filter(|it| *it.get_ref());
    if !solved.lists_moves() {
        forbid(&any_shortest, "`any-shortest` needs {moves} in `solved`")?;
    }
    let (unsolvable, mut beyond) = (failure(&table.unsolvable)?, failure(&table.beyond)?);
    if table.beyond == table.unsolvable {
        beyond = None;
    }
    let unsolved = unsolvable.or_else(|| beyond.take());
    Ok(Wording {
        already: solution(&table.already)?.unwrap_or_else(|| solved.clone()),
        solved,
        promises_a_solution: unsolved.is_none() && limit.is_none(),
        unsolved: unsolved.unwrap_or_else(|| Template(vec![Part::Text("-1".to_owned())])),
        beyond,
        accepts_any_shortest: any_shortest.is_some(),
        limit,
        separator: table
            .separator
            .clone()
            .unwrap_or_else(|| usual_separator(labels)),
        wrap: number(&table.wrap, 1..=LARGEST_LIMIT)?.map(|wrap| wrap as usize),
        between: table.between.clone(),
    })
}

/// Single letters run together, and all other names stand apart.
fn usual_separator(labels: &[Label]) -> String {
    let is_letter = |label: &Label| match &label.name.0[..] {
        [Part::Text(name)] => name.chars().count() == 1 && name.chars().all(char::is_alphabetic),
        _ => false,
    };
    if labels.iter().all(is_letter) {
        ""
    } else {
        " "
    }
    .to_owned()
}

fn template(
    key: &Option<Spanned<String>>,
    known: &str,
    field: &dyn Fn(&str) -> Option<Part>,
) -> Checked<Option<Template>> {
    let Some(at) = key else {
        return Ok(None);
    };
    let text = at.get_ref().as_str();
    let parsed = Template::parse(text.strip_suffix('\n').unwrap_or(text), known, field);
    parsed.map(Some).map_err(|cause| refuse(at, cause))
}
