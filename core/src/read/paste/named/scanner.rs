//! Finding the value that goes with each register's name.

use super::syntax::*;
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, PAIRS};
use crate::read::paste::input::Input;
use crate::read::paste::register_map;
use crate::register::{self, Register, fields};
use crate::target::Gpu;
use crate::text;

/// Most names have a value, so this is well above what a text within the limit on pairs has.
const MOST_NAMES: usize = 4 * PAIRS;
/// How far before a name its line is looked at.
const LONGEST_LEAD: usize = 200;

/// A register, and its value as it is written.
pub struct Mention<'a> {
    pub address: u32,
    pub value: Written<'a>,
}

pub enum Written<'a> {
    Digits(&'a str),
    Word(u32),
}

pub struct Scanner<'a> {
    input: &'a Input<'a>,
    gpu: &'static Gpu,
    pub mentions: Vec<Mention<'a>>,
    /// Names with a value that are no register of this GPU.
    pub unknown: Vec<&'a str>,
}

fn is_address(gpu: &Gpu, register: &Register, digits: &str) -> bool {
    let Some(address) = register.address(gpu) else { return false };
    let numbers = [value_of(digits, 10), value_of(digits, 16)];
    numbers.into_iter().flatten().any(|number| number == address || number == address / 4)
}

/// A driver's header defines `mmNAME` or `regNAME` as an offset.
fn defines_offset(before: &str, name: &str) -> bool {
    before.contains("#define") && ["mm", "reg"].iter().any(|prefix| name.starts_with(prefix))
}

impl<'a> Scanner<'a> {
    pub fn scan(input: &'a Input<'a>) -> Result<Scanner<'a>, Diagnostic> {
        let gpu = input.target.gpu;
        let mut scanner = Scanner { input, gpu, mentions: Vec::new(), unknown: Vec::new() };
        let mut names = 0;
        // A line of a register map is that reader's.
        for line in input.text.lines().filter(|line| !register_map::names_by_number(gpu, line)) {
            let below = &input.text[text::span_in(input.text, line).end..];
            let mut rest = line;
            while let Some(start) = rest.find(is_in_word) {
                let (word, after) = split_word(&rest[start..]);
                rest = after;
                if looks_like_register(word) {
                    names += 1;
                    rest = scanner.name(line, word, after, below)?;
                }
                if names > MOST_NAMES || scanner.mentions.len() + scanner.unknown.len() > PAIRS {
                    return Err(limits::exceeded("pairs", PAIRS));
                }
            }
        }
        Ok(scanner)
    }

    fn register(&self, name: &str) -> Option<(&'static Register, u32)> {
        let register = register::named(self.gpu, name)?;
        Some((register, register.address(self.gpu)?))
    }

    /// Reads the values of a name and of any listed with it, and gives the rest of the line.
    fn name(
        &mut self,
        line: &'a str,
        name: &'a str,
        after: &'a str,
        below: &'a str,
    ) -> Result<&'a str, Diagnostic> {
        let start = text::span_in(line, name).start;
        let lead =
            (start.saturating_sub(LONGEST_LEAD)..start).find_map(|from| line.get(from..start));
        let before = lead.unwrap_or_default();
        let (names, after) = list_of_names(name, after);
        let (from_value, _) = skip_to_value(after.trim_start_matches([')', ']', '}']));
        let is_heading = from_value.is_empty() && !before.contains(|c: char| c.is_ascii_digit());
        if is_heading && names.iter().any(|name| self.register(name).is_some()) {
            for row in rows_below(below).take(PAIRS + 1) {
                self.row(&names, row)?;
            }
            Ok(from_value)
        } else if names.len() > 1 {
            self.row(&names, from_value)
        } else {
            self.single(name, before, after, below)
        }
    }

    /// `RSRC1, RSRC2 = 1, 2`, or a row under a heading. Gives what follows the values.
    fn row(&mut self, names: &[&'a str], mut rest: &'a str) -> Result<&'a str, Diagnostic> {
        let mut values = Vec::new();
        while let Some((digits, more)) = split_number(after_joint(rest)) {
            values.push(digits);
            rest = more;
        }
        if !values.is_empty() && values.len() != names.len() {
            let values = text::count(values.len() as u32, "value");
            let message = format!("{} registers are named here, with {values}", names.len());
            let error = Diagnostic::error("unreadable-paste", message);
            return Err(self.input.about(names[0], error.help("write each as NAME=VALUE")));
        }
        for (name, digits) in names.iter().zip(values) {
            let value = Written::Digits(digits);
            match self.register(name) {
                Some((_, address)) => self.mentions.push(Mention { address, value }),
                None => self.unknown.push(name),
            }
        }
        Ok(rest)
    }

    fn single(
        &mut self,
        name: &'a str,
        before: &'a str,
        after: &'a str,
        below: &'a str,
    ) -> Result<&'a str, Diagnostic> {
        let (from_value, has_sign) = skip_to_value(after_aside(after).unwrap_or(after));
        let mut number = split_number(from_value);
        let Some((register, address)) = self.register(name) else {
            let is_decoded = skip_spaces(after).starts_with("<-");
            if is_decoded || has_sign && number.is_some() {
                self.unknown.push(name);
            }
            return Ok(after);
        };
        let elsewhere = match decoded_word(before, after) {
            Some(word) => Some(Written::Word(word)),
            None if number.is_none() => self.value_elsewhere(register, before, after, below)?,
            None => None,
        };
        if let Some(value) = elsewhere {
            self.mentions.push(Mention { address, value });
            return Ok(after);
        }
        if let Some((digits, rest)) = number
            && (is_address(self.gpu, register, digits) || defines_offset(before, name))
        {
            number = split_number(skip_to_value(rest.trim_start_matches([')', ']'])).0);
        }
        let Some((digits, rest)) = number else { return Ok(after) };
        let (next_word, _) = split_word(rest.trim_start_matches([' ', '-']));
        let ends_clause = ["", "and"].contains(&next_word) || looks_like_register(next_word);
        if !has_sign && is_decimal(digits) && !ends_clause {
            return Ok(after);
        }
        if continues(rest) {
            let message = format!("{} has more than one number here", register.name);
            let error = Diagnostic::error("unreadable-paste", message).help("give its one value");
            return Err(self.input.about(digits, error));
        }
        self.mentions.push(Mention { address, value: Written::Digits(digits) });
        Ok(rest)
    }

    /// A value that its name is a comment on, or that stands only as fields.
    fn value_elsewhere(
        &self,
        register: &'static Register,
        before: &'a str,
        after: &'a str,
        below: &'a str,
    ) -> Result<Option<Written<'a>>, Diagnostic> {
        if let Some(first_field) = skip_spaces(after).strip_prefix("<-") {
            return self
                .packed_fields(register, first_field, below)
                .map(|word| word.map(Written::Word));
        }
        // `0x00ac0089, // RSRC1`
        let code = text::without_comment(before);
        let is_whole_comment = code.len() < before.len()
            && !before[code.len()..].contains(is_in_word)
            && !after.contains(is_in_word);
        let value = code.trim().trim_end_matches(',').trim_start_matches(".long").trim_start();
        let digits = split_number(value).filter(|(_, rest)| rest.is_empty() && is_whole_comment);
        let digits = digits.filter(|(digits, _)| !is_address(self.gpu, register, digits));
        Ok(digits.map(|(digits, _)| Written::Digits(digits)))
    }

    /// The word that Mesa's lines of `FIELD = 23 (0x17)` stand for.
    fn packed_fields(
        &self,
        register: &'static Register,
        first: &'a str,
        below: &'a str,
    ) -> Result<Option<u32>, Diagnostic> {
        const MOST_FIELDS: usize = 32;
        let mut word = None;
        for line in [first].into_iter().chain(below.lines().skip(1)).take(MOST_FIELDS) {
            let (name, rest) = split_word(line.trim_start());
            let Some(value) = rest.strip_prefix(" = ") else { break };
            let value = split_word(value).0;
            let bits = match (name, text::number(value)) {
                (_, Some(0)) => Some(0),
                ("FLOAT_MODE", Some(mode @ ..256)) => {
                    fields::ROUND_MODE_32.field(self.gpu).map(|first| mode << first.lsb)
                }
                _ => register
                    .find_field(self.gpu, name)
                    .ok()
                    .and_then(|field| field.parse_value(value).ok().map(|bits| field.set(0, bits))),
            };
            let Some(bits) = bits else {
                let message = format!("this field of {} cannot be turned into bits", register.name);
                let error = Diagnostic::error("unknown-field", message).help("give the whole word");
                return Err(self.input.about(line.trim(), error));
            };
            word = Some(word.unwrap_or(0) | bits);
        }
        Ok(word)
    }
}
