//! `check` on many small files.

use std::path::PathBuf;
use std::{fs, thread};

use crate::measure::{gridjudge, peak_memory, race, row, share};
use crate::oracle::{self, four};

/// Writes one-board cases with their answers, spread over all boards.
pub(crate) fn write_cases(numbers: std::ops::Range<usize>, answers: &str) {
    let boards = four::all();
    ["cases", answers]
        .iter()
        .try_for_each(fs::create_dir_all)
        .unwrap();
    for number in numbers {
        let board = boards[number * 7919 % boards.len()];
        fs::write(format!("cases/{number}.in"), oracle::file([&board])).unwrap();
        fs::write(
            format!("{answers}/{number}.out"),
            format!("{}\n", four::answer(board)),
        )
        .unwrap();
    }
}

fn list_and_read(folder: &str) {
    let paths: Vec<PathBuf> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.iter().for_each(|path| _ = fs::read(path).unwrap());
}

pub(crate) fn against_reading() {
    write_cases(0..100_000, "expected");
    let mut floor = || {
        thread::scope(|scope| {
            scope.spawn(|| list_and_read("cases"));
            list_and_read("expected");
        });
    };
    let [ours, floor] = race(9, [&mut || _ = gridjudge("check -j 2"), &mut floor]);
    let result = format!("{}, {} MiB", share(ours, floor), peak_memory("check -j 2"));
    let against = ("two threads that list and read the 200,000 files", floor);
    row(
        "`check` on 100,000 one-board cases",
        ours,
        Some(against),
        &result,
    );
}

pub(crate) fn scale() {
    let mut written = 0;
    for (count, label) in [
        (10_000, "10,000"),
        (100_000, "100,000"),
        (1_000_000, "1,000,000"),
    ] {
        write_cases(written..count, "expected");
        written = count;
        let [time] = race(3, [&mut || _ = gridjudge("check -j 2")]);
        let each = time.as_secs_f64() * 1e6 / count as f64;
        let result = format!("{each:.1} µs a case, {} MiB", peak_memory("check -j 2"));
        row(&format!("`check` on {label} cases"), time, None, &result);
    }
}
