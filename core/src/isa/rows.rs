//! Reading a file of rows, which `oracle/opcodes` writes.

use std::collections::BTreeMap;
use std::str::SplitAsciiWhitespace as Tokens;

use super::class::{Class, Implicit};
use super::codes::Takes;
use super::form::{Form, ImageParts, Layout, Side};
use super::operand::Element;
use super::place::{Place, Words};
use super::slot::{Holds, Slot, Style};

/// An index into [`Rows::sets`].
pub type On = usize;

pub struct Row {
    pub on: On,
    pub name: &'static str,
    pub number: u16,
    pub form: &'static Form,
}

#[derive(Default)]
pub struct Rows {
    /// Lists of GPUs with their wave sizes, such as `gfx1100/32`.
    pub sets: Vec<Vec<&'static str>>,
    pub layouts: Vec<(On, Layout)>,
    /// In the order of their names.
    pub opcodes: Vec<Row>,
    /// An older name, and the one that it stands for.
    pub aliases: Vec<(On, &'static str, &'static str)>,
}

/// Things of one sort, which later lines name as `stem.1`, `stem.2` and so on.
struct Numbered<T>(BTreeMap<&'static str, Vec<T>>);

impl<T: Copy> Numbered<T> {
    fn add(&mut self, name: &'static str, thing: T) -> Option<()> {
        self.0.entry(name.split_once('.')?.0).or_default().push(thing);
        Some(())
    }

    fn get(&self, name: &str) -> Option<T> {
        let (stem, number) = name.split_once('.')?;
        self.0.get(stem)?.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }
}

impl Rows {
    /// `None` if the text is not such a file.
    pub fn parse(text: &'static str) -> Option<Rows> {
        let mut rows = Rows::default();
        let (mut slots, mut forms) = (Numbered(BTreeMap::new()), Numbered(BTreeMap::new()));
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let mut tokens = line.split_ascii_whitespace();
            let (kind, name) = (tokens.next()?, tokens.next()?);
            let on = || set_index(name).filter(|&on| on < rows.sets.len());
            match kind {
                "set" => rows.sets.push(tokens.collect()),
                "layout" => rows.layouts.push((on()?, layout(tokens)?)),
                "slot" => slots.add(name, &*Box::leak(Box::new(slot(tokens)?)))?,
                "form" => forms.add(name, &*Box::leak(Box::new(form(tokens, &slots)?)))?,
                "op" => {
                    let (name, number) = (tokens.next()?, tokens.next()?.parse().ok()?);
                    rows.opcodes.push(Row {
                        on: on()?,
                        name,
                        number,
                        form: forms.get(tokens.next()?)?,
                    });
                }
                "alias" => rows.aliases.push((on()?, tokens.next()?, tokens.next()?)),
                _ => return None,
            }
        }
        for same_name in rows.opcodes.chunk_by_mut(|a, b| a.name == b.name) {
            same_name.sort_by_key(|row| (row.form.encoding(), row.form.words));
        }
        (!rows.opcodes.is_empty()).then_some(rows)
    }
}

pub fn set_index(name: &str) -> Option<On> {
    name.strip_prefix("on.")?.parse::<usize>().ok()?.checked_sub(1)
}

fn fact(token: &'static str) -> (&'static str, &'static str) {
    token.split_once('=').unwrap_or((token, ""))
}

fn layout(mut tokens: Tokens<'static>) -> Option<Layout> {
    let mut layout = Layout { name: tokens.next()?, prefix: "", fields: Vec::new() };
    for (name, place) in tokens.map(fact) {
        let (place, digits) = fact(place);
        if name == "ENCODING" {
            layout.prefix = digits;
        }
        layout.fields.push((name, Place::parse(place)?));
    }
    Some(layout)
}

fn plain_slot(name: &'static str, style: Style) -> Option<Slot> {
    let holds = match name {
        "off" => Holds::Nothing,
        _ => name.parse().map(Holds::Operand).or(name.parse().map(Holds::Modifier)).ok()?,
    };
    Some(Slot {
        name,
        holds,
        style,
        place: Place::default(),
        flipped: 0,
        element: Element::Untyped,
        dwords: 0,
        sizes: 0,
        sizes_apart: 0,
        takes: Takes::NOTHING,
        read: false,
        written: false,
        splat: false,
        neg: None,
        abs: None,
        sext: None,
        half: None,
        enable: None,
        opposite: None,
        default: 0,
        least: 0,
        most: -1,
        signed: false,
        names: Vec::new(),
        count: 0,
        spare: 0,
        always: false,
        required: false,
        optional: false,
        reported: false,
    })
}

fn slot(mut tokens: Tokens<'static>) -> Option<Slot> {
    let mut slot = plain_slot(tokens.next()?, tokens.next()?.parse().ok()?)?;
    for (key, value) in tokens.map(fact) {
        let number = value.parse::<i64>().ok();
        let small = number.and_then(|number| u8::try_from(number).ok());
        match key {
            "bits" => slot.place = Place::parse(value)?,
            "xor" => slot.flipped = number? as u32,
            "type" => slot.element = value.parse().ok()?,
            "size" => slot.dwords = small?,
            "sizes" => slot.sizes = sizes(value)?,
            "apart" => slot.sizes_apart = sizes(value)?,
            "takes" => slot.takes = Takes::named(value)?,
            "read" => slot.read = true,
            "written" => slot.written = true,
            "splat" => slot.splat = true,
            "neg" => slot.neg = small,
            "abs" => slot.abs = small,
            "sext" => slot.sext = small,
            "half" => slot.half = small,
            "enable" => slot.enable = small,
            "opposite" => slot.opposite = small,
            "default" => slot.default = number? as u32,
            "min" => slot.least = number?,
            "max" => slot.most = number?,
            "signed" => slot.signed = true,
            "names" => {
                for (number, name) in value.split(';').filter_map(|pair| pair.split_once(':')) {
                    slot.names.push((number.parse().ok()?, name));
                }
            }
            "count" => slot.count = small?,
            "spare" => slot.spare = number? as u32,
            "always" => slot.always = true,
            "required" => slot.required = true,
            "reported" => slot.reported = true,
            "optional" => slot.optional = true,
            _ => return None,
        }
    }
    if slot.most < 0 {
        slot.most = (slot.place.held() | slot.flipped).into();
    }
    Some(slot)
}

fn sizes(list: &str) -> Option<u32> {
    list.split_terminator(',')
        .try_fold(0, |set, size| Some(set | 1u32.checked_shl(size.parse().ok()?)?))
}

fn words(hex: &str) -> Option<Words> {
    let mut words = Words::default();
    for (word, digits) in words.iter_mut().zip(hex.as_bytes().rchunks(8)) {
        *word = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
    }
    Some(words)
}

fn form(mut tokens: Tokens<'static>, slots: &Numbered<&'static Slot>) -> Option<Form> {
    let name = tokens.next()?;
    let (format, side) = match name.split_at_checked(name.len() - 1)? {
        (format, "X") => (format, Side::X),
        (format, "Y") => (format, Side::Y),
        _ => (name, Side::Whole),
    };
    let mut form = Form {
        format: format.parse().ok()?,
        side,
        words: 1,
        bits: Words::default(),
        mask: Words::default(),
        suffix: "",
        is_spaced: false,
        is_alternative: false,
        class: Class::default(),
        reads: Implicit::default(),
        writes: Implicit::default(),
        image: ImageParts::default(),
        slots: Vec::new(),
        coded: Vec::new(),
        limited: Vec::new(),
    };
    for (key, value) in tokens.by_ref().take_while(|&token| token != ":").map(fact) {
        match key {
            "words" => form.words = value.parse().ok()?,
            "bits" => form.bits = words(value)?,
            "mask" => form.mask = words(value)?,
            "suffix" => form.suffix = value,
            "spaced" => form.is_spaced = true,
            "alternative" => form.is_alternative = true,
            "class" => form.class = Class::named(value)?,
            "reads" => form.reads = Implicit::named(value)?,
            "writes" => form.writes = Implicit::named(value)?,
            "extra" => form.image.extra = value.parse().ok()?,
            "gradients" => form.image.gradients = true,
            "g16" => form.image.g16 = true,
            "coordinates" => form.image.coordinates = true,
            "lod" => form.image.lod = true,
            "gather" => form.image.gather = true,
            _ => return None,
        }
    }
    for name in tokens {
        let slot = slots.get(name)?;
        form.slots.push(slot);
        if slot.style.is_coded() {
            form.coded.push(slot);
        } else if slot.is_closed() || slot.opposite.is_some() || slot.style == Style::Dpp {
            form.limited.push(slot);
        }
    }
    Some(form)
}
