//! A document as the keys of a link.

use super::Link;
use crate::document::{Argument, Document, Origin, Usage};
use crate::kinds::{config, descriptor};
use crate::limits::text::LINK_BYTES;
use crate::residency::SizeBasis;

/// The keys of the two register counts, which mean different things in a kernel and a stream.
pub(super) fn count_keys(document: &Document) -> [&'static str; 2] {
    if document.is_kernel() { ["next_free_vgpr", "next_free_sgpr"] } else { ["vgprs", "sgprs"] }
}

impl Link {
    /// Whether its words could fit at all, which only those of a long PM4 stream cannot.
    pub fn can_hold(document: &Document) -> bool {
        document.bytes().len() <= LINK_BYTES / 2
    }

    pub fn of(document: &Document) -> Link {
        let mut link = Link::for_target(document.target);
        link.push_bits(document);
        if document.is_kernel() {
            link.push("name", document.name.clone());
        }
        if let Some(usage) = document.context.usage {
            let origin = if usage.origin == Origin::Source { "source" } else { "metadata" };
            link.push("used_by", origin.to_owned());
        }
        link.push_numbers(document);
        match document.context.workgroup_size_is {
            SizeBasis::Required => link.push("workgroup_size_is", "required".to_owned()),
            SizeBasis::Largest => link.push("workgroup_size_is", "largest".to_owned()),
            SizeBasis::Given | SizeBasis::Assumed => {}
        }
        if let Some(usage) = document.context.usage {
            link.push_usage(usage);
        }
        for Argument { offset, size, kind, name } in &document.context.arguments {
            link.push("arg", format!("{offset}:{size}:{}:{name}", kind.replace(':', "_")));
        }
        link
    }

    fn push_bits(&mut self, document: &Document) {
        if document.kind == &descriptor::KIND {
            self.push("kd", crate::text::hex_digits(document.bytes()));
        } else if document.kind == &config::KIND {
            self.push("cfg", config::compact(&document.pairs()));
        } else {
            let words: Vec<String> =
                document.dwords().iter().map(|word| format!("{word:x}")).collect();
            self.push("kind", document.kind.key.to_owned());
            self.push("words", words.join(","));
        }
    }

    fn push_numbers(&mut self, document: &Document) {
        let [vgprs, sgprs] = count_keys(document);
        let typed = document.typed;
        let access = document.access;
        let numbers = [
            ("cov", document.is_kernel().then_some(document.cov.into())),
            ("wave_size", document.told_wave_size()),
            (vgprs, typed.vgprs),
            (sgprs, typed.sgprs),
            ("reserve_vcc", typed.reserve_vcc.map(u32::from)),
            ("reserve_flat_scratch", typed.reserve_flat_scratch.map(u32::from)),
            ("lds_bytes", typed.lds_bytes),
            ("scratch_bytes", typed.scratch_bytes),
            ("workgroup_size", document.context.workgroup_size),
            ("index", access.and_then(|access| access.index)),
            ("offset", access.map(|access| access.offset)),
            ("soffset", access.map(|access| access.soffset).filter(|&soffset| soffset > 0)),
            ("lane", access.map(|access| access.lane).filter(|&lane| lane > 0)),
            (
                "launch_lds_bytes",
                Some(document.context.launch_lds_bytes).filter(|&bytes| bytes > 0),
            ),
        ];
        for (key, number) in numbers {
            if let Some(number) = number {
                self.push(key, number.to_string());
            }
        }
    }

    fn push_usage(&mut self, usage: Usage) {
        let counts = [
            ("used_vgprs", usage.vgprs),
            ("used_agprs", usage.agprs),
            ("used_sgprs", usage.sgprs),
            ("used_vcc", usage.vcc.into()),
            ("spilled_vgprs", usage.spilled_vgprs),
            ("spilled_sgprs", usage.spilled_sgprs),
        ];
        for (key, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            self.push(key, count.to_string());
        }
    }
}
