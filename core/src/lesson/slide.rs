//! A register through every generation, as one picture the shape of a slide.

use super::diagram::{self, label};
use crate::bits::Field;
use crate::compare::Era;
use crate::register::Register;
use crate::view;

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;
const MARGIN: usize = 24;
/// Where the rows start, under the title and the bit numbers.
const TOP: usize = 88;
const CAPTION_WIDTH: usize = 176;
const TALLEST_ROW: usize = 120;
const GAP: usize = 4;
/// A character's width and a line's height, in the type of the labels.
const LETTER: usize = 7;
const LINE: usize = 11;

pub fn svg(register: &Register, eras: &[Era]) -> String {
    let bit_width = (WIDTH - 2 * MARGIN - CAPTION_WIDTH) / usize::from(register.width);
    let left_of = |bit: u8| WIDTH - MARGIN - bit_width * usize::from(bit + 1);
    let row_height = TALLEST_ROW.min((HEIGHT - TOP - MARGIN / 2) / eras.len().max(1));
    let mut body = diagram::heading(register);
    for bit in 0..register.width {
        let style = "text-anchor=\"middle\" font-size=\"11\" fill=\"#585f76\"";
        body += &label(left_of(bit) + bit_width / 2, TOP - 6, style, &bit.to_string());
    }
    for (index, era) in eras.iter().enumerate() {
        let (y, height) = (TOP + index * row_height, row_height - GAP);
        let caption = Cell { x: MARGIN, y, width: CAPTION_WIDTH - GAP, height };
        body += &caption.text(&era.name(), "font-weight=\"bold\"");
        for field in &era.layout {
            let width = bit_width * field.width() as usize - 2;
            body += &Cell { x: left_of(field.msb), y, width, height }.field(register, field);
        }
    }
    diagram::framed(register, WIDTH, HEIGHT, &body)
}

struct Cell {
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

impl Cell {
    fn field(&self, register: &Register, field: &Field) -> String {
        let Cell { x, y, width, height } = *self;
        let (ink, _) = diagram::colours(register, field);
        let shape = diagram::shape(register, field, [x, y, width, height]);
        if field.is_reserved() {
            return shape;
        }
        let name = view::short_name(field);
        let style = format!("fill=\"{ink}\"");
        let longest_word = name.split(' ').map(str::len).max().unwrap_or(0);
        if LETTER * longest_word <= width || width >= height {
            return shape + &self.text(&name, &style);
        }
        let (middle_x, middle_y) = (x + width / 2, y + height / 2);
        let turned = Cell {
            x: middle_x - height / 2,
            y: middle_y - width / 2,
            width: height,
            height: width,
        };
        let text = turned.text(&name, &style);
        format!("{shape}<g transform=\"rotate(-90 {middle_x} {middle_y})\">\n{text}</g>\n")
    }

    /// Centred and wrapped. A word that is too long is drawn narrower.
    fn text(&self, text: &str, style: &str) -> String {
        let lines = wrapped(text, self.width / LETTER, (self.height / LINE).max(1));
        let first_baseline =
            self.y + (self.height + LINE).saturating_sub(LINE * lines.len()) / 2 + 4;
        let mut svg = String::new();
        for (index, line) in lines.iter().enumerate() {
            let mut style = format!("text-anchor=\"middle\" font-size=\"11\" {style}");
            if LETTER * line.len() > self.width {
                style += &format!(
                    " textLength=\"{}\" lengthAdjust=\"spacingAndGlyphs\"",
                    self.width - 2
                );
            }
            svg += &label(self.x + self.width / 2, first_baseline + LINE * index, &style, line);
        }
        svg
    }
}

/// The last line takes whatever is left.
fn wrapped(text: &str, letters: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        let is_last = lines.len() == most_lines;
        match lines.last_mut() {
            Some(line) if is_last || line.len() + word.len() < letters => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
