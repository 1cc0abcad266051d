//! Quantities in natural units, which may span words: a 48-bit address, a width less one.

use std::fmt;

use serde::Serialize;

use super::Document;
use crate::diagnostic::Diagnostic;
use crate::register::Handle;
use crate::text;

/// A quantity in natural units.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Amount {
    /// A count.
    Number(i128),
    /// A number that need not be whole, such as a level of detail.
    Fraction(f64),
    /// A name, or an address in lower-case hex.
    Text(String),
    /// Several of these, such as a size in X, Y and Z.
    List(Vec<Amount>),
}

pub struct Value {
    /// Its key in JSON and in `NAME=VALUE`.
    pub name: &'static str,
    /// A few plain words for a control.
    pub label: &'static str,
    pub meaning: &'static str,
    pub form: Form,
}

/// How a value is stored. Pieces come lowest first, and those that the GPU lacks are left out.
pub enum Form {
    Count(&'static [Handle]),
    LessOne(&'static [Handle]),
    Signed(&'static [Handle]),
    /// With this many low bits left out.
    Address(&'static [Handle], u32),
    /// The name that the field's row gives its value.
    Named(Handle),
    List(&'static [Form]),
    Custom {
        /// The fields that it lights.
        pieces: &'static [Handle],
        read: fn(&Document) -> Option<Amount>,
        write: fn(&mut Document, &str) -> Result<(), Diagnostic>,
    },
}

impl Value {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        meaning: &'static str,
        form: Form,
    ) -> Value {
        Value { name, label, meaning, form }
    }

    /// `None` when the document has no such value.
    pub fn read(&self, document: &Document) -> Option<Amount> {
        self.form.read(document)
    }

    /// Takes the value as [`Amount`] prints it. A refusal changes nothing.
    pub fn write(&self, document: &mut Document, typed: &str) -> Result<(), Diagnostic> {
        let mut edited = document.clone();
        self.form.write(&mut edited, self.name, typed.trim())?;
        *document = edited;
        Ok(())
    }
}

impl Form {
    pub fn pieces(&self) -> Vec<Handle> {
        match self {
            Form::Count(pieces)
            | Form::LessOne(pieces)
            | Form::Signed(pieces)
            | Form::Address(pieces, _)
            | Form::Custom { pieces, .. } => pieces.to_vec(),
            Form::Named(handle) => vec![*handle],
            Form::List(forms) => forms.iter().flat_map(Form::pieces).collect(),
        }
    }

    fn read(&self, document: &Document) -> Option<Amount> {
        Some(match *self {
            Form::Count(pieces) => Amount::Number(document.joined(pieces)?.into()),
            Form::LessOne(pieces) => Amount::Number(i128::from(document.joined(pieces)?) + 1),
            Form::Signed(pieces) => {
                let bits = i128::from(document.joined(pieces)?);
                let range = 1 << document.width_of(pieces);
                Amount::Number(if bits < range / 2 { bits } else { bits - range })
            }
            Form::Address(pieces, shift) => {
                Amount::Text(format!("{:#x}", document.joined(pieces)? << shift))
            }
            Form::Named(handle) => {
                let (word, field) = document.find(handle)?;
                let bits = field.get(word.value);
                match field.value_name(bits) {
                    Some(name) => Amount::Text(name.to_owned()),
                    None => Amount::Number(bits.into()),
                }
            }
            Form::List(forms) => {
                Amount::List(forms.iter().map(|form| form.read(document)).collect::<Option<_>>()?)
            }
            Form::Custom { read, .. } => read(document)?,
        })
    }

    fn write(&self, document: &mut Document, name: &str, typed: &str) -> Result<(), Diagnostic> {
        let absent = || {
            let (title, gpu) = (document.kind.title, document.gpu().name);
            Diagnostic::error("unknown-field", format!("this {title} has no {name} on {gpu}"))
        };
        let refusal = |help: String| {
            let message = format!("{name} cannot be {}", text::quote(typed));
            Diagnostic::error("out-of-range", message).help(help)
        };
        let pieces = match *self {
            Form::Custom { write, .. } => return write(document, typed),
            Form::Named(handle) => {
                let (_, field) = document.find(handle).ok_or_else(absent)?;
                document.put(handle, field.parse_value(typed)?);
                return Ok(());
            }
            Form::List(forms) => {
                let items = text::items(typed);
                if items.len() != forms.len() {
                    return Err(refusal(format!("give {}, between commas", forms.len())));
                }
                let mut pairs = forms.iter().zip(items);
                return pairs.try_for_each(|(form, item)| form.write(document, name, item));
            }
            _ => self.pieces(),
        };
        let width = document.width_of(&pieces);
        if width == 0 {
            return Err(absent());
        }
        let range: i128 = 1 << width;
        let (least, step) = match *self {
            Form::LessOne(_) => (1, 1),
            Form::Signed(_) => (-range / 2, 1),
            Form::Address(_, shift) => (0, 1 << shift),
            _ => (0, 1),
        };
        let most = least + (range - 1) * step;
        let fits = |number: &i128| (least..=most).contains(number) && number % step == 0;
        let number = text::wide_amount(typed).filter(fits).ok_or_else(|| {
            refusal(match self {
                Form::Address(_, 0) => format!("use 0 to {most:#x}"),
                Form::Address(..) => format!("use a multiple of {step} up to {most:#x}"),
                _ => format!("use {least} to {most}"),
            })
        })?;
        let stored = if let Form::LessOne(_) = self { number - 1 } else { number / step };
        document.put_joined(&pieces, stored as u64);
        Ok(())
    }
}

impl Document {
    /// The kind's values that this document has.
    pub fn values(&self) -> impl Iterator<Item = (&'static Value, Amount)> {
        self.kind.values.iter().filter_map(|value| Some((value, value.read(self)?)))
    }

    /// Fields side by side as one number, the lowest first. `None` when it has none of them.
    pub fn joined(&self, pieces: &[Handle]) -> Option<u64> {
        let mut number = None;
        let mut shift = 0;
        for (word, field) in pieces.iter().filter_map(|&piece| self.find(piece)) {
            *number.get_or_insert(0) |= u64::from(field.get(word.value)) << shift;
            shift += field.width();
        }
        number
    }

    /// Bits that do not fit are dropped.
    pub fn put_joined(&mut self, pieces: &[Handle], mut number: u64) {
        for &piece in pieces {
            if let Some((word, field)) = self.find(piece) {
                self.set_bits(word.index, field, number as u32);
                number >>= field.width();
            }
        }
    }

    pub fn width_of(&self, pieces: &[Handle]) -> u32 {
        pieces.iter().filter_map(|&piece| self.find(piece)).map(|(_, field)| field.width()).sum()
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Amount::Number(number) => write!(f, "{number}"),
            Amount::Fraction(number) => write!(f, "{number}"),
            Amount::Text(text) => f.write_str(text),
            Amount::List(items) => {
                let items: Vec<String> = items.iter().map(Amount::to_string).collect();
                f.write_str(&items.join(", "))
            }
        }
    }
}
