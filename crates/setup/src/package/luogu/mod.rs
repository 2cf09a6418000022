//! Luogu's test data: a flat folder of numbered cases, with `config.yml`.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

const CONFIG: &str = "config.yml";

/// The checker, or the interactor if there is a [`LIBRARY`].
const CHECKER: &str = "checker.cpp";

/// It is linked into the solution. An empty one leaves the solution to talk with the interactor.
const LIBRARY: &str = "interactive_lib.cpp";

/// The rule of a subtask is set on the site and has no key. So it is kept in a comment that starts
/// like this, as in `# subtask 1: min`.
const RULE_COMMENT: &str = "# subtask ";
