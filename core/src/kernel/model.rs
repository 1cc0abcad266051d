//! A kernel or shader, from whichever way it came in.

use std::ops::Range;
use std::sync::Arc;

use super::{Claims, Code, Metadata, Resources};
use crate::document::{Document, FieldRef};
use crate::kinds::descriptor::block::Block;
use crate::kinds::descriptor::directive::Spec;
use crate::kinds::{descriptor, kernel_code};
use crate::target::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kernel {
    /// A descriptor, a header or a stream, with its name and all that follows it through an edit.
    pub bits: Document,
    pub demangled: Option<Arc<str>>,
    /// The path to its code object from the file inwards; empty when the file is that object.
    pub place: Arc<str>,
    pub packing: Packing,
    pub entry: Entry,
    pub claims: Claims,
    pub standing: Standing,
    /// Only a block of source has them.
    pub spots: Option<Box<Spots>>,
    /// Read only for a caller that asks.
    pub code: Option<Code>,
}

/// How the input held the bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Packing {
    #[default]
    Plain,
    /// As one stage's share of a PAL register map.
    Pal,
    /// As PAL's named values, from which the RSRC words were packed here.
    PalNamed,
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

/// Faults of the file around a kernel, which its bits do not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub is_local: bool,
    pub lacks_metadata: bool,
    pub lacks_wave_size: bool,
}

/// A place in the input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub line: u32,
    pub span: Range<u32>,
}

/// Where a block of source has its first line, and each directive by its index in the block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spots {
    pub header: Spot,
    pub directives: Vec<(u8, Spot)>,
}

impl Kernel {
    pub fn new(bits: Document) -> Kernel {
        Kernel {
            bits,
            demangled: None,
            place: Arc::default(),
            packing: Packing::Plain,
            entry: Entry::Unrecorded,
            claims: Claims::default(),
            standing: Standing::default(),
            spots: None,
            code: None,
        }
    }

    pub fn described(mut bits: Document, metadata: &Metadata) -> Kernel {
        metadata.apply(&mut bits);
        Kernel { claims: metadata.claims, ..Kernel::new(bits) }
    }

    /// Code that uses LDS, in a kernel that has none of its own, must be given it at launch.
    pub fn set_code(&mut self, code: Code) {
        let bits = &mut self.bits;
        if bits.is_kernel() && bits.lds_bytes() == Some(0) {
            bits.context.expects_launch_lds |= code.uses_lds(bits.gpu(), bits.wave_size());
        }
        self.code = Some(code);
    }

    pub fn target(&self) -> Target {
        self.bits.target
    }

    /// The name to show to people.
    pub fn readable_name(&self) -> &str {
        self.demangled.as_deref().unwrap_or(&self.bits.name)
    }

    pub fn resources(&self) -> Resources {
        Resources::of(&self.bits)
    }

    /// How the input holds it, in a few words.
    pub fn form(&self) -> String {
        match self.packing {
            Packing::Pal | Packing::PalNamed => "PAL register map".to_owned(),
            _ if self.header_lines().is_some() => "amd_kernel_code_t, code object v2".to_owned(),
            _ if self.bits.is_kernel() => {
                format!("kernel descriptor, code object v{}", self.bits.cov)
            }
            _ => ".AMDGPU.config pairs".to_owned(),
        }
    }

    /// A v2 kernel's header, as LLVM names its parts.
    pub fn header_lines(&self) -> Option<Vec<kernel_code::Line>> {
        (self.bits.kind == &kernel_code::KIND).then(|| kernel_code::lines(&self.bits))
    }

    /// The line of source that sets a field, or else the block's first.
    pub fn spot_of(&self, field: Option<FieldRef>) -> Option<&Spot> {
        let spots = self.spots.as_deref()?;
        let Some((register, name)) = field else { return Some(&spots.header) };
        let writes = |spec: &Spec| {
            let Some((word, field)) = spec.place else { return false };
            field.name == name && descriptor::WORDS[word].0 == register
        };
        let index = Block::new(self.target()).table.specs.iter().position(writes);
        let own = spots.directives.iter().find(|(known, _)| Some(usize::from(*known)) == index);
        Some(own.map_or(&spots.header, |(_, spot)| spot))
    }
}

impl Spots {
    pub fn each(&mut self) -> impl Iterator<Item = &mut Spot> {
        let directives = self.directives.iter_mut().map(|(_, spot)| spot);
        [&mut self.header].into_iter().chain(directives)
    }
}
