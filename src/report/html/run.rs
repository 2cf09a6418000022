//! The parts that show one run, on a student's page and behind a cell of the class's.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::text;
use crate::batch::{CaseSheet, RunRecord, TaskMarks};
use crate::judge::{Excerpt, Verdict};
use crate::report::diff::{DiffLine, differences};

pub(super) fn badge(verdict: Verdict) -> Markup {
    html! { span class=(format!("badge {verdict}")) title=(verdict.meaning()) { (verdict.code()) } }
}

/// What each of `verdicts` means.
pub(super) fn legend(verdicts: &BTreeSet<Verdict>) -> Markup {
    html! { p.legend { @for verdict in verdicts { span { (badge(*verdict)) " " (verdict.meaning()) } } } }
}

/// Whether the program ran and got the case wrong.
pub(super) fn is_failure(run: &RunRecord) -> bool {
    run.verdict != Verdict::Accepted && is_attempt(run)
}

/// Whether the verdict tells how the program does on this very case.
pub(super) fn is_attempt(run: &RunRecord) -> bool {
    run.verdict != Verdict::CompileError && !run.verdict.blames_the_data()
}

pub(super) fn time(run: &RunRecord) -> String {
    format!("{:.1} ms", run.time.as_secs_f64() * 1000.0)
}

pub(super) fn memory(run: &RunRecord) -> String {
    run.memory_kb.map_or_else(
        || "–".to_owned(),
        |kb| format!("{:.1} MiB", kb as f64 / 1024.0),
    )
}

/// The verdict, the time, the memory and the judge's or the checker's message.
pub(super) fn facts(run: &RunRecord) -> Markup {
    html! {
        p.facts {
            (badge(run.verdict))
            b { (run.verdict.meaning()) }
            @if run.verdict == Verdict::PartlyCorrect { span { "score " (run.share.to_string()) " of 1" } }
            @if is_attempt(run) {
                span { "time " (time(run)) }
                span { "memory " (memory(run)) }
            }
        }
        @if !run.detail.is_empty() && run.verdict != Verdict::CompileError {
            p.message { (text::line(&run.detail)) }
        }
    }
}

/// A text under a heading.
pub(super) fn pane(heading: &str, excerpt: &Excerpt) -> Markup {
    html! { div.pane { h4 { (heading) } (text::block(&excerpt.text, excerpt.is_cut)) } }
}

/// What a failed run printed, against the answer if there is one.
pub(super) fn printed(case: &CaseSheet, run: &RunRecord) -> Markup {
    let lines = case
        .answer
        .as_ref()
        .map(|answer| differences(answer, &run.output, run.difference.as_deref()))
        .unwrap_or_default();
    html! {
        @if let Some(dialogue) = &run.dialogue {
            (pane("Dialogue, from a second run", dialogue))
        } @else if lines.is_empty() {
            @if let Some(answer) = &case.answer { (pane("Answer", answer)) }
            (pane("Output", &run.output))
        } @else {
            div.pane {
                h4 { "Answer against output" }
                pre.diff {
                    @for line in &lines { (diff_line(line)) }
                }
                @if run.output.text.is_empty() { p.note { "the program printed nothing" } }
                @if run.output.is_cut { (text::cut_mark()) }
            }
        }
        @if !run.stderr.text.is_empty() { (pane("Standard error", &run.stderr)) }
    }
}

fn diff_line(line: &DiffLine) -> Markup {
    let (class, content) = match line {
        DiffLine::Same(content) => ("same", content.as_str()),
        DiffLine::Expected(content) => ("expected", content.as_str()),
        DiffLine::Got(content) => ("got", content.as_str()),
        DiffLine::Place(content) => ("gap", content.as_str()),
        DiffLine::Gap => ("gap", "⋯"),
    };
    html! { span class=(class) { (text::exact_line(content)) "\n" } }
}

/// What holds for all runs of a task: the compiler's errors, and the modelled mistakes that fit.
pub(super) fn diagnosis(marks: &TaskMarks) -> Markup {
    html! {
        @if let Some(errors) = &marks.compiler_errors {
            div.pane.errors { h4 { "Compiler errors" } (text::block(errors, false)) }
        }
        @if !marks.mistakes.is_empty() {
            div.hint {
                b { "The wrong answers are those of a program in which" }
                ul {
                    @for (index, mistake) in marks.mistakes.iter().enumerate() {
                        li { @if index > 0 { "or " } (text::line(mistake)) }
                    }
                }
            }
        }
    }
}
