//! The metadata of code object v2.

use super::hsa::{add_argument, add_kernel};
use super::msgpack::Cursor;
use super::yaml;
use crate::document::Argument;
use crate::kernel::Metadata;
use crate::limits::files::YAML_BYTES;
use crate::read::damage::{Result, damaged, text};

/// Adds each kernel in `note`, with its name. Those before any damage are kept.
pub fn read(note: &[u8], kernels: &mut Vec<(String, Metadata)>) -> Result<()> {
    if note.len() > YAML_BYTES {
        let limit = YAML_BYTES >> 20;
        damaged!("the metadata has {} bytes of YAML; the limit is {limit} MiB", note.len());
    }
    let (packed, outcome) = yaml::packed(text(note).trim_end_matches('\0'));
    let walked = Cursor(&packed).map(|key, value| match key {
        b"Kernels" => value.array(|entry| add_kernel(kernels, kernel(entry)?)),
        _ => value.skip().map(drop),
    });
    outcome.and(walked)
}

fn kernel(entry: &mut Cursor) -> Result<(String, Metadata)> {
    let (mut name, mut kernel) = (String::new(), Metadata::default());
    entry.map(|key, value| {
        match key {
            b"Name" => name = text(value.text()?),
            b"Args" => kernel.arguments = arguments(value)?.into(),
            b"Attrs" | b"CodeProps" => value.map(|key, value| property(key, value, &mut kernel))?,
            _ => _ = value.skip()?,
        }
        Ok(())
    })?;
    // A compiler that counts registers leaves out a spill count of 0.
    if kernel.vgprs.is_some() {
        kernel.spilled_vgprs.get_or_insert(0);
        kernel.spilled_sgprs.get_or_insert(0);
    }
    Ok((name, kernel))
}

fn property(key: &[u8], value: &mut Cursor, kernel: &mut Metadata) -> Result<()> {
    // Compilers of 2017 wrote the wave size's logarithm, as the header has it.
    let lanes = |size: u32| if size <= 6 { 1 << size } else { size };
    match key {
        b"NumVGPRs" => kernel.vgprs = value.number()?,
        b"NumSGPRs" => kernel.sgprs = value.number()?,
        b"NumSpilledVGPRs" => kernel.spilled_vgprs = value.number()?,
        b"NumSpilledSGPRs" => kernel.spilled_sgprs = value.number()?,
        b"GroupSegmentFixedSize" => kernel.claims.lds_bytes = value.number()?,
        b"PrivateSegmentFixedSize" => kernel.claims.scratch_bytes = value.number()?,
        b"KernargSegmentSize" => kernel.claims.kernarg_bytes = value.number()?,
        b"WavefrontSize" => kernel.claims.wave_size = value.number()?.map(lanes),
        b"MaxFlatWorkGroupSize" => kernel.max_workgroup_size = value.number()?,
        b"ReqdWorkGroupSize" => kernel.required_shape = Some(value.shape()?),
        _ => _ = value.skip()?,
    }
    Ok(())
}

/// This version records alignments, from which the offsets follow.
fn arguments(list: &mut Cursor) -> Result<Vec<Argument>> {
    let (mut arguments, mut end) = (Vec::new(), 0_u32);
    list.array(|entry| {
        let (mut argument, mut size, mut alignment) = (Argument::default(), None, None);
        entry.map(|key, value| {
            match key {
                b"Name" => argument.name = text(value.text()?),
                b"ValueKind" => argument.kind = snake_case(&text(value.text()?)),
                b"Size" => size = value.number()?,
                b"Align" => alignment = value.number()?,
                _ => _ = value.skip()?,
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
