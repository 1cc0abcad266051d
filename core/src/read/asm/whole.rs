//! What holds for a whole text: its target, its first symbols, and finishing its kernels.

use std::ops::Range;

use super::state::Assembler;
use super::symbols::{Symbols, Value};
use super::{file, usage};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Usage};
use crate::kinds::program::Sgprs;
use crate::limits::text::{self as limits, INPUT_BYTES};
use crate::target::{Target, cap};
use crate::text::{self, Cursor};

fn unknown_symbol(symbol: &str, gap: Option<&str>) -> Diagnostic {
    let message = match gap {
        Some(why) => format!("the value of {} is unknown: {why}", text::quote(symbol)),
        None => format!("{} is not defined", text::quote(symbol)),
    };
    let example = text::quote(&format!("{symbol}=VALUE"));
    Diagnostic::error("undefined-symbol", message)
        .help(format!("define it with `.set`, or supply it as {example} (--defsym)"))
}

impl Assembler<'_> {
    pub(super) fn run_source(&mut self, source: &str) -> Result<(), Diagnostic> {
        if source.len() > INPUT_BYTES {
            return Err(limits::exceeded("bytes of text", INPUT_BYTES));
        }
        self.predefine();
        self.run(&mut Cursor::new(source)).map(drop)
    }

    /// What holds for the whole text.
    pub(super) fn remark(&mut self, source: &str) {
        if self.blocks_use_symbols {
            self.warn_of_skipped_lines(source);
        }
        if let Some(doubt) = &self.first_doubt {
            let message = format!("{}, but no descriptor depends on that", doubt.message);
            let note = Diagnostic::note("unknown-condition", message);
            self.diagnostics.push(Diagnostic { span: doubt.span.clone(), ..note });
        }
        if self.symbols.lacks_code_size {
            let message = "`inst_pref_size` follows from the size of the code, which is known only if all of it assembles, so 0 is taken";
            let note = Diagnostic::note("code-size-unknown", message);
            self.diagnostics.push(note.help("open the assembled object to see its value"));
        }
    }

    pub(super) fn assemble(&mut self, source: &str) -> Result<(), Diagnostic> {
        self.target.require_descriptors()?;
        self.run_source(source)?;
        self.finish_kernels()?;
        if self.kernels.is_empty() && self.emitter.as_ref().is_none_or(|it| it.is_blank()) {
            self.lacks.kernel = true;
            let help = self.gap.clone().or(text::unreadable_encoding(source).map(str::to_owned));
            let help = help.unwrap_or("a block starts with `.amdhsa_kernel NAME`".to_owned());
            let message = "the text has no `.amdhsa_kernel` block";
            return Err(Diagnostic::error("no-kernel", message).help(help));
        }
        if self.kernels.len() == 1 {
            self.diagnostics.iter_mut().for_each(|said| said.program = None);
        }
        self.remark(source);
        Ok(())
    }

    /// Once all of their GPU's part of the text has been read.
    pub(super) fn finish_kernels(&mut self) -> Result<(), Diagnostic> {
        for (place, mut block) in std::mem::take(&mut self.waiting) {
            let said = self.diagnostics.len();
            self.kernels[place] = Content::Kernel(self.finish_kernel(&mut block)?);
            for diagnostic in &mut self.diagnostics[said..] {
                diagnostic.program = Some(place as u32);
            }
        }
        let mut code = std::mem::take(&mut self.code);
        let file = std::mem::take(&mut self.file);
        let first = std::mem::replace(&mut self.first_kernel, self.kernels.len());
        let kernels = &mut self.kernels[first..];
        if !code.is_empty() {
            let names = kernels.iter().filter_map(Content::document).map(|it| it.name.to_string());
            code.functions.extend(names);
        }
        let usages = code.by_function();
        let may_be_partial = self.options.fragments || self.gap.is_some();
        for (index, kernel) in kernels.iter_mut().filter_map(Content::kernel_mut).enumerate() {
            kernel.bits.cov = self.cov;
            let counted = usages.get(&*kernel.bits.name).copied();
            let place = file::Place { index, has_code: counted.is_some(), may_be_partial };
            file.describe(kernel, &place);
            kernel.bits.context.usage = larger(counted, &kernel.bits);
        }
        self.link(&code.functions, &file, first);
        Ok(())
    }

    pub(super) fn predefine(&mut self) {
        let parts = [("number", "major"), ("minor", "minor"), ("stepping", "stepping")];
        for ((part, old_part), number) in parts.into_iter().zip(self.target.gpu.version()) {
            let number = i64::from(number);
            let name = format!(".amdgcn.gfx_generation_{part}");
            self.symbols.define(&name, Value::Known(number), 0..0);
            // Only older code objects have these, and sources for newer ones test for that.
            self.symbols.suppose(&format!(".option.machine_version_{old_part}"), number);
        }
        self.move_on();
        self.symbols.define(usage::NEXT_FREE_VGPR, Value::Known(0), 0..0);
        self.symbols.define(usage::NEXT_FREE_SGPR, Value::Known(0), 0..0);
        for (name, value) in &self.options.symbols {
            self.symbols.define(name, Value::Known(*value), 0..0);
        }
    }

    pub(super) fn name_target(&mut self, named: Target) -> Result<(), Diagnostic> {
        let given = self.target;
        let agrees = |given: Option<bool>, named: Option<bool>| given.is_none() || given == named;
        let narrows = given.gpu == named.gpu
            && agrees(given.xnack, named.xnack)
            && agrees(given.sramecc, named.sramecc);
        if !narrows && !self.options.target_is_assumed {
            let message = format!("the text is for {named}, but the target is {given}");
            return Err(Diagnostic::error("target-mismatch", message).help("change one of the two"));
        }
        // clang writes the whole text for one GPU after another, with the same names in each.
        if given != named && self.kernels.len() > self.first_kernel {
            self.finish_kernels()?;
            self.symbols = Symbols::new(named.gpu);
            self.target = named;
            self.predefine();
        }
        (self.file.names_target, self.names_target) = (true, true);
        self.target = named;
        if given.gpu != named.gpu {
            self.symbols.gpu = named.gpu;
            self.predefine();
        }
        named.require_descriptors()
    }

    pub(super) fn undefined(&self, symbol: &str) -> Diagnostic {
        self.lacks_symbol.set(true);
        unknown_symbol(symbol, self.gap.as_deref())
    }

    pub(super) fn warn_of_gap(&mut self, block: &Range<usize>) {
        if let Some(why) = &self.gap {
            let message = format!(
                "this block uses symbols, and {why}; if that changes them, the bytes are wrong"
            );
            self.diagnostics
                .push(Diagnostic::warning("source-incomplete", message).spanning(block.clone()));
        }
    }
}

/// What the metadata claims, unless the code was seen to use more.
fn larger(counted: Option<Usage>, document: &Document) -> Option<Usage> {
    let (Some(counted), Some(stated)) = (counted, document.context.usage) else {
        return counted.or(document.context.usage);
    };
    let gpu = document.gpu();
    let special = Sgprs::of(document).extra(document.target);
    let special = if gpu.has(cap::SGPR_POOL) { special } else { 0 };
    let covers_code = stated.vgprs >= gpu.total_vgprs(counted.vgprs, counted.agprs)
        && stated.agprs >= counted.agprs
        && stated.sgprs >= counted.sgprs.saturating_add(special);
    Some(if covers_code { Usage { vcc: counted.vcc, ..stated } } else { counted })
}
