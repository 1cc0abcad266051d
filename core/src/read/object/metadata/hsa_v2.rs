//! The YAML metadata of code object v2.

use yaml_rust2::parser::{Event, Parser};

use super::{Metadata, add_argument, add_kernel};
use crate::document::Argument;
use crate::limits::files::{METADATA_NESTING, YAML_BYTES};
use crate::read::object::source::{Damage, Result, damaged, string_at};

/// Adds each kernel in `note`, with its name. Those before any damage are kept.
pub fn read(note: &[u8], kernels: &mut Vec<(String, Metadata)>) -> Result<()> {
    if note.len() > YAML_BYTES {
        damaged!(
            "the metadata has {} bytes of YAML; the limit is {} MiB",
            note.len(),
            YAML_BYTES >> 20
        );
    }
    let text = String::from_utf8_lossy(string_at(note, 0, note.len()));
    let mut yaml = Yaml { parser: Parser::new_from_str(&text), depth: 0 };
    let root = loop {
        match yaml.next()? {
            Event::StreamStart | Event::DocumentStart => {}
            event => break event,
        }
    };
    yaml.map(root, |yaml, key, value| match key {
        "Kernels" => yaml.list(value, |yaml, entry| add_kernel(kernels, kernel(yaml, entry)?)),
        _ => yaml.skip(value),
    })
}

fn kernel(yaml: &mut Yaml, entry: Event) -> Result<(String, Metadata)> {
    let (mut name, mut kernel) = (String::new(), Metadata::default());
    yaml.map(entry, |yaml, key, value| match key {
        "Name" => yaml.text(value).map(|text| name = text),
        "Args" => arguments(yaml, value).map(|list| kernel.arguments = Some(list.into())),
        "Attrs" | "CodeProps" => {
            yaml.map(value, |yaml, key, value| property(yaml, key, value, &mut kernel))
        }
        _ => yaml.skip(value),
    })?;
    Ok((name, kernel))
}

fn property(yaml: &mut Yaml, key: &str, value: Event, kernel: &mut Metadata) -> Result<()> {
    let field = match key {
        "NumVGPRs" => &mut kernel.vgprs,
        "NumSGPRs" => &mut kernel.sgprs,
        "NumSpilledVGPRs" => &mut kernel.vgpr_spills,
        "NumSpilledSGPRs" => &mut kernel.sgpr_spills,
        "GroupSegmentFixedSize" => &mut kernel.lds_bytes,
        "PrivateSegmentFixedSize" => &mut kernel.scratch_bytes,
        "KernargSegmentSize" => &mut kernel.kernarg_bytes,
        "WavefrontSize" => {
            // Compilers of 2017 wrote its logarithm, as the header has it.
            let lanes = |size: u32| if size <= 6 { 1 << size } else { size };
            kernel.wave_size = yaml.number(value)?.map(lanes);
            return Ok(());
        }
        "MaxFlatWorkGroupSize" => &mut kernel.max_workgroup_size,
        "ReqdWorkGroupSize" => {
            return yaml.list(value, |yaml, size| {
                yaml.number(size).map(|size| kernel.require_dimension(size))
            });
        }
        _ => return yaml.skip(value),
    };
    *field = yaml.number(value)?;
    Ok(())
}

/// This version records alignments, from which the offsets follow.
fn arguments(yaml: &mut Yaml, list: Event) -> Result<Vec<Argument>> {
    let (mut arguments, mut end) = (Vec::new(), 0_u32);
    yaml.list(list, |yaml, entry| {
        let (mut argument, mut size, mut alignment) = (Argument::default(), None, None);
        yaml.map(entry, |yaml, key, value| {
            match key {
                "Name" => argument.name = yaml.text(value)?,
                "ValueKind" => argument.kind = snake_case(&yaml.text(value)?),
                "Size" => size = yaml.number(value)?,
                "Align" => alignment = yaml.number(value)?,
                _ => yaml.skip(value)?,
            }
            Ok(())
        })?;
        let Some(size) = size else { damaged!("the metadata is damaged: an argument has no size") };
        let offset =
            alignment.and_then(|alignment| end.checked_next_multiple_of(alignment)).unwrap_or(end);
        end = offset.saturating_add(size);
        add_argument(&mut arguments, Argument { offset, size, ..argument })
    })?;
    Ok(arguments)
}

/// Spells `GlobalBuffer` as later versions do: `global_buffer`.
fn snake_case(name: &str) -> String {
    let mut result = String::new();
    for letter in name.replace("MultiGrid", "Multigrid").chars() {
        if letter.is_ascii_uppercase() && !result.is_empty() {
            result.push('_');
        }
        result.push(letter.to_ascii_lowercase());
    }
    result
}

/// Walks parser events, so that aliases are never expanded. Each method takes a value's first event.
struct Yaml<'a> {
    parser: Parser<std::str::Chars<'a>>,
    depth: usize,
}

impl Yaml<'_> {
    fn next(&mut self) -> Result<Event> {
        let (event, _) = self
            .parser
            .next_token()
            .map_err(|error| Damage(format!("the metadata is damaged: {error}")))?;
        match event {
            Event::MappingStart(..) | Event::SequenceStart(..) => self.depth += 1,
            Event::MappingEnd | Event::SequenceEnd => self.depth = self.depth.saturating_sub(1),
            Event::StreamEnd => damaged!("the metadata is damaged: it ends too early"),
            _ => {}
        }
        if self.depth > METADATA_NESTING {
            damaged!("the metadata is nested more than {METADATA_NESTING} deep");
        }
        Ok(event)
    }

    fn map(
        &mut self,
        start: Event,
        mut visit: impl FnMut(&mut Self, &str, Event) -> Result<()>,
    ) -> Result<()> {
        let Event::MappingStart(..) = start else { return self.skip(start) };
        loop {
            let key = match self.next()? {
                Event::MappingEnd => return Ok(()),
                key => self.text(key)?,
            };
            let value = self.next()?;
            visit(self, &key, value)?;
        }
    }

    fn list(
        &mut self,
        start: Event,
        mut visit: impl FnMut(&mut Self, Event) -> Result<()>,
    ) -> Result<()> {
        let Event::SequenceStart(..) = start else { return self.skip(start) };
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(()),
                element => visit(self, element)?,
            }
        }
    }

    fn text(&mut self, value: Event) -> Result<String> {
        match value {
            Event::Scalar(text, ..) => Ok(text),
            _ => self.skip(value).map(|()| String::new()),
        }
    }

    fn number(&mut self, value: Event) -> Result<Option<u32>> {
        Ok(self.text(value)?.parse().ok())
    }

    fn skip(&mut self, start: Event) -> Result<()> {
        if matches!(start, Event::MappingStart(..) | Event::SequenceStart(..)) {
            let inside = self.depth;
            while self.depth >= inside {
                self.next()?;
            }
        }
        Ok(())
    }
}
