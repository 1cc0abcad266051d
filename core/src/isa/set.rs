//! The instructions of one GPU in one wave size.

use std::ops::Range;
use std::sync::OnceLock;

use super::decode::{Decoder, Undecoded};
use super::files::{self, Unavailable};
use super::form::Encoding;
use super::format::Format;
use super::instruction::Instruction;
use super::opcode::{Machine, Opcode};
use super::rows::Rows;
use crate::diagnostic::Diagnostic;
use crate::target::cap::DROPPED_BY_LLVM;
use crate::target::{Gpu, PerGpu};

type ByName = foldhash::HashMap<&'static str, Range<usize>>;

#[derive(Debug)]
pub struct InstructionSet {
    pub gpu: &'static Gpu,
    pub wave_size: u32,
    /// In the order of their names, and then of the assembler's attempts.
    opcodes: Vec<Opcode>,
    /// Where each name's opcodes are. An older name has those of the one that it stands for.
    by_name: ByName,
    decoder: Decoder,
}

impl InstructionSet {
    /// Built on first use, and kept.
    pub fn of(gpu: &'static Gpu, wave_size: u32) -> Result<&'static InstructionSet, Unavailable> {
        static SETS: PerGpu<[OnceLock<Option<&InstructionSet>>; 2]> = PerGpu::empty();
        if !gpu.has_wave_size(wave_size) {
            return Err(Unavailable::Unknown);
        }
        let rows = files::rows(gpu)?;
        let kept = &SETS.get(gpu, Default::default)[usize::from(wave_size == 64)];
        let build = || Some(&*Box::leak(Box::new(InstructionSet::new(rows, gpu, wave_size)?)));
        kept.get_or_init(build).ok_or(Unavailable::Unknown)
    }

    /// The same, with the refusal that a user sees.
    pub fn required(
        gpu: &'static Gpu,
        wave_size: u32,
    ) -> Result<&'static InstructionSet, Diagnostic> {
        InstructionSet::of(gpu, wave_size).map_err(|why| why.diagnostic(gpu))
    }

    fn new(rows: &'static Rows, gpu: &'static Gpu, wave_size: u32) -> Option<InstructionSet> {
        // gfx940 and gfx941 were early forms of gfx942, with its encodings.
        let name = if gpu.has(DROPPED_BY_LLVM) { "gfx942" } else { gpu.name };
        let label = format!("{name}/{wave_size}");
        let is_in: Vec<bool> = rows.sets.iter().map(|set| set.contains(&label.as_str())).collect();
        let layouts = rows.layouts.iter().filter(|(on, _)| is_in[*on]).map(|(_, layout)| layout);
        let machine = &*Box::leak(Box::new(Machine::new(gpu, wave_size, layouts.collect())));
        let mut opcodes = Vec::new();
        for row in rows.opcodes.iter().filter(|row| is_in[row.on]) {
            let form = row.form;
            opcodes.push(Opcode {
                name: row.name,
                index: opcodes.len(),
                format: form.format,
                number: row.number,
                class: form.class,
                reads: form.reads,
                writes: form.writes,
                form,
                number_field: machine.layout(form.format.into())?.number_field(form.side),
                machine,
            });
        }
        let mut by_name = foldhash::HashMap::default();
        for same in opcodes.chunk_by(|a, b| a.name == b.name) {
            by_name.insert(same[0].name, same[0].index..same[0].index + same.len());
        }
        let aliases = rows.aliases.iter().filter(|alias| is_in[alias.0]);
        let aliases = Vec::from_iter(
            aliases.filter_map(|&(_, old, new)| Some((old, meant_by(new, &by_name, &opcodes)?))),
        );
        by_name.extend(aliases);
        let decoder = Decoder::new(&machine.layouts, &opcodes);
        let set = InstructionSet { gpu, wave_size, opcodes, by_name, decoder };
        (!set.opcodes.is_empty()).then_some(set)
    }

    pub fn opcodes(&self) -> &[Opcode] {
        &self.opcodes
    }

    /// Each encoding of the operation with this name, or with this older name.
    pub fn named(&self, name: &str) -> &[Opcode] {
        self.by_name.get(name).map_or(&[], |range| &self.opcodes[range.clone()])
    }

    /// The instruction that `code` starts with.
    #[inline]
    pub fn decode(&'static self, code: &[u8]) -> Result<Instruction, Undecoded> {
        self.decoder.decode(&self.opcodes, code)
    }

    /// What each word would be if an instruction of this format started there. It has all that a
    /// walk would find, and is far quicker.
    pub fn candidates<'a>(
        &'static self,
        format: Format,
        code: &'a [u8],
    ) -> impl Iterator<Item = Instruction> + 'a {
        let words = code.as_chunks().0.iter().copied().map(u32::from_le_bytes).enumerate();
        let starts = words.filter(move |&(_, word)| self.decoder.format(word) == Some(format));
        starts.filter_map(|(index, _)| self.decode(&code[4 * index..]).ok())
    }

    /// Each instruction in turn, with its byte offset.
    pub fn walk<'a>(
        &'static self,
        code: &'a [u8],
    ) -> impl Iterator<Item = (usize, Result<Instruction, Undecoded>)> + 'a {
        let mut next = 0;
        std::iter::from_fn(move || {
            let at = next;
            let decoded = self.decode(code.get(at..).filter(|rest| !rest.is_empty())?);
            next += decoded.as_ref().map_or_else(|undecoded| undecoded.size, Instruction::size);
            Some((at, decoded))
        })
    }
}

/// The opcodes that an older name stands for. With a suffix, it stands for that encoding alone.
fn meant_by(mnemonic: &str, by_name: &ByName, opcodes: &[Opcode]) -> Option<Range<usize>> {
    let (name, encoding) = Encoding::split_suffix(mnemonic);
    let mut all = by_name.get(name)?.clone();
    let Some(encoding) = encoding else { return Some(all) };
    let index = all.find(|&index| opcodes[index].form.encoding() == encoding)?;
    Some(index..index + 1)
}
