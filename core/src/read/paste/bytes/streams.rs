//! Bytes as the registers of a program: pairs, PM4 packets, or a bare RSRC word or two.

use super::{Bytes, Evidence, Meaning, Meanings};
use crate::kinds::config::{self, Pair};
use crate::limits::text::PAIRS;
use crate::read::paste::readers::Input;
use crate::register::{self, compute, pseudo};

pub fn pairs(bytes: &Bytes, input: &Input) -> Meanings {
    let gpu = input.target.gpu;
    let words = Some(bytes).filter(|bytes| bytes.data.len() <= 8 * PAIRS).and_then(Bytes::words);
    let Some(pairs) = words.and_then(|words| config::text::paired(&words).ok()) else {
        return Ok(Vec::new());
    };
    let known =
        || pairs.iter().filter(|(address, _)| register::at_address(gpu, *address).is_some());
    let has_real_one = known().any(|&(address, _)| address > pseudo::HIGHEST_ADDRESS);
    if !has_real_one || 2 * known().count() < pairs.len() {
        return Ok(Vec::new());
    }
    // A section runs its programs together, each from its stage's first register.
    let starts_program = |&(address, _): &Pair| config::starts_program(gpu, address);
    let is_section = input.options.want.is_none() && pairs.first().is_some_and(starts_program);
    let programs = pairs.chunk_by(|_, next| !(is_section && starts_program(next)));
    let streams = programs.map(|program| config::stream(input.target, program)).collect();
    Ok(vec![Meaning::new(input, Evidence::Structure, "register/value pairs", streams)?])
}

pub fn bare_words(bytes: &Bytes, input: &Input) -> Meanings {
    let gpu = input.target.gpu;
    let words = Some(bytes).filter(|bytes| bytes.is_bare).and_then(Bytes::words);
    let (Some(words), Some(rsrc1), Some(rsrc2)) =
        (words, compute::RSRC1.address(gpu), compute::RSRC2.address(gpu))
    else {
        return Ok(Vec::new());
    };
    let guess = |what: &str, pairs: &[Pair]| {
        Meaning::new(input, Evidence::Guess, what, vec![config::stream(input.target, pairs)])
    };
    Ok(match words[..] {
        [word] => vec![
            guess("one word, assumed to be COMPUTE_PGM_RSRC1", &[(rsrc1, word)])?,
            guess("one word, assumed to be COMPUTE_PGM_RSRC2", &[(rsrc2, word)])?,
        ],
        [first, second] => {
            let what = "two words, assumed to be COMPUTE_PGM_RSRC1 and 2";
            vec![guess(what, &[(rsrc1, first), (rsrc2, second)])?]
        }
        _ => Vec::new(),
    })
}

pub fn packets(bytes: &Bytes, input: &Input) -> Meanings {
    let Some(pairs) = bytes.words().and_then(|words| written_by_packets(&words)) else {
        return Ok(Vec::new());
    };
    let streams = vec![config::stream(input.target, &pairs)];
    Ok(vec![Meaning::new(input, Evidence::Structure, "PM4 packets that set registers", streams)?])
}

/// The registers that a run of whole type-3 packets writes.
fn written_by_packets(mut words: &[u32]) -> Option<Vec<Pair>> {
    const SET_CONTEXT_REG: u32 = 0x69;
    const SET_SH_REG: u32 = 0x76;
    const SET_SH_REG_INDEX: u32 = 0x9b;
    let mut pairs = Vec::new();
    while let Some((&header, rest)) = words.split_first() {
        let length = (header >> 16 & 0x3fff) as usize + 1;
        let (body, after) = rest.split_at_checked(length).filter(|_| header >> 30 == 3)?;
        let base = match header >> 8 & 0xff {
            SET_SH_REG | SET_SH_REG_INDEX => Some(0x2c00),
            SET_CONTEXT_REG => Some(0xa000),
            _ => None,
        };
        if let Some(base) = base {
            let addresses = (base + (body[0] & 0xffff)..).map(|dword| 4 * dword);
            pairs.extend(addresses.zip(body[1..].iter().copied()));
        }
        words = after;
    }
    (1..=PAIRS).contains(&pairs.len()).then_some(pairs)
}
