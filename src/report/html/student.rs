//! One student's page. It has nothing of anyone else's.

use maud::{Markup, html};

use super::page::{Assets, bar, document};
use super::{board, run, text};
use crate::batch::{Marked, StudentMarks, Subject, TaskMarks, TaskSheet};
use crate::gradebook::Applied;
use crate::judge::{Score, Verdict};
use crate::value::Points;

const ASSETS: Assets = Assets {
    style: include_str!("student.css"),
    script: "",
    script_sources: "'unsafe-inline'",
};

pub(super) fn page(marked: &Marked, student: &StudentMarks) -> String {
    let (name, tasks, hides_cases) = (text::name(&student.name), &marked.tasks, marked.hides_cases);
    let content = html! {
        header {
            div { p.eyebrow { "Results" @if student.owner.is_late { " · handed in late" } } h1 { (name) } }
            @if marked.subject != Subject::UnscoredSolution { (points(student.total().as_ref(), &marked.most())) }
        }
        @if !student.adjustments.is_empty() {
            section.card { h2 { "Changes by the teacher" } (adjustments(marked, student, false)) }
        }
        @for (sheet, marks) in tasks.iter().zip(&student.tasks) {
            section.card {
                header {
                    h2 { (text::name(sheet.title())) }
                    @if tasks.len() > 1 { (points(marks.score.as_ref().map(|score| &score.points), &sheet.most)) }
                }
                (task(sheet, marks, hides_cases))
            }
        }
    };
    document(&format!("{name}: results"), &ASSETS, content)
}

/// A line for each, which starts with the student's name if it `is_named`.
pub(super) fn adjustments(marked: &Marked, student: &StudentMarks, is_named: bool) -> Markup {
    let shown = |points: &Option<Points>| {
        points
            .as_ref()
            .map_or("not judged".to_owned(), Points::to_string)
    };
    html! {
        @for Applied { adjustment, before, after } in &student.adjustments {
            p.change {
                @if is_named { b { (text::name(&student.name)) } " · " }
                (text::name(adjustment.task.and_then(|it| marked.tasks.get(it)).map_or("Total", TaskSheet::title))) ": "
                b { (adjustment.to_string()) } " (" (shown(before)) " → " (shown(after)) ")"
                @if !adjustment.note.is_empty() { " · " i { (text::line(&adjustment.note)) } }
            }
        }
    }
}

fn points(earned: Option<&Points>, most: &Points) -> Markup {
    html! {
        p.points {
            @if let Some(earned) = earned {
                b { (earned.to_string()) } " / " (most.to_string())
                (bar(earned.approximately(), most.approximately()))
            } @else {
                "not judged"
            }
        }
    }
}

fn task(sheet: &TaskSheet, marks: &TaskMarks, hides_cases: bool) -> Markup {
    // A remark about runs may quote a checker, and through it a case.
    let hides_remark = hides_cases && !marks.runs.is_empty();
    html! {
        @if !marks.remark.is_empty() {
            p.banner {
                @if hides_remark { "Not every case could be judged." } @else { (text::line(&marks.remark)) }
            }
        }
        (run::diagnosis(marks))
        @if let Some(score) = &marks.score { (subtasks(sheet, score)) }
        @if !marks.runs.is_empty() {
            (verdicts(sheet, marks))
            @if hides_cases { p.note { "The cases and their answers are hidden." } } @else { (failures(sheet, marks)) }
        }
        @for (file, source) in &marks.sources {
            h3 { "Source " code { (text::name(file)) } }
            div.pane { (text::source(source, &|_| false)) }
        }
    }
}

fn subtasks(sheet: &TaskSheet, score: &Score) -> Markup {
    // A package's own graders may score other groups than its subtasks.
    let members = |index: usize| {
        sheet
            .subtasks
            .get(index)
            .filter(|_| sheet.subtasks.len() == score.subtasks.len())
    };
    html! {
        @if score.subtasks.len() > 1 {
            h3 { "Subtasks" }
            ul.subtasks {
                @for (index, subtask) in score.subtasks.iter().enumerate() {
                    li {
                        span {
                            (text::name(&subtask.name))
                            @if subtask.is_complete { " ✓" }
                            @if let Some(needed) = &subtask.lacks { small { " needs " (text::name(needed)) } }
                        }
                        @if let Some(cases) = members(index) { small { (case_names(sheet, cases)) } }
                        (points(Some(&subtask.points), &subtask.most))
                    }
                }
            }
        }
    }
}

/// Each row of neighbours is given by its ends.
fn case_names(sheet: &TaskSheet, cases: &[usize]) -> String {
    let name = |case: &usize| {
        sheet
            .cases
            .get(*case)
            .map(|it| text::name(&it.name))
            .unwrap_or_default()
    };
    let rows = cases.chunk_by(|a, b| a + 1 == *b).map(|row| match row {
        [first, _, .., last] => format!("{} to {}", name(first), name(last)),
        few => few.iter().map(name).collect::<Vec<_>>().join(", "),
    });
    rows.collect::<Vec<_>>().join(", ")
}

fn verdicts(sheet: &TaskSheet, marks: &TaskMarks) -> Markup {
    let passed = marks
        .runs
        .iter()
        .filter(|it| it.verdict == Verdict::Accepted)
        .count();
    html! {
        h3 { (passed) " of " (text::count(marks.runs.len(), "case")) " passed" }
        ul.cases {
            @for (case, record) in sheet.cases.iter().zip(&marks.runs) {
                li {
                    (run::badge(record.verdict))
                    span { (text::name(&case.name)) }
                    small {
                        @if run::is_attempt(record) {
                            (run::time(record)) " · " (run::memory(record))
                        } @else {
                            (record.verdict.meaning())
                        }
                    }
                }
            }
        }
        (run::legend(&marks.runs.iter().map(|it| it.verdict).collect()))
        @if !sheet.limits.is_empty() { p.note { "Limits for each case: " (sheet.limits.join(", or ")) "." } }
    }
}

/// The first failing case in full, and the messages of the other cases. All of this may quote the cases.
fn failures(sheet: &TaskSheet, marks: &TaskMarks) -> Markup {
    let mut runs: Vec<_> = sheet.cases.iter().zip(&marks.runs).collect();
    let first = runs
        .iter()
        .position(|(_, record)| run::is_failure(record))
        .map(|index| runs.remove(index));
    runs.retain(|(_, record)| !record.detail.is_empty() && record.verdict != Verdict::CompileError);
    html! {
        @if let Some((case, record)) = first {
            h3 { "First failing case " code { (text::name(&case.name)) } }
            (run::facts(record))
            div.panes { (run::pane("Input", &case.input)) (run::printed(case, record)) }
            (board::drawings(case))
        }
        @if !runs.is_empty() {
            details {
                summary { "Messages for " (text::count(runs.len(), "more case")) }
                @for (case, record) in &runs {
                    p.message { b { (text::name(&case.name)) } " " (text::line(&record.detail)) }
                }
            }
        }
    }
}
