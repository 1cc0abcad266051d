//! Laying the sections out, filling in labels, and giving each kernel its code.

use std::collections::HashSet;
use std::sync::Arc;

use super::data;
use super::emitter::{self, Fixup, Section};
use super::file::File;
use super::state::Assembler;
use super::symbols::{Unresolved, Value};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::isa::Fills;
use crate::kernel::Code;
use crate::kernel::code::{self as model, Function, Image, LOAD_BASE, Patch};
use crate::text;

const LEAST_ALIGNMENT: u64 = 256;

/// The number of the `R_AMDGPU_` relocation that each specifier asks for.
const SPECIFIERS: [(&str, u32); 9] = [
    ("@abs32@lo", 1),
    ("@abs32@hi", 2),
    ("@abs64", ABSOLUTE_64),
    ("@rel64", RELATIVE_64),
    ("@gotpcrel", 7),
    ("@gotpcrel32@lo", 8),
    ("@gotpcrel32@hi", 9),
    ("@rel32@lo", model::R_REL32_LO),
    ("@rel32@hi", model::R_REL32_HI),
];
const ABSOLUTE_64: u32 = 3;
const RELATIVE_32: u32 = 4;
const RELATIVE_64: u32 = 5;
const ABSOLUTE_32: u32 = 6;

/// What an expression came to.
enum Resolved {
    Number(i64),
    /// A section's number, and an offset from its start.
    Place(usize, i64),
    /// Another file must define it.
    Outside,
}

struct Layout {
    starts: Vec<u64>,
    patches: Vec<Patch>,
}

impl Layout {
    fn of(sections: &[Section]) -> Layout {
        let mut next = LOAD_BASE;
        let start = |section: &Section| {
            let start = next.next_multiple_of(section.alignment.max(LEAST_ALIGNMENT));
            next = start + section.data.bytes.len() as u64;
            start
        };
        Layout { starts: sections.iter().map(start).collect(), patches: Vec::new() }
    }

    fn address(&self, resolved: &Resolved) -> Option<u64> {
        match *resolved {
            Resolved::Number(number) => Some(number as u64),
            Resolved::Place(section, offset) => {
                Some(self.starts.get(section)?.wrapping_add_signed(offset))
            }
            Resolved::Outside => None,
        }
    }

    /// As in an object file, the bytes stay 0 and the linker's work is kept beside them.
    fn patch(&mut self, kind: u32, section: usize, offset: usize, target: &Resolved) {
        let address = self.starts[section] + offset as u64;
        self.patches.extend(Patch::of_relocation(kind, address, self.address(target), 0));
    }
}

fn branch(
    fixup: &Fixup,
    number: usize,
    target: &Resolved,
    bytes: &mut [u8],
) -> Result<(), Diagnostic> {
    let label = text::quote(&fixup.symbol);
    let distance = match *target {
        Resolved::Place(section, offset) if section == number => offset - fixup.offset as i64 - 4,
        Resolved::Outside => {
            return Err(Diagnostic::error(
                "undefined-symbol",
                format!("there is no label {label}"),
            ));
        }
        _ => {
            return Err(Diagnostic::error(
                "out-of-range",
                format!("{label} is no label in this section"),
            ));
        }
    };
    let words = i16::try_from(distance / 4).map_err(|_| {
        let error = Diagnostic::error(
            "out-of-range",
            format!("{label} is {distance} bytes away, too far for a branch"),
        );
        error.help("a branch reaches 128 KiB each way; use s_getpc_b64 and s_setpc_b64")
    })?;
    bytes[..2].copy_from_slice(&words.to_le_bytes());
    Ok(())
}

impl Assembler<'_> {
    fn resolved(&mut self, value: Value) -> Result<Resolved, Diagnostic> {
        match self.symbols.resolve(value) {
            Ok(known) => {
                let place = emitter::place(known).filter(|_| self.symbols.is_placed(value));
                Ok(place.map_or(Resolved::Number(known), |(section, offset)| {
                    Resolved::Place(section, offset)
                }))
            }
            Err(Unresolved::Undefined(_)) => Ok(Resolved::Outside),
            Err(Unresolved::Other(error)) => Err(error),
        }
    }

    fn fill_operand(
        &mut self,
        fixup: &Fixup,
        number: usize,
        bytes: &mut [u8],
        file: &File,
        layout: &mut Layout,
    ) -> Result<(), Diagnostic> {
        let target = self.resolved(fixup.value)?;
        let Fills::Literal { words } = fixup.fills else {
            return branch(fixup, number, &target, bytes);
        };
        let bytes = &mut bytes[..4 * usize::from(words)];
        let named = SPECIFIERS.iter().find(|known| known.0 == fixup.specifier).map(|known| known.1);
        // A bare label means its distance from the literal.
        let kind = match (fixup.specifier.as_str(), &target) {
            ("", &Resolved::Number(value)) => return data::write(bytes, value),
            ("", &Resolved::Place(section, offset))
                if section == number && !file.is_global(&fixup.symbol) =>
            {
                return data::write(bytes, offset - fixup.offset as i64);
            }
            ("", _) => {
                if words == 1 {
                    RELATIVE_32
                } else {
                    RELATIVE_64
                }
            }
            (other, _) => named.ok_or_else(|| {
                Diagnostic::error("syntax", format!("{} is no relocation", text::quote(other)))
            })?,
        };
        if matches!(target, Resolved::Outside) && fixup.specifier.is_empty() {
            let message = format!(
                "{} is not defined here, so it is 0 until the linker fills it in",
                text::quote(&fixup.symbol)
            );
            self.diagnostics.push(
                Diagnostic::warning("undefined-symbol", message).spanning(fixup.span.clone()),
            );
        }
        layout.patch(kind, number, fixup.offset, &target);
        Ok(())
    }

    fn fill_section(
        &mut self,
        section: &mut Section,
        number: usize,
        file: &File,
        layout: &mut Layout,
    ) {
        let mut errors = Vec::new();
        for fixup in &section.fixups {
            let filled = self.fill_operand(
                fixup,
                number,
                &mut section.data.bytes[fixup.offset..],
                file,
                layout,
            );
            errors.extend(filled.err().map(|error| (error, fixup.span.clone())));
        }
        for (offset, width, value, span) in &section.data.late {
            let filled = self.resolved(*value).and_then(|target| match (&target, width) {
                (&Resolved::Number(known), _) => {
                    data::write(&mut section.data.bytes[*offset..][..*width], known)
                }
                (_, 4 | 8) => {
                    layout.patch(
                        if *width == 4 { ABSOLUTE_32 } else { ABSOLUTE_64 },
                        number,
                        *offset,
                        &target,
                    );
                    Ok(())
                }
                _ => Err(Diagnostic::error("out-of-range", "an address takes 4 or 8 bytes")),
            });
            errors.extend(filled.err().map(|error| (error, span.clone())));
        }
        if let Some(emitter) = &mut self.emitter {
            errors.into_iter().for_each(|(error, span)| emitter.refuse(error, span));
        }
    }

    /// Code written by hand often states no size, and then the next function bounds it.
    fn functions(
        &mut self,
        names: &HashSet<String>,
        sections: &[Section],
        layout: &Layout,
    ) -> Vec<Function> {
        let mut functions = Vec::new();
        for name in names {
            let label = self.symbols.read(name);
            let Ok(place @ Resolved::Place(number, _)) = self.resolved(label) else { continue };
            let Some((start, section)) =
                layout.address(&place).zip(sections.get(number).filter(|it| it.is_code))
            else {
                continue;
            };
            let size = self.emitter.as_ref().and_then(|emitter| emitter.sizes.get(name).copied());
            let size = size
                .and_then(|size| u64::try_from(self.symbols.resolve(size).ok()?).ok())
                .filter(|&size| size > 0);
            let limit = layout.starts[number] + section.data.bytes.len() as u64;
            functions.push((start, name, size, limit));
        }
        functions.sort_unstable();
        let function = |&(start, name, size, limit): &(u64, &String, Option<u64>, u64)| {
            let next = functions
                .get(functions.partition_point(|other| other.0 <= start))
                .map(|next| next.0);
            let end =
                size.map(|size| start.saturating_add(size)).or(next).unwrap_or(limit).min(limit);
            Function { name: name.clone(), range: start..end }
        };
        functions.iter().map(function).collect()
    }

    /// For the kernels from `first` on. A code's `lines` are still places in the source.
    pub(super) fn link(&mut self, names: &HashSet<String>, file: &File, first: usize) {
        let Some(emitter) = &mut self.emitter else { return };
        let mut sections = emitter.take_sections();
        let mut layout = Layout::of(&sections);
        for (number, section) in sections.iter_mut().enumerate() {
            self.fill_section(section, number, file, &mut layout);
        }
        let mut image =
            Image { functions: self.functions(names, &sections, &layout), ..Image::default() };
        let mut origins = Vec::new();
        for (section, &address) in sections.into_iter().zip(&layout.starts) {
            let Section { name, is_code, is_writable, data, .. } = section;
            origins.extend(
                section
                    .origins
                    .iter()
                    .map(|&(offset, origin)| (address + u64::from(offset), origin)),
            );
            if section.is_loaded && !data.bytes.is_empty() {
                let size = data.bytes.len() as u64;
                image.sections.push(model::Section {
                    name,
                    address,
                    size,
                    bytes: data.bytes,
                    is_writable,
                    is_code,
                });
            }
        }
        layout.patches.sort_by_key(|patch| patch.address);
        let image = Arc::new(Image { patches: layout.patches, ..image });
        let code = |range: &std::ops::Range<u64>| {
            let [from, to] = [range.start, range.end]
                .map(|end| origins.partition_point(|origin| origin.0 < end));
            let lines = origins[from..to.max(from)]
                .iter()
                .map(|&(address, origin)| ((address - range.start) as u32, origin));
            Code { image: image.clone(), range: range.clone(), lines: lines.collect() }
        };
        let by_name: std::collections::HashMap<&str, _> =
            image.functions.iter().map(|it| (it.name.as_str(), &it.range)).collect();
        for kernel in self.kernels[first..].iter_mut().filter_map(Content::kernel_mut) {
            kernel.code = by_name.get(&*kernel.bits.name).map(|range| code(range));
        }
        if let Some(emitter) = self
            .emitter
            .as_mut()
            .filter(|_| self.kernels.iter().all(|kernel| kernel.code().is_none()))
        {
            emitter.loose = image.stretches_of_code().iter().map(code).collect();
        }
    }
}
