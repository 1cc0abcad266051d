//! Matrix instructions, D = A × B + C: which lane, register and bits hold each element.

mod element;
mod layout;
mod rules;
mod table;

pub use element::Element;
pub use layout::{Cell, Layout};

use crate::diagnostic::Diagnostic;
use crate::target::{Gpu, cap};
use crate::text;
use table::{SHAPES, Shape};

/// One instruction on one GPU, at one wave size. C lies as D does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    pub name: &'static str,
    pub wave_size: u32,
    pub a: Layout,
    pub b: Layout,
    pub d: Layout,
    /// Whose account of the layout this follows.
    pub source: &'static str,
}

/// The instructions of a GPU whose layouts are known.
pub fn names(gpu: &Gpu) -> impl Iterator<Item = &'static str> {
    shapes(gpu).map(|shape| shape.name)
}

fn shapes(gpu: &Gpu) -> impl Iterator<Item = &'static Shape> {
    SHAPES.iter().filter(|shape| gpu.has(shape.on))
}

/// Whether a mnemonic is that of a matrix instruction, with a known layout or not.
pub fn is_matrix(mnemonic: &str) -> bool {
    ["v_mfma_", "v_wmma_", "v_smfmac_", "v_swmmac_"].iter().any(|it| mnemonic.starts_with(it))
}

impl Matrix {
    /// By its mnemonic, a whole line of assembly, or the name of clang's builtin.
    pub fn find(gpu: &Gpu, wave_size: u32, typed: &str) -> Result<Matrix, Diagnostic> {
        gpu.require_wave_size(wave_size)?;
        let name = mnemonic(typed);
        let renamed = || {
            let mut candidates = shapes(gpu).filter(|_| gpu.has(table::NEWER));
            candidates.find(|shape| older_spelling(shape.name) == older_spelling(&name))
        };
        let shape = shapes(gpu).find(|shape| shape.name == name).or_else(renamed);
        shape.map(|shape| Matrix::new(gpu, wave_size, shape)).ok_or_else(|| refusal(gpu, &name))
    }

    fn new(gpu: &Gpu, wave_size: u32, shape: &'static Shape) -> Matrix {
        let ([a, b], d) = if gpu.has(cap::AGPRS) {
            (shape.inputs.map(|of| rules::mfma_input(shape, of)), rules::mfma_output(shape))
        } else if gpu.has(cap::GFX12) {
            let inputs = shape.inputs.map(|of| rules::gfx12_input(shape, of, wave_size));
            (inputs, rules::gfx12_output(shape.output, wave_size))
        } else {
            let inputs = shape.inputs.map(|of| rules::gfx11_input(of, wave_size));
            (inputs, rules::gfx11_output(shape.output, wave_size))
        };
        let source = if shape.on == cap::CDNA4 {
            "Composable Kernel's xdlops_gemm.hpp"
        } else if gpu.has(cap::CDNA4) {
            "AMD's Matrix Instruction Calculator, for the same instruction on gfx942"
        } else {
            "AMD's Matrix Instruction Calculator"
        };
        Matrix { name: shape.name, wave_size, a, b: b.transposed(), d, source }
    }

    /// A, B and D, each with its letter.
    pub fn layouts(&self) -> [(&'static str, &Layout); 3] {
        [("A", &self.a), ("B", &self.b), ("D", &self.d)]
    }

    /// The pairs of A and B whose products are added to C's element to give this one of D.
    pub fn terms(&self, row: u32, column: u32, block: u32) -> impl Iterator<Item = (Cell, Cell)> {
        (0..self.a.columns())
            .map(move |k| (self.a.place(row, k, block), self.b.place(k, column, block)))
    }

    /// What it computes, and what is unusual about its layout.
    pub fn in_words(&self) -> Vec<String> {
        let size = |of: &Layout| format!("{}×{} {}", of.rows(), of.columns(), of.element.name());
        let (a, b, d) = (size(&self.a), size(&self.b), size(&self.d));
        let mut words = vec![format!("D ({d}) = A ({a}) × B ({b}) + C. C lies as D does.")];
        if let blocks @ 2.. = self.d.blocks() {
            words.push(format!("It computes {blocks} such products at once, called blocks."));
        }
        if self.a.copies() > 1 {
            words.push("Every 16 lanes must hold the same copy of A and of B.".to_owned());
        }
        if self.a.lanes() < self.wave_size {
            words.push(format!("Only lanes 0 to {} hold A and B.", self.a.lanes() - 1));
        }
        if self.d.pitch > self.d.element.bits() {
            words.push("With op_sel, C and D are in the high halves of their registers.".into());
        }
        words
    }
}

fn mnemonic(typed: &str) -> String {
    let word = typed.split(|c: char| c.is_whitespace() || c == '(').find(|word| !word.is_empty());
    let lower = word.unwrap_or("").to_ascii_lowercase();
    let mut name = lower.as_str();
    for prefix in ["__builtin_amdgcn_", "v_"] {
        name = name.strip_prefix(prefix).unwrap_or(name);
    }
    for suffix in ["_e64", "_gfx12", "_w32", "_w64"] {
        name = name.strip_suffix(suffix).unwrap_or(name);
    }
    format!("v_{name}")
}

/// Without what gfx942's names add or drop. LLVM takes both spellings there.
fn older_spelling(name: &str) -> String {
    name.split('_').filter(|part| !["1k", "2b", "4b", "16b"].contains(part)).collect()
}

fn refusal(gpu: &Gpu, name: &str) -> Diagnostic {
    let quoted = text::quote(name);
    let is_sparse = name.starts_with("v_smfmac_") || name.starts_with("v_swmmac_");
    let has_no_source = gpu.has(cap::GFX117.or(cap::GFX125.onward())) || name.ends_with("f8f6f4");
    if is_sparse || (is_matrix(name) && has_no_source) {
        let message = format!("the layout of {quoted} on {} is not known", gpu.name);
        let help = "layouts are known for the dense instructions of gfx908 to gfx950, GFX11 and \
                    GFX12, but for f8f6f4";
        return Diagnostic::error("unknown-layout", message).help(help);
    }
    let message = format!("{} has no matrix instruction {quoted}", gpu.name);
    let error = Diagnostic::error("unknown-instruction", message);
    let elsewhere = SHAPES.iter().find(|shape| shape.name == name);
    let elsewhere = elsewhere.map(|it| format!("it is on {}", crate::target::describe(it.on)));
    match elsewhere.or_else(|| text::did_you_mean(name, names(gpu))) {
        Some(help) => error.help(help),
        None => error,
    }
}
