//! What the mnemonic of a memory instruction says. Each generation spells the same things its own way.

use super::atomic::Atomic;
use crate::number::Type;
use crate::run::binder::{lists, row_named};
use crate::target::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Lds,
    Global,
    Flat,
    Scratch,
    Buffer,
    Scalar,
    ScalarBuffer,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Load,
    Store,
    Atomic(Atomic),
    /// It writes back or invalidates a cache, which only counts as an operation in flight.
    Cache,
}

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub(super) space: Space,
    pub(super) action: Action,
    /// What each piece is in memory: at most a word, but for a 64-bit atomic.
    pub(super) of: Type,
    /// The pieces at each address.
    pub(super) pieces: u8,
    /// The half of the register that a `d16` form uses.
    pub(super) half: Option<u32>,
    /// With two addresses, the elements in each unit of their offsets.
    pub(super) pair_stride: Option<u32>,
    /// The lane's number stands in for an address.
    pub(super) adds_lane: bool,
    /// A load goes to LDS.
    pub(super) is_to_lds: bool,
    /// Each 16 lanes load a matrix of 16-bit elements, and get its transpose.
    pub(super) transposes: bool,
}

const SPACES: [(&str, Space); 7] = [
    ("ds_", Space::Lds),
    ("global_", Space::Global),
    ("flat_", Space::Flat),
    ("scratch_", Space::Scratch),
    ("buffer_", Space::Buffer),
    ("s_buffer_", Space::ScalarBuffer),
    ("s_", Space::Scalar),
];

const CACHES: &str = "inv wb wbinv wbinvl1 wbinvl1_vol wbl2 invl2 gl0_inv gl1_inv";

static SIZES: &[(&str, (Type, u8))] = &[
    ("ubyte u8 byte b8", (Type::Unsigned(8), 1)),
    ("sbyte i8", (Type::Signed(8), 1)),
    ("ushort u16 short b16", (Type::U16, 1)),
    ("sshort i16", (Type::I16, 1)),
    ("dword b32", (Type::U32, 1)),
    ("dwordx2 b64", (Type::U32, 2)),
    ("dwordx3 b96", (Type::U32, 3)),
    ("dwordx4 b128", (Type::U32, 4)),
    ("dwordx8 b256", (Type::U32, 8)),
    ("dwordx16 b512", (Type::U32, 16)),
];

impl Meaning {
    pub fn of(mnemonic: &str, gpu: &Gpu) -> Option<Meaning> {
        let strip =
            |&(prefix, space): &(&str, Space)| Some((mnemonic.strip_prefix(prefix)?, space));
        let (name, space) = SPACES.iter().find_map(strip)?;
        let plain = Meaning {
            space,
            action: Action::Cache,
            of: Type::U32,
            pieces: 1,
            half: None,
            pair_stride: None,
            adds_lane: false,
            is_to_lds: false,
            transposes: false,
        };
        if lists(CACHES, name) {
            return Some(plain);
        }
        if mnemonic == "ds_read_b64_tr_b16" {
            return Some(Meaning { action: Action::Load, pieces: 2, transposes: true, ..plain });
        }
        let atomic = if space == Space::Lds { Some(name) } else { name.strip_prefix("atomic_") };
        match atomic.and_then(|name| Atomic::named(name, gpu)) {
            Some(atomic) => {
                let of = Type::Unsigned(32 * atomic.words());
                let is_pair = name.contains("xchg2") || name.contains("_2addr");
                let pair_stride = is_pair.then_some(if name.contains("64_rtn") { 64 } else { 1 });
                Some(Meaning { action: Action::Atomic(atomic), of, pair_stride, ..plain })
            }
            None => plain.transfer(name),
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self.space, Space::Scalar | Space::ScalarBuffer)
    }

    fn transfer(mut self, name: &str) -> Option<Meaning> {
        let mut words = name.split('_');
        (self.action, self.pair_stride) = match words.next()? {
            "load" | "read" => (Action::Load, None),
            "store" | "write" => (Action::Store, None),
            "read2" => (Action::Load, Some(1)),
            "write2" => (Action::Store, Some(1)),
            "read2st64" => (Action::Load, Some(64)),
            "write2st64" => (Action::Store, Some(64)),
            _ => return None,
        };
        let mut size = None;
        for word in words {
            match word {
                "d16" => self.half = Some(0),
                "hi" => self.half = Some(1),
                "2addr" => self.pair_stride = Some(1),
                "stride64" => self.pair_stride = Some(64),
                "addtid" => self.adds_lane = true,
                "lds" if matches!(self.action, Action::Load) => self.is_to_lds = true,
                _ => size = Some(*row_named(SIZES, word)?),
            }
        }
        (self.of, self.pieces) = size?;
        Some(self)
    }
}
