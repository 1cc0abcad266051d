//! The values of word 3 that well-known projects write, and that people copy from them.

use super::shape::is_word3_alone;
use super::words::{WIDE, WORD3};
use crate::document::Document;
use crate::register::rows::{ALL_GFX9, ALL_GFX10};
use crate::target::Gpu;
use crate::target::cap::{Cap, GCN, GFX6, GFX7, GFX8, GFX10, GFX11, GFX12, GFX103, NONE};

#[derive(Debug)]
pub struct Known {
    pub word: u32,
    pub writer: &'static str,
    /// The GPUs that its writer uses it on.
    pub home: Cap,
}

const fn known(word: u32, writer: &'static str, home: Cap) -> Known {
    Known { word, writer, home }
}

const CK: &str = "Composable Kernel";
const TRITON: &str = "Triton";
const RADV: &str = "RADV";
const SCRATCH: &str = "LLVM's scratch";
const FROM_GFX11: Cap = GFX11.to(GFX12);

/// All are for raw buffers, but for scratch.
static KNOWN: &[Known] = &[
    known(0x0002_0000, CK, GFX8.or(ALL_GFX9)),
    known(0x3101_4000, CK, ALL_GFX10),
    known(0x3100_4000, CK, FROM_GFX11),
    known(0x0002_7000, TRITON, ALL_GFX9),
    known(0x3102_7000, TRITON, GFX103.to(GFX12)),
    known(0x3002_0000, "Tensile", GFX12),
    known(0x2102_7000, "MLIR, without bounds checks", GFX10.to(GFX12)),
    known(0x0002_7fac, RADV, GCN),
    known(0x3101_6fac, RADV, ALL_GFX10),
    known(0x3001_6fac, RADV, FROM_GFX11),
    known(0x00e8_f000, SCRATCH, GFX6.or(GFX7)),
    known(0x00e8_0000, SCRATCH, GFX8),
    known(0x00e0_0000, SCRATCH, ALL_GFX9),
    known(0x31c1_6000, SCRATCH, ALL_GFX10),
    known(0x31e1_6000, "LLVM's scratch in wave64", ALL_GFX10),
    known(0xffff_ffff, "Composable Kernel's host pass", NONE),
];

impl Known {
    pub fn find(word: u32) -> Option<&'static Known> {
        KNOWN.iter().find(|known| known.word == word)
    }

    pub fn of(document: &Document) -> Option<&'static Known> {
        let word = document.value(&WORD3)?;
        // There the word holds the stride, so 0x20000 may well be a stride of 32.
        let may_be_a_stride =
            document.gpu().has(WIDE) && !is_word3_alone(document) && word >> 26 == 0;
        Known::find(word).filter(|_| !may_be_a_stride)
    }

    /// The newest GPU that it was written for.
    pub fn home_gpu(&self) -> Option<&'static Gpu> {
        Gpu::one_per_family().filter(|gpu| gpu.has(self.home)).last()
    }

    /// All the words of the same project, the newest GPU's first.
    pub fn siblings(&self) -> impl Iterator<Item = &'static Known> {
        KNOWN.iter().rev().filter(|other| other.writer == self.writer)
    }
}
