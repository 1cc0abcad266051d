//! `amd_kernel_code_t` as text: a block of assembly, or some of its lines.

use super::input::{Found, Input, not_used};
use super::labelled;
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::kernel_code::KIND;
use crate::limits::text::{self as limits, KERNELS};
use crate::read::asm::data::{Header, Setting};
use crate::register::{compute, fields};
use crate::target::Target;
use crate::text;

/// LLVM's second names for fields, without `compute_pgm_rsrc1_` or `2_`, where they are not ours.
const OTHER_NAMES: [(&str, &str); 13] = [
    ("kernel_code_version_major", "amd_code_version_major"),
    ("kernel_code_version_minor", "amd_code_version_minor"),
    ("machine_kind", "amd_machine_kind"),
    ("machine_version_major", "amd_machine_version_major"),
    ("machine_version_minor", "amd_machine_version_minor"),
    ("machine_version_stepping", "amd_machine_version_stepping"),
    ("amd_kernel_code_version_major", "amd_code_version_major"),
    ("amd_kernel_code_version_minor", "amd_code_version_minor"),
    ("trap_handler", "enable_trap_handler"),
    ("excp_en", "enable_exception"),
    ("excp_en_msb", "enable_exception_msb"),
    ("is_xnack_supported", "is_xnack_enabled"),
    ("is_debug_supported", "is_debug_enabled"),
];

/// Keys that hold bits, and so tell a header from a list of counts.
const EVIDENCE: [&str; 6] = [
    "granulated_workitem_vgpr_count",
    "granulated_wavefront_sgpr_count",
    "compute_pgm_rsrc1_vgprs",
    "compute_pgm_resource_registers",
    "amd_code_version_major",
    "amd_machine_kind",
];

/// `unused` gets the keys that the GPU lacks, unless they are 0.
pub fn document<'a>(
    target: Target,
    header: &'a Header,
    unused: &mut Vec<&'a str>,
) -> Result<Document, Diagnostic> {
    let mut document = Document::blank(&KIND, target)?;
    // LLVM made this a default only after it had stopped writing code object v2.
    document.put(fields::FWD_PROGRESS, 0);
    if header.fields.iter().any(|setting| setting.key == "wavefront_size" && setting.value == 6) {
        document.put(fields::WAVE32, 0);
    }
    if !header.name.is_empty() {
        document.name = header.name.as_str().into();
    }
    for Setting { key, value, span } in &header.fields {
        let is_known =
            set(&mut document, key, *value).map_err(|error| error.spanning(span.clone()))?;
        if !is_known && *value != 0 {
            unused.push(key);
        }
    }
    Ok(document)
}

/// Gives whether the header has such a field on its GPU.
fn set(document: &mut Document, key: &str, value: i64) -> Result<bool, Diagnostic> {
    let key = key.to_ascii_lowercase();
    let words = match key.as_str() {
        "compute_pgm_resource_registers" => &[&compute::RSRC1, &compute::RSRC2][..],
        "compute_pgm_rsrc1" => &[&compute::RSRC1],
        "compute_pgm_rsrc2" => &[&compute::RSRC2],
        _ => {
            let prefixes = ["compute_pgm_rsrc1_", "compute_pgm_rsrc2_"];
            let bare = prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(&key);
            let renamed = OTHER_NAMES.iter().find(|(other, _)| *other == bare);
            return set_field(document, renamed.map_or(bare, |(_, name)| name), value);
        }
    };
    for (register, shift) in words.iter().zip([0, 32]) {
        if let Some(index) = document.index_of(register) {
            document.set_word(index, (value >> shift) as u32);
        }
    }
    Ok(true)
}

/// As in LLVM, a line sets its own bits and brings nothing along.
fn set_field(document: &mut Document, name: &str, value: i64) -> Result<bool, Diagnostic> {
    if let Some(whole) = KIND.values.iter().find(|known| known.name == name) {
        if whole.read(document).is_none() {
            return Ok(false);
        }
        return whole.write(document, &value.to_string()).map(|()| true);
    }
    let Ok((word, field)) = document.field_named(name) else { return Ok(false) };
    let Some(bits) = u32::try_from(value).ok().filter(|&bits| bits <= field.max()) else {
        let message = format!("`{name}` is {value}, but it takes 0 to {}", field.max());
        return Err(Diagnostic::error("out-of-range", message));
    };
    document.set_bits(word.index, field, bits);
    Ok(true)
}

/// Lines with no directive around them, as disassemblers and loaders print them.
pub fn read_lines(input: &Input) -> Found {
    let is_evident = input.wants(&KIND) && EVIDENCE.iter().any(|key| input.lower().contains(key));
    if !is_evident {
        return Ok(Vec::new());
    }
    let mut headers: Vec<Header> = Vec::new();
    for found in labelled::scan(input.text) {
        let key = found.label.rsplit([' ', '\t', '.']).next().unwrap_or_default();
        let digits = found.value.split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let Some(value) = text::wide_amount(digits).map(|wide| wide as i64) else { continue };
        let has_room = |header: &&mut Header| {
            header.fields.len() < 128 && header.fields.iter().all(|known| known.key != key)
        };
        let setting =
            Setting { key: key.to_owned(), value, span: text::span_in(input.text, digits) };
        match headers.last_mut().filter(has_room) {
            Some(header) => header.fields.push(setting),
            None => headers.push(Header { name: String::new(), fields: vec![setting] }),
        }
        if headers.len() > KERNELS {
            return Err(limits::exceeded("kernels in one text", KERNELS));
        }
    }
    let states_bits = |header: &Header| {
        let is_evidence = |key: &str| EVIDENCE.iter().any(|known| known.eq_ignore_ascii_case(key));
        header.fields.iter().any(|setting| is_evidence(&setting.key))
    };
    let mut documents = Vec::new();
    let mut unused = Vec::new();
    for header in &headers {
        if states_bits(header) {
            documents.push(document(input.target, header, &mut unused)?);
        } else {
            unused.extend(header.fields.iter().map(|setting| setting.key.as_str()));
        }
    }
    if documents.is_empty() {
        return Ok(Vec::new());
    }
    let how = "lines of an `amd_kernel_code_t`, with LLVM's defaults for the rest";
    let notes = not_used(unused, "since they are no part of a header here").into_iter().collect();
    Ok(vec![input.reading(how, documents, notes)?])
}
