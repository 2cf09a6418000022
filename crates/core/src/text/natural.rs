//! The order of names: numbers by value, and a folder's files together.

use std::cmp::Ordering;

use rayon::prelude::*;

/// A total order, in which `2` is before `10`, and `07` just before `7`.
pub fn compare(a: &str, b: &str) -> Ordering {
    compare_bytes(a.as_bytes(), b.as_bytes())
}

fn compare_bytes(a: &[u8], b: &[u8]) -> Ordering {
    // Skip what is the same, but not into the middle of a number.
    let same = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let same = same
        - a[..same]
            .iter()
            .rev()
            .take_while(|c| c.is_ascii_digit())
            .count();
    parts(&a[same..])
        .cmp(parts(&b[same..]))
        .then_with(|| a.cmp(b))
}

/// Sorts by [`compare`] on all threads.
pub fn sort<T: Sync>(items: &mut Vec<T>, name: impl Fn(&T) -> &[u8] + Sync) {
    let Some(order) = order_of(items.len(), &|index| name(&items[index])) else {
        return;
    };
    let mut unsorted: Vec<Option<T>> = std::mem::take(items).into_iter().map(Some).collect();
    items.reserve(order.len());
    items.extend(order.iter().filter_map(|&index| unsorted[index].take()));
}

/// The indexes of `count` names in their order, or `None` if they are in order already. Most pairs
/// are told apart by one integer each.
fn order_of<'a>(count: usize, name: &(dyn Fn(usize) -> &'a [u8] + Sync)) -> Option<Vec<usize>> {
    let in_full = |a: usize, b: usize| compare_bytes(name(a), name(b));
    if (1..count)
        .into_par_iter()
        .all(|next| in_full(next - 1, next).is_le())
    {
        return None;
    }
    let keyed = |index| (beginning(name(index)), index);
    let mut order: Vec<((u64, u64), usize)> = (0..count).into_par_iter().map(keyed).collect();
    order.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| in_full(a.1, b.1)));
    Some(order.into_iter().map(|(_, index)| index).collect())
}

/// The first parts of a name, packed so that a smaller integer means an earlier name.
fn beginning(name: &[u8]) -> (u64, u64) {
    let mut packed = [0; 16];
    let mut free = packed.iter_mut();
    let mut push = |byte| free.next().map(|place| *place = byte);
    parts(name).try_for_each(|part| {
        push(part.rank)?;
        if part.rank == b'0' {
            push(u8::try_from(part.length).unwrap_or(u8::MAX))?;
            (part.length < u8::MAX.into()).then_some(())?;
        }
        part.digits.iter().try_for_each(|&digit| push(digit))
    });
    let packed = u128::from_be_bytes(packed);
    ((packed >> 64) as u64, packed as u64)
}

/// A character, or a whole number, which ranks among characters as a digit does.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Part<'a> {
    rank: u8,
    length: usize,
    digits: &'a [u8],
}

fn parts(name: &[u8]) -> impl Iterator<Item = Part<'_>> {
    name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
        .map(|run| {
            let (rank, digits) = match run[0] {
                b'/' => (0, &run[..0]),
                b'0'..=b'9' => (b'0', &run[run.iter().take_while(|&&d| d == b'0').count()..]),
                other => (other, &run[..0]),
            };
            Part {
                rank,
                length: digits.len(),
                digits,
            }
        })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_go_by_value_and_folders_stay_together() {
        let ordered = [
            "0.in",
            "2.in",
            "07.in",
            "7.in",
            "10.in",
            "19.in",
            "100.in",
            "99999999999999999999999.in",
            "a/2/z.in",
            "a/10/a.in",
            "a-b.in",
            "a.in",
            "a1.in",
        ];
        for step in 1..ordered.len() {
            let mut mixed = (0..13).map(|i| ordered[(5 + i * step) % 13]).collect();
            super::sort(&mut mixed, |name| name.as_bytes());
            assert_eq!(mixed, ordered);
        }
        for (i, a) in ordered.iter().enumerate() {
            for (j, b) in ordered.iter().enumerate() {
                assert_eq!(super::compare(a, b), i.cmp(&j), "{a} and {b}");
            }
        }
    }
}
