//! A document laid out for drawing: each field with the key and colour that it has everywhere.

use std::borrow::Cow;
use std::ops::Range;

use crate::bits::{Field, Unit};
use crate::document::{Document, Role, Size, Word};
use crate::kinds::descriptor::directive::{self, PREFIX};
use crate::kinds::descriptor::{WORDS, brief};
use crate::kinds::program::Sgprs;
use crate::register::rows::NAME_ONLY;
use crate::register::{Handle, Register, compute, fields};
use crate::target::{Gpu, cap};
use crate::{scale, text};

pub const HUES: usize = 8;
/// The words that get controls. Nobody toggles bits further down, and the texts show them all.
pub const MOST_WORDS: usize = 64;

/// How the page, links and lessons name a field: `COMPUTE_PGM_RSRC1.VGPRS`.
pub fn key(register: &Register, field: &str) -> String {
    [register.name, ".", field].concat()
}

/// A field's colour. Neighbours differ, and reserved bits have none.
pub fn hue(register: &Register, gpu: &Gpu, field: &str) -> Option<u8> {
    let lsb = register.field(gpu, field)?.lsb;
    let below = register.fields(gpu).filter(|other| other.lsb < lsb).count();
    Some(((below + register.name.bytes().map(usize::from).sum::<usize>()) % HUES) as u8)
}

/// A name short enough to stand under the field's bits.
pub fn short_name(field: &Field) -> String {
    let filler =
        ["ENABLE", "EN", "ENA", "EXCP", "FLOAT", "SPEC", "SEGMENT", "USES", "LOAD", "WAVEFRONT"];
    let words = field
        .name
        .trim_start_matches("ENABLE_SGPR_")
        .split('_')
        .filter(|word| !filler.contains(word));
    let mut words: Vec<&str> = words.collect();
    if words.len() > 2 {
        words.retain(|word| *word != "MODE");
    }
    words.join(" ").replace("16 64", "16/64")
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldView {
    pub field: Field,
    pub key: String,
    pub hue: Option<u8>,
    /// The value in natural units, and the most that it can be.
    pub amount: u32,
    pub most: u32,
    pub reading: Option<String>,
    /// Few programs set it, so its control can stay folded away.
    pub rare: bool,
    /// One of the document's values shows it better, so it needs no control of its own.
    pub is_in_a_value: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordView {
    pub word: Word,
    pub fields: Vec<FieldView>,
}

impl WordView {
    pub fn new(document: &Document, word: Word) -> WordView {
        let (gpu, wave_size) = (document.gpu(), document.wave_size());
        let shown = document.kind.values.iter().filter(|_| document.kind.role == Role::Other);
        let is_here = |piece: &Handle| piece.registers().contains(&word.register);
        let pieces: Vec<Handle> = shown
            .filter(|value| {
                value.form.pieces().iter().any(is_here) && value.read(document).is_some()
            })
            .flat_map(|value| value.form.pieces())
            .collect();
        let view = |field: Field| FieldView {
            is_in_a_value: pieces.iter().any(|piece| piece.is(word.register, &field)),
            key: key(word.register, field.name),
            hue: hue(word.register, gpu, field.name),
            amount: document.quantity(word, &field),
            most: document.most(&field),
            reading: sgpr_sum(document, &field)
                .or_else(|| scale::reading(&field, field.get(word.value), gpu, wave_size)),
            rare: field.name.starts_with("EXCP_")
                || field.name.starts_with("ENTRY_")
                || field.name.starts_with("UNUSED")
                || field.meaning == NAME_ONLY
                || (field.filled_at_launch
                    && (document.is_kernel() || document.scale(&field).is_none())),
            field,
        };
        WordView { word, fields: word.register.layout(gpu).into_iter().map(view).collect() }
    }

    /// A plain number, which is better typed than toggled.
    pub fn is_number(&self) -> bool {
        matches!(&self.fields[..], [only] if !only.field.is_reserved() && !only.is_in_a_value)
    }
}

/// How a kernel's own SGPRs come to the total that the field and occupancy count.
fn sgpr_sum(document: &Document, field: &Field) -> Option<String> {
    if field.unit != Unit::Sgprs || !document.is_kernel() || !document.gpu().has(cap::SGPR_POOL) {
        return None;
    }
    let sgprs = Sgprs::of(document);
    let special = sgprs.extra(document.target);
    let total = document.total_sgprs();
    (sgprs.count + special == total)
        .then(|| format!("{} + {special} special = {total} SGPRs", sgprs.count))
}

/// The words that have something to show. Of a long run it gives one more than [`MOST_WORDS`].
pub fn words(document: &Document) -> Vec<WordView> {
    let has_something =
        |word: &Word| word.value != 0 || word.register.fields(document.gpu()).next().is_some();
    let shown = document.words().filter(has_something).take(MOST_WORDS + 1);
    shown.map(|word| WordView::new(document, word)).collect()
}

/// The word at `index`, from among those that are laid out already if it is there.
pub fn view_of<'a>(
    document: &Document,
    words: &'a [WordView],
    index: usize,
) -> Option<Cow<'a, WordView>> {
    match words.iter().find(|view| view.word.index == index) {
        Some(view) => Some(Cow::Borrowed(view)),
        None => Some(Cow::Owned(WordView::new(document, document.word(index)?))),
    }
}

/// The field with this key, or else the document's first.
pub fn field_or_first(document: &Document, key: &str) -> Option<(Word, FieldView)> {
    let register = key.split('.').next();
    let named = document.words().find(|word| Some(word.register.name) == register);
    let word = named.or_else(|| document.word(0))?;
    let mut fields = WordView::new(document, word).fields;
    let index = fields.iter().position(|view| view.key == key).unwrap_or(0);
    (index < fields.len()).then(|| (word, fields.swap_remove(index)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    Name,
    /// A directive at its default.
    Usual,
    Number,
    /// A number that is 0, which the eye can skip.
    Zero,
    Comment,
}

/// A highlighted piece of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub range: Range<usize>,
    pub token: Token,
    pub hue: Option<u8>,
    /// The keys of the fields that it shows, between spaces.
    pub keys: String,
}

impl Mark {
    pub fn plain(range: Range<usize>, token: Token) -> Mark {
        Mark { range, token, hue: None, keys: String::new() }
    }
}

fn number_token(digits: &str) -> Token {
    if digits.bytes().all(|byte| byte == b'0') { Token::Zero } else { Token::Number }
}

fn with_comment(line: &str, mut marks: Vec<Mark>) -> Vec<Mark> {
    let code = text::without_comment(line).len();
    marks.extend((code < line.len()).then(|| Mark::plain(code..line.len(), Token::Comment)));
    marks
}

/// One line of assembly, whether or not it parses.
pub fn mark_assembly(gpu: &Gpu, line: &str) -> Vec<Mark> {
    let code = text::without_comment(line).trim();
    let (first, rest) = code.split_at(code.find([' ', '\t']).unwrap_or(code.len()));
    let name = first.strip_prefix(PREFIX);
    let mut marks = Vec::new();
    if let Some(spec) =
        name.and_then(|name| directive::of(gpu).iter().find(|spec| spec.directive.name == name))
    {
        // Directives without a field all feed the SGPR count.
        let (register, field) =
            spec.place.map_or((&compute::RSRC1, fields::SGPRS.name), |(word, field)| {
                (WORDS[word].0, field.name)
            });
        let mark = |part: &str, token: Token| Mark {
            range: text::span_in(line, part),
            token,
            hue: hue(register, gpu, field),
            keys: key(register, field),
        };
        marks = if brief::is_default(gpu, code) {
            vec![mark(code, Token::Usual)]
        } else {
            vec![mark(first, Token::Name), mark(rest, number_token(rest.trim()))]
        };
    } else if first.starts_with('.') {
        marks.push(Mark::plain(text::span_in(line, first), Token::Keyword));
    }
    with_comment(line, marks)
}

/// The fields in some bits of a word, as a mark on the digits that show them.
fn mark_bits(view: &WordView, mask: u32, line: &str, digits: &str) -> Mark {
    let inside =
        || view.fields.iter().filter(|each| each.field.mask() & mask != 0 && each.hue.is_some());
    let set = inside().find(|each| each.field.mask() & mask & view.word.value != 0);
    Mark {
        range: text::span_in(line, digits),
        token: number_token(digits),
        hue: set.and_then(|each| each.hue),
        keys: inside().map(|each| each.key.as_str()).collect::<Vec<_>>().join(" "),
    }
}

/// Sixteen bytes a line, after their offset.
pub fn byte_lines(bytes: &[u8]) -> String {
    let mut lines = String::new();
    for (offset, &byte) in (0_u32..).zip(bytes) {
        if offset % 16 == 0 {
            lines += if offset == 0 { "" } else { "\n" };
            text::push_hex_digits(&mut lines, offset, 2);
            lines.push(':');
        } else if offset % 4 == 0 {
            lines.push(' ');
        }
        lines.push(' ');
        text::push_hex_digits(&mut lines, byte, 2);
    }
    lines
}

/// Line `row` of what [`byte_lines`] wrote.
pub fn mark_bytes(document: &Document, words: &[WordView], row: usize, line: &str) -> Vec<Mark> {
    let (offset, data) = line.split_at(line.find(':').map_or(0, |colon| colon + 1));
    let mut marks = vec![Mark::plain(0..offset.len(), Token::Comment)];
    for (byte, digits) in (16 * row..).zip(data.split_whitespace()) {
        let found = document.word_at(byte).and_then(|index| {
            Some((view_of(document, words, index)?, byte - document.span_of(index)?.start))
        });
        marks.push(match found {
            Some((view, inner)) => mark_bits(&view, 0xff << (8 * inner), line, digits),
            None => Mark::plain(text::span_in(line, digits), number_token(digits)),
        });
    }
    marks
}

/// Words in a line of [`word_lines`]: four, or one record where those are shorter.
fn words_in_a_line(document: &Document) -> usize {
    match document.kind.size {
        Size::Run { each: 8, .. } => 2,
        _ => 4,
    }
}

/// The bytes as 32-bit words, or as one shorter number.
pub fn word_lines(document: &Document) -> String {
    let digits = 2 * document.bytes().len().min(4);
    let words: Vec<String> =
        document.dwords().iter().map(|word| format!("0x{word:0digits$x}")).collect();
    let mut lines: Vec<String> =
        words.chunks(words_in_a_line(document)).map(|line| line.join(" ")).collect();
    // In a run of pairs, the first word only says which register the second is.
    if words_in_a_line(document) == 2 {
        for (line, word) in lines.iter_mut().zip(document.words()) {
            *line += &format!(" ; {}", word.register.name);
        }
    }
    lines.join("\n")
}

/// Line `row` of what [`word_lines`] wrote.
pub fn mark_words(document: &Document, words: &[WordView], row: usize, line: &str) -> Vec<Mark> {
    let mut marks = Vec::new();
    let first = row * words_in_a_line(document);
    for (index, typed) in (first..).zip(text::without_comment(line).split_whitespace()) {
        let view = document.word_at(4 * index).and_then(|place| view_of(document, words, place));
        let digits =
            typed.strip_prefix("0x").filter(|digits| digits.is_ascii() && digits.len() <= 8);
        let Some((view, digits)) = view.zip(digits) else { continue };
        for (at, shift) in (0..digits.len()).zip((0..digits.len()).rev()) {
            marks.push(mark_bits(&view, 0xf << (4 * shift), line, &digits[at..=at]));
        }
    }
    with_comment(line, marks)
}

/// A line of hex pairs, or of `.long` lines, whose last number is the value of `view`.
pub fn mark_value(view: Option<&WordView>, line: &str) -> Vec<Mark> {
    let code = text::without_comment(line).trim_end();
    let (head, value) = code.split_at(code.rfind(' ').map_or(0, |space| space + 1));
    let mut marks = vec![Mark::plain(0..head.len(), Token::Keyword)];
    match view {
        Some(view) if value.len() == 8 && value.is_ascii() && !head.contains('.') => {
            marks.extend((0..4).map(|byte| {
                mark_bits(view, 0xff00_0000 >> (8 * byte), line, &value[2 * byte..][..2])
            }));
        }
        Some(view) => marks.push(mark_bits(view, u32::MAX, line, value)),
        None => {}
    }
    with_comment(line, marks)
}
