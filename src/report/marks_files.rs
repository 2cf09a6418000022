//! Which files a folder of marks has.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{csv, html};
use crate::archive::{ZipEntry, pack_into};
use crate::batch::{Marked, Subject};
use crate::files::{Data, folder_of};
use crate::folder::{
    GRADEBOOK_FILE, RESULTS_FILE, RUNS_FILE, SCORES_FILE, SHARD_FILE, SIMILAR_FILE, STUDENTS_FILE,
};

pub(super) const FEEDBACK_FILE: &str = "feedback.zip";
pub(super) const PARTIAL_FILE: &str = "PARTIAL.md";
const PARTIAL: &str = "These marks are partial: the run was interrupted. A student who was not finished has empty scores.\n";

/// The files of an earlier run that a new one replaces: by name, and by folder and extension.
pub(super) const OWN_FILES: [&str; 10] = [
    RESULTS_FILE,
    SCORES_FILE,
    STUDENTS_FILE,
    GRADEBOOK_FILE,
    SIMILAR_FILE,
    FEEDBACK_FILE,
    RUNS_FILE,
    "index.html",
    SHARD_FILE,
    PARTIAL_FILE,
];

/// Each folder of pages, with a text that is near the start of every file written into it.
pub(super) const OWN_FOLDERS: [(&str, &str); 2] = [
    ("students", r#"<meta name="generator" content="gridjudge">"#),
    ("details", "receiveDetails("),
];

/// Whether the students' pages can go back to a course system as a zip.
pub(super) fn has_feedback(marked: &Marked) -> bool {
    marked.is_complete()
        && marked
            .students
            .iter()
            .any(|it| it.owner.feedback_name.is_some())
}

/// Writes them into the empty `folder`, and returns their names.
pub(super) fn write(folder: &Path, marked: &Marked, bom: bool) -> io::Result<Vec<PathBuf>> {
    let create = |name: &str| {
        let path = folder.join(name);
        fs::File::create(&path).or_else(|_| {
            fs::create_dir_all(folder_of(&path)).and_then(|()| fs::File::create(&path))
        })
    };
    let mut names = Vec::new();
    let mut write = |name: &str, start: &[u8], fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let mut file = io::BufWriter::new(create(name)?);
        names.push(name.to_owned());
        file.write_all(start)
            .and_then(|()| fill(&mut file))
            .and_then(|()| file.flush())
    };
    let (mark, pairs) = (
        if bom { "\u{feff}".as_bytes() } else { &[] },
        marked.similar_pairs(),
    );
    write(RESULTS_FILE, mark, &|out| csv::write_results(marked, out))?;
    write(SCORES_FILE, mark, &|out| csv::write_scores(marked, out))?;
    if marked.subject == Subject::Class {
        write(STUDENTS_FILE, mark, &|out| csv::write_students(marked, out))?;
    }
    if let Some(pairs) = &pairs {
        write(SIMILAR_FILE, mark, &|out| {
            csv::write_similar(marked, pairs, out)
        })?;
    }
    if marked.shard.is_some() {
        write(SHARD_FILE, &[], &|out| {
            Ok(serde_json::to_writer(out, marked)?)
        })?;
    }
    let gradebook = marked.gradebook();
    let whole_files = [
        (GRADEBOOK_FILE, gradebook.as_deref()),
        (
            PARTIAL_FILE,
            marked.is_partial.then_some(PARTIAL.as_bytes()),
        ),
        (
            RUNS_FILE,
            Some(&marked.stored_runs[..]).filter(|it| !it.is_empty()),
        ),
    ];
    for (name, bytes) in whole_files {
        bytes.map_or(Ok(()), |bytes| write(name, bytes, &|_| Ok(())))?;
    }
    let site = html::write_site(marked, pairs.as_deref(), &|name, text| {
        create(name)?.write_all(text.as_bytes())
    })?;
    if has_feedback(marked) {
        let pages = marked.students.iter().zip(&site.pages);
        let entries = pages.filter_map(|(student, page)| {
            Some(ZipEntry {
                name: student.owner.feedback_name.clone()?,
                data: Data::File(folder.join(page)),
                is_executable: false,
            })
        });
        pack_into(&entries.collect::<Vec<_>>(), create(FEEDBACK_FILE)?)?;
        names.push(FEEDBACK_FILE.to_owned());
    }
    Ok(names
        .into_iter()
        .chain(site.pages)
        .chain(site.others)
        .map(PathBuf::from)
        .collect())
}
