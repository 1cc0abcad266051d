//! Registers and descriptor words: names, addresses and layouts.

pub mod compute;
pub mod dispatch;
pub mod fault;
pub mod fields;
pub mod graphics;
mod handle;
pub mod header;
pub mod kernel;
pub mod pseudo;
pub mod r600;
mod report;
mod row;
pub mod rows;
pub mod shader;
pub mod wave;

pub use handle::Handle;
pub use report::{FieldReport, RegisterReport};
pub use row::{Pair, Register, UNKNOWN, Word, word};

use crate::diagnostic::Diagnostic;
use crate::target::{self, Gpu, PerGpu};
use crate::text;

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
        if register.name == upper || squeezed(register.name) == wanted {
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
