//! Who is in the class: those who handed something in, and those on the roster who did not.

use rustc_hash::FxHashMap;

use super::marks::{Marked, StudentMarks};
use crate::gradebook::RosterRow;
use crate::value::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    Marked,
    Unjudged,
    Missing,
    NotOnRoster,
}

impl Attendance {
    pub fn word(self) -> &'static str {
        match self {
            Self::Marked => "marked",
            Self::Unjudged => "unjudged",
            Self::Missing => "missing",
            Self::NotOnRoster => "not-on-roster",
        }
    }
}

/// A row of `students.csv`. A group's submission has one for each member.
pub struct RegisterRow<'a> {
    pub submission: &'a str,
    pub id: &'a str,
    pub name: &'a str,
    pub status: Attendance,
    pub is_late: bool,
    pub total: Option<Points>,
}

impl<'a> RegisterRow<'a> {
    fn of(student: &'a StudentMarks, row: Option<&'a RosterRow>, has_roster: bool) -> Self {
        let (owner, total) = (&student.owner, student.total());
        let names = row
            .map(|it| &it.name)
            .into_iter()
            .chain([&owner.name, &student.name]);
        Self {
            submission: &student.name,
            id: row
                .map(RosterRow::id)
                .filter(|it| !it.is_empty())
                .unwrap_or(&owner.id),
            name: names
                .map(String::as_str)
                .find(|it| !it.is_empty())
                .unwrap_or_default(),
            status: match (row, &total) {
                (None, _) if has_roster => Attendance::NotOnRoster,
                (_, None) => Attendance::Unjudged,
                (_, Some(_)) => Attendance::Marked,
            },
            is_late: owner.is_late || row.is_some_and(|it| it.is_late),
            total,
        }
    }
}

impl Marked {
    /// The submissions in their order, and then those who are missing.
    #[doc(hidden)]
    pub fn register(&self) -> Vec<RegisterRow<'_>> {
        let mut rows: FxHashMap<Option<&str>, Vec<&RosterRow>> = FxHashMap::default();
        for row in self.roster.iter().flat_map(|it| &it.rows) {
            rows.entry(row.submission.as_deref()).or_default().push(row);
        }
        let mut all = Vec::new();
        for student in &self.students {
            match rows.get(&Some(student.name.as_str())) {
                Some(own) => all.extend(
                    own.iter()
                        .map(|row| RegisterRow::of(student, Some(row), true)),
                ),
                None => all.push(RegisterRow::of(student, None, self.roster.is_some())),
            }
        }
        let missing = rows
            .remove(&None)
            .filter(|_| self.shard.is_none())
            .unwrap_or_default();
        all.extend(missing.into_iter().map(|row| RegisterRow {
            submission: "",
            id: row.id(),
            name: &row.name,
            status: Attendance::Missing,
            is_late: false,
            total: None,
        }));
        all
    }

    /// What to call each student on the roster who has no submission.
    #[doc(hidden)]
    pub fn missing(&self) -> Vec<&str> {
        let rows = self
            .roster
            .iter()
            .filter(|_| self.shard.is_none())
            .flat_map(|it| &it.rows);
        rows.filter(|it| it.submission.is_none())
            .map(RosterRow::label)
            .collect()
    }

    /// Where the gradebook has the totals, if there is one.
    #[doc(hidden)]
    pub fn gradebook_note(&self) -> Option<String> {
        let roster = self.roster.as_ref().filter(|_| self.is_complete())?;
        let totals: FxHashMap<&str, Option<Points>> = self.totals().collect();
        Some(roster.filling(&self.most(), |name| totals.get(name)?.clone()))
    }

    /// The roster with the totals filled in.
    #[doc(hidden)]
    pub fn gradebook(&self) -> Option<Vec<u8>> {
        let roster = self.roster.as_ref().filter(|_| self.is_complete())?;
        let totals: FxHashMap<&str, Option<Points>> = self.totals().collect();
        Some(roster.filled(&self.most(), |name| totals.get(name)?.clone()))
    }
}
