//! One `.amdhsa_kernel` block: reading it, and finishing it once all symbols are known.

use std::ops::Range;

use super::open_kernel::OpenKernel;
use super::state::Assembler;
use super::symbols::Unresolved;
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::kernel::Kernel;
use crate::kinds::descriptor;
use crate::kinds::descriptor::block::Block;
use crate::kinds::descriptor::checks::too_late;
use crate::kinds::descriptor::directive::{self, PREFIX};
use crate::kinds::descriptor::table::Role::{self, *};
use crate::text::{self, Cursor, expression};

pub const END: &str = ".end_amdhsa_kernel";

fn must_be_known_at_once(name: &str) -> bool {
    name.starts_with("user_sgpr_") || [Wave32.name(), SharedVgprs.name()].contains(&name)
}

impl Assembler<'_> {
    /// Reads directives up to the closing line. `header` is the opening one.
    pub(super) fn read_kernel(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        header: Range<usize>,
    ) -> Result<(), Diagnostic> {
        let block = Block::new(self.target);
        let spans = Vec::with_capacity(block.table.specs.len());
        let mut kernel = OpenKernel {
            name: name.to_owned(),
            block,
            end: header.clone(),
            header,
            spans,
            late: Vec::new(),
        };
        let reads = self.symbols.reads;
        loop {
            kernel.read_plain_lines(cursor);
            cursor.next_statement();
            let start = cursor.at;
            let word = cursor.word();
            kernel.end = cursor.span_from(start);
            match word.strip_prefix(PREFIX) {
                _ if word == END => break,
                Some(name) if name != "kernel" => {
                    self.read_directive(cursor, &mut kernel, name, start)?
                }
                _ => {
                    cursor.at = start;
                    if self.options.fragments
                        && !cursor.rest().contains(PREFIX)
                        && !cursor.rest().contains(END)
                    {
                        let message = "the block has no closing line; directives that were cut off take their defaults";
                        self.diagnostics.push(
                            Diagnostic::note("incomplete-block", message)
                                .spanning(kernel.header.clone()),
                        );
                        break;
                    }
                    return Err(unexpected_in_block(cursor, word));
                }
            }
        }
        if self.options.fragments {
            self.assume_required(&mut kernel);
        }
        if self.symbols.reads > reads {
            self.warn_of_gap(&kernel.header);
        }
        self.reserve_descriptor(name, &kernel.header);
        self.add_kernel(kernel);
        Ok(())
    }

    /// Most blocks are finished at once, so that a large file is not held in both forms.
    fn add_kernel(&mut self, mut kernel: OpenKernel) {
        if kernel.late.is_empty() && kernel.block.check(&|_| false).is_ok() {
            return self.kernels.push(Content::Kernel(kernel.finished()));
        }
        kernel.spans.shrink_to_fit();
        self.waiting.push((self.kernels.len(), kernel));
        self.kernels.push(descriptor::document(self.target, [0; descriptor::SIZE]).into());
    }

    fn read_directive(
        &mut self,
        cursor: &mut Cursor,
        kernel: &mut OpenKernel,
        name: &str,
        start: usize,
    ) -> Result<(), Diagnostic> {
        let name_span = cursor.span_from(start);
        let index = kernel.block.table.specs.iter().position(|spec| spec.directive.name == name);
        if index.is_some_and(|index| kernel.block.is_written(index)) {
            let error = Diagnostic::error(
                "repeated-directive",
                format!("`{PREFIX}{name}` is written twice"),
            );
            return Err(error.help("remove one of the two lines").spanning(name_span));
        }
        let index =
            index.ok_or_else(|| directive::missing(self.target.gpu, name).spanning(name_span))?;
        let value = expression::parse(cursor, &mut self.symbols)?;
        let span = cursor.span_from(start);
        let known = match self.symbols.resolve(value) {
            Ok(known) => kernel
                .block
                .check_value(index, known)
                .map_err(|error| error.spanning(span.clone()))?,
            Err(Unresolved::Undefined(symbol)) if must_be_known_at_once(name) => {
                let help = self.undefined(&symbol).to_string();
                return Err(too_late(format!("{PREFIX}{name}"))
                    .help(help + ", or move its definition above the block")
                    .spanning(span));
            }
            Err(Unresolved::Other(error)) if must_be_known_at_once(name) => {
                return Err(error.spanning(span));
            }
            Err(_) => {
                kernel.late.push((index, value));
                0
            }
        };
        kernel.write(index, known, span);
        Ok(())
    }

    fn assume_required(&mut self, kernel: &mut OpenKernel) {
        let vgprs = kernel.block.value(Vgprs).clamp(1, 256).next_multiple_of(4);
        let accum_offset = kernel.block.value(AccumOffset);
        for (name, assumed) in [(Vgprs, accum_offset), (Sgprs, 0), (AccumOffset, vgprs)] {
            if let Some(index) =
                kernel.block.table.index_of(name).filter(|&index| !kernel.block.is_written(index))
            {
                kernel.block.write(index, assumed);
                let message = format!("`{name}` is required but missing, so {assumed} is assumed");
                self.diagnostics.push(
                    Diagnostic::warning("incomplete-block", message)
                        .spanning(kernel.header.clone()),
                );
            }
        }
    }

    pub(super) fn finish_kernel(&mut self, kernel: &mut OpenKernel) -> Result<Kernel, Diagnostic> {
        for (index, value) in kernel.late.clone() {
            let span = kernel.span_of(Some(index)).unwrap_or_default();
            let name = kernel.block.table.specs[index].directive.name;
            let known = match self.symbols.resolve(value) {
                Ok(known) => known,
                Err(Unresolved::Undefined(symbol))
                    if name.ends_with("_segment_fixed_size") && self.gap.is_none() =>
                {
                    let message = format!(
                        "{} is not defined here, so the size is 0 until the linker fills it in",
                        text::quote(&symbol)
                    );
                    self.diagnostics.push(
                        Diagnostic::warning("undefined-symbol", message).spanning(span.clone()),
                    );
                    0
                }
                Err(Unresolved::Undefined(symbol)) => {
                    return Err(self.undefined(&symbol).spanning(span));
                }
                Err(Unresolved::Other(error)) if error.span.is_some() => return Err(error),
                Err(Unresolved::Other(error)) => return Err(error.spanning(span)),
            };
            let known = kernel.block.check_value(index, known).map_err(|error| {
                let help = format!(
                    "{}; llvm-mc does not check a symbol defined later, and would write wrong bits",
                    error.help.as_deref().unwrap_or_default()
                );
                error.help(help).spanning(span)
            })?;
            kernel.block.write(index, known);
        }
        let block = &kernel.block;
        let is_late = |role: Role| {
            kernel.late.iter().any(|&(index, _)| block.table.index_of(role) == Some(index))
        };
        block.check(&is_late).map_err(|fault| kernel.located(fault))?;
        Ok(kernel.finished())
    }
}

fn unexpected_in_block(cursor: &mut Cursor, word: &str) -> Diagnostic {
    let lower = word.to_ascii_lowercase();
    let help = if lower != word && (lower.starts_with(PREFIX) || lower == END) {
        "directives are written in lower case".to_owned()
    } else if cursor.rest().is_empty() || word == ".amdhsa_kernel" {
        format!("close the block with `{END}`")
    } else if word.starts_with('.') {
        text::did_you_mean(word, [END]).unwrap_or_else(|| {
            "only `.amdhsa_` directives may stand in a block; move this above it".to_owned()
        })
    } else {
        "each directive takes one value".to_owned()
    };
    cursor.unexpected(&format!("an `{PREFIX}` directive or `{END}`")).help(help)
}
