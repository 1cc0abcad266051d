//! Finding processors in the table.

use super::gpu::search_key;
use super::{Cap, Family, GPUS, Gpu};
use crate::text;

impl Gpu {
    /// By name, code name or product, whatever the letter case, spacing and brand words.
    pub fn find(name: &str) -> Option<&'static Gpu> {
        if let Some(gpu) = GPUS.iter().find(|gpu| gpu.name == name) {
            return Some(gpu);
        }
        let model = search_key(name);
        let is_model = |known: &str| search_key(known) == model;
        let mut found: Vec<&Gpu> = GPUS.iter().filter(|gpu| gpu.names().any(is_model)).collect();
        // The RX 5600M and the Pro 5600M are different chips.
        if found.len() > 1 {
            let is_meant = |known: &str| is_model(known) && brands(known) == brands(name);
            found.retain(|gpu| gpu.names().any(is_meant));
        }
        found.first().copied()
    }

    pub fn from_elf_machine(machine: u8) -> Option<&'static Gpu> {
        GPUS.iter().find(|gpu| gpu.elf_machine == machine)
    }

    /// The first processor of each family.
    pub fn one_per_family() -> impl Iterator<Item = &'static Gpu> {
        GPUS.chunk_by(|a, b| a.family.tag == b.family.tag).map(|family| &family[0])
    }
}

fn brands(name: &str) -> [bool; 2] {
    let name = name.to_ascii_lowercase();
    ["rx", "pro"].map(|brand| name.contains(brand))
}

/// Where a capability exists, in words: "gfx90a, gfx942 and gfx950", "GFX10.1 and later".
pub fn describe(capability: Cap) -> String {
    let families: Vec<&Family> = Gpu::one_per_family().map(|gpu| gpu.family).collect();
    let has = |family: &Family| family.tag.meets(capability);
    let mut parts = Vec::new();
    for run in families.chunk_by(|a, b| has(a) == has(b)).filter(|run| has(run[0])) {
        let (first, last) = (run[0], run[run.len() - 1]);
        if run.len() > 2 && last.tag == families[families.len() - 1].tag {
            parts.push(format!("{} and later", first.name));
        } else if run.len() > 3 {
            parts.push(format!("{} to {}", first.name, last.name));
        } else {
            parts.extend(run.iter().map(|family| family.name.to_owned()));
        }
    }
    text::list(&parts, "and")
}
