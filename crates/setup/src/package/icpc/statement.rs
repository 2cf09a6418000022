//! The statement of an exported package. The judges need one in LaTeX, so a placeholder may stand in.

use std::path::PathBuf;

use super::entries::Entries;
use crate::error::Error;
use crate::files::{Data, has_extension, opening, read_file};
use crate::package::paths::{name_of, slashed};
use crate::package::upload::Upload;

/// Writes it into `folder`, and returns a warning if something is left to do.
pub(super) fn write(
    upload: &Upload,
    folder: &str,
    title: &str,
    entries: &mut Entries,
) -> Result<Option<String>, Error> {
    let own_tex = upload.statement_in(&["tex"]).filter(|it| {
        !["\\documentclass", "\\begin{problem}"]
            .iter()
            .any(|word| opening(it).contains(word))
    });
    let is_ready = |[name, path]: &[PathBuf; 2]| {
        name.iter().count() == 1
            && name_of(name).starts_with("problem.")
            && has_extension(name, &["tex"])
            && opening(path).contains("\\problemname")
    };
    let main = format!("{folder}/problem.en.tex");
    let is_complete = upload.statement.iter().any(is_ready);
    for [name, path] in upload.statement {
        let name = format!("{folder}/{}", slashed(name));
        let is_replaced = !is_complete && (name == main || Some(path) == own_tex);
        if !is_replaced && entries.0.iter().all(|it| it.name != name) {
            entries.add(name, Data::File(path.clone()), false);
        }
    }
    if let Some(pdf) = upload
        .statement_in(&["pdf"])
        .filter(|it| name_of(it).starts_with("problem.") || name_of(it).starts_with("statement."))
    {
        // DOMjudge shows this one.
        entries.add("problem.pdf".to_owned(), Data::File(pdf.clone()), false);
    }
    match own_tex {
        _ if is_complete => Ok(None),
        Some(path) => {
            let named = opening(path).contains("\\problemname");
            let heading = if named {
                String::new()
            } else {
                format!("\\problemname{{{title}}}\n\n")
            };
            let text = [
                heading.into_bytes(),
                read_file(path).map_err(Error::reading(path))?,
            ]
            .concat();
            entries.add(main, Data::Bytes(text), false);
            Ok(None)
        }
        None => {
            entries.text(
                main,
                &include_str!("support/statement.tex").replace("NAME", title),
            );
            Ok(Some(match upload.statement {
                [] => "the statement is a placeholder".to_owned(),
                _ => format!(
                    "the statement is kept in {folder}, beside a placeholder in the LaTeX that Kattis needs"
                ),
            }))
        }
    }
}
