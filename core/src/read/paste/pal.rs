//! PAL's pipeline metadata as text, from version 2's register map to version 3's named values.

use super::readers::{Found, Input, not_used};
use super::register_map;
use crate::diagnostic::Diagnostic;
use crate::kinds::config;
use crate::limits::files::{PAIRS, PAL_STAGES};
use crate::limits::text::exceeded;
use crate::read::object::{Pipeline, stage_index};
use crate::text;

/// What the lines under a key are.
#[derive(Clone, Copy)]
enum Section {
    Stage(usize),
    /// The list of a stage's workgroup dimensions.
    Dimensions(usize),
    ComputeRegisters,
    Registers,
    Other,
}

#[derive(Default)]
struct Reader<'a> {
    pipelines: Vec<Pipeline>,
    current: Pipeline,
    /// The keys that the current line is under, each with its indentation.
    path: Vec<(usize, Section)>,
    unused: Vec<&'a str>,
}

pub fn read(input: &Input) -> Found {
    let heads_stage = |line: &str| line.trim().strip_suffix(':').and_then(stage_index).is_some();
    let is_evident = input.text.contains("s:") && input.text.lines().any(heads_stage);
    if !input.wants(&config::KIND) || !is_evident {
        return Ok(Vec::new());
    }
    let mut reader = Reader::default();
    for line in input.text.lines() {
        reader.line(line)?;
    }
    reader.pipelines.push(reader.current);

    let gpu = input.target.gpu;
    let mut documents = Vec::new();
    let mut notes = Vec::new();
    for stage in reader.pipelines.into_iter().flat_map(|pipeline| pipeline.into_stages(gpu)) {
        if stage.pairs.is_empty() {
            let message = format!("{} has no registers or counts", text::quote(&stage.name));
            notes.push(Diagnostic::note("not-used", message));
            continue;
        }
        if stage.rebuilt && notes.iter().all(|note| note.code != "registers-rebuilt") {
            let message = "the RSRC words were packed from named values; fields with none are 0";
            notes.push(Diagnostic::note("registers-rebuilt", message));
        }
        let mut document = config::stream(input.target, &stage.pairs);
        document.set_wave_size(stage.metadata.wave_size.filter(|&lanes| gpu.has_wave_size(lanes)));
        document.context.workgroup_size = stage.metadata.workgroup_size();
        document.context.workgroup_size_is = stage.metadata.workgroup_size_is();
        document.typed.vgprs = stage.metadata.vgprs;
        document.typed.sgprs = stage.metadata.sgprs;
        document.typed.lds_bytes = stage.metadata.lds_bytes.filter(|&bytes| bytes > 0);
        document.name = stage.name;
        documents.push(document);
    }
    if documents.is_empty() {
        return Ok(Vec::new());
    }
    notes.extend(not_used(reader.unused, "since no register here holds them"));
    Ok(vec![input.reading("PAL metadata, as a stream for each stage", documents, notes)?])
}

fn number(value: &str) -> Option<u32> {
    match value {
        "true" => Some(1),
        "false" => Some(0),
        _ => text::number(value),
    }
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) -> Result<(), Diagnostic> {
        let content = line.trim_start_matches([' ', '\t', '-']);
        let indent = line.len() - content.len();
        let content = text::without_comment(content).trim_end();
        if content.is_empty() {
            return Ok(());
        }
        self.path.truncate(self.path.partition_point(|&(outer, _)| outer < indent));
        let section = self.path.last().map_or(Section::Other, |&(_, section)| section);
        let (key, value) = content.split_once(':').unwrap_or(("", content));
        let value = value.trim().trim_matches(['"', '\'']);
        match (section, key) {
            (Section::Stage(stage) | Section::Dimensions(stage), ".threadgroup_dimensions")
            | (Section::Dimensions(stage), "") => {
                for size in value.trim_matches(['[', ']']).split(',').filter_map(text::number) {
                    self.current.stage(stage).require_dimension(Some(size));
                }
                self.path.push((indent, Section::Dimensions(stage)));
            }
            _ if value.is_empty() => {
                let inner = self.open(key)?;
                self.path.push((indent, inner));
            }
            (Section::Stage(stage), ".entry_point" | ".entry_point_symbol") => {
                self.current.stage(stage).offer_name(key.as_bytes(), value);
            }
            (Section::Stage(stage), _) => {
                let is_used = self.current.stage(stage).offer(key.as_bytes(), number(value));
                self.remember(key, value, is_used && key != ".scratch_memory_size");
            }
            (Section::ComputeRegisters, _) => {
                let is_used = self.current.offer_for_compute(key.as_bytes(), number(value));
                self.remember(key, value, is_used);
            }
            (Section::Registers, _) => {
                if let Some((address, value)) = register_map::entry(content) {
                    let added = self.current.add_register(address, value);
                    added.ok_or_else(|| exceeded("registers in a pipeline", PAIRS))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn remember(&mut self, key: &'a str, value: &str, is_used: bool) {
        if !is_used && number(value).is_some_and(|value| value != 0) {
            self.unused.push(key);
        }
    }

    /// The section that a key with no value starts. One that comes again is the next pipeline's.
    fn open(&mut self, key: &'a str) -> Result<Section, Diagnostic> {
        let (section, is_taken) = match (stage_index(key), key) {
            (Some(stage), _) => (Section::Stage(stage), self.current.has_stage(stage)),
            (_, ".hardware_stages" | "amdpal.pipelines") => {
                (Section::Other, self.current.has_stages())
            }
            (_, ".compute_registers") => (Section::ComputeRegisters, false),
            (_, ".registers") => (Section::Registers, false),
            (_, ".graphics_registers") => {
                self.unused.push(key);
                (Section::Other, false)
            }
            _ => (Section::Other, false),
        };
        if is_taken {
            self.pipelines.push(std::mem::take(&mut self.current));
        }
        if self.pipelines.len() > PAL_STAGES {
            return Err(exceeded("pipelines", PAL_STAGES));
        }
        if let Section::Stage(stage) = section {
            self.current.stage(stage);
        }
        Ok(section)
    }
}
