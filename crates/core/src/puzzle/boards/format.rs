//! How the boards of a built-in puzzle are written, and a fast path for clean files.

use arrayvec::ArrayVec;

use super::Board;
use crate::puzzle::layout::{Count, Layout};
use crate::puzzle::rules::{Departure, Parsed};
use crate::text::{Alphabet, Place, ReadError};

/// How a puzzle's boards are written.
pub(in crate::puzzle) struct Format {
    pub(in crate::puzzle) side: usize,
    pub(in crate::puzzle) alphabet: Alphabet,
    /// How many cells of a board hold each symbol.
    pub(in crate::puzzle) pieces: &'static [usize],
    pub(in crate::puzzle) count: Count,
    /// The value of an empty cell.
    pub(in crate::puzzle) blank: u8,
    /// The most boards that the statement allows in a file.
    pub(in crate::puzzle) most_boards: usize,
    /// Whether a generated board is written on one line. Both forms are always read.
    pub(in crate::puzzle) one_line: bool,
}

impl Format {
    pub(super) fn layout(&self) -> Layout<'_> {
        Layout {
            alphabet: &self.alphabet,
            area: self.side * self.side,
            columns: self.side,
            pieces: self.pieces,
            count: self.count,
            group: 1,
            most: Some(self.most_boards),
            expects_runs: !self.one_line,
        }
    }
}

pub(super) fn parse<B: Board>(text: &str) -> Result<Parsed, ReadError> {
    read_clean::<B>(text).map_or_else(|| read::<B>(text), Ok)
}

fn read<B: Board>(text: &str) -> Result<Parsed, ReadError> {
    let file = B::FORMAT.layout().read(text)?;
    let boards = file
        .boards()
        .map(|(cells, _)| B::from_cells(cells))
        .collect();
    Ok(file.into_parsed(super::boxed(boards)))
}

/// The fast path, for the commonest files: boards with no count, just as gridjudge writes them.
fn read_clean<B: Board>(text: &str) -> Option<Parsed> {
    let (format, area) = (B::FORMAT, B::FORMAT.side.pow(2));
    let width = if format.one_line { area } else { format.side };
    let (lines, length) = (area / width, area / width * (width + 1));
    if format.count == Count::Usual || text.is_empty() || !text.len().is_multiple_of(length) {
        return None;
    }
    let board = |text: &[u8]| {
        let mut cells = ArrayVec::<u8, 64>::new();
        for line in text.chunks(width + 1) {
            for symbol in line.strip_suffix(b"\n")?.iter().map(|&it| char::from(it)) {
                let value = format.alphabet.value(symbol);
                cells.push(value.filter(|&it| format.alphabet.symbol(it) == symbol)?);
            }
        }
        format.layout().check_pieces(&cells, Place::START).ok()?;
        Some(B::from_cells(&cells))
    };
    let boards: Vec<B> = text
        .as_bytes()
        .chunks(length)
        .map(board)
        .collect::<Option<_>>()?;
    let past_the_last = Place {
        line: (format.most_boards * lines + 1) as u32,
        column: 1,
    };
    Some(Parsed {
        departure: (boards.len() > format.most_boards)
            .then(|| (past_the_last, Departure::more_than(format.most_boards))),
        ..Parsed::clean(super::boxed(boards))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{eight::Eight, four::Four};

    /// Tries `clean` with each byte in turn replaced, and with each two exchanged.
    fn both_paths_agree_around<B: Board>(clean: &str) {
        assert!(read_clean::<B>(clean).is_some());
        for (place, byte) in (0..clean.len()).flat_map(|place| (0..128).map(move |it| (place, it)))
        {
            let (mut replaced, mut exchanged) =
                (clean.as_bytes().to_vec(), clean.as_bytes().to_vec());
            replaced[place] = byte;
            exchanged.swap(place, usize::from(byte) % clean.len());
            for text in [replaced, exchanged].map(|it| String::from_utf8(it).unwrap()) {
                let told = |it: Parsed| {
                    let departure = it.departure.map(|(place, how)| format!("{place}: {how}"));
                    (it.instance.text(), it.header_line, it.warnings, departure)
                };
                if let Some(fast) = read_clean::<B>(&text) {
                    assert_eq!(told(fast), told(read::<B>(&text).unwrap()));
                }
            }
        }
    }

    #[test]
    fn the_fast_path_takes_only_what_the_long_one_reads_alike() {
        for boards in 1..=3 {
            both_paths_agree_around::<Four>(&"BWBO\nWBWB\nBWBW\nWBWO\n".repeat(boards));
            both_paths_agree_around::<Eight>(&"283104765\n".repeat(boards));
        }
    }
}
