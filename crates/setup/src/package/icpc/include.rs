//! The folder `include`, whose files are put beside each solution.

use std::path::Path;

use super::entries::Entries;
use super::jury::ensure_inside;
use crate::compile::{Grader, GraderFile, GraderUsage};
use crate::error::{Error, Warning};
use crate::files::{Data, has_extension};
use crate::package::paths::{listed, name_of, program_files, slashed};

/// The format's code for each built-in language.
const CODES: [(&str, &str); 8] = [
    ("c", "c"),
    ("cpp", "cpp"),
    ("java", "java"),
    ("python", "python3"),
    ("pascal", "pascal"),
    ("rust", "rust"),
    ("go", "go"),
    ("javascript", "javascript"),
];

pub(super) fn read(root: &Path, warnings: &mut Vec<Warning>) -> Result<Option<Grader>, Error> {
    let mut files: Vec<GraderFile> = Vec::new();
    for folder in listed(&root.join("include"))? {
        let code = name_of(&folder);
        let language = CODES.iter().find(|it| it.1 == code).map(|it| it.0);
        if language.is_some() || code == "default" {
            ensure_inside(root, &folder)?;
            let file = |path: std::path::PathBuf| GraderFile {
                name: path.strip_prefix(&folder).unwrap_or(&path).to_owned(),
                path,
                language,
            };
            // A language's own file comes later, and so wins over one of that name for all.
            let at = if language.is_some() { files.len() } else { 0 };
            files.splice(at..at, program_files(&folder)?.into_iter().map(file));
        } else if folder.is_dir() {
            let cause = "passed over, as it is named for no built-in language; their folders are c, cpp, java, python3, pascal, rust, go and javascript";
            warnings.push(Warning::new(&folder, cause));
        }
    }
    Ok((!files.is_empty()).then_some(Grader {
        files,
        usage: GraderUsage::Optional,
    }))
}

/// Kattis starts a program in the file that is named `main`, in a language that has no function of that name.
pub(super) fn write(grader: &Grader, entries: &mut Entries) {
    let mut languages: Vec<_> = CODES
        .iter()
        .filter(|(name, _)| grader.files.iter().any(|it| it.language() == Some(name)))
        .collect();
    if languages.is_empty() {
        languages.extend(&CODES[..2]);
    }
    for &(language, code) in languages {
        let own: Vec<&GraderFile> = grader
            .files
            .iter()
            .filter(|it| it.language().is_none_or(|it| it == language))
            .collect();
        let sources: Vec<_> = own
            .iter()
            .filter(|it| has_extension(&it.name, &["py", "java"]))
            .collect();
        let stem_of = |file: &GraderFile| name_of(&file.name.with_extension(""));
        let has_main = sources
            .iter()
            .any(|it| stem_of(it).trim_matches('_').eq_ignore_ascii_case("main"));
        let entry = sources
            .iter()
            .find(|it| stem_of(it).eq_ignore_ascii_case("grader"));
        let entry = entry
            .or(sources
                .first()
                .filter(|_| grader.usage == GraderUsage::Required))
            .filter(|_| !has_main);
        if let Some(stem) = entry.filter(|_| language == "java").map(|it| stem_of(it)) {
            let start = format!(
                "public static void main(String[] words) throws Throwable {{ {stem}.main(words); }}"
            );
            entries.text(
                "include/java/Main.java",
                &format!("public class Main {{\n    {start}\n}}\n"),
            );
        }
        for file in &own {
            let is_renamed = language == "python" && entry.is_some_and(|it| it.path == file.path);
            let name = if is_renamed {
                "main.py".to_owned()
            } else {
                slashed(&file.name)
            };
            entries.add(
                format!("include/{code}/{name}"),
                Data::File(file.path.clone()),
                false,
            );
        }
    }
}
