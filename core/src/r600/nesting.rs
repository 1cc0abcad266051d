//! Checks that blocks balance, so that the finalizer need not.

use super::program::{Instruction, Keyword, Origin, Program};
use crate::diagnostic::Diagnostic;
use crate::limits::r600::NESTING;
use crate::limits::text::exceeded;

pub fn check(program: &Program) -> Result<(), Diagnostic> {
    use Keyword::*;
    let mut open: Vec<(Keyword, &Origin)> = Vec::new();
    let mut after_alu = false;
    for statement in &program.statements {
        let origin = &statement.origin;
        let Instruction::Flow(keyword) = statement.instruction else {
            after_alu = matches!(statement.instruction, Instruction::Alu(_));
            continue;
        };
        match (keyword, open.last().copied()) {
            (If, _) if !after_alu => return Err(origin.mark(no_condition())),
            (If | Loop, _) if open.len() == NESTING => {
                return Err(origin.mark(exceeded("nested blocks", NESTING)));
            }
            (If | Loop, _) => open.push((keyword, origin)),
            (Else, Some((If, _))) => {
                open.pop();
                open.push((Else, origin));
            }
            (EndIf, Some((If | Else, _))) | (EndLoop, Some((Loop, _))) => drop(open.pop()),
            (Else | EndIf | EndLoop, innermost) => {
                return Err(origin.mark(mismatch(keyword, innermost)));
            }
            (Break | Continue, _) if open.iter().any(|(block, _)| *block == Loop) => {}
            (Break | Continue, _) => {
                let error = Diagnostic::error(
                    "outside-loop",
                    format!("{} is not inside a loop", keyword.name()),
                );
                return Err(
                    origin.mark(error.help("put it between LOOP and ENDLOOP, or remove it"))
                );
            }
        }
        after_alu = false;
    }
    open.pop().map_or(Ok(()), |(block, origin)| {
        let error =
            Diagnostic::error("unbalanced-block", format!("this {} is never closed", block.name()));
        Err(origin.mark(error.help(format!("add an {}", closer(block).name()))))
    })
}

fn closer(block: Keyword) -> Keyword {
    if block == Keyword::Loop { Keyword::EndLoop } else { Keyword::EndIf }
}

fn no_condition() -> Diagnostic {
    Diagnostic::error("if-without-clause", "IF needs an ALU clause directly before it, to push the stack and choose the threads")
        .help("put a comparison above it, such as `PRED_SETGT * ExecMask,PredicateBit (MASKED), T0.X, 0.0`")
}

fn mismatch(keyword: Keyword, innermost: Option<(Keyword, &Origin)>) -> Diagnostic {
    let name = keyword.name();
    let Some((block, origin)) = innermost else {
        let opener = if keyword == Keyword::EndLoop { "LOOP" } else { "IF" };
        return Diagnostic::error("unbalanced-block", format!("{name} has no {opener} before it"))
            .help(format!("add the {opener}, or remove this line"));
    };
    let place = if origin.line == 0 { String::new() } else { format!(" on line {}", origin.line) };
    Diagnostic::error(
        "unbalanced-block",
        format!("{name} does not match the {}{place}", block.name()),
    )
    .help(format!("close that block first, with {}", closer(block).name()))
}
