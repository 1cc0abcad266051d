//! A listing, from either its text or its bytes.

use std::ops::Range;

use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::isa::{File, Instruction, InstructionSet, Lister, Undecoded, Value};
use crate::kernel::Code;
use crate::launch::arguments::{self, Signature};
use crate::link::Link;
use crate::read::asm;
use crate::register::fields;
use crate::target::{Target, cap};
use crate::text;

#[derive(Clone, Debug)]
pub struct Listing {
    pub set: &'static InstructionSet,
    pub source: String,
    pub code: Code,
    pub rows: Vec<Row>,
    /// The assembler's warnings and notes.
    pub remarks: Vec<Diagnostic>,
}

/// One instruction, or bytes that are none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub offset: u32,
    pub size: u32,
    /// Counted from 0.
    pub line: usize,
    /// The offset that it branches to.
    pub target: Option<i64>,
}

impl Row {
    pub fn range(&self) -> Range<usize> {
        self.offset as usize..(self.offset + self.size) as usize
    }
}

impl PartialEq for Listing {
    fn eq(&self, other: &Listing) -> bool {
        std::ptr::eq(self.set, other.set) && self.source == other.source && self.code == other.code
    }
}

impl Eq for Listing {}

impl Listing {
    fn new(set: &'static InstructionSet, source: String, code: Code) -> Listing {
        let row = |(offset, decoded): (usize, Result<Instruction, Undecoded>)| Row {
            offset: offset as u32,
            size: decoded.as_ref().map_or_else(|it| it.size, Instruction::size) as u32,
            line: code.line_of(offset as u32).map_or(0, |line| line as usize - 1),
            target: decoded.ok().and_then(|instruction| instruction.target(offset as i64)),
        };
        let rows = set.walk(code.bytes()).map(row).collect();
        Listing { set, source, code, rows, remarks: Vec::new() }
    }

    pub fn of_bytes(target: Target, wave_size: u32, bytes: &[u8]) -> Result<Listing, Diagnostic> {
        let set = InstructionSet::required(target.gpu, wave_size)?;
        let mut source = String::new();
        Lister::new(set, bytes.len()).write(bytes, 0, false, &mut source);
        let source = source.replace("\n    ", "\n  ").replacen(
            "    ",
            "  ",
            usize::from(source.starts_with(' ')),
        );
        let statements = (1..).zip(source.lines()).filter(|(_, line)| line.starts_with(' '));
        let offsets = set.walk(bytes).map(|(offset, _)| offset as u32);
        let lines = offsets.zip(statements.map(|(number, _)| number)).collect();
        Ok(Listing::new(set, source, Code { lines, ..Code::bare(bytes.to_vec()) }))
    }

    /// Fails with every error in the text.
    pub fn of_source(
        target: Target,
        wave_size: u32,
        source: &str,
    ) -> Result<Listing, Vec<Diagnostic>> {
        let set = InstructionSet::required(target.gpu, wave_size).map_err(|error| vec![error])?;
        if source.lines().all(|line| text::without_comment(line).trim().is_empty()) {
            return Ok(Listing::new(set, source.to_owned(), Code::bare(Vec::new())));
        }
        let options = asm::Options { target, wave_size: Some(wave_size), ..Default::default() };
        let reading = asm::code(source, &options);
        let Some((code, _)) = reading.contents.first().and_then(Content::code) else {
            return Err(reading.remarks.into_iter().filter(Diagnostic::is_error).collect());
        };
        let mut listing = Listing::new(set, source.to_owned(), code.clone());
        listing.remarks.clone_from(&reading.remarks);
        if reading.contents[0].kernel().is_some() {
            let message = "only the instructions of this text are used, and not its descriptor";
            let help = "\"Paste or open\" takes a whole file";
            listing.remarks.push(Diagnostic::warning("not-used", message).help(help));
        }
        Ok(listing)
    }

    /// The code of a link. `None` if it has none, or source that does not assemble.
    pub fn of_link(link: &Link, content: &Content) -> Option<Listing> {
        let (code, wave_size) = content.code()?;
        match link.source() {
            Some(source) => Listing::of_source(content.target(), wave_size, source).ok(),
            None => Listing::of_bytes(content.target(), wave_size, code.bytes()).ok(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        self.code.bytes()
    }

    /// The row that holds this byte, or else the nearest.
    pub fn row_at(&self, offset: u32) -> Option<&Row> {
        self.rows.get(self.rows.partition_point(|row| row.offset <= offset).saturating_sub(1))
    }

    pub fn decode(&self, row: &Row) -> Result<Instruction, Undecoded> {
        self.set.decode(&self.bytes()[row.offset as usize..])
    }

    /// One more than the highest register of this file that the code names.
    fn named(&self, file: File) -> u32 {
        let instructions = self.rows.iter().filter_map(|row| self.decode(row).ok());
        let end = |instruction: Instruction| {
            let ends = instruction.operands().filter_map(|operand| match operand.value {
                Value::Registers(it) if it.file == file => Some(it.first + u16::from(it.count)),
                _ => None,
            });
            ends.max()
        };
        instructions.filter_map(end).max().map_or(0, u32::from)
    }

    /// A descriptor with no arguments, for code that has none.
    pub fn blank_kernel(target: Target, wave_size: u32) -> Result<Document, Diagnostic> {
        let layout = Signature::parse("")?.layout(target.gpu, false);
        let mut kernel = arguments::new_kernel(target, layout)?;
        kernel.mend(fields::WAVE32, (wave_size == 32).into());
        Ok(kernel)
    }

    /// Gives a descriptor the registers that this code names.
    pub fn allocate(&self, kernel: &mut Document) {
        const LEAST: u32 = 16;
        let gpu = kernel.gpu();
        let vgprs = self.named(File::Vgpr).next_multiple_of(4).max(LEAST);
        kernel.mend(fields::VGPRS, gpu.total_vgprs(vgprs, self.named(File::Agpr)));
        kernel.mend(fields::ACCUM_OFFSET, vgprs);
        let sgprs = self.named(File::Sgpr).max(LEAST);
        if gpu.has(cap::SGPR_POOL) {
            kernel.mend(fields::SGPRS, sgprs);
        } else {
            kernel.typed.sgprs = Some(sgprs);
        }
    }
}
