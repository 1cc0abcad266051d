//! From text to a program. The language is described in `docs/r600.md`.

mod alu;
mod cursor;
mod highlight;
mod transfer;

pub use highlight::marks;

use cursor::{Cursor, Parsed};

use super::format::control::{alu_word0, alu_word1};
use super::opcode::{OPCODES, Opcode};
use super::program::{
    CONSTANTS_PER_LINE, Instruction, Keyword, Lock, Locks, Program, STAGES, Statement,
};
use super::transfer::FORMS;
use crate::diagnostic::Diagnostic;
use crate::kinds::config::Stage;
use crate::limits::r600::{ERRORS, SOURCE_BYTES, STATEMENTS};
use crate::limits::text::exceeded;
use crate::target::{self, Cap, Gpu};
use crate::text;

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
    for mut cursor in lines(source).filter(|cursor| !cursor.is_done()) {
        let origin = cursor.origin();
        let outcome = if cursor.eat(".") {
            directives.read(&mut cursor, &mut program)
        } else {
            instruction(gpu, &mut cursor)
                .map(|instruction| program.statements.push(Statement { instruction, origin }))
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
    if errors.is_empty() { Ok(program) } else { Err(errors) }
}

/// Each line, without its comment.
fn lines(source: &str) -> impl Iterator<Item = Cursor<'_>> {
    let text = source.trim_start_matches('\u{feff}');
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let has_comments = text.contains(';') || text.contains("//");
    let mut offset = source.len() - text.len();
    text.split(line_end).zip(1..).map(move |(line, number)| {
        let start = offset;
        offset += line.len() + 1;
        Cursor::new(number, start, if has_comments { &line[..comment_start(line)] } else { line })
    })
}

fn comment_start(line: &str) -> usize {
    let bytes = line.as_bytes();
    let starts =
        |at: usize| bytes[at] == b';' || (bytes[at] == b'/' && bytes.get(at + 1) == Some(&b'/'));
    // A pass with no early exit is vectorized, and most lines have no comment.
    let may_have_one =
        bytes.iter().fold(false, |found, &byte| found | (byte == b';') | (byte == b'/'));
    may_have_one.then(|| (0..bytes.len()).find(|&at| starts(at))).flatten().unwrap_or(line.len())
}

#[derive(Default)]
struct Directives {
    stage: Option<Stage>,
    lds_bytes: Option<u32>,
}

impl Directives {
    fn read(&mut self, cursor: &mut Cursor, program: &mut Program) -> Parsed<()> {
        let origin = cursor.origin();
        let contradicts = if cursor.eat("stage") {
            let stage = STAGES.into_iter().find(|stage| cursor.eat(stage.name()));
            program.stage =
                stage.ok_or_else(|| cursor.expected("compute, pixel, vertex or geometry"))?;
            self.stage.replace(program.stage).is_some_and(|earlier| earlier != program.stage)
        } else if cursor.eat("lds") {
            program.lds_origin = cursor.origin();
            program.lds_bytes = cursor.number("the LDS size", 0, u32::MAX.into())? as u32;
            self.lds_bytes
                .replace(program.lds_bytes)
                .is_some_and(|earlier| earlier != program.lds_bytes)
        } else {
            let name = format!(".{}", cursor.word());
            let message = format!("unknown directive {}", text::quote(&name));
            let help = text::did_you_mean(&name, [".stage", ".lds"]);
            return Err((cursor.error_since(origin.span.start - 1, "unknown-directive", message))
                .help(help.unwrap_or("the directives are `.stage` and `.lds`".into())));
        };
        if contradicts {
            let error =
                Diagnostic::error("repeated-directive", "an earlier line gives this another value");
            return Err(origin.mark(error.help("keep only one of the two")));
        }
        cursor.finish()
    }
}

fn instruction(gpu: &Gpu, cursor: &mut Cursor) -> Parsed<Instruction> {
    let start = *cursor;
    let word = cursor.word();
    if word.is_empty() {
        return Err(start.expected("an instruction").help("a comment starts with `;`"));
    }
    let (stem, saturated) = match word.split_at_checked(word.len().saturating_sub(4)) {
        Some((stem, suffix)) if suffix.eq_ignore_ascii_case("_SAT") => (stem, true),
        _ => (word, false),
    };
    let keyword = Keyword::ALL.into_iter().find(|k| k.name().eq_ignore_ascii_case(word));
    let instruction = if let Some(keyword) = keyword {
        Instruction::Flow(keyword)
    } else if let Some(opcode) = Opcode::named(stem) {
        available(gpu, opcode.name, opcode.on, cursor, start.position())?;
        Instruction::Alu(alu::parse(gpu, cursor, opcode, saturated.then_some(start.position()))?)
    } else if word.eq_ignore_ascii_case("ALU") {
        Instruction::Clause(locks(cursor)?)
    } else {
        Instruction::Transfer(transfer::parse(gpu, cursor, word, start.position())?)
    };
    cursor.finish()?;
    Ok(instruction)
}

/// Refuses an opcode or register that the processor lacks.
fn available(
    gpu: &Gpu,
    name: impl std::fmt::Display,
    on: Cap,
    cursor: &Cursor,
    start: usize,
) -> Parsed<()> {
    if gpu.has(on) {
        return Ok(());
    }
    Err((cursor.error_since(start, "not-on-this-gpu", format!("{} has no `{name}`", gpu.name)))
        .help(format!("it exists on {}", target::describe(on))))
}

/// What to try instead of an unknown instruction.
fn suggestion(name: &str) -> String {
    const GENERATED: [&str; 13] = [
        "JUMP",
        "POP",
        "PUSH",
        "TEX",
        "VTX",
        "CF_END",
        "PAD",
        "CALL_FS",
        "END_LOOP",
        "LOOP_BREAK",
        "LOOP_START_DX10",
        "ALU_PUSH_BEFORE",
        "ALU_POP_AFTER",
    ];
    if GENERATED.iter().any(|generated| generated.eq_ignore_ascii_case(name)) {
        return "the finalizer writes that; source has IF, ELSE, ENDIF, LOOP, ENDLOOP, BREAK and CONTINUE".into();
    }
    let known = (OPCODES.iter().map(|opcode| opcode.name))
        .chain(FORMS.iter().map(|form| form.name))
        .chain(Keyword::ALL.map(Keyword::name));
    text::did_you_mean(name, known)
        .unwrap_or("names are as in llc's listing, such as `MULADD_IEEE`".into())
}

fn locks(cursor: &mut Cursor) -> Parsed<Locks> {
    let example = |error: Diagnostic| match error.help {
        Some(_) => error,
        None => error.help("write it like `ALU KC0[CB0:0-32], KC1[CB1:32-64]`"),
    };
    let mut locks = [None; 2];
    for (lock, name) in locks.iter_mut().zip(["KC0[", "KC1["]) {
        if cursor.eat(name) && !cursor.eat("]") {
            *lock = Some(one_lock(cursor).map_err(example)?);
        }
        cursor.eat(",");
    }
    cursor.finish().map_err(example)?;
    Ok(locks)
}

fn one_lock(cursor: &mut Cursor) -> Parsed<Lock> {
    let per_line = i64::from(CONSTANTS_PER_LINE);
    cursor.expect("CB")?;
    let buffer = cursor.number("the buffer", 0, alu_word0::KCACHE_BANK0.field.max().into())?;
    cursor.expect(":")?;
    let start = cursor.position();
    let first = cursor.number(
        "the first constant",
        0,
        per_line * i64::from(alu_word1::KCACHE_ADDR0.field.max()),
    )?;
    cursor.expect("-")?;
    let end = cursor.number("the end", 0, u32::MAX.into())?;
    let line = first / per_line;
    if (first, end) != (line * per_line, (line + 2) * per_line) {
        let message = "a lock covers 32 constants, starting at a multiple of 16";
        let help = format!("write `{}-{}`", line * per_line, (line + 2) * per_line);
        return Err(cursor.error_since(start, "bad-lock", message).help(help));
    }
    cursor.expect("]")?;
    Ok(Lock { buffer: buffer as u32, line: line as u32 })
}
