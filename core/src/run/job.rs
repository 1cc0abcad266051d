//! What a run is asked to do, and the memory that it starts with.

use super::binder::Model;
use super::memory::Region;
use super::memory::map::{
    APERTURES_IN_QUEUE, ARGUMENTS, PACKET, PRIVATE_APERTURE, QUEUE, SHARED_APERTURE,
};
use crate::diagnostic::Diagnostic;
use crate::document::{Argument, Document};
use crate::kernel::Code;
use crate::kinds::aql::words;
use crate::launch::arguments::{self, GLOBAL_BUFFER};
use crate::launch::{Entry, Launch, Origin, Setup, Typed};
use crate::limits::run::{ARGUMENT_BYTES, MEMORY_BYTES, STEPS};
use crate::limits::text::exceeded;
use crate::number::Type;
use crate::register::fields;
use crate::target::Gpu;
use crate::target::cap::{self, Cap, GFX8, GFX12};
use crate::text;

/// The GPUs whose instructions a run models.
pub const MODELLED: Cap = GFX8.to(GFX12);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub descriptor: Document,
    pub code: Code,
    /// The grid, and the arguments as they were typed. Its choice of a wave does not count.
    pub setup: Setup,
    /// Bytes that the buffers of these arguments start with, in place of what their values say.
    pub given: Vec<(usize, Vec<u8>)>,
    pub step_limit: u64,
}

/// A buffer that an argument points to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Buffer {
    /// The argument's number in the call.
    pub argument: usize,
    /// The argument's name, or else such as `arg0`.
    pub name: String,
    pub of: Type,
    pub address: u64,
    /// What it held before the run.
    pub before: Vec<u8>,
}

pub fn refusal(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error("bad-launch", message)
}

pub fn require_modelled(gpu: &Gpu) -> Result<(), Diagnostic> {
    if gpu.has(MODELLED) {
        return Ok(());
    }
    let message = format!("a run does not model {}", gpu.name);
    Err(Diagnostic::error("not-modelled", message).help("it models GFX8 to GFX12, and CDNA"))
}

impl Job {
    pub fn new(descriptor: Document, code: Code, setup: Setup) -> Job {
        Job { descriptor, code, setup, given: Vec::new(), step_limit: STEPS }
    }

    /// Passes a buffer of these bytes as the next argument. With no type, it is words or bytes.
    pub fn pass_bytes(&mut self, of: Option<Type>, bytes: Vec<u8>) -> Result<(), Diagnostic> {
        let is_words = bytes.len().is_multiple_of(4);
        let of = of.unwrap_or(if is_words { Type::U32 } else { Type::Unsigned(8) });
        if !bytes.len().is_multiple_of(of.bytes()) {
            let message = format!("{} bytes are no whole number of {}", bytes.len(), of.name());
            return Err(refusal(message));
        }
        self.setup.values.push(format!("{}x{}", of.name(), bytes.len() / of.bytes()));
        self.given.push((self.setup.values.len() - 1, bytes));
        Ok(())
    }

    pub fn model(&self) -> Result<Model, Diagnostic> {
        let kernel = &self.descriptor;
        let gpu = kernel.gpu();
        require_modelled(gpu)?;
        let allocated = kernel.allocated_vgprs().filter(|_| kernel.is_kernel());
        let allocated =
            allocated.ok_or_else(|| refusal("a run needs a kernel with a descriptor"))?;
        let allocated = allocated.min(512) as u16;
        let vgprs = allocated.min(256);
        let (first_agpr, vectors) = match kernel.amount(fields::ACCUM_OFFSET) {
            Some(offset) => (allocated.min(offset as u16), allocated),
            None if gpu.has(cap::AGPRS) => (vgprs, 2 * vgprs),
            None => (vgprs, vgprs),
        };
        Ok(Model {
            target: kernel.target,
            wave_size: kernel.wave_size(),
            vgprs,
            first_agpr,
            vectors,
        })
    }

    /// The descriptor with its arguments. Where it lists none, the values lie as C would put them.
    pub(super) fn described(&self) -> Result<Document, Diagnostic> {
        let mut kernel = self.descriptor.clone();
        let values = &self.setup.values;
        if kernel.context.arguments.is_empty() {
            let mut end: u32 = 0;
            let argument = |typed: &String| {
                let (size, kind) = match Typed::parse(typed) {
                    Some(Ok(Typed::Number(of, _))) => (of.bytes() as u32, "by_value"),
                    Some(_) => (8, GLOBAL_BUFFER),
                    None => (4, "by_value"),
                };
                let offset = end.next_multiple_of(size);
                end = offset + size;
                Argument { offset, size, kind: kind.into(), name: String::new() }
            };
            kernel.context.arguments = values.iter().map(argument).collect();
        }
        let listed = arguments::explicit(&kernel.context.arguments).count();
        if values.len() > listed {
            let (listed, given) = (text::count(listed as u32, "argument"), values.len());
            return Err(refusal(format!("the kernel takes {listed}, not {given}")));
        }
        Ok(kernel)
    }

    fn bytes_for(&self, argument: usize) -> Option<(Type, Vec<u8>)> {
        let contents = Typed::contents(self.setup.values.get(argument)?)?;
        let given = self.given.iter().find(|(number, _)| *number == argument);
        Some((contents.of, given.map_or_else(|| contents.bytes(), |(_, bytes)| bytes.clone())))
    }

    pub(super) fn buffers(&self, launch: &Launch) -> Result<Vec<Buffer>, Diagnostic> {
        let sizes = self.setup.values.iter().filter_map(|typed| Typed::contents(typed));
        if sizes.map(|contents| contents.size()).sum::<u64>() > MEMORY_BYTES {
            return Err(exceeded("bytes of buffers in a run", MEMORY_BYTES as usize));
        }
        let buffer = |entry: &Entry| {
            let Origin::Call(argument) = entry.origin else { return None };
            let (address, (of, before)) = (entry.value?, self.bytes_for(argument)?);
            Some(Buffer { argument, name: entry.label.clone(), of, address, before })
        };
        Ok(launch.buffer.entries.iter().filter_map(buffer).collect())
    }

    /// What is not given a value is unset.
    pub(super) fn arguments(&self, launch: &Launch) -> Result<Region, Diagnostic> {
        let size = launch.buffer.size;
        if size > ARGUMENT_BYTES {
            return Err(exceeded("bytes of arguments in a run", ARGUMENT_BYTES as usize));
        }
        // The runtime gives whole 16 bytes, and compilers count on it.
        let size = size.next_multiple_of(16) as usize;
        let mut region = Region::new("the arguments".to_owned(), ARGUMENTS, vec![0; size], false);
        region.unset = vec![u8::MAX; size];
        for entry in &launch.buffer.entries {
            let is_given = |number: usize| {
                self.setup.values.get(number).is_some_and(|it| !it.trim().is_empty())
            };
            let number = |value: u64| value.to_le_bytes().to_vec();
            let bytes = match (entry.origin, entry.label.as_str()) {
                (Origin::Call(argument), _) if !is_given(argument) => None,
                (Origin::Call(argument), _) if entry.value.is_none() => {
                    self.bytes_for(argument).map(|it| it.1)
                }
                (Origin::Hidden(..), "hidden_private_base") => Some(number(PRIVATE_APERTURE >> 32)),
                (Origin::Hidden(..), "hidden_shared_base") => Some(number(SHARED_APERTURE >> 32)),
                (Origin::Hidden(..), "hidden_queue_ptr") => Some(number(QUEUE)),
                _ => entry.value.map(number),
            };
            let places = (entry.offset as usize..size).take(entry.size as usize);
            for (place, byte) in places.zip(bytes.into_iter().flatten()) {
                (region.bytes[place], region.unset[place]) = (byte, 0);
            }
        }
        Ok(region)
    }

    /// The packet, the queue, and the code object's sections.
    pub(super) fn surroundings(&self, packet: &Document) -> Result<Vec<Region>, Diagnostic> {
        let image = &self.code.image;
        if image.sections.iter().fold(0, |sum: u64, section| sum.saturating_add(section.size))
            > MEMORY_BYTES
        {
            return Err(exceeded("bytes of code and data in a run", MEMORY_BYTES as usize));
        }
        let mut packet = packet.clone();
        packet.put_joined(words::KERNARG, ARGUMENTS);
        let mut queue = vec![0; APERTURES_IN_QUEUE];
        queue.extend(
            [SHARED_APERTURE, PRIVATE_APERTURE]
                .iter()
                .flat_map(|it| ((it >> 32) as u32).to_le_bytes()),
        );
        let mut regions = vec![
            Region::new("the dispatch packet".to_owned(), PACKET, packet.bytes().to_vec(), false),
            Region::new("the queue".to_owned(), QUEUE, queue, false),
        ];
        for section in &image.sections {
            let mut bytes = image.patched(section);
            bytes.resize(section.size as usize, 0);
            let name = format!("the section {}", text::quote(&section.name));
            let mut region = Region::new(name, section.address, bytes, section.is_writable);
            for patch in image.patches.iter().filter(|patch| patch.value.is_none()) {
                let start = patch.address.wrapping_sub(section.address);
                if start < section.size {
                    region.unset.resize(region.bytes.len(), 0);
                    region.unset[start as usize..]
                        .iter_mut()
                        .take(patch.size.into())
                        .for_each(|byte| *byte = u8::MAX);
                }
            }
            regions.push(region);
        }
        Ok(regions)
    }
}
