//! The few facts that we take from a kernel's metadata, when it comes as YAML text.

use crate::demand::SizeBasis;
use crate::document::{Context, Origin, Usage};
use crate::limits::text::KERNELS;
use crate::text;

/// A kernel has some twenty.
const MOST_KEYS: usize = 64;

/// The one key whose value can run over several lines.
const REQUIRED_SIZE: &str = ".reqd_workgroup_size";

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
        let largest = self.number(".max_flat_workgroup_size").filter(|&size| size > 0);
        let (workgroup_size, workgroup_size_is) = match (self.required_size(), largest) {
            (Some(size), _) => (Some(size), SizeBasis::Required),
            (None, Some(size)) => (Some(size), SizeBasis::Largest),
            (None, None) => (None, SizeBasis::Given),
        };
        Context { workgroup_size, workgroup_size_is, usage, ..Context::default() }
    }

    /// The three dimensions multiplied. They are in brackets, or on a line each.
    fn required_size(&self) -> Option<u32> {
        let lines = self.get(REQUIRED_SIZE)?.lines().take(4).map(text::without_comment);
        let words = lines.flat_map(|line| line.split([' ', '\t', ',', '[', ']', '-']));
        let mut dimensions = words.filter(|word| !word.is_empty()).map(text::number);
        let mut size = 1_u32;
        for _ in 0..3 {
            size = size.checked_mul(dimensions.next()??)?;
        }
        (size > 0).then_some(size)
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

        let runs_on = key == REQUIRED_SIZE && value.is_empty();
        let rest = || yaml[text::span_in(yaml, key).end..].trim_start_matches([' ', ':']);
        let value = if runs_on { rest() } else { value };
        match entries.last_mut() {
            Some(entry) if !starts_entry && entry.0.len() == MOST_KEYS => {}
            Some(entry) if !starts_entry => entry.0.push((key, value)),
            _ if is_full => break,
            _ => entries.push(Entry(vec![(key, value)])),
        }
    }
    entries
}
