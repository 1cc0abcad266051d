//! Registers that a text names, with their values: logs, umr, Mesa's decoder and plain prose.

use super::readers::{Found, Input, not_used};
use super::{labelled, register_map};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::config::{self, Pair};
use crate::limits::text::{self as limits, PAIRS};
use crate::register::{self, Register, fields, graphics};
use crate::target::Gpu;
use crate::text;

/// A word must hold one of these to be taken for a register's name.
const NAME_PARTS: [&str; 7] = ["RSRC", "TMPRING", "PS_INPUT", "SQ_", "DB_", "SPI_", "COMPUTE_"];
/// What may stand between a name and its value.
const SIGNS: [&str; 8] = ["=>", "<-", "->", ":=", "==", "=", ":", "|"];
const FILLERS: [&str; 6] = ["is", "was", "of", "to", "value", "set"];

/// A register, and its value as it is written.
struct Mention<'a> {
    address: u32,
    value: Written<'a>,
}

enum Written<'a> {
    Digits(&'a str),
    Word(u32),
}

struct Scanner<'a> {
    input: &'a Input<'a>,
    gpu: &'static Gpu,
    mentions: Vec<Mention<'a>>,
    /// Names with a value that are no register of this GPU.
    unknown: Vec<&'a str>,
}

pub fn read(input: &Input) -> Found {
    if !input.wants(&config::KIND) {
        return Ok(Vec::new());
    }
    let gpu = input.target.gpu;
    let mut scanner = Scanner { input, gpu, mentions: Vec::new(), unknown: Vec::new() };
    scanner.scan()?;
    let Scanner { mentions, unknown, .. } = scanner;
    // radeonsi prints a pixel shader's inputs above its statistics, which take them along.
    let is_pixel_input = |mention: &Mention| {
        let inputs = [&graphics::PS_INPUT_ENA, &graphics::PS_INPUT_ADDR];
        inputs.iter().any(|register| register.is_at(gpu, mention.address))
    };
    if mentions.is_empty() || mentions.iter().all(is_pixel_input) && labelled::has_counts(input) {
        return Ok(Vec::new());
    }

    let digits = || {
        mentions.iter().filter_map(|mention| match mention.value {
            Written::Digits(digits) => Some(digits),
            Written::Word(_) => None,
        })
    };
    let has_decimal = digits().any(|digits| is_decimal(digits) && digits.len() > 1);
    let has_bare_hex = digits().any(is_bare_hex);
    let as_hex = (16, "named registers, with values that lack `0x` taken as hex");
    let as_decimal = (10, "named registers, with values that lack `0x` taken as decimal");
    // One value with a hex letter tells how its neighbours were printed.
    let has_letter =
        |digits: &str| is_bare_hex(digits) && !digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_word_wide = |digits: &str| is_decimal(digits) && digits.len() == 8;
    let ways = if !has_decimal {
        vec![(10, "named registers")]
    } else if has_bare_hex && digits().filter(|digits| is_decimal(digits)).all(is_word_wide) {
        vec![as_hex, as_decimal]
    } else if digits().any(has_letter) || digits().any(is_word_wide) {
        vec![as_decimal, as_hex]
    } else {
        vec![as_decimal]
    };

    let why = format!("since they are no register that this knows on {}", gpu.name);
    let notes: Vec<Diagnostic> = not_used(unknown, &why).into_iter().collect();
    let mut readings = Vec::new();
    for (radix, how) in ways {
        match pairs(input, &mentions, radix) {
            Ok(pairs) => {
                readings.push(input.reading(how, programs(input, &pairs), notes.clone())?)
            }
            Err(error) if readings.is_empty() => return Err(error),
            Err(_) => {}
        }
    }
    Ok(readings)
}

/// A log writes the same registers again for each program.
pub fn programs(input: &Input, pairs: &[Pair]) -> Vec<Document> {
    let gpu = input.target.gpu;
    let is_rsrc = |&(address, _): &Pair| {
        let register = register::at_address(gpu, address);
        config::starts_program(gpu, address)
            || register.is_some_and(|known| known.name.contains("RSRC"))
    };
    let mut documents = Vec::new();
    let mut start = 0;
    for (index, (address, _)) in pairs.iter().enumerate() {
        let so_far = &pairs[start..index];
        let repeats = so_far.iter().any(|(earlier, _)| earlier == address);
        if repeats && input.options.want.is_none() && so_far.iter().any(is_rsrc) {
            documents.push(config::stream(input.target, so_far));
            start = index;
        }
    }
    documents.push(config::stream(input.target, &pairs[start..]));
    documents
}

fn is_decimal(digits: &str) -> bool {
    let is_padded = digits.len() > 1 && digits.starts_with('0');
    !is_padded && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_bare_hex(digits: &str) -> bool {
    !is_decimal(digits)
        && !digits.starts_with("0b")
        && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// `radix` is for digits that do not show their own.
fn value_of(digits: &str, radix: u32) -> Option<u32> {
    let bare = digits.trim_end_matches(['u', 'U', 'l', 'L']);
    if is_decimal(bare) {
        u32::from_str_radix(bare, radix).ok()
    } else if bare.len() == 8 && text::hex_number(bare).is_some() || is_bare_hex(bare) {
        text::hex_number(bare)
    } else if let Some(hex) = bare.strip_suffix(['h', 'H']) {
        text::hex_number(hex)
    } else if let Some(negative) = bare.strip_prefix('-') {
        text::number(negative).filter(|&size| size <= 1 << 31).map(u32::wrapping_neg)
    } else {
        text::number(bare)
    }
}

fn pairs(input: &Input, mentions: &[Mention], radix: u32) -> Result<Vec<Pair>, Diagnostic> {
    let pair = |mention: &Mention| match mention.value {
        Written::Word(word) => Ok((mention.address, word)),
        Written::Digits(digits) => match value_of(digits, radix) {
            Some(word) => Ok((mention.address, word)),
            None => {
                let message = format!("{} is not a 32-bit number", text::quote(digits));
                Err(input.about(digits, Diagnostic::error("bad-hex", message)))
            }
        },
    };
    mentions.iter().map(pair).collect()
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()))
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\r', '\'', '"', '`', '*'])
}

/// The number at the start of `text`, and what follows it.
fn split_number(text: &str) -> Option<(&str, &str)> {
    let sign = usize::from(text.starts_with('-'));
    let (word, rest) = split_word(&text[sign..]);
    let is_hex_word = (6..=8).contains(&word.len())
        && text::hex_number(word).is_some()
        && (word.len() == 8 || word.contains(|c: char| c.is_ascii_digit()));
    let is_number = word.starts_with(|c: char| c.is_ascii_digit()) || is_hex_word;
    is_number.then(|| (&text[..sign + word.len()], rest))
}

/// Passes signs and filler words, and says whether there was a sign.
fn skip_to_value(mut text: &str) -> (&str, bool) {
    let mut has_sign = false;
    loop {
        text = skip_spaces(text);
        let (word, after_word) = split_word(text);
        let sign = SIGNS.iter().find(|sign| text.starts_with(**sign) && !text.starts_with("|="));
        if let Some(sign) = sign {
            has_sign = true;
            text = &text[sign.len()..];
        } else if FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word)) {
            text = after_word;
        } else {
            return (text.trim_start_matches([',', '(', '[', '{', ' ', '\t']), has_sign);
        }
    }
}

/// Passes `(0x2e12)` or `[0xb848]` before a sign.
fn after_aside(text: &str) -> Option<&str> {
    let inner = skip_spaces(text).strip_prefix(['(', '[', '@'])?;
    let (_, rest) = split_number(inner.trim_start())?;
    let rest = rest.strip_prefix([')', ']']).unwrap_or(rest);
    (split_number(skip_to_value(rest).0).is_some()).then_some(rest)
}

/// Whether a number goes on as `3 | (5 << 6)` or `1.5` does.
fn continues(rest: &str) -> bool {
    let operators = ["<<", ">>", "->", "=>", "|", "+", "*", "&"];
    let operand = operators.iter().find_map(|sign| rest.trim_start_matches(' ').strip_prefix(sign));
    let starts_operand = |operand: &str| {
        let (word, after) = split_word(operand.trim_start_matches(' '));
        word.starts_with(|c: char| c.is_ascii_digit()) || after.starts_with(['(', '~', ';'])
    };
    operand.is_some_and(starts_operand)
        || rest
            .strip_prefix('.')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
}

fn looks_like_register(word: &str) -> bool {
    const LONGEST: usize = 64;
    let upper = || word.to_ascii_uppercase();
    word.len() < LONGEST && word.len() > 4 && NAME_PARTS.iter().any(|part| upper().contains(part))
}

fn is_address(gpu: &Gpu, register: &Register, digits: &str) -> bool {
    let Some(address) = register.address(gpu) else { return false };
    let numbers = [value_of(digits, 10), value_of(digits, 16)];
    numbers.into_iter().flatten().any(|number| number == address || number == address / 4)
}

impl<'a> Scanner<'a> {
    fn scan(&mut self) -> Result<(), Diagnostic> {
        let text = self.input.text;
        let gpu = self.gpu;
        // A line of a register map is that reader's.
        for line in text.lines().filter(|line| !register_map::names_by_number(gpu, line)) {
            let below = &text[text::span_in(text, line).end..];
            let mut rest = line;
            while let Some(start) = rest.find(is_in_word) {
                let (word, after) = split_word(&rest[start..]);
                rest = after;
                if looks_like_register(word) {
                    rest = self.mention(line, word, after, below)?;
                }
                if self.mentions.len() + self.unknown.len() > PAIRS {
                    return Err(limits::exceeded("pairs", PAIRS));
                }
            }
        }
        Ok(())
    }

    fn register(&self, name: &str) -> Option<(&'static Register, u32)> {
        let register = register::named(self.gpu, name)?;
        Some((register, register.address(self.gpu)?))
    }

    /// Reads the value of the name that `after` follows, and gives the rest of the line.
    fn mention(
        &mut self,
        line: &'a str,
        name: &'a str,
        after: &'a str,
        below: &'a str,
    ) -> Result<&'a str, Diagnostic> {
        let before = &line[..text::span_in(line, name).start];
        let (names, after) = list_of_names(name, after);
        if names.len() > 1 {
            return self.list(&names, after, below);
        }
        let known = self.register(name);
        let (mut from_value, has_sign) = skip_to_value(after_aside(after).unwrap_or(after));
        if from_value.is_empty() && !before.contains(|c: char| c.is_ascii_digit()) {
            from_value = numbers_below(below).filter(|_| known.is_some()).unwrap_or(from_value);
        }
        let Some((register, address)) = known else {
            let is_decoded = skip_spaces(after).starts_with("<-");
            if has_sign && split_number(from_value).is_some() || is_decoded {
                self.unknown.push(name);
            }
            return Ok(after);
        };
        if let Some(word) = decoded_word(before, after) {
            self.mentions.push(Mention { address, value: Written::Word(word) });
            return Ok(after);
        }
        let Some((mut digits, mut rest)) = split_number(from_value) else {
            let value = self.value_elsewhere(register, before, after, below)?;
            self.mentions.extend(value.map(|value| Mention { address, value }));
            return Ok(after);
        };
        if is_address(self.gpu, register, digits)
            || before.contains("#define")
                && name.starts_with(['m', 'r'])
                && name.contains("COMPUTE_")
        {
            let Some(value) = split_number(skip_to_value(rest.trim_start_matches([')', ']'])).0)
            else {
                return Ok(after);
            };
            (digits, rest) = value;
        }
        let (next_word, _) = split_word(rest.trim_start_matches([' ', '-']));
        let is_prose = !has_sign && is_decimal(digits) && !["", "and"].contains(&next_word);
        if is_prose && !looks_like_register(next_word) {
            return Ok(after);
        }
        if continues(rest) {
            let message = format!("{} has more than one number here", register.name);
            let error = Diagnostic::error("unreadable-paste", message).help("give its one value");
            return Err(self.input.about(line.trim(), error));
        }
        self.mentions.push(Mention { address, value: Written::Digits(digits) });
        Ok(if line.as_bytes().as_ptr_range().contains(&digits.as_ptr()) { rest } else { after })
    }

    /// `RSRC1, RSRC2 = 1, 2`, or a heading with the values under it.
    fn list(
        &mut self,
        names: &[&'a str],
        after: &'a str,
        below: &'a str,
    ) -> Result<&'a str, Diagnostic> {
        let (own, _) = skip_to_value(after.trim_start_matches([')', ']', '}']));
        let mut rest = if own.is_empty() { numbers_below(below).unwrap_or(own) } else { own };
        let mut values = Vec::new();
        while let Some((digits, more)) = split_number(rest).filter(|_| values.len() <= names.len())
        {
            values.push(digits);
            rest = after_joint(more);
        }
        if values.is_empty() {
            return Ok(after);
        }
        if values.len() != names.len() {
            let message =
                format!("{} registers are named here, with another number of values", names.len());
            let error = Diagnostic::error("unreadable-paste", message);
            return Err(self.input.about(names[0], error.help("write each as NAME=VALUE")));
        }
        for (name, digits) in names.iter().zip(values) {
            match self.register(name) {
                Some((_, address)) => {
                    self.mentions.push(Mention { address, value: Written::Digits(digits) })
                }
                None => self.unknown.push(name),
            }
        }
        Ok(if own.is_empty() { own } else { rest })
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

/// Mesa's decoder starts a line with the word, and puts an arrow after the name.
fn decoded_word(before: &str, after: &str) -> Option<u32> {
    let word = before.split_whitespace().next_back().filter(|word| word.len() == 8)?;
    text::hex_number(word).filter(|_| skip_spaces(after).starts_with("<-"))
}

fn after_joint(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\t', ',', '/', '|']);
    text.strip_prefix("and ").unwrap_or(text)
}

/// The names that follow one another from `first`, and what comes after the last.
fn list_of_names<'a>(first: &'a str, mut after: &'a str) -> (Vec<&'a str>, &'a str) {
    let mut names = vec![first];
    loop {
        let (next, rest) = split_word(after_joint(after));
        if !looks_like_register(next) {
            return (names, after);
        }
        names.push(next);
        after = rest;
    }
}

/// The next line, if it holds nothing but numbers.
fn numbers_below(below: &str) -> Option<&str> {
    const LONGEST: usize = 200;
    let line = below.lines().nth(1).filter(|line| line.len() <= LONGEST)?.trim();
    let mut words = line.split([' ', '\t', ',', '|']).filter(|word| !word.is_empty());
    words.all(|word| split_number(word).is_some_and(|(_, rest)| rest.is_empty())).then_some(line)
}
