//! The directives that choose a section or add data to it, while code is assembled.

use std::ops::Range;

use super::collector::Bytes;
use super::data::width_of;
use super::emitter::Emitter;
use super::state::Assembler;
use crate::diagnostic::Diagnostic;
use crate::limits::text::{self as limits, SYMBOLS};
use crate::text::{self, Cursor, expression};

/// `s_nop 0`.
const PADDING: u32 = 0xbf80_0000;
const LARGEST_ALIGNMENT: i64 = 1 << 24;

/// They add no byte to what is loaded. So do all that start with one of the prefixes.
const HARMLESS: &str = ".protected .internal .local .file .loc .ident .addrsig .addrsig_sym .comm \
    .lcomm .print .warning .symver .extern .weakref .line .list .nolist .cg_profile .no_dead_strip";
const HARMLESS_PREFIXES: [&str; 6] =
    [".cfi_", ".amdgpu_", ".amd_amdgpu_", ".end_amd", ".hsa_code_", ".amdgcn_"];
/// llvm-mc has these, and this assembler does not.
const UNSUPPORTED: &str =
    ".amd_kernel_code_t .incbin .org .subsection .reloc .uleb128 .sleb128 .octa";

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

fn enter_named(emitter: &mut Emitter, cursor: &mut Cursor) {
    let name = cursor
        .string()
        .unwrap_or_else(|| cursor.take_while(|c| c != ',' && c != ';' && !c.is_whitespace()));
    cursor.eat(",");
    let flags = cursor.string().map(str::to_owned).unwrap_or_else(|| {
        let words = cursor.tail();
        let named = [("#alloc", 'a'), ("#write", 'w'), ("#execinstr", 'x')];
        named.iter().filter(|(word, _)| words.contains(word)).map(|(_, letter)| letter).collect()
    });
    emitter.enter(name, Some(&flags));
}

fn unescaped(text: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        let digits = |from: &[u8], radix: u32, most: usize| {
            let digits = from.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
            digits.fold((0u32, 0), |(value, count), digit| {
                (value.wrapping_mul(radix).wrapping_add(digit), count + 1)
            })
        };
        let (byte, length) = match (first, after) {
            (b'\\', [b'0'..=b'7', ..]) => digits(after, 8, 3),
            (b'\\', [b'x', hex @ ..]) => {
                (digits(hex, 16, usize::MAX).0, digits(hex, 16, usize::MAX).1 + 1)
            }
            (b'\\', [letter, ..]) => {
                let control = b"btn\0fr".iter().position(|known| known == letter);
                (control.map_or((*letter).into(), |index| index as u32 + 8), 1)
            }
            _ => ((*first).into(), 0),
        };
        bytes.push(byte as u8);
        rest = &after[length..];
    }
    bytes
}

fn strings(data: &mut Bytes, cursor: &mut Cursor, ends_in_zero: bool) -> Result<(), Diagnostic> {
    while !cursor.is_done() {
        data.bytes.extend(unescaped(cursor.string().ok_or_else(|| cursor.unexpected("a string"))?));
        data.bytes.extend(ends_in_zero.then_some(0));
        cursor.eat(",");
    }
    Ok(())
}

fn floats(data: &mut Bytes, cursor: &mut Cursor, is_double: bool) -> Result<(), Diagnostic> {
    for typed in cursor.tail().split(',').map(str::trim) {
        let refusal =
            |_| Diagnostic::error("syntax", format!("{} is not a float", text::quote(typed)));
        match is_double {
            true => data.bytes.extend(typed.parse::<f64>().map_err(refusal)?.to_le_bytes()),
            false => data.bytes.extend(typed.parse::<f32>().map_err(refusal)?.to_le_bytes()),
        }
    }
    Ok(())
}

impl Assembler<'_> {
    /// False for a directive that is not about sections or data.
    pub(super) fn emit_directive(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        start: usize,
    ) -> Result<bool, Diagnostic> {
        let Some(emitter) = &mut self.emitter else { return Ok(false) };
        match name {
            ".text" | ".data" | ".rodata" | ".bss" => emitter.enter(name, None),
            ".section" => enter_named(emitter, cursor),
            ".pushsection" => {
                emitter.pushed.push((emitter.current, emitter.previous));
                enter_named(emitter, cursor);
            }
            ".popsection" => {
                (emitter.current, emitter.previous) = emitter.pushed.pop().unwrap_or_default()
            }
            ".previous" => std::mem::swap(&mut emitter.current, &mut emitter.previous),
            ".size" => {
                let symbol = cursor.name().to_owned();
                cursor.eat(",");
                emitter.sizes.extend(
                    expression::parse(cursor, &mut self.symbols).map(|size| (symbol, size)),
                );
            }
            _ => return self.emit_data(cursor, name, start),
        }
        if emitter.sections.len().max(emitter.pushed.len()).max(emitter.sizes.len()) > SYMBOLS {
            return Err(limits::exceeded("symbols", SYMBOLS));
        }
        self.move_on();
        Ok(true)
    }

    fn emit_data(
        &mut self,
        cursor: &mut Cursor,
        name: &str,
        start: usize,
    ) -> Result<bool, Diagnostic> {
        let Some(section) = self.emitter.as_mut().map(Emitter::section) else { return Ok(false) };
        if !section.is_loaded {
            return Ok(false);
        }
        let (mut data, is_code) = (std::mem::take(&mut section.data), section.is_code);
        let before = data.bytes.len();
        let outcome = match (name, width_of(name)) {
            (_, Some(width)) => Some(self.values(&mut data, cursor, width)),
            (".zero" | ".space" | ".skip" | ".fill", _) => Some(self.fill(&mut data, cursor, name)),
            (".ascii" | ".asciz" | ".string", _) => {
                Some(strings(&mut data, cursor, name != ".ascii"))
            }
            (".float" | ".single" | ".double", _) => {
                Some(floats(&mut data, cursor, name == ".double"))
            }
            (
                ".align" | ".balign" | ".balignw" | ".balignl" | ".p2align" | ".p2alignw"
                | ".p2alignl",
                _,
            ) => Some(self.align(&mut data, cursor, name, is_code)),
            _ => None,
        };
        let added = data.bytes.len() - before;
        let Some(emitter) = &mut self.emitter else { return Ok(false) };
        emitter.section().data = data;
        let Some(outcome) = outcome else { return Ok(false) };
        let span = cursor.span_from(start);
        if added > 0 && is_code {
            emitter.section().origins.push((before as u32, span.start as u32));
        }
        if let Err(error) = outcome.and_then(|()| cursor.finish()) {
            emitter.refuse(error, span);
        }
        self.grew(added).map(|()| true)
    }

    /// `ALIGNMENT, FILL, MOST`, of which the last two may be empty.
    fn align(
        &mut self,
        data: &mut Bytes,
        cursor: &mut Cursor,
        name: &str,
        is_code: bool,
    ) -> Result<(), Diagnostic> {
        let amount = self.required_now(cursor)?;
        let alignment =
            if name.starts_with(".p2") { 1 << amount.clamp(0, 62) } else { amount.max(1) };
        if alignment.count_ones() != 1 || alignment > LARGEST_ALIGNMENT {
            return Err(Diagnostic::error(
                "out-of-range",
                "an alignment is a power of two, up to 16 MiB",
            ));
        }
        let mut optional = || match cursor.eat(",") && !matches!(cursor.peek(), None | Some(b',')) {
            true => self.required_now(cursor).map(Some),
            false => Ok(None),
        };
        let (fill, most) = (optional()?, optional()?);
        if let Some(section) = self.emitter.as_mut().map(Emitter::section) {
            section.alignment = section.alignment.max(alignment as u64);
        }
        let end = data.bytes.len().next_multiple_of(alignment as usize);
        if most.is_some_and(|most| most > 0 && (end - data.bytes.len()) as i64 > most) {
            return Ok(());
        }
        let (pattern, width) = match (fill, name.as_bytes()[name.len() - 1]) {
            (None, _) if is_code => (PADDING, 4),
            (fill, suffix) => (
                fill.unwrap_or(0) as u32,
                [(b'w', 2), (b'l', 4)].iter().find(|it| it.0 == suffix).map_or(1, |it| it.1),
            ),
        };
        data.bytes.resize(data.bytes.len() + (end - data.bytes.len()) % width, 0);
        let missing = end - data.bytes.len();
        data.bytes.extend(pattern.to_le_bytes()[..width].iter().cycle().take(missing));
        Ok(())
    }

    /// A directive that nothing else knows may have been meant to add bytes.
    pub(super) fn refuse_directive(&mut self, name: &str, span: Range<usize>) {
        let Some(emitter) = &mut self.emitter else { return };
        let is_harmless = is_among(HARMLESS, name)
            || HARMLESS_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if is_harmless || !emitter.section().is_loaded {
            return;
        }
        if is_among(UNSUPPORTED, name) {
            let message = format!("{} is not supported among code", text::quote(name));
            emitter
                .obstacle
                .get_or_insert(Diagnostic::error("unknown-directive", message).spanning(span));
        } else {
            emitter.refuse(
                Diagnostic::error(
                    "unknown-directive",
                    format!("{} is no directive", text::quote(name)),
                ),
                span,
            );
        }
    }
}
