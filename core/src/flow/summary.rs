//! What a kernel's code uses, as the key `code` has it, and in words.

use serde::Serialize;

use super::graph::Graph;
use super::live::Counts;
use super::nature;
use super::pressure::{Made, NextWave, Place, Spills, Stretch};
use super::step::Step;
use crate::isa::Class;
use crate::text;

/// How many items a sentence lists.
const LISTED: usize = 4;

/// What a kernel's code uses. The live counts are absent where the flow cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub bytes: u32,
    /// Those that can be reached.
    pub instructions: u32,
    /// One more than the highest that it names.
    pub vgprs: u32,
    pub agprs: u32,
    /// Without VCC and the other special ones.
    pub sgprs: u32,
    /// The most that are live at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live_vgprs: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live_agprs: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live_sgprs: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peak: Option<Peak>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_wave: Option<NextWave>,
    #[serde(flatten)]
    pub spills: Spills,
    pub mix: Mix,
}

/// The first instruction after which the most vector registers are live.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Peak {
    #[serde(flatten)]
    pub place: Place,
    pub instruction: String,
    #[serde(flatten)]
    pub live: Counts,
    pub values: Vec<Made>,
}

/// How many instructions there are of each sort, by [`Mix::SORTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix(pub [u32; 8]);

impl Mix {
    /// Each sort's key and its name in a sentence.
    pub const SORTS: [(&str, &str); 8] = [
        ("matrix", "matrix"),
        ("valu", "vector ALU"),
        ("vmem", "vector memory"),
        ("lds", "LDS"),
        ("smem", "scalar memory"),
        ("branch", "branch"),
        ("wait", "wait"),
        ("salu", "scalar ALU"),
    ];

    pub(super) fn of(graph: &Graph) -> Mix {
        let mut mix = Mix::default();
        graph.reached().for_each(|step| mix.0[Mix::sort(&graph.steps[step])] += 1);
        mix
    }

    fn sort(step: &Step) -> usize {
        const CLASSES: [Class; 6] = [
            Class::MATRIX,
            Class::VALU,
            Class::VMEM.or(Class::EXPORT),
            Class::DS,
            Class::SMEM,
            Class::BRANCH.or(Class::CALL).or(Class::END),
        ];
        let waits = step.is(nature::WAIT | nature::NOP | nature::HINT);
        let own = CLASSES.iter().position(|&class| step.instruction.is(class));
        own.unwrap_or(CLASSES.len() + usize::from(!waits))
    }
}

impl Serialize for Mix {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Mix::SORTS.iter().map(|sort| sort.0).zip(self.0))
    }
}

fn some_of(mut items: Vec<String>) -> String {
    if items.len() > LISTED + 1 {
        let more = items.split_off(LISTED).len();
        items.push(format!("{more} more"));
    }
    text::list(&items, "and")
}

fn registers(vgprs: u32, agprs: u32, sgprs: u32) -> String {
    let agprs = (agprs > 0).then(|| text::count(agprs, "AGPR"));
    let all = [Some(text::count(vgprs, "VGPR")), agprs, Some(text::count(sgprs, "SGPR"))];
    text::list(&all.into_iter().flatten().collect::<Vec<_>>(), "and")
}

impl Summary {
    /// Each with a label.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let sorts = Mix::SORTS.iter().zip(self.mix.0).filter(|&(_, count)| count > 0);
        let sorts: Vec<String> = sorts.map(|(sort, count)| format!("{count} {}", sort.1)).collect();
        let instructions = text::count(self.instructions, "instruction");
        let mut facts = vec![
            ("Code", format!("{instructions}: {}", sorts.join(", "))),
            ("Names", registers(self.vgprs, self.agprs, self.sgprs)),
        ];
        if let Some(Peak { place, instruction, live, values }) = &self.peak {
            let live = registers(live.vgprs.into(), live.agprs.into(), live.sgprs.into());
            facts.push(("Peak", format!("{live} are live after {place}: {instruction}")));
            let mut largest: Vec<&Made> =
                values.iter().filter(|value| !value.registers.starts_with('s')).collect();
            largest.sort_by_key(|value| std::cmp::Reverse(value.count));
            if !largest.is_empty() {
                facts.push(("Live", some_of(largest.into_iter().map(Made::in_words).collect())));
            }
        }
        facts.extend(self.next_wave.as_ref().map(|next| ("Next wave", next.in_words())));
        let Spills { spills, reloads } = &self.spills;
        if let Some(first) = spills.first() {
            let spills = text::count(spills.len() as u32, "spill");
            let reloads = text::count(reloads.len() as u32, "reload");
            facts.push(("Spills", format!("{spills} and {reloads}, from {first:#x} on")));
        }
        facts
    }
}

impl Made {
    pub fn in_words(&self) -> String {
        match &self.made {
            Some(place) => format!("{} from {place}", self.registers),
            None => format!("{} from the launch", self.registers),
        }
    }
}

impl NextWave {
    pub fn in_words(&self) -> String {
        let places = |all: &[Stretch]| some_of(all.iter().map(Stretch::to_string).collect());
        let obstacle = match (&self.too_many_live[..], &self.too_high[..]) {
            ([], []) => {
                "the live values would fit, so the allocation is what stands in the way".to_owned()
            }
            ([], high) => {
                format!("the live values would fit, but higher ones are named at {}", places(high))
            }
            (live, _) => format!("more are live at {}", places(live)),
        };
        let waves = text::count(self.waves_per_simd, "wave");
        format!("{} VGPRs would allow {waves}; {obstacle}", self.vgprs)
    }
}
