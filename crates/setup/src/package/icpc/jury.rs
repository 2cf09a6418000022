//! Finds a package's input validators and its output validator.

use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use super::{DOMJUDGE_FILE, PROBLEM_FILE, STOCK_FLOAT};
use crate::compile::{Languages, entry_points};
use crate::error::{Error, Warning};
use crate::files::has_extension;
use crate::package::examples::{is_no_program, obstacle};
use crate::package::paths::{inside, listed, program_files};

pub(super) struct Jury {
    /// The checker, or the interactor.
    pub(super) output_validator: Option<PathBuf>,
    pub(super) input_validators: Vec<PathBuf>,
    /// What works out the score of a group that asks for a custom grader.
    pub(super) grader: Option<PathBuf>,
    /// Whether an input validator was passed over.
    pub(super) is_incomplete: bool,
}

impl Jury {
    pub(super) fn find(
        root: &Path,
        metadata: &Metadata,
        is_for_domjudge: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, Error> {
        let output_validator = output_validator(root, metadata, is_for_domjudge, warnings)?;
        let mut jury = Self {
            output_validator,
            input_validators: Vec::new(),
            grader: <[PathBuf; 1]>::try_from(programs_in(&root.join("graders"))?)
                .ok()
                .map(|[only]| only),
            is_incomplete: false,
        };
        for folder in ["input_validators", "input_format_validators"] {
            for program in programs_in(&root.join(folder))? {
                let is_grammar = has_extension(&program, &["ctd", "viva"]);
                let reason =
                    is_grammar.then_some("it is a grammar that needs an interpreter of its own");
                match reason.or_else(|| obstacle(&program, &Languages::default())) {
                    Some(reason) => {
                        warnings.push(Warning::new(&program, format!("passed over, as {reason}")));
                        jury.is_incomplete = true;
                    }
                    None => jury.input_validators.push(program),
                }
            }
        }
        for program in jury
            .output_validator
            .iter()
            .chain(&jury.input_validators)
            .chain(&jury.grader)
        {
            ensure_inside(root, program)?;
        }
        Ok(jury)
    }
}

/// Refuses a program with a link that leads out of the package.
pub(super) fn ensure_inside(root: &Path, program: &Path) -> Result<(), Error> {
    inside(root, program)?;
    program_files(program)?
        .iter()
        .try_for_each(|file| inside(root, file))
}

fn programs_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut programs = listed(folder)?;
    programs.retain(|path| !is_no_program(path));
    Ok(programs)
}

/// DOMjudge uses one whether or not `problem.yaml` asks for it.
fn output_validator(
    root: &Path,
    metadata: &Metadata,
    is_for_domjudge: bool,
    warnings: &mut Vec<Warning>,
) -> Result<Option<PathBuf>, Error> {
    let (new, old) = (
        root.join("output_validator"),
        root.join("output_validators"),
    );
    // The new folder is itself the program, though drafts have it one level further down.
    let mut found = match programs_in(&new)?.as_slice() {
        [] if ["build", "run"].iter().any(|it| old.join(it).is_file()) => vec![old.clone()],
        [] => programs_in(&old)?,
        [only] if only.is_dir() => vec![only.clone()],
        _ => vec![new],
    };
    if old.is_dir() && found.first().is_some_and(|it| !it.starts_with(&old)) {
        warnings.push(Warning::new(&old, "passed over for output_validator"));
    }
    let starts = || entry_points(&found, &Languages::default()).len();
    if found.len() > 1 && found.iter().all(|it| it.is_file()) && starts() == 1 {
        found = vec![old.clone()];
    }
    if let (Some(false), Some(unused), false) = (metadata.is_custom, found.first(), is_for_domjudge)
    {
        warnings.push(Warning::new(
            unused,
            format!("passed over, as {PROBLEM_FILE} does not say `validation: custom`"),
        ));
        found.clear();
    }
    if found.len() > 1 {
        return Err(Error::unsupported(
            &old,
            "a problem with several output validators",
        ));
    }
    match (found.pop(), &metadata.server_program) {
        (Some(program), _) => {
            let doubt = obstacle(&program, &Languages::default());
            warnings.extend(
                doubt.map(|doubt| Warning::new(&program, format!("it may not work, as {doubt}"))),
            );
            Ok(Some(program))
        }
        (None, Some(name)) if name != STOCK_FLOAT => {
            let feature = format!(
                "a problem whose special_run or special_compare, {name}, is on a DOMjudge server"
            );
            Err(Error::unsupported(&root.join(DOMJUDGE_FILE), feature))
        }
        (None, _) if metadata.is_custom == Some(true) => Err(Error::invalid(
            &root.join(PROBLEM_FILE),
            "it asks for an output validator, but the package has the source of none",
        )),
        (None, _) => Ok(None),
    }
}
