//! The few facts that we take from a kernel's metadata, when it comes as YAML text.

use crate::document::{Context, Origin, Usage};
use crate::limits::text::KERNELS;
use crate::text;

/// A kernel has some twenty.
const MOST_KEYS: usize = 64;

/// One entry of `amdhsa.kernels`, as its own keys and their values.
#[derive(Default)]
pub struct Entry<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Entry<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    pub fn keys(&self) -> &[(&'a str, &'a str)] {
        &self.0
    }

    pub fn number(&self, key: &str) -> Option<u32> {
        text::number(self.get(key)?)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.get(".symbol").map(|symbol| symbol.trim_end_matches(".kd")).or(self.get(".name"))
    }

    pub fn context(&self) -> Context {
        let count = |key: &str| self.number(key).unwrap_or(0);
        let usage = self.number(".vgpr_count").map(|vgprs| Usage {
            origin: Origin::Metadata,
            vgprs,
            agprs: count(".agpr_count"),
            sgprs: count(".sgpr_count"),
            vcc: false,
            spilled_vgprs: count(".vgpr_spill_count"),
            spilled_sgprs: count(".sgpr_spill_count"),
        });
        let workgroup_size = self.number(".max_flat_workgroup_size").filter(|&size| size > 0);
        Context { workgroup_size, usage, arguments: Vec::new() }
    }
}

/// Kernels are told from their arguments by indentation alone, so that an excerpt reads too.
pub fn entries(yaml: &str) -> Vec<Entry<'_>> {
    let keys = || {
        yaml.lines().filter_map(|line| {
            let key_and_value = line.trim_start_matches([' ', '\t', '-']);
            let (key, value) = text::without_comment(key_and_value)
                .split_once(':')
                .filter(|(key, _)| key.starts_with('.'))?;
            let indent = line.len() - key_and_value.len();
            Some((
                indent,
                line[..indent].contains('-'),
                key.trim(),
                value.trim().trim_matches(['"', '\'']),
            ))
        })
    };
    let outermost = keys().map(|(indent, ..)| indent).min();
    let mut entries: Vec<Entry> = Vec::new();
    for (_, starts_entry, key, value) in keys().filter(|&(indent, ..)| Some(indent) == outermost) {
        let is_full = entries.len() == KERNELS;
        match entries.last_mut() {
            Some(entry) if !starts_entry && entry.0.len() == MOST_KEYS => {}
            Some(entry) if !starts_entry => entry.0.push((key, value)),
            _ if is_full => break,
            _ => entries.push(Entry(vec![(key, value)])),
        }
    }
    entries
}
