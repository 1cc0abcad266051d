//! A kernel's machine code, in the memory that a loader would give it.

use std::ops::Range;
use std::sync::Arc;

use crate::isa::{Class, Format, Instruction, InstructionSet, Modifier};
use crate::target::Gpu;

/// Where an image is taken to be loaded. Its addresses have this added.
pub const LOAD_BASE: u64 = 0x7f00_0010_0000;

const R_NONE: u32 = 0;
const R_ABS32_LO: u32 = 1;
const R_ABS32_HI: u32 = 2;
const R_ABS64: u32 = 3;
const R_REL32: u32 = 4;
const R_REL64: u32 = 5;
const R_ABS32: u32 = 6;
pub const R_REL32_LO: u32 = 10;
pub const R_REL32_HI: u32 = 11;
const R_RELATIVE64: u32 = 13;
const R_REL16: u32 = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// The kernels of one file share it.
    pub image: Arc<Image>,
    /// The addresses from the entry to the end of the kernel's own function.
    pub range: Range<u64>,
    /// For code from source: the offset of each instruction from the entry, and its line.
    pub lines: Arc<[(u32, u32)]>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub sections: Vec<Section>,
    /// In address order.
    pub functions: Vec<Function>,
    /// What a linker or loader writes over the sections' bytes, in address order.
    pub patches: Vec<Patch>,
    /// Where the functions start that are known to be no kernels, in order.
    pub callable: Vec<u64>,
    /// From debug information, in address order. Each holds up to the next.
    pub origins: Vec<Origin>,
}

/// Where the instructions from an address on were compiled from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub address: u64,
    pub file: Arc<str>,
    /// 0 where there is none.
    pub line: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    pub name: String,
    pub address: u64,
    /// Past `bytes`, it holds zeros.
    pub size: u64,
    /// As the file has them, with no patch applied.
    pub bytes: Vec<u8>,
    pub is_writable: bool,
    pub is_code: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub name: String,
    pub range: Range<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    pub address: u64,
    /// In bytes.
    pub size: u8,
    /// `None` when it takes another file to know.
    pub value: Option<u64>,
}

impl Code {
    /// Instructions with nothing around them.
    pub fn bare(bytes: Vec<u8>) -> Code {
        let size = bytes.len() as u64;
        let name = ".text".to_owned();
        let text =
            Section { name, address: LOAD_BASE, size, bytes, is_code: true, is_writable: false };
        let image = Image { sections: vec![text], ..Image::default() };
        Code { image: Arc::new(image), range: LOAD_BASE..LOAD_BASE + size, lines: Arc::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        self.image.bytes(self.range.clone())
    }

    /// The line of source that holds the instruction at this offset.
    pub fn line_of(&self, offset: u32) -> Option<u32> {
        let after = self.lines.partition_point(|&(start, _)| start <= offset);
        Some(self.lines[after.checked_sub(1)?].1)
    }

    /// The `file:line` that the instruction at this offset was compiled from.
    pub fn source_of(&self, offset: u32) -> Option<String> {
        self.image.source_at(self.range.start.wrapping_add(offset.into()))
    }

    pub(super) fn uses_lds(&self, gpu: &'static Gpu, wave_size: u32) -> bool {
        let Ok(set) = InstructionSet::of(gpu, wave_size) else { return false };
        set.candidates(Format::Ds, self.bytes()).any(|it| reaches_lds(&it))
            && set.walk(self.bytes()).any(|(_, decoded)| decoded.is_ok_and(|it| reaches_lds(&it)))
    }
}

/// Swizzles and permutes go through the LDS's crossbar, but take none of its memory.
pub fn reaches_lds(instruction: &Instruction) -> bool {
    let class = instruction.opcode.class;
    let is_access = class.has(Class::LOAD.or(Class::STORE).or(Class::ATOMIC));
    class.has(Class::DS) && is_access && !instruction.flag(Modifier::Gds)
}

impl Patch {
    /// Writes it, if it is known and lies within bytes that start at `address`.
    pub fn apply(&self, bytes: &mut [u8], address: u64) {
        let start = usize::try_from(self.address.wrapping_sub(address)).ok();
        let place = start.and_then(|start| bytes.get_mut(start..)?.get_mut(..self.size.into()));
        if let Some((place, value)) = place.zip(self.value) {
            place.copy_from_slice(&value.to_le_bytes()[..self.size.into()]);
        }
    }

    /// By the number of an `R_AMDGPU_` relocation. A GOT is the linker's to make, so is unknown.
    pub fn of_relocation(
        kind: u32,
        address: u64,
        symbol: Option<u64>,
        addend: i64,
    ) -> Option<Patch> {
        let absolute = symbol.map(|symbol| symbol.wrapping_add_signed(addend));
        let relative = absolute.map(|target| target.wrapping_sub(address));
        let high = |value: u64| value >> 32;
        let (size, value) = match kind {
            R_NONE => return None,
            R_ABS32_LO | R_ABS32 => (4, absolute),
            R_ABS32_HI => (4, absolute.map(high)),
            R_ABS64 => (8, absolute),
            R_REL32 | R_REL32_LO => (4, relative),
            R_REL32_HI => (4, relative.map(high)),
            R_REL64 => (8, relative),
            R_RELATIVE64 => (8, Some(LOAD_BASE.wrapping_add_signed(addend))),
            R_REL16 => (2, relative.map(|bytes| bytes.wrapping_sub(4) / 4)),
            _ => (4, None),
        };
        Some(Patch { address, size, value })
    }
}

impl Image {
    /// As many of these bytes as the section at their start holds.
    pub fn bytes(&self, range: Range<u64>) -> &[u8] {
        let holds = |section: &&Section| range.start.wrapping_sub(section.address) < section.size;
        let Some(section) = self.sections.iter().find(holds) else { return &[] };
        let within = |address: u64| (address - section.address).min(section.bytes.len() as u64);
        &section.bytes[within(range.start) as usize..within(range.end.max(range.start)) as usize]
    }

    /// The sections of code, cut where a function starts.
    pub fn stretches_of_code(&self) -> Vec<Range<u64>> {
        let mut stretches = Vec::new();
        for section in self.sections.iter().filter(|section| section.is_code) {
            let (mut start, end) = (section.address, section.address + section.size);
            let later =
                &self.functions[self.functions.partition_point(|it| it.range.start <= start)..];
            for cut in
                later.iter().map(|it| it.range.start).take_while(|&cut| cut < end).chain([end])
            {
                stretches.extend(Some(start..cut).filter(|stretch| !stretch.is_empty()));
                start = cut;
            }
        }
        stretches
    }

    /// The `file:line` that the instruction at this address was compiled from.
    pub fn source_at(&self, address: u64) -> Option<String> {
        let after = self.origins.partition_point(|origin| origin.address <= address);
        let origin = self.origins[..after].last().filter(|origin| origin.line > 0)?;
        Some(format!("{}:{}", origin.file, origin.line))
    }

    pub fn function_at(&self, address: u64) -> Option<&Function> {
        let after = self.functions.partition_point(|function| function.range.start <= address);
        self.functions[..after].last().filter(|function| function.range.contains(&address))
    }

    /// A section's bytes with the known patches applied.
    pub fn patched(&self, section: &Section) -> Vec<u8> {
        let mut bytes = section.bytes.clone();
        self.patches.iter().for_each(|patch| patch.apply(&mut bytes, section.address));
        bytes
    }
}
