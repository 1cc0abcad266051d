//! Lines of a register's number and its value, as in an excerpt of PAL's metadata.

use super::input::{Found, Input};
use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::kinds::config::{self, Pair};
use crate::limits::text::{self as limits, PAIRS};
use crate::register::{self, pseudo};
use crate::target::Gpu;
use crate::text;

/// Of any program register, in dwords.
const LOWEST_ADDRESS: u32 = 0x2c00;

/// `'0x2e12 (COMPUTE_PGM_RSRC1)': 0xaf0000`, `0x2e12 COMPUTE_PGM_RSRC1 = 1` or `11794: 11468800`.
pub fn entry(line: &str) -> Option<Pair> {
    let (key, value) = text::without_comment(line).split_once([':', '='])?;
    let key = key.trim_matches([' ', '\t', '\'', '"', '-', '{', '[', ']']);
    let (address, name) = key.split_once(['(', ' ']).unwrap_or((key, ""));
    let address = text::number(address)?;
    // Any number can come before a name, such as a line's or a dispatch's.
    if !name.is_empty() && (address < LOWEST_ADDRESS || name.contains("<-")) {
        return None;
    }
    let value = value.trim_matches([' ', '\t', '\r', ',', '}']);
    Some((address, text::assembly_word(value)?))
}

/// `.amd_amdgpu_pal_metadata 0x2e12,0xaf0000,0x2e13,0x80`, as LLVM wrote before it had YAML.
fn directive(line: &str) -> Option<Vec<Pair>> {
    let (_, list) = text::without_comment(line).split_once(".amd_amdgpu_pal_metadata")?;
    let words = list.split(',').map(|word| text::assembly_word(word.trim()));
    let words: Vec<u32> = words.collect::<Option<_>>()?;
    let (pairs, odd) = words.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|&[key, value]| (key, value)).collect())
}

/// Whether the line gives a register of this GPU by its byte address or its dword address.
pub fn names_by_number(gpu: &Gpu, line: &str) -> bool {
    let Some((key, _)) = entry(line) else { return false };
    let mut addresses = [key, key.saturating_mul(4)].into_iter();
    key >= LOWEST_ADDRESS && addresses.any(|address| register::at_address(gpu, address).is_some())
}

pub fn read(input: &Input) -> Found {
    if !input.wants(&config::KIND) {
        return Ok(Vec::new());
    }
    let in_line = |line| directive(line).unwrap_or_else(|| entry(line).into_iter().collect());
    let entries: Vec<Pair> = input.text.lines().flat_map(in_line).take(PAIRS + 1).collect();
    let scales = [
        (1, "a register map with byte addresses"),
        (4, "a PAL register map, whose addresses count dwords"),
    ];
    for (scale, how) in scales {
        let scaled = entries.iter().map(|&(key, value)| (key.saturating_mul(scale), value));
        let pairs: Vec<Pair> = scaled.collect();
        let is_known = |&(address, _): &Pair| {
            address > pseudo::HIGHEST_ADDRESS
                && register::at_address(input.target.gpu, address).is_some()
        };
        if !pairs.iter().any(is_known) {
            continue;
        }
        if pairs.len() > PAIRS {
            return Err(limits::exceeded("pairs", PAIRS));
        }
        // PAL's own values have keys far above any register's.
        let is_register = |&(address, _): &Pair| scale == 1 || address < 0x4000_0000;
        let (pairs, own): (Vec<Pair>, Vec<Pair>) = pairs.into_iter().partition(is_register);
        let message =
            format!("{} of PAL's own were not used", text::count(own.len() as u32, "value"));
        let note = (!own.is_empty()).then(|| Diagnostic::note("not-used", message));
        let streams = programs(input, &pairs);
        return Ok(vec![input.reading(how, streams, note.into_iter().collect())?]);
    }
    Ok(Vec::new())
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
