//! `check` on many small files.

use std::path::PathBuf;
use std::{fs, thread};

use indicatif::HumanCount;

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

pub(crate) fn usual() {
    write_cases(0..100_000, "expected");
    against_reading(100_000, 9);
}

pub(crate) fn scale() {
    for counts in [0, 10_000, 100_000, 1_000_000].windows(2) {
        write_cases(counts[0]..counts[1], "expected");
        against_reading(counts[1], 3);
    }
}

fn against_reading(cases: usize, rounds: usize) {
    let mut floor = || {
        thread::scope(|scope| {
            scope.spawn(|| list_and_read("cases"));
            list_and_read("expected");
        });
    };
    let [ours, floor] = race(rounds, [&mut || _ = gridjudge("check -j 2"), &mut floor]);
    let work = format!("`check` on {} one-board cases", HumanCount(cases as u64));
    let against = ("two threads that list and read the files", floor);
    let result = format!("{}, {} MiB", share(ours, floor), peak_memory("check -j 2"));
    row(&work, ours, Some(against), &result);
}
