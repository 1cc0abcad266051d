//! The report on machine code.

use super::model::ProgramReport;
use crate::content::Content;
use crate::isa::{self, Catalog, Field, InstructionSet, Line, Lister};
use crate::text;

use super::instruction::{InstructionFieldReport, InstructionReport};

/// Beyond this many bytes, `explain` gives a listing and no fields.
const EXPLAINED_BYTES: usize = 48;

fn field(field: Field) -> InstructionFieldReport {
    InstructionFieldReport {
        bits: field.runs.iter().map(|run| [run.msb, run.lsb]).collect(),
        name: field.name,
        value: field.value,
        reading: field.reading,
        meaning: field.meaning,
    }
}

/// Where it exists, and under which names.
pub fn names(mnemonic: &str) -> Vec<String> {
    let names = Catalog::get().map(|catalog| catalog.names(mnemonic)).unwrap_or_default();
    names.into_iter().map(|(name, places)| format!("{name} on {places}")).collect()
}

fn explained(
    line: &Line,
    set: &'static InstructionSet,
    plain: InstructionReport,
) -> InstructionReport {
    let (format, fields) = match &line.decoded {
        Ok(instruction) => (Some(instruction.opcode.format), instruction.fields()),
        Err(undecoded) => (undecoded.format, set.fields_of(undecoded, line.bytes)),
    };
    let name = line.decoded.map_or("", |instruction| instruction.name());
    InstructionReport {
        format: format.map(isa::Format::name),
        about: isa::about(name),
        names: names(name),
        fields: fields.into_iter().map(field).collect(),
        ..plain
    }
}

/// `None` for a content with no code. `lister` must be for its GPU and wave size.
pub fn instructions(
    content: &Content,
    lister: &mut Lister,
    in_full: bool,
) -> Option<Vec<InstructionReport>> {
    let ((code, _), set) = (content.code()?, lister.set());
    let mut all = Vec::new();
    lister.each(code.bytes(), |line| {
        let plain = InstructionReport {
            offset: line.offset,
            bytes: text::hex_digits(line.bytes),
            text: line.text.to_owned(),
            line: code.line_of(line.offset as u32),
            remark: line.remark(set),
            ..InstructionReport::default()
        };
        all.push(if in_full { explained(&line, set, plain) } else { plain });
    });
    Some(all)
}

/// A kernel's name, or that of the function that loose code starts with.
pub fn name(content: &Content) -> Option<String> {
    let own =
        content.kernel().map(|kernel| kernel.bits.name.to_string()).filter(|name| !name.is_empty());
    let (code, _) = content.code()?;
    own.or_else(|| Some(code.image.function_at(code.range.start)?.name.clone()))
}

pub fn lister(content: &Content) -> Option<Lister> {
    let (code, wave_size) = content.code()?;
    Some(Lister::new(InstructionSet::of(content.target().gpu, wave_size).ok()?, code.bytes().len()))
}

/// As `disasm` and `asm` give it.
pub fn program(content: &Content, lister: &mut Lister, in_full: bool) -> ProgramReport {
    ProgramReport {
        kind: Some("code"),
        name: name(content),
        wave_size: Some(lister.set().wave_size),
        instructions: instructions(content, lister, in_full),
        ..ProgramReport::default()
    }
}

/// As `explain` gives it: a few instructions field by field, and more as a listing.
pub fn explained_program(content: &Content) -> Option<ProgramReport> {
    let ((code, _), mut lister) = (content.code()?, lister(content)?);
    let mut source = String::new();
    lister.write(code.bytes(), 0, true, &mut source);
    let program = program(content, &mut lister, code.bytes().len() <= EXPLAINED_BYTES);
    Some(ProgramReport { source: Some(source), ..program })
}
