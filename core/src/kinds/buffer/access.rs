//! Where one lane's plain load or store goes, and whether it is in range.

use super::shape::{self, Check, RAW, Shape, Swizzle};
use super::words::{BASE, OOB_SELECT, RECORDS, TYPE, WIDE};
use crate::document::{Access, Document};
use crate::register::rows::{ALL_GFX10, TO_GFX8};
use crate::target::Gpu;
use crate::target::cap::{CDNA1, GFX8};

/// What a buffer resource's words say about every access.
#[derive(Clone, Copy, Debug)]
pub struct Resource {
    pub base: u64,
    pub(super) gpu: &'static Gpu,
    pub(super) shape: Shape,
    records: u64,
    /// The part of the stride that holds only while the lane is added.
    stride_extension: u64,
    /// OOB_SELECT is 3.
    pub(super) is_raw: bool,
    is_buffer: bool,
    is_unbound: bool,
}

/// One access, in the terms of the ISA guides.
#[derive(Clone, Copy, Debug)]
pub struct Located<'a> {
    pub(super) resource: &'a Resource,
    pub(super) has_index: bool,
    pub(super) adds_lane: bool,
    pub(super) swizzle: Option<Swizzle>,
    pub(super) stride: u64,
    pub(super) index: u64,
    pub(super) offset: u64,
    pub(super) soffset: u64,
}

/// A quantity, by the name that an explanation gives it.
pub(super) type Named = (&'static str, u64);

#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    Below(Named, Named),
    /// All the bytes accessed, from the first on, lie below the second.
    Fits(Named, Named),
    Settled {
        passes: bool,
        because: &'static str,
    },
}

impl Test {
    pub fn passes(self, bytes: u64) -> bool {
        match self {
            Test::Below((_, value), (_, limit)) => value < limit,
            Test::Fits((_, first), (_, limit)) => first + bytes <= limit,
            Test::Settled { passes, .. } => passes,
        }
    }
}

impl Resource {
    /// `None` unless the document is a whole buffer resource with a public layout.
    pub fn of(document: &Document) -> Option<Resource> {
        Some(Resource {
            base: document.joined(BASE)?,
            gpu: document.gpu(),
            shape: Shape::of(document)?,
            records: document.joined(RECORDS)?,
            stride_extension: shape::stride_extension(document),
            is_raw: document.bits(OOB_SELECT) == Some(RAW),
            is_buffer: !document.is_set(TYPE),
            is_unbound: shape::is_unbound(document),
        })
    }

    /// How many bytes a scalar load may reach. It goes by nothing but the stride and the count.
    pub fn scalar_bytes(&self) -> u64 {
        let stride = self.shape.stride - self.stride_extension;
        if self.gpu.has(GFX8) { self.records } else { self.records * stride.max(1) }
    }

    pub fn locate(&self, access: Access) -> Located<'_> {
        let shape = self.shape;
        let has_index = access.index.is_some();
        let adds_lane = shape.adds_lane && !(has_index && shape.index_replaces_lane);
        let lane = if adds_lane { access.lane } else { 0 };
        Located {
            resource: self,
            has_index,
            adds_lane,
            swizzle: shape.swizzle.filter(|_| shape.swizzles(has_index)),
            stride: shape.stride - if adds_lane { 0 } else { self.stride_extension },
            index: u64::from(access.index.unwrap_or(0)) + u64::from(lane),
            offset: access.offset.into(),
            soffset: access.soffset.into(),
        }
    }
}

impl Located<'_> {
    pub fn address(&self) -> u64 {
        self.resource.base + self.distance()
    }

    /// Plain accesses are judged a word at a time, so `bytes` is at most 4 for them.
    pub fn is_in_range(&self, bytes: u64) -> bool {
        self.tests().into_iter().flatten().all(|test| test.passes(bytes))
    }

    pub(super) fn distance(&self) -> u64 {
        match self.swizzle {
            None => self.soffset + self.index * self.stride + self.offset,
            Some(swizzle) => {
                let (_, after) = self.offsets_around_swizzle();
                after + self.row(swizzle) + self.column(swizzle)
            }
        }
    }

    /// The offset that is swizzled, and the one that is added afterwards.
    pub(super) fn offsets_around_swizzle(&self) -> (u64, u64) {
        if self.resource.gpu.has(WIDE) {
            return (self.offset + self.soffset, 0);
        }
        (self.offset, self.soffset)
    }

    pub(super) fn row(&self, Swizzle { element, records }: Swizzle) -> u64 {
        let (offset, _) = self.offsets_around_swizzle();
        (self.index / records * self.stride + offset / element * element) * records
    }

    pub(super) fn column(&self, Swizzle { element, records }: Swizzle) -> u64 {
        let (offset, _) = self.offsets_around_swizzle();
        self.index % records * element + offset % element
    }

    pub(super) fn tests(&self) -> [Option<Test>; 2] {
        let Resource { gpu, shape, records, .. } = *self.resource;
        let one = |test| [Some(test), None];
        let fails = |because| one(Test::Settled { passes: false, because });
        let unchecked = one(Test::Settled { passes: true, because: "This access is not checked." });
        let size = ("the size", records);
        let stride = ("the stride", self.stride);
        let offset = ("offset", self.offset);
        let by_index = Test::Below(("index", self.index), ("the count of records", records));
        let by_size = Test::Fits(("offset plus soffset", self.offset + self.soffset), size);
        match shape.check {
            _ if !self.resource.is_buffer => {
                fails("TYPE is not 0, so the instruction does nothing.")
            }
            _ if self.resource.is_unbound => {
                fails("The format is 0, so the buffer counts as unbound.")
            }
            Check::Index => one(by_index),
            Check::IndexAndStride if self.resource.is_raw && self.swizzle.is_none() => one(by_size),
            Check::IndexAndStride if self.resource.is_raw => {
                let left =
                    ("the count of records less soffset", records.saturating_sub(self.soffset));
                [Some(Test::Below(("index", self.index), left)), Some(Test::Fits(offset, stride))]
            }
            Check::IndexAndStride if gpu.has(ALL_GFX10) => {
                [Some(by_index), Some(Test::Below(offset, stride))]
            }
            Check::IndexAndStride => [Some(by_index), Some(Test::Fits(offset, stride))],
            Check::Distance { .. } if gpu.has(TO_GFX8) => {
                one(Test::Below(("distance without soffset", self.distance() - self.soffset), size))
            }
            Check::Distance { and_stride } => {
                let whole = Test::Fits(("distance", self.distance()), size);
                [Some(whole), and_stride.then_some(Test::Fits(offset, stride))]
            }
            Check::Offset if gpu.has(TO_GFX8) && self.swizzle.is_some() => {
                one(Test::Below(("swizzled offset", self.distance() - self.soffset), size))
            }
            Check::Offset if gpu.has(TO_GFX8) => one(Test::Below(offset, size)),
            Check::Offset => one(by_size),
            Check::ByInstruction if !self.has_index && shape.adds_lane => unchecked,
            Check::ByInstruction if self.has_index && self.has_own_stride() => one(by_index),
            Check::ByInstruction if self.ignores_scalar_offset() => one(Test::Fits(offset, size)),
            Check::ByInstruction => one(by_size),
            Check::Emptiness if records == 0 => {
                fails("There are no records, which is all that is checked.")
            }
            Check::Emptiness | Check::Nothing => unchecked,
        }
    }

    fn has_own_stride(&self) -> bool {
        self.resource.shape.stride > self.resource.stride_extension
    }

    /// gfx908 checks a raw access before it adds soffset.
    fn ignores_scalar_offset(&self) -> bool {
        self.resource.gpu.has(CDNA1) && !self.has_index && self.swizzle.is_none()
    }
}
