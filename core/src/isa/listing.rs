//! Code as text that assembles back to it, with labels where it branches.

use super::decode::Undecoded;
use super::instruction::Instruction;
use super::memory::{Known, Memory, Sort, write_data};
use super::parse::Assembler;
use super::place::bit;
use super::set::InstructionSet;
use crate::text::push_hex_digits;

/// One instruction, or the bytes that are none.
pub struct Line<'a> {
    pub offset: usize,
    pub bytes: &'a [u8],
    pub decoded: Result<Instruction, Undecoded>,
    /// As llvm-mc prints it, with a branch's operand as a number. For other bytes, a `.long`.
    pub text: &'a str,
    /// Whether the text assembles to these bytes.
    pub is_exact: bool,
}

pub struct Lister {
    memory: Memory,
}

impl Line<'_> {
    /// Why it is data, or why its text cannot stand for it.
    pub fn remark(&self, set: &'static InstructionSet) -> Option<String> {
        match (&self.decoded, self.is_exact) {
            (Err(undecoded), _) => Some(set.why_not(undecoded, self.bytes)),
            (Ok(_), true) => None,
            (Ok(own), false) => Some(match Assembler::new(set).line(self.text) {
                Ok(again) => difference(own, &again),
                Err(error) => format!("its text does not assemble: {}", error.message),
            }),
        }
    }
}

fn difference(own: &Instruction, again: &Instruction) -> String {
    let differs = |at| bit(&own.words, at) != bit(&again.words, at);
    let layout = own.opcode.layout().filter(|_| own.length == again.length);
    match layout.and_then(|it| it.fields.iter().find(|(_, place)| place.bits().any(differs))) {
        _ if own.words() == again.words() => "llvm-mc refuses its text".to_owned(),
        Some((name, _)) => format!("its text assembles to another {name}"),
        None => "its text assembles to other bits".to_owned(),
    }
}

impl Lister {
    /// `code_bytes` is about how much it will list.
    pub fn new(set: &'static InstructionSet, code_bytes: usize) -> Lister {
        Lister { memory: Memory::new(set, code_bytes / 4) }
    }

    pub fn set(&self) -> &'static InstructionSet {
        self.memory.set()
    }

    pub fn each(&mut self, code: &[u8], mut take: impl FnMut(Line)) {
        let all = self.memory.read(code);
        for (offset, known) in with_offsets(&all) {
            take(self.line(code, offset, known));
        }
    }

    fn line<'a>(&'a self, code: &'a [u8], offset: usize, known: &Known) -> Line<'a> {
        Line {
            offset,
            bytes: &code[offset..][..known.size()],
            decoded: self.set().decode(&code[offset..]),
            text: self.memory.text(known),
            is_exact: known.sort != Sort::Inexact,
        }
    }

    /// A label is named for its offset plus `base`, so that those of a file's functions differ.
    /// With `shows_words`, a comment gives each line's offset and words.
    pub fn write(&mut self, code: &[u8], base: u64, shows_words: bool, out: &mut String) {
        let all = self.memory.read(code);
        let labels = find_labels(&all, code.len());
        let has_label = |offset: usize| labels.get(offset / 4) == Some(&true);
        let push_label = |out: &mut String, offset: usize| {
            let address = base.wrapping_add(offset as u64);
            // A label at the end is not the next function's first.
            out.push_str(if offset == code.len() { ".Lend" } else { ".L" });
            push_hex_digits(out, address, 1);
        };
        for (offset, known) in with_offsets(&all) {
            if has_label(offset) {
                push_label(out, offset);
                out.push_str(":\n");
            }
            let start = out.len();
            out.push_str("    ");
            let text = self.memory.text(known);
            let target = known.target(offset).filter(|&target| has_label(target));
            match target.and_then(|target| Some((target, text.rsplit_once(' ')?.0))) {
                _ if known.sort == Sort::Inexact => {
                    write_data(&code[offset..][..known.size()], out)
                }
                Some((target, before)) => {
                    out.extend([before, " "]);
                    push_label(out, target);
                }
                None => out.push_str(text),
            }
            let is_plain = matches!(known.sort, Sort::Exact | Sort::Branch);
            if shows_words || !is_plain {
                open_comment(start, shows_words.then_some(offset), out);
                match is_plain {
                    true => out.push_str(self.memory.words(known)),
                    false => write_remark(&self.line(code, offset, known), self.set(), out),
                }
            }
            out.push('\n');
        }
        if has_label(code.len()) {
            push_label(out, code.len());
            out.push_str(":\n");
        }
    }
}

fn with_offsets(all: &[Known]) -> impl Iterator<Item = (usize, &Known)> {
    all.iter().scan(0, |next, known| {
        let offset = *next;
        *next += known.size();
        Some((offset, known))
    })
}

/// For each word and for the end, whether it has a label: a branch goes there, and a line starts.
fn find_labels(all: &[Known], code_bytes: usize) -> Vec<bool> {
    let mut is_start = vec![false; code_bytes / 4 + 1];
    let mut targets = Vec::new();
    for (offset, known) in with_offsets(all) {
        is_start[offset / 4] = true;
        targets.extend(known.target(offset));
    }
    is_start[code_bytes / 4] = code_bytes.is_multiple_of(4);
    let mut labels = vec![false; is_start.len()];
    for word in targets.into_iter().map(|target| target / 4) {
        if is_start.get(word) == Some(&true) {
            labels[word] = true;
        }
    }
    labels
}

/// `start` is where the line began.
fn open_comment(start: usize, offset: Option<usize>, out: &mut String) {
    const MARGIN: &str = "                                                             ;";
    out.push_str(&MARGIN[(out.len() - start).min(MARGIN.len() - 2)..]);
    if let Some(offset) = offset {
        out.push(' ');
        push_hex_digits(out, offset as u64, 4);
        out.push(':');
    }
}

fn write_remark(line: &Line, set: &'static InstructionSet, out: &mut String) {
    out.push(' ');
    out.extend(line.decoded.is_ok().then(|| format!("{}: ", line.text)));
    out.extend(line.remark(set));
}
