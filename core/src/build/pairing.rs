//! A difference with the kernels that it stands for, in words and as a link.

use super::difference::{Difference, Side};
use crate::compare;
use crate::kernel::{Kernel, occupancy};
use crate::link::Link;

/// A [`Difference`] with the kernels that it stands for.
pub struct Pairing<'a> {
    pub difference: &'a Difference,
    pub before: Option<&'a Kernel>,
    pub after: Option<&'a Kernel>,
    /// The newer of the two.
    pub kernel: &'a Kernel,
}

impl<'a> Pairing<'a> {
    /// Takes the lists that the comparison was made from.
    pub fn new(difference: &'a Difference, old: &[&'a Kernel], new: &[&'a Kernel]) -> Pairing<'a> {
        let before = difference.before.map(|side| old[side.index]);
        let after = difference.after.map(|side| new[side.index]);
        let kernel = after.or(before).expect("a difference has a side");
        Pairing { difference, before, after, kernel }
    }

    /// The figures that differ, such as "waves 5 -> 4", or else the fields that do. For a kernel
    /// that only one build has, its figures.
    pub fn in_words(&self) -> Vec<String> {
        let Difference { before, after } = self.difference;
        let (Some(before), Some(after)) = (before, after) else {
            let figures = before.iter().chain(after).flat_map(Side::figures).take(7);
            let in_use = figures.filter(|&(name, figure)| figure > Some(0) || name == "waves");
            return in_use
                .filter_map(|(name, figure)| Some(format!("{name} {}", figure?)))
                .collect();
        };
        let shown = |figure: Option<u32>| figure.map_or("unknown".to_owned(), |it| it.to_string());
        let mut words = Vec::new();
        for ((name, old), (_, new)) in before.figures().into_iter().zip(after.figures()) {
            if old != new {
                words.push(format!("{name} {} -> {}", shown(old), shown(new)));
            }
        }
        if before.waves == after.waves && before.resident_waves != after.resident_waves {
            let [old, new] = [before, after].map(|side| shown(side.resident_waves));
            words.insert(0, format!("waves on four SIMDs {old} -> {new}"));
        }
        if let Some(old) = self.before.filter(|old| old.target() != self.kernel.target()) {
            words.push(format!("target {} -> {}", old.target(), self.kernel.target()));
        }
        if words.is_empty() {
            words.extend(self.changes().iter().map(compare::Change::to_string));
        }
        if words.is_empty() {
            words.push("only the metadata differs".to_owned());
        }
        words
    }

    /// For a kernel whose waves changed: what limits it now, and any padding in its counts.
    pub fn causes(&self) -> Vec<String> {
        let waves = |side: Option<Side>| side?.resident_waves;
        let Difference { before, after } = *self.difference;
        let has_changed = waves(before).zip(waves(after)).is_some_and(|(old, new)| old != new);
        let Some(now) = occupancy::of(&self.kernel.bits).filter(|_| has_changed) else {
            return Vec::new();
        };
        let mut causes = Vec::from_iter(now.limited_by());
        if let Some(rebuilt) = &now.rebuilt {
            causes.push(rebuilt.padding());
            causes.push(format!("after a rebuild: {}", rebuilt.outlook()));
        }
        causes
    }

    /// Field by field, apart from where the code lies.
    pub fn changes(&self) -> Vec<compare::Change> {
        let (Some(before), Some(after)) = (self.before, self.after) else { return Vec::new() };
        compare::without_entry(compare::compare(&before.bits, &after.bits))
    }

    /// Opens the kernel in the playground, with the older one pinned beside it.
    pub fn link(&self) -> Link {
        let link = Link::of(&self.kernel.bits);
        match (self.before, self.after) {
            (Some(before), Some(_)) => link.with("pin", Link::of(&before.bits)),
            _ => link,
        }
    }
}
