//! One numbering for all of a wave's registers, and sets of them.

use std::fmt;
use std::ops::Range;

use crate::isa::{File, Registers};
use crate::launch::values::register_run;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub u16);

pub const SGPRS: Range<u16> = 0..106;
pub const VCC: Range<u16> = 106..108;
pub const TTMPS: Range<u16> = 108..124;
pub const M0: u16 = 124;
pub const SCC: u16 = 125;
pub const EXEC: Range<u16> = 126..128;
pub const AGPRS: Range<u16> = 128..384;
/// gfx1250 has 1,024, and an operand that starts at the last may run past it.
pub const VGPRS: Range<u16> = 384..1472;

const WORDS: usize = VGPRS.end as usize / 64;

impl Register {
    /// `None` for those that only the hardware and the trap handler use.
    pub fn first_of(registers: Registers) -> Option<Register> {
        let start = match registers.file {
            File::Vgpr => VGPRS.start,
            File::Agpr => AGPRS.start,
            File::Sgpr => SGPRS.start,
            File::Ttmp => TTMPS.start,
            File::Vcc => VCC.start,
            File::Exec => EXEC.start,
            File::M0 => M0,
            File::FlatScratch | File::XnackMask | File::Tba | File::Tma => return None,
        };
        Some(Register(start + registers.first))
    }

    pub fn is_vector(self) -> bool {
        self.0 >= AGPRS.start
    }

    pub fn is_in(self, file: Range<u16>) -> bool {
        file.contains(&self.0)
    }

    /// As assembly writes this and the next `count - 1`.
    pub fn run(self, count: u16) -> String {
        for (name, file) in [("s", SGPRS), ("v", VGPRS), ("a", AGPRS), ("ttmp", TTMPS)] {
            if self.is_in(file.clone()) {
                return register_run(name, (self.0 - file.start).into(), count.into());
            }
        }
        let name = match self.0 {
            M0 => return "m0".to_owned(),
            SCC => return "scc".to_owned(),
            _ if self.is_in(VCC) => "vcc",
            _ => "exec",
        };
        let half = if count > 1 { "" } else { ["_lo", "_hi"][usize::from(self.0 % 2)] };
        [name, half].concat()
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.run(1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set([u64; WORDS]);

impl Set {
    pub const EMPTY: Set = Set([0; WORDS]);
    pub const ALL: Set = Set([u64::MAX; WORDS]);

    #[inline]
    pub fn has(&self, register: Register) -> bool {
        self.0[usize::from(register.0 / 64)] >> (register.0 % 64) & 1 == 1
    }

    /// Whether that changed it.
    #[inline]
    pub fn put(&mut self, register: Register, is_in: bool) -> bool {
        let changes = self.has(register) != is_in;
        self.0[usize::from(register.0 / 64)] ^= u64::from(changes) << (register.0 % 64);
        changes
    }

    /// Whether that changed it.
    pub fn add(&mut self, other: &Set) -> bool {
        let mut added = 0;
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            added |= other & !*own;
            *own |= other;
        }
        added != 0
    }

    pub fn keep(&mut self, other: &Set) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    pub fn remove(&mut self, other: &Set) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= !other);
    }

    /// How many of a file it holds. The file starts at a multiple of 64.
    pub fn count(&self, file: Range<u16>) -> u16 {
        let (first, end) = (usize::from(file.start / 64), usize::from(file.end / 64));
        let whole: u32 = self.0[first..end].iter().map(|word| word.count_ones()).sum();
        let rest = self.0.get(end).map_or(0, |word| word & ((1 << (file.end % 64)) - 1));
        (whole + rest.count_ones()) as u16
    }

    pub fn within(&self, file: Range<u16>) -> impl Iterator<Item = Register> + '_ {
        file.map(Register).filter(|&register| self.has(register))
    }
}
