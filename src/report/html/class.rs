//! The page of the whole class.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::page::{Assets, document};
use super::ranking::{self, Standing};
use super::summary::{self, SharedMistake};
use super::{run, similar, student, text};
use crate::batch::{Attendance, Marked, SimilarPair, Subject};
use crate::judge::Verdict;
use crate::value::Points;

const ASSETS: Assets = Assets {
    style: include_str!("class.css"),
    script: concat!(
        include_str!("ranking.js"),
        include_str!("details.js"),
        include_str!("print.js")
    ),
    script_sources: "'unsafe-inline' 'self' file:",
};

const MAX_WARNINGS: usize = 200;

/// `paths` has the page of each student.
pub(super) fn page(marked: &Marked, paths: &[String], pairs: Option<&[SimilarPair]>) -> String {
    let (heading, noun, errors) = match &marked.subject {
        Subject::Solutions { errors } => ("Solutions", "solution", &errors[..]),
        _ => ("Class results", "student", &[][..]),
    };
    let standings = ranking::standings(marked, paths);
    let totals: Vec<&Points> = standings
        .iter()
        .filter_map(|standing| standing.total.as_ref())
        .collect();
    let most = marked.most();
    let cases: usize = marked.tasks.iter().map(|sheet| sheet.cases.len()).sum();
    let names: Vec<&str> = marked.tasks.iter().map(|sheet| sheet.title()).collect();
    let title = text::name(&names.join(", "));
    let mistakes = summary::shared_mistakes(marked);
    let all_marks = marked.students.iter().flat_map(|student| &student.tasks);
    let verdicts: BTreeSet<Verdict> = all_marks
        .flat_map(|marks| &marks.runs)
        .map(|record| record.verdict)
        .collect();
    let content = html! {
        @if marked.is_partial {
            p.banner role="alert" {
                b { "Partial results." } " Marking was interrupted, with " (totals.len()) " of "
                (text::count(standings.len(), noun)) " judged."
            }
        }
        header {
            div {
                p.eyebrow { (heading) }
                h1 { (title) }
                p.note {
                    (text::count(standings.len(), noun)) " · " (text::count(cases, "case"))
                    " · out of " (most.to_string())
                }
            }
            (summary::figures(&totals, &most))
        }
        @for error in errors { p.banner.error role="alert" { b { "Error: " } (text::line(error)) } }
        @if marked.subject == Subject::Class { @for advice in marked.advice() { p.banner { (text::line(&advice)) } } }
        div.summary {
            (summary::spread(&totals, &most, noun))
            (summary::hardest_cases(marked))
            (summary::mistakes(&mistakes, standings.len(), noun))
        }
        section.card.ranking {
            header { h2 { "Ranking" } (filters(&verdicts, &mistakes, noun)) }
            div.scroller { (ranking::table(&marked.tasks, &standings, noun)) }
            div id="printed" {}
            (run::legend(&verdicts))
        }
        (attendance(marked))
        @if let Some(pairs) = pairs { (similar::section(marked, pairs)) }
        (unjudged(marked, &standings))
        (warnings(&marked.warnings))
        dialog id="run" aria-labelledby="run-title" {
            header { h2 id="run-title" {} button id="run-close" autofocus { "Close" } }
            div id="run-body" {}
        }
    };
    document(
        &format!("{title}: {}", heading.to_lowercase()),
        &ASSETS,
        content,
    )
}

/// These stay hidden until the script that they need shows them.
fn filters(verdicts: &BTreeSet<Verdict>, mistakes: &[SharedMistake], noun: &str) -> Markup {
    let prompt = format!("Find a {noun}");
    html! {
        div id="filters" hidden {
            output id="shown" {}
            input id="search" type="search" placeholder=(prompt) aria-label=(prompt);
            select id="only" aria-label="Show only" {
                option { "Everyone" }
                @for verdict in verdicts {
                    option data-verdict=(verdict.code()) { "With " (verdict.code()) ": " (verdict.meaning()) }
                }
                @for mistake in mistakes {
                    option data-students=(format!("{:?}", mistake.students)) { "Mistake: " (mistake.label) }
                }
            }
        }
    }
}

/// Whom the roster and the download single out.
fn attendance(marked: &Marked) -> Markup {
    let register = marked.register();
    let submissions = |holds: &dyn Fn(Attendance, bool) -> bool| {
        register
            .iter()
            .filter(|it| holds(it.status, it.is_late))
            .map(|it| it.submission)
            .collect()
    };
    let lists: [(&str, Vec<&str>); 3] = [
        ("Handed in nothing", marked.missing()),
        (
            "Not on the roster",
            submissions(&|status, _| status == Attendance::NotOnRoster),
        ),
        ("Late", submissions(&|_, is_late| is_late)),
    ];
    html! {
        @if lists.iter().any(|(_, names)| !names.is_empty()) || marked.students.iter().any(|it| !it.adjustments.is_empty()) {
            section.card {
                h2 { "Attendance and changes" }
                dl.reasons {
                    @for (heading, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
                        dt { (heading) }
                        dd { @for name in names { span { (text::name(name)) } " " } }
                    }
                }
                @for student in &marked.students { (student::adjustments(marked, student, true)) }
            }
        }
    }
}

/// Those who have no total, by reason.
fn unjudged(marked: &Marked, standings: &[Standing]) -> Markup {
    let mut reasons: BTreeMap<(usize, &str), Vec<&Standing>> = BTreeMap::new();
    for standing in standings {
        for (task, marks) in standing.student.tasks.iter().enumerate() {
            if marks.score.is_none() {
                reasons
                    .entry((task, marks.remark.as_str()))
                    .or_default()
                    .push(standing);
            }
        }
    }
    html! {
        @if !reasons.is_empty() {
            section.card {
                h2 { "Not judged" }
                dl.reasons {
                    @for ((task, reason), students) in &reasons {
                        dt { (summary::label(marked, *task, reason)) }
                        dd { @for standing in students { (standing.link()) " " } }
                    }
                }
            }
        }
    }
}

fn warnings(all: &[String]) -> Markup {
    html! {
        @if !all.is_empty() {
            details.card {
                summary { (text::count(all.len(), "warning")) }
                @for warning in all.iter().take(MAX_WARNINGS) { p.message { (text::line(warning)) } }
                @if all.len() > MAX_WARNINGS { (text::cut_mark()) }
            }
        }
    }
}
