//! Finds, in what a program printed as it failed, the exception and the line of its author's.

use crate::text::cut;

const LONGEST_CAUSE: usize = 240;

/// A source file under the name that it was built with, and under its author's.
#[derive(Clone, Debug)]
pub(super) struct FileName {
    pub(super) built: String,
    pub(super) own: String,
}

/// Such as `ZeroDivisionError: division by zero at a.py:3`, if a runtime has reported an error.
pub(super) fn explain(stderr: &str, files: &[FileName]) -> Option<String> {
    let lines: Vec<&str> = stderr.lines().collect();
    let traceback = lines
        .iter()
        .rposition(|line| line.starts_with("Traceback (most recent"));
    let (cause, place) = match traceback {
        // Python lists the innermost call last, and then the exception.
        Some(start) => {
            let cause = lines[start + 1..]
                .iter()
                .find(|line| !line.starts_with(' '))?;
            (
                (*cause).to_owned(),
                lines[start..]
                    .iter()
                    .rev()
                    .find_map(|line| place_in(line, files)),
            )
        }
        None => {
            let next = |index: usize| lines.get(index + 1).map_or("", |line| line.trim());
            let mut causes = lines.iter().enumerate();
            let first = causes.find_map(|(index, line)| cause_in(line, next(index)))?;
            // Java wraps one exception in another, and prints the innermost last.
            let inner = lines
                .iter()
                .rev()
                .find_map(|it| it.strip_prefix("Caused by: "));
            let cause = inner.map_or(first, str::to_owned);
            (cause, lines.iter().find_map(|line| place_in(line, files)))
        }
    };
    let cause = cut(cause.trim(), LONGEST_CAUSE);
    Some(place.map_or(cause.to_string(), |place| format!("{cause} at {place}")))
}

/// The error that `line` reports. Some runtimes go on in the `next` line.
fn cause_in(line: &str, next: &str) -> Option<String> {
    let after = |mark: &str| Some(line.split_once(mark)?.1);
    let first_word = line.split([':', ' ']).next().unwrap_or_default();
    Some(
        if let Some(thrown) = after("after throwing an instance of ") {
            let what = next
                .strip_prefix("what():")
                .map_or(String::new(), |what| format!(": {}", what.trim()));
            thrown.trim_matches('\'').to_owned() + &what
        } else if let Some(fault) = after("ERROR: AddressSanitizer: ") {
            fault.split(" on ").next()?.split(':').next()?.to_owned()
        } else if let Some(condition) = after(": Assertion ") {
            format!("assertion {}", condition.trim_end_matches('.'))
        } else if line.starts_with("thread '") && line.contains(" panicked at ") {
            format!("panic: {next}")
        } else if line.starts_with("Exception in thread ") {
            after("\" ")?.to_owned()
        } else if line.starts_with("Runtime error ") {
            let error = line.split(" at ").next()?;
            pascal_meaning(error).map_or(error.to_owned(), |it| format!("{error}: {it}"))
        } else if let Some(thrown) = next
            .strip_prefix("(Use `node --trace-uncaught")
            .and(Some(line))
        {
            format!("uncaught {thrown}")
        } else if line.starts_with("panic: ")
            || line.starts_with("fatal error: ")
            || (first_word.ends_with("Error") && line.contains(": "))
        {
            line.to_owned()
        } else {
            after(": runtime error: ")?.to_owned()
        },
    )
}

/// What Free Pascal's `Runtime error N` stands for.
fn pascal_meaning(error: &str) -> Option<&'static str> {
    Some(match error.rsplit(' ').next()?.parse().ok()? {
        2 => "file not found",
        106 => "the input is no number",
        200 => "division by zero",
        201 => "index or value out of range",
        202 => "stack overflow",
        205 | 215 => "arithmetic overflow",
        207 => "invalid floating-point operation",
        216 => "invalid memory access",
        _ => return None,
    })
}

/// Whether an `exception` of Python or Node says that a module is absent, other than one named by its path.
pub fn is_of_a_missing_library(exception: &str) -> bool {
    let marks = [
        "ModuleNotFoundError: No module named '",
        "Cannot find module '",
        "Cannot find package '",
    ];
    let mut names = marks.iter().filter_map(|mark| exception.split_once(mark));
    names.any(|(_, name)| !name.starts_with(['.', '/']))
}

/// `FILE:LINE`, if `line` names a line in one of `files`.
fn place_in(line: &str, files: &[FileName]) -> Option<String> {
    files.iter().find_map(|file| {
        let (before, after) = line.split_once(&file.built)?;
        let after = after
            .strip_prefix(':')
            .or(after.strip_prefix("\", line "))?;
        let number = after
            .split(|c: char| !c.is_ascii_digit())
            .next()
            .filter(|it| !it.is_empty())?;
        let is_whole_name = !before.ends_with(|c: char| c.is_alphanumeric() || c == '_');
        is_whole_name.then(|| format!("{}:{number}", file.own))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exception_and_the_innermost_own_line_are_found() {
        for (built, stderr, told) in [
            (
                "solution.py",
                "Traceback (most recent call last):\n  File \"/t/solution.py\", line 9, in <module>\n    f()\n  File \"/t/solution.py\", line 2, in f\n  File \"/usr/lib/x.py\", line 70\nKeyError: 3",
                "KeyError: 3 at own:2",
            ),
            (
                "Main.java",
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat Main.main(Main.java:4)",
                "java.util.NoSuchElementException at own:4",
            ),
            (
                "Main.java",
                "Exception in thread \"main\" java.lang.ExceptionInInitializerError\nCaused by: java.lang.ArithmeticException\n\tat Main.<clinit>(Main.java:2)",
                "java.lang.ArithmeticException at own:2",
            ),
            (
                "solution.go",
                "fatal error: all goroutines are asleep - deadlock!\n\nmain.main()\n\t/t/solution.go:4 +0x2c",
                "fatal error: all goroutines are asleep - deadlock! at own:4",
            ),
            (
                "solution.js",
                "/t/solution.js:1\nthrow 'bad'\n^\nbad\n(Use `node --trace-uncaught ...` to show where)",
                "uncaught bad at own:1",
            ),
            (
                "solution.pas",
                "Runtime error 200 at $0000000000401099",
                "Runtime error 200: division by zero",
            ),
            (
                "solution.rs",
                "\nthread 'main' (7) panicked at ./solution.rs:3:5:\nattempt to divide by zero",
                "panic: attempt to divide by zero at own:3",
            ),
            (
                "solution.c",
                "./solution.c:5:9: runtime error: index 7 out of bounds",
                "index 7 out of bounds at own:5",
            ),
            (
                "solution.cpp",
                "terminate called after throwing an instance of 'std::out_of_range'\n  what():  map::at",
                "std::out_of_range: map::at",
            ),
        ] {
            let files = [FileName {
                built: built.to_owned(),
                own: "own".to_owned(),
            }];
            assert_eq!(explain(stderr, &files).as_deref(), Some(told));
        }
        assert_eq!(explain("debugging: 5\n", &[]), None);
    }
}
