//! The metadata of code objects v3 to v6.

use std::collections::HashMap;
use std::sync::Arc;

use super::msgpack::Cursor;
use crate::document::Argument;
use crate::kernel::Metadata;
use crate::limits::files::{ARGUMENTS, KERNELS_PER_OBJECT};
use crate::read::damage::{Result, damaged, text};

/// Bytes of encoded argument lists to remember before starting afresh.
const REMEMBERED_BYTES: usize = 8 << 20;

/// Adds each kernel in `note`, with its descriptor's symbol. Those before any damage are kept.
pub fn read<'a>(
    note: &'a [u8],
    lists: &mut ArgumentLists,
    kernels: &mut Vec<(&'a [u8], Metadata)>,
) -> Result<()> {
    Cursor(note).map(|key, value| match key {
        b"amdhsa.kernels" => value.array(|entry| add_kernel(kernels, kernel(entry, lists)?)),
        _ => value.skip().map(drop),
    })
}

/// With its symbol, or failing that its name.
pub fn kernel<'a>(
    entry: &mut Cursor<'a>,
    lists: &mut ArgumentLists,
) -> Result<(&'a [u8], Metadata)> {
    let (mut symbol, mut kernel) = (&b""[..], Metadata::default());
    entry.map(|key, value| {
        match key {
            b".symbol" => symbol = value.text()?,
            b".name" if symbol.is_empty() => symbol = value.text()?,
            b".args" => kernel.arguments = lists.read(value)?,
            b".vgpr_count" => kernel.vgprs = value.number()?,
            b".agpr_count" => kernel.agprs = value.number()?,
            b".sgpr_count" => kernel.sgprs = value.number()?,
            b".vgpr_spill_count" => kernel.spilled_vgprs = value.number()?,
            b".sgpr_spill_count" => kernel.spilled_sgprs = value.number()?,
            b".group_segment_fixed_size" => kernel.claims.lds_bytes = value.number()?,
            b".private_segment_fixed_size" => kernel.claims.scratch_bytes = value.number()?,
            b".kernarg_segment_size" => kernel.claims.kernarg_bytes = value.number()?,
            b".wavefront_size" => kernel.claims.wave_size = value.number()?,
            b".workgroup_processor_mode" => kernel.wgp_mode = value.number()?,
            b".max_flat_workgroup_size" => kernel.max_workgroup_size = value.number()?,
            b".reqd_workgroup_size" => kernel.required_shape = Some(value.shape()?),
            _ => _ = value.skip()?,
        }
        Ok(())
    })?;
    Ok((symbol, kernel))
}

/// An argument list as the file has it, and decoded.
type EncodedList = (Arc<[u8]>, Arc<[Argument]>);

/// Decodes each distinct argument list once.
#[derive(Default)]
pub struct ArgumentLists {
    known: HashMap<Arc<[u8]>, Arc<[Argument]>, foldhash::fast::RandomState>,
    bytes: usize,
    /// Neighbouring kernels are mostly instances of one template.
    latest: Option<EncodedList>,
    /// People shorten the arguments of an excerpt.
    is_lenient: bool,
}

impl ArgumentLists {
    pub fn lenient() -> ArgumentLists {
        ArgumentLists { is_lenient: true, ..ArgumentLists::default() }
    }
    fn read(&mut self, cursor: &mut Cursor) -> Result<Arc<[Argument]>> {
        // A MessagePack value says where it ends, so a matching prefix is the same list.
        if let Some((encoded, list)) = &self.latest
            && let Some(rest) = cursor.0.strip_prefix(&**encoded)
        {
            cursor.0 = rest;
            return Ok(list.clone());
        }
        let encoded = cursor.skip()?;
        let (encoded, list) = match self.known.get_key_value(encoded) {
            Some((encoded, list)) => (encoded.clone(), list.clone()),
            None => self.remember(encoded)?,
        };
        self.latest = Some((encoded, list.clone()));
        Ok(list)
    }

    fn remember(&mut self, encoded: &[u8]) -> Result<EncodedList> {
        let mut list = Vec::new();
        Cursor(encoded).array(|entry| match argument(entry)? {
            Some(argument) => add_argument(&mut list, argument),
            None if self.is_lenient => Ok(()),
            None => damaged!("the metadata is damaged: an argument lacks its size or its kind"),
        })?;
        if self.bytes > REMEMBERED_BYTES {
            self.known.clear();
            self.bytes = 0;
        }
        self.bytes += encoded.len();
        let (encoded, list): EncodedList = (encoded.into(), list.into());
        self.known.insert(encoded.clone(), list.clone());
        Ok((encoded, list))
    }
}

fn argument(entry: &mut Cursor) -> Result<Option<Argument>> {
    let (mut argument, mut size) = (Argument::default(), None);
    entry.map(|key, value| {
        match key {
            b".name" => argument.name = text(value.text()?),
            b".value_kind" => argument.kind = text(value.text()?),
            b".offset" => argument.offset = value.number()?.unwrap_or_default(),
            b".size" => size = value.number()?,
            _ => _ = value.skip()?,
        }
        Ok(())
    })?;
    Ok(size.filter(|_| !argument.kind.is_empty()).map(|size| Argument { size, ..argument }))
}

pub(super) fn add_kernel<T>(kernels: &mut Vec<T>, kernel: T) -> Result<()> {
    if kernels.len() == KERNELS_PER_OBJECT {
        damaged!("the metadata lists more than {KERNELS_PER_OBJECT} kernels");
    }
    kernels.push(kernel);
    Ok(())
}

pub(super) fn add_argument(arguments: &mut Vec<Argument>, argument: Argument) -> Result<()> {
    if arguments.len() == ARGUMENTS {
        damaged!("the metadata gives a kernel more than {ARGUMENTS} arguments");
    }
    arguments.push(argument);
    Ok(())
}
