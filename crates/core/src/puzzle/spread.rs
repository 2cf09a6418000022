//! Shares a number of cases out among answers.

/// How many of `count` cases each answer gets: as evenly as the answers' `capacities` allow. What
/// does not divide evenly goes to answers spaced over the range, starting with the last.
pub(super) fn spread(count: usize, capacities: &[usize]) -> Vec<usize> {
    let mut shares = even_shares(count, capacities);
    let left = (count - shares.iter().sum::<usize>()) as u64;
    let open = with_room(&shares, capacities);
    if let Some(last) = open.len().checked_sub(1) {
        let gaps = left.saturating_sub(1).max(1);
        for nth in 0..left {
            shares[open[last - (nth * last as u64 / gaps) as usize]] += 1;
        }
    }
    shares
}

/// The shares without what does not divide evenly among the answers that have room.
pub(super) fn even_shares(count: usize, capacities: &[usize]) -> Vec<usize> {
    let mut shares = vec![0; capacities.len()];
    let mut left = count;
    loop {
        let open = with_room(&shares, capacities);
        if open.is_empty() || left < open.len() {
            return shares;
        }
        let each = left / open.len();
        for index in open {
            let more = each.min(capacities[index] - shares[index]);
            shares[index] += more;
            left -= more;
        }
    }
}

fn with_room(shares: &[usize], capacities: &[usize]) -> Vec<usize> {
    (0..shares.len())
        .filter(|&index| shares[index] < capacities[index])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn shares_are_even_until_an_answer_runs_out() {
        assert_eq!(spread(6, &[9, 9, 9]), [2, 2, 2]);
        assert_eq!(spread(12, &[9, 1, 9]), [5, 1, 6]);
        assert_eq!(spread(12, &[2, 0, 3]), [2, 0, 3]);
    }

    #[test]
    fn a_few_cases_span_the_whole_range() {
        assert_eq!(spread(3, &[9; 7]), [1, 0, 0, 1, 0, 0, 1]);
        assert_eq!(spread(1, &[9; 3]), [0, 0, 1]);
    }
}
