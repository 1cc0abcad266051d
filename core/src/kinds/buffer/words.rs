//! The four words of a buffer resource.

use crate::bits::{Field, field, flag};
use crate::kinds::resource::{formats, selectors};
use crate::register::rows::{
    ALL_GFX9, ALL_GFX10, ALL_GFX11, GFX10_AND_11, TO_GFX8, TO_GFX10, unexplained,
};
use crate::register::{Handle, Register, word};
use crate::target::cap::{AMDGCN, Cap, GCN, GFX6, GFX7, GFX8, GFX10, GFX11, GFX12, GFX13, GFX125};

/// A 48-bit base, with a format and channels in word 3.
pub const CLASSIC: Cap = GFX6.to(GFX12);
/// A 57-bit base and a 45-bit size, which push the stride into word 3.
pub const WIDE: Cap = GFX125;
/// LLVM shows where the base, stride and size go, and nothing public shows the rest.
pub const FLAGS_UNPUBLISHED: Cap = GFX13.onward();
const NARROW: Cap = AMDGCN.without(WIDE);

#[rustfmt::skip]
mod rows {
    use super::*;

    const BASE_HI: Field = field("BASE_ADDRESS_HI", 15, 0, "Base address, high", "The address's bits from 32 up. A pointer's higher bits must be masked off, or they land in the next field.");
    const STRIDE: Field = field("STRIDE", 29, 16, "Stride", "Bytes from one record to the next, which an index is multiplied by. A raw buffer has 0.");
    const SWIZZLE: Field = flag("SWIZZLE_ENABLE", 31, "Swizzled", "Interleaves neighbouring records element by element, so that the lanes of a wave touch adjacent memory. Scratch uses it.");
    const SCALE: Field = field("STRIDE_SCALE", 19, 18, "Stride scale", "Multiplies the stride.").values(&["×1", "×4", "×8", "×32"]);
    const NUMBERS: Field = field("NUM_FORMAT", 14, 12, "Number format", "How a formatted access reads each channel's bits as a number. Plain loads and stores ignore it.");
    const DATA: Field = field("DATA_FORMAT", 18, 15, "Data format", "The channel widths for a formatted access. Plain accesses ignore it, except that 0 means unbound: loads give 0. On GFX8 and GFX9 with ADD_TID_ENABLE, they take it as bits 17:14 of the stride.");
    const FORMAT: Field = field("FORMAT", 18, 12, "Format", "The channel widths and number type for a formatted access. Plain accesses ignore it, except that 0 means unbound: loads give 0.");

    pub static WORD0: Register = word("SQ_BUF_RSRC_WORD0", "Where the buffer starts", AMDGCN, &[&[
        field("BASE_ADDRESS", 31, 0, "Base address, low", "Bits 31:0 of the address of the buffer's first byte."),
    ]]);

    pub static WORD1: Register = word("SQ_BUF_RSRC_WORD1", "The rest of the address, and the stride", AMDGCN, &[&[
        BASE_HI.on(NARROW),
        BASE_HI.at(24, 0).on(WIDE),
        STRIDE.on(NARROW),
        field("NUM_RECORDS_LO", 31, 25, "Size, low", "Bits 6:0 of the buffer's size in bytes.").on(WIDE),
        flag("CACHE_SWIZZLE", 30, "Cache swizzle", "Spreads the buffer's lines over the banks of the first cache. It changes no address.").on(TO_GFX10),
        SWIZZLE.on(TO_GFX10),
        SWIZZLE.at(31, 30).on(GFX11.to(GFX12)).values(&["off", "4-byte elements", "", "16-byte elements"]),
        field("FLAGS", 31, 30, "Flags", "What these bits hold on this GPU is not public.").on(FLAGS_UNPUBLISHED),
    ]]);

    pub static WORD2: Register = word("SQ_BUF_RSRC_WORD2", "How big the buffer is", AMDGCN, &[&[
        field("NUM_RECORDS", 31, 0, "Records", "The limit of the range check: bytes for a raw buffer, and usually records for one with a stride.").on(NARROW),
        field("NUM_RECORDS", 31, 0, "Size, middle", "Bits 38:7 of the buffer's size in bytes.").on(WIDE),
    ]]);

    pub static WORD3: Register = word("SQ_BUF_RSRC_WORD3", "Format and range check; it differs most between GPUs", AMDGCN, &[&selectors(CLASSIC), &[
        NUMBERS.on(GFX6.or(GFX7)).values(formats::within(3, formats::NUMBERS_TO_GFX7)),
        NUMBERS.on(GFX8).values(formats::within(3, formats::NUMBERS_GFX8)),
        NUMBERS.on(ALL_GFX9).values(formats::within(3, formats::NUMBERS_GFX9)),
        DATA.on(GCN).values(formats::within(4, formats::DATA_GFX9)),
        FORMAT.on(ALL_GFX10).values(formats::within(7, formats::GFX10)),
        FORMAT.at(17, 12).on(GFX11.to(GFX12)).values(formats::within(6, formats::GFX11)),
        SCALE.on(GFX12),
        field("ELEMENT_SIZE", 20, 19, "Element size", "In a swizzled buffer, how many bytes of a record stay together.").on(TO_GFX8).values(&["2 bytes", "4 bytes", "8 bytes", "16 bytes"]),
        unexplained("USER_VM_ENABLE", 19, 19).on(ALL_GFX9),
        unexplained("USER_VM_MODE", 20, 20).on(ALL_GFX9),
        field("INDEX_STRIDE", 22, 21, "Index stride", "In a swizzled buffer, how many records are interleaved. Scratch uses the wave size.").on(CLASSIC).values(&["8 records", "16 records", "32 records", "64 records"]),
        flag("ADD_TID_ENABLE", 23, "Add the lane", "Adds each lane's number to the index, which gives every lane a record of its own. Scratch uses it.").on(CLASSIC),
        flag("ATC", 24, "Translate by IOMMU", "Addresses go through the host's address translation, as on HSA APUs.").on(TO_GFX8),
        flag("RESOURCE_LEVEL", 24, "Resource level", "Must be 1 on GFX10.").on(ALL_GFX10),
        flag("UNUSED", 24, "Unused", "This was GFX10's RESOURCE_LEVEL. Composable Kernel and Triton still set it, and Mesa does not.").on(ALL_GFX11),
        flag("WRITE_COMPRESS_ENABLE", 24, "Compress writes", "Stores may be compressed, where COMPRESSION_EN is set too.").on(GFX12),
        unexplained("HASH_ENABLE", 25, 25).on(TO_GFX8),
        flag("COMPRESSION_EN", 25, "Compressed", "The memory may hold compressed data.").on(GFX12),
        unexplained("HEAP", 26, 26).on(TO_GFX8),
        field("LLC_NOALLOC", 27, 26, "Skip the last cache", "Whether accesses take room in the last-level cache (MALL, or Infinity Cache).").on(GFX10_AND_11.without(GFX10)),
        unexplained("COMPRESSION_ACCESS_MODE", 27, 26).on(GFX12),
        flag("NV", 27, "Non-volatile", "The data does not change while the kernel runs, so invalidating volatile cache lines passes it over.").on(ALL_GFX9),
        field("MTYPE", 29, 27, "Memory type", "Chooses how the caches treat the buffer.").on(TO_GFX8),
        field("OOB_SELECT", 29, 28, "Range check", "Which test makes an access out of range. 0 checks the index, and the offset against the stride, so with stride 0 everything fails. 1 checks the index. 2 checks nothing. 3 checks the offset against the size.")
            .on(GFX10.to(GFX12)).values(&["index and offset", "index", "none", "raw"]),
        field("NUM_RECORDS_HI", 5, 0, "Size, high", "Bits 44:39 of the buffer's size in bytes.").on(WIDE),
        STRIDE.at(25, 12).on(WIDE),
        SCALE.at(27, 26).on(WIDE),
        SWIZZLE.at(28, 28).on(WIDE),
        flag("OOB_SELECT", 29, "Range check", "Every access is checked against the size. This adds a check of the offset against the stride.").on(WIDE).values(&["size", "size and stride"]),
        field("TYPE", 31, 30, "Type", "0 marks a buffer. With any other value, a buffer instruction does nothing.").on(CLASSIC.or(WIDE)).values(&["buffer"]),
        field("FLAGS", 31, 0, "Flags", "What this word holds on this GPU is not public.").on(FLAGS_UNPUBLISHED),
    ]]);
}

pub use rows::{WORD0, WORD1, WORD2, WORD3};

const fn in_word3(name: &'static str, on: Cap) -> Handle {
    Handle::new(&WORD3, name, on)
}

pub const BASE: &[Handle] =
    &[Handle::new(&WORD0, "BASE_ADDRESS", AMDGCN), Handle::new(&WORD1, "BASE_ADDRESS_HI", AMDGCN)];
/// A GPU has one of the two.
pub const STRIDE: &[Handle] = &[Handle::new(&WORD1, "STRIDE", NARROW), in_word3("STRIDE", WIDE)];
pub const SWIZZLE_ENABLE: &[Handle] =
    &[Handle::new(&WORD1, "SWIZZLE_ENABLE", CLASSIC), in_word3("SWIZZLE_ENABLE", WIDE)];
pub const RECORDS: &[Handle] = &[
    Handle::new(&WORD1, "NUM_RECORDS_LO", WIDE),
    Handle::new(&WORD2, "NUM_RECORDS", AMDGCN),
    in_word3("NUM_RECORDS_HI", WIDE),
];
pub const SELECTORS: &[Handle] = &[
    in_word3("DST_SEL_X", CLASSIC),
    in_word3("DST_SEL_Y", CLASSIC),
    in_word3("DST_SEL_Z", CLASSIC),
    in_word3("DST_SEL_W", CLASSIC),
];
pub const DATA_FORMAT: Handle = in_word3("DATA_FORMAT", GCN);
pub const UNIFIED_FORMAT: Handle = in_word3("FORMAT", GFX10.to(GFX12));
pub const FORMAT: &[Handle] = &[in_word3("NUM_FORMAT", GCN), DATA_FORMAT, UNIFIED_FORMAT];
pub const STRIDE_SCALE: Handle = in_word3("STRIDE_SCALE", GFX12.or(WIDE));
pub const ELEMENT_SIZE: Handle = in_word3("ELEMENT_SIZE", TO_GFX8);
pub const INDEX_STRIDE: Handle = in_word3("INDEX_STRIDE", CLASSIC);
pub const ADD_TID: Handle = in_word3("ADD_TID_ENABLE", CLASSIC);
pub const RESOURCE_LEVEL: Handle = in_word3("RESOURCE_LEVEL", ALL_GFX10);
pub const OOB_SELECT: Handle = in_word3("OOB_SELECT", GFX10.to(GFX125));
pub const TYPE: Handle = in_word3("TYPE", CLASSIC.or(WIDE));
