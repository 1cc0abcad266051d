//! A wave's registers as umr, rocgdb and the ROCr debug agent print them.

use super::input::{Found, Input, not_used};
use crate::diagnostic::{Diagnostic, Severity};
use crate::kinds;
use crate::limits::text::{self as limits, OPERANDS};
use crate::register::{Register, wave};
use crate::target::{self, Cap, Gpu};
use crate::text;

const PREFIX: &str = "SQ_WAVE_";
/// These are also everyday words, so one of them alone is no evidence.
const COMMON_NAMES: [&str; 2] = ["MODE", "STATUS"];

const MOST_OTHERS: usize = 32;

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

/// A name, in capitals, that a number follows.
pub struct NamedValue {
    pub name: String,
    pub value: u32,
    /// It is written as debuggers do: in hex, with `0x` or as eight digits.
    is_hex: bool,
    /// `NAME[value]`, which umr puts above a list of fields.
    is_heading: bool,
}

pub fn named_values(line: &str) -> Vec<NamedValue> {
    const LONGEST_NAME: usize = 64;
    let mut found = Vec::new();
    // A header defines such a name as the register's address.
    let words =
        line.split(|c| !is_in_word(c)).filter(|word| !word.is_empty() && !line.starts_with('#'));
    let pairs = words.clone().zip(words.skip(1));
    for (name, digits) in pairs.filter(|(name, _)| name.starts_with(char::is_alphabetic)) {
        let between = &line[text::span_in(line, name).end..text::span_in(line, digits).start];
        let digits = digits.trim_end_matches('.');
        let is_hex = digits.len() == 8 || digits.starts_with("0x") || digits.starts_with("0X");
        let value = if is_hex { text::hex_number(digits) } else { text::number(digits) };
        let is_pair = name.len() < LONGEST_NAME && !between.contains([',', '(', ')', '|', '&']);
        if let Some(value) = value.filter(|_| is_pair) {
            let is_heading = between.starts_with('[');
            found.push(NamedValue { name: name.to_ascii_uppercase(), value, is_hex, is_heading });
        }
    }
    found
}

impl Dump {
    fn take(&mut self, named: &NamedValue) {
        let full = named.name.split_once(PREFIX).map(|(_, name)| name);
        let name = full.unwrap_or(named.name.trim_start_matches("WAVE_"));
        // With a dot, umr names one field of a register that it has printed whole.
        if name.contains('.') || (full.is_none() && !named.is_hex) {
            return;
        }
        let register = wave::DUMPED.iter().find(|register| wave::short_name(register) == name);
        if let Some(register) = register {
            self.has_sure_name |= full.is_some() || !COMMON_NAMES.contains(&name);
            self.add(register, named.value, named.is_heading);
        } else if full.is_some() && self.others.len() < MOST_OTHERS {
            self.others.push(name.to_owned());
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
        for named in named_values(line) {
            dump.take(&named);
        }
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
