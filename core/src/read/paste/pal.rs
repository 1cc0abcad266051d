//! PAL's pipeline metadata as text, from version 2's register map to version 3's named values.

use super::input::{Found, Input, not_used};
use crate::content::Content;
use crate::diagnostic::Diagnostic;
use crate::kernel::Kernel;
use crate::kinds::config;
use crate::read::damage::Result;
use crate::read::metadata::msgpack::Cursor;
use crate::read::metadata::{pal, yaml};
use crate::text;

fn heads_stage(line: &str) -> bool {
    line.trim().strip_suffix(':').is_some_and(|key| pal::stage_index(key.as_bytes()).is_some())
}

pub fn read(input: &Input) -> Found {
    let is_evident = input.text.contains("s:") && input.text.lines().any(heads_stage);
    if !input.wants(&config::KIND) || !is_evident {
        return Ok(Vec::new());
    }
    let mut reader = pal::Reader::new(input.target);
    let stages = stages(&mut reader, input.text);
    let stages = stages.map_err(|damage| Diagnostic::error("unreadable-metadata", damage.0))?;
    let mut contents = Vec::new();
    let mut notes = Vec::new();
    for stage in stages {
        if stage.bits.bytes().is_empty() {
            let message = format!("{} has no registers or counts", text::quote(&stage.bits.name));
            notes.push(Diagnostic::note("not-used", message));
        } else {
            contents.push(Content::Kernel(stage));
        }
    }
    if contents.is_empty() {
        return Ok(Vec::new());
    }
    let unused = reader.unused.iter().map(String::as_str);
    notes.extend(not_used(unused, "since no register here holds them"));
    Ok(vec![input.reading("PAL metadata, as a stream for each stage", contents, notes)?])
}

fn stages(reader: &mut pal::Reader, paste: &str) -> Result<Vec<Kernel>> {
    const PARTS: [&str; 2] = [".registers:", ".compute_registers:"];
    let has_part = |yaml: &&String| {
        yaml.lines().any(heads_stage) || PARTS.iter().any(|key| yaml.contains(key))
    };
    for excerpt in yaml::excerpts(paste).iter().filter(has_part) {
        let (packed, outcome) = yaml::packed(excerpt);
        outcome?;
        reader.read(&mut Cursor(&packed))?;
    }
    reader.finish()
}
