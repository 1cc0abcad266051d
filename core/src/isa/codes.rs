//! What an operand's code means on one GPU. A code below 256 is scalar or a constant.

use super::class::set_of;
use super::operand::{File, Registers, Source};
use crate::target::Gpu;
use crate::target::cap::{
    self, CDNA4, Cap, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX103, GFX125,
};

pub const VCC: u32 = 106;
pub const LITERAL_64: u32 = 254;
pub const LITERAL: u32 = 255;
pub const VECTOR: u32 = 1 << 8;
pub const ACCUMULATOR: u32 = 1 << 9;
pub const INVERSE_TWO_PI: u32 = 248;

/// Sorts of thing that an operand may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Takes(u32);

impl Takes {
    pub const NOTHING: Takes = Takes(0);
    pub const VGPR: Takes = Takes(1);
    /// From v128 up.
    pub const HIGH: Takes = Takes(1 << 1);
    /// Vector registers that start at an odd one.
    pub const ODD: Takes = Takes(1 << 2);
    pub const AGPR: Takes = Takes(1 << 3);
    pub const SGPR: Takes = Takes(1 << 4);
    pub const TTMP: Takes = Takes(1 << 5);
    /// Also the other named pairs, but EXEC.
    pub const VCC: Takes = Takes(1 << 6);
    pub const EXEC: Takes = Takes(1 << 7);
    pub const EXEC_HI: Takes = Takes(1 << 8);
    pub const M0: Takes = Takes(1 << 9);
    pub const NULL: Takes = Takes(1 << 10);
    pub const SCC: Takes = Takes(1 << 11);
    pub const VCCZ: Takes = Takes(1 << 12);
    pub const APERTURE: Takes = Takes(1 << 13);
    pub const POPS: Takes = Takes(1 << 14);
    pub const SCRATCH_LO: Takes = Takes(1 << 15);
    pub const SCRATCH_HI: Takes = Takes(1 << 16);
    pub const LDS_DIRECT: Takes = Takes(1 << 17);
    pub const INLINE: Takes = Takes(1 << 18);
    pub const LITERAL: Takes = Takes(1 << 19);
    pub const LITERAL_64: Takes = Takes(1 << 20);

    const NAMES: &str = "vgpr high odd agpr sgpr ttmp vcc exec exec_hi m0 null scc vccz aperture \
        pops scratch_lo scratch_hi lds_direct inline literal literal64";

    pub fn named(list: &str) -> Option<Takes> {
        set_of(Takes::NAMES, list).map(|bits| Takes(bits as u32))
    }

    #[inline]
    pub fn has(self, wanted: Takes) -> bool {
        self.0 & wanted.0 != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Nothing,
    /// A register, and how many its file has.
    Register {
        file: File,
        index: u8,
        limit: u8,
    },
    Null,
    Source(Source),
    Inline,
    Literal,
    Literal64,
}

const TO_GFX8: Cap = GFX6.to(GFX8);
const LATE_GCN: Cap = GFX8.to(CDNA4);

/// Each scalar file: its first code, its size, and where it is so.
#[rustfmt::skip]
const FILES: &[(File, u8, u8, Cap)] = &[
    (File::Sgpr, 0, 104, GFX6.or(GFX7)),
    (File::Sgpr, 0, 102, LATE_GCN),
    (File::Sgpr, 0, 106, GFX10.onward()),
    (File::FlatScratch, 104, 2, GFX7),
    (File::FlatScratch, 102, 2, LATE_GCN),
    (File::XnackMask, 104, 2, LATE_GCN),
    (File::Vcc, 106, 2, cap::AMDGCN),
    (File::Tba, 108, 2, TO_GFX8),
    (File::Tma, 110, 2, TO_GFX8),
    (File::Ttmp, 112, 12, TO_GFX8),
    (File::Ttmp, 108, 16, GFX9.onward()),
    (File::M0, 124, 1, GFX6.to(GFX103)),
    (File::M0, 125, 1, GFX11.onward()),
    (File::Exec, 126, 2, cap::AMDGCN),
];

pub struct Supplied {
    pub source: Source,
    /// Without the `src_` that LLVM prints, and that may be left out.
    pub name: &'static str,
    code: u8,
    sort: Takes,
    on: Cap,
}

const fn supplied(source: Source, name: &'static str, code: u8, sort: Takes, on: Cap) -> Supplied {
    Supplied { source, name, code, sort, on }
}

#[rustfmt::skip]
pub static SUPPLIED: &[Supplied] = &[
    supplied(Source::FlatScratchBaseLo, "flat_scratch_base_lo", 230, Takes::SCRATCH_LO, GFX125),
    supplied(Source::FlatScratchBaseHi, "flat_scratch_base_hi", 231, Takes::SCRATCH_HI, GFX125),
    supplied(Source::SharedBase, "shared_base", 235, Takes::APERTURE, GFX9.onward()),
    supplied(Source::SharedLimit, "shared_limit", 236, Takes::APERTURE, GFX9.onward()),
    supplied(Source::PrivateBase, "private_base", 237, Takes::APERTURE, GFX9.onward()),
    supplied(Source::PrivateLimit, "private_limit", 238, Takes::APERTURE, GFX9.onward()),
    supplied(Source::PopsExitingWaveId, "pops_exiting_wave_id", 239, Takes::POPS, GFX9.to(GFX103)),
    supplied(Source::Vccz, "vccz", 251, Takes::VCCZ, GFX6.to(GFX103)),
    supplied(Source::Execz, "execz", 252, Takes::VCCZ, GFX6.to(GFX103)),
    supplied(Source::Scc, "scc", 253, Takes::SCC, cap::AMDGCN),
    supplied(Source::LdsDirect, "lds_direct", 254, Takes::LDS_DIRECT, GFX6.to(GFX12)),
];

/// The names of the files that are not numbered.
pub const NAMED_FILES: [(File, &str); 7] = [
    (File::Vcc, "vcc"),
    (File::Exec, "exec"),
    (File::M0, "m0"),
    (File::FlatScratch, "flat_scratch"),
    (File::XnackMask, "xnack_mask"),
    (File::Tba, "tba"),
    (File::Tma, "tma"),
];

pub const NUMBERED_FILES: [(File, &str); 4] =
    [(File::Vgpr, "v"), (File::Sgpr, "s"), (File::Agpr, "a"), (File::Ttmp, "ttmp")];

/// The meaning and sort of each scalar code.
#[derive(Debug)]
pub struct Codes([(Meaning, Takes); 256]);

impl Codes {
    pub fn of(gpu: &Gpu) -> Codes {
        let mut codes = [(Meaning::Nothing, Takes::NOTHING); 256];
        for &(file, first, limit, on) in FILES {
            if !gpu.has(on) || (file == File::XnackMask && !gpu.has(cap::XNACK)) {
                continue;
            }
            for index in 0..limit {
                let meaning = Meaning::Register { file, index, limit };
                codes[usize::from(first + index)] = (meaning, sort_of(file, index));
            }
        }
        if gpu.has(GFX10.onward()) {
            codes[if gpu.has(GFX11.onward()) { 124 } else { 125 }] = (Meaning::Null, Takes::NULL);
        }
        let last_float = if gpu.has(GFX8.onward()) { INVERSE_TWO_PI } else { INVERSE_TWO_PI - 1 };
        for code in (128..=208).chain(240..=last_float) {
            codes[code as usize] = (Meaning::Inline, Takes::INLINE);
        }
        for each in SUPPLIED.iter().filter(|each| gpu.has(each.on)) {
            codes[usize::from(each.code)] = (Meaning::Source(each.source), each.sort);
        }
        if gpu.has(GFX125) {
            codes[LITERAL_64 as usize] = (Meaning::Literal64, Takes::LITERAL_64);
        }
        codes[LITERAL as usize] = (Meaning::Literal, Takes::LITERAL);
        Codes(codes)
    }

    #[inline]
    pub fn get(&self, code: u32) -> (Meaning, Takes) {
        self.0[code as usize % 256]
    }

    pub fn find(&self, wanted: Meaning) -> Option<u32> {
        self.0.iter().rposition(|(meaning, _)| *meaning == wanted).map(|code| code as u32)
    }

    /// The code of the first of some scalar registers, if the GPU has them all.
    pub fn of_registers(&self, registers: Registers) -> Option<u32> {
        let mut starts = FILES.iter().filter(|row| row.0 == registers.file);
        starts.find_map(|&(file, first, limit, _)| {
            let fits = registers.first + u16::from(registers.count) <= limit.into();
            let is_here = self.get(first.into()).0 == Meaning::Register { file, index: 0, limit };
            (fits && is_here).then(|| u32::from(first) + u32::from(registers.first))
        })
    }
}

fn sort_of(file: File, index: u8) -> Takes {
    match file {
        File::Sgpr => Takes::SGPR,
        File::Ttmp => Takes::TTMP,
        File::M0 => Takes::M0,
        File::Exec if index == 0 => Takes::EXEC,
        File::Exec => Takes::EXEC_HI,
        _ => Takes::VCC,
    }
}

/// Scalar registers in a row start at a multiple of this.
#[inline]
pub fn scalar_alignment(count: u8) -> u8 {
    if count > 2 { 4 } else { count.max(1) }
}
