//! The ICPC package of Kattis and DOMjudge. The versions legacy, 2023-07-draft and 2025-09 are
//! read. Legacy is written, or the draft for a task that legacy cannot hold.
//!
//! ```text
//! read:   metadata, jury, groups ─ tree (legacy) or scoring (2025-09) ─ expectations ─▶ package
//! write:  upload ─ folders, adapter ─▶ entries of a zip
//! ```

mod adapter;
mod entries;
mod expectations;
mod flags;
mod flat_layout;
mod folders;
mod grading;
mod groups;
mod include;
mod jury;
mod metadata;
mod read;
mod scoring;
mod statement;
mod tree;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// The files that hold a package's settings: three for the problem, and two for a group of cases.
pub(super) const SETTINGS_FILES: [&str; 5] = [
    PROBLEM_FILE,
    DOMJUDGE_FILE,
    TIME_FILE,
    GROUP_FILES[0],
    GROUP_FILES[1],
];
const PROBLEM_FILE: &str = "problem.yaml";
const DOMJUDGE_FILE: &str = "domjudge-problem.ini";
const TIME_FILE: &str = ".timelimit";
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// The one `special_compare` that every DOMjudge server has. It allows an error of 1e-7.
const STOCK_FLOAT: &str = "float";
