//! A kernel's arguments as clang lays them out for code object v5 and v6.

pub mod hidden;
mod signature;
mod types;

pub use signature::{Parameter, Signature};
pub use types::Class;

use crate::diagnostic::Diagnostic;
use crate::document::{Argument, Document};
use crate::kinds::descriptor;
use crate::register::fields;
use crate::target::{Gpu, Target, cap};
use crate::text;

pub const GLOBAL_BUFFER: &str = "global_buffer";
const LOCAL_POINTER: &str = "dynamic_shared_pointer";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub arguments: Vec<Argument>,
    pub size: u32,
}

impl Signature {
    /// With `has_hidden`, the arguments that the runtime adds follow those of the signature.
    pub fn layout(&self, gpu: &Gpu, has_hidden: bool) -> Layout {
        let mut arguments = Vec::new();
        let mut end: u32 = 0;
        for Parameter { name, of } in &self.parameters {
            let offset = end.next_multiple_of(of.alignment);
            let kind = match of.class {
                Class::Pointer => GLOBAL_BUFFER,
                Class::LocalPointer => LOCAL_POINTER,
                _ => "by_value",
            };
            arguments.push(Argument {
                offset,
                size: of.size,
                kind: kind.into(),
                name: name.clone(),
            });
            end = offset + of.size;
        }
        if !has_hidden {
            return Layout { arguments, size: end.next_multiple_of(4) };
        }
        let base = end.next_multiple_of(8);
        arguments.extend(hidden::arguments(gpu, base));
        Layout { arguments, size: base + hidden::SIZE }
    }
}

impl Layout {
    /// Gives a kernel these arguments, their size, and a pointer to them.
    pub fn apply(self, kernel: &mut Document) {
        kernel.mend(fields::KERNARG_SIZE, self.size);
        if self.size > 0 {
            kernel.mend(fields::KERNARG_PTR, 1);
        }
        kernel.context.arguments = self.arguments.into();
    }
}

/// Those that the caller passes.
pub fn explicit(arguments: &[Argument]) -> impl Iterator<Item = &Argument> {
    arguments.iter().filter(|argument| !hidden::is_hidden(argument))
}

/// The byte after the last of these arguments.
pub fn end<'a>(arguments: impl IntoIterator<Item = &'a Argument>) -> u32 {
    let ends = arguments.into_iter().map(|argument| argument.offset.saturating_add(argument.size));
    ends.max().unwrap_or(0)
}

/// The most that an argument's type can ask for, given where it lies and how large it is.
pub fn alignment(argument: &Argument) -> u32 {
    1 << (argument.offset | argument.size).trailing_zeros().min(8)
}

/// A parameter list for arguments whose types are not known, as with those from a file.
pub fn spelled(arguments: &[Argument]) -> String {
    let spell = |argument: &Argument| {
        let of = match argument.kind.as_str() {
            GLOBAL_BUFFER => "void*".to_owned(),
            LOCAL_POINTER => "__local void*".to_owned(),
            _ => format!("bytes({}, {})", argument.size, alignment(argument)),
        };
        let name = argument.name.replace(|c: char| !c.is_alphanumeric(), "_");
        format!("{of} {name}").trim_end().to_owned()
    };
    explicit(arguments).map(spell).collect::<Vec<_>>().join(", ")
}

/// A descriptor for a kernel that takes these arguments, with SGPRs enough to load them.
pub fn new_kernel(target: Target, layout: Layout) -> Result<Document, Diagnostic> {
    const VGPRS_TO_START_WITH: u32 = 8;
    const SGPRS_AT_LAUNCH_WITH_BUG: u32 = 16;
    let mut kernel = Document::blank(&descriptor::KIND, target)?;
    let dwords = end(explicit(&layout.arguments)).div_ceil(4);
    layout.apply(&mut kernel);
    kernel.mend(fields::DENORM_MODE_32, 3);
    kernel.mend(fields::VGPRS, VGPRS_TO_START_WITH);
    kernel.mend(fields::ACCUM_OFFSET, VGPRS_TO_START_WITH);
    if target.gpu.has(cap::USER_SGPR_INIT_BUG) {
        // The workgroup id is the last of them.
        kernel.mend(fields::USER_SGPR, SGPRS_AT_LAUNCH_WITH_BUG - 1);
    }
    let sgprs = (first_free_sgpr(&kernel) + dwords).min(target.gpu.family.addressable_sgprs);
    if target.gpu.has(cap::SGPR_POOL) {
        kernel.mend(fields::SGPRS, sgprs);
    } else {
        kernel.typed.sgprs = Some(sgprs);
    }
    Ok(kernel)
}

/// Refuses a name that the assembler or the linker would not keep as a kernel's.
pub fn require_linkable(name: &str) -> Result<(), Diagnostic> {
    let is_unspellable = |letter: char| letter.is_control() || "\"\\".contains(letter);
    let cause = if name.starts_with('.') {
        "the assembler keeps names that start with `.` for sections and local labels"
    } else if name.contains('@') {
        "the linker takes what follows `@` for a version"
    } else if name.contains(is_unspellable) {
        "assembly cannot spell a quote, a backslash or a control character in a name"
    } else {
        return Ok(());
    };
    let message = format!("a kernel cannot be named {}", text::quote(name));
    Err(Diagnostic::error("bad-name", message).help(cause))
}

/// The first SGPR after those that are set at launch, aligned so that a load of any size fits.
pub fn first_free_sgpr(kernel: &Document) -> u32 {
    let places = super::values::of(kernel).into_iter().map(|value| value.place);
    let ends = places.filter(|place| place.file == "s").map(|place| place.first + place.count);
    ends.max().unwrap_or(0).next_multiple_of(4)
}
