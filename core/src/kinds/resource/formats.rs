//! The names of texel formats, by number. Channel widths run from the top bit down.
//! A buffer's formats are the first few of an image's.

#[rustfmt::skip]
pub const DATA_TO_GFX8: &[&str] = &[
    "INVALID", "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10", "10_10_10_2",
    "2_10_10_10", "8_8_8_8", "32_32", "16_16_16_16", "32_32_32", "32_32_32_32", "", "5_6_5",
    "1_5_5_5", "5_5_5_1", "4_4_4_4", "8_24", "24_8", "X24_8_32", "", "", "", "", "", "", "", "",
    "", "GB_GR", "BG_RG", "5_9_9_9", "BC1", "BC2", "BC3", "BC4", "BC5", "BC6", "BC7", "", "",
    "FMASK8_S2_F1", "FMASK8_S4_F1", "FMASK8_S8_F1", "FMASK8_S2_F2", "FMASK8_S4_F2",
    "FMASK8_S4_F4", "FMASK16_S16_F1", "FMASK16_S8_F2", "FMASK32_S16_F2", "FMASK32_S8_F4",
    "FMASK32_S8_F8", "FMASK64_S16_F4", "FMASK64_S16_F8", "4_4", "6_5_5", "1", "1_REVERSED",
    "32_AS_8", "32_AS_8_8", "32_AS_32_32_32_32",
];

#[rustfmt::skip]
pub const DATA_GFX9: &[&str] = &[
    "INVALID", "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10", "10_10_10_2",
    "2_10_10_10", "8_8_8_8", "32_32", "16_16_16_16", "32_32_32", "32_32_32_32", "", "5_6_5",
    "1_5_5_5", "5_5_5_1", "4_4_4_4", "8_24", "24_8", "X24_8_32", "8_AS_8_8_8_8", "ETC2_RGB",
    "ETC2_RGBA", "ETC2_R", "ETC2_RG", "ETC2_RGBA1", "", "", "6E4", "GB_GR", "BG_RG", "5_9_9_9",
    "BC1", "BC2", "BC3", "BC4", "BC5", "BC6", "BC7", "16_AS_32_32", "16_AS_16_16_16_16",
    "16_AS_32_32_32_32", "FMASK", "ASTC_2D_LDR", "ASTC_2D_HDR", "ASTC_2D_LDR_SRGB",
    "ASTC_3D_LDR", "ASTC_3D_HDR", "ASTC_3D_LDR_SRGB", "N_IN_16", "N_IN_16_16",
    "N_IN_16_16_16_16", "N_IN_16_AS_16_16_16_16", "", "4_4", "6_5_5", "", "", "8_AS_32",
    "8_AS_32_32", "32_AS_32_32_32_32",
];

#[rustfmt::skip]
pub const NUMBERS_TO_GFX7: &[&str] = &[
    "UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "SNORM_OGL", "FLOAT", "", "SRGB",
    "UBNORM", "UBNORM_OGL", "UBINT", "UBSCALED",
];

#[rustfmt::skip]
pub const NUMBERS_GFX8: &[&str] = &[
    "UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "", "FLOAT", "", "SRGB",
];

#[rustfmt::skip]
pub const NUMBERS_GFX9: &[&str] = &[
    "UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "UNORM_UINT", "FLOAT", "", "SRGB",
];

#[rustfmt::skip]
pub const GFX10: &[&str] = &[
    "INVALID", "8_UNORM", "8_SNORM", "8_USCALED", "8_SSCALED", "8_UINT", "8_SINT", "16_UNORM",
    "16_SNORM", "16_USCALED", "16_SSCALED", "16_UINT", "16_SINT", "16_FLOAT", "8_8_UNORM",
    "8_8_SNORM", "8_8_USCALED", "8_8_SSCALED", "8_8_UINT", "8_8_SINT", "32_UINT", "32_SINT",
    "32_FLOAT", "16_16_UNORM", "16_16_SNORM", "16_16_USCALED", "16_16_SSCALED", "16_16_UINT",
    "16_16_SINT", "16_16_FLOAT", "10_11_11_UNORM", "10_11_11_SNORM", "10_11_11_USCALED",
    "10_11_11_SSCALED", "10_11_11_UINT", "10_11_11_SINT", "10_11_11_FLOAT", "11_11_10_UNORM",
    "11_11_10_SNORM", "11_11_10_USCALED", "11_11_10_SSCALED", "11_11_10_UINT", "11_11_10_SINT",
    "11_11_10_FLOAT", "10_10_10_2_UNORM", "10_10_10_2_SNORM", "10_10_10_2_USCALED",
    "10_10_10_2_SSCALED", "10_10_10_2_UINT", "10_10_10_2_SINT", "2_10_10_10_UNORM",
    "2_10_10_10_SNORM", "2_10_10_10_USCALED", "2_10_10_10_SSCALED", "2_10_10_10_UINT",
    "2_10_10_10_SINT", "8_8_8_8_UNORM", "8_8_8_8_SNORM", "8_8_8_8_USCALED", "8_8_8_8_SSCALED",
    "8_8_8_8_UINT", "8_8_8_8_SINT", "32_32_UINT", "32_32_SINT", "32_32_FLOAT",
    "16_16_16_16_UNORM", "16_16_16_16_SNORM", "16_16_16_16_USCALED", "16_16_16_16_SSCALED",
    "16_16_16_16_UINT", "16_16_16_16_SINT", "16_16_16_16_FLOAT", "32_32_32_UINT",
    "32_32_32_SINT", "32_32_32_FLOAT", "32_32_32_32_UINT", "32_32_32_32_SINT",
    "32_32_32_32_FLOAT", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "8_SRGB", "8_8_SRGB", "8_8_8_8_SRGB", "6E4_FLOAT",
    "5_9_9_9_FLOAT", "5_6_5_UNORM", "1_5_5_5_UNORM", "5_5_5_1_UNORM", "4_4_4_4_UNORM",
    "4_4_UNORM", "1_UNORM", "1_REVERSED_UNORM", "32_FLOAT_CLAMP", "8_24_UNORM", "8_24_UINT",
    "24_8_UNORM", "24_8_UINT", "X24_8_32_UINT", "X24_8_32_FLOAT", "GB_GR_UNORM", "GB_GR_SNORM",
    "GB_GR_UINT", "GB_GR_SRGB", "BG_RG_UNORM", "BG_RG_SNORM", "BG_RG_UINT", "BG_RG_SRGB", "",
    "FMASK8_S2_F1", "FMASK8_S4_F1", "FMASK8_S8_F1", "FMASK8_S2_F2", "FMASK8_S4_F2",
    "FMASK8_S4_F4", "FMASK16_S16_F1", "FMASK16_S8_F2", "FMASK32_S16_F2", "FMASK32_S8_F4",
    "FMASK32_S8_F8", "FMASK64_S16_F4", "FMASK64_S16_F8", "BC1_UNORM", "BC1_SRGB", "BC2_UNORM",
    "BC2_SRGB", "BC3_UNORM", "BC3_SRGB", "BC4_UNORM", "BC4_SNORM", "BC5_UNORM", "BC5_SNORM",
    "BC6_UFLOAT", "BC6_SFLOAT", "BC7_UNORM", "BC7_SRGB", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "MM_8_UNORM", "MM_8_UINT", "MM_8_8_UNORM", "MM_8_8_UINT", "MM_8_8_8_8_UNORM",
    "MM_8_8_8_8_UINT", "MM_VYUY8_UNORM", "MM_VYUY8_UINT", "MM_10_11_11_UNORM",
    "MM_10_11_11_UINT", "MM_2_10_10_10_UNORM", "MM_2_10_10_10_UINT", "MM_16_16_16_16_UNORM",
    "MM_16_16_16_16_UINT", "MM_10_IN_16_UNORM", "MM_10_IN_16_UINT", "MM_10_IN_16_16_UNORM",
    "MM_10_IN_16_16_UINT", "MM_10_IN_16_16_16_16_UNORM", "MM_10_IN_16_16_16_16_UINT",
    "7E3_FLOAT", "YCBCR_UNORM", "YCBCR_SNORM", "YCBCR_USCALED", "YCBCR_SSCALED", "YCBCR_UINT",
    "YCBCR_SINT", "YCBCR_SRGB",
];

#[rustfmt::skip]
pub const GFX11: &[&str] = &[
    "INVALID", "8_UNORM", "8_SNORM", "8_USCALED", "8_SSCALED", "8_UINT", "8_SINT", "16_UNORM",
    "16_SNORM", "16_USCALED", "16_SSCALED", "16_UINT", "16_SINT", "16_FLOAT", "8_8_UNORM",
    "8_8_SNORM", "8_8_USCALED", "8_8_SSCALED", "8_8_UINT", "8_8_SINT", "32_UINT", "32_SINT",
    "32_FLOAT", "16_16_UNORM", "16_16_SNORM", "16_16_USCALED", "16_16_SSCALED", "16_16_UINT",
    "16_16_SINT", "16_16_FLOAT", "10_11_11_FLOAT", "11_11_10_FLOAT", "10_10_10_2_UNORM",
    "10_10_10_2_SNORM", "10_10_10_2_UINT", "10_10_10_2_SINT", "2_10_10_10_UNORM",
    "2_10_10_10_SNORM", "2_10_10_10_USCALED", "2_10_10_10_SSCALED", "2_10_10_10_UINT",
    "2_10_10_10_SINT", "8_8_8_8_UNORM", "8_8_8_8_SNORM", "8_8_8_8_USCALED", "8_8_8_8_SSCALED",
    "8_8_8_8_UINT", "8_8_8_8_SINT", "32_32_UINT", "32_32_SINT", "32_32_FLOAT",
    "16_16_16_16_UNORM", "16_16_16_16_SNORM", "16_16_16_16_USCALED", "16_16_16_16_SSCALED",
    "16_16_16_16_UINT", "16_16_16_16_SINT", "16_16_16_16_FLOAT", "32_32_32_UINT",
    "32_32_32_SINT", "32_32_32_FLOAT", "32_32_32_32_UINT", "32_32_32_32_SINT",
    "32_32_32_32_FLOAT", "8_SRGB", "8_8_SRGB", "8_8_8_8_SRGB", "5_9_9_9_FLOAT", "5_6_5_UNORM",
    "1_5_5_5_UNORM", "5_5_5_1_UNORM", "4_4_4_4_UNORM", "4_4_UNORM", "1_UNORM",
    "1_REVERSED_UNORM", "32_FLOAT_CLAMP", "8_24_UNORM", "8_24_UINT", "24_8_UNORM", "24_8_UINT",
    "X24_8_32_UINT", "X24_8_32_FLOAT", "GB_GR_UNORM", "GB_GR_SNORM", "GB_GR_UINT", "GB_GR_SRGB",
    "BG_RG_UNORM", "BG_RG_SNORM", "BG_RG_UINT", "BG_RG_SRGB", "MM_10_IN_16_UNORM",
    "MM_10_IN_16_UINT", "MM_10_IN_16_16_UNORM", "MM_10_IN_16_16_UINT",
    "MM_10_IN_16_16_16_16_UNORM", "MM_10_IN_16_16_16_16_UINT", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "BC1_UNORM", "BC1_SRGB", "BC2_UNORM", "BC2_SRGB", "BC3_UNORM",
    "BC3_SRGB", "BC4_UNORM", "BC4_SNORM", "BC5_UNORM", "BC5_SNORM", "BC6_UFLOAT", "BC6_SFLOAT",
    "BC7_UNORM", "BC7_SRGB", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "YCBCR_UNORM",
    "YCBCR_SRGB", "MM_8_UNORM", "MM_8_UINT", "MM_8_8_UNORM", "MM_8_8_UINT", "MM_8_8_8_8_UNORM",
    "MM_8_8_8_8_UINT", "MM_VYUY8_UNORM", "MM_VYUY8_UINT", "MM_10_11_11_UNORM",
    "MM_10_11_11_UINT", "MM_2_10_10_10_UNORM", "MM_2_10_10_10_UINT", "MM_16_16_16_16_UNORM",
    "MM_16_16_16_16_UINT", "MM_12_IN_16_UNORM", "MM_12_IN_16_UINT", "MM_12_IN_16_16_UNORM",
    "MM_12_IN_16_16_UINT", "MM_12_IN_16_16_16_16_UNORM", "MM_12_IN_16_16_16_16_UINT",
    "6E4_FLOAT", "7E3_FLOAT",
];

/// GFX11's without those for video.
#[rustfmt::skip]
pub const GFX12: &[&str] = &[
    "INVALID", "8_UNORM", "8_SNORM", "8_USCALED", "8_SSCALED", "8_UINT", "8_SINT", "16_UNORM",
    "16_SNORM", "16_USCALED", "16_SSCALED", "16_UINT", "16_SINT", "16_FLOAT", "8_8_UNORM",
    "8_8_SNORM", "8_8_USCALED", "8_8_SSCALED", "8_8_UINT", "8_8_SINT", "32_UINT", "32_SINT",
    "32_FLOAT", "16_16_UNORM", "16_16_SNORM", "16_16_USCALED", "16_16_SSCALED", "16_16_UINT",
    "16_16_SINT", "16_16_FLOAT", "10_11_11_FLOAT", "11_11_10_FLOAT", "10_10_10_2_UNORM",
    "10_10_10_2_SNORM", "10_10_10_2_UINT", "10_10_10_2_SINT", "2_10_10_10_UNORM",
    "2_10_10_10_SNORM", "2_10_10_10_USCALED", "2_10_10_10_SSCALED", "2_10_10_10_UINT",
    "2_10_10_10_SINT", "8_8_8_8_UNORM", "8_8_8_8_SNORM", "8_8_8_8_USCALED", "8_8_8_8_SSCALED",
    "8_8_8_8_UINT", "8_8_8_8_SINT", "32_32_UINT", "32_32_SINT", "32_32_FLOAT",
    "16_16_16_16_UNORM", "16_16_16_16_SNORM", "16_16_16_16_USCALED", "16_16_16_16_SSCALED",
    "16_16_16_16_UINT", "16_16_16_16_SINT", "16_16_16_16_FLOAT", "32_32_32_UINT",
    "32_32_32_SINT", "32_32_32_FLOAT", "32_32_32_32_UINT", "32_32_32_32_SINT",
    "32_32_32_32_FLOAT", "8_SRGB", "8_8_SRGB", "8_8_8_8_SRGB", "5_9_9_9_FLOAT", "5_6_5_UNORM",
    "1_5_5_5_UNORM", "5_5_5_1_UNORM", "4_4_4_4_UNORM", "4_4_UNORM", "1_UNORM",
    "1_REVERSED_UNORM", "32_FLOAT_CLAMP", "8_24_UNORM", "8_24_UINT", "24_8_UNORM", "24_8_UINT",
    "X24_8_32_UINT", "X24_8_32_FLOAT", "GB_GR_UNORM", "GB_GR_SNORM", "GB_GR_UINT", "GB_GR_SRGB",
    "BG_RG_UNORM", "BG_RG_SNORM", "BG_RG_UINT", "BG_RG_SRGB", "", "", "", "", "", "", "", "",
    "", "", "", "", "", "", "", "", "", "", "", "BC1_UNORM", "BC1_SRGB", "BC2_UNORM",
    "BC2_SRGB", "BC3_UNORM", "BC3_SRGB", "BC4_UNORM", "BC4_SNORM", "BC5_UNORM", "BC5_SNORM",
    "BC6_UFLOAT", "BC6_SFLOAT", "BC7_UNORM", "BC7_SRGB",
];

/// As many names as a field of this many bits has values.
pub const fn within(bits: u32, names: &'static [&'static str]) -> &'static [&'static str] {
    names.split_at(1 << bits).0
}
