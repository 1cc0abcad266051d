//! Code as text that assembles back to it, with labels where it branches.

use super::decode::Undecoded;
use super::instruction::Instruction;
use super::parse::Assembler;
use super::place::Words;
use super::print::{push_hex, push_padded_hex};
use super::set::InstructionSet;

/// Compiled code repeats itself so much that this many lines are nearly all that a library has.
const REMEMBERED_BITS: u32 = 15;
const COMMENT_COLUMN: usize = 60;

#[derive(Clone, Default)]
struct Remembered {
    words: Words,
    text: String,
    is_exact: bool,
}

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
    assembler: Assembler,
    remembered: Vec<Remembered>,
    data: String,
}

impl Line<'_> {
    /// Why it is data, or why its text cannot stand for it.
    pub fn remark(&self, set: &'static InstructionSet) -> Option<String> {
        match (&self.decoded, self.is_exact) {
            (Err(undecoded), _) => Some(set.why_not(undecoded, self.bytes)),
            (Ok(_), true) => None,
            (Ok(_), false) => Some(match Assembler::new(set).line(self.text) {
                Ok(_) => "its text assembles to other bits".to_owned(),
                Err(error) => format!("its text does not assemble: {}", error.message),
            }),
        }
    }
}

impl Lister {
    /// `code_bytes` is about how much it will list.
    pub fn new(set: &'static InstructionSet, code_bytes: usize) -> Lister {
        let lines = (code_bytes / 4).clamp(1, 1 << REMEMBERED_BITS).next_power_of_two();
        Lister {
            assembler: Assembler::new(set),
            remembered: vec![Remembered::default(); lines],
            data: String::new(),
        }
    }

    pub fn set(&self) -> &'static InstructionSet {
        self.assembler.set
    }

    /// Text is printed, and assembled again to be sure of it, only for words not seen lately.
    fn recall(&mut self, instruction: &Instruction) -> &Remembered {
        let mix =
            |hash: u64, word: &u32| (hash ^ u64::from(*word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let index =
            (instruction.words().iter().fold(0, mix) >> 40) as usize & (self.remembered.len() - 1);
        let line = &mut self.remembered[index];
        if line.words != instruction.words || line.text.is_empty() {
            line.words = instruction.words;
            line.text.clear();
            instruction.write(&mut line.text);
            let again = self.assembler.line(&line.text);
            line.is_exact = again.is_ok_and(|again| {
                again.words() == instruction.words() && again.reported_by_llvm().is_none()
            });
        }
        line
    }

    pub fn each(&mut self, code: &[u8], mut take: impl FnMut(Line)) {
        for (offset, decoded) in self.set().walk(code) {
            let bytes =
                &code[offset..][..decoded.as_ref().map_or_else(|it| it.size, Instruction::size)];
            let (text, is_exact) = match &decoded {
                Ok(instruction) => {
                    let line = self.recall(instruction);
                    (line.text.as_str(), line.is_exact)
                }
                Err(_) => {
                    self.data.clear();
                    write_data(bytes, &mut self.data);
                    (self.data.as_str(), true)
                }
            };
            take(Line { offset, bytes, decoded, text, is_exact });
        }
    }

    /// For each word and for the end, whether a branch goes there and an instruction starts there.
    fn labels(&self, code: &[u8]) -> Vec<bool> {
        let mut is_start = vec![false; code.len() / 4 + 1];
        let mut targets = Vec::new();
        for (offset, decoded) in self.set().walk(code) {
            is_start[offset / 4] = true;
            targets.extend(decoded.ok().and_then(|instruction| instruction.target(offset as i64)));
        }
        is_start[code.len() / 4] = code.len().is_multiple_of(4);
        let mut labels = vec![false; is_start.len()];
        for word in targets.into_iter().filter_map(|target| usize::try_from(target / 4).ok()) {
            if is_start.get(word) == Some(&true) {
                labels[word] = true;
            }
        }
        labels
    }

    /// A label is named for its offset plus `base`, so that those of a file's functions differ.
    /// With `shows_words`, a comment gives each line's offset and words.
    pub fn write(&mut self, code: &[u8], base: u64, shows_words: bool, out: &mut String) {
        let (labels, set) = (self.labels(code), self.set());
        let push_label = |out: &mut String, offset: usize| {
            let address = base.wrapping_add(offset as u64);
            // A label at the end is not the next function's first.
            out.push_str(if offset == code.len() { ".Lend" } else { ".L" });
            push_padded_hex(out, address, (address | 1).ilog2() / 4 + 1);
        };
        let has_label = |offset: i64| {
            usize::try_from(offset).ok().filter(|at| labels.get(at / 4) == Some(&true))
        };
        self.each(code, |line| {
            if labels[line.offset / 4] {
                push_label(out, line.offset);
                out.push_str(":\n");
            }
            let start = out.len();
            out.push_str("    ");
            let target = line.decoded.ok().and_then(|it| has_label(it.target(line.offset as i64)?));
            match target.and_then(|target| Some((target, line.text.rsplit_once(' ')?.0))) {
                _ if !line.is_exact => write_data(line.bytes, out),
                Some((target, before)) => {
                    out.extend([before, " "]);
                    push_label(out, target);
                }
                None => out.push_str(line.text),
            }
            write_comment(&line, set, shows_words, start, out);
            out.push('\n');
        });
        if labels[code.len() / 4] && code.len().is_multiple_of(4) {
            push_label(out, code.len());
            out.push_str(":\n");
        }
    }
}

fn write_comment(
    line: &Line,
    set: &'static InstructionSet,
    shows_words: bool,
    start: usize,
    out: &mut String,
) {
    const SPACES: &str = "                                                            ";
    let is_plain = line.is_exact && line.decoded.is_ok();
    if is_plain && !shows_words {
        return;
    }
    out.push_str(&SPACES[..COMMENT_COLUMN.saturating_sub(out.len() - start)]);
    out.push_str(" ; ");
    if shows_words {
        push_padded_hex(out, line.offset as u64, (line.offset | 0xffff).ilog2() / 4 + 1);
        out.push(':');
    }
    if is_plain {
        for word in line.bytes.as_chunks().0 {
            out.push(' ');
            push_padded_hex(out, u32::from_le_bytes(*word).into(), 8);
        }
        return;
    }
    out.extend(shows_words.then_some(' '));
    out.extend(line.decoded.is_ok().then(|| format!("{}: ", line.text)));
    out.extend(line.remark(set));
}

fn write_data(bytes: &[u8], out: &mut String) {
    let (words, rest) = bytes.as_chunks();
    out.push_str(if rest.is_empty() { ".long " } else { ".byte " });
    if rest.is_empty() {
        for word in words {
            out.push_str("0x");
            push_padded_hex(out, u32::from_le_bytes(*word).into(), 8);
            out.push_str(", ");
        }
    } else {
        for &byte in bytes {
            push_hex(out, byte.into());
            out.push_str(", ");
        }
    }
    out.truncate(out.len() - 2);
}
