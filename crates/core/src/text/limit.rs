//! Titles that may be meant as a limit on the moves, which skipping them would lose.

use super::lines::Line;

/// `limit 7`, `深度限制 7`.
pub(super) fn is_named(title: &Line) -> bool {
    mentions(title, &["limit", "限制", "上限"])
}

/// `depth 7`, `max 7 moves`, `k = 7`: harmless above a board, but not above a grid with a limit.
pub(super) fn is_hinted(title: &Line) -> bool {
    let has_value = title.folded().any(|c| c.is_ascii_digit()) || mentions(title, &["none"]);
    let unspaced: Vec<char> = title.folded().filter(|&c| c != ' ').collect();
    let assigns = unspaced
        .windows(2)
        .any(|w| w[0] == '=' && w[1].is_ascii_digit());
    assigns || (has_value && mentions(title, &["depth", "max", "move", "step", "深度", "步"]))
}

fn mentions(title: &Line, keywords: &[&str]) -> bool {
    let text = title.words().join(" ");
    keywords.iter().any(|keyword| text.contains(keyword))
}
