//! From machine code back to structured source.
//!
//! Each control-flow instruction stands for one keyword, so reading them off gives a candidate.
//! Assembling that candidate again then proves whether the code really has that structure.

use super::assemble::{Assembly, assemble};
use super::control::{AluMode, Branch, Cache, Control, Operation};
use super::format::control::export_word0::TYPE;
use super::listing::{Content, Listing};
use super::program::{Instruction, Keyword, Origin, Program, Statement};
use super::rules::require_terascale;
use super::transfer::Kind;
use crate::diagnostic::Diagnostic;
use crate::kinds::config::Stage;
use crate::target::Gpu;

/// What the config stream knows and the code does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// Worked out from the code when it is `None`.
    pub stage: Option<Stage>,
    pub lds_bytes: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembly {
    pub listing: Listing,
    /// `None` when the code is not in the language. A diagnostic then says why.
    pub assembly: Option<Assembly>,
    /// The assembly gives back the same bytes.
    pub is_exact: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Assembly {
    /// What it takes, besides the code, to disassemble it exactly.
    pub fn hints(&self) -> Hints {
        Hints { stage: Some(self.program.stage), lds_bytes: self.program.lds_bytes }
    }
}

pub fn disassemble(
    gpu: &'static Gpu,
    code: &[u8],
    hints: Hints,
) -> Result<Disassembly, Diagnostic> {
    require_terascale(gpu)?;
    if code.is_empty() || !code.len().is_multiple_of(8) {
        let message =
            format!("R600 code is one or more slots of 8 bytes, but this is {} bytes", code.len());
        return Err(Diagnostic::error("bad-length", message).help("give the whole `.text` section"));
    }
    let words: Vec<u32> =
        code.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    let listing = Listing::read(gpu, &words)?;
    let mut diagnostics = Vec::new();
    let mut is_exact = false;
    let stage = hints.stage.unwrap_or_else(|| {
        let stage = likely_stage(&listing);
        let message =
            format!("code does not record its stage; this looks like a {} program", stage.name());
        diagnostics.push(Diagnostic::note("assumed-stage", message));
        stage
    });
    let assembly = match restructure(gpu, &listing, stage, hints.lds_bytes) {
        Ok(assembly) => {
            let lost = lost_bits(&words, &assembly.words);
            is_exact = lost.is_none();
            diagnostics.extend(lost);
            // Their spans are in the recovered source, not in the input.
            let remarks = assembly.remarks.iter().cloned();
            diagnostics.extend(remarks.map(|remark| Diagnostic {
                line: None,
                span: None,
                ..remark
            }));
            Some(assembly)
        }
        Err(reason) => {
            let message =
                format!("this code has no structured source, so it is listed flat: {reason}");
            let help =
                format!("check that it was made for {} and the {} stage", gpu.name, stage.name());
            diagnostics.push(Diagnostic::warning("not-in-language", message).help(help));
            None
        }
    };
    Ok(Disassembly { listing, assembly, is_exact, diagnostics })
}

fn controls(listing: &Listing) -> impl Iterator<Item = &Control> {
    listing.controls.iter().filter_map(|row| match &row.content {
        Content::Control(control) => Some(control),
        _ => None,
    })
}

fn likely_stage(listing: &Listing) -> Stage {
    let has =
        |test: fn(&Operation) -> bool| controls(listing).any(|control| test(&control.operation));
    if has(|op| *op == Operation::CallFetchShader) {
        Stage::Vertex
    } else if has(
        |op| matches!(op, Operation::Output(t) if t.form.kind == Kind::Export && t.get(&TYPE) == 0),
    ) {
        Stage::Pixel
    } else if has(|op| match op {
        Operation::Output(transfer) => transfer.form.kind != Kind::Rat,
        _ => matches!(op, Operation::Fetch { cache: Cache::Vertex, .. }),
    }) {
        Stage::Geometry
    } else {
        Stage::Compute
    }
}

/// The error is the reason that there is no source.
fn restructure(
    gpu: &'static Gpu,
    listing: &Listing,
    stage: Stage,
    lds_bytes: u32,
) -> Result<Assembly, String> {
    if let Some((slot, what)) = listing.rows().find_map(|row| match &row.content {
        Content::Unknown(what) => Some((row.slot, what)),
        _ => None,
    }) {
        return Err(format!("slot {slot} has {what}"));
    }
    let statements = instructions(listing)
        .map(|instruction| Statement { instruction, origin: Origin::default() });
    let program = Program {
        stage,
        lds_bytes,
        lds_origin: Origin::default(),
        statements: statements.collect(),
    };
    // This refuses what is too deep to print. Going through the text then refuses what only code can say.
    let source = Assembly::new(gpu, program).map_err(|error| error.message)?.canonical_source();
    let assembly = assemble(gpu, &source).map_err(|mut errors| errors.swap_remove(0).message)?;
    for (slot, (found, expected)) in controls(listing).zip(assembly.controls()).enumerate() {
        if !same_flow(found, expected) {
            return Err(format!(
                "slot {slot} is `{found}`, where the finalizer would put `{expected}`"
            ));
        }
    }
    Ok(assembly)
}

fn instructions(listing: &Listing) -> impl Iterator<Item = Instruction> {
    let mut bodies = vec![&[][..]; listing.controls.len()];
    for clause in &listing.clauses {
        bodies[clause.owner] = &clause.rows;
    }
    controls(listing).zip(bodies).flat_map(|(control, body)| {
        let first = match control.operation {
            Operation::Alu { locks, .. } => Some(Instruction::Clause(locks)),
            Operation::Output(transfer) => Some(Instruction::Transfer(transfer)),
            Operation::Branch { branch, .. } => keyword(branch).map(Instruction::Flow),
            _ => None,
        };
        let body = body.iter().filter_map(|row| match &row.content {
            Content::Alu(alu) => Some(Instruction::Alu(alu.clone())),
            Content::Fetch(fetch) => Some(Instruction::Transfer(*fetch)),
            _ => None,
        });
        let pops = matches!(control.operation, Operation::Alu { mode: AluMode::PopAfter, .. });
        first.into_iter().chain(body).chain(pops.then_some(Instruction::Flow(Keyword::EndIf)))
    })
}

fn keyword(branch: Branch) -> Option<Keyword> {
    Some(match branch {
        Branch::Jump => Keyword::If,
        Branch::Else => Keyword::Else,
        Branch::Pop => Keyword::EndIf,
        Branch::LoopStart => Keyword::Loop,
        Branch::EndLoop => Keyword::EndLoop,
        Branch::Break => Keyword::Break,
        Branch::Continue => Keyword::Continue,
        Branch::Push => return None,
    })
}

/// Where a clause lies does not change what the program does.
fn same_flow(found: &Control, expected: &Control) -> bool {
    match (found.operation, expected.operation) {
        (Operation::Alu { mode, .. }, Operation::Alu { mode: other, .. }) => mode == other,
        (Operation::Fetch { .. }, _) => found.operation == expected.operation,
        (Operation::Pad, Operation::End) => true,
        _ => found == expected,
    }
}

fn lost_bits(given: &[u32], rebuilt: &[u32]) -> Option<Diagnostic> {
    let what = match given.iter().zip(rebuilt).position(|(a, b)| a != b) {
        Some(at) => format!(
            "slot {} has {:08x} where the source gives {:08x}",
            at / 2,
            given[at],
            rebuilt[at]
        ),
        None if given.len() == rebuilt.len() => return None,
        None => format!(
            "the code has {} bytes and the source gives {}",
            4 * given.len(),
            4 * rebuilt.len()
        ),
    };
    Some(Diagnostic::warning(
        "inexpressible-bits",
        format!("the source does not assemble back to this code: {what}"),
    ))
}
