//! Quantities in natural units, which may span words: a 48-bit address, a width less one.

use super::{Amount, Document, Form, Value};
use crate::diagnostic::Diagnostic;
use crate::register::Handle;

use crate::text;

const FRACTION_STEPS: f64 = 256.0;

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
        edited.clear_new_words(document);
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
            | Form::Choice(pieces, _)
            | Form::Custom { pieces, .. } => pieces.to_vec(),
            Form::Named(handle) | Form::PowerOfTwo(handle, _) => vec![*handle],
            Form::Fraction(inner) | Form::When(_, inner) => inner.pieces(),
            Form::List(forms) => forms.iter().flat_map(Form::pieces).collect(),
        }
    }

    /// What can be written, where that is a short list.
    pub fn choices(&self, document: &Document) -> Vec<String> {
        match *self {
            Form::Named(handle) => {
                let names = document.find(handle).map_or(&[][..], |(_, field)| field.values);
                names.iter().filter(|name| !name.is_empty()).map(|&name| name.to_owned()).collect()
            }
            Form::Choice(_, names) => {
                names(document.gpu()).iter().map(|(name, _)| name.clone()).collect()
            }
            Form::PowerOfTwo(_, most) => {
                (0..=most.ilog2()).map(|log| (1 << log).to_string()).collect()
            }
            Form::When(_, inner) => inner.choices(document),
            _ => Vec::new(),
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
            Form::Choice(pieces, names) => {
                let bits = document.joined(pieces)?;
                let named = names(document.gpu()).iter().find(|&&(_, known)| known == bits);
                Amount::Text(named.map_or_else(|| format!("{bits:#x}"), |(name, _)| name.clone()))
            }
            Form::PowerOfTwo(handle, _) => Amount::Number(1 << document.bits(handle)?),
            Form::Fraction(inner) => {
                let Amount::Number(steps) = inner.read(document)? else { return None };
                Amount::Fraction(steps as f64 / FRACTION_STEPS)
            }
            Form::When(applies, inner) => inner.read(document).filter(|_| applies(document))?,
            Form::List(forms) => {
                Amount::List(forms.iter().map(|form| form.read(document)).collect::<Option<_>>()?)
            }
            Form::Custom { read, .. } => read(document)?,
        })
    }

    /// A refusal may leave the document half changed.
    pub fn write(
        &self,
        document: &mut Document,
        name: &str,
        typed: &str,
    ) -> Result<(), Diagnostic> {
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
            Form::When(applies, _) if !applies(document) => {
                let message = format!("this {} has no {name} as it stands", document.kind.title);
                let error = Diagnostic::error("unknown-field", message);
                let has_type = document.natural("type").is_some();
                return Err(if has_type { error.help("set its type first") } else { error });
            }
            Form::When(_, inner) => return inner.write(document, name, typed),
            Form::Choice(pieces, names) => {
                let width = Some(document.width_of(pieces))
                    .filter(|&width| width > 0)
                    .ok_or_else(absent)?;
                let bits = chosen(names(document.gpu()), width, typed).map_err(refusal)?;
                document.put_joined(pieces, bits);
                return Ok(());
            }
            Form::PowerOfTwo(handle, most) => {
                let fits = |number: &u32| number.is_power_of_two() && *number <= most;
                let number = text::number(typed).filter(fits);
                let number =
                    number.ok_or_else(|| refusal(format!("use a power of two up to {most}")))?;
                document.put(handle, number.ilog2());
                return Ok(());
            }
            Form::Fraction(inner) => {
                let range = f64::from(1 << document.width_of(&inner.pieces())) / FRACTION_STEPS;
                let least = if let Form::Signed(_) = inner { -range / 2.0 } else { 0.0 };
                let help = || refusal(format!("use {least} to just under {}", least + range));
                let number = typed.parse::<f64>().ok().filter(|number| number.is_finite());
                let steps = (number.ok_or_else(help)? * FRACTION_STEPS).round() as i64;
                return inner.write(document, name, &steps.to_string()).map_err(|_| help());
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

/// The bits for a name, or for hex. A refusal is the help to give.
fn chosen(names: &[(String, u64)], width: u32, typed: &str) -> Result<u64, String> {
    if let Some(&(_, bits)) = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Ok(bits);
    }
    let in_hex = typed.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
    in_hex.filter(|bits| bits >> width == 0).ok_or_else(|| {
        let known = || names.iter().map(|(name, _)| name.as_str());
        let examples: Vec<&str> = known().skip(1).take(3).collect();
        text::did_you_mean(typed, known())
            .unwrap_or_else(|| format!("use a name such as {}", text::list(&examples, "or")))
    })
}

impl Document {
    /// The value of this name, as it reads.
    pub fn natural(&self, name: &str) -> Option<Amount> {
        self.kind.values.iter().find(|value| value.name == name)?.read(self)
    }

    /// Sets the value of this name, and never a field that is called the same.
    pub fn set_value(&mut self, name: &str, typed: &str) -> Result<(), Diagnostic> {
        let value = self.kind.values.iter().find(|value| value.name == name);
        let absent = || format!("this {} has no {}", self.kind.title, text::quote(name));
        value.ok_or_else(|| Diagnostic::error("unknown-field", absent()))?.write(self, typed)
    }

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
