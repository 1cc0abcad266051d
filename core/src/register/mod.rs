//! Registers and descriptor words: names, addresses and layouts.

pub mod compute;
pub mod dispatch;
pub mod fields;
pub mod graphics;
mod handle;
pub mod header;
pub mod kernel;
pub mod pseudo;
pub mod r600;
mod report;
pub mod rows;
pub mod shader;
pub mod wave;

pub use handle::Handle;
pub use report::{FieldReport, RegisterReport};

use crate::bits::{self, Field};
use crate::diagnostic::Diagnostic;
use crate::target::{self, Cap, Gpu, PerGpu, cap};
use crate::text;

#[derive(Debug)]
pub struct Register {
    pub name: &'static str,
    /// What it is for, in a few words.
    pub title: &'static str,
    pub on: Cap,
    pub width: u8,
    /// Byte addresses. The first that a GPU has is the one LLVM writes.
    pub addresses: &'static [(Cap, u32)],
    /// Groups of rows, so that registers can share some.
    pub fields: &'static [&'static [Field]],
}

impl PartialEq for Register {
    fn eq(&self, other: &Register) -> bool {
        std::ptr::eq(self, other) || self.name == other.name
    }
}

impl Eq for Register {}

/// A register's byte address and its value.
pub type Pair = (u32, u32);

/// One register, or other word of a structure, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    /// Its place among a document's words; a stream may repeat a register.
    pub index: usize,
    pub register: &'static Register,
    pub address: Option<u32>,
    pub value: u32,
}

/// Stands for any address that no row describes.
pub static UNKNOWN: Register = Register {
    name: "UNKNOWN",
    title: "Not a program register of this GPU",
    on: cap::ALL,
    width: 32,
    addresses: &[],
    fields: &[&[bits::field("VALUE", 31, 0, "Value", "Kept as it is.")]],
};

pub fn all() -> impl Iterator<Item = &'static Register> {
    let groups = [
        compute::REGISTERS,
        kernel::REGISTERS,
        graphics::REGISTERS,
        r600::REGISTERS,
        pseudo::REGISTERS,
        dispatch::REGISTERS,
        wave::REGISTERS,
    ];
    groups.into_iter().flatten().copied()
}

pub fn on_gpu(gpu: &Gpu) -> impl Iterator<Item = &'static Register> {
    all().filter(|register| gpu.has(register.on))
}

pub fn at_address(gpu: &Gpu, address: u32) -> Option<&'static Register> {
    type Index = Vec<(u32, &'static Register)>;
    static BY_ADDRESS: PerGpu<Index> = PerGpu::empty();
    let index = BY_ADDRESS.get(gpu, || {
        let mut index = Index::new();
        for register in on_gpu(gpu) {
            let addresses = register.addresses_on(gpu);
            for known in addresses {
                index
                    .insert(index.partition_point(|&(other, _)| other <= known), (known, register));
            }
        }
        index
    });
    let &(found, register) = index.get(index.partition_point(|&(known, _)| known < address))?;
    (found == address).then_some(register)
}

/// By name in any letter case, with the prefixes of umr and Mesa, or by a tail such as `rsrc2`.
pub fn named(gpu: &Gpu, name: &str) -> Option<&'static Register> {
    named_among(on_gpu(gpu), name)
}

pub fn named_among(
    registers: impl Iterator<Item = &'static Register>,
    name: &str,
) -> Option<&'static Register> {
    let upper = name.trim().trim_start_matches('.').to_ascii_uppercase();
    let bare = match upper.strip_prefix("R_0") {
        Some(rest) => rest.split_once('_').map_or(rest, |(_, name)| name),
        None => ["REG", "MM", "IX"]
            .iter()
            .find_map(|prefix| upper.strip_prefix(prefix))
            .unwrap_or(&upper),
    };
    let squeezed = |name: &str| name.replace('_', "").to_ascii_uppercase();
    let wanted = squeezed(bare);
    let ends_at_word =
        |name: &str| name.match_indices('_').any(|(at, _)| squeezed(&name[at..]) == wanted);
    let mut by_tail = None;
    for register in registers {
        if squeezed(register.name) == wanted {
            return Some(register);
        }
        if by_tail.is_none() && wanted.len() > 3 && ends_at_word(register.name) {
            by_tail = Some(register);
        }
    }
    by_tail
}

/// By name, or by any of its numbers: byte address, dword address, or PM4 offset.
pub fn find(gpu: &Gpu, name_or_address: &str) -> Result<&'static Register, Diagnostic> {
    find_among(&all().collect::<Vec<_>>(), gpu, name_or_address)
}

pub fn find_among(
    registers: &[&'static Register],
    gpu: &Gpu,
    name_or_address: &str,
) -> Result<&'static Register, Diagnostic> {
    let present = || registers.iter().copied().filter(|register| gpu.has(register.on));
    const SH_BASE: u32 = 0x2c00;
    let by_number = |n: u32| {
        let dwords = [n, n.wrapping_add(SH_BASE)].map(|dword| dword.checked_mul(4));
        [Some(n)].into_iter().chain(dwords).flatten().find_map(|address| at_address(gpu, address))
    };
    let found = named_among(present(), name_or_address)
        .or_else(|| text::number(name_or_address).and_then(by_number))
        .or_else(|| text::hex_number(name_or_address).and_then(by_number));
    found.ok_or_else(|| {
        let message = format!("{} has no register {}", gpu.name, text::quote(name_or_address));
        let elsewhere =
            registers.iter().find(|other| other.name.eq_ignore_ascii_case(name_or_address));
        let help = match elsewhere {
            Some(other) => Some(format!("it exists on {}", target::describe(other.on))),
            None => text::did_you_mean(name_or_address, present().map(|known| known.name)),
        };
        let names = || present().take(12).map(|known| known.name).collect::<Vec<_>>().join(", ");
        Diagnostic::error("unknown-register", message)
            .help(help.unwrap_or_else(|| format!("it has {} and more", names())))
    })
}

impl Register {
    /// The rows of every generation.
    pub fn rows(&self) -> impl Iterator<Item = &'static Field> + use<> {
        self.fields.iter().copied().flatten()
    }

    pub fn fields<'a>(&self, gpu: &'a Gpu) -> impl Iterator<Item = &'static Field> + use<'a> {
        self.rows().filter(|field| gpu.has(field.on))
    }

    pub fn field(&self, gpu: &Gpu, name: &str) -> Option<&'static Field> {
        self.fields(gpu).find(|field| field.name == name)
    }

    /// By the hardware's name, LLVM's or the directive's, in any letter case.
    pub fn find_field(&self, gpu: &Gpu, typed: &str) -> Result<&'static Field, Diagnostic> {
        let name = typed.trim();
        let is_named = |field: &&Field| field.names().any(|known| known.eq_ignore_ascii_case(name));
        self.fields(gpu).find(is_named).ok_or_else(|| {
            let message =
                format!("{} has no field {} on {}", self.name, text::quote(name), gpu.name);
            let on = self.rows().filter(is_named).map(|field| field.on).reduce(Cap::or);
            let known: Vec<&str> = self.fields(gpu).map(|field| field.name).collect();
            let help = on
                .map(|on| format!("it exists on {}", target::describe(on)))
                .or_else(|| text::did_you_mean(name, known.iter().copied()));
            Diagnostic::error("unknown-field", message)
                .help(help.unwrap_or_else(|| format!("it has {}", known.join(", "))))
        })
    }

    /// Every bit from 0 up, reserved runs included.
    pub fn layout(&self, gpu: &Gpu) -> Vec<Field> {
        bits::layout(self.fields(gpu), self.width)
    }

    pub fn reserved_mask(&self, gpu: &Gpu) -> u32 {
        self.fields(gpu).fold(u32::MAX, |mask, field| mask & !field.mask())
    }

    pub fn address(&self, gpu: &Gpu) -> Option<u32> {
        self.addresses_on(gpu).next()
    }

    pub fn is_at(&self, gpu: &Gpu, address: u32) -> bool {
        self.addresses_on(gpu).any(|known| known == address)
    }

    fn addresses_on<'a>(&self, gpu: &'a Gpu) -> impl Iterator<Item = u32> + use<'a> {
        self.addresses.iter().filter(|(on, _)| gpu.has(*on)).map(|&(_, address)| address)
    }

    /// A word with those of these fields that it has on the GPU.
    pub fn pack(&self, gpu: &Gpu, values: &[(Handle, u32)]) -> u32 {
        let mut word = 0;
        for field in self.fields(gpu) {
            if let Some(&(_, bits)) = values.iter().find(|(handle, _)| handle.is(self, field)) {
                word = field.set(word, bits);
            }
        }
        word
    }
}
