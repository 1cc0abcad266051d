//! Config streams: the register/value pairs of an `.AMDGPU.config` section.

pub mod gcn;
pub mod json;

mod program;
pub(crate) mod r600;
mod stage;
pub mod text;

pub use program::{Denormals, Program, Stage};
pub use stage::{restaged, stage_of, starts_program};

pub use crate::register::Pair;

use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Holds, Kind, Layout, Notation, Origin, Preset, Role, Size, Slot, Slots, Typed, Usage,
};
use crate::limits::text::PAIRS;
use crate::register::fields;
use crate::target::{Target, cap};
use crate::text::push_hex_digits;

const SIZE: Size = Size::Run { noun: "pair", each: 8, most: PAIRS };

pub static KIND: Kind = Kind {
    title: "config stream",
    about: "The registers that a graphics driver writes before it runs a program.",
    role: Role::Stream,
    notation: Notation::Pairs,
    defaults: |document| {
        if let Ok(encoded) = encode(document.target, &Program::default()) {
            *document = stream(document.target, &encoded.pairs());
        }
    },
    follow: super::program::follow::wave_size,
    retarget: stage::retarget,
    presets: PRESETS,
    ..Kind::plain("config", cap::ALL, SIZE, Layout::Walk(walk))
};

fn walk(bytes: &[u8]) -> Slots {
    let (dwords, _) = bytes.as_chunks::<4>();
    let mut slots = Slots::with_capacity(dwords.len() / 2);
    for (index, pair) in dwords.chunks_exact(2).enumerate() {
        let address = u32::from_le_bytes(pair[0]);
        slots.push(Slot { offset: 8 * index + 4, holds: Holds::Write(address) });
    }
    slots
}

pub fn stream(target: Target, pairs: &[Pair]) -> Document {
    Document::unchecked(&KIND, target, bytes_of(pairs))
}

fn bytes_of(pairs: &[Pair]) -> Vec<u8> {
    let dwords = pairs.iter().flat_map(|&(address, value)| [address, value]);
    dwords.flat_map(u32::to_le_bytes).collect()
}

/// A stream takes the pairs as they are. Another kind takes the values of its own registers.
pub fn adopt_pairs(document: &mut Document, pairs: &[Pair]) -> Result<(), Diagnostic> {
    if document.kind == &KIND {
        document.set_bytes(&bytes_of(pairs))
    } else {
        document.set_registers(pairs)
    }
}

/// The stream that LLVM 22 writes for a program.
pub fn encode(target: Target, program: &Program) -> Result<Document, Diagnostic> {
    if target.gpu.has(cap::TERASCALE) {
        return Ok(stream(target, &r600::encode(target.gpu, program)?));
    }
    let mut document = stream(target, &gcn::encode(target.gpu, program)?);
    document.set_wave_size(program.wave_size);
    document.typed = Typed {
        vgprs: Some(target.gpu.total_vgprs(program.vgprs, program.agprs)),
        sgprs: Some(program.sgprs),
        lds_bytes: Some(program.lds_bytes).filter(|&bytes| bytes > 0),
        scratch_bytes: Some(program.scratch_bytes).filter(|&bytes| bytes > 0),
        ..Typed::default()
    };
    document.context.workgroup_size = program.workgroup_size;
    Ok(document)
}

/// The stream for counts that a tool or a user stated. No compiler wrote it, so its counts are not
/// padded, and it lacks LLVM's fault in the size of an LDS block.
pub fn of_counts(target: Target, program: &Program) -> Result<Document, Diagnostic> {
    if program.workgroup_size.is_some() {
        // For its check of the size.
        encode(target, program)?;
    }
    let mut stream = encode(target, &Program { workgroup_size: None, ..program.clone() })?;
    stream.put(fields::LDS_SIZE, program.lds_bytes.div_ceil(target.gpu.family.lds_granule));
    stream.context.workgroup_size = program.workgroup_size;
    stream.context.usage = stream.typed.vgprs.map(|vgprs| Usage {
        origin: Origin::Metadata,
        vgprs,
        agprs: program.agprs,
        sgprs: program.sgprs,
        vcc: false,
    });
    Ok(stream)
}

/// As a link writes them: `b848:00ac00c9,b84c:00000090`.
pub fn compact(pairs: &[Pair]) -> String {
    let mut list = String::new();
    for &(address, value) in pairs {
        list += if list.is_empty() { "" } else { "," };
        push_hex_digits(&mut list, address, 1);
        list.push(':');
        push_hex_digits(&mut list, value, 8);
    }
    list
}

/// Realistic streams to start from.
#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset { title: "Compute shader", gpu: "gfx900", build: |target| encode(target,
        &Program { vgprs: 37, sgprs: 30, user_sgprs: 8, lds_bytes: 4096, workgroup_id_y: false, workgroup_id_z: false, workitem_id_dims: 1, ..Program::default() }) },
    Preset { title: "Textured pixel shader", gpu: "gfx1030", build: |target| encode(target,
        &Program { stage: Stage::Pixel, vgprs: 24, sgprs: 18, wave_size: Some(64), ps_input_ena: 0x302, ps_input_addr: 0x302, ..Program::default() }) },
    Preset { title: "Vertex shader that spills", gpu: "gfx803", build: |target| encode(target,
        &Program { stage: Stage::Vertex, vgprs: 128, sgprs: 48, scratch_bytes: 52, spilled_vgprs: 12, ..Program::default() }) },
    Preset { title: "Evergreen pixel shader", gpu: "cypress", build: |target| encode(target,
        &Program { stage: Stage::Pixel, gprs: 6, stack_size: 2, kill: true, ..Program::default() }) },
];
