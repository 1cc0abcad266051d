//! Assembling instructions and placing labels.

use std::cell::RefCell;
use std::ops::Range;

use super::emitter::{Emitter, Fixup};
use super::state::Assembler;
use super::symbols::{Symbols, Value};
use crate::diagnostic::Diagnostic;
use crate::document::Usage;
use crate::isa::{self, File, Fills, Instruction, InstructionSet, Late};
use crate::kinds::descriptor;
use crate::limits::text::{self as limits, ASSEMBLED_BYTES, CODE_ERRORS};
use crate::target::Gpu;
use crate::text::expression::{self, Values};
use crate::text::{self, Cursor, Operator};

/// Reads an expression's symbols, and keeps the first apart from its `@rel32@lo` or the like.
struct Referring<'a> {
    symbols: &'a mut Symbols,
    symbol: String,
    specifier: String,
}

impl Values for Referring<'_> {
    type Value = Value;

    fn symbol(&mut self, written: &str) -> Result<Value, Diagnostic> {
        let (name, specifier) = written.split_at(written.find('@').unwrap_or(written.len()));
        if !specifier.is_empty()
            || (self.symbol.is_empty() && self.symbols.constant(name).is_none())
        {
            (self.symbol, self.specifier) = (name.to_owned(), specifier.to_ascii_lowercase());
        }
        self.symbols.symbol(name)
    }

    fn apply(&mut self, operator: Operator, operands: [Value; 2]) -> Result<Value, Diagnostic> {
        self.symbols.apply(operator, operands)
    }

    fn call(&mut self, name: &str, arguments: &[Value]) -> Result<Value, Diagnostic> {
        self.symbols.call(name, arguments)
    }
}

fn usage(instruction: &Instruction) -> Usage {
    let mut used = Usage::default();
    for registers in instruction.operands().filter_map(|operand| operand.registers()) {
        let end = u32::from(registers.first) + u32::from(registers.count);
        match registers.file {
            File::Vgpr => used.vgprs = used.vgprs.max(end),
            File::Agpr => used.agprs = used.agprs.max(end),
            File::Sgpr => used.sgprs = used.sgprs.max(end),
            file => used.vcc |= file == File::Vcc,
        }
    }
    used
}

impl Emitter {
    /// `None`, with the obstacle noted, if the GPU's instructions are not to be had.
    fn assembler_for(&mut self, gpu: &'static Gpu) -> Option<&mut isa::Assembler> {
        let wave_size = self.wave_size.unwrap_or(gpu.default_wave_size());
        if self
            .assembler
            .as_ref()
            .is_none_or(|it| it.set.gpu != gpu || it.set.wave_size != wave_size)
        {
            let set = InstructionSet::of(gpu, wave_size);
            let set = set.map_err(|why| self.obstacle.get_or_insert_with(|| why.diagnostic(gpu)));
            self.assembler = set.ok().map(isa::Assembler::new);
        }
        self.assembler.as_mut()
    }
}

impl Assembler<'_> {
    /// Tells expressions where the next byte goes.
    pub(super) fn move_on(&mut self) {
        self.symbols.here = self.emitter.as_ref().map(Emitter::here);
    }

    /// Accounts for the bytes that a statement added.
    pub(super) fn grew(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        let Some(emitter) = &mut self.emitter else { return Ok(()) };
        emitter.total_bytes += bytes;
        if emitter.total_bytes > ASSEMBLED_BYTES {
            return Err(limits::exceeded("bytes of code and data", ASSEMBLED_BYTES));
        }
        if let Some(doubt) = self.doubt.as_deref().filter(|_| bytes > 0) {
            emitter.obstacle.get_or_insert_with(|| doubt.clone());
        }
        self.move_on();
        Ok(())
    }

    pub(super) fn place_label(&mut self, name: &str, span: Range<usize>) {
        let Some(emitter) = &mut self.emitter else { return };
        if self.symbols.is_surely_defined(name) == Ok(true) {
            let error = Diagnostic::error(
                "repeated-label",
                format!("{} is already defined", text::quote(name)),
            );
            return emitter.refuse(error, span);
        }
        if let Some(&wave_size) = emitter.wave_sizes.by_kernel.get(name) {
            emitter.wave_size = Some(wave_size);
        }
        let address = self.symbols.placed(emitter.here());
        self.symbols.define(name, address, span);
    }

    /// A block takes room in its section. The bytes are the kernel's own, and are not copied there.
    pub(super) fn reserve_descriptor(&mut self, kernel: &str, header: &Range<usize>) {
        self.place_label(&format!("{kernel}.kd"), header.clone());
        if let Some(section) = self.emitter.as_mut().map(Emitter::section).filter(|it| !it.is_code)
        {
            section.data.bytes.extend([0; descriptor::SIZE]);
        }
        self.move_on();
    }

    pub(super) fn refuse_statement(&mut self, statement: &str, span: Range<usize>) {
        if let Some(emitter) = &mut self.emitter {
            let message =
                format!("{} is no instruction, directive or macro", text::quote(statement));
            emitter.refuse(Diagnostic::error("unknown-instruction", message), span);
        }
    }

    pub(super) fn instruction(&mut self, cursor: &mut Cursor) -> Result<(), Diagnostic> {
        let start = cursor.at;
        let Some(emitter) = &mut self.emitter else { return Ok(()) };
        emitter.instructions += 1;
        // Errors are costly to word, and so many are enough.
        let is_hopeless = emitter.errors.len() == CODE_ERRORS;
        let outcome =
            emitter.assembler_for(self.target.gpu).filter(|_| !is_hopeless).map(|assembler| {
                let symbols = RefCell::new(&mut self.symbols);
                let constant = |name: &str| symbols.borrow_mut().constant(name);
                let mut operands = cursor.clone();
                operands.symbols = &constant;
                let outcome = assembler.read(&mut operands);
                outcome.map(|(instruction, late)| (instruction, late, operands.at))
            });
        match outcome {
            Some(Ok((instruction, late, end))) => {
                cursor.at = end;
                return self.emit(&instruction, late, cursor, start);
            }
            Some(Err(error)) => emitter.refuse(error, cursor.span_from(start)),
            None => {}
        }
        cursor.name();
        self.count_registers(cursor);
        self.grew(4)
    }

    fn emit(
        &mut self,
        instruction: &Instruction,
        late: Option<Late>,
        cursor: &Cursor,
        start: usize,
    ) -> Result<(), Diagnostic> {
        self.count(usage(instruction), self.doubt.clone());
        let Some(emitter) = &mut self.emitter else { return Ok(()) };
        if let Some(warning) =
            instruction.reported_by_llvm().filter(|_| emitter.warnings.len() < CODE_ERRORS)
        {
            emitter.warnings.push(warning.spanning(cursor.span_from(start)));
        }
        let section = emitter.section();
        let offset = section.data.bytes.len();
        if let Some(Late { start, fills }) = late {
            let mut again = cursor.clone();
            again.at = start;
            let mut referring = Referring {
                symbols: &mut self.symbols,
                symbol: String::new(),
                specifier: String::new(),
            };
            let value = expression::parse(&mut again, &mut referring)?;
            let offset = match fills {
                Fills::Branch => offset,
                Fills::Literal { words } => offset + instruction.size() - 4 * usize::from(words),
            };
            let Referring { symbol, specifier, .. } = referring;
            section.fixups.push(Fixup {
                offset,
                fills,
                value,
                symbol,
                specifier,
                span: again.span_from(start),
            });
        }
        let origin = cursor.site.as_ref().map_or(start, |site| site.start);
        section.origins.push((offset as u32, origin as u32));
        for word in instruction.words() {
            section.data.bytes.extend_from_slice(&word.to_le_bytes());
        }
        self.grew(instruction.size())
    }
}
