//! Bytes as the registers of a program: pairs, or a bare RSRC word or two.

use super::{Bytes, Evidence, Meaning, Meanings};
use crate::kinds::config::{self, Pair};
use crate::limits::text::PAIRS;
use crate::read::paste::input::Input;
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
