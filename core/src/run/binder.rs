//! From an instruction's operands to a wave's registers.

use super::memory::map::{PRIVATE_APERTURE, SHARED_APERTURE};
use super::state::register::{EXEC, FLAT_SCRATCH, M0, NULL, SCC, TTMP, VCC, XNACK_MASK};
use super::state::{Held, Register, Wave};
use crate::document::{Document, Kind};
use crate::isa::{File, Instruction, Modifier, Operand, Registers, Role, Source, Value};
use crate::target::{Gpu, Target};

/// What every wave of a run has.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    pub target: Target,
    pub wave_size: u32,
    pub vgprs: u16,
    pub first_agpr: u16,
    /// With the AGPRs.
    pub vectors: u16,
}

/// Why an instruction cannot run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Operation,
    /// The operation is modelled, but not with these operands or modifiers.
    Form,
    NotAllocated(Registers),
}

/// What a source operand reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Vector(u16),
    Scalar(u8),
    Constant(u64),
    /// 1 if the mask in this register is 0.
    IsZero(u8),
}

impl Place {
    /// Its value in one lane.
    #[inline]
    pub fn read(self, wave: &Wave, is_pair: bool, lane: usize) -> Held {
        match self {
            Place::Vector(first) => wave.lane(first, is_pair, lane),
            Place::Scalar(first) => wave.scalars(first, is_pair),
            Place::Constant(bits) if is_pair => Held::set(bits),
            Place::Constant(bits) => Held::set((bits as u32).into()),
            Place::IsZero(first) => {
                let Held { bits, unset, origin } = wave.mask(first);
                let is_open = unset != 0 && bits & !unset == 0;
                Held { bits: u64::from(bits == 0), unset: is_open.into(), origin }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Binder<'a> {
    pub instruction: &'a Instruction,
    pub model: &'a Model,
}

impl Binder<'_> {
    pub fn gpu(self) -> &'static Gpu {
        self.model.target.gpu
    }

    pub fn modifier(self, modifier: Modifier) -> u32 {
        self.instruction.modifier(modifier).unwrap_or(0)
    }

    pub fn bit(self, modifier: Modifier, number: usize) -> bool {
        self.modifier(modifier) >> number & 1 != 0
    }

    pub fn operand(self, role: Role) -> Result<Operand, Refusal> {
        self.instruction.operand(role).ok_or(Refusal::Form)
    }

    /// The first of some registers, all of which the wave has.
    pub fn register(self, registers: Registers) -> Result<Register, Refusal> {
        let Model { vgprs, first_agpr, vectors, .. } = *self.model;
        let (start, end) = match registers.file {
            File::Vgpr => (0, vgprs),
            File::Agpr => (first_agpr, vectors),
            File::Sgpr => (0, VCC.into()),
            File::Vcc => (VCC.into(), TTMP.into()),
            File::Ttmp => (TTMP.into(), M0.into()),
            File::M0 => (M0.into(), EXEC.into()),
            File::Exec => (EXEC.into(), FLAT_SCRATCH.into()),
            File::FlatScratch => (FLAT_SCRATCH.into(), XNACK_MASK.into()),
            File::XnackMask => (XNACK_MASK.into(), SCC.into()),
            File::Tba | File::Tma => return Err(Refusal::Form),
        };
        let first = start + registers.first;
        match (registers.file.is_vector(), first + u16::from(registers.count) <= end) {
            (true, true) => Ok(Register::Vector(first)),
            (true, false) => Err(Refusal::NotAllocated(registers)),
            (false, true) => Ok(Register::Scalar(first as u8)),
            (false, false) => Err(Refusal::Form),
        }
    }

    /// An operand of which `dwords` will be used.
    pub fn place(self, operand: Operand, dwords: u8) -> Result<Place, Refusal> {
        const APERTURE_END: u64 = u32::MAX as u64;
        Ok(match operand.value {
            Value::Registers(registers) if registers.count < dwords => return Err(Refusal::Form),
            Value::Registers(registers) => match self.register(registers)? {
                Register::Vector(first) => Place::Vector(first),
                Register::Scalar(first) => Place::Scalar(first),
            },
            Value::Null => Place::Constant(0),
            Value::Inline(bits) | Value::Literal(bits) => Place::Constant(bits),
            Value::Immediate(bits) => Place::Constant(bits.into()),
            Value::Source(Source::SharedBase) => Place::Constant(SHARED_APERTURE),
            Value::Source(Source::SharedLimit) => Place::Constant(SHARED_APERTURE + APERTURE_END),
            Value::Source(Source::PrivateBase) => Place::Constant(PRIVATE_APERTURE),
            Value::Source(Source::PrivateLimit) => Place::Constant(PRIVATE_APERTURE + APERTURE_END),
            Value::Source(Source::Scc) if dwords == 1 => Place::Scalar(SCC),
            Value::Source(Source::Vccz) => Place::IsZero(VCC),
            Value::Source(Source::Execz) => Place::IsZero(EXEC),
            Value::Source(_) => return Err(Refusal::Form),
        })
    }

    pub fn source(self, role: Role, dwords: u8) -> Result<Place, Refusal> {
        self.place(self.operand(role)?, dwords)
    }

    /// A source that is the same in every lane. One that the instruction lacks is 0.
    pub fn uniform(self, role: Role, dwords: u8) -> Result<Place, Refusal> {
        let Some(operand) = self.instruction.operand(role) else { return Ok(Place::Constant(0)) };
        match self.place(operand, dwords)? {
            Place::Vector(_) => Err(Refusal::Form),
            place => Ok(place),
        }
    }

    pub fn vector(self, role: Role, dwords: u8) -> Result<u16, Refusal> {
        match self.source(role, dwords)? {
            Place::Vector(first) => Ok(first),
            _ => Err(Refusal::Form),
        }
    }

    pub fn optional_vector(self, role: Role, dwords: u8) -> Result<Option<u16>, Refusal> {
        self.instruction.operand(role).map(|_| self.vector(role, dwords)).transpose()
    }

    /// Scalar registers that will be written.
    pub fn scalar(self, role: Role) -> Result<u8, Refusal> {
        let operand = self.operand(role)?;
        match self.place(operand, 1)? {
            _ if operand.value == Value::Null => Ok(NULL),
            Place::Scalar(first) if first != SCC => Ok(first),
            _ => Err(Refusal::Form),
        }
    }

    /// The 16 bits of a SOPP or SOPK instruction.
    pub fn immediate(self) -> u32 {
        self.instruction.words()[0] & 0xffff
    }

    /// A number as a document of the kind that explains it.
    pub fn document(self, kind: &'static Kind, number: u32) -> Result<Document, Refusal> {
        let bytes = (number as u16).to_le_bytes().to_vec();
        let mut document = Document::new(kind, self.model.target, bytes).or(Err(Refusal::Form))?;
        document.set_wave_size(Some(self.model.wave_size));
        Ok(document)
    }

    /// The lane that each lane reads under a pattern of this kind.
    pub fn lane_map(self, kind: &'static Kind, number: u32) -> Result<LaneMap, Refusal> {
        let sources = self.document(kind, number)?.source_lanes().ok_or(Refusal::Form)?;
        let source = |lane: usize| Some((*sources.get(lane)?)? as u8);
        let map: LaneMap = std::array::from_fn(source);
        if map == [None; 64] { Err(Refusal::Form) } else { Ok(map) }
    }
}

pub type LaneMap = [Option<u8>; 64];

/// The row of a table that has `name` among its names.
pub fn row_named<'a, T>(rows: &'a [(&str, T)], name: &str) -> Option<&'a T> {
    rows.iter().find(|(names, _)| lists(names, name)).map(|(_, row)| row)
}

pub fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|known| known == name)
}
