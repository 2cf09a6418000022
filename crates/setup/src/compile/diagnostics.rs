//! What a compiler said, cut down to what its author needs.

use super::bundle::{Bundle, SourceFile};
use crate::text::cut;
use crate::text::shown;

const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 240;

/// The lines from the first error on, without the warnings before it.
pub(super) fn first_errors(said: &str) -> String {
    let lines: Vec<&str> = said
        .lines()
        .filter(|line| !line.trim().is_empty())
        .collect();
    let is_error = |line: &&str| {
        [
            "error: ",
            "error[",
            ") Error: ",
            ") Fatal: ",
            "undefined reference",
            "multiple definition",
            "ld: cannot ",
            "ld.exe: cannot ",
            "relocation truncated",
        ]
        .iter()
        .any(|mark| line.contains(mark))
    };
    let first = lines.iter().position(is_error).unwrap_or(0);
    lines[first..]
        .iter()
        .take(MOST_LINES)
        .map(|line| cut(line, LONGEST_LINE))
        .collect::<Vec<_>>()
        .join("\n")
}

/// The one line of `first_errors` that says most. Python names its error only at the end.
pub fn headline(errors: &str) -> &str {
    // A linker's and Pascal's last line only say that there were errors, and Go's first names the package.
    let is_telling = |line: &&str| {
        !line.starts_with("collect2")
            && !line.starts_with("# ")
            && !line.ends_with("error exitcode")
    };
    let mut lines = errors.lines().filter(is_telling);
    let is_error = |line: &&str| {
        ["error", "Error", "Fatal: "]
            .iter()
            .any(|it| line.contains(it))
    };
    let named = lines.clone().find(is_error);
    named.or(lines.next()).unwrap_or(errors)
}

/// `errors` without the lines that they quote from the `graders`, which may hold the hidden cases.
pub(super) fn without_quotes_of(errors: &str, graders: &[SourceFile]) -> String {
    let is_quoted = |line: &str| {
        // GCC puts the number of the line before it.
        let code = line.split_once(" | ").map_or(line, |(_, code)| code);
        let code = code.trim().trim_end_matches('…').as_bytes();
        let is_in = |file: &SourceFile| memchr::memmem::find(&file.bytes, code).is_some();
        !code.is_empty() && graders.iter().any(is_in)
    };
    let kept = errors.lines().filter(|line| !is_quoted(line));
    kept.collect::<Vec<_>>().join("\n")
}

/// Puts the author's name for the main file in place of the one that it was built under.
pub(super) fn retitled(errors: &str, bundle: &Bundle) -> String {
    let built_as = bundle
        .files
        .first()
        .map(|file| shown(&file.name))
        .unwrap_or_default();
    errors
        .replace(&format!("./{built_as}"), &built_as)
        .replace(&built_as, &bundle.title)
}

/// The first of a C or C++ compiler's warnings that often explains a failure.
pub(super) fn telling_warning(said: &str) -> Option<&str> {
    const KINDS: [&str; 7] = [
        "return-type",
        "format=",
        "overflow",
        "div-by-zero",
        "aggressive-loop-optimizations",
        "return-local-addr",
        "int-conversion",
    ];
    let is_telling = |line: &&str| {
        line.contains(": warning: ")
            && KINDS
                .iter()
                .any(|kind| line.ends_with(&format!("[-W{kind}]")))
    };
    said.lines()
        .find(is_telling)
        .and_then(|line| line.rsplit_once(" [-W"))
        .map(|(warning, _)| warning)
}
