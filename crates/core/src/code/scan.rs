//! Tells which files a source names, and whether it starts a program.

use std::path::Path;

use super::tokens;
use crate::files::has_extension;

/// Only such files and sources can be included, so that no answer is.
pub fn is_header(path: &Path) -> bool {
    has_extension(path, &["h", "hpp", "hh", "hxx", "tcc", "ipp", "inl"])
}

pub fn defines_main(text: &str) -> bool {
    tokens(text)
        .windows(3)
        .any(|three| three[0] != "." && three[1..] == ["main", "("])
        || text.trim_start().starts_with("main(")
}

/// The name in each `#include` line, whatever it is.
pub fn included_names(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter_map(|line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let quoted = directive.strip_prefix("include")?.trim_start();
        quoted.strip_prefix(['"', '<'])?.split(['"', '>']).next()
    })
}

pub fn includes(text: &str) -> Vec<String> {
    included_names(text)
        .filter(|name| {
            is_header(name.as_ref()) || has_extension(name.as_ref(), &["c", "cpp", "cc", "cxx"])
        })
        .map(str::to_owned)
        .collect()
}

pub fn python_imports(text: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for statement in text.split(['\n', '\r', ';']) {
        let mut words = statement
            .split([' ', '\t', ',', '(', ')'])
            .filter(|word| !word.is_empty());
        match words.next() {
            Some("import") => modules.extend(words.map(str::to_owned)),
            Some("from") => {
                let package = words.next().unwrap_or_default().trim_start_matches('.');
                modules.extend(words.skip(1).map(|name| format!("{package}.{name}")));
                modules.push(package.to_owned());
            }
            _ => {}
        }
    }
    let files = |module: String| {
        let path = module.trim_start_matches('.').replace('.', "/");
        [format!("{path}.py"), format!("./{path}/__init__.py")]
    };
    modules.into_iter().flat_map(files).collect()
}

pub fn rust_modules(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let declared = tokens
        .windows(3)
        .filter(|three| three[0] == "mod" && three[2] == ";");
    declared
        .flat_map(|three| [format!("{}.rs", three[1]), format!("{}/mod.rs", three[1])])
        .collect()
}

pub fn javascript_imports(text: &str) -> Vec<String> {
    let is_relative = |piece: &&str| piece.starts_with("./") || piece.starts_with("../");
    let file = |name: &str| match [".js", ".cjs", ".mjs"]
        .iter()
        .any(|end| name.ends_with(end))
    {
        true => vec![name.to_owned()],
        false => vec![format!("{name}.js"), format!("{name}/index.js")],
    };
    let importing = text.lines().filter(|line| {
        ["require", "import", "from"]
            .iter()
            .any(|word| line.contains(word))
    });
    importing
        .flat_map(|line| line.split(['"', '\'']))
        .filter(is_relative)
        .flat_map(file)
        .collect()
}

pub fn pascal_units(text: &str) -> Vec<String> {
    let tokens = tokens(text);
    let clauses = tokens
        .split(|token| token.eq_ignore_ascii_case("uses"))
        .skip(1);
    let units = clauses.flat_map(|clause| clause.iter().take_while(|&&token| token != ";"));
    let spellings = units.flat_map(|&unit| [unit.to_owned(), unit.to_lowercase()]);
    spellings
        .flat_map(|unit| [format!("{unit}.pas"), format!("{unit}.pp")])
        .collect()
}

/// In lower case, as the compiler looks for its file.
pub fn pascal_unit_name(text: &str) -> Option<String> {
    let tokens = tokens(text);
    let declared = tokens
        .windows(2)
        .find(|two| two[0].eq_ignore_ascii_case("unit"))?;
    Some(declared[1].to_lowercase())
}

pub fn is_pascal_unit(text: &str) -> bool {
    text.lines()
        .any(|line| line.trim_start().to_lowercase().starts_with("unit "))
}
