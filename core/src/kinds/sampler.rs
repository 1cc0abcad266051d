//! Samplers (S#): the four SGPRs that say how a texture is filtered.

use super::image::ON;
use crate::bits::{Field, field, flag};
use crate::diagnostic::Diagnostic;
use crate::document::{
    ByValue, Document, Form, Hit, Kind, Layout, Moved, Preset, Rule, Size, Value,
};
use crate::register::rows::{
    ALL_GFX9, ALL_GFX10, ALL_GFX11, TO_GFX8, TO_GFX10, TO_GFX11, unexplained,
};
use crate::register::{Handle, Register, word};
use crate::target::Target;
use crate::target::cap::{GCN, GFX6, GFX7, GFX8, GFX10, GFX11, GFX12, GFX13};

pub static KIND: Kind = Kind {
    title: "sampler",
    about: "How a texture is filtered, and what lies past its edges (S#).",
    unpublished: GFX13.onward(),
    retarget,
    in_words,
    values: VALUES,
    rules: &[
        Rule::warning("empty-lod-range", |sampler| {
            let message = "the least level of detail is above the greatest";
            (sampler.bits(MIN_LOD) > sampler.bits(MAX_LOD))
                .then(|| Hit::at(sampler, MIN_LOD, message))
        }),
        Rule::warning("anisotropy-over-16", |sampler| {
            let message = "MAX_ANISO_RATIO is a log2, and 4, for 16 samples, is the most";
            (sampler.bits(ANISOTROPY)? > 4)
                .then(|| Hit::at(sampler, ANISOTROPY, message).help("use 4"))
        })
        .fix(|sampler| sampler.put(ANISOTROPY, 4)),
    ],
    presets: &[
        Preset {
            title: "Trilinear, repeating",
            gpu: "gfx1100",
            build: |on| {
                Document::assigned(
                    &KIND,
                    on,
                    "mag_filter=BILINEAR min_filter=BILINEAR mip_filter=LINEAR max_lod=15",
                )
            },
        },
        Preset {
            title: "Anisotropic, 16 samples",
            gpu: "gfx1100",
            build: |on| {
                let filters =
                    "mag_filter=ANISO_BILINEAR min_filter=ANISO_BILINEAR mip_filter=LINEAR";
                Document::assigned(&KIND, on, &format!("{filters} max_aniso=16 max_lod=15"))
            },
        },
        Preset {
            title: "Shadow map",
            gpu: "gfx1100",
            build: |on| {
                let edges = "clamp_x=CLAMP_BORDER clamp_y=CLAMP_BORDER border_color=OPAQUE_WHITE";
                let filters = "mag_filter=BILINEAR min_filter=BILINEAR compare=LESSEQUAL";
                Document::assigned(&KIND, on, &format!("{edges} {filters}"))
            },
        },
    ],
    ..Kind::plain("sampler", ON, Size::Bytes(16), Layout::Fixed(WORDS))
};

const WORDS: &[(&Register, usize)] = &[(&WORD0, 0), (&WORD1, 4), (&WORD2, 8), (&WORD3, 12)];

#[rustfmt::skip]
mod rows {
    use super::*;

    const CLAMPS: &[&str] = &["WRAP", "MIRROR", "CLAMP_LAST_TEXEL", "MIRROR_ONCE_LAST_TEXEL", "CLAMP_HALF_BORDER", "MIRROR_ONCE_HALF_BORDER", "CLAMP_BORDER", "MIRROR_ONCE_BORDER"];
    const FILTERS: &[&str] = &["POINT", "BILINEAR", "ANISO_POINT", "ANISO_BILINEAR"];
    const BETWEEN: &[&str] = &["NONE", "POINT", "LINEAR", "POINT_ANISO_ADJ"];
    const EDGE: &str = "What a coordinate past the edge reads: the image repeated, mirrored, its last texel, or the border colour.";
    const COMPARE: &str = "The test of the sample_c instructions, which compare a reference value with each texel, as shadow maps need.";
    const BORDER: &str = "The colour past the edge. REGISTER takes it from the driver's table, at BORDER_COLOR_PTR.";

    const LEAST: Field = field("MIN_LOD", 11, 0, "Least LOD", "The finest level of detail that may be used, in 256ths.");
    const GREATEST: Field = field("MAX_LOD", 23, 12, "Greatest LOD", "The coarsest level of detail that may be used, in 256ths.");
    const MIP: Field = field("MIP_FILTER", 27, 26, "Between levels", "Whether one mip level is used, the nearest, or a blend of two.");
    const SKIP_DEGAMMA: Field = flag("SKIP_DEGAMMA", 31, "Skip sRGB", "Reads sRGB texels as they are, without making them linear.");
    const OVERRIDE: Field = flag("ANISO_OVERRIDE", 31, "No anisotropy on one level", "Turns anisotropic filtering off for an image with a single mip level.");
    const TABLE_ENTRY: Field = field("BORDER_COLOR_PTR", 11, 0, "Border colour's entry", "Which entry of the driver's table of border colours is used.");
    const PERF_MIP: Field = field("PERF_MIP", 27, 24, "Mip shortcut", "Narrows the range in which two mip levels are blended, trading quality for speed.");

    pub static WORD0: Register = word("SQ_IMG_SAMP_WORD0", "Edges, anisotropy and comparison", ON, &[&[
        field("CLAMP_X", 2, 0, "Edge in X", EDGE).values(CLAMPS),
        field("CLAMP_Y", 5, 3, "Edge in Y", EDGE).values(CLAMPS),
        field("CLAMP_Z", 8, 6, "Edge in Z", EDGE).values(CLAMPS),
        field("MAX_ANISO_RATIO", 11, 9, "Anisotropy", "The log2 of the most samples that an anisotropic filter takes."),
        field("DEPTH_COMPARE_FUNC", 14, 12, "Comparison", COMPARE).values(&["NEVER", "LESS", "EQUAL", "LESSEQUAL", "GREATER", "NOTEQUAL", "GREATEREQUAL", "ALWAYS"]),
        flag("FORCE_UNNORMALIZED", 15, "Texel coordinates", "Coordinates count texels, instead of running from 0 to 1."),
        field("ANISO_THRESHOLD", 18, 16, "Anisotropy threshold", "Tunes when the anisotropic filter takes fewer samples. Mesa writes half of MAX_ANISO_RATIO."),
        unexplained("MC_COORD_TRUNC", 19, 19),
        flag("FORCE_DEGAMMA", 20, "Force sRGB", "Reads texels as sRGB, where the format allows it."),
        field("ANISO_BIAS", 26, 21, "Anisotropy bias", "Tunes how many samples the anisotropic filter takes. Mesa writes MAX_ANISO_RATIO."),
        flag("TRUNC_COORD", 27, "Truncate coordinates", "Point sampling cuts a coordinate off instead of rounding it."),
        flag("DISABLE_CUBE_WRAP", 28, "Cube seams", "Filters each face of a cube alone, without reaching into its neighbours."),
        field("FILTER_MODE", 30, 29, "Reduction", "Whether the filter blends its texels, or takes their least or greatest.").values(&["BLEND", "MIN", "MAX"]),
        unexplained("COMPAT_MODE", 31, 31).on(GFX8.or(ALL_GFX9)),
        SKIP_DEGAMMA.on(GFX10.onward()),
    ]]);

    pub static WORD1: Register = word("SQ_IMG_SAMP_WORD1", "The range of levels", ON, &[&[
        LEAST.on(TO_GFX11),
        LEAST.at(12, 0).on(GFX12),
        GREATEST.on(TO_GFX11),
        GREATEST.at(25, 13).on(GFX12),
        PERF_MIP.on(TO_GFX11),
        field("PERF_Z", 31, 28, "Depth shortcut", "Narrows the range in which two slices of a 3D image are blended, trading quality for speed."),
    ]]);

    pub static WORD2: Register = word("SQ_IMG_SAMP_WORD2", "Bias and filters", ON, &[&[
        field("LOD_BIAS", 13, 0, "LOD bias", "Added to the level of detail, in signed 256ths."),
        unexplained("LOD_BIAS_SEC", 19, 14),
        field("XY_MAG_FILTER", 21, 20, "Magnifying", "The filter for a texel that covers several pixels.").values(FILTERS),
        field("XY_MIN_FILTER", 23, 22, "Minifying", "The filter for a pixel that covers several texels.").values(FILTERS),
        field("Z_FILTER", 25, 24, "Between slices", "The filter along the depth of a 3D image.").values(BETWEEN.split_at(3).0),
        MIP.on(GFX6.or(GFX7)).values(BETWEEN.split_at(3).0),
        MIP.on(GFX8.onward()).values(BETWEEN),
        unexplained("MIP_POINT_PRECLAMP", 28, 28).on(TO_GFX10),
        unexplained("DISABLE_LSB_CEIL", 29, 29).on(TO_GFX8),
        unexplained("BLEND_ZERO_PRT", 29, 29).on(ALL_GFX9),
        OVERRIDE.at(29, 29).on(GFX10.onward()),
        unexplained("FILTER_PREC_FIX", 30, 30).on(GCN),
        unexplained("BLEND_ZERO_PRT", 30, 30).on(ALL_GFX10),
        unexplained("BLEND_PRT", 30, 30).on(ALL_GFX11),
        Field { name: "PERF_MIP_LO", label: "Mip shortcut, low", ..PERF_MIP }.at(31, 30).on(GFX12),
        OVERRIDE.on(GFX8.or(ALL_GFX9)),
    ]]);

    pub static WORD3: Register = word("SQ_IMG_SAMP_WORD3", "The border colour", ON, &[&[
        Field { name: "PERF_MIP_HI", label: "Mip shortcut, high", ..PERF_MIP }.at(1, 0).on(GFX12),
        TABLE_ENTRY.on(TO_GFX10),
        TABLE_ENTRY.at(29, 18).on(GFX11.onward()),
        SKIP_DEGAMMA.at(12, 12).on(ALL_GFX9),
        field("BORDER_COLOR_TYPE", 31, 30, "Border colour", BORDER).values(&["TRANS_BLACK", "OPAQUE_BLACK", "OPAQUE_WHITE", "REGISTER"]),
    ]]);

    pub const MIN_LOD: Handle = Handle::new(&WORD1, "MIN_LOD", ON);
    pub const MAX_LOD: Handle = Handle::new(&WORD1, "MAX_LOD", ON);
    pub const ANISOTROPY: Handle = Handle::new(&WORD0, "MAX_ANISO_RATIO", ON);
    pub const MIP_SHORTCUT: &[Handle] = &[Handle::new(&WORD1, "PERF_MIP", TO_GFX11), Handle::new(&WORD2, "PERF_MIP_LO", GFX12), Handle::new(&WORD3, "PERF_MIP_HI", GFX12)];

    pub static VALUES: &[Value] = &[
        Value::new("mag_filter", "Magnifying", "The filter for a texel that covers several pixels.", Form::Named(Handle::new(&WORD2, "XY_MAG_FILTER", ON))),
        Value::new("min_filter", "Minifying", "The filter for a pixel that covers several texels.", Form::Named(Handle::new(&WORD2, "XY_MIN_FILTER", ON))),
        Value::new("mip_filter", "Between levels", MIP.meaning, Form::Named(Handle::new(&WORD2, "MIP_FILTER", ON))),
        Value::new("max_aniso", "Anisotropy", "The most samples that an anisotropic filter takes.", Form::PowerOfTwo(ANISOTROPY, 16)),
        Value::new("clamp_x", "Edge in X", EDGE, Form::Named(Handle::new(&WORD0, "CLAMP_X", ON))),
        Value::new("clamp_y", "Edge in Y", EDGE, Form::Named(Handle::new(&WORD0, "CLAMP_Y", ON))),
        Value::new("clamp_z", "Edge in Z", EDGE, Form::Named(Handle::new(&WORD0, "CLAMP_Z", ON))),
        Value::new("border_color", "Border colour", BORDER, Form::Named(Handle::new(&WORD3, "BORDER_COLOR_TYPE", ON))),
        Value::new("min_lod", "Least LOD", "The finest level of detail that may be used.", Form::Fraction(&Form::Count(&[MIN_LOD]))),
        Value::new("max_lod", "Greatest LOD", "The coarsest level of detail that may be used.", Form::Fraction(&Form::Count(&[MAX_LOD]))),
        Value::new("lod_bias", "LOD bias", "Added to the level of detail.", Form::Fraction(&Form::Signed(&[Handle::new(&WORD2, "LOD_BIAS", ON)]))),
        Value::new("compare", "Comparison", COMPARE, Form::Named(Handle::new(&WORD0, "DEPTH_COMPARE_FUNC", ON))),
    ];
}

use rows::*;

fn retarget(sampler: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let mut carrier = ByValue::new(sampler, target)?;
    carrier.fields(MIP_SHORTCUT);
    carrier.moved.put_joined(MIP_SHORTCUT, sampler.joined(MIP_SHORTCUT).unwrap_or(0));
    Ok(carrier.finish())
}

fn in_words(sampler: &Document) -> Vec<String> {
    let shown =
        |name: &str| sampler.natural(name).map_or(String::new(), |amount| amount.to_string());
    vec![
        format!(
            "Magnifies with {}, minifies with {}, and uses {} between levels {} and {}.",
            shown("mag_filter"),
            shown("min_filter"),
            shown("mip_filter"),
            shown("min_lod"),
            shown("max_lod")
        ),
        format!(
            "Past the edges: {} in X, {} in Y and {} in Z.",
            shown("clamp_x"),
            shown("clamp_y"),
            shown("clamp_z")
        ),
    ]
}
