//! A stable sort that is compiled once. The standard one costs the page 5 KB at each use.

use std::cmp::Ordering;

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    for (here, there) in swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])) {
        items.swap(here, there);
    }
}

/// The swaps that put `count` items in order, given a comparison of their indexes.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Follow one cycle. A place that is filled is marked as its own source.
        let mut here = start;
        while sources[here] != start && sources[here] != here {
            let there = std::mem::replace(&mut sources[here], here);
            swaps.push((here, there));
            here = there;
        }
        sources[here] = here;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|at| (random.u8(..9), at)).collect();
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
