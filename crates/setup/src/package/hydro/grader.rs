//! Writes a grader for Hydro, which builds one only by a script of the problem's.

use std::path::Path;

use crate::archive::ZipEntry;
use crate::compile::{BUILD_SCRIPT, Grader, GraderFile, GraderUsage, is_header, python_starter};
use crate::error::Error;
use crate::files::{Data, read_file};
use crate::package::flat::{Site, entry};
use crate::package::paths::name_of;

/// The files that go beside each solution, and Hydro's names for the languages that they serve.
pub(super) fn files(
    grader: &Grader,
    site: &mut Site,
) -> Result<(Vec<ZipEntry>, Vec<&'static str>), Error> {
    let mut entries: Vec<ZipEntry> = Vec::new();
    for file in &grader.files {
        if entries.iter().all(|it| it.name != name_of(&file.name)) {
            entries.push(entry(name_of(&file.name), Data::File(file.path.clone())));
        }
    }
    let is_built = |file: &&GraderFile| {
        file.language().is_some() && !is_header(&file.name) && grader.usage != GraderUsage::Beside
    };
    let sources: Vec<&GraderFile> = grader.files.iter().filter(is_built).collect();
    let of = |language: &str| {
        sources
            .iter()
            .filter(|it| it.language() == Some(language))
            .copied()
            .collect::<Vec<_>>()
    };
    let quoted = |name: &str| format!("'./{}'", name.replace('\'', r"'\''"));
    let (mut branches, mut languages) = (String::new(), Vec::new());
    for (language, key, pattern, compiler, solution) in [
        ("cpp", "cc.cc17o2", "cc*", "g++ -O2 -std=gnu++17", "foo.cc"),
        ("c", "c", "c|c.*", "gcc -O2", "foo.c"),
    ] {
        if !of(language).is_empty() {
            let files: Vec<String> = of(language)
                .iter()
                .map(|it| quoted(&name_of(&it.name)))
                .collect();
            let command = match grader.included_solution(language) {
                Some(name) => format!("mv {solution} {}; {compiler} -o foo", quoted(&name)),
                None => format!("{compiler} -o foo {solution}"),
            };
            branches += &format!("{pattern}) {command} {} -lm ;;\n", files.join(" "));
            languages.push(key);
        }
    }
    let python = of("python");
    if let Some(start) = python
        .iter()
        .find(|it| it.name.ends_with("grader.py") || it.name.ends_with("main.py"))
        .or(python.first())
    {
        let code = read_file(&start.path).map_err(Error::reading(&start.path))?;
        entries.push(entry(
            "start-grader.py",
            python_starter(&start.name, &code, Path::new("foo.py")).into(),
        ));
        // Only `foo` is kept of a build, so the solution's text goes into it.
        branches += "py*) echo \"SOURCES = {'foo.py': __import__('base64').b64decode('$(base64 -w0 foo.py)')}\" | cat - start-grader.py > foo ;;\n";
        languages.push("py.py3");
    }
    for other in sources
        .iter()
        .filter(|it| !matches!(it.language(), Some("c" | "cpp" | "python")))
    {
        site.warnings.push(format!(
            "the grader {} is not built on Hydro, so its language cannot be used there",
            name_of(&other.name)
        ));
    }
    if !sources.is_empty() {
        let others = "*) echo 'the task has no grader in this language' >&2; exit 1 ;;";
        entries.push(entry(
            BUILD_SCRIPT,
            format!("#!/bin/bash\nset -e\ncase \"$HYDRO_LANG\" in\n{branches}{others}\nesac\n")
                .into(),
        ));
    }
    Ok((entries, languages))
}
