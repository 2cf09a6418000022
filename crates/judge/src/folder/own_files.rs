//! The CSV files that gridjudge writes. One of them among the cases is not a case.

use std::path::Path;

use crate::files::read_start;
use crate::text::decode;

/// The first line of `check`'s report.
pub const REPORT_HEADER: &str = "case,puzzle,verdict,expected,actual,time_ms,memory_kb,detail";
/// The first line of a class's results.
pub const RESULTS_HEADER: &str = "submission,task,case,verdict,score,time_ms,memory_kb,detail";

/// The names of the files in a folder of marks. Only a shard has the last.
pub const RESULTS_FILE: &str = "results.csv";
pub const SCORES_FILE: &str = "scores.csv";
pub const STUDENTS_FILE: &str = "students.csv";
pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const SIMILAR_FILE: &str = "similar.csv";
pub const RUNS_FILE: &str = "details/runs.bin";
pub const SHARD_FILE: &str = "shard.json";

pub fn is_results_file(path: &Path) -> bool {
    starts_with(path, RESULTS_HEADER)
}

/// Whether gridjudge wrote the CSV file at `path`.
pub fn is_report(path: &Path) -> bool {
    let is_of_marks = [
        RESULTS_FILE,
        SCORES_FILE,
        STUDENTS_FILE,
        GRADEBOOK_FILE,
        SIMILAR_FILE,
    ]
    .iter()
    .any(|it| path.ends_with(it));
    starts_with(path, REPORT_HEADER)
        || (is_of_marks && is_results_file(&path.with_file_name(RESULTS_FILE)))
}

fn starts_with(path: &Path, header: &str) -> bool {
    path.is_file()
        && read_start(path, 128).is_ok_and(|start| decode(&start).text.starts_with(header))
}
