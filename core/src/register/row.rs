//! The row that describes a register, or another word of a structure.

use crate::bits::{self, Field};
use crate::diagnostic::Diagnostic;
use crate::target::{self, Cap, Gpu, cap};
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

/// A 32-bit word that has no address.
pub const fn word(
    name: &'static str,
    title: &'static str,
    on: Cap,
    fields: &'static [&'static [Field]],
) -> Register {
    Register { name, title, on, width: 32, addresses: &[], fields }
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

    pub(crate) fn addresses_on<'a>(&self, gpu: &'a Gpu) -> impl Iterator<Item = u32> + use<'a> {
        self.addresses.iter().filter(|(on, _)| gpu.has(*on)).map(|&(_, address)| address)
    }
}
