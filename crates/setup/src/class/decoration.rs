//! What course systems add to the names in a bulk download.
//!
//! ```text
//! Moodle        NAME_ID_assignsubmission_file[/FILE | _FILE]     NAME may be a group's
//! Canvas        name[_LATE]_ID_UPLOAD_FILE                       [LATE_]anon_ID_UPLOAD_FILE
//! Canvas quiz   nameID_question_QUESTION_UPLOAD_FILE
//! Blackboard    ASSIGNMENT_USER_attempt_2026-03-02-10-15-00[_FILE | .txt]
//! Brightspace   ID-FOLDER - NAME - Mar 2, 2026 1015 AM[ - FILE]
//! ```

use std::collections::{HashMap, HashSet};

use super::owner::{CourseSystem, Owner};

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

/// So many names of a download are enough to show how large its numbers are.
const MOST_COMPARED: usize = 100;

/// A decorated name, taken apart.
#[derive(Clone, Debug)]
pub(super) struct Decoration {
    pub(super) owner: Owner,
    /// The name that the student gave the file. A folder has none, and nor has a receipt.
    pub(super) file: String,
    /// Canvas's number for the file.
    pub(super) upload: Option<u64>,
    pub(super) attempt: Option<Attempt>,
}

/// When a file was handed in, for a system whose download holds every attempt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attempt {
    /// From the year down. `None` if the date is in a form that is not understood.
    pub(super) time: Option<Vec<u32>>,
    pub(super) written: String,
}

impl Decoration {
    pub(super) fn of(name: &str) -> Option<Self> {
        let forms = [
            Self::moodle,
            Self::blackboard,
            Self::brightspace,
            Self::canvas_quiz,
            Self::canvas,
        ];
        forms.iter().find_map(|form| form(name))
    }

    /// The decoration of each of the names in a folder. Plain names such as `lab_1_2_a.c` can have
    /// Canvas's form, and are left as they are if together they cannot be its download.
    pub(super) fn of_all<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Option<Self>> {
        let names: Vec<&str> = names.collect();
        let mut all: Vec<_> = names.iter().map(|name| Self::of(name)).collect();
        Self::choose_readings(&names, &mut all);
        if !Self::may_be_a_download(&all) {
            all.iter_mut()
                .for_each(|it| _ = it.take_if(|it| it.is_canvas()));
        }
        let of_blackboard = all.iter_mut().flatten().map(|it| &mut it.owner);
        drop_assignment(
            of_blackboard
                .filter(|it| it.system == Some(CourseSystem::Blackboard))
                .collect(),
        );
        all
    }

    /// `team_3_13_903_a.c` has two readings: the file `903_a.c` of `team`, or `a.c` of `team_3`. The
    /// second is taken if its id and its upload number are both nearer to those in the names that have
    /// one reading. If no name has, it is taken only if the first readings cannot be a download.
    fn choose_readings(names: &[&str], all: &mut [Option<Self>]) {
        let second = |(name, first): (&&str, &Option<Self>)| {
            let first = first.as_ref().filter(|it| it.is_canvas())?;
            let is_next =
                |it: &Self| Some(&it.owner.id) == first.upload.map(|it| it.to_string()).as_ref();
            Self::canvas_readings(name).nth(1).filter(is_next)
        };
        let seconds: Vec<Option<Self>> = names.iter().zip(&*all).map(second).collect();
        let magnitudes = |it: &Self| {
            let numbers = [it.owner.id.parse().ok()?, it.upload? as f64];
            Some(numbers.map(f64::ln))
        };
        let sure: Vec<[f64; 2]> = all
            .iter()
            .zip(&seconds)
            .filter_map(|(first, second)| magnitudes(first.as_ref().filter(|_| second.is_none())?))
            .take(MOST_COMPARED)
            .collect();
        let distance = |it: &Self, number: usize| {
            let own = magnitudes(it).unwrap_or_default()[number];
            let gaps = sure.iter().map(|other| (own - other[number]).abs());
            gaps.fold(f64::INFINITY, f64::min)
        };
        let needs_seconds =
            sure.is_empty() && !Self::may_be_a_download(all) && Self::may_be_a_download(&seconds);
        for (first, second) in all.iter_mut().zip(seconds) {
            if let (Some(first), Some(second)) = (first, second)
                && (needs_seconds || (0..2).all(|it| distance(&second, it) < distance(first, it)))
            {
                *first = second;
            }
        }
    }

    pub(super) fn is_canvas(&self) -> bool {
        self.upload.is_some() && self.owner.system == Some(CourseSystem::Canvas)
    }

    /// Canvas numbers no two files alike and gives an id one name, and a class has several names.
    /// One such name among several plain ones is plain too.
    fn may_be_a_download(all: &[Option<Self>]) -> bool {
        let files: Vec<&Self> = all.iter().flatten().filter(|it| it.is_canvas()).collect();
        let (mut uploads, mut names) = (HashSet::new(), HashMap::new());
        let is_consistent = files.iter().all(|it| {
            uploads.insert((&it.owner.id, it.upload))
                && *names.entry(&it.owner.id).or_insert(&it.owner.name) == &it.owner.name
        });
        let is_class = files
            .iter()
            .any(|it| it.owner.name == "anon" || it.owner.name != files[0].owner.name);
        is_consistent && (is_class || (files.len() == 1 && all.len() <= 2))
    }

    fn moodle(name: &str) -> Option<Self> {
        let (prefix, rest) = name.split_once("_assignsubmission_")?;
        // Those who are in no group share a name that has no number.
        let (student, id) = prefix.rsplit_once('_').unwrap_or((prefix, ""));
        let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
        let mut found = Self::new(CourseSystem::Moodle, student, id, file)?;
        found.owner.feedback_name =
            (!id.is_empty()).then(|| format!("{prefix}_assignsubmission_file_feedback.html"));
        Some(found)
    }

    fn canvas(name: &str) -> Option<Self> {
        Self::canvas_readings(name).next()
    }

    fn canvas_readings(name: &str) -> impl Iterator<Item = Self> {
        let unmarked = name.strip_prefix("LATE_");
        let parts: Vec<_> = unmarked.unwrap_or(name).split('_').collect();
        (1..parts.len()).filter_map(move |at| {
            let marked = parts[..at].join("_");
            let before_mark = marked
                .strip_suffix("_LATE")
                .or(marked.strip_suffix("_late"));
            let (student, id) = (before_mark.unwrap_or(&marked), parts[at]);
            if !(is_number(id) || student == "anon") || student.contains(char::is_uppercase) {
                return None;
            }
            let mut found = match &parts[at + 1..] {
                [typed @ ("text.html" | "link.html")] => {
                    Self::new(CourseSystem::Canvas, student, id, typed)?
                }
                [upload, file @ ..] if is_number(upload) && !file.is_empty() => {
                    let mut found = Self::new(CourseSystem::Canvas, student, id, &file.join("_"))?;
                    // Canvas takes the first two numbers of a name for the ids, so no other may come first.
                    let has_number = student
                        .split('_')
                        .any(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
                    let lead = if has_number {
                        format!("s{}", student.replace('_', ""))
                    } else {
                        student.to_owned()
                    };
                    found.owner.feedback_name = Some(format!("{lead}_{id}_{upload}_feedback.html"));
                    Self {
                        upload: Some(upload.parse().ok()?),
                        ..found
                    }
                }
                _ => return None,
            };
            found.owner.is_late = unmarked.or(before_mark).is_some();
            Some(found)
        })
    }

    fn canvas_quiz(name: &str) -> Option<Self> {
        let (student, rest) = name.split_once("_question_")?;
        let [question, upload, file] = rest.splitn(3, '_').collect::<Vec<_>>()[..] else {
            return None;
        };
        let letters = student.trim_end_matches(|it: char| it.is_ascii_digit());
        let id = Some(&student[letters.len()..])
            .filter(|id| !id.is_empty() && is_number(question) && is_number(upload))?;
        // A name in another script, or of digits, leaves nothing before the number.
        let name = Some(letters)
            .filter(|it| it.contains(char::is_alphabetic))
            .unwrap_or(id);
        Some(Self {
            upload: upload.parse().ok(),
            ..Self::new(CourseSystem::CanvasQuiz, name, id, file)?
        })
    }

    /// The word before the time is translated.
    fn blackboard(name: &str) -> Option<Self> {
        const FORM: &[u8] = b"_0000-00-00-00-00-00";
        let fits = |window: &[u8]| {
            window
                .iter()
                .zip(FORM)
                .all(|(byte, form)| byte == form || (byte.is_ascii_digit() && *form == b'0'))
        };
        let at = name.as_bytes().windows(FORM.len()).position(fits)?;
        let (written, rest) = name[at + 1..].split_at(FORM.len() - 1);
        let (student, word) = name[..at].rsplit_once('_')?;
        let file = rest
            .strip_prefix('_')
            .or(matches!(rest, ".txt" | "").then_some(""))?;
        let time = written.split('-').map(|it| it.parse().ok()).collect();
        let attempt = Some(Attempt {
            time,
            written: written.to_owned(),
        });
        let found = Self::new(CourseSystem::Blackboard, student, student, file)?;
        (student.contains('_') && word.chars().all(char::is_alphabetic))
            .then_some(Self { attempt, ..found })
    }

    fn brightspace(name: &str) -> Option<Self> {
        let parts: Vec<&str> = name.split(" - ").collect();
        let (id, _) = parts[0]
            .split_once('-')
            .filter(|&(id, folder)| is_number(id) && is_number(folder))?;
        let has_year = |part: &&str| {
            part.split(|it: char| !it.is_ascii_digit())
                .any(|it| it.len() == 4 && it.starts_with("20"))
        };
        let at = 2 + parts.get(2..)?.iter().position(has_year)?;
        let attempt = Some(Attempt {
            time: time_of(parts[at]),
            written: parts[at].to_owned(),
        });
        Some(Self {
            attempt,
            ..Self::new(
                CourseSystem::Brightspace,
                &parts[1..at].join(" - "),
                id,
                &parts[at + 1..].join(" - "),
            )?
        })
    }

    fn new(system: CourseSystem, student: &str, id: &str, file: &str) -> Option<Self> {
        let owner = Owner {
            system: Some(system),
            name: student.to_owned(),
            id: id.to_owned(),
            ..Owner::default()
        };
        (!student.is_empty()).then(|| Self {
            owner,
            file: file.to_owned(),
            upload: None,
            attempt: None,
        })
    }
}

/// Leaves the user's name of each `ASSIGNMENT_USER`. Either may hold a `_`, so the assignment is
/// taken to be what all have in common.
fn drop_assignment(mut owners: Vec<&mut Owner>) {
    let Some(first) = owners.first().map(|it| it.id.clone()) else {
        return;
    };
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = starts
        .find(|start| owners.iter().all(|it| it.id.starts_with(start)))
        .unwrap_or_default();
    for owner in &mut owners {
        owner.before_id = owner.id.drain(..shared.len()).collect();
        owner.name.clone_from(&owner.id);
    }
}

/// Reads `Mar 2, 2026 1015 AM`, or `2 March 2026 22_15`.
fn time_of(written: &str) -> Option<Vec<u32>> {
    let written = written.to_lowercase();
    let words: Vec<&str> = written
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let month = words
        .iter()
        .find_map(|word| MONTHS.iter().position(|it| word.starts_with(it)))?;
    let numbers: Vec<&str> = words
        .iter()
        .copied()
        .filter(|it| it.starts_with(|it: char| it.is_ascii_digit()))
        .collect();
    let [day, year, clock @ ..] = &numbers[..] else {
        return None;
    };
    let clock: u32 = Some(clock.concat())
        .filter(|it| matches!(it.len(), 3 | 4))?
        .parse()
        .ok()?;
    let after_clock = words.rsplit(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    let clock = match after_clock.into_iter().next()?.concat().as_str() {
        "am" => clock % 1200,
        "pm" => clock % 1200 + 1200,
        "" => clock,
        _ => return None,
    };
    Some(vec![
        year.parse().ok().filter(|&it| it > 1999)?,
        month as u32,
        day.parse().ok()?,
        clock,
    ])
}

/// A leading zero is the mark of a date or a seat number, and not of an id.
fn is_number(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_its_student_id_file_and_lateness() {
        for (name, parts) in [
            ("Row 7_31_assignsubmission_file_", "Row 7|31||false"),
            (
                "Default group_assignsubmission_file_a_b.c",
                "Default group||a_b.c|false",
            ),
            ("rowseven_LATE_12_903_a_1.c", "rowseven|12|a_1.c|true"),
            ("2024001_12_903_a.c", "2024001|12|a.c|false"),
            ("LATE_anon_x7Qk2_903_a.c", "anon|x7Qk2|a.c|true"),
            ("row_seven12_question_55_903_a.c", "row_seven|12|a.c|false"),
            (
                "Lab_1_row7_poging_2026-03-02-10-15-00_a.c",
                "row7|row7|a.c|false",
            ),
            (
                "101-5500 - Row - Seven - Mar 2, 2026 1015 AM - a - b.c",
                "Row - Seven|101|a - b.c|false",
            ),
        ] {
            let Decoration { owner, file, .. } =
                Decoration::of_all([name].into_iter()).remove(0).unwrap();
            assert_eq!(
                format!("{}|{}|{file}|{}", owner.name, owner.id, owner.is_late),
                parts
            );
        }
    }

    #[test]
    fn the_other_names_tell_whether_a_number_is_the_groups_or_the_files() {
        for (names, owners) in [
            ("team_3_13_903_a.c row_12_901_a.c", "team_3 row"),
            ("team_3_13_903_a.c team_4_15_907_a.c", "team_3 team_4"),
            ("seat_13_903_905_a.c row_12_901_a.c", "seat row"),
            (
                "seat_87_5501400_20240012_a.c row_900100_5501300_a.c",
                "seat row",
            ),
            ("seat_13_903_1_a.c row_12_901_1_a.c", "seat row"),
        ] {
            let all = Decoration::of_all(names.split(' ')).into_iter().flatten();
            assert_eq!(
                all.map(|it| it.owner.name).collect::<Vec<_>>().join(" "),
                owners
            );
        }
    }

    #[test]
    fn times_of_brightspace_are_ordered_by_the_clock() {
        let times = [
            "Feb 28, 2026 1159 PM",
            "Mar 2, 2026 1205 AM",
            "Mar 2, 2026 900 AM",
            "2 March 2026 11_00",
            "Mar 2, 2026 1205 PM",
            "Mar 2, 2026 100 PM",
            "Mar 2, 2026 115 p. m.",
        ];
        assert!(times.map(|it| time_of(it).unwrap()).is_sorted());
        assert_eq!(time_of("Mar 2, 2026 115 ch"), None);
        assert_eq!(time_of("2026年3月2日 1015"), None);
    }
}
