//! A wave's registers as umr, rocgdb and the ROCr debug agent print them.

use super::readers::{Found, Input, not_used};
use crate::diagnostic::{Diagnostic, Severity};
use crate::kinds;
use crate::limits::text::{self as limits, OPERANDS};
use crate::register::{Register, wave};
use crate::target::{self, Cap, Gpu};
use crate::text;

const PREFIX: &str = "SQ_WAVE_";
/// These are also everyday words, so one of them alone is no evidence.
const COMMON_NAMES: [&str; 2] = ["MODE", "STATUS"];

type Values = Vec<(&'static Register, u32)>;

#[derive(Default)]
struct Dump {
    waves: Vec<Values>,
    /// The names of a wave's other registers, which have no fields to explain.
    others: Vec<String>,
    has_sure_name: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

/// Debuggers print hex, with `0x` or as eight digits.
fn value_of(word: &str, may_be_decimal: bool) -> Option<u32> {
    let word = word.trim_end_matches('.');
    if word.len() == 8 || word.starts_with("0x") || word.starts_with("0X") {
        return text::hex_number(word);
    }
    text::number(word).filter(|_| may_be_decimal)
}

impl Dump {
    fn read_line(&mut self, line: &str) {
        let mut words = line.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let Some(&next) = words.peek().filter(|_| word.len() < 64) else { continue };
            let upper = word.to_ascii_uppercase();
            let full = upper.split_once(PREFIX).map(|(_, name)| name);
            let name =
                full.unwrap_or(upper.trim_start_matches("WAVE_").trim_start_matches("HW_REG_"));
            // With a dot, umr names one field of a register that it has printed whole.
            let Some(value) = value_of(next, full.is_some()).filter(|_| !name.contains('.')) else {
                continue;
            };
            match wave::REGISTERS.iter().find(|register| wave::short_name(register) == name) {
                Some(register) => {
                    self.has_sure_name |= full.is_some() || !COMMON_NAMES.contains(&name);
                    let heads_its_fields = line[text::span_in(line, word).end..].starts_with('[');
                    self.add(register, value, heads_its_fields);
                }
                None if full.is_some()
                    && self.others.len() < 32
                    && !self.others.iter().any(|it| it == name) =>
                {
                    self.others.push(name.to_owned());
                }
                None => {}
            }
        }
    }

    /// A register that comes again starts the next wave, unless it only heads a list of its fields.
    fn add(&mut self, register: &'static Register, value: u32, may_repeat: bool) {
        match self.waves.last_mut() {
            Some(last) if may_repeat && last.contains(&(register, value)) => {}
            Some(last) if last.iter().all(|&(known, _)| known != register) => {
                last.push((register, value))
            }
            _ => self.waves.push(vec![(register, value)]),
        }
    }

    fn lacking(&self, gpu: &Gpu) -> Vec<&'static str> {
        let is_there =
            |register: &Register| self.waves.iter().flatten().any(|&(it, _)| it == register);
        let absent =
            wave::REGISTERS.iter().filter(|register| !gpu.has(register.on) && is_there(register));
        absent.map(|register| wave::short_name(register)).collect()
    }

    /// A dump seldom names its GPU, but its registers tell the generation.
    fn mismatch(&self, gpu: &Gpu) -> Option<Diagnostic> {
        let lacking = Some(self.lacking(gpu)).filter(|lacking| !lacking.is_empty())?;
        let message = format!(
            "{} has no {}, so this is from another GPU",
            gpu.name,
            text::list(&lacking, "or")
        );
        let error = Diagnostic::error("unknown-register", message);
        let fitting = Gpu::one_per_family().filter(|gpu| self.lacking(gpu).is_empty());
        Some(match fitting.map(|gpu| gpu.family.tag).reduce(Cap::or) {
            Some(on) => error.help(format!("it fits {}", target::describe(on))),
            None => error,
        })
    }
}

/// Each wave becomes a document.
pub fn read(input: &Input) -> Found {
    let mut dump = Dump::default();
    for line in input.text.lines().filter(|_| input.wants(&kinds::wave::KIND)) {
        dump.read_line(line);
        if dump.waves.len() > OPERANDS && dump.has_sure_name {
            return Err(limits::exceeded("waves in one text", OPERANDS));
        }
    }
    if !dump.has_sure_name && dump.waves.iter().all(|values| values.len() < 2) {
        return Ok(Vec::new());
    }
    let mut documents = Vec::new();
    for values in &dump.waves {
        documents.push(kinds::wave::document(input.target, values)?);
    }
    documents.retain(|document| !document.bytes().is_empty());
    let mut notes = Vec::new();
    match dump.mismatch(input.target.gpu) {
        Some(error) if documents.is_empty() => return Err(error),
        Some(error) => notes.push(Diagnostic { severity: Severity::Warning, ..error }),
        None => {}
    }
    let others = dump.others.iter().map(String::as_str);
    notes.extend(not_used(others, "as they have no table of fields here"));
    let how = format!("the registers of {}", text::count(documents.len() as u32, "wave"));
    Ok(vec![input.reading(how, documents, notes)?])
}
