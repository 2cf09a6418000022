//! Notices entries that are taken as several students, but may be one's in a layout that is not known.

use std::collections::BTreeMap;

use super::decoration::Decoration;
use super::file::Kind;
use super::scan::Entry;
use crate::text::is_one_of;

/// What the files of one program, or its attempts, are called.
const PART_WORDS: &str =
    "main util utils helper helpers lib attempt try version v copy final new old late resubmit";
/// A shorter number may be that of a week or a task.
const SHORTEST_ID: usize = 4;

/// A warning about the first two such `entries`.
pub(super) fn parted(mut entries: Vec<&Entry>) -> Option<String> {
    let is_header =
        |entry: &Entry| entry.is_loose && entry.files.iter().any(|it| it.kind == Kind::Header);
    entries.retain(|it| it.may_be_student() || is_header(it));
    let names: Vec<Vec<&str>> = entries
        .iter()
        .map(|it| {
            it.stem
                .split(|it: char| !it.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .collect()
        })
        .collect();
    // What all names start with, such as `lab_3`, is nobody's own. With two names, that cannot be told.
    let is_shared = |&at: &usize| {
        names.len() > 2
            && names
                .iter()
                .all(|it| it.len() > at + 1 && it[at] == names[0][at])
    };
    let start = (0..).take_while(is_shared).count();
    let mut by_owner: BTreeMap<&str, Vec<(&Entry, &[&str])>> = BTreeMap::new();
    for (entry, (owner, rest)) in entries
        .iter()
        .zip(&names)
        .filter_map(|(entry, name)| Some((entry, name[start..].split_first()?)))
    {
        by_owner.entry(owner).or_default().push((entry, rest));
    }
    let mut pairs: BTreeMap<[&[&str]; 2], usize> = BTreeMap::new();
    for own in by_owner.values().filter(|it| it.len() > 1) {
        *pairs.entry([own[0].1, own[1].1]).or_default() += 1;
    }
    let is_part = |word: &&str| {
        is_one_of(
            word.trim_end_matches(|it: char| it.is_ascii_digit()),
            PART_WORDS,
        )
    };
    let are_one = |owner: &str, [(one, first), (other, second)]: [(&Entry, &[&str]); 2]| {
        let is_copy = |plain: &[&str], numbered: &[&str]| matches!(numbered.strip_prefix(plain), Some([number]) if number.parse::<u8>().is_ok());
        let has_id =
            owner.bytes().filter(u8::is_ascii_digit).count() >= SHORTEST_ID && by_owner.len() > 1;
        one.stem != other.stem
            && (has_id
                || is_header(one)
                || is_header(other)
                || is_copy(first, second)
                || is_copy(second, first)
                || first.iter().chain(second).any(is_part)
                    && first.first() != second.first()
                    && owner.len() > 1
                || pairs.get(&[first, second]).is_some_and(|&it| it > 1))
    };
    let by_words = by_owner.iter().find_map(|(owner, own)| {
        own.windows(2)
            .find(|two| are_one(owner, [two[0], two[1]]))
            .map(|two| [two[0].0, two[1].0])
    });
    let [one, other] = like_canvas(&entries).or(by_words)?.map(|it| &it.label);
    Some(format!(
        "{one} and {other} are taken as two students; if one student wrote both, move them into a folder named after that student"
    ))
}

/// Two that would be one student's on Canvas, in a folder that cannot be its download.
fn like_canvas<'a>(entries: &[&'a Entry]) -> Option<[&'a Entry; 2]> {
    let mut first = BTreeMap::new();
    entries.iter().find_map(|&entry| {
        let owner = Decoration::of(&entry.name)
            .filter(Decoration::is_canvas)?
            .owner;
        Some([first.insert((owner.name, owner.id), entry)?, entry])
    })
}
