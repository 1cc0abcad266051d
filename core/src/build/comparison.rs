//! Two builds compared: which kernels were added, removed or changed, worst first.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

pub use super::difference::{Difference, Fate, Loss, Side, Verdict};
pub use super::pairing::{Pairing, PairingLine};
use crate::kernel::{Counts, Kernel};
use crate::kinds::descriptor;
use crate::text;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    /// The worst first.
    pub differences: Vec<Difference>,
    /// The indexes of the kernels that are the same in both.
    pub same: Vec<(usize, usize)>,
}

impl Comparison {
    /// Matches kernels by name and target. Where those repeat, equal kernels pair off first, and
    /// the rest in order. Two lone kernels are a pair, whatever they are.
    pub fn new(old: &[&Kernel], new: &[&Kernel]) -> Comparison {
        if old.len() == 1 && new.len() == 1 {
            return Comparison::in_order(old, new);
        }
        let mut unmatched = Unmatched {
            old_kernels: old,
            new_kernels: new,
            old: (0..old.len()).collect(),
            new: (0..new.len()).collect(),
        };
        let same = unmatched.pair_by(|kernel| (name_and_target(kernel), launch(kernel)));
        let mut pairs = unmatched.pair_by(name_and_target);
        // A build that only gains `:xnack-` should not pass a gate as wholly new kernels.
        pairs.extend(unmatched.pair_by(name_and_gpu));

        let mut comparison = Comparison { differences: Vec::new(), same };
        let side = |kernels, index| Some(Side::new(kernels, index));
        let removed =
            unmatched.old.iter().map(|&at| Difference { before: side(old, at), after: None });
        let added =
            unmatched.new.iter().map(|&at| Difference { before: None, after: side(new, at) });
        comparison.differences.extend(removed.chain(added));
        comparison.judge(old, new, pairs)
    }

    /// Pairs each kernel with the one in its place.
    pub fn in_order(old: &[&Kernel], new: &[&Kernel]) -> Comparison {
        Comparison::default().judge(old, new, (0..old.len()).zip(0..new.len()).collect())
    }

    fn judge(mut self, old: &[&Kernel], new: &[&Kernel], pairs: Vec<(usize, usize)>) -> Comparison {
        for pair in pairs {
            let (a, b) = (old[pair.0], new[pair.1]);
            let (before, after) = (Side::new(old, pair.0), Side::new(new, pair.1));
            // A table of counts has no bits to hold against a descriptor's.
            let is_alike = if a.bits.kind == b.bits.kind {
                launch(a) == launch(b)
            } else {
                before.figures() == after.figures() && before.resident_waves == after.resident_waves
            };
            if is_alike && a.target() == b.target() {
                self.same.push(pair);
            } else {
                self.differences.push(Difference { before: Some(before), after: Some(after) });
            }
        }
        self.differences.sort_by_cached_key(|each| {
            (each.verdict(), Reverse(Loss::ALL.map(|loss| each.lost(loss))))
        });
        self
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.differences.iter().filter(|each| each.verdict() == verdict).count()
    }

    /// Such as "2 worse, 1 added, 40 the same".
    pub fn tally(&self) -> String {
        let mut parts = Vec::new();
        for &verdict in Verdict::ALL {
            let count = self.count(verdict);
            if count > 0 {
                parts.push(format!("{count} {}", verdict.name()));
            }
        }
        if parts.is_empty() {
            return format!("no difference in {}", text::count(self.same.len() as u32, "kernel"));
        }
        format!("{}, {} the same", parts.join(", "), self.same.len())
    }
}

/// The indexes of the kernels that have no partner yet.
struct Unmatched<'a> {
    old_kernels: &'a [&'a Kernel],
    new_kernels: &'a [&'a Kernel],
    old: Vec<usize>,
    new: Vec<usize>,
}

impl<'a> Unmatched<'a> {
    fn pair_by<K: Hash + Eq>(&mut self, key: impl Fn(&'a Kernel) -> K) -> Vec<(usize, usize)> {
        let mut waiting: HashMap<K, VecDeque<usize>, foldhash::fast::RandomState> =
            HashMap::default();
        for &index in &self.old {
            waiting.entry(key(self.old_kernels[index])).or_default().push_back(index);
        }
        let mut pairs = Vec::new();
        self.new.retain(|&index| {
            let partner = waiting.get_mut(&key(self.new_kernels[index]));
            let partner = partner.and_then(VecDeque::pop_front);
            pairs.extend(partner.map(|partner| (partner, index)));
            partner.is_none()
        });
        self.old = waiting.into_values().flatten().collect();
        self.old.sort_unstable();
        pairs
    }
}

/// Whether two kernels have one name and target, and launch alike.
pub fn is_same(a: &Kernel, b: &Kernel) -> bool {
    name_and_target(a) == name_and_target(b) && launch(a) == launch(b)
}

fn name_and_gpu(kernel: &Kernel) -> (&str, &str) {
    (&kernel.bits.name, kernel.bits.gpu().name)
}

fn name_and_target(kernel: &Kernel) -> ((&str, &str), Option<bool>, Option<bool>) {
    (name_and_gpu(kernel), kernel.target().xnack, kernel.target().sramecc)
}

/// All that decides how a kernel is launched. The entry offset moves with any other kernel's size,
/// so it is left out.
#[derive(PartialEq, Eq, Hash)]
struct Launch<'a> {
    bytes: [&'a [u8]; 2],
    counts: Counts,
}

fn launch(kernel: &Kernel) -> Launch<'_> {
    let bytes = kernel.bits.bytes();
    let entry = if kernel.bits.is_kernel() { descriptor::ENTRY_OFFSET } else { 0..0 };
    Launch {
        bytes: [&bytes[..entry.start], &bytes[entry.end..]],
        counts: kernel.resources().counts(),
    }
}
