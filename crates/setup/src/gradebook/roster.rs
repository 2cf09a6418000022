//! The class list, and the gradebook that it becomes.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::columns::{Columns, Maximum, number, participant};
use super::sheet::{Record, Sheet, Slot};
use crate::class::CourseSystem;
use crate::error::{CaseError, Error};
use crate::text::shown;
use crate::value::Points;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roster {
    pub rows: Vec<RosterRow>,
    pub(super) system: Option<CourseSystem>,
    sheet: Sheet,
    /// The heading of a column that is added for the totals.
    new_heading: Option<(Slot, String)>,
    adds_column: bool,
    /// That of the column for the totals.
    heading: String,
    has_decimal_comma: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RosterRow {
    /// The main one comes first. Any may be empty.
    pub(super) ids: Vec<String>,
    pub name: String,
    pub(super) group: String,
    pub is_late: bool,
    /// The name of the submission that is this student's.
    pub submission: Option<String>,
    slot: Slot,
    /// What its cell for the grade holds.
    earlier: String,
    maximum: Option<Points>,
}

impl RosterRow {
    pub fn id(&self) -> &str {
        self.ids
            .iter()
            .find(|it| !it.is_empty())
            .map_or("", String::as_str)
    }

    /// The name, or else the ID.
    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            self.id()
        } else {
            &self.name
        }
    }
}

impl Roster {
    /// `column` is the heading that the user named, and `tasks` are the tasks' names.
    pub fn read(
        path: &Path,
        column: Option<&str>,
        tasks: &[&str],
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let (sheet, records) = Sheet::read(path)?;
        let columns = Columns::of(&records);
        let no_students = || Error::invalid(path, "it lists no students");
        if records.len() <= columns.first_row {
            return Err(no_students());
        }
        let target = columns
            .target(&records, column, tasks)
            .map_err(|cause| Error::invalid(path, cause))?;
        let mut rows = Vec::new();
        for record in records[columns.first_row..]
            .iter()
            .filter(|it| is_student(it, &columns))
        {
            let maximum = match &target.maximum {
                Some(Maximum::OfAll(all)) => Some(all.clone()),
                &Some(Maximum::InColumn(column)) => {
                    Some(number(record.cell(column)).ok_or_else(|| {
                        CaseError::on_line(path, record.line, "its maximum is no number")
                    })?)
                }
                None => None,
            };
            rows.push(RosterRow::new(
                record,
                &columns,
                sheet.slot(record, target.column),
                record.cell(target.column).to_owned(),
                maximum,
            ));
        }
        if rows.is_empty() {
            return Err(no_students());
        }
        if columns.system.is_some() {
            let has_title = columns.header != Some(0);
            let change = has_title
                .then(|| "remove the rows above its header".to_owned())
                .or(sheet
                    .other_encoding()
                    .map(|it| format!("save it as UTF-8, not {it}")));
            warnings.extend(change.map(|it| {
                format!(
                    "{} was changed after its export; before you upload gradebook.csv, {it}",
                    shown(path)
                )
            }));
        }
        let maximum = match target.maximum {
            Some(Maximum::InColumn(column)) => Some(column),
            _ => None,
        };
        // Between commas, a cell such as "1,2" in some other column is more likely a list.
        let tells = |column: usize| {
            sheet.separator != b',' || column == target.column || Some(column) == maximum
        };
        let decimals = || {
            let cells = records.iter().flat_map(|it| it.cells.iter().enumerate());
            cells
                .filter(|&(column, it)| tells(column) && number(it).is_some())
                .map(|(_, it)| it)
        };
        Ok(Self {
            rows,
            system: columns.system,
            heading: target
                .new_heading
                .clone()
                .or(columns
                    .header
                    .map(|it| records[it].cell(target.column).to_owned()))
                .unwrap_or_default(),
            adds_column: target.new_heading.is_some(),
            new_heading: columns
                .header
                .zip(target.new_heading)
                .map(|(header, heading)| (sheet.slot(&records[header], target.column), heading)),
            has_decimal_comma: decimals().any(|it| it.contains(','))
                || (sheet.separator == b';' && !decimals().any(|it| it.contains('.'))),
            sheet,
        })
    }

    /// Whether the system would skip a total above the maximum, so that it is written as the maximum.
    pub fn caps_totals(&self) -> bool {
        self.system == Some(CourseSystem::Moodle)
    }

    fn is_excused(&self, row: &RosterRow) -> bool {
        self.system == Some(CourseSystem::Canvas) && row.earlier.eq_ignore_ascii_case("EX")
    }

    /// Those whose grade in the gradebook at `path` is neither the roster's, nor what `total_of` gave them.
    pub fn edited_in(
        &self,
        path: &Path,
        most: &Points,
        total_of: impl Fn(&str) -> Option<Points>,
    ) -> Vec<String> {
        let Ok(gradebook) = Self::read(path, Some(&self.heading), &[], &mut Vec::new()) else {
            return Vec::new();
        };
        let cells: FxHashMap<_, _> = gradebook
            .rows
            .iter()
            .map(|it| ((it.id(), &it.name), &it.earlier))
            .collect();
        let is_edited = |row: &&RosterRow| {
            let written = self.grade(row, most, &total_of);
            cells.get(&(row.id(), &row.name)).is_some_and(|&cell| {
                !cell.is_empty()
                    && *cell != row.earlier
                    && !written.is_some_and(|it| shows(cell, &it))
            })
        };
        self.rows
            .iter()
            .filter(is_edited)
            .map(|it| it.label().to_owned())
            .collect()
    }

    fn grade(
        &self,
        row: &RosterRow,
        most: &Points,
        total_of: &dyn Fn(&str) -> Option<Points>,
    ) -> Option<Points> {
        let total = total_of(
            row.submission
                .as_deref()
                .filter(|_| !self.is_excused(row))?,
        )?;
        let total = if self.caps_totals() {
            total.min(most.clone())
        } else {
            total
        };
        Some(
            row.maximum
                .as_ref()
                .map_or(total.clone(), |maximum| total.scaled(maximum, most)),
        )
    }

    /// What [`Self::filled`] does, in words.
    pub fn filling(&self, most: &Points, total_of: impl Fn(&str) -> Option<Points>) -> String {
        let is_replaced = |row: &&RosterRow| {
            !row.earlier.is_empty()
                && self
                    .grade(row, most, &total_of)
                    .is_some_and(|new| !shows(&row.earlier, &new))
        };
        let replaced = match self.rows.iter().filter(is_replaced).count() {
            0 => String::new(),
            count => format!("; they replace {count} of the roster's grades"),
        };
        let excused = match self.rows.iter().filter(|it| self.is_excused(it)).count() {
            0 => String::new(),
            count => format!("; EX stays for {count} excused"),
        };
        let (kind, maximum) = (
            if self.adds_column { "a new" } else { "the" },
            self.rows[0].maximum.as_ref().unwrap_or(most),
        );
        format!(
            "the totals in {kind} column {}, out of {maximum}{replaced}{excused}",
            self.heading
        )
    }

    /// Why it is of no use, if no submission has a row.
    pub fn fault(&self) -> Option<String> {
        let (first, encoding) = (
            &self.rows[0],
            self.sheet.other_encoding().unwrap_or("UTF-8"),
        );
        self.rows.iter().all(|it| it.submission.is_none()).then(|| {
            format!("no submission fits any of its rows. Read as {encoding}, its first student has the ID `{}` and the name `{}`; if that is wrong, head those columns id and name", first.id(), first.name)
        })
    }

    /// The file with each total that `total_of` gives for a submission, scaled from `most` to the row's maximum.
    pub fn filled(&self, most: &Points, total_of: impl Fn(&str) -> Option<Points>) -> Vec<u8> {
        let cell = |row: &RosterRow| {
            let text = self.grade(row, most, &total_of)?.to_string();
            Some(if self.has_decimal_comma {
                text.replace('.', ",")
            } else {
                text
            })
        };
        let cells = self
            .rows
            .iter()
            .filter_map(|row| Some((&row.slot, cell(row).or(self.adds_column.then(String::new))?)));
        let heading = self
            .new_heading
            .iter()
            .map(|(slot, heading)| (slot, heading.clone()));
        self.sheet.with_cells(heading.chain(cells))
    }
}

impl RosterRow {
    fn new(
        record: &Record,
        columns: &Columns,
        slot: Slot,
        earlier: String,
        maximum: Option<Points>,
    ) -> Self {
        let id = |&column: &usize| match (columns.system, column) {
            (Some(CourseSystem::Moodle), 0) => participant(record.cell(0)).unwrap_or_default(),
            // Spreadsheets are made to keep leading zeros with `'007` or `="007"`.
            _ => record.cell(column).trim_matches(['\'', '=', '"']),
        };
        let names: Vec<&str> = columns.names.iter().map(|&it| record.cell(it)).collect();
        let cell = |column: Option<usize>| column.map_or("", |it| record.cell(it));
        Self {
            ids: columns.ids.iter().map(id).map(str::to_owned).collect(),
            name: names.join(" ").trim().to_owned(),
            group: cell(columns.group).to_owned(),
            is_late: cell(columns.status)
                .split_whitespace()
                .any(|it| it == "late"),
            submission: None,
            slot,
            earlier,
            maximum,
        }
    }
}

/// Whether `cell` holds `grade`, as far as its decimals are written.
fn shows(cell: &str, grade: &Points) -> bool {
    number(cell).is_some_and(|it| it.to_string() == grade.to_string())
}

/// Canvas's rows about the assignments have no ID, and its test student is nobody.
fn is_student(record: &Record, columns: &Columns) -> bool {
    let has = |columns: &[usize]| columns.iter().any(|&it| !record.cell(it).is_empty());
    match columns.system {
        Some(CourseSystem::Canvas) => has(&columns.ids) && record.cell(0) != "Student, Test",
        _ => has(&columns.ids) || has(&columns.names),
    }
}
