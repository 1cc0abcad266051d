//! A register's layout as a picture that stands alone, for slides.

use crate::bits::Field;
use crate::meaning::compare::Era;
use crate::register::Register;
use crate::target::Gpu;
use crate::{text, view};

const CELL: usize = 36;
const MARGIN: usize = 24;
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

fn label(x: usize, y: usize, style: &str, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {style}>{}</text>\n", escaped(text))
}

pub fn svg(register: &Register, rows: &[Row]) -> String {
    let mut body = label(MARGIN, 40, "font-size=\"22\" font-weight=\"bold\"", register.name);
    body += &label(MARGIN, 62, "font-size=\"14\" fill=\"#585f76\"", register.title);
    let mut height = 76;
    for row in rows {
        height = draw_row(&mut body, register, row, height);
    }
    let captions = rows.iter().map(|row| row.caption.len()).chain([register.title.len()]);
    let width =
        (CELL * usize::from(register.width)).max(captions.max().unwrap_or(0) * 9) + 2 * MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"13\" fill=\"#191c2a\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        escaped(register.name)
    )
}

/// Gives the height reached.
fn draw_row(body: &mut String, register: &Register, row: &Row, above: usize) -> usize {
    const CENTRED: &str = "text-anchor=\"middle\"";
    let left_of = |bit: u8| MARGIN + CELL * usize::from(register.width - 1 - bit);
    let (top, mut depth) = (above + 48, 20);
    *body += &label(MARGIN, above + 20, "font-size=\"15\" font-weight=\"bold\"", &row.caption);
    for field in row.layout {
        let (ink, tint) = hue(register, field).map_or(RESERVED, |hue| COLOURS[usize::from(hue)]);
        let (x, width) = (left_of(field.msb) + 1, CELL * field.width() as usize - 2);
        let dashes = if field.is_reserved() { " stroke-dasharray=\"3\"" } else { "" };
        *body += &format!(
            "<rect x=\"{x}\" y=\"{top}\" width=\"{width}\" height=\"{CELL}\" rx=\"5\" fill=\"{tint}\" stroke=\"{ink}\"{dashes}/>\n"
        );
        let inked = format!("fill=\"{ink}\"");
        for bit in field.lsb..=field.msb {
            let middle = left_of(bit) + CELL / 2;
            *body += &label(
                middle,
                top - 6,
                &format!("{CENTRED} font-size=\"11\" fill=\"#585f76\""),
                &bit.to_string(),
            );
            if let Some(value) = row.value {
                let digit = (value >> bit & 1).to_string();
                *body += &label(
                    middle,
                    top + 24,
                    &format!("{CENTRED} font-size=\"17\" {inked}"),
                    &digit,
                );
            }
        }
        let (middle, length, under) = (x + width / 2, LETTER * field.name.len(), top + CELL);
        if field.is_reserved() {
            continue;
        } else if length < width {
            let y = if row.value.is_some() { under + 18 } else { top + 23 };
            *body += &label(middle, y, &format!("{CENTRED} {inked}"), field.name);
        } else {
            let (x, y) = (middle + 4, under + 8);
            let upright = format!("text-anchor=\"end\" transform=\"rotate(-90 {x} {y})\" {inked}");
            *body += &label(x, y, &upright, field.name);
            depth = depth.max(length + 8);
        }
    }
    top + CELL + depth + MARGIN / 2
}
