//! A difference with the kernels that it stands for, in words and as a link.

use std::io;

use serde::{Serialize, Serializer};

use super::difference::{Difference, Fate, Side, Verdict};
use super::{Row, lines};
use crate::compare::{self, Change};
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

/// A difference as JSON or as CSV, the same from the page and from the command line.
pub struct PairingLine<'a> {
    pub pairing: &'a Pairing<'a>,
    /// The older and the newer.
    pub files: [&'a str; 2],
    pub link: Option<String>,
}

#[derive(Serialize)]
struct KernelJson<'a> {
    name: &'a str,
    target: String,
    change: Fate,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<lines::Line<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<lines::Line<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<String>,
    changes: Vec<Change>,
    #[serde(skip_serializing_if = "Option::is_none")]
    link: Option<String>,
}

impl Serialize for PairingLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let PairingLine { pairing, files: [old_file, new_file], link } = self;
        let before = pairing.before.cloned().map(Row::new);
        let after = pairing.after.cloned().map(Row::new);
        let json = KernelJson {
            name: &pairing.kernel.bits.name,
            target: pairing.kernel.target().to_string(),
            change: pairing.difference.fate(),
            verdict: pairing.difference.verdict(),
            before: before.as_ref().map(|row| lines::Line::new(old_file, row, false)),
            after: after.as_ref().map(|row| lines::Line::new(new_file, row, false)),
            causes: pairing.causes(),
            changes: pairing.changes(),
            link: link.clone(),
        };
        json.serialize(serializer)
    }
}

impl PairingLine<'_> {
    pub const CSV_HEADER: &'static str = "verdict,target,name,demangled,changes\n";

    pub fn write_csv(&self, out: &mut Vec<u8>) -> io::Result<()> {
        let Pairing { difference, kernel, .. } = self.pairing;
        let cells = [
            difference.verdict().name(),
            &kernel.target().to_string(),
            &kernel.bits.name,
            kernel.demangled.as_deref().unwrap_or_default(),
            &self.pairing.in_words().join(", "),
        ];
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(cells.map(|cell| lines::inert(cell).into_owned()))?;
        writer.flush()
    }
}
