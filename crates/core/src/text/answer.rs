//! From an answer file as it was saved to the answer in it.

use super::lines::{Kind, Lines};
use super::{ReadError, decode_strictly};

/// The answer with LF line ends, and without indentation, trailing spaces, comments, code fences
/// or blank lines around it.
pub fn clean_answer(bytes: &[u8]) -> Result<String, ReadError> {
    let text = decode_strictly(bytes)?;
    let mut answer = String::with_capacity(text.len() + 1);
    let mut blank_lines = 0;
    for line in Lines::new(&text) {
        match line.kind {
            Kind::Comment => {}
            Kind::Blank => blank_lines += usize::from(!answer.is_empty()),
            Kind::Content => {
                answer.extend(std::iter::repeat_n('\n', std::mem::take(&mut blank_lines)));
                answer.push_str(line.text);
                answer.push('\n');
            }
        }
    }
    Ok(answer)
}
