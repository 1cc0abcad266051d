//! Warnings and notes on a program that assembles: mostly places where LLVM's bytes look wrong.

use super::alu::Alu;
use super::clause::{Body, Item, UNTRACKED_FETCH};
use super::format::fetch::{address::SRC_GPR, result::DST_GPR, vtx_word0::LDS_REQ};
use super::program::{Instruction, Locks, Origin, Program};
use super::registers::Register;
use super::transfer::{Kind, Transfer};
use crate::diagnostic::Diagnostic;
use crate::kinds::config::Stage;
use crate::register::r600::EARLY;
use crate::target::{Gpu, cap};

/// Each kind of remark is made once, at its first place.
#[derive(Default)]
struct Remarks(Vec<Diagnostic>);

impl Remarks {
    fn add(
        &mut self,
        origin: &Origin,
        code: &'static str,
        remark: impl FnOnce(&'static str) -> Diagnostic,
    ) {
        if self.0.iter().all(|earlier| earlier.code != code) {
            self.0.push(origin.mark(remark(code)));
        }
    }

    fn llvm_looks_wrong(&mut self, origin: &Origin, code: &'static str, what: &str) {
        self.add(origin, code, |code| {
            Diagnostic::warning(code, what)
                .help("these are LLVM 22's bytes; check them before running them on a GPU")
        });
    }
}

pub fn on(gpu: &Gpu, program: &Program, items: &[Item]) -> Vec<Diagnostic> {
    let mut remarks = Remarks::default();
    on_lds(&mut remarks, gpu, program);
    for item in items {
        let mut untracked = 0_u128;
        for statement in &program.statements[item.statements.clone()] {
            let origin = &statement.origin;
            match (&statement.instruction, &item.body) {
                (Instruction::Alu(alu), Body::Alu { locks, .. }) => {
                    on_alu(&mut remarks, gpu, origin, alu, locks)
                }
                (Instruction::Transfer(transfer), _) => {
                    on_transfer(&mut remarks, gpu, origin, transfer, &mut untracked)
                }
                _ => {}
            }
        }
    }
    if let (Some(item), Some(last)) = (items.last(), program.statements.last())
        && item.slots() > 0
    {
        remarks.add(&last.origin, "ends-in-clause", |code| {
            let message = "the program ends in a clause; it is finished properly here, but llc 22 would leave it with no CF_END and every clause address 0";
            Diagnostic::note(code, message).help("end with an export or a store to get the same bytes from both")
        });
    }
    remarks.0
}

fn on_lds(remarks: &mut Remarks, gpu: &Gpu, program: &Program) {
    let (bytes, most) = (program.lds_bytes, gpu.family.lds_limit);
    if bytes > 0 && program.stage != Stage::Compute {
        remarks.add(&program.lds_origin, "lds-ignored", |code| {
            Diagnostic::note(code, "only a compute program's config stream records its LDS size")
        });
    } else if bytes > most {
        remarks.add(&program.lds_origin, "lds-too-large", |code| {
            Diagnostic::warning(
                code,
                format!("{bytes} bytes of LDS, but a kernel on {} can have {most}", gpu.name),
            )
        });
    }
}

fn on_alu(remarks: &mut Remarks, gpu: &Gpu, origin: &Origin, alu: &Alu, locks: &Locks) {
    if gpu.has(EARLY) && alu.opcode.name == "MOVA_INT" {
        let what =
            "LLVM gives MOVA_INT Evergreen's opcode, 0xcc; Mesa's driver has 0x18 on R600 and R700";
        remarks.llvm_looks_wrong(origin, "llvm-mova-opcode", what);
    }
    if gpu.has(cap::R600) && alu.destination.is_some_and(|destination| destination.modifier != 0) {
        let what = "LLVM puts the output modifier in bits 6:5; Mesa's driver has it in bits 7:6 on the R600 family";
        remarks.llvm_looks_wrong(origin, "llvm-output-modifier", what);
    }
    let first = alu.literals().next();
    if alu.literals().any(|bits| Some(bits) != first) {
        remarks.add(origin, "several-literals", |code| {
            Diagnostic::note(code, "the encoding has room for different literals in one instruction, but LLVM never makes one")
        });
    }
    for register in alu.registers() {
        if let Register::Constant(bank, ..) = register
            && locks[usize::from(bank)].is_none()
        {
            remarks.add(origin, "unlocked-constant", |code| {
                Diagnostic::warning(
                    code,
                    format!("this reads {register}, but its clause locks nothing in KC{bank}"),
                )
                .help(format!("start the clause with `ALU KC{bank}[CB0:0-32]`"))
            });
        }
    }
}

/// `untracked` has a bit for each register that the clause wrote without LLVM noticing.
fn on_transfer(
    remarks: &mut Remarks,
    gpu: &Gpu,
    origin: &Origin,
    transfer: &Transfer,
    untracked: &mut u128,
) {
    let form = transfer.form;
    if form.name.starts_with("MEM_RAT ATOMIC") {
        let what = "LLVM's opcodes for atomics with and without _RTN are the other way round from those of Mesa's driver";
        remarks.llvm_looks_wrong(origin, "llvm-atomic-opcode", what);
    }
    if form.kind == Kind::Vertex && LDS_REQ.is_set(gpu, transfer.words()) {
        let what = "LLVM keeps Evergreen's fetch count in this fetch, where it lands on Cayman's LDS_REQ bit";
        remarks.llvm_looks_wrong(origin, "llvm-fetch-count", what);
    }
    if form.kind.is_fetch() && *untracked >> transfer.get(&SRC_GPR) & 1 == 1 {
        let what = "this fetch reads what a VTX_READ_64 in the same clause writes; after any other fetch LLVM would start a new clause";
        remarks.llvm_looks_wrong(origin, "llvm-dependent-fetch", what);
    }
    if form.name == UNTRACKED_FETCH {
        *untracked |= 1 << transfer.get(&DST_GPR);
    }
}
