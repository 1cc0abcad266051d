//! `NAME=VALUE`: setting values and fields by what people call them.

use super::{Amount, Document, Kind, Value, Word};
use crate::bits::Field;
use crate::diagnostic::Diagnostic;
use crate::register;
use crate::target::Target;
use crate::text;

/// The names and values of a text that holds nothing else. A value runs up to the next name.
pub fn assignments(source: &str) -> Option<Vec<(&str, &str)>> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let mut pieces = source.split('=').peekable();
    let mut name = pieces.next()?.trim();
    let mut found = Vec::new();
    while let Some(piece) = pieces.next() {
        if name.is_empty() || !name.chars().all(is_in_name) {
            return None;
        }
        let piece = piece.trim();
        let is_last = pieces.peek().is_none();
        let value = if is_last { piece } else { piece.trim_end_matches(is_in_name) };
        found.push((name, value.trim().trim_end_matches([',', ';']).trim_end()));
        name = &piece[value.len()..];
    }
    (!found.is_empty()).then_some(found)
}

fn is_directive(field: &Field, name: &str) -> bool {
    let bare = name.trim_start_matches(".amdhsa_");
    field.directive.is_some_and(|known| known.name == bare)
}

impl Document {
    /// The kind's defaults, with the assignments of `source` made in order.
    pub fn assigned(
        kind: &'static Kind,
        target: Target,
        source: &str,
    ) -> Result<Document, Diagnostic> {
        let mut document = Document::blank(kind, target)?;
        let found = assignments(source).ok_or_else(|| {
            Diagnostic::error("syntax", format!("{} is not NAME=VALUE", text::quote(source)))
        })?;
        for (name, value) in found {
            document.assign(name, value)?;
        }
        Ok(document)
    }

    /// Sets a value in its natural unit, a directive as assembly would, or a field's bits alone.
    /// Where a value and a field differ only in letter case, capitals name the field.
    pub fn assign(&mut self, name: &str, typed: &str) -> Result<(), Diagnostic> {
        if let Some(value) = self.value_named(name) {
            return value.write(self, typed);
        }
        let (word, field) = self.field_named(name)?;
        if is_directive(field, name)
            && let Some(amount) = text::amount(typed)
        {
            return self.set_quantity(word.index, field, amount);
        }
        self.set_bits(word.index, field, field.parse_value(typed)?);
        Ok(())
    }

    /// What [`Document::assign`] sets under this name.
    pub fn assigned_to(&self, name: &str) -> Result<Amount, Diagnostic> {
        if let Some(value) = self.value_named(name) {
            return value.read(self).ok_or_else(|| self.unknown_name(name, name, &[]));
        }
        let (word, field) = self.field_named(name)?;
        if is_directive(field, name) {
            return Ok(Amount::Number(self.quantity(word, field).into()));
        }
        Ok(Amount::Number(field.get(word.value).into()))
    }

    fn value_named(&self, name: &str) -> Option<&'static Value> {
        let value = self.kind.values.iter().find(|value| value.name.eq_ignore_ascii_case(name))?;
        let is_spelled_so = |word: Word| word.register.field(self.gpu(), name).is_some();
        let is_field = self.words().any(is_spelled_so) && self.field_named(name).is_ok();
        (!is_field).then_some(value)
    }

    /// By `FIELD` or `REGISTER.FIELD`. When a stream repeats the register, the last write counts.
    pub fn field_named(&self, name: &str) -> Result<(Word, &'static Field), Diagnostic> {
        let bare = name.trim().trim_start_matches(".amdhsa_");
        let (register_name, field_name) = bare.split_once('.').unwrap_or(("", bare));
        let known_register =
            register::named_among(self.words().map(|word| word.register), register_name);
        let mut found: Vec<(Word, &'static Field)> = Vec::new();
        let mut known: Vec<&str> = self.kind.values.iter().map(|value| value.name).collect();
        for word in self.words() {
            let is_meant = register_name.is_empty()
                || word.register.name.eq_ignore_ascii_case(register_name)
                || known_register == Some(word.register);
            for field in word.register.fields(self.gpu()).filter(|_| is_meant) {
                known.extend(field.names());
                if field.names().any(|each| each.eq_ignore_ascii_case(field_name)) {
                    found.retain(|(earlier, _)| earlier.register != word.register);
                    found.push((word, field));
                }
            }
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err(self.unknown_name(name, field_name, &known)),
            [(word, field), ..] => {
                let message = format!("several words have a field {}", text::quote(name));
                let help = format!("name one, as in `{}.{}`", word.register.name, field.name);
                Err(Diagnostic::error("unknown-field", message).help(help))
            }
        }
    }

    fn unknown_name(&self, name: &str, field_name: &str, known: &[&str]) -> Diagnostic {
        let (title, gpu) = (self.kind.title, self.gpu().name);
        let message = format!("this {title} has no {} on {gpu}", text::quote(name));
        let help = text::did_you_mean(field_name, known.iter().copied()).unwrap_or_else(|| {
            format!("use a name such as {}", text::list(&known[..known.len().min(6)], "or"))
        });
        let error = Diagnostic::error("unknown-field", message);
        if known.is_empty() { error } else { error.help(help) }
    }
}
