//! One instruction, and the registers that it reads and writes.

use std::ops::Range;

use super::nature::{self, Nature, Natures, Tags};
use super::register::{EXEC, M0, Register, SCC, VCC, VGPRS};
use crate::isa::{Class, Element, Half, Implicit, Instruction, InstructionSet};
use crate::isa::{Modifier, Operand, Role, Source, Value};
use crate::target::cap::{GFX6, GFX8};

pub const LOW: u8 = 1;
pub const HIGH: u8 = 2;
pub const WHOLE: u8 = LOW | HIGH;

const SDWA_WHOLE: u32 = 6;
const SDWA_PRESERVE: u32 = 2;
const DPP_ALL_ROWS: u32 = 0xf;

/// A run of registers that an instruction uses.
#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub first: Register,
    pub count: u8,
    /// `None` where no operand names it.
    pub role: Option<Role>,
    pub reads: bool,
    pub writes: bool,
    /// A write that leaves some bits or lanes as they were.
    pub keeps: bool,
    /// It has a bit for each lane.
    pub is_mask: bool,
    /// Which 16 bits of each register.
    pub halves: u8,
    /// Which two bits of `s_set_vgpr_msb` apply.
    pub(super) msb_shift: u8,
    /// A bit for each of its registers that nothing has set, on any path to here.
    pub unset: u32,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// In bytes from the entry.
    pub offset: u32,
    pub instruction: Instruction,
    pub(super) nature: &'static Nature,
    pub(super) tags: Tags,

    accesses: Range<u32>,
}

impl Access {
    fn implied(first: u16, count: u8, reads: bool, writes: bool) -> Access {
        Access {
            first: Register(first),
            count,
            role: None,
            reads,
            writes,
            keeps: false,
            is_mask: VCC.contains(&first),
            halves: WHOLE,
            msb_shift: u8::MAX,
            unset: 0,
        }
    }

    pub fn end(&self) -> u16 {
        self.first.0 + u16::from(self.count)
    }

    #[inline]
    pub fn registers(&self) -> impl Iterator<Item = Register> + use<> {
        (self.first.0..self.end()).map(Register)
    }

    /// The first register that both use.
    #[inline]
    pub fn shared(&self, other: &Access) -> Option<Register> {
        let first = self.first.max(other.first);
        (first.0 < self.end().min(other.end()) && self.halves & other.halves != 0).then_some(first)
    }

    pub(super) fn apply_msb(&mut self, mode: u8) {
        if self.first.is_in(VGPRS) {
            self.first.0 += 256 * u16::from(mode.unbounded_shr(self.msb_shift.into()) & 3);
        }
    }
}

impl Step {
    /// Appends its accesses to `all`.
    pub(super) fn new(
        offset: u32,
        instruction: Instruction,
        set: &'static InstructionSet,
        natures: &'static Natures,
        all: &mut Vec<Access>,
    ) -> Step {
        let start = all.len();
        let nature = natures.get(instruction.opcode, set.gpu);
        let mut tags = nature.tags;
        let mask_size = (set.wave_size / 32) as u8;
        match instruction.halves() {
            None => gather(&instruction, tags, mask_size, all),
            Some(halves) => {
                for half in &halves {
                    let own = natures.get(half.opcode, set.gpu).tags;
                    gather(half, own, mask_size, all);
                    tags |= own;
                }
            }
        }
        for access in all[start..].iter().filter(|access| !access.first.is_vector()) {
            if access.writes && access.first.is_in(EXEC) {
                tags |= nature::WRITES_EXEC;
            }
            if tags & nature::VALU != 0 && access.writes {
                tags |= nature::VALU_WRITES_SCALAR;
            } else if tags & nature::VALU != 0 && !access.is_mask {
                tags |= nature::VALU_READS_SCALAR;
            }
        }
        if tags & nature::VMEM != 0 && stores_late(&instruction, &all[start..]) {
            tags |= nature::WIDE_STORE;
        }
        Step { offset, instruction, nature, tags, accesses: start as u32..all.len() as u32 }
    }

    /// Whether it has any of these.
    #[inline]
    pub(super) fn is(&self, tags: Tags) -> bool {
        self.tags & tags != 0
    }

    /// Its part of the graph's accesses.
    #[inline]
    pub(super) fn own(&self) -> Range<usize> {
        self.accesses.start as usize..self.accesses.end as usize
    }

    pub fn end(&self) -> u32 {
        self.offset + self.instruction.size() as u32
    }

    /// The 16 bits of a wait, an `s_nop` or the like.
    pub(super) fn immediate(&self) -> u32 {
        self.instruction.words()[0] & 0xffff
    }
}

/// An image store does not, nor a buffer store with an offset in an SGPR.
fn stores_late(instruction: &Instruction, accesses: &[Access]) -> bool {
    let is_wide =
        accesses.iter().any(|it| it.role == Some(Role::Vdata) && it.reads && it.count > 2);
    let has_offset = accesses.iter().any(|it| it.role == Some(Role::Soffset));
    is_wide && !has_offset && !instruction.is(Class::IMAGE)
}

fn gather(instruction: &Instruction, tags: Tags, mask_size: u8, all: &mut Vec<Access>) {
    let mut names_vcc = false;
    instruction.operands().for_each(|operand| match operand.value {
        Value::Registers(registers) => {
            let Some(first) = Register::first_of(registers) else { return };
            names_vcc |= first.is_in(VCC) && operand.element == Element::LaneMask;
            all.push(named(instruction, tags, &operand, first, registers.count));
        }
        Value::Source(Source::Scc) => all.push(Access::implied(SCC, 1, true, false)),
        Value::Source(Source::Vccz) => all.push(Access::implied(VCC.start, mask_size, true, false)),
        _ => {}
    });
    let (reads, writes) = (instruction.opcode.reads, instruction.opcode.writes);
    let mut imply = |first, count, reads, writes| {
        if reads {
            all.push(Access::implied(first, count, true, false));
        }
        if writes {
            all.push(Access::implied(first, count, false, true));
        }
    };
    if !names_vcc {
        imply(VCC.start, mask_size, reads.has(Implicit::VCC), writes.has(Implicit::VCC));
    }
    imply(SCC, 1, reads.has(Implicit::SCC), writes.has(Implicit::SCC));
    imply(EXEC.start, mask_size, false, writes.has(Implicit::EXEC));
    imply(M0, 1, reads.has(Implicit::M0) && needs_m0(instruction), writes.has(Implicit::M0));
}

/// Rows name M0 wherever some form of the opcode reads it. These are the uses that are certain.
fn needs_m0(instruction: &Instruction) -> bool {
    let is_access = instruction.is(Class::LOAD.or(Class::STORE));
    let limits_lds = instruction.is(Class::DS) && instruction.gpu().has(GFX6.to(GFX8));
    is_access && (limits_lds || instruction.is(Class::VMEM))
}

#[inline]
fn named(it: &Instruction, tags: Tags, operand: &Operand, first: Register, count: u8) -> Access {
    let role = operand.role;
    let mut access = Access::implied(first.0, count, operand.read, operand.written);
    access.role = Some(role);
    access.is_mask = operand.element == Element::LaneMask;
    access.halves = match operand.half {
        Some(Half::Low) => LOW,
        Some(Half::High) => HIGH,
        None if !operand.written
            && matches!(operand.element, Element::I16 | Element::F16 | Element::Bf16) =>
        {
            half_of(it, role)
        }
        None if tags & (nature::LOW_HALF | nature::HIGH_HALF) == 0 => WHOLE,
        None if !matches!(role, Role::Vdst | Role::Vdata) => WHOLE,
        None if tags & nature::HIGH_HALF != 0 => HIGH,
        None => LOW,
    };
    access.msb_shift = match role {
        Role::Src2 if tags & nature::ACCUMULATES != 0 => 6,
        Role::Vdata if it.is(Class::BUFFER.or(Class::IMAGE)) => 6,
        Role::Src0 | Role::Vaddr => 0,
        Role::Src1 | Role::Vdata => 2,
        Role::Src2 | Role::Vdata1 => 4,
        Role::Vdst => 6,
        _ => u8::MAX,
    };
    // A buffer load that keeps a part of its destination names that as data, too.
    if role == Role::Vdata && it.is(Class::LOAD) && !it.is(Class::STORE.or(Class::ATOMIC)) {
        access.reads = false;
    }
    if role == Role::Vdst && tags & nature::TO_LDS != 0 {
        (access.reads, access.writes) = (true, false);
    }
    if access.writes {
        access.keeps = access.halves != WHOLE || (first.is_vector() && keeps_some(it));
    } else if count == 2 && it.is(Class::PACKED) && !it.is(Class::MATRIX) {
        narrow_pair(it, tags, role, &mut access);
    }
    access
}

/// DPP also keeps a lane whose source is out of range, unless `bound_ctrl` is set. That is left
/// out: most patterns have no such lane.
fn keeps_some(it: &Instruction) -> bool {
    let differs = |modifier, from| it.modifier(modifier).is_some_and(|value| value != from);
    if it.is(Class::SDWA) {
        return differs(Modifier::DstSel, SDWA_WHOLE)
            && !differs(Modifier::DstUnused, SDWA_PRESERVE);
    }
    it.is(Class::DPP)
        && (differs(Modifier::RowMask, DPP_ALL_ROWS) || differs(Modifier::BankMask, DPP_ALL_ROWS))
}

/// Its place among an operation's sources.
fn source_number(role: Role) -> Option<usize> {
    [Role::Src0, Role::Src1, Role::Src2].iter().position(|&known| known == role)
}

/// Which half a 16-bit source is in.
fn half_of(it: &Instruction, role: Role) -> u8 {
    let Some(source) = source_number(role).filter(|_| !it.is(Class::SDWA)) else { return WHOLE };
    if it.modifier(Modifier::OpSel).unwrap_or(0) >> source & 1 == 1 { HIGH } else { LOW }
}

/// A packed operation may take both of its halves from one register of a pair.
fn narrow_pair(it: &Instruction, tags: Tags, role: Role, access: &mut Access) {
    let Some(source) = source_number(role) else { return };
    let pick = |modifier| it.modifier(modifier).map(|bits| (bits >> source & 1) as u16);
    let Some(low) = pick(Modifier::OpSel) else { return };
    if tags & nature::MOVES_PAIR != 0 || pick(Modifier::OpSelHi) == Some(low) {
        access.first.0 += low;
        access.count = 1;
    }
}
