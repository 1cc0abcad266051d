//! The eight words of an image resource.

use crate::bits::{Field, field, flag};
use crate::kinds::resource::{formats, selectors};
use crate::register::rows::{
    ALL_GFX9, ALL_GFX10, ALL_GFX11, GFX10_AND_11, TO_GFX8, TO_GFX10, TO_GFX11, unexplained,
};
use crate::register::{Register, word};
use crate::target::cap::{CDNA2, Cap, GCN, GFX6, GFX7, GFX8, GFX9, GFX10, GFX11, GFX12, GFX103};

/// gfx942, gfx950 and gfx1250 have no image instructions.
pub const ON: Cap = GFX6.to(CDNA2).or(RDNA);
pub const RDNA: Cap = GFX10.to(GFX12);
const GFX8_AND_9: Cap = GFX8.or(ALL_GFX9);

#[rustfmt::skip]
const TYPES: &[&str] = &[
    "", "", "", "", "", "", "", "", "1D", "2D", "3D", "CUBE", "1D_ARRAY", "2D_ARRAY", "2D_MSAA",
    "2D_MSAA_ARRAY",
];

#[rustfmt::skip]
mod moving {
    use super::*;

    pub const DATA: Field = field("DATA_FORMAT", 25, 20, "Data format", "The width of each channel, from the top bit down, or a block compression.");
    pub const NUMBERS: Field = field("NUM_FORMAT", 29, 26, "Number format", "How each channel's bits are read as a number.");
    pub const FORMAT: Field = field("FORMAT", 28, 20, "Format", "The width of each channel, from the top bit down, and how its bits are read as a number.");
    pub const MAX_MIP: Field = field("MAX_MIP", 0, 0, "Levels in memory", "The last mip level that the image has in memory, which may be past the view's last.");
    pub const BASE_LEVEL: Field = field("BASE_LEVEL", 15, 12, "First level", "The largest mip level that the view shows.");
    pub const LAST_LEVEL: Field = field("LAST_LEVEL", 19, 16, "Last level", "The smallest mip level that the view shows. A multisampled image keeps the log2 of its samples here.");
    pub const WIDTH_HI: Field = field("WIDTH_HI", 11, 0, "Width, high", "The width less one, without its two low bits, which are in word 1.");
    pub const HEIGHT: Field = field("HEIGHT", 27, 14, "Height", "The height of level 0 in texels, less one.");
    pub const DEPTH: Field = field("DEPTH", 12, 0, "Depth or last layer", "A 3D image's depth less one, and otherwise the view's last layer. From GFX10.3, a 1D or 2D image may keep its pitch less one here.");
    pub const PITCH: Field = field("PITCH", 26, 13, "Pitch", "Texels from one row to the next in memory, less one.");
    pub const PITCH_MSB: Field = field("PITCH_MSB", 13, 13, "Pitch, high", "The top of the pitch, when DEPTH holds the rest of it.");
    pub const BASE_ARRAY: Field = field("BASE_ARRAY", 12, 0, "First layer", "The first array layer that the view shows.");
    pub const BC_SWIZZLE: Field = field("BC_SWIZZLE", 27, 25, "Border channels", "The order of the border colour's channels, which must match the format's.").values(&["XYZW", "XWYZ", "WZYX", "WXYZ", "ZYXW", "YXWZ"]);
    pub const PERF_MOD: Field = field("PERF_MOD", 30, 28, "Filter shortcuts", "Scales the sampler's shortcuts, PERF_MIP and PERF_Z, for this image.");
    pub const MIN_LOD_LO: Field = field("MIN_LOD_LO", 31, 27, "Least LOD, low", "The low bits of the least level of detail, in 256ths.");
    pub const MIN_LOD_WARN: Field = field("MIN_LOD_WARN", 11, 0, "LOD warning", "A sample that asks for a finer level of detail than this can report it, for streaming textures.");
    pub const LLC_NOALLOC: Field = field("LLC_NOALLOC", 9, 8, "Skip the last cache", "Whether accesses take room in the last-level cache (MALL, or Infinity Cache).");
    pub const BIG_PAGE: Field = flag("BIG_PAGE", 31, "Big pages", "Promises that the image lies in large, aligned pages of memory.");
    pub const MTYPE: Field = field("MTYPE", 31, 30, "Memory type", "Part of the choice of how the caches treat the image.");
    pub const PIPE_ALIGNED: Field = flag("META_PIPE_ALIGNED", 19, "Metadata by pipe", "The compression metadata is laid out to match the memory pipes.");
    pub const UNCOMPRESSED: Field = field("MAX_UNCOMPRESSED_BLOCK_SIZE", 16, 15, "Plain block size", "The largest block, before compression, that the image was compressed in.");
}

use moving::*;

#[rustfmt::skip]
pub static WORD0: Register = word("SQ_IMG_RSRC_WORD0", "Where the image starts", ON, &[&[
    field("BASE_ADDRESS", 31, 0, "Base address 39:8", "Bits 39:8 of the image's address. A driver may fold a tile swizzle into the low ones."),
]]);

#[rustfmt::skip]
pub static WORD1: Register = word("SQ_IMG_RSRC_WORD1", "The rest of the address, and the format", ON, &[&[
    field("BASE_ADDRESS_HI", 7, 0, "Base address 47:40", "Bits 47:40 of the image's address."),
    field("MIN_LOD", 19, 8, "Least LOD", "Sampling never uses a finer level of detail than this, in 256ths.").on(TO_GFX10),
    MAX_MIP.at(16, 12).on(GFX12),
    LLC_NOALLOC.at(14, 13).on(ALL_GFX11),
    BIG_PAGE.at(15, 15).on(ALL_GFX11),
    MAX_MIP.at(19, 16).on(ALL_GFX11),
    DATA.on(TO_GFX8).values(formats::DATA_TO_GFX8),
    DATA.on(ALL_GFX9).values(formats::DATA_GFX9),
    NUMBERS.on(GFX6.or(GFX7)).values(formats::NUMBERS_TO_GFX7),
    NUMBERS.on(GFX8).values(formats::NUMBERS_GFX8),
    NUMBERS.on(ALL_GFX9).values(formats::NUMBERS_GFX9),
    FORMAT.on(ALL_GFX10).values(formats::GFX10),
    FORMAT.at(27, 20).on(ALL_GFX11).values(formats::GFX11),
    FORMAT.at(24, 17).on(GFX12).values(formats::GFX12),
    BASE_LEVEL.at(29, 25).on(GFX12),
    MTYPE.on(TO_GFX8),
    flag("NV", 30, "Non-volatile", "The data does not change while the shader runs, so invalidating volatile cache lines passes it over.").on(ALL_GFX9),
    unexplained("META_DIRECT", 31, 31).on(ALL_GFX9),
    field("WIDTH_LO", 31, 30, "Width, low", "The two low bits of the width less one. The rest are in word 2.").on(RDNA),
]]);

#[rustfmt::skip]
pub static WORD2: Register = word("SQ_IMG_RSRC_WORD2", "Width and height", ON, &[&[
    field("WIDTH", 13, 0, "Width", "The width of level 0 in texels, less one.").on(GCN),
    WIDTH_HI.on(GFX10_AND_11),
    WIDTH_HI.at(13, 0).on(GFX12),
    HEIGHT.on(TO_GFX11),
    HEIGHT.at(29, 14).on(GFX12),
    PERF_MOD.on(GCN),
    unexplained("INTERLACED", 31, 31).on(TO_GFX8),
    flag("RESOURCE_LEVEL", 31, "Resource level", "Must be 1 on GFX10.").on(ALL_GFX10),
]]);

#[rustfmt::skip]
pub static WORD3: Register = word("SQ_IMG_RSRC_WORD3", "Channels, levels, tiling and type", ON, &[&selectors(ON), &[
    unexplained("NO_EDGE_CLAMP", 12, 12).on(GFX12),
    BASE_LEVEL.on(TO_GFX11),
    LAST_LEVEL.on(TO_GFX11),
    LAST_LEVEL.at(19, 15).on(GFX12),
    field("TILING_INDEX", 24, 20, "Tiling", "Which entry of the driver's table of tiling modes says how texels lie in memory.").on(TO_GFX8),
    field("SW_MODE", 24, 20, "Tiling", "How texels are arranged in memory: 0 is row by row, and the others are tiled. The numbers differ between generations.").on(GFX9.onward()),
    flag("POW2_PAD", 25, "Padded", "In memory, each size is rounded up to a power of two, as mip levels need.").on(TO_GFX8),
    BC_SWIZZLE.on(RDNA),
    MTYPE.at(26, 26).on(TO_GFX8),
    flag("ATC", 27, "Translate by IOMMU", "Addresses go through the host's address translation, as on HSA APUs.").on(TO_GFX8),
    field("TYPE", 31, 28, "Type", "The image's dimensions, and whether it has layers or samples. Values under 8 are not images.").values(TYPES),
]]);

#[rustfmt::skip]
pub static WORD4: Register = word("SQ_IMG_RSRC_WORD4", "Depth, layers and pitch", ON, &[&[
    field("DEPTH", 12, 0, "Depth or layers", "A 3D image's depth, or the number of layers (for cubes, of whole cubes), less one.").on(TO_GFX8),
    DEPTH.on(GFX9.onward().and(TO_GFX11)),
    DEPTH.at(13, 0).on(GFX12),
    PITCH.on(TO_GFX8),
    PITCH.at(28, 13).on(ALL_GFX9),
    PITCH_MSB.on(GFX103.or(ALL_GFX11)),
    PITCH_MSB.at(15, 14).on(GFX12),
    BASE_ARRAY.at(28, 16).on(GFX10_AND_11),
    BASE_ARRAY.at(29, 16).on(GFX12),
    BC_SWIZZLE.at(31, 29).on(ALL_GFX9),
]]);

#[rustfmt::skip]
pub static WORD5: Register = word("SQ_IMG_RSRC_WORD5", "Layers, levels and sampling hints", ON, &[&[
    BASE_ARRAY.on(GCN),
    field("LAST_ARRAY", 25, 13, "Last layer", "The last array layer that the view shows.").on(TO_GFX8),
    unexplained("ARRAY_PITCH", 16, 13).on(ALL_GFX9),
    field("ARRAY_PITCH", 3, 0, "Slices as layers", "Mesa writes 1 for a view of some slices of a 3D image, and otherwise 0.").on(GFX10_AND_11),
    flag("UAV3D", 4, "Slices as layers", "Mesa sets it for a view of some slices of a 3D image.").on(GFX12),
    MAX_MIP.at(31, 28).on(ALL_GFX9),
    MAX_MIP.at(7, 4).on(ALL_GFX10),
    MIN_LOD_WARN.at(19, 8).on(GFX10_AND_11),
    MIN_LOD_WARN.at(17, 5).on(GFX12),
    field("META_DATA_ADDRESS", 24, 17, "Metadata address 47:40", "The top of the compression metadata's address. The rest is in word 7.").on(ALL_GFX9),
    PERF_MOD.at(22, 20).on(RDNA),
    flag("CORNER_SAMPLES", 23, "Corner samples", "Texels lie on the corners of the grid instead of at its centres.").on(RDNA),
    unexplained("META_LINEAR", 25, 25).on(ALL_GFX9),
    unexplained("LOD_HDW_CNT_EN", 25, 25).on(ALL_GFX10),
    PIPE_ALIGNED.at(26, 26).on(ALL_GFX9),
    unexplained("PRT_DEFAULT", 26, 26).on(GFX10_AND_11),
    flag("META_RB_ALIGNED", 27, "Metadata by back end", "The compression metadata is laid out to match the render back ends.").on(ALL_GFX9),
    MIN_LOD_LO.on(ALL_GFX11),
    MIN_LOD_LO.at(31, 26).on(GFX12),
    BIG_PAGE.on(GFX103),
]]);

#[rustfmt::skip]
pub static WORD6: Register = word("SQ_IMG_RSRC_WORD6", "Compression", ON, &[&[
    MIN_LOD_WARN.on(GCN),
    field("MIN_LOD_HI", 6, 0, "Least LOD, high", "The high bits of the least level of detail. The rest are in word 5.").on(GFX11.onward()),
    unexplained("COUNTER_BANK_ID", 19, 12).on(GCN),
    unexplained("COUNTER_BANK_ID", 7, 0).on(ALL_GFX10),
    LLC_NOALLOC.on(GFX103),
    unexplained("ITERATE_256", 10, 10).on(GFX10_AND_11),
    unexplained("SAMPLE_PATTERN_OFFSET", 14, 11).on(GFX11.onward()),
    UNCOMPRESSED.on(GFX10_AND_11),
    UNCOMPRESSED.at(15, 15).on(GFX12),
    field("MAX_COMPRESSED_BLOCK_SIZE", 18, 17, "Packed block size", "The largest size that a block may have after compression.").on(RDNA),
    PIPE_ALIGNED.on(GFX10_AND_11),
    unexplained("LOD_HDW_CNT_EN", 20, 20).on(GCN),
    flag("WRITE_COMPRESS_ENABLE", 20, "Compress writes", "A shader's stores are compressed too.").on(RDNA),
    field("UNUNSED", 31, 21, "Unused", "Holds nothing. The name is misspelt in AMD's tables.").on(GFX6.or(GFX7)),
    flag("COMPRESSION_EN", 21, "Compressed", "The image is compressed without loss (DCC or HTILE), and is read through its metadata.").on(GFX8.onward()),
    flag("ALPHA_IS_ON_MSB", 22, "Alpha on top", "Tells the decompressor that alpha is a texel's highest channel.").on(GFX8_AND_9.or(GFX10_AND_11)),
    unexplained("COMPRESSION_ACCESS_MODE", 23, 22).on(GFX12),
    unexplained("COLOR_TRANSFORM", 23, 23).on(GFX8_AND_9.or(GFX10_AND_11)),
    unexplained("LOST_ALPHA_BITS", 27, 24).on(GFX8_AND_9),
    unexplained("LOST_COLOR_BITS", 31, 28).on(GFX8_AND_9),
    field("META_DATA_ADDRESS_LO", 31, 24, "Metadata address 15:8", "The low end of the compression metadata's address. The rest is in word 7.").on(GFX10_AND_11),
]]);

#[rustfmt::skip]
pub static WORD7: Register = word("SQ_IMG_RSRC_WORD7", "Where the compression metadata is", ON, &[&[
    field("DATA", 31, 0, "Free for the driver", "No field is here. Mesa keeps a mask of its own in it on GFX6 and GFX7.").on(GFX6.or(GFX7).or(GFX12)),
    field("META_DATA_ADDRESS", 31, 0, "Metadata address 39:8", "Bits 39:8 of the compression metadata's address.").on(GFX8_AND_9),
    field("META_DATA_ADDRESS", 31, 0, "Metadata address 47:16", "Bits 47:16 of the compression metadata's address.").on(GFX10_AND_11),
]]);
