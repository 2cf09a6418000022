//! Tells what kind of class list a sheet is, and what its columns hold.

use std::cmp::Reverse;

use super::sheet::{Record, plain};
use crate::class::CourseSystem;
use crate::text::is_one_of;
use crate::value::Points;

/// The header lies within so many rows of the top.
const MOST_TITLES: usize = 20;

// Headings, as `plain` gives them.
const IDS: &str = "id studentid studentnumber studentno idnumber sisuserid sisloginid orgdefinedid userid username login user email emailaddress matrikelnummer 学号 考号 准考证号 學號";
const NAMES: &str = "name fullname student studentname submission 姓名 学生 学生姓名 名字";
const FIRST_NAMES: &str = "firstname givenname forename first vorname";
const LAST_NAMES: &str = "lastname surname familyname last nachname";
const GRADES: &str = "grade score mark marks total points 成绩 分数 得分 总分 成績";
const MAXIMA: &str = "maximumgrade maximum max maxpoints maxscore maxmarks maximumpoints maximumscore pointspossible outof 满分";

/// Each field is a column's index.
#[derive(Default)]
pub(super) struct Columns {
    /// Whose export it is. `None` for a plain list.
    pub(super) system: Option<CourseSystem>,
    /// The index of its record.
    pub(super) header: Option<usize>,
    /// That of the first record which may be a student's.
    pub(super) first_row: usize,
    /// The system's own comes first.
    pub(super) ids: Vec<usize>,
    /// One, or those of the first and the last name.
    pub(super) names: Vec<usize>,
    pub(super) group: Option<usize>,
    pub(super) status: Option<usize>,
}

/// The column that gets the totals, and where it says what they are out of.
pub(super) struct Target {
    pub(super) column: usize,
    pub(super) maximum: Option<Maximum>,
    /// The heading, if the column has to be added.
    pub(super) new_heading: Option<String>,
}

pub(super) enum Maximum {
    InColumn(usize),
    OfAll(Points),
}

fn is_among(heading: &str, words: &str) -> bool {
    is_one_of(&plain(heading), words)
}

/// No mark and no heading is so long a number.
fn is_long_number(cell: &str) -> bool {
    cell.len() > 4 && cell.bytes().all(|it| it.is_ascii_digit())
}

/// The 10 of `Lab 1 [Total Pts: 10 Score]` or `Lab 1 <Numeric MaxPoints:10>`.
fn maximum_in(heading: &str) -> Option<Points> {
    let heading = heading.to_lowercase();
    let (_, rest) = heading
        .split_once("pts:")
        .or(heading.split_once("maxpoints:"))?;
    number(rest.trim_start().split([' ', ']', '>']).next()?)
}

/// A number with a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<Points> {
    cell.replace(',', ".").parse().ok()
}

/// The number at the end of `Participant 12`, in any language.
pub(super) fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|it: char| it.is_ascii_digit());
    Some(&cell[word.len()..]).filter(|it| !it.is_empty() && word.contains(char::is_alphabetic))
}

impl Columns {
    pub(super) fn of(records: &[Record]) -> Self {
        let known_headings = |record: &Record| {
            let names_people = |cell: &&String| {
                [IDS, NAMES, LAST_NAMES, "identifier"]
                    .iter()
                    .any(|it| is_among(cell, it))
            };
            let count = record.cells.iter().filter(names_people).count();
            if record.cells.iter().any(|it| is_long_number(it)) {
                0
            } else {
                count
            }
        };
        let top = &records[..records.len().min(MOST_TITLES)];
        let first_row = top
            .iter()
            .position(|it| filled(it) >= usual_width(records))
            .unwrap_or(0);
        let has_digit = |record: &Record| {
            record
                .cells
                .iter()
                .any(|it| it.contains(|it: char| it.is_ascii_digit()))
        };
        // In another language, a header is told by having no digit where all other rows have one.
        let is_unlike_the_rest = records.len() > first_row + 1
            && !has_digit(&records[first_row])
            && records[first_row + 1..].iter().all(has_digit);
        let header = (0..top.len())
            .filter(|&it| known_headings(&top[it]) > 0)
            .min_by_key(|&it| Reverse(known_headings(&top[it])))
            .or(is_unlike_the_rest.then_some(first_row));
        let mut columns = Self {
            header,
            first_row: header.map_or(first_row, |it| it + 1),
            ..Self::default()
        };
        let rows = &records[columns.first_row..];
        if let Some(header) = header {
            columns.read_headings(&records[header], rows);
        }
        columns.guess_the_rest(rows);
        columns
    }

    fn read_headings(&mut self, header: &Record, rows: &[Record]) {
        let all = |words: &str| {
            (0..header.cells.len())
                .filter(|&it| is_among(header.cell(it), words))
                .collect::<Vec<_>>()
        };
        let first = |words: &str| all(words).first().copied();
        self.ids = all(IDS);
        self.names = match (first(FIRST_NAMES), first(LAST_NAMES)) {
            (Some(first), Some(last)) => vec![first, last],
            (_, last) => first(NAMES).or(last).into_iter().collect(),
        };
        let word =
            |row: &Record| participant(row.cell(0)).map(|number| row.cell(0).len() - number.len());
        let is_translated = self.ids.first() != Some(&0)
            // In every language, three more columns follow the maximum.
            && (2..header.cells.len().saturating_sub(3)).any(|it| is_one_number(rows, it))
            && !rows.iter().any(|it| it.cell(0).bytes().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit()))
            && rows
                .iter()
                .all(|it| word(it).is_some() && word(it) == word(&rows[0]));
        if !rows.is_empty()
            && word(&rows[0]).is_some()
            && (first("identifier") == Some(0) || is_translated)
        {
            self.system = Some(CourseSystem::Moodle);
            self.ids.insert(0, 0);
            (self.group, self.status) = (first("group 小组 gruppe grupo groupe"), first("status"));
            // Under blind marking there are no names. Otherwise they come next.
            if self.names.is_empty() && first("identifier").is_none() {
                self.names.push(1);
            }
        } else if first("section").is_some()
            && first("id").is_some_and(|it| it <= 2)
            && first("student lastname") == Some(0)
        {
            self.system = Some(CourseSystem::Canvas);
        }
    }

    /// Without headings, a column of different values with digits holds IDs, and the first other one names.
    fn guess_the_rest(&mut self, rows: &[Record]) {
        let width = usual_width(rows);
        if !self.ids.is_empty() || !self.names.is_empty() {
            let holds_ids = |column: &usize| rows.iter().all(|it| is_long_number(it.cell(*column)));
            let unnamed = (0..width).find(holds_ids).filter(|_| self.ids.is_empty());
            return self.ids.extend(unnamed);
        }
        let has_digits = |column: &usize| {
            2 * rows
                .iter()
                .filter(|it| it.cell(*column).contains(|it: char| it.is_ascii_digit()))
                .count()
                > rows.len()
        };
        let (numbers, words): (Vec<usize>, Vec<usize>) = (0..width).partition(has_digits);
        // A column that only counts the rows is passed over.
        let counts_rows = |column: &usize| {
            rows.iter()
                .zip(1..)
                .all(|(row, number)| row.cell(*column) == number.to_string())
        };
        self.ids.extend(
            numbers
                .iter()
                .find(|it| !counts_rows(it))
                .or(numbers.first()),
        );
        self.names = match words[..] {
            // Such a list has `Last, First` on each line.
            [0, 1] if width == 2 => vec![1, 0],
            [first, last, ..]
                if last == first + 1
                    && rows
                        .iter()
                        .all(|it| it.cell(first).is_ascii() && !it.cell(first).contains(' ')) =>
            {
                vec![first, last]
            }
            _ => words.into_iter().take(1).collect(),
        };
    }

    /// `asked` is the heading that the user named, and `tasks` are the tasks' names.
    pub(super) fn target(
        &self,
        records: &[Record],
        asked: Option<&str>,
        tasks: &[&str],
    ) -> Result<Target, String> {
        let headings: &[String] = self.header.map_or(&[], |it| &records[it].cells);
        let rows = &records[self.first_row..];
        let open: Vec<usize> = (0..headings.len())
            .filter(|it| !self.ids.contains(it) && !self.names.contains(it))
            .collect();
        let those = |holds: &dyn Fn(usize) -> bool| {
            open.iter()
                .copied()
                .filter(|&it| holds(it))
                .collect::<Vec<_>>()
        };
        let is_called = |column: usize, name: &str| {
            [&headings[column], without_number(&headings[column])]
                .iter()
                .any(|it| plain(it) == plain(name))
        };
        let possible = rows
            .iter()
            .find(|it| it.cell(0).contains("Points Possible"));
        let most = |column: usize| number(possible?.cell(column));
        let is_maximum = |column: usize| is_one_number(rows, column);
        let usual = match self.system {
            Some(CourseSystem::Canvas) => {
                those(&|it| most(it).is_some() || without_number(&headings[it]) != headings[it])
            }
            Some(_) if those(&|it| is_among(&headings[it], "grade")).is_empty() => {
                those(&|it| is_maximum(it + 1))
            }
            Some(_) => those(&|it| is_among(&headings[it], "grade")),
            None => {
                those(&|it| is_among(&headings[it], GRADES) || maximum_in(&headings[it]).is_some())
            }
        };
        let of_task = those(&|it| tasks.iter().any(|task| is_called(it, task)));
        let exact = those(&|it| Some(headings[it].as_str()) == asked);
        let fitting = match asked {
            Some(_) if exact.len() == 1 => exact,
            Some(name) => those(&|it| is_called(it, name)),
            None if of_task.len() == 1 && tasks.len() == 1 => of_task,
            None => usual.clone(),
        };
        let column = match fitting[..] {
            [only] => only,
            [] if self.system.is_none() => {
                let column = records.iter().map(|it| it.cells.len()).max().unwrap_or(0);
                return Ok(Target {
                    column,
                    maximum: None,
                    new_heading: Some(asked.unwrap_or("total").to_owned()),
                });
            }
            _ => {
                let fault = match asked {
                    None => "it is not clear which column gets the totals".to_owned(),
                    Some(name) if fitting.is_empty() => format!("no column is called {name}"),
                    Some(name) => format!("several columns are called {name}"),
                };
                let choices = [fitting, usual, open]
                    .into_iter()
                    .find(|it| !it.is_empty())
                    .unwrap_or_default();
                let choices: Vec<&str> = choices.iter().map(|&it| headings[it].as_str()).collect();
                return Err(format!(
                    "{fault}; with --column, name one of: {}",
                    choices.join(", ")
                ));
            }
        };
        let maximum = match self.system {
            Some(CourseSystem::Canvas) if possible.is_some() => {
                Some(Maximum::OfAll(most(column).ok_or(format!(
                    "the column {} has no points possible",
                    headings[column]
                ))?))
            }
            Some(CourseSystem::Moodle) if is_maximum(column + 1) => {
                Some(Maximum::InColumn(column + 1))
            }
            Some(CourseSystem::Moodle) => {
                return Err(format!(
                    "no maximum follows the column {}; if Moodle grades this assignment by a scale, set its grade type to Point",
                    headings[column]
                ));
            }
            _ => match those(&|it| is_among(&headings[it], MAXIMA))[..] {
                ref all if all.contains(&(column + 1)) => Some(Maximum::InColumn(column + 1)),
                [] => maximum_in(&headings[column]).map(Maximum::OfAll),
                [only] => Some(Maximum::InColumn(only)),
                _ => {
                    return Err(format!(
                        "several columns hold a maximum; put that of {} right after it",
                        headings[column]
                    ));
                }
            },
        };
        Ok(Target {
            column,
            maximum,
            new_heading: None,
        })
    }
}

/// `Lab 1` for Canvas's `Lab 1 (204)`.
fn without_number(heading: &str) -> &str {
    let parts = heading
        .strip_suffix(')')
        .and_then(|it| it.rsplit_once(" ("));
    parts
        .filter(|(_, number)| number.parse::<u64>().is_ok())
        .map_or(heading, |(title, _)| title)
}

/// Whether all `rows` have the same number in `column`, as they have a maximum.
fn is_one_number(rows: &[Record], column: usize) -> bool {
    rows.iter()
        .all(|it| it.cell(column) == rows[0].cell(column) && number(it.cell(column)).is_some())
}

fn filled(record: &Record) -> usize {
    record.cells.iter().filter(|it| !it.is_empty()).count()
}

/// How many cells the middle row fills.
fn usual_width(records: &[Record]) -> usize {
    records.get(records.len() / 2).map_or(0, filled)
}
