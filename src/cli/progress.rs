//! The progress bars, on standard error and only on a terminal.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use gridjudge::batch::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::Stream;

/// Where `bless` keeps what it replaces.
static BACKUP: OnceLock<PathBuf> = OnceLock::new();

/// For a run that ends early, and so prints no summary.
pub(super) fn tell_of_backup() {
    if let Some(folder) = BACKUP.get() {
        let folder = folder.display();
        Stream::warn([&format!(
            "the answers that were replaced so far are saved in {folder}"
        )]);
    }
}

/// It clears itself when it is dropped.
pub(super) struct Bar {
    /// What it counts, in the plural.
    unit: &'static str,
    bar: RwLock<Option<ProgressBar>>,
}

impl Bar {
    pub(super) fn of(unit: &'static str) -> Self {
        let bar = RwLock::default();
        Self { unit, bar }
    }
}

impl Progress for Bar {
    fn start(&self, total: Option<u64>) {
        let unit = self.unit;
        let template = match total {
            Some(_) => format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"),
            None => format!("{{spinner}} {{human_pos}} {unit} tried in {{elapsed}}"),
        };
        *self.bar.write().unwrap_or_else(PoisonError::into_inner) = shown(total, &template);
    }

    fn advance(&self) {
        if let Ok(Some(bar)) = self.bar.read().as_deref() {
            bar.inc(1);
        }
    }

    fn saves_in(&self, folder: &Path) {
        let _ = BACKUP.set(folder.to_owned());
    }
}

/// Shows how far the build of a large table has come, from 0 to 1.
pub(super) fn table_built(done: f64) {
    const STEPS: u64 = 1000;
    static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    let template = "{wide_bar} building a table, once: {percent}%";
    *bar = (done < 1.0)
        .then(|| bar.take().or_else(|| shown(Some(STEPS), template)))
        .flatten();
    bar.iter()
        .for_each(|bar| bar.set_position((done * STEPS as f64) as u64));
}

fn shown(total: Option<u64>, template: &str) -> Option<ProgressBar> {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let bar = || {
        total
            .map_or_else(ProgressBar::no_length, ProgressBar::new)
            .with_style(style)
    };
    io::stderr()
        .is_terminal()
        .then(|| bar().with_finish(ProgressFinish::AndClear))
}
