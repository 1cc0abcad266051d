//! From text to a program. The language is described in `docs/r600.md`.

mod alu;
mod highlight;
mod pieces;
mod transfer;

pub use highlight::marks;

use pieces::{Parsed, available, eat, expect, finish, is_word, number};

use super::format::control::{alu_word0, alu_word1};
use super::opcode::Opcode;
use super::program::{
    CONSTANTS_PER_LINE, Instruction, Keyword, Lock, Locks, Origin, Program, STAGES, Statement,
};
use crate::diagnostic::{self, Diagnostic};
use crate::kinds::config::Stage;
use crate::limits::r600::{ERRORS, SOURCE_BYTES, STATEMENTS};
use crate::limits::text::exceeded;
use crate::target::Gpu;
use crate::text::{self, Cursor};

pub fn parse(gpu: &Gpu, source: &str) -> Result<Program, Vec<Diagnostic>> {
    if source.len() > SOURCE_BYTES {
        return Err(vec![exceeded("bytes of R600 source", SOURCE_BYTES)]);
    }
    if source.contains('\0') {
        let error =
            Diagnostic::error("not-text", "the source holds NUL bytes, so it is not UTF-8 text");
        return Err(vec![error.help("save it as UTF-8; if it is machine code, disassemble it")]);
    }
    let (mut program, mut errors) = (Program::default(), Vec::new());
    let mut directives = Directives::default();
    // A line is seldom shorter than this, and growing the list would copy it.
    program.statements.reserve((source.len() / 16).min(STATEMENTS));
    let source = text::with_line_feeds(source);
    for (line, number) in source.split('\n').zip(1..) {
        let span = text::span_in(&source, line.trim_end());
        let mut cursor = Cursor::new(&source[..span.end]);
        cursor.at = cursor.at.max(span.start);
        if cursor.is_done() {
            continue;
        }
        let start = cursor.at;
        let outcome = if cursor.eat(".") {
            directives.read(&mut cursor, number, &mut program)
        } else {
            instruction(gpu, &mut cursor).map(|instruction| {
                let origin = Origin { line: number, span: cursor.taken_since(start) };
                program.statements.push(Statement { instruction, origin });
            })
        };
        errors.extend(outcome.err());
        if program.statements.len() > STATEMENTS {
            errors.push(exceeded("statements", STATEMENTS));
            break;
        }
        if errors.len() >= ERRORS {
            break;
        }
    }
    diagnostic::number_lines(&mut errors, &source);
    if errors.is_empty() { Ok(program) } else { Err(errors) }
}

/// The rest of the line, as a place in the source.
fn origin(cursor: &Cursor, line: u32) -> Origin {
    Origin { line, span: text::span_in(cursor.text, cursor.clone().tail()) }
}

#[derive(Default)]
struct Directives {
    stage: Option<Stage>,
    lds_bytes: Option<u32>,
}

impl Directives {
    fn read(&mut self, cursor: &mut Cursor, line: u32, program: &mut Program) -> Parsed<()> {
        let whole = origin(cursor, line);
        let contradicts = if eat(cursor, "stage") {
            let stage = STAGES.into_iter().find(|stage| eat(cursor, stage.name()));
            program.stage =
                stage.ok_or_else(|| cursor.unexpected("compute, pixel, vertex or geometry"))?;
            self.stage.replace(program.stage).is_some_and(|earlier| earlier != program.stage)
        } else if eat(cursor, "lds") {
            program.lds_origin = origin(cursor, line);
            program.lds_bytes = number(cursor, "the LDS size", 0, u32::MAX.into())? as u32;
            self.lds_bytes
                .replace(program.lds_bytes)
                .is_some_and(|earlier| earlier != program.lds_bytes)
        } else {
            let name = format!(".{}", cursor.take_while(is_word));
            let message = format!("unknown directive {}", text::quote(&name));
            let help = text::did_you_mean(&name, [".stage", ".lds"]);
            return Err((cursor.error_since(whole.span.start - 1, "unknown-directive", message))
                .help(help.unwrap_or("the directives are `.stage` and `.lds`".into())));
        };
        if contradicts {
            let error =
                Diagnostic::error("repeated-directive", "an earlier line gives this another value");
            return Err(whole.mark(error.help("keep only one of the two")));
        }
        finish(cursor)
    }
}

fn instruction(gpu: &Gpu, cursor: &mut Cursor) -> Parsed<Instruction> {
    let start = cursor.position();
    let word = cursor.take_while(is_word);
    if word.is_empty() {
        return Err(cursor.unexpected("an instruction").help("a comment starts with `;`"));
    }
    let (stem, saturated) = match word.split_at_checked(word.len().saturating_sub(4)) {
        Some((stem, suffix)) if suffix.eq_ignore_ascii_case("_SAT") => (stem, true),
        _ => (word, false),
    };
    let keyword = Keyword::ALL.into_iter().find(|k| k.name().eq_ignore_ascii_case(word));
    let instruction = if let Some(keyword) = keyword {
        Instruction::Flow(keyword)
    } else if let Some(opcode) = Opcode::named(stem) {
        available(gpu, opcode.name, opcode.on, cursor, start)?;
        Instruction::Alu(alu::parse(gpu, cursor, opcode, saturated.then_some(start))?)
    } else if word.eq_ignore_ascii_case("ALU") {
        Instruction::Clause(locks(cursor)?)
    } else {
        Instruction::Transfer(transfer::parse(gpu, cursor, word, start)?)
    };
    finish(cursor)?;
    Ok(instruction)
}

fn locks(cursor: &mut Cursor) -> Parsed<Locks> {
    let example = |error: Diagnostic| match error.help {
        Some(_) => error,
        None => error.help("write it like `ALU KC0[CB0:0-32], KC1[CB1:32-64]`"),
    };
    let mut locks = [None; 2];
    for (lock, name) in locks.iter_mut().zip(["KC0[", "KC1["]) {
        if eat(cursor, name) && !cursor.eat("]") {
            *lock = Some(one_lock(cursor).map_err(example)?);
        }
        cursor.eat(",");
    }
    finish(cursor).map_err(example)?;
    Ok(locks)
}

fn one_lock(cursor: &mut Cursor) -> Parsed<Lock> {
    let per_line = i64::from(CONSTANTS_PER_LINE);
    expect(cursor, "CB")?;
    let buffer = number(cursor, "the buffer", 0, alu_word0::KCACHE_BANK0.field.max().into())?;
    cursor.expect(":")?;
    let start = cursor.position();
    let first = number(
        cursor,
        "the first constant",
        0,
        per_line * i64::from(alu_word1::KCACHE_ADDR0.field.max()),
    )?;
    cursor.expect("-")?;
    let end = number(cursor, "the end", 0, u32::MAX.into())?;
    let line = first / per_line;
    if (first, end) != (line * per_line, (line + 2) * per_line) {
        let message = "a lock covers 32 constants, starting at a multiple of 16";
        let help = format!("write `{}-{}`", line * per_line, (line + 2) * per_line);
        return Err(cursor.error_since(start, "bad-lock", message).help(help));
    }
    cursor.expect("]")?;
    Ok(Lock { buffer: buffer as u32, line: line as u32 })
}
