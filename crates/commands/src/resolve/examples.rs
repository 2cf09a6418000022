//! Finds the solutions that come with a problem whose reader has not listed any.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::folder::Layout;
use crate::package::examples_in;
use crate::problem::Draft;
use crate::settings::Layers;

/// The draft with the solutions in `submissions`, or else with its package's, or else with those in
/// a `submissions` folder in CASES or beside `cases`.
pub(crate) fn with_examples(
    mut draft: Draft,
    layout: &Layout,
    submissions: Option<&Path>,
) -> Result<Draft, Error> {
    let has_own = draft.tasks.iter().any(|task| !task.examples.is_empty());
    let usual = layout
        .problem_folders()
        .map(|folder| folder.join("submissions"));
    let usual = usual.into_iter().find(|folder| !has_own && folder.is_dir());
    let Some(folder) = submissions.or(usual.as_deref().map(|it| layout.short(it))) else {
        return Ok(draft);
    };
    folder.read_dir().map_err(Error::reading(folder))?;
    let languages = draft
        .settings()
        .next()
        .map(Layers::languages)
        .unwrap_or_default();
    let takes_programs = draft
        .settings()
        .all(|it| it.get(|it| it.output_only) != Some(true));
    let mut warnings = Vec::new();
    let examples = examples_in(folder, takes_programs.then_some(&languages), &mut warnings);
    // A package's reader has been through the same folder.
    let told: FxHashSet<String> = draft.warnings.iter().map(ToString::to_string).collect();
    warnings.retain(|it| !told.contains(&it.to_string()));
    draft.warnings.extend(warnings);
    if examples.is_empty() && submissions.is_some() {
        let cause = "no solutions found; they go in subfolders such as accepted and wrong_answer";
        return Err(Error::invalid(folder, cause));
    }
    draft.tasks[0].examples = examples;
    Ok(draft)
}
