//! A document as the keys of a link.

use super::Link;
use crate::content::Content;
use crate::document::{Argument, Document, Origin, Runtime, Usage};
use crate::kernel::{Code, Kernel};
use crate::kinds::{config, descriptor};
use crate::launch::grid;
use crate::limits::text::LINK_BYTES;
use crate::residency::SizeBasis;

pub(super) const RUNTIMES: [(&str, Runtime); 2] =
    [("hsa", Runtime::Hsa), ("driver", Runtime::Driver)];
pub(super) const ORIGINS: [(&str, Origin); 2] =
    [("source", Origin::Source), ("metadata", Origin::Metadata)];
pub(super) const SIZE_BASES: [(&str, SizeBasis); 2] =
    [("required", SizeBasis::Required), ("largest", SizeBasis::Largest)];

pub(super) const UNKNOWN: &str = "unknown";

/// What a link means when it gives no count of spills.
pub(super) fn absent_spills(document: &Document) -> Option<u32> {
    let is_stated = document.context.usage.is_some_and(|usage| usage.origin == Origin::Metadata);
    (is_stated && document.is_kernel()).then_some(0)
}

/// The keys of the two register counts, which mean different things in a kernel and a stream.
pub(super) fn count_keys(document: &Document) -> [&'static str; 2] {
    if document.is_kernel() { ["next_free_vgpr", "next_free_sgpr"] } else { ["vgprs", "sgprs"] }
}

impl Link {
    /// Whether its words could fit at all, which only those of a long PM4 stream cannot.
    pub fn can_hold(document: &Document) -> bool {
        document.bytes().len() <= LINK_BYTES / 2
    }

    /// The fragment, unless it is too long to be read back.
    pub fn printable(&self) -> Option<String> {
        Some(self.to_string()).filter(|text| text.len() <= LINK_BYTES)
    }

    /// A kernel's code is left out where the link could not hold it.
    pub fn of_content(content: &Content) -> Link {
        match content {
            Content::Bits(document) => Link::of(document),
            Content::Kernel(kernel) => Link::of_kernel(kernel),
            Content::Launch(kernel, setup) => Link::of_kernel(kernel).with_launch(setup),
            Content::Code { target, wave_size, code } => {
                Link::for_target(*target).with("wave_size", wave_size).with_code(code)
            }
            Content::R600 { gpu, source } => Link::for_r600(gpu, source),
        }
    }

    fn of_kernel(kernel: &Kernel) -> Link {
        let link = Link::of(&kernel.bits);
        match &kernel.code {
            Some(code) if code.bytes().len() <= LINK_BYTES / 4 => link.with_code(code),
            _ => link,
        }
    }

    fn with_code(self, code: &Code) -> Link {
        self.with_bytes(code.bytes())
    }

    pub fn of(document: &Document) -> Link {
        let mut link = Link::for_target(document.target);
        link.push_bits(document);
        if !document.name.is_empty() {
            link.push("name", document.name.to_string());
        }
        if document.context.runtime != Runtime::usual_for(document.kind.role) {
            link.push_choice("runtime", &RUNTIMES, document.context.runtime);
        }
        if let Some(usage) = document.context.usage {
            link.push_choice("used_by", &ORIGINS, usage.origin);
        }
        link.push_numbers(document);
        link.push_choice("workgroup_size_is", &SIZE_BASES, document.context.workgroup_size_is);
        if let Some(shape) = document.context.required_shape {
            link.push("required_shape", grid::spelled(shape, 1));
        }
        if let Some(usage) = document.context.usage {
            link.push_usage(usage);
        }
        link.push_spills(document);
        for Argument { offset, size, kind, name } in document.context.arguments.iter() {
            link.push("arg", format!("{offset}:{size}:{}:{name}", kind.replace(':', "_")));
        }
        link
    }

    fn push_choice<T: PartialEq>(&mut self, key: &str, words: &[(&str, T)], value: T) {
        if let Some((word, _)) = words.iter().find(|(_, known)| *known == value) {
            self.push(key, (*word).to_owned());
        }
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
            ("expects_launch_lds", document.context.expects_launch_lds.then_some(1)),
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

    fn push_spills(&mut self, document: &Document) {
        let context = &document.context;
        let counts =
            [("spilled_vgprs", context.spilled_vgprs), ("spilled_sgprs", context.spilled_sgprs)];
        for (key, count) in
            counts.into_iter().filter(|&(_, count)| count != absent_spills(document))
        {
            self.push(key, count.map_or(UNKNOWN.to_owned(), |count| count.to_string()));
        }
    }

    fn push_usage(&mut self, usage: Usage) {
        let counts = [
            ("used_vgprs", usage.vgprs),
            ("used_agprs", usage.agprs),
            ("used_sgprs", usage.sgprs),
            ("used_vcc", usage.vcc.into()),
        ];
        for (key, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
            self.push(key, count.to_string());
        }
    }
}
