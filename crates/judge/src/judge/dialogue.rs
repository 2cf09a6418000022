//! What an interactor and a solution said to each other, line by line.

use std::collections::VecDeque;

use super::evidence::Excerpt;
use crate::exec::Speaker;
use crate::text::cut;

/// The lines that are kept from the start, and from the end, where a run goes wrong.
const FIRST_LINES: usize = 6;
const LAST_LINES: usize = 12;
const LONGEST_LINE: usize = 100;

#[derive(Default)]
pub(super) struct Dialogue {
    /// Each with its line end, unless it has none yet.
    lines: VecDeque<(Speaker, Vec<u8>)>,
    left_out: u64,
}

impl Dialogue {
    pub(super) fn add(&mut self, speaker: Speaker, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            let goes_on =
                |(last, line): &(Speaker, Vec<u8>)| *last == speaker && !line.ends_with(b"\n");
            if !self.lines.back().is_some_and(goes_on) {
                self.lines.push_back((speaker, Vec::new()));
            }
            if let Some((_, line)) = self.lines.back_mut() {
                let room = (4 * LONGEST_LINE + 1).saturating_sub(line.len());
                line.extend(piece.iter().take(room));
                line.extend((room < piece.len() && piece.ends_with(b"\n")).then_some(b'\n'));
            }
            if self.lines.len() > FIRST_LINES + LAST_LINES {
                self.lines.remove(FIRST_LINES);
                self.left_out += 1;
            }
        }
    }

    pub(super) fn excerpt(&self, most_bytes: usize) -> Excerpt {
        let mut text = String::new();
        for (index, (speaker, line)) in self.lines.iter().enumerate() {
            if index == FIRST_LINES && self.left_out > 0 {
                text += &format!("… {} more\n", self.left_out);
            }
            let name = match speaker {
                Speaker::Host => "judge:  ",
                Speaker::Guest => "program:",
            };
            let line = String::from_utf8_lossy(line.trim_ascii_end());
            text += &format!("{name} {}\n", cut(&line, LONGEST_LINE));
        }
        Excerpt::of(text.as_bytes(), most_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_are_joined_into_lines_and_a_long_talk_keeps_both_ends() {
        let mut dialogue = Dialogue::default();
        dialogue.add(Speaker::Host, b"1");
        dialogue.add(Speaker::Host, b"0\n");
        for turn in 0..100 {
            dialogue.add(Speaker::Guest, format!("? {turn}\n").as_bytes());
        }
        let text = dialogue.excerpt(1 << 10).text;
        assert!(text.starts_with("judge:   10\nprogram: ? 0\n"), "{text}");
        assert!(
            text.contains("? 4\n… 83 more\nprogram: ? 88\n") && text.ends_with("? 99\n"),
            "{text}"
        );
    }
}
