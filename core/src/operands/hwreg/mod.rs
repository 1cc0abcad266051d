//! The operand of `s_getreg` and `s_setreg`: a register of the wave, and a run of its bits.

pub mod names;

use super::operand;
use crate::bits::{Field, field};
use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Form, Hit, Kind, Layout, Moved, Operand, Preset, Rule, Size, Text, Value,
};
use crate::register::{Handle, Register, wave};
use crate::target::cap::{self, AMDGCN};
use crate::target::{self, Gpu, PerGpu, Target};
use crate::text::{self, Cursor};

pub static KIND: Kind = Kind {
    title: "hwreg operand",
    about: "Which bits of a wave's own state s_getreg and s_setreg reach.",
    defaults: |document| document.set_word(0, Selection::whole(1).number()),
    retarget,
    operand: Some(Operand { print, parse }),
    in_words,
    values: VALUES,
    rules: &[Rule::note("hwreg-past-the-end", past_the_end)],
    texts: &[
        operand::OPERAND,
        Text { title: "Instruction", write: |hwreg| format!("s_getreg_b32 s0, {}", print(hwreg)) },
        Text {
            title: "Builtin",
            write: |hwreg| format!("__builtin_amdgcn_s_getreg({:#x})", operand::number(hwreg)),
        },
    ],
    presets: &[
        Preset {
            title: "Denormal modes",
            gpu: "gfx942",
            build: |on| parse(on, "hwreg(HW_REG_MODE, 4, 4)"),
        },
        Preset {
            title: "Which compute unit",
            gpu: "gfx942",
            build: |on| parse(on, "hwreg(HW_REG_HW_ID, 8, 4)"),
        },
        Preset {
            title: "All of STATUS",
            gpu: "gfx1100",
            build: |on| parse(on, "hwreg(HW_REG_STATUS)"),
        },
    ],
    ..Kind::plain("hwreg", AMDGCN, Size::Bytes(2), Layout::Fixed(&[(&WORD, 0)]))
};

#[rustfmt::skip]
mod rows {
    use super::*;

    pub const ID: Field = field("ID", 5, 0, "Register", "Which of the wave's registers. The same number is another register on other GPUs.");
    pub const OFFSET: Field = field("OFFSET", 10, 6, "First bit", "The lowest bit that is read or written.");
    pub const SIZE: Field = field("SIZE", 15, 11, "Bits, less one", "How many bits are read or written, less one.");
    pub static WORD: Register = operand::immediate("HWREG", "The operand of s_getreg and s_setreg", AMDGCN, &[&[ID, OFFSET, SIZE]]);

    pub static VALUES: &[Value] = &[
        Value::new("register", "Register", ID.meaning, Form::Choice(&[Handle::new(&WORD, "ID", AMDGCN)], register_names)),
        Value::new("offset", "First bit", OFFSET.meaning, Form::Count(&[Handle::new(&WORD, "OFFSET", AMDGCN)])),
        Value::new("size", "Bits", "How many bits are read or written.", Form::LessOne(&[Handle::new(&WORD, "SIZE", AMDGCN)])),
    ];
}

use rows::*;

fn register_names(gpu: &Gpu) -> &'static [(String, u64)] {
    static NAMES: PerGpu<Vec<(String, u64)>> = PerGpu::empty();
    let spelled = || names::on_gpu(gpu).map(|name| (name.spelling(gpu), name.id.into())).collect();
    NAMES.get(gpu, spelled)
}

/// The bits that an operand reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selection {
    pub id: u32,
    pub offset: u32,
    pub size: u32,
}

impl Selection {
    /// `None` for a document of another kind.
    pub fn of(document: &Document) -> Option<Selection> {
        document.value(&WORD).map(Selection::from_number)
    }

    fn from_number(number: u32) -> Selection {
        Selection { id: ID.get(number), offset: OFFSET.get(number), size: SIZE.get(number) + 1 }
    }

    fn whole(id: u32) -> Selection {
        Selection { id, offset: 0, size: 32 }
    }

    fn is_whole(self) -> bool {
        self == Selection::whole(self.id)
    }

    /// From the lowest bit of `first` to the highest of `last`.
    pub fn spanning(id: u32, first: &Field, last: &Field) -> Option<Selection> {
        let size = last.msb.checked_sub(first.lsb)? + 1;
        Some(Selection { id, offset: first.lsb.into(), size: size.into() })
    }

    pub fn number(self) -> u32 {
        SIZE.set(OFFSET.set(self.id, self.offset), self.size - 1)
    }

    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self.size) << self.offset
    }

    /// The register's table of fields, where that is public.
    pub fn register(self, gpu: &Gpu) -> Option<&'static Register> {
        wave::with_id(gpu, self.id)
    }

    /// The fields that it reaches, whole or in part, from the lowest.
    pub fn fields(self, gpu: &Gpu) -> Vec<Field> {
        let mut fields = self.register(gpu).map_or(Vec::new(), |register| register.layout(gpu));
        fields.retain(|field| !field.is_reserved() && field.mask() & self.mask() != 0);
        fields
    }
}

fn selection(document: &Document) -> Selection {
    Selection::from_number(operand::number(document))
}

fn print(document: &Document) -> String {
    let gpu = document.gpu();
    let selection = selection(document);
    let Selection { id, offset, size } = selection;
    let register = names::of(gpu, id).map_or(id.to_string(), |name| name.spelling(gpu));
    if selection.is_whole() {
        format!("hwreg({register})")
    } else {
        format!("hwreg({register}, {offset}, {size})")
    }
}

fn parse(target: Target, source: &str) -> Result<Document, Diagnostic> {
    operand::parse(target, source, read)
}

pub fn read(target: Target, cursor: &mut Cursor) -> Result<Document, Diagnostic> {
    KIND.require_on(target)?;
    let number = if cursor.eat_name("hwreg") {
        parse_call(cursor, target.gpu)?.number()
    } else if cursor.eat("{") {
        parse_braces(cursor)?.number()
    } else if cursor.is_at_value() {
        cursor.number("the operand", 0..=0xffff)?
    } else {
        cursor.expect_name("`hwreg`")?;
        return Err(cursor.unknown("an operand of s_getreg", &["hwreg(NAME, FIRST, BITS)"]));
    };
    operand::from_number(&KIND, target, number)
}

fn parse_call(cursor: &mut Cursor, gpu: &Gpu) -> Result<Selection, Diagnostic> {
    cursor.expect("(")?;
    let mut selection = Selection::whole(parse_id(cursor, gpu)?);
    if cursor.eat(",") {
        selection.offset = cursor.number("the first bit", 0..=31)?;
        cursor.expect(",")?;
        selection.size = cursor.number("the number of bits", 1..=32)?;
    }
    cursor.expect(")")?;
    Ok(selection)
}

fn parse_id(cursor: &mut Cursor, gpu: &Gpu) -> Result<u32, Diagnostic> {
    if cursor.is_at_value() {
        return cursor.number("a register's number", 0..=ID.max());
    }
    let typed = cursor.expect_name("a register")?;
    if let Some(name) = names::NAMES.iter().find(|name| name.answers_to(gpu, typed)) {
        return Ok(name.id);
    }
    let knows_it = |other: &&Gpu| names::NAMES.iter().any(|name| name.answers_to(other, typed));
    let elsewhere = Gpu::one_per_family().filter(knows_it);
    let on = elsewhere.fold(cap::NONE, |on, other| on.or(other.family.tag));
    if on == cap::NONE {
        let known: Vec<String> = names::on_gpu(gpu).map(|name| name.spelling(gpu)).collect();
        return Err(cursor.unknown("a register", &known));
    }
    let error = cursor.refuse("unknown-register", format!("{} has no {typed}", gpu.name));
    Err(error.help(format!("it exists on {}", target::describe(on))))
}

/// `{id: 1, offset: 4, size: 4}`.
fn parse_braces(cursor: &mut Cursor) -> Result<Selection, Diagnostic> {
    let mut selection = Selection::whole(0);
    let mut seen = Vec::new();
    loop {
        let key = cursor.expect_name("`id`, `offset` or `size`")?;
        let (part, range) = match key {
            _ if seen.contains(&key) => {
                return Err(cursor.refuse("syntax", format!("{key} is given twice")));
            }
            "id" => (&mut selection.id, 0..=ID.max()),
            "offset" => (&mut selection.offset, 0..=31),
            "size" => (&mut selection.size, 1..=32),
            _ => return Err(cursor.unknown("a part of the operand", &["id", "offset", "size"])),
        };
        seen.push(key);
        cursor.expect(":")?;
        *part = cursor.number(key, range)?;
        if !cursor.eat(",") {
            cursor.expect("}")?;
            return Ok(selection);
        }
    }
}

fn in_words(document: &Document) -> Vec<String> {
    let gpu = document.gpu();
    let selection = selection(document);
    let Selection { id, offset, size } = selection;
    let last = (offset + size - 1).min(31);
    let bits = match (selection.is_whole(), last == offset) {
        (true, _) => "all".to_owned(),
        (false, true) => format!("bit {offset}"),
        (false, false) => format!("bits {last}:{offset}"),
    };
    let name = names::of(gpu, id);
    let Some(register) = selection.register(gpu) else {
        return vec![match name {
            Some(name) if name.holds.is_empty() => {
                format!("Selects {bits} of {}, whose layout here is not public.", name.bare)
            }
            Some(name) => format!("Selects {bits} of {}, which holds {}.", name.bare, name.holds),
            None => format!("Selects {bits} of register {id}, which has no public name here."),
        }];
    };
    let mut reached = Vec::new();
    for field in selection.fields(gpu) {
        let is_cut = field.mask() & !selection.mask() != 0;
        reached.push(format!("{}{}", if is_cut { "part of " } else { "" }, field.name));
    }
    if reached.is_empty() {
        reached.push("only reserved bits".to_owned());
    }
    let short_name = wave::short_name(register);
    if selection.is_whole() {
        return vec![format!("Selects all of {short_name}."), format!("{}.", register.title)];
    }
    vec![format!("Selects {bits} of {short_name}: {}.", text::list(&reached, "and"))]
}

/// False for an `hwreg` that nobody would write: it has no register, or runs past one's end.
pub fn is_plausible(document: &Document) -> bool {
    Selection::of(document).is_none_or(|selection| {
        names::of(document.gpu(), selection.id).is_some() && past_the_end(document).is_none()
    })
}

fn past_the_end(document: &Document) -> Option<Hit> {
    let Selection { offset, size, .. } = selection(document);
    let message = format!("{size} bits from bit {offset} run past the register's 32");
    (offset + size > 32).then(|| Hit::new(message))
}

/// The same fields, wherever the new GPU keeps them.
fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let (old, new) = (document.gpu(), target.gpu);
    let selection = selection(document);
    let same_register = same_register(selection.id, old, new);
    let in_place = same_register.map(|id| Selection { id, ..selection });
    let is_unmoved = |moved: &Selection| {
        let places = |selection: Selection, gpu: &Gpu| -> Vec<_> {
            selection.fields(gpu).iter().map(|field| (field.name, field.mask())).collect()
        };
        selection.is_whole() || places(selection, old) == places(*moved, new)
    };
    let moved = in_place.filter(is_unmoved).or_else(|| {
        let others = wave::ids(new).map(|(id, _)| id);
        same_register.into_iter().chain(others).find_map(|id| same_fields(selection, old, new, id))
    });
    let moved = moved.ok_or_else(|| operand::no_equivalent(document, target))?;
    let mut notes = Vec::new();
    if selection.is_whole() && selection.fields(old) != moved.fields(new) {
        notes.push(format!("The register's fields differ on {}.", new.name));
    }
    Ok((operand::from_number(&KIND, target, moved.number())?, notes))
}

fn same_register(id: u32, old: &Gpu, new: &Gpu) -> Option<u32> {
    const RENAMED: [[&str; 2]; 4] = [
        ["HW_ID", "HW_ID1"],
        ["FLAT_SCR_LO", "SCRATCH_BASE_LO"],
        ["FLAT_SCR_HI", "SCRATCH_BASE_HI"],
        ["SHADER_CYCLES", "SHADER_CYCLES_LO"],
    ];
    let Some(name) = names::of(old, id) else {
        let has_same_table =
            wave::with_id(old, id).is_some_and(|it| wave::with_id(new, id) == Some(it));
        return (has_same_table || old.family.tag == new.family.tag).then_some(id);
    };
    let is_heir = |heir: &&names::Name| {
        let in_pair = |pair: &[&str; 2]| pair.contains(&name.bare) && pair.contains(&heir.bare);
        heir.bare == name.bare || RENAMED.iter().any(in_pair)
    };
    names::on_gpu(new).find(is_heir).map(|heir| heir.id)
}

/// The bits of register `id` on the new GPU that hold just the fields that `selection` does.
fn same_fields(selection: Selection, old: &Gpu, new: &Gpu, id: u32) -> Option<Selection> {
    let fields = selection.fields(old);
    let (first, last) = (fields.first()?, fields.last()?);
    if Selection::spanning(selection.id, first, last)? != selection {
        return None;
    }
    // A name such as WAVE_END is a switch in one register and a flag in another.
    let register = wave::with_id(new, id)?;
    let heir =
        |field: &Field| register.field(new, field.name).filter(|heir| heir.label == field.label);
    let moved = Selection::spanning(id, heir(first)?, heir(last)?)?;
    let name = |field: &Field| field.name;
    moved.fields(new).iter().map(name).eq(fields.iter().map(name)).then_some(moved)
}
