//! Mnemonics in search. Their file is read only for a query that looks like one.

use super::index::{Entry, Place};
use crate::isa::{self, Catalog, InstructionSet};
use crate::link::Link;
use crate::run::MODELLED;
use crate::target::{Gpu, Target};

const STARTS: &str = "v_ s_ ds_ global_ flat_ scratch_ buffer_ tbuffer_ image_ mfma wmma";

pub fn instructions(query: &str, most: usize) -> Vec<Entry> {
    let query = query.trim().to_ascii_lowercase();
    let is_mnemonic = STARTS.split(' ').any(|start| query.starts_with(start));
    let Some(catalog) = is_mnemonic.then(Catalog::get).and_then(Result::ok) else {
        return Vec::new();
    };
    let entry = |name: &'static str| Entry {
        context: catalog.places(name).unwrap_or_default(),
        ..Entry::new("instruction", name, isa::sentence(name), Place::Instruction(name))
    };
    catalog.search(&query).into_iter().take(most).map(entry).collect()
}

/// A link to an example of it: on this GPU, or else on the newest that has it and that runs.
pub fn example_of(name: &str, gpu: &'static Gpu) -> Option<Link> {
    let catalog = Catalog::get().ok()?;
    let here = catalog.name_on(name, gpu).map(|name| (gpu, name));
    let others = catalog.gpus(name).into_iter().filter(|gpu| !gpu.name.ends_with("generic"));
    let (gpu, name) = here.or(others.max_by_key(|gpu| gpu.has(MODELLED)).map(|gpu| (gpu, name)))?;
    let example = InstructionSet::of(gpu, gpu.default_wave_size()).ok()?.example(name)?;
    Some(Link::for_target(Target::new(gpu)).with_bytes(&Vec::from_iter(example.bytes())))
}
