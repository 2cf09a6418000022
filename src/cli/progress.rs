//! The progress bar, on standard error and only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;

use gridjudge::batch::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// It clears itself when it is dropped.
pub(super) struct Bar(OnceLock<ProgressBar>);

impl Bar {
    pub(super) fn new() -> Self {
        Self(OnceLock::new())
    }
}

impl Progress for Bar {
    fn start(&self, total: Option<u64>) {
        if !io::stderr().is_terminal() {
            return;
        }
        let (bar, template) = match total {
            Some(total) => (
                ProgressBar::new(total),
                "{wide_bar} {human_pos}/{human_len} cases, {eta} left",
            ),
            None => (
                ProgressBar::no_length(),
                "{spinner} {human_pos} cases passed in {elapsed}",
            ),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let _ = self
            .0
            .set(bar.with_style(style).with_finish(ProgressFinish::AndClear));
    }

    fn advance(&self) {
        if let Some(bar) = self.0.get() {
            bar.inc(1);
        }
    }
}
