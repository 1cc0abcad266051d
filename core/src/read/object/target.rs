//! Which GPU a code object is for. Each version records that in its own way.

use super::elf::Elf;
use crate::read::damage::{Damage, Result};
use crate::target::{Gpu, Target};

const OS_ABI_HSA: u8 = 64;

/// The code object version, which only HSA objects have.
pub fn version(elf: &Elf) -> Option<u8> {
    (elf.os_abi == OS_ABI_HSA).then(|| elf.abi_version.saturating_add(2))
}

/// The target in the ELF header's flags, which cannot be trusted in version 2.
pub fn from_flags(elf: &Elf) -> Result<Target> {
    let machine = elf.flags as u8;
    let gpu = Gpu::from_elf_machine(machine).ok_or_else(|| match machine {
        0 => Damage("the code object names no GPU; compile it with -mcpu".into()),
        _ => Damage(format!("the code object is for GPU number {machine:#04x}, which is unknown")),
    })?;
    let [xnack, sramecc] = match version(elf) {
        Some(4..) => [8, 10]
            .map(|shift| (elf.flags >> shift & 2 != 0).then_some(elf.flags >> shift & 1 != 0)),
        // One bit each, which LLVM sets for "any" as well as for "on".
        _ => [8, 9].map(|shift| (elf.flags >> shift & 1 == 0).then_some(false)),
    };
    Ok(Target { gpu, xnack, sramecc }.moved_to(gpu))
}

/// The target of a version 2 kernel, from the ISA version in a note or in its header.
pub fn from_isa_version([major, minor, stepping]: [u64; 3]) -> Result<Target> {
    // Early steppings stood for what became target features.
    let (number, xnack) = match (major, minor, stepping) {
        (8, 0, 0) => (2, None),
        (8, 0, 4) => (3, None),
        (8, 0, 1) | (8, 1, 0) => (stepping, Some(true)),
        (9, 0, 0..=7) => (stepping & !1, Some(stepping & 1 == 1)),
        (9, 0, 12) => (stepping, Some(false)),
        _ => (stepping, None),
    };
    let gpu = Gpu::find(&format!("gfx{major}{minor}{number:x}")).ok_or_else(|| {
        Damage(format!("the code object is for ISA {major}.{minor}.{stepping}, which is unknown"))
    })?;
    let sramecc = (number == 6).then_some(false);
    Ok(Target { gpu, xnack, sramecc }.moved_to(gpu))
}
