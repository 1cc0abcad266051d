//! `amd_kernel_code_t`, the 256-byte header that precedes a kernel's code in code object v2.

use serde::Serialize;

use super::program;
use crate::bits::Field;
use crate::document::{Amount, Document, Form, Kind, Layout, Preset, Role, Size, Value};
use crate::register::{Handle, Register, compute, fields, header, kernel};
use crate::target::Target;
use crate::target::cap::AMDGCN;

pub const SIZE: usize = 256;

pub static KIND: Kind = Kind {
    title: "amd_kernel_code_t header",
    about: "What launched a kernel before descriptors did, in code object v2.",
    role: Role::Kernel,
    cov: 2,
    // HSAIL's control directives, which only its finalizer wrote.
    free_bytes: 128..SIZE,
    defaults,
    retarget: |document, target| {
        let (mut moved, notes) = program::retarget::field_by_field(document, target)?;
        name_machine(&mut moved);
        Ok((moved, notes))
    },
    follow: program::follow::kernel,
    sgprs: Some(&program::sgprs::OF_KERNEL),
    values: VALUES,

    presets: &[Preset {
        title: "Vector add, code object v2",
        gpu: "gfx803",
        build: |target| {
            let settings = "user_sgpr_private_segment_buffer=1 user_sgpr_kernarg_segment_ptr=1 \
                next_free_vgpr=8 next_free_sgpr=12 kernarg_size=28 \
                workitem_vgpr_count=8 wavefront_sgpr_count=14";
            Document::assigned(&KIND, target, settings)
        },
    }],
    ..Kind::plain("kernel_code", AMDGCN, Size::Bytes(SIZE), Layout::Fixed(WORDS))
};

const WORDS: &[(&Register, usize)] = &[
    (&compute::RSRC1, 48),
    (&compute::RSRC2, 52),
    (&header::CODE_PROPERTIES, 56),
    (&kernel::PRIVATE_SEGMENT, 60),
    (&kernel::GROUP_SEGMENT, 64),
    (&header::GDS_SEGMENT, 68),
    (&kernel::KERNARG_SIZE, 72),
    (&header::KERNARG_SIZE_HI, 76),
    (&header::FBARRIER_COUNT, 80),
    (&header::REGISTER_COUNTS, 84),
    (&header::RESERVED_VGPRS, 88),
    (&header::RESERVED_SGPRS, 92),
    (&header::DEBUG_SCRATCH, 96),
    (&header::ALIGNMENTS, 100),
    (&header::CALL_CONVENTION, 104),
    (&header::LOADER_SYMBOL_LO, 120),
    (&header::LOADER_SYMBOL_HI, 124),
    (&header::VERSION_MAJOR, 0),
    (&header::VERSION_MINOR, 4),
    (&header::MACHINE, 8),
    (&header::MACHINE_VERSION, 12),
    (&kernel::ENTRY_OFFSET_LO, 16),
    (&kernel::ENTRY_OFFSET_HI, 20),
    (&header::PREFETCH_OFFSET_LO, 24),
    (&header::PREFETCH_OFFSET_HI, 28),
    (&header::PREFETCH_SIZE_LO, 32),
    (&header::PREFETCH_SIZE_HI, 36),
    (&header::MAX_SCRATCH_LO, 40),
    (&header::MAX_SCRATCH_HI, 44),
];

const fn own(register: &'static Register, name: &'static str) -> Handle {
    Handle::new(register, name, AMDGCN)
}

/// The GPU's major, minor and stepping numbers.
const MACHINE_VERSION: [Handle; 3] = [
    own(&header::MACHINE, "AMD_MACHINE_VERSION_MAJOR"),
    own(&header::MACHINE_VERSION, "AMD_MACHINE_VERSION_MINOR"),
    own(&header::MACHINE_VERSION, "AMD_MACHINE_VERSION_STEPPING"),
];
const WAVEFRONT_SIZE: Handle = own(&header::ALIGNMENTS, "WAVEFRONT_SIZE");
pub const USED_SGPRS: Handle = own(&header::REGISTER_COUNTS, "WAVEFRONT_SGPR_COUNT");
pub const USED_VGPRS: Handle = own(&header::REGISTER_COUNTS, "WORKITEM_VGPR_COUNT");

/// The lines of LLVM's block that span several fields, or that name one otherwise.
#[rustfmt::skip]
static VALUES: &[Value] = &[
    Value::new("workgroup_group_segment_byte_size", "LDS", "Bytes of LDS for each workgroup.", Form::Count(&[fields::GROUP_SEGMENT])),
    Value::new("workitem_private_segment_byte_size", "Scratch", "Bytes of scratch for each work-item.", Form::Count(&[fields::PRIVATE_SEGMENT])),
    Value::new("kernarg_segment_byte_size", "Arguments", "Bytes of arguments.",
        Form::Count(&[fields::KERNARG_SIZE, own(&header::KERNARG_SIZE_HI, "KERNARG_SIZE_HI")])),
    Value::new("kernel_code_entry_byte_offset", "Entry offset", "Bytes from this header to the first instruction.", Form::Signed(fields::ENTRY_OFFSET)),
    Value::new("kernel_code_prefetch_byte_offset", "Prefetch offset", "Bytes from this header to the code worth prefetching.",
        Form::Signed(&[own(&header::PREFETCH_OFFSET_LO, "PREFETCH_OFFSET_LO"), own(&header::PREFETCH_OFFSET_HI, "PREFETCH_OFFSET_HI")])),
    Value::new("kernel_code_prefetch_byte_size", "Prefetch size", "Bytes of code worth prefetching.",
        Form::Count(&[own(&header::PREFETCH_SIZE_LO, "PREFETCH_SIZE_LO"), own(&header::PREFETCH_SIZE_HI, "PREFETCH_SIZE_HI")])),
    Value::new("max_scratch_backing_memory_byte_size", "Scratch backing", "Once the scratch for a full GPU; now reserved.",
        Form::Count(&[own(&header::MAX_SCRATCH_LO, "MAX_SCRATCH_LO"), own(&header::MAX_SCRATCH_HI, "MAX_SCRATCH_HI")])),
    Value::new("float_mode", "Float mode", "Rounding in the low four bits, denormals in the high four.", Form::Count(fields::FLOAT_MODE)),
    Value::new("debug_mode", "Single step", "Start in single-step mode.", Form::Count(&[fields::DEBUG_MODE])),
    Value::new("enable_wgp_mode", "WGP mode", "A workgroup may span both halves of a workgroup processor (gfx10).", Form::Count(&[fields::WGP_MODE])),
    Value::new("enable_mem_ordered", "Ordered memory", "Loads and samples return in order (gfx10).", Form::Count(&[fields::MEM_ORDERED])),
    Value::new("enable_fwd_progress", "Forward progress", "Every wave is sure to get its turn (gfx10).", Form::Count(&[fields::FWD_PROGRESS])),
    Value::new("enable_wavefront_size32", "Wave32", "Waves have 32 lanes (gfx10).", Form::Count(&[fields::WAVE32])),
    Value::new("enable_sgpr_private_segment_wave_byte_offset", "Scratch on", "Scratch is on, and an SGPR holds the wave's offset in it.", Form::Count(&[fields::SCRATCH_EN])),
    Value::new("enable_exception", "Arithmetic traps", "Arithmetic exceptions that trap, one to a bit.", Form::Count(fields::EXCEPTIONS.split_at(7).0)),
    Value::new("enable_exception_msb", "Memory traps", "Trap on a watched address or a memory violation.", Form::Count(fields::EXCEPTIONS.split_at(7).1)),
    Value::new("call_convention", "Call convention", "-1 for a kernel.", Form::Signed(&[own(&header::CALL_CONVENTION, "CALL_CONVENTION")])),
    Value::new("runtime_loader_kernel_symbol", "Loader's symbol", "Filled in by the loader.",
        Form::Count(&[own(&header::LOADER_SYMBOL_LO, "LOADER_SYMBOL_LO"), own(&header::LOADER_SYMBOL_HI, "LOADER_SYMBOL_HI")])),
];

/// LLVM's defaults for an empty block.
fn defaults(document: &mut Document) {
    let settings = [
        (const { own(&header::VERSION_MAJOR, "AMD_CODE_VERSION_MAJOR") }, 1),
        (const { own(&header::VERSION_MINOR, "AMD_CODE_VERSION_MINOR") }, 2),
        (const { own(&header::MACHINE, "AMD_MACHINE_KIND") }, 1),
        (const { own(&header::ALIGNMENTS, "KERNARG_SEGMENT_ALIGNMENT") }, 4),
        (const { own(&header::ALIGNMENTS, "GROUP_SEGMENT_ALIGNMENT") }, 4),
        (const { own(&header::ALIGNMENTS, "PRIVATE_SEGMENT_ALIGNMENT") }, 4),
        (const { own(&header::CALL_CONVENTION, "CALL_CONVENTION") }, u32::MAX),
        (fields::ENTRY_OFFSET[0], SIZE as u32),
        (fields::WAVE32, 1),
        (fields::WGP_MODE, 1),
        (fields::MEM_ORDERED, 1),
        (fields::FWD_PROGRESS, 1),
    ];
    for (handle, bits) in settings {
        document.put(handle, bits);
    }
    name_machine(document);
}

fn name_machine(document: &mut Document) {
    for (handle, number) in MACHINE_VERSION.into_iter().zip(document.gpu().version()) {
        document.put(handle, number);
    }
    document.put(WAVEFRONT_SIZE, document.wave_size().ilog2());
}

pub fn document(target: Target, bytes: [u8; SIZE]) -> Document {
    Document::unchecked(&KIND, target, bytes.to_vec())
}

/// The major, minor and stepping numbers of the GPU that the header names.
pub fn machine_version(bytes: [u8; SIZE]) -> [u64; 3] {
    let header = document(Target::default(), bytes);
    MACHINE_VERSION.map(|handle| header.bits(handle).unwrap_or(0).into())
}

/// A line of LLVM's `.amd_kernel_code_t` block.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    pub name: String,
    pub value: Amount,
    pub meaning: &'static str,
}

/// The header as LLVM names its parts, in the order of its bytes.
pub fn lines(document: &Document) -> Vec<Line> {
    let mut words: Vec<_> = document.words().collect();
    words.sort_by_key(|word| WORDS[word.index].1);
    let mut lines = Vec::new();
    for word in words {
        let mut rows: Vec<&Field> = word.register.rows().collect();
        rows.sort_by_key(|field| (field.lsb, !document.gpu().has(field.on)));
        rows.dedup_by_key(|field| field.lsb);
        for field in rows {
            let is_piece = |piece: &Handle| piece.is(word.register, field);
            let bits = Amount::Number(field.get(word.value).into());
            let whole = VALUES.iter().find(|value| value.form.pieces().iter().any(is_piece));
            match whole {
                // LLVM prints these on every GPU, also where the bit is reserved.
                Some(value) if is_piece(&value.form.pieces()[0]) => lines.push(Line {
                    name: value.name.to_owned(),
                    value: value.read(document).unwrap_or(bits),
                    meaning: value.meaning,
                }),
                None if document.gpu().has(field.on) => {
                    let name = if field.alias.is_empty() { field.name } else { field.alias };
                    let name = name.to_ascii_lowercase();
                    lines.push(Line { name, value: bits, meaning: field.meaning });
                }
                _ => {}
            }
        }
    }
    lines
}
