//! A program as its source states it, and its canonical text.

use std::fmt;
use std::ops::Range;

use super::alu::Alu;
use super::registers::Register;
use super::transfer::Transfer;
use crate::diagnostic::Diagnostic;
use crate::kinds::config::Stage;

/// The stages that LLVM tells apart on these processors.
pub const STAGES: [Stage; 4] = [Stage::Compute, Stage::Pixel, Stage::Vertex, Stage::Geometry];
pub const CONSTANTS_PER_LINE: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    If,
    Else,
    EndIf,
    Loop,
    EndLoop,
    Break,
    Continue,
}

impl Keyword {
    pub const ALL: [Keyword; 7] = {
        use Keyword::*;
        [If, Else, EndIf, Loop, EndLoop, Break, Continue]
    };

    pub fn name(self) -> &'static str {
        ["IF", "ELSE", "ENDIF", "LOOP", "ENDLOOP", "BREAK", "CONTINUE"][self as usize]
    }
}

/// Two lines of a constant buffer, held in the cache while a clause runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lock {
    pub buffer: u32,
    pub line: u32,
}

/// KC0 and KC1.
pub type Locks = [Option<Lock>; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// An `ALU` line, which starts a clause.
    Clause(Locks),
    Alu(Alu),
    Transfer(Transfer),
    Flow(Keyword),
}

/// Where a statement stands in the source. One that was decoded from code has line 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub line: u32,
    pub span: Range<usize>,
}

impl Origin {
    pub fn mark(&self, diagnostic: Diagnostic) -> Diagnostic {
        if self.line == 0 { diagnostic } else { diagnostic.at(self.line, self.span.clone()) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub instruction: Instruction,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub stage: Stage,
    pub lds_bytes: u32,
    pub lds_origin: Origin,
    pub statements: Vec<Statement>,
}

impl Program {
    /// Every register that the text names, with repeats.
    pub fn registers(&self) -> impl Iterator<Item = Register> {
        let in_alu = self.alu().flat_map(Alu::registers);
        let transfers =
            self.statements.iter().filter_map(|statement| match &statement.instruction {
                Instruction::Transfer(transfer) => Some(transfer),
                _ => None,
            });
        in_alu.chain(transfers.flat_map(Transfer::registers))
    }

    pub fn alu(&self) -> impl Iterator<Item = &Alu> {
        self.statements.iter().filter_map(|statement| match &statement.instruction {
            Instruction::Alu(alu) => Some(alu),
            _ => None,
        })
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.line * CONSTANTS_PER_LINE;
        write!(out, "CB{}:{first}-{}", self.buffer, first + 2 * CONSTANTS_PER_LINE)
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Instruction::Clause([None, None]) => out.write_str("ALU"),
            Instruction::Clause([Some(first), None]) => write!(out, "ALU KC0[{first}]"),
            Instruction::Clause([None, Some(second)]) => write!(out, "ALU KC1[{second}]"),
            Instruction::Clause([Some(first), Some(second)]) => {
                write!(out, "ALU KC0[{first}], KC1[{second}]")
            }
            Instruction::Alu(alu) => alu.fmt(out),
            Instruction::Transfer(transfer) => transfer.fmt(out),
            Instruction::Flow(keyword) => out.write_str(keyword.name()),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Keyword::{Else, EndIf, EndLoop, If, Loop};
        writeln!(out, ".stage {}", self.stage.name())?;
        if self.lds_bytes > 0 {
            writeln!(out, ".lds {}", self.lds_bytes)?;
        }
        let (mut depth, mut after_alu) = (0_usize, false);
        for Statement { instruction, .. } in &self.statements {
            if matches!(instruction, Instruction::Flow(Else | EndIf | EndLoop)) {
                depth = depth.saturating_sub(1);
            }
            if after_alu || *instruction != Instruction::Clause([None, None]) {
                writeln!(out, "{:1$}{instruction}", "", 2 * depth)?;
            }
            depth += usize::from(matches!(instruction, Instruction::Flow(If | Else | Loop)));
            after_alu = matches!(instruction, Instruction::Alu(_));
        }
        Ok(())
    }
}
