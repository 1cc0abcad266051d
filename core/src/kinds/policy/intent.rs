//! What a cache policy asks for, apart from how a GPU spells it.

use super::words::{COHERENCE_BITS, hint_name, is_load, word};
use super::words::{DLC, GLC, NT, NV, SC0, SC1, SCC, SCOPE, SLC, SWZ, TH, VOLATILE};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind, Moved};
use crate::register::Handle;
use crate::register::rows::ALL_GFX10;
use crate::target::Target;
use crate::text;

/// Who must see an access, from the fewest up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Own,
    Workgroup,
    ShaderEngine,
    Device,
    System,
}

/// By the number in GFX12's field, and in `sc1` over `sc0`.
const NAMED_SCOPES: [Scope; 4] = [Scope::Own, Scope::ShaderEngine, Scope::Device, Scope::System];
const BIT_SCOPES: [Scope; 4] = [Scope::Own, Scope::Workgroup, Scope::Device, Scope::System];

impl Scope {
    /// The number of the narrowest that covers it.
    fn among(self, scopes: [Scope; 4]) -> u32 {
        scopes.partition_point(|&other| other < self) as u32
    }
}

const SCOPE_BITS: &[Handle] = &[SC0, SC1];

const NON_TEMPORAL: u32 = 1;

#[derive(Clone, Copy)]
struct Intent {
    scope: Scope,
    is_streaming: bool,
}

/// On GFX10 a load needs `dlc` too, to look past the shader array's cache.
fn needs_dlc(document: &Document) -> bool {
    is_load(document) && document.gpu().has(ALL_GFX10)
}

/// There every store goes through to L2, so LLVM gives a coherent one no modifier.
fn is_always_coherent(document: &Document) -> bool {
    !is_load(document) && document.gpu().has(COHERENCE_BITS)
}

impl Intent {
    /// Where one spelling serves several scopes, the widest.
    fn of(document: &Document) -> Intent {
        let named = document.bits(SCOPE).map(|number| NAMED_SCOPES[number as usize]);
        let by_bits = document.joined(SCOPE_BITS).map(|number| BIT_SCOPES[number as usize]);
        let scope = match named.or(by_bits) {
            Some(scope) => scope,
            None if !document.is_set(GLC) && !document.is_set(SCC) => Scope::Own,
            None if needs_dlc(document) && !document.is_set(DLC) => Scope::Workgroup,
            None => Scope::System,
        };
        let hints_streaming = hint_name(document).is_some_and(|name| name.starts_with("NT"));
        let is_streaming = document.is_set(SLC) || document.is_set(NT) || hints_streaming;
        Intent { scope, is_streaming }
    }

    fn spelt(self, kind: &'static Kind, target: Target) -> Result<Document, Diagnostic> {
        let mut document = Document::blank(kind, target)?;
        document.put(SCOPE, self.scope.among(NAMED_SCOPES));
        document.put_joined(SCOPE_BITS, self.scope.among(BIT_SCOPES).into());
        document.put(GLC, (self.scope > Scope::Own).into());
        if needs_dlc(&document) {
            document.put(DLC, (self.scope > Scope::Workgroup).into());
        }
        if self.is_streaming {
            document.put(SLC, 1);
            document.put(NT, 1);
            document.put(TH, NON_TEMPORAL);
        }
        Ok(document)
    }
}

pub fn streaming(kind: &'static Kind, target: Target) -> Result<Document, Diagnostic> {
    Intent { scope: Scope::Own, is_streaming: true }.spelt(kind, target)
}

pub fn coherent(kind: &'static Kind, target: Target) -> Result<Document, Diagnostic> {
    Intent { scope: Scope::System, is_streaming: false }.spelt(kind, target)
}

/// Keeps the scope, or widens it, and whether the access streams.
pub fn retarget(document: &Document, target: Target) -> Result<Moved, Diagnostic> {
    let mut moved = document.reread_on(target)?;
    let is_known =
        |policy: &Document| policy.dwords()[0] & word(policy).reserved_mask(policy.gpu()) == 0;
    let says_the_same = is_known(&moved) && in_words(&moved) == in_words(document);
    let needs_scope = is_always_coherent(document) && !is_always_coherent(&moved);
    if says_the_same && !needs_scope && needs_dlc(&moved) == needs_dlc(document) {
        return Ok((moved, Vec::new()));
    }
    let intent = Intent::of(document);
    let scope = if needs_scope { Scope::System } else { intent.scope };
    moved = Intent { scope, ..intent }.spelt(document.kind, target)?;
    let mut understood = intent.spelt(document.kind, document.target)?;
    for handle in [SWZ, VOLATILE, NV] {
        moved.put(handle, document.is_set(handle).into());
        understood.put(handle, moved.is_set(handle).into());
    }
    let mut notes = Vec::new();
    let name = target.gpu.name;
    if scope != intent.scope {
        notes.push(format!(
            "On {} even a coherent store has no modifier, so this one got the widest scope. \
             An ordinary store needs none on {name}.",
            document.gpu().name
        ));
    } else if scope == Scope::ShaderEngine && Intent::of(&moved).scope > scope {
        notes.push(format!("{name} has no scope for a shader engine, so it got a wider one."));
    }
    if understood.bytes() != document.bytes() {
        notes.push(format!("Only the scope and whether it streams carry over to {name}."));
    }
    Ok((moved, notes))
}

pub fn in_words(document: &Document) -> Vec<String> {
    // Each is a word or two for the first sentence, and a sentence of its own.
    let mut parts: Vec<(String, Option<&str>)> = Vec::new();
    let scope = match document.joined(SCOPE_BITS) {
        Some(bits) => ["", "workgroup", "device", "whole system"][bits as usize],
        None => ["", "shader engine", "device", "whole system"]
            [document.bits(SCOPE).unwrap_or(0) as usize],
    };
    if !scope.is_empty() {
        parts.push((format!("coherent within the {scope}"), None));
    }
    if document.is_set(TH) {
        let (short, long) = hint_in_words(hint_name(document));
        parts.push((short.to_owned(), Some(long)));
    }
    for field in word(document).layout(document.gpu()) {
        let is_switch = field.width() == 1 && !field.is_reserved();
        let is_scope = SCOPE_BITS.iter().any(|handle| handle.name == field.name);
        if is_switch && !is_scope && field.get(document.dwords()[0]) == 1 {
            parts.push((field.label.to_lowercase(), Some(field.meaning)));
        }
    }
    let access = if is_load(document) { "load" } else { "store" };
    if parts.is_empty() {
        return vec![format!("An ordinary {access}: every cache may keep the data.")];
    }
    let traits: Vec<&String> = parts.iter().map(|(short, _)| short).collect();
    let mut sentences = vec![format!("The {access} is {}.", text::list(&traits, "and"))];
    sentences.extend(parts.iter().filter_map(|&(_, long)| long).map(str::to_owned));
    sentences
}

#[rustfmt::skip]
fn hint_in_words(name: Option<&str>) -> (&'static str, &'static str) {
    match name {
        Some("NT") => ("non-temporal", "The data will not be used again soon, so caches need not keep it."),
        Some("HT") => ("high-temporal", "The data will be used again soon, so caches should prefer to keep it."),
        Some("LU") => ("the data's last use", "Caches may discard the data."),
        Some("WB") => ("write-back", "Regular in the near caches; the last-level cache keeps the data and writes it back later."),
        Some("NT_RT") => ("non-temporal nearby", "The near caches need not keep the data; the last-level cache treats it as usual."),
        Some("RT_NT") => ("non-temporal in the last cache", "The near caches treat the data as usual; the last-level cache need not keep it."),
        Some("NT_HT") => ("meant for the last cache", "The near caches need not keep the data; the last-level cache should."),
        Some("NT_WB") => ("write-back in the last cache", "The near caches need not keep the data; the last-level cache writes it back later."),
        Some("BYPASS") => ("uncached", "The access goes past the caches."),
        _ => ("given a reserved hint", "A load has no hint 7."),
    }
}
