//! Single cases, as whole processes.

use std::fs;

use crate::measure::{gridjudge, race, row};

pub(crate) fn count() {
    for (side, limit) in [(1000, "none"), (100, "200")] {
        let rows = format!("{}\n", "0".repeat(side)).repeat(side);
        fs::write("open.in", format!("{side} {side} {limit}\n{rows}")).unwrap();
        let mut digits = 0;
        let [time] = race(
            5,
            [&mut || digits = gridjudge("solve open.in --answer count").trim().len()],
        );
        let work = format!("`count` on an open {side}×{side} grid, limit {limit}");
        row(&work, time, None, &format!("{digits} digits"));
    }
}

pub(crate) fn startup() {
    for sample in [
        "four/sample",
        "soldier/classic",
        "eight/sample",
        "knights/sample",
    ] {
        fs::copy(
            format!("{}/cases/{sample}.in", env!("CARGO_MANIFEST_DIR")),
            "sample.in",
        )
        .unwrap();
        let [ours, bare] = race(
            101,
            [&mut || _ = gridjudge("solve sample.in"), &mut || {
                _ = gridjudge("--version")
            }],
        );
        let more = format!(
            "{:.1} ms more",
            ours.saturating_sub(bare).as_secs_f64() * 1000.0
        );
        row(
            &format!("`solve` on `cases/{sample}.in`"),
            ours,
            Some(("`gridjudge --version`", bare)),
            &more,
        );
    }
}
