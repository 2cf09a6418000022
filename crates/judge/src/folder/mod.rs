//! Reads a plain folder: which files are cases, and which are their answers.
//!
//! ```text
//! layout ─ survey ─▶ listings ─ pairing, words ─▶ pairs ─ audit ─▶ a draft
//! ```

mod audit;
mod layout;
mod listing;
mod own_files;
mod pairing;
mod settings_files;
mod statement;
mod survey;
mod word_pairing;

pub use crate::names::{Role, generated_name};
pub use layout::Layout;
pub use own_files::{
    GRADEBOOK_FILE, REPORT_HEADER, RESULTS_FILE, RESULTS_HEADER, RUNS_FILE, SCORES_FILE,
    SHARD_FILE, SIMILAR_FILE, STUDENTS_FILE,
};
pub use own_files::{is_report, is_results_file};
pub use settings_files::SettingsFiles;
pub use statement::statement_files;

use crate::problem::Draft;
use pairing::Pairing;
use survey::Survey;

/// The cases of `layout` as one task, with no settings yet. There may be none.
pub fn read(layout: &Layout) -> Draft {
    let survey = Survey::take(layout);
    let mut pairing = Pairing::by_names(&survey, layout);
    pairing.pair_by_words();
    audit::draft(&pairing)
}
