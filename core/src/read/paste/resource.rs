//! A resource or a sampler whose words are named one by one: `SQ_BUF_RSRC_WORD3 = 0x20000`.

use super::input::{Found, Input};
use super::named_value::named_values;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind};
use crate::kinds::{buffer, image, sampler};
use crate::limits::text::{self as limits, OPERANDS};
use crate::text;

static KINDS: [&Kind; 3] = [&buffer::KIND, &image::KIND, &sampler::KIND];

/// The words that a text gives for one structure, by their place in it.
type Words = Vec<Option<u32>>;

pub fn read(input: &Input) -> Found {
    if !input.lower().contains("_word") {
        return Ok(Vec::new());
    }
    let mut documents = Vec::new();
    for kind in KINDS.into_iter().filter(|kind| input.wants(kind)) {
        for words in structures(input.text, kind)? {
            documents.push(build(kind, &words, input)?);
        }
    }
    if documents.is_empty() {
        return Ok(Vec::new());
    }
    Ok(vec![input.reading("the named words of a resource", documents, Vec::new())?])
}

/// A word that comes again starts the next structure.
fn structures(source: &str, kind: &Kind) -> Result<Vec<Words>, Diagnostic> {
    let mut found: Vec<Words> = Vec::new();
    for named in source.lines().flat_map(named_values) {
        let place = kind.words().position(|word| named.name.ends_with(word.name));
        let (Some(place), Ok(value)) = (place, u32::try_from(named.value)) else { continue };
        if found.last().is_none_or(|last| last[place].is_some()) {
            found.push(vec![None; kind.words().count()]);
        }
        if found.len() > OPERANDS {
            return Err(limits::exceeded("resources in one text", OPERANDS));
        }
        let last = found.len() - 1;
        found[last][place] = Some(value);
    }
    Ok(found)
}

fn build(kind: &'static Kind, words: &Words, input: &Input) -> Result<Document, Diagnostic> {
    let given: Vec<u32> = words.iter().flatten().copied().collect();
    let is_word3_alone = kind == &buffer::KIND && given.len() == 1 && words[3].is_some();
    if given.len() == words.len() || is_word3_alone {
        return Document::from_dwords(kind, input.target, &given);
    }
    let absent = kind.words().zip(words).filter(|(_, value)| value.is_none());
    let names: Vec<&str> = absent.map(|(word, _)| word.name).collect();
    let message = format!("this {} lacks {}", kind.title, text::list(&names, "and"));
    Err(Diagnostic::error("bad-length", message).help("give every word, or one to `wavebits reg`"))
}
