//! The row that describes a bit field. Encoders, decoders, parsers and the page all read it.

use crate::diagnostic::Diagnostic;
use crate::target::{Cap, Gpu, cap};
use crate::text;

/// What a field's number counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    /// The field counts steps of this many of the named thing.
    Steps(u32, &'static str),
    /// Granules less one; the granule depends on the GPU and the wave size.
    Vgprs,
    Sgprs,
    AccumOffset,
    Lds,
    PixelLds,
    Scratch,
}

/// The `.amdhsa_` directive that writes a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directive {
    /// Without the `.amdhsa_` in front.
    pub name: &'static str,
    /// Its place in the compiler's output.
    pub order: u16,
    pub default: u32,
    pub on: Cap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// The hardware's name.
    pub name: &'static str,
    pub msb: u8,
    pub lsb: u8,
    /// A few plain words for a control.
    pub label: &'static str,
    pub meaning: &'static str,
    pub on: Cap,
    /// LLVM's name, where it differs.
    pub alias: &'static str,
    /// Names of the values from 0 up.
    pub values: &'static [&'static str],
    pub unit: Unit,
    pub directive: Option<Directive>,
    /// A kernel descriptor must leave it 0; the command processor fills it in.
    pub filled_at_launch: bool,
}

pub const fn field(
    name: &'static str,
    msb: u8,
    lsb: u8,
    label: &'static str,
    meaning: &'static str,
) -> Field {
    Field {
        name,
        msb,
        lsb,
        label,
        meaning,
        on: cap::ALL,
        alias: "",
        values: &[],
        unit: Unit::Plain,
        directive: None,
        filled_at_launch: false,
    }
}

pub const fn flag(
    name: &'static str,
    bit: u8,
    label: &'static str,
    meaning: &'static str,
) -> Field {
    field(name, bit, bit, label, meaning)
}

impl Field {
    pub const fn on(self, on: Cap) -> Field {
        Field { on, ..self }
    }

    /// The same field at other bits.
    pub const fn at(self, msb: u8, lsb: u8) -> Field {
        Field { msb, lsb, ..self }
    }

    pub const fn alias(self, alias: &'static str) -> Field {
        Field { alias, ..self }
    }

    pub const fn values(self, values: &'static [&'static str]) -> Field {
        Field { values, ..self }
    }

    pub const fn unit(self, unit: Unit) -> Field {
        Field { unit, ..self }
    }

    pub const fn directive(self, order: u16, name: &'static str, default: u32) -> Field {
        Field { directive: Some(Directive { name, order, default, on: cap::ALL }), ..self }
    }

    /// Narrows the directive to fewer GPUs than have the field.
    pub const fn directive_on(mut self, on: Cap) -> Field {
        if let Some(directive) = &mut self.directive {
            directive.on = on;
        }
        self
    }

    pub const fn filled_at_launch(self) -> Field {
        Field { filled_at_launch: true, ..self }
    }

    pub const fn width(&self) -> u32 {
        (self.msb - self.lsb) as u32 + 1
    }

    pub const fn max(&self) -> u32 {
        u32::MAX >> (32 - self.width())
    }

    pub const fn mask(&self) -> u32 {
        self.max() << self.lsb
    }

    pub const fn get(&self, word: u32) -> u32 {
        (word >> self.lsb) & self.max()
    }

    /// `word` with this field replaced. Bits of `value` that do not fit are dropped.
    pub const fn set(&self, word: u32, value: u32) -> u32 {
        (word & !self.mask()) | ((value & self.max()) << self.lsb)
    }

    /// How many of its things one step of the field stands for.
    pub const fn steps(&self) -> u32 {
        if let Unit::Steps(count, _) = self.unit { count } else { 1 }
    }

    pub fn directive_for(&self, gpu: &Gpu) -> Option<&Directive> {
        self.directive.as_ref().filter(|directive| gpu.has(directive.on))
    }

    pub fn value_name(&self, value: u32) -> Option<&'static str> {
        self.values.get(value as usize).copied().filter(|name| !name.is_empty())
    }

    /// Every name that it goes by.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let directive = self.directive.map_or("", |directive| directive.name);
        [self.name, self.alias, directive].into_iter().filter(|name| !name.is_empty())
    }

    /// A number that fits, or the name of a value.
    pub fn parse_value(&self, typed: &str) -> Result<u32, Diagnostic> {
        const MOST_NAMES_IN_HELP: usize = 16;
        let spaced = |name: &str| name.trim().replace('_', " ");
        let is_meant =
            |name: &&str| !name.is_empty() && spaced(name).eq_ignore_ascii_case(&spaced(typed));
        let named = self.values.iter().position(is_meant).map(|value| value as u32);
        // The format `8_8` is a name, though a number may have underscores too.
        let value = if typed.contains('_') {
            named.or(text::number(typed))
        } else {
            text::number(typed).or(named)
        };
        value.filter(|&value| value <= self.max()).ok_or_else(|| {
            let message = format!("{} cannot be {}", self.name, text::quote(typed));
            let mut help = format!("it takes 0 to {}", self.max());
            for name in self.values.iter().filter(|name| !name.is_empty()).take(MOST_NAMES_IN_HELP)
            {
                help += &format!(", {name}");
            }
            Diagnostic::error("out-of-range", message).help(help)
        })
    }

    pub fn is_reserved(&self) -> bool {
        self.name == RESERVED.name
    }

    /// "bit 7" or "bits 5:0".
    pub fn position(&self) -> String {
        if self.msb == self.lsb {
            format!("bit {}", self.lsb)
        } else {
            format!("bits {}:{}", self.msb, self.lsb)
        }
    }
}

const RESERVED: Field = flag("RESERVED", 0, "Reserved", "No field is here on this GPU. Keep it 0.");

/// The given fields from bit 0 up, with a reserved run in every gap.
pub fn layout<'a>(fields: impl Iterator<Item = &'a Field>, width: u8) -> Vec<Field> {
    let mut starts: [Option<&Field>; 32] = [None; 32];
    for field in fields {
        starts[field.lsb as usize] = Some(field);
    }
    let mut out = Vec::with_capacity(width.into());
    let mut bit = 0;
    while bit < width {
        let field = starts[bit as usize].copied().unwrap_or_else(|| {
            let end = (bit..width).find(|&next| starts[next as usize].is_some());
            RESERVED.at(end.unwrap_or(width) - 1, bit)
        });
        bit = field.msb + 1;
        out.push(field);
    }
    out
}
