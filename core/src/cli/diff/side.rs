//! One of the two inputs of `diff`, sorted into what is compared in which way.

use std::path::Path;

use crate::command::{Loaded, Request};
use crate::content::Content;
use crate::document::Document;
use crate::kernel::{Kernel, lint};
use crate::target::Target;
use crate::{Diagnostic, Severity, build, r600};

#[derive(Default)]
pub struct Side {
    pub name: String,
    pub is_binary: bool,
    pub assumes_target: bool,
    /// These pair by name.
    pub kernels: Vec<Kernel>,
    /// These pair in order.
    pub records: Vec<Document>,
    /// The machine code that stands alone, in hex.
    pub code: Vec<String>,
    /// Each names the file. After an error, some kernels may be missing.
    pub diagnostics: Vec<Diagnostic>,
}

impl Side {
    pub fn read(path: &Path, request: &Request) -> Result<Side, Diagnostic> {
        let Loaded { input, reading, is_binary } = request.read(Some(path));
        if let Some(error) = reading.error().filter(|_| reading.contents.is_empty()) {
            return Err(input.placed(error.clone()));
        }
        let mut side = Side { is_binary, assumes_target: reading.lacks.target, ..Side::default() };
        side.diagnostics = reading.remarks.into_iter().map(|said| input.placed(said)).collect();
        side.name = input.name;
        for content in &reading.contents {
            side.add_record(content);
        }
        side.kernels = build::kernels_of(reading.contents);
        side.kernels.retain(|kernel| request.filter.wants_name(kernel));
        Ok(side)
    }

    fn add_record(&mut self, content: &Content) {
        match content {
            Content::Bits(document) => self.records.push(document.clone()),
            Content::Launch(kernel, setup) => {
                self.records.extend(setup.request.packet(&kernel.bits))
            }
            Content::Code { code, .. } => self.code.push(hex::encode(code.bytes())),
            Content::R600 { gpu, source } => {
                self.code.extend(r600::assemble(gpu, source).map(|assembly| assembly.hex()));
            }
            Content::Kernel(_) => {}
        }
    }

    /// All of it on another GPU, with what could not carry over and what lint says there.
    pub fn moved(&self, target: Target) -> Result<Side, Diagnostic> {
        let mut diagnostics = Vec::new();
        let is_several = self.kernels.len() + self.records.len() > 1;
        let mut carry = |document: &Document| {
            let (moved, losses) = document.retargeted(target)?;
            let notes = losses.into_iter().map(|loss| Diagnostic::note("not-carried-over", loss));
            let findings = lint::check(&moved).into_iter().map(|finding| finding.diagnostic);
            for mut said in notes.chain(findings.filter(|found| found.severity != Severity::Note)) {
                if is_several && !moved.name.is_empty() {
                    said.message = format!("{}: {}", moved.name, said.message);
                }
                diagnostics.push(said);
            }
            Ok::<_, Diagnostic>(moved)
        };
        let mut kernels = Vec::new();
        for kernel in &self.kernels {
            let demangled = kernel.demangled.clone();
            kernels.push(Kernel { demangled, ..Kernel::new(carry(&kernel.bits)?) });
        }
        let records = self.records.iter().map(carry).collect::<Result<_, _>>()?;
        let (name, code) = (self.name.clone(), self.code.clone());
        Ok(Side { name, kernels, records, code, diagnostics, ..Side::default() })
    }

    /// What is compared field by field: its records, or else its one kernel.
    pub fn documents(&self) -> Vec<&Document> {
        let has_stream = self.records.iter().any(|it| it.kind == &crate::kinds::pm4::KIND);
        let lone = Some(&self.kernels).filter(|all| all.len() == 1 && !has_stream);
        lone.map(|all| &all[0].bits).into_iter().chain(&self.records).collect()
    }
}
