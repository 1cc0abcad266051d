//! A register's layout as a picture that stands alone, for slides.

use crate::bits::Field;
use crate::compare::Era;
use crate::register::Register;
use crate::target::Gpu;
use crate::{text, view};

const CELL: usize = 36;
const MARGIN: usize = 24;
/// Where the bits start, under the title and the caption.
const TOP: usize = 124;
const CENTRED: &str = "text-anchor=\"middle\"";
/// The width of a character of a label.
const LETTER: usize = 8;

/// The page's light colours: ink and tint.
#[rustfmt::skip]
const COLOURS: [(&str, &str); view::HUES] = [
    ("#1d5bc4", "#e6effe"), ("#a54408", "#feeee2"), ("#076b62", "#def5f2"), ("#ad2370", "#fde9f3"),
    ("#44690a", "#ecf5dc"), ("#6c3bcf", "#f0eafe"), ("#7a5a00", "#fbf2d3"), ("#086688", "#e0f3fb"),
];
const RESERVED: (&str, &str) = ("#8a90a6", "#f6f7fb");

/// One layout to draw.
pub struct Row<'a> {
    pub caption: String,
    pub layout: &'a [Field],
    /// Written into the bits, if given.
    pub value: Option<u32>,
}

/// A colour that a field keeps through the generations: the one it has where it first appears.
pub fn hue(register: &Register, field: &Field) -> Option<u8> {
    let mut gpus = Gpu::one_per_family().filter(|gpu| gpu.has(register.on));
    gpus.find_map(|gpu| view::hue(register, gpu, field.name))
}

/// What `era` does to the layout before it, in words.
pub fn changes(before: &Era, era: &Era) -> String {
    let place =
        |era: &Era, name: &str| era.layout.iter().find(|field| field.name == name).map(Field::mask);
    let sentence = |verb: &str, era: &Era, applies: &dyn Fn(&Field) -> bool| {
        let fields = era.layout.iter().filter(|field| !field.is_reserved() && applies(field));
        let names: Vec<&str> = fields.map(|field| field.name).collect();
        (!names.is_empty()).then(|| format!("{verb} {}.", text::list(&names, "and")))
    };
    let moved = |field: &Field| place(before, field.name).is_some_and(|old| old != field.mask());
    let sentences = [
        sentence("Adds", era, &|field| place(before, field.name).is_none()),
        sentence("Moves or resizes", era, &moved),
        sentence("Drops", before, &|field| place(era, field.name).is_none()),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

pub(super) fn label(x: usize, y: usize, style: &str, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escaped(text))
}

pub(super) fn heading(register: &Register) -> String {
    let name = label(MARGIN, 40, "font-size=\"22\" font-weight=\"bold\"", register.name);
    name + &label(MARGIN, 62, "font-size=\"14\" fill=\"#585f76\"", register.title)
}

/// Ink and tint.
pub(super) fn colours(register: &Register, field: &Field) -> (&'static str, &'static str) {
    hue(register, field).map_or(RESERVED, |hue| COLOURS[usize::from(hue)])
}

pub(super) fn shape(
    register: &Register,
    field: &Field,
    [x, y, width, height]: [usize; 4],
) -> String {
    let (ink, tint) = colours(register, field);
    let dashes = if field.is_reserved() { " stroke-dasharray=\"3\"" } else { "" };
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"5\" \
         fill=\"{tint}\" stroke=\"{ink}\"{dashes}/>\n"
    )
}

pub(super) fn framed(register: &Register, width: usize, height: usize, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-size=\"13\" fill=\"#191c2a\" \
         font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\">\n<title>{}</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escaped(register.name)
    )
}

pub fn svg(register: &Register, row: &Row) -> String {
    let mut body = heading(register);
    body += &label(MARGIN, TOP - 28, "font-size=\"15\" font-weight=\"bold\"", &row.caption);
    let mut depth = 20;
    for field in row.layout {
        body += &bits(register, field, row.value);
        if !field.is_reserved() {
            let (name, reaches) = name(register, field, row.value.is_some());
            body += &name;
            depth = depth.max(reaches);
        }
    }
    let longest_caption = row.caption.len().max(register.title.len());
    let width = (CELL * usize::from(register.width)).max(9 * longest_caption) + 2 * MARGIN;
    framed(register, width, TOP + CELL + depth + MARGIN / 2, &body)
}

fn left_of(register: &Register, bit: u8) -> usize {
    MARGIN + CELL * usize::from(register.width - 1 - bit)
}

fn bits(register: &Register, field: &Field, value: Option<u32>) -> String {
    let (ink, _) = colours(register, field);
    let width = CELL * field.width() as usize - 2;
    let mut svg = shape(register, field, [left_of(register, field.msb) + 1, TOP, width, CELL]);
    for bit in field.lsb..=field.msb {
        let middle = left_of(register, bit) + CELL / 2;
        let style = format!("{CENTRED} font-size=\"11\" fill=\"#585f76\"");
        svg += &label(middle, TOP - 6, &style, &bit.to_string());
        if let Some(value) = value {
            let style = format!("{CENTRED} font-size=\"17\" fill=\"{ink}\"");
            svg += &label(middle, TOP + 24, &style, &(value >> bit & 1).to_string());
        }
    }
    svg
}

/// The field's name, and how far below the bits it reaches.
fn name(register: &Register, field: &Field, bits_are_filled: bool) -> (String, usize) {
    let (ink, _) = colours(register, field);
    let width = CELL * field.width() as usize;
    let middle = left_of(register, field.msb) + width / 2;
    let length = LETTER * field.name.len();
    if length + 2 < width {
        let y = if bits_are_filled { TOP + CELL + 18 } else { TOP + 23 };
        return (label(middle, y, &format!("{CENTRED} fill=\"{ink}\""), field.name), 0);
    }
    let (x, y) = (middle + 4, TOP + CELL + 8);
    let upright = format!("text-anchor=\"end\" transform=\"rotate(-90 {x} {y})\" fill=\"{ink}\"");
    (label(x, y, &upright, field.name), length + 8)
}
