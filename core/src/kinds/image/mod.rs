//! Image resources (T#): the eight SGPRs that say what a texture is.

mod words;

pub use words::ON;

use self::words::*;
use super::resource::{self, FORMAT_MEANING, SWIZZLE_MEANING, is_null};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Amount, ByValue, Document, Form, Hit, Kind, Layout, Moved, Preset, Rule, Size, Value,
};
use crate::register::rows::{ALL_GFX9, ALL_GFX10, TO_GFX8, TO_GFX10};
use crate::register::{Handle, Register};
use crate::target::cap::{GCN, GFX11, GFX12, GFX13};
use crate::target::{Gpu, PerGpu, Target};

pub static KIND: Kind = Kind {
    title: "image resource",
    about: "A texture's address, size, format and mip levels (T#).",
    unpublished: GFX13.onward(),
    defaults,
    retarget,
    in_words,
    values: VALUES,
    rules: RULES,
    presets: &[
        Preset {
            title: "1920 × 1080 RGBA",
            gpu: "gfx1100",
            build: |on| example(on, "width=1920 height=1080"),
        },
        Preset {
            title: "BC7 cube map with mips",
            gpu: "gfx1100",
            build: |on| {
                example(
                    on,
                    "type=CUBE width=512 height=512 last_level=9 last_array=5 format=BC7_SRGB",
                )
            },
        },
        Preset {
            title: "Volume of floats",
            gpu: "gfx1030",
            build: |on| {
                example(on, "type=3D width=256 height=256 depth=128 format=32_FLOAT swizzle=X001")
            },
        },
    ],
    ..Kind::plain("image", ON, Size::Bytes(32), Layout::Fixed(WORDS))
};

#[rustfmt::skip]
const WORDS: &[(&Register, usize)] = &[
    (&WORD0, 0), (&WORD1, 4), (&WORD2, 8), (&WORD3, 12),
    (&WORD4, 16), (&WORD5, 20), (&WORD6, 24), (&WORD7, 28),
];

// Where a field moves between words, a GPU has only one of its handles.
#[rustfmt::skip]
mod handles {
    use super::*;

    pub const BASE: &[Handle] = &[Handle::new(&WORD0, "BASE_ADDRESS", ON), Handle::new(&WORD1, "BASE_ADDRESS_HI", ON)];
    pub const TYPE: Handle = Handle::new(&WORD3, "TYPE", ON);
    pub const WIDTH: &[Handle] = &[Handle::new(&WORD2, "WIDTH", GCN), Handle::new(&WORD1, "WIDTH_LO", RDNA), Handle::new(&WORD2, "WIDTH_HI", RDNA)];
    pub const HEIGHT: Handle = Handle::new(&WORD2, "HEIGHT", ON);
    pub const DEPTH: Handle = Handle::new(&WORD4, "DEPTH", ON);
    pub const PITCH: Handle = Handle::new(&WORD4, "PITCH", GCN);
    pub const BASE_LEVEL: &[Handle] = &[Handle::new(&WORD3, "BASE_LEVEL", ON.without(GFX12)), Handle::new(&WORD1, "BASE_LEVEL", GFX12)];
    pub const LAST_LEVEL: Handle = Handle::new(&WORD3, "LAST_LEVEL", ON);
    pub const MAX_MIP: &[Handle] = &[Handle::new(&WORD5, "MAX_MIP", ALL_GFX9.or(ALL_GFX10)), Handle::new(&WORD1, "MAX_MIP", GFX11.onward())];
    pub const BASE_ARRAY: &[Handle] = &[Handle::new(&WORD5, "BASE_ARRAY", GCN), Handle::new(&WORD4, "BASE_ARRAY", RDNA)];
    pub const LAST_ARRAY: Handle = Handle::new(&WORD5, "LAST_ARRAY", TO_GFX8);
    pub const MIN_LOD: &[Handle] = &[Handle::new(&WORD1, "MIN_LOD", TO_GFX10), Handle::new(&WORD5, "MIN_LOD_LO", GFX11.onward()), Handle::new(&WORD6, "MIN_LOD_HI", GFX11.onward())];
    pub const DATA_FORMAT: Handle = Handle::new(&WORD1, "DATA_FORMAT", GCN);
    pub const FORMAT: &[Handle] = &[Handle::new(&WORD1, "NUM_FORMAT", GCN), DATA_FORMAT, Handle::new(&WORD1, "FORMAT", RDNA)];
    pub const SELECTORS: &[Handle] = &[
        Handle::new(&WORD3, "DST_SEL_X", ON), Handle::new(&WORD3, "DST_SEL_Y", ON),
        Handle::new(&WORD3, "DST_SEL_Z", ON), Handle::new(&WORD3, "DST_SEL_W", ON),
    ];
    pub const RESOURCE_LEVEL: Handle = Handle::new(&WORD2, "RESOURCE_LEVEL", ALL_GFX10);
}

use handles::*;

#[rustfmt::skip]
static VALUES: &[Value] = &[
    Value::new("base_address", "Base address", "The address of the first texel, a multiple of 256.", Form::Address(BASE, 8)),
    Value::new("type", "Type", "The image's dimensions, and whether it has layers or samples.", Form::Named(TYPE)),
    Value::new("width", "Width", "Texels across level 0.", Form::LessOne(WIDTH)),
    Value::new("height", "Height", "Texels down level 0.", Form::LessOne(&[HEIGHT])),
    Value::new("depth", "Depth", "Slices in level 0 of a 3D image.", Form::When(|image| type_name(image) == "3D", &Form::LessOne(&[DEPTH]))),
    Value::new("pitch", "Pitch", "Texels from one row to the next in memory.", Form::LessOne(&[PITCH])),
    Value::new("samples", "Samples", "Samples in each texel of a multisampled image.", Form::When(is_multisampled, &Form::PowerOfTwo(LAST_LEVEL, 16))),
    Value::new("base_level", "First level", "The largest mip level that the view shows.", Form::When(has_levels, &Form::Count(BASE_LEVEL))),
    Value::new("last_level", "Last level", "The smallest mip level that the view shows.", Form::When(has_levels, &Form::Count(&[LAST_LEVEL]))),
    Value::new("base_array", "First layer", "The first layer that the view shows. A cube has six.", Form::When(has_layers, &Form::Count(BASE_ARRAY))),
    Value::new("last_array", "Last layer", "The last layer that the view shows.", Form::When(has_layers, &Form::Custom {
        pieces: &[LAST_ARRAY, DEPTH],
        read: |image| Some(Amount::Number(last_layer(image)?.into())),
        write: write_last_layer,
    })),
    Value::new("format", "Format", FORMAT_MEANING, Form::Choice(FORMAT, formats)),
    Value::new("swizzle", "Channels", SWIZZLE_MEANING, Form::Custom {
        pieces: SELECTORS,
        read: |image| resource::read_swizzle(image, SELECTORS),
        write: |image, typed| resource::write_swizzle(image, SELECTORS, typed),
    }),
    Value::new("min_lod", "Least LOD", "Sampling never uses a finer level of detail than this.", Form::Fraction(&Form::Count(MIN_LOD))),
];

fn type_name(image: &Document) -> &'static str {
    let name = image.find(TYPE).and_then(|(word, field)| field.value_name(field.get(word.value)));
    name.unwrap_or("")
}

fn is_multisampled(image: &Document) -> bool {
    type_name(image).contains("MSAA")
}

fn has_levels(image: &Document) -> bool {
    !is_multisampled(image)
}

fn has_layers(image: &Document) -> bool {
    type_name(image).ends_with("ARRAY") || type_name(image) == "CUBE"
}

fn last_layer(image: &Document) -> Option<u32> {
    image.bits(LAST_ARRAY).or(image.bits(DEPTH))
}

fn write_last_layer(image: &mut Document, typed: &str) -> Result<(), Diagnostic> {
    if image.bits(LAST_ARRAY).is_none() {
        return Form::Count(&[DEPTH]).write(image, "last_array", typed);
    }
    Form::Count(&[LAST_ARRAY]).write(image, "last_array", typed)?;
    // There DEPTH counts the layers in memory, which must reach as far.
    let layers_in_a_step = if type_name(image) == "CUBE" { 6 } else { 1 };
    let needed = last_layer(image).unwrap_or(0) / layers_in_a_step;
    image.put(DEPTH, needed.max(image.bits(DEPTH).unwrap_or(0)));
    Ok(())
}

/// One RGBA texel.
fn defaults(image: &mut Document) {
    image.put(RESOURCE_LEVEL, 1);
    for (name, value) in [("type", "2D"), ("format", "8_8_8_8_UNORM"), ("swizzle", "XYZW")] {
        image.assign(name, value).expect("every GPU with images has these");
    }
}

fn example(target: Target, settings: &str) -> Result<Document, Diagnostic> {
    let settings = format!("base_address=0x7f0012340000 {settings}");
    let mut image = Document::assigned(&KIND, target, &settings)?;
    cover_view(&mut image);
    Ok(image)
}

/// Makes what is in memory at least what the view shows.
fn cover_view(image: &mut Document) {
    let last_level = image.joined(&[LAST_LEVEL]).max(image.joined(MAX_MIP));
    image.put_joined(MAX_MIP, last_level.unwrap_or(0));
    let pitch = image.joined(WIDTH).max(image.joined(&[PITCH]));
    image.put_joined(&[PITCH], pitch.unwrap_or(0));
}

fn retarget(image: &Document, target: Target) -> Result<Moved, Diagnostic> {
    if is_null(image) || image.has_same_layout(target.gpu) {
        return Ok((image.reread_on(target)?, Vec::new()));
    }
    let mut carrier = ByValue::new(image, target)?;
    let names: Vec<&str> =
        VALUES.iter().map(|value| value.name).filter(|&name| name != "pitch").collect();
    carrier.values(&names);
    carrier.moved.put(RESOURCE_LEVEL, 1);
    carrier.moved.put_joined(MAX_MIP, image.joined(MAX_MIP).unwrap_or(0));
    cover_view(&mut carrier.moved);
    carrier.note("tiles and compresses images in its own way, so those fields became 0".to_owned());
    Ok(carrier.finish())
}

fn in_words(image: &Document) -> Vec<String> {
    if type_name(image).is_empty() {
        return vec!["Not an image: its type is under 8.".to_owned()];
    }
    let shown = |name: &str| image.natural(name).map(|amount| amount.to_string());
    let sizes: Vec<String> = ["width", "height", "depth"].into_iter().filter_map(shown).collect();
    let format = shown("format").unwrap_or_default();
    let mut sentences =
        vec![format!("{}, {} texels of {format}.", type_name(image), sizes.join(" × "))];
    if let Some(samples) = shown("samples") {
        sentences.push(format!("Each texel has {samples} samples."));
    }
    for (noun, first, last) in
        [("level", "base_level", "last_level"), ("layer", "base_array", "last_array")]
    {
        match shown(first).zip(shown(last)) {
            Some((first, last)) if first == last => {
                sentences.push(format!("It shows {noun} {first}."))
            }
            Some((first, last)) => sentences.push(format!("It shows {noun}s {first} to {last}.")),
            None => {}
        }
    }
    sentences
}

static RULES: &[Rule] = &[
    Rule::warning("not-an-image", |image| {
        let message = "a type under 8 is no image; is this a buffer, or two of them?";
        (type_name(image).is_empty() && !is_null(image)).then(|| Hit::at(image, TYPE, message))
    }),
    Rule::warning("empty-view", empty_view),
    Rule::warning("reserved-channel", |image| {
        let is_reserved = |selector: &&Handle| matches!(image.bits(**selector), Some(2 | 3));
        let selector = SELECTORS.iter().find(is_reserved)?;
        Some(Hit::at(image, *selector, format!("{} cannot be 2 or 3", selector.name)))
    }),
    Rule::warning("resource-level", |image| {
        let message = "RESOURCE_LEVEL must be 1 on GFX10";
        (image.bits(RESOURCE_LEVEL) == Some(0) && !is_null(image))
            .then(|| Hit::at(image, RESOURCE_LEVEL, message).help("set it"))
    })
    .fix(|image| image.put(RESOURCE_LEVEL, 1)),
    Rule::warning("unnamed-format", unnamed_format),
    resource::NULL_RESOURCE,
];

fn empty_view(image: &Document) -> Option<Hit> {
    let (first_level, last_level) = (image.joined(BASE_LEVEL)?, image.joined(&[LAST_LEVEL])?);
    if has_levels(image) && first_level > last_level {
        let message = format!("the first level, {first_level}, is past the last, {last_level}");
        return Some(Hit::at(image, LAST_LEVEL, message));
    }
    let (first_layer, last_layer) = (image.joined(BASE_ARRAY)?, u64::from(last_layer(image)?));
    let message = format!("the first layer, {first_layer}, is past the last, {last_layer}");
    (has_layers(image) && first_layer > last_layer).then(|| Hit::new(message))
}

fn unnamed_format(image: &Document) -> Option<Hit> {
    // gfx810 shares GFX8's table here, and adds ETC2 and others in its gaps.
    let is_stoney_format = image.gpu().name == "gfx810"
        && matches!(image.bits(DATA_FORMAT), Some(15 | 23..=28 | 42 | 43));
    let bits = image.joined(FORMAT).filter(|_| !is_null(image) && !is_stoney_format)?;
    let is_named = bits != 0 && formats(image.gpu()).iter().any(|&(_, known)| known == bits);
    (!is_named).then(|| Hit::new(format!("{} has no image format {bits:#x}", image.gpu().name)))
}

fn formats(gpu: &Gpu) -> &'static [(String, u64)] {
    static NAMES: PerGpu<Vec<(String, u64)>> = PerGpu::empty();
    NAMES.get(gpu, || resource::format_names(gpu, &WORD1))
}
