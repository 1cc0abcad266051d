//! Two builds compared: which kernels were added, removed or changed, worst first.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::Counts;
use crate::compare;
use crate::kernel::occupancy::Demand;
use crate::kinds::descriptor;
use crate::link::Link;
use crate::read::object::{Encoding, Kernel};
use crate::text;

/// A [`Verdict`] that does not tell changes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Added,
    Removed,
    Changed,
}

/// A way in which a kernel can get worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Loss {
    /// Fewer waves fit on a SIMD
    Waves,
    /// More registers are spilled
    Spills,
    /// More scratch is used
    Scratch,
}

impl Loss {
    pub const ALL: [Loss; 3] = [Loss::Waves, Loss::Spills, Loss::Scratch];

    pub fn label(self) -> &'static str {
        match self {
            Loss::Waves => "fewer waves",
            Loss::Spills => "more spills",
            Loss::Scratch => "more scratch",
        }
    }
}

/// A kernel in one of the two builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// Its place in that build's list.
    pub index: usize,
    pub counts: Counts,
    pub waves: Option<u32>,
}

impl Side {
    fn new(kernels: &[&Kernel], index: usize) -> Side {
        let kernel = kernels[index];
        let document = kernel.bare_document();
        let waves = Demand::of(&document).map(|demand| demand.waves(document.gpu()));
        Side { index, counts: Counts::new(&kernel.metadata, &document), waves }
    }

    fn figures(&self) -> [(&'static str, Option<u32>); 9] {
        let counts = &self.counts;
        [
            ("waves", self.waves),
            ("spills", counts.spills()),
            ("scratch", counts.scratch_bytes),
            ("VGPRs", counts.vgprs_proper()),
            ("AGPRs", counts.agprs_in_use()),
            ("SGPRs", counts.sgprs),
            ("LDS", counts.lds_bytes),
            ("wave size", Some(counts.wave_size)),
            ("workgroup size", counts.workgroup_size),
        ]
    }
}

/// A kernel that is not the same in both builds. It has at least one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub before: Option<Side>,
    pub after: Option<Side>,
}

impl Difference {
    pub fn fate(&self) -> Fate {
        match (self.before, self.after) {
            (None, _) => Fate::Added,
            (_, None) => Fate::Removed,
            _ => Fate::Changed,
        }
    }

    /// By how much a changed kernel got worse; below 0 where it got better. Waves count in
    /// thousandths, since going from 2 to 1 costs more than going from 8 to 7.
    fn lost(&self, loss: Loss) -> i64 {
        let (Some(before), Some(after)) = (self.before, self.after) else { return 0 };
        let growth = |old: Option<u32>, new: Option<u32>| match (old, new) {
            (Some(old), Some(new)) => i64::from(new) - i64::from(old),
            _ => 0,
        };
        match loss {
            Loss::Waves => {
                let had = i64::from(before.waves.unwrap_or(0).max(1));
                -1000 * growth(before.waves, after.waves) / had
            }
            Loss::Spills => growth(before.counts.spills(), after.counts.spills()),
            Loss::Scratch => growth(before.counts.scratch_bytes, after.counts.scratch_bytes),
        }
    }

    pub fn suffers(&self, loss: Loss) -> bool {
        self.lost(loss) > 0
    }

    pub fn verdict(&self) -> Verdict {
        match self.fate() {
            Fate::Added => Verdict::Added,
            Fate::Removed => Verdict::Removed,
            Fate::Changed if Loss::ALL.iter().any(|&loss| self.lost(loss) > 0) => Verdict::Worse,
            Fate::Changed if Loss::ALL.iter().any(|&loss| self.lost(loss) < 0) => Verdict::Better,
            Fate::Changed => Verdict::Changed,
        }
    }
}

/// What became of a kernel, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// It has fewer waves, more spills or more scratch, whatever else it gained.
    Worse,
    /// Only the older build has it.
    Removed,
    /// Only the newer build has it.
    Added,
    /// It differs, but in none of those three.
    Changed,
    /// It gained in one of them, and lost in none.
    Better,
}

impl Verdict {
    /// Every verdict, in order.
    pub const ALL: &[Verdict] =
        &[Verdict::Worse, Verdict::Removed, Verdict::Added, Verdict::Changed, Verdict::Better];

    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Worse => "worse",
            Verdict::Removed => "removed",
            Verdict::Added => "added",
            Verdict::Changed => "changed",
            Verdict::Better => "better",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    /// The worst first.
    pub differences: Vec<Difference>,
    /// How many kernels are the same in both.
    pub same: usize,
}

impl Comparison {
    /// Matches kernels by name and target. Where those repeat, equal kernels pair off first, and
    /// the rest in order.
    pub fn new(old: &[&Kernel], new: &[&Kernel]) -> Comparison {
        let mut unmatched = Unmatched {
            old_kernels: old,
            new_kernels: new,
            old: (0..old.len()).collect(),
            new: (0..new.len()).collect(),
        };
        let same = unmatched.pair_by(|kernel| (name_and_target(kernel), launch(kernel))).len();
        let mut pairs = unmatched.pair_by(name_and_target);
        // A build that only gains `:xnack-` should not pass a gate as wholly new kernels.
        pairs.extend(unmatched.pair_by(name_and_gpu));

        let before = |index| Some(Side::new(old, index));
        let after = |index| Some(Side::new(new, index));
        let mut differences = Vec::new();
        for (old, new) in pairs {
            differences.push(Difference { before: before(old), after: after(new) });
        }
        for old in unmatched.old {
            differences.push(Difference { before: before(old), after: None });
        }
        for new in unmatched.new {
            differences.push(Difference { before: None, after: after(new) });
        }
        differences.sort_by_cached_key(|each| {
            (each.verdict(), Reverse(Loss::ALL.map(|loss| each.lost(loss))))
        });
        Comparison { differences, same }
    }

    /// Two lone kernels are a pair, whatever their names and targets.
    pub fn of_pair(old: &Kernel, new: &Kernel) -> Comparison {
        if old.target == new.target && launch(old) == launch(new) {
            return Comparison { differences: Vec::new(), same: 1 };
        }
        let before = Some(Side::new(&[old], 0));
        let after = Some(Side::new(&[new], 0));
        Comparison { differences: vec![Difference { before, after }], same: 0 }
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
            return format!("no difference in {}", text::count(self.same as u32, "kernel"));
        }
        format!("{}, {} the same", parts.join(", "), self.same)
    }
}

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
        if let Some(old) = self.before.filter(|old| old.target != self.kernel.target) {
            words.push(format!("target {} -> {}", old.target, self.kernel.target));
        }
        if words.is_empty() {
            words.extend(self.changes().iter().map(compare::Change::to_string));
        }
        if words.is_empty() {
            words.push("only the metadata differs".to_owned());
        }
        words
    }

    /// Field by field, apart from where the code lies.
    pub fn changes(&self) -> Vec<compare::Change> {
        let (Some(before), Some(after)) = (self.before, self.after) else { return Vec::new() };
        compare::without_entry(compare::compare(&before.bare_document(), &after.bare_document()))
    }

    /// Opens the kernel in the playground, with the older one pinned beside it.
    pub fn link(&self) -> Link {
        let link = Link::of(&self.kernel.document());
        match (self.before, self.after) {
            (Some(before), Some(_)) => link.with("pin", Link::of(&before.document())),
            _ => link,
        }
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
    (&kernel.name.symbol, kernel.target.gpu.name)
}

fn name_and_target(kernel: &Kernel) -> ((&str, &str), Option<bool>, Option<bool>) {
    (name_and_gpu(kernel), kernel.target.xnack, kernel.target.sramecc)
}

/// All that decides how a kernel is launched. The entry offset moves with any other kernel's size,
/// so it is left out.
#[derive(PartialEq, Eq, Hash)]
struct Launch<'a> {
    bytes: [&'a [u8]; 2],
    pairs: &'a [(u32, u32)],
    stated: [u32; 9],
}

fn launch(kernel: &Kernel) -> Launch<'_> {
    let (bytes, pairs): (&[u8], &[(u32, u32)]) = match &kernel.encoding {
        Encoding::Descriptor(bytes) => (bytes, &[]),
        Encoding::Header(bytes) => (&bytes[..], &[]),
        Encoding::Config(pairs) | Encoding::Pal { pairs, .. } => (&[], pairs),
    };
    let head = bytes.get(..descriptor::ENTRY_OFFSET.start).unwrap_or_default();
    let tail = bytes.get(descriptor::ENTRY_OFFSET.end..).unwrap_or_default();
    let metadata = &kernel.metadata;
    // A kernel's own bytes hold the sizes that a stream leaves to its metadata.
    let of_stream = |size: Option<u32>| size.filter(|_| bytes.is_empty());
    let stated = [
        metadata.vgprs,
        metadata.agprs,
        metadata.sgprs,
        metadata.vgpr_spills,
        metadata.sgpr_spills,
        metadata.workgroup_size(),
        of_stream(metadata.lds_bytes),
        of_stream(metadata.scratch_bytes),
        of_stream(metadata.wave_size),
    ];
    let stated = stated.map(|count| count.unwrap_or(0));
    Launch { bytes: [head, tail], pairs, stated }
}
