//! A buffer's geometry and range check, apart from which bits hold them.

use super::words::*;
use crate::document::Document;
use crate::register::rows::ALL_GFX9;
use crate::target::cap::{CDNA2, CDNA4, Cap, GFX8, GFX10, GFX11, GFX12};

/// The OOB_SELECT that checks an offset against a size in bytes.
pub const RAW: u32 = 3;

/// With ADD_TID_ENABLE, plain accesses take DATA_FORMAT as the top of the stride.
const FORMAT_EXTENDS_STRIDE: Cap = GFX8.to(CDNA4);
/// SWIZZLE_ENABLE also gives the size of an element.
const SIZED_SWIZZLE: Cap = GFX11.onward();
/// These follow what rocjitsu's authors saw on a gfx950, where it differs from the ISA guides.
pub const LATE_CDNA: Cap = CDNA2.to(CDNA4);
/// The same for GFX11 and GFX12.
const LATE_RDNA: Cap = GFX11.to(GFX12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swizzle {
    /// Bytes of a record that stay together.
    pub element: u64,
    /// Records that are interleaved.
    pub records: u64,
}

/// What the count of records is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    /// The offset, in bytes.
    Offset,
    Index,
    /// The index, and the offset with the stride.
    IndexAndStride,
    /// The whole distance from the base, and maybe the offset with the stride.
    Distance {
        and_stride: bool,
    },
    /// The index if the instruction has one, and otherwise the offset.
    ByInstruction,
    /// Nothing, unless there are no records.
    Emptiness,
    Nothing,
}

/// What an access must have for SWIZZLE_ENABLE to apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SwizzleNeeds {
    Nothing,
    Lane,
    LaneOrIndex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// In bytes, with every scale and extension applied. Word 3 alone is taken as raw.
    pub stride: u64,
    pub swizzle: Option<Swizzle>,
    swizzle_needs: SwizzleNeeds,
    pub adds_lane: bool,
    /// An instruction with an index of its own does not add the lane.
    pub index_replaces_lane: bool,
    pub check: Check,
}

impl Shape {
    /// `None` where word 3 is not public.
    pub fn of(document: &Document) -> Option<Shape> {
        document.bits(TYPE)?;
        let scale = [1, 4, 8, 32][document.bits(STRIDE_SCALE).unwrap_or(0) as usize];
        let stored = document.joined(STRIDE).unwrap_or(0);
        let stride = (stride_extension(document) + stored) * scale;
        let swizzle = swizzle(document);
        let check = check(document, stride, swizzle.is_some());
        let gpu = document.gpu();
        let (swizzle_needs, index_replaces_lane) = if gpu.has(LATE_CDNA) {
            (SwizzleNeeds::Lane, swizzle.is_none())
        } else if gpu.has(LATE_RDNA) {
            (SwizzleNeeds::LaneOrIndex, true)
        } else {
            (SwizzleNeeds::Nothing, false)
        };
        let adds_lane = document.is_set(ADD_TID);
        Some(Shape { stride, swizzle, swizzle_needs, adds_lane, index_replaces_lane, check })
    }

    /// Whether SWIZZLE_ENABLE applies to an instruction with an index, or to one without.
    pub fn swizzles(self, has_index: bool) -> bool {
        match self.swizzle_needs {
            SwizzleNeeds::Nothing => true,
            SwizzleNeeds::Lane => self.adds_lane,
            SwizzleNeeds::LaneOrIndex => self.adds_lane || has_index,
        }
    }

    /// Bytes in one unit of the count of records, where the count limits the buffer's size.
    pub fn record_bytes(self) -> Option<u64> {
        match self.check {
            Check::Offset | Check::Distance { .. } => Some(1),
            Check::ByInstruction if !self.adds_lane => Some(self.stride.max(1)),
            Check::Index | Check::IndexAndStride if self.stride > 0 => Some(self.stride),
            _ => None,
        }
    }
}

/// The bytes that DATA_FORMAT adds to the stride.
pub fn stride_extension(document: &Document) -> u64 {
    let applies = document.gpu().has(FORMAT_EXTENDS_STRIDE) && document.is_set(ADD_TID);
    u64::from(document.bits(DATA_FORMAT).filter(|_| applies).unwrap_or(0)) << 14
}

fn swizzle(document: &Document) -> Option<Swizzle> {
    let enabled = document.joined(SWIZZLE_ENABLE).filter(|&bits| bits != 0)?;
    let Some(index_stride) = document.bits(INDEX_STRIDE) else {
        return Some(Swizzle { element: 16, records: 32 });
    };
    let element = match document.bits(ELEMENT_SIZE) {
        Some(size) => 2 << size,
        None if document.gpu().has(SIZED_SWIZZLE) => 2 << enabled,
        None => 4,
    };
    Some(Swizzle { element, records: 8 << index_stride })
}

fn check(document: &Document, stride: u64, is_swizzled: bool) -> Check {
    let gpu = document.gpu();
    if gpu.has(WIDE) {
        let and_stride = document.is_set(OOB_SELECT);
        return if is_swizzled { Check::Nothing } else { Check::Distance { and_stride } };
    }
    match document.bits(OOB_SELECT) {
        Some(0) => Check::IndexAndStride,
        Some(1) => Check::Index,
        Some(2) => Check::Emptiness,
        Some(_) if is_swizzled && stride > 0 => Check::IndexAndStride,
        Some(_) => Check::Offset,
        None if gpu.has(GFX8) && !is_swizzled => Check::Distance { and_stride: false },
        None if gpu.has(ALL_GFX9) => Check::ByInstruction,
        None if stride == 0 => Check::Offset,
        None => Check::Index,
    }
}

/// Format 0 makes plain accesses see no buffer at all.
pub fn is_unbound(document: &Document) -> bool {
    let format = document.bits(DATA_FORMAT).or(document.bits(UNIFIED_FORMAT));
    let is_exempt = document.is_set(ADD_TID) && !document.gpu().has(GFX10.onward());
    format == Some(0) && !is_exempt
}

pub fn is_word3_alone(document: &Document) -> bool {
    document.index_of(&WORD3).is_some() && document.index_of(&WORD0).is_none()
}
