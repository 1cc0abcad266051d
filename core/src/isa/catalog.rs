//! Every GPU's mnemonics: where one exists, and what other GPUs call it.

use std::sync::OnceLock;

use super::files::{self, NAMES, Unavailable};
use super::rows::{On, set_index};
use crate::target::cap::{self, DROPPED_BY_LLVM, NEW_IN_LLVM_23};
use crate::target::{self, GPUS, Gpu};
use crate::text;

struct Entry {
    name: &'static str,
    /// The same, unless this is an older name for another.
    meant: &'static str,
    on: On,
}

pub struct Catalog {
    sets: Vec<Vec<&'static Gpu>>,
    /// In the order of their names.
    entries: Vec<Entry>,
}

fn is_recorded(gpu: &Gpu) -> bool {
    gpu.has(cap::AMDGCN) && !gpu.has(NEW_IN_LLVM_23.or(DROPPED_BY_LLVM))
}

impl Catalog {
    pub fn get() -> Result<&'static Catalog, Unavailable> {
        static CATALOG: OnceLock<Option<Catalog>> = OnceLock::new();
        let text = files::text(NAMES)?;
        CATALOG.get_or_init(|| Catalog::parse(text)).as_ref().ok_or(Unavailable::Unknown)
    }

    fn parse(text: &'static str) -> Option<Catalog> {
        let mut catalog = Catalog { sets: Vec::new(), entries: Vec::new() };
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut tokens = line.split(' ');
            let (kind, on) = (tokens.next()?, set_index(tokens.next()?)?);
            if kind == "set" {
                let names: Vec<&str> = tokens.collect();
                catalog.sets.push(GPUS.iter().filter(|gpu| names.contains(&gpu.name)).collect());
            } else {
                let name = tokens.next().filter(|_| on < catalog.sets.len())?;
                catalog.entries.push(Entry { name, meant: tokens.next().unwrap_or(name), on });
            }
        }
        Some(catalog)
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        let rest = &self.entries[self.entries.partition_point(|entry| entry.name < name)..];
        rest[..rest.iter().take_while(|entry| entry.name == name).count()].iter()
    }

    fn is_on(&self, entry: &Entry, gpu: &Gpu) -> bool {
        let name = if gpu.has(DROPPED_BY_LLVM) { "gfx942" } else { gpu.name };
        self.sets[entry.on].iter().any(|known| known.name == name)
    }

    /// Each mnemonic that some GPU prints, in order.
    pub fn mnemonics(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.entries.iter().filter(|entry| entry.name == entry.meant).map(|entry| entry.name)
    }

    /// The GPUs whose assembler takes the name.
    pub fn gpus(&self, name: &str) -> Vec<&'static Gpu> {
        let takes =
            |gpu: &&Gpu| is_recorded(gpu) && self.named(name).any(|entry| self.is_on(entry, gpu));
        GPUS.iter().filter(takes).collect()
    }

    /// The same in words, if there are any.
    pub fn places(&self, name: &str) -> Option<String> {
        Some(describe(&self.gpus(name))).filter(|places| !places.is_empty())
    }

    /// What a GPU calls the operation. Two names are linked where some GPU takes one for the other.
    pub fn name_on(&self, name: &str, gpu: &Gpu) -> Option<&'static str> {
        let here = |name: &str| {
            let entries = self.named(name).filter(|entry| self.is_on(entry, gpu));
            entries.max_by_key(|entry| entry.name != entry.meant).map(|entry| entry.meant)
        };
        let older = self.entries.iter().filter(|entry| entry.meant == name).map(|entry| entry.name);
        let newer = self.named(name).map(|entry| entry.meant);
        [name].into_iter().chain(older).chain(newer).find_map(here)
    }

    /// Each name that the operation has, with the GPUs that call it so.
    pub fn names(&self, name: &str) -> Vec<(&'static str, String)> {
        let mut names: Vec<(&str, Vec<&Gpu>)> = Vec::new();
        for gpu in GPUS.iter().filter(|gpu| is_recorded(gpu)) {
            let Some(there) = self.name_on(name, gpu) else { continue };
            match names.iter_mut().find(|known| known.0 == there) {
                Some(known) => known.1.push(gpu),
                None => names.push((there, vec![gpu])),
            }
        }
        names.into_iter().map(|(name, gpus)| (name, describe(&gpus))).collect()
    }

    /// The mnemonics that hold every word of the query: an exact match, then the shortest.
    pub fn search(&self, query: &str) -> Vec<&'static str> {
        let query = query.to_ascii_lowercase();
        let holds_all = |name: &&str| query.split_whitespace().all(|word| name.contains(word));
        let mut found: Vec<&str> =
            self.entries.iter().map(|entry| entry.name).filter(holds_all).collect();
        found.dedup();
        found.sort_by_key(|name| (!name.starts_with(query.trim()), name.len()));
        found
    }
}

/// Whole families by name, and then the single GPUs that are left.
fn describe(gpus: &[&Gpu]) -> String {
    let is_whole = |gpu: &Gpu| {
        let mut family =
            GPUS.iter().filter(|other| other.family.tag == gpu.family.tag && is_recorded(other));
        family.all(|other| gpus.contains(&other) || other.name.ends_with("generic"))
    };
    let mut families =
        gpus.iter().filter(|gpu| is_whole(gpu)).fold(cap::NONE, |all, gpu| all.or(gpu.family.tag));
    // GFX11.7 is not recorded, and would break a run of families in two.
    if families.meets(cap::GFX115) && families.meets(cap::GFX12) {
        families = families.or(cap::GFX117);
    }
    let mut parts: Vec<String> =
        gpus.iter().filter(|gpu| !is_whole(gpu)).map(|gpu| gpu.name.to_owned()).collect();
    if families != cap::NONE {
        let runs = target::describe(families).replace(" and ", ", ");
        parts.splice(..0, runs.split(", ").map(str::to_owned));
    }
    text::list(&parts, "and")
}
