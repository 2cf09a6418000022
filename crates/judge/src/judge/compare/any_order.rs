//! Comparing a count, and below it a list whose lines may come in any order.

use rustc_hash::FxHashMap;

use super::difference::{Difference, Line};

pub(super) fn difference(expected: &[u8], actual: &[u8]) -> Option<Difference> {
    let differ = |wanted: Option<(u64, &[u8])>, given: Option<(u64, &[u8])>| {
        Difference::new(wanted.map(Line::whole), given.map(Line::whole))
    };
    let (wanted, given) = (lines(expected).next(), lines(actual).next());
    if wanted != given {
        return Some(differ(wanted, given));
    }
    let mut owed: FxHashMap<&[u8], usize> = FxHashMap::default();
    for (_, item) in lines(expected).skip(1) {
        *owed.entry(item).or_default() += 1;
    }
    let mut surplus = None;
    for line @ (_, item) in lines(actual).skip(1) {
        match owed.get_mut(item) {
            Some(count @ 1..) => *count -= 1,
            _ => surplus = surplus.or(Some(line)),
        }
    }
    let lacking = lines(expected).skip(1).find(|(_, item)| owed[item] > 0);
    (lacking.is_some() || surplus.is_some()).then(|| differ(lacking, surplus))
}

fn lines(text: &[u8]) -> impl Iterator<Item = (u64, &[u8])> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    (1..).zip(lines.map(<[u8]>::trim_ascii_end))
}
