//! Code as text that assembles back to it, with labels where it branches.

use super::decode::Undecoded;
use super::instruction::Instruction;
use super::memory::{Known, Memory, write_data};
use super::parse::Assembler;
use super::place::bit;
use super::print::push_padded_hex;
use super::set::InstructionSet;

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
    /// For each word and for the end, whether it has a label.
    labels: Vec<bool>,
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

impl Known {
    fn line<'a>(&'a self, code: &'a [u8], offset: usize) -> Line<'a> {
        let (bytes, text) = (&code[offset..][..self.size()], self.text());
        Line { offset, bytes, decoded: self.decoded, text, is_exact: self.is_exact }
    }
}

impl Lister {
    /// `code_bytes` is about how much it will list.
    pub fn new(set: &'static InstructionSet, code_bytes: usize) -> Lister {
        Lister { memory: Memory::new(set, code_bytes / 4), labels: Vec::new() }
    }

    pub fn set(&self) -> &'static InstructionSet {
        self.memory.set()
    }

    pub fn each(&mut self, code: &[u8], mut take: impl FnMut(Line)) {
        self.memory.walk(code, |offset, known| take(known.line(code, offset)));
    }

    /// A label stands where a branch goes, if an instruction starts there.
    fn find_labels(&mut self, code: &[u8]) {
        let mut is_start = vec![false; code.len() / 4 + 1];
        let mut targets = Vec::new();
        self.memory.walk(code, |offset, known| {
            is_start[offset / 4] = true;
            targets.extend(known.target(offset));
        });
        is_start[code.len() / 4] = code.len().is_multiple_of(4);
        self.labels.clear();
        self.labels.resize(is_start.len(), false);
        for word in targets.into_iter().map(|target| target / 4) {
            if is_start.get(word) == Some(&true) {
                self.labels[word] = true;
            }
        }
    }

    /// A label is named for its offset plus `base`, so that those of a file's functions differ.
    /// With `shows_words`, a comment gives each line's offset and words.
    pub fn write(&mut self, code: &[u8], base: u64, shows_words: bool, out: &mut String) {
        self.find_labels(code);
        let (labels, set) = (&self.labels, self.set());
        let push_label = |out: &mut String, offset: usize| {
            let address = base.wrapping_add(offset as u64);
            // A label at the end is not the next function's first.
            out.push_str(if offset == code.len() { ".Lend" } else { ".L" });
            push_padded_hex(out, address, (address | 1).ilog2() / 4 + 1);
        };
        self.memory.walk(code, |offset, known| {
            if labels[offset / 4] {
                push_label(out, offset);
                out.push_str(":\n");
            }
            let start = out.len();
            out.push_str("    ");
            let target =
                known.target(offset).filter(|target| labels.get(target / 4) == Some(&true));
            match target.and_then(|target| Some((target, known.text().rsplit_once(' ')?.0))) {
                _ if !known.is_exact => write_data(&code[offset..][..known.size()], out),
                Some((target, before)) => {
                    out.extend([before, " "]);
                    push_label(out, target);
                }
                None => out.push_str(known.text()),
            }
            let is_plain = known.is_exact && known.decoded.is_ok();
            if shows_words || !is_plain {
                open_comment(start, shows_words.then_some(offset), out);
                match is_plain {
                    true => out.push_str(known.words()),
                    false => write_remark(&known.line(code, offset), set, out),
                }
            }
            out.push('\n');
        });
        if labels[code.len() / 4] {
            push_label(out, code.len());
            out.push_str(":\n");
        }
    }
}

/// `start` is where the line began.
fn open_comment(start: usize, offset: Option<usize>, out: &mut String) {
    const MARGIN: &str = "                                                             ;";
    out.push_str(&MARGIN[(out.len() - start).min(MARGIN.len() - 2)..]);
    if let Some(offset) = offset {
        out.push(' ');
        push_padded_hex(out, offset as u64, (offset | 0xffff).ilog2() / 4 + 1);
        out.push(':');
    }
}

fn write_remark(line: &Line, set: &'static InstructionSet, out: &mut String) {
    out.push(' ');
    out.extend(line.decoded.is_ok().then(|| format!("{}: ", line.text)));
    out.extend(line.remark(set));
}
