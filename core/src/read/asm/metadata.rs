//! The few facts that we take from a kernel's metadata, when it comes as YAML text.

use crate::document::{Argument, Context, Origin, Usage};
use crate::limits::files::ARGUMENTS;
use crate::limits::text::KERNELS;
use crate::residency::SizeBasis;
use crate::text;

/// A kernel has some twenty.
const MOST_KEYS: usize = 64;

/// The one key whose value can run over several lines.
const REQUIRED_SIZE: &str = ".reqd_workgroup_size";

/// One entry of `amdhsa.kernels`, as its own keys and their values.
#[derive(Default)]
pub struct Entry<'a> {
    keys: Vec<(&'a str, &'a str)>,
    arguments: Vec<Entry<'a>>,
}

impl<'a> Entry<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    pub fn keys(&self) -> &[(&'a str, &'a str)] {
        &self.keys
    }

    pub fn number(&self, key: &str) -> Option<u32> {
        text::number(self.get(key)?)
    }

    pub fn name(&self) -> Option<&'a str> {
        self.get(".symbol").map(|symbol| symbol.trim_end_matches(".kd")).or(self.get(".name"))
    }

    pub fn context(&self) -> Context {
        let count = |key: &str| self.number(key).unwrap_or(0);
        let usage = self.number(".vgpr_count").map(|vgprs| Usage {
            origin: Origin::Metadata,
            vgprs,
            agprs: count(".agpr_count"),
            sgprs: count(".sgpr_count"),
            vcc: false,
            spilled_vgprs: count(".vgpr_spill_count"),
            spilled_sgprs: count(".sgpr_spill_count"),
        });
        let largest = self.number(".max_flat_workgroup_size").filter(|&size| size > 0);
        let (workgroup_size, workgroup_size_is) = match (self.required_size(), largest) {
            (Some(size), _) => (Some(size), SizeBasis::Required),
            (None, Some(size)) => (Some(size), SizeBasis::Largest),
            (None, None) => (None, SizeBasis::Given),
        };
        let arguments = self.arguments.iter().filter_map(Entry::argument).collect();
        Context { workgroup_size, workgroup_size_is, usage, arguments, ..Context::default() }
    }

    fn argument(&self) -> Option<Argument> {
        Some(Argument {
            offset: self.number(".offset")?,
            size: self.number(".size")?,
            kind: self.get(".value_kind")?.to_owned(),
            name: self.get(".name").unwrap_or_default().to_owned(),
        })
    }

    fn push(&mut self, key: &Key<'a>) {
        if self.keys.len() < MOST_KEYS {
            self.keys.push((key.name, key.value));
        }
    }

    /// The three dimensions multiplied. They are in brackets, or on a line each.
    fn required_size(&self) -> Option<u32> {
        let lines = self.get(REQUIRED_SIZE)?.lines().take(4).map(text::without_comment);
        let words = lines.flat_map(|line| line.split([' ', '\t', ',', '[', ']', '-']));
        let mut dimensions = words.filter(|word| !word.is_empty()).map(text::number);
        let mut size = 1_u32;
        for _ in 0..3 {
            size = size.checked_mul(dimensions.next()??)?;
        }
        (size > 0).then_some(size)
    }
}

struct Key<'a> {
    /// Its indentation, and one more for each brace around it.
    level: usize,
    starts_entry: bool,
    name: &'a str,
    value: &'a str,
}

/// Splits lines at the braces and commas of `{.size: 8, .offset: 0}`, which may span lines.
#[derive(Default)]
struct Scanner {
    braces: usize,
    /// That of the line on which the outermost brace opened.
    indent: usize,
    starts_entry: bool,
}

impl Scanner {
    fn scan<'a>(&mut self, line: &'a str, visit: &mut impl FnMut(Key<'a>)) {
        let code = line.trim_start_matches([' ', '\t', '-']);
        if self.braces == 0 {
            self.indent = line.len() - code.len();
            self.starts_entry = line[..self.indent].contains('-');
        }
        let code = text::without_comment(code);
        let mut start = 0;
        for (at, mark) in code.match_indices(['{', '}', ',']) {
            let next = code[at + 1..].trim_start();
            let key_follows = next.is_empty() || next.starts_with('.');
            let is_structure = match mark {
                "{" => key_follows,
                "," => key_follows && self.braces > 0,
                _ => self.braces > 0,
            };
            if !is_structure {
                continue;
            }
            self.offer(&code[start..at], visit);
            start = at + 1;
            self.starts_entry = mark == "{";
            self.braces = self.braces + usize::from(mark == "{") - usize::from(mark == "}");
        }
        self.offer(&code[start..], visit);
    }

    fn offer<'a>(&mut self, piece: &'a str, visit: &mut impl FnMut(Key<'a>)) {
        let Some((name, value)) = piece.trim_start().split_once(':') else { return };
        if name.starts_with('.') {
            let value = value.trim().trim_start_matches("!str ").trim_matches(['"', '\'']);
            let starts_entry = std::mem::take(&mut self.starts_entry);
            visit(Key { level: self.indent + self.braces, starts_entry, name: name.trim(), value });
        }
    }
}

fn each_key<'a>(yaml: &'a str, mut visit: impl FnMut(Key<'a>)) {
    let mut scanner = Scanner::default();
    for line in yaml.lines() {
        scanner.scan(line, &mut visit);
    }
}

/// Kernels are told from their arguments by their level alone, so that an excerpt reads too.
pub fn entries(yaml: &str) -> Vec<Entry<'_>> {
    let mut outermost = usize::MAX;
    each_key(yaml, |key| outermost = outermost.min(key.level));
    let mut entries: Vec<Entry> = Vec::new();
    let mut is_full = false;
    each_key(yaml, |mut key| {
        let is_kernels = key.level == outermost;
        if is_kernels && (key.starts_entry || entries.is_empty()) {
            is_full = entries.len() == KERNELS;
            entries.extend((!is_full).then(Entry::default));
        }
        let Some(entry) = entries.last_mut().filter(|_| !is_full) else { return };
        if is_kernels {
            if key.name == REQUIRED_SIZE && key.value.is_empty() {
                key.value =
                    yaml[text::span_in(yaml, key.name).end..].trim_start_matches([' ', ':']);
            }
            entry.push(&key);
        } else if entry.keys.last().is_some_and(|&(name, _)| name == ".args") {
            if key.starts_entry && entry.arguments.len() < ARGUMENTS {
                entry.arguments.push(Entry::default());
            }
            if let Some(argument) = entry.arguments.last_mut() {
                argument.push(&key);
            }
        }
    });
    entries
}
