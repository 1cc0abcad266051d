//! A kernel as a file holds it.

use std::sync::Arc;

use super::{Metadata, Name};
use crate::document::{Context, DEFAULT_COV, Document, Origin, Pair, Usage};
use crate::kinds::{config, descriptor, kernel_code};
use crate::target::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// The path to its code object from the file inwards; empty when the file is that object.
    pub place: Arc<str>,
    pub name: Name,
    pub target: Target,
    /// The code object version, which only HSA objects have.
    pub cov: Option<u8>,
    pub encoding: Encoding,
    pub entry: Entry,
    pub metadata: Metadata,
}

/// The bits that launch a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Encoding {
    Descriptor([u8; descriptor::SIZE]),
    /// Code object v2.
    Header(Box<[u8; kernel_code::SIZE]>),
    /// One program of an `.AMDGPU.config` section.
    Config(Vec<Pair>),
    /// One stage's share of a PAL register map, with byte addresses.
    Pal {
        pairs: Vec<Pair>,
        /// Whether the RSRC words were packed from named values, because the map has none.
        rebuilt: bool,
    },
}

/// Where a kernel's first instruction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The driver decides.
    Unrecorded,
    /// The linker has yet to fill it in. The kernel's symbol, if any, is this far into its section.
    Unlinked { offset: Option<u64>, code_bytes: Option<u64> },
    At {
        address: u64,
        in_code: bool,
        /// Up to the end of the function that starts there.
        code_bytes: Option<u64>,
    },
}

impl Kernel {
    /// A program of a text, so that it can stand beside those of binaries. One with no name is
    /// known by its `number`.
    pub fn of(document: &Document, number: usize) -> Option<Kernel> {
        let encoding = if document.kind == &descriptor::KIND {
            Encoding::Descriptor(document.bytes().try_into().ok()?)
        } else if document.kind == &kernel_code::KIND {
            Encoding::Header(Box::new(document.bytes().try_into().ok()?))
        } else if document.kind == &config::KIND {
            Encoding::Config(document.pairs())
        } else {
            return None;
        };
        let name = match document.name.as_str() {
            "" => Name::new(&format!("program {number}")),
            name => Name::new(name),
        };
        Some(Kernel {
            place: "".into(),
            name,
            target: document.target,
            cov: document.is_kernel().then_some(document.cov),
            encoding,
            entry: Entry::Unrecorded,
            metadata: Metadata::of(document),
        })
    }

    /// How the file holds it, in a few words.
    pub fn form(&self) -> String {
        match (&self.encoding, self.cov) {
            (Encoding::Descriptor(_), Some(cov)) => {
                format!("kernel descriptor, code object v{cov}")
            }
            (Encoding::Descriptor(_), None) => "kernel descriptor".to_owned(),
            (Encoding::Header(_), _) => "amd_kernel_code_t, code object v2".to_owned(),
            (Encoding::Config(_), _) => ".AMDGPU.config pairs".to_owned(),
            (Encoding::Pal { .. }, _) => "PAL register map".to_owned(),
        }
    }

    /// The kernel as the playground shows it.
    pub fn document(&self) -> Document {
        let mut document = self.bare_document();
        if document.is_kernel() {
            document.name = self.name.symbol.to_string();
        }
        document.context.arguments =
            self.metadata.arguments.as_deref().unwrap_or_default().to_vec();
        document
    }

    /// A v2 kernel's header, as LLVM names its parts.
    pub fn header_lines(&self) -> Option<Vec<kernel_code::Line>> {
        let is_header = matches!(self.encoding, Encoding::Header(_));
        is_header.then(|| kernel_code::lines(&self.bare_document()))
    }

    /// Without the name and the arguments, which cost more to copy than all the checks do to run.
    pub(crate) fn bare_document(&self) -> Document {
        let metadata = &self.metadata;
        let mut document = match &self.encoding {
            Encoding::Descriptor(bytes) => descriptor::document(self.target, *bytes),
            Encoding::Header(bytes) => kernel_code::document(self.target, **bytes),
            Encoding::Config(pairs) | Encoding::Pal { pairs, .. } => {
                config::stream(self.target, pairs)
            }
        };
        if let Some(cov) = self.cov.filter(|_| document.is_kernel()) {
            document.cov = cov.min(DEFAULT_COV);
        }
        document.set_wave_size(metadata.wave_size);
        let usage = metadata.vgprs.map(|vgprs| Usage {
            origin: Origin::Metadata,
            vgprs,
            agprs: metadata.agprs.unwrap_or(0),
            sgprs: metadata.sgprs.unwrap_or(0),
            spilled_vgprs: metadata.vgpr_spills.unwrap_or(0),
            spilled_sgprs: metadata.sgpr_spills.unwrap_or(0),
            ..Usage::default()
        });
        document.context = Context {
            workgroup_size: metadata.workgroup_size(),
            workgroup_size_is: metadata.workgroup_size_is(),
            usage,
            ..Context::default()
        };
        document
    }
}
