//! AQL packets: the 64 bytes in a queue that ask the GPU to run a kernel, or to wait.

mod rules;
mod sizes;
pub mod words;

pub use sizes::{GRID_SIZE, WORKGROUP_SIZE, axes};

use crate::diagnostic::Diagnostic;
use crate::document::{
    Document, Form, Holds, Kind, Layout, Preset, Size, Slot, Slots, Value, retarget,
};
use crate::register::Register;
use crate::residency::MAX_WORKGROUP_SIZE;
use crate::target::{Target, cap};
use words::*;

pub const SIZE: usize = 64;

const VENDOR_SPECIFIC: u8 = 0;
const INVALID: u8 = 1;
const KERNEL_DISPATCH: u8 = 2;
const BARRIER_AND: u8 = 3;
const AGENT_DISPATCH: u8 = 4;
const BARRIER_OR: u8 = 5;

pub static KIND: Kind = Kind {
    title: "AQL packet",
    about: "What a runtime puts in a queue to launch a kernel: the grid, and where the rest is.",
    // HIP's profiler keeps a correlation id here.
    free_bytes: 48..56,
    defaults: |packet| {
        packet.put(TYPE, KERNEL_DISPATCH.into());
        packet.put(DIMENSIONS, 3);
        for size in WORKGROUP_SIZE.into_iter().chain(GRID_SIZE) {
            packet.put(size, 1);
        }
    },
    retarget: retarget::same_bits,
    walked_words: WORDS,
    in_words,
    values: VALUES,
    rules: rules::RULES,
    presets: &[
        Preset {
            title: "A dispatch as HIP writes it",
            gpu: "gfx942",
            build: |target| dispatch(target, [4096, 1, 1], [256, 1, 1]),
        },
        Preset {
            title: "Wait for two signals",
            gpu: "gfx942",
            build: |target| {
                let settings = "type=BARRIER_AND barrier=1 completion_signal=0x7f0000004000 \
                    dep_signals=0x7f0000004080,0x7f0000004100,0,0,0";
                Document::assigned(&KIND, target, settings)
            },
        },
    ],
    ..Kind::plain("aql", cap::AMDGCN, Size::Bytes(SIZE), Layout::Walk(walk))
};

#[rustfmt::skip]
static VALUES: &[Value] = &[
    Value::new("type", "Type", "What the packet asks for.", Form::Named(TYPE)),
    Value::new("barrier", "Barrier", "1 waits for all earlier packets of the queue.", Form::Count(&[BARRIER])),
    Value::new("acquire", "Acquire", "Whose earlier writes the work must see.", Form::Named(ACQUIRE)),
    Value::new("release", "Release", "Who must see the work's writes when it ends.", Form::Named(RELEASE)),
    Value::new("dimensions", "Dimensions", "How many axes the grid has.", Form::Count(&[DIMENSIONS])),
    Value::new("workgroup_size", "Workgroup", "Work-items in a workgroup, along X, Y and Z.",
        Form::List(&[Form::Count(&[WORKGROUP_X]), Form::Count(&[WORKGROUP_Y]), Form::Count(&[WORKGROUP_Z])])),
    Value::new("grid_size", "Grid", "Work-items in the whole grid, along X, Y and Z.",
        Form::List(&[Form::Count(&[GRID_X]), Form::Count(&[GRID_Y]), Form::Count(&[GRID_Z])])),
    Value::new("private_segment_size", "Scratch", "Bytes of scratch for each work-item.", Form::Count(&[PRIVATE_SEGMENT])),
    Value::new("group_segment_size", "LDS", "Bytes of LDS for each workgroup, fixed and dynamic together.", Form::Count(&[GROUP_SEGMENT])),
    Value::new("kernel_object", "Descriptor at", "The address of the kernel's descriptor.", Form::Address(KERNEL_OBJECT, 0)),
    Value::new("kernarg_address", "Arguments at", "The address of the argument buffer.", Form::Address(KERNARG, 0)),
    Value::new("dep_signals", "Waits for", "The five signals that a barrier can wait for.", Form::List(&[
        Form::Address(DEPENDENCY_0, 0), Form::Address(DEPENDENCY_1, 0), Form::Address(DEPENDENCY_2, 0),
        Form::Address(DEPENDENCY_3, 0), Form::Address(DEPENDENCY_4, 0),
    ])),
    Value::new("function", "Function", "Which service the agent is asked for.", Form::Count(&[FUNCTION])),
    Value::new("return_address", "Result at", "Where the agent stores the result.", Form::Address(RETURN_ADDRESS, 0)),
    Value::new("args", "Arguments", "The function's four arguments.", Form::List(&[
        Form::Address(ARGUMENT_0, 0), Form::Address(ARGUMENT_1, 0), Form::Address(ARGUMENT_2, 0), Form::Address(ARGUMENT_3, 0),
    ])),
    Value::new("completion_signal", "Signal", "The signal that is counted down at the end, or 0.", Form::Address(SIGNAL, 0)),
];

#[rustfmt::skip]
static WORDS: &[&Register] = &[
    &HEADER, &SETUP, &WORKGROUP_X_WORD, &WORKGROUP_Y_WORD, &WORKGROUP_Z_WORD,
    &GRID_X_WORD, &GRID_Y_WORD, &GRID_Z_WORD, &PRIVATE_WORD, &GROUP_WORD,
    &KERNEL_OBJECT_WORDS[0], &KERNEL_OBJECT_WORDS[1], &KERNARG_WORDS[0], &KERNARG_WORDS[1],
    &SIGNAL_WORDS[0], &SIGNAL_WORDS[1],
    &DEPENDENCY_0_WORDS[0], &DEPENDENCY_0_WORDS[1], &DEPENDENCY_1_WORDS[0], &DEPENDENCY_1_WORDS[1],
    &DEPENDENCY_2_WORDS[0], &DEPENDENCY_2_WORDS[1], &DEPENDENCY_3_WORDS[0], &DEPENDENCY_3_WORDS[1],
    &DEPENDENCY_4_WORDS[0], &DEPENDENCY_4_WORDS[1],
    &FUNCTION_WORD, &RETURN_WORDS[0], &RETURN_WORDS[1],
    &ARGUMENT_0_WORDS[0], &ARGUMENT_0_WORDS[1], &ARGUMENT_1_WORDS[0], &ARGUMENT_1_WORDS[1],
    &ARGUMENT_2_WORDS[0], &ARGUMENT_2_WORDS[1], &ARGUMENT_3_WORDS[0], &ARGUMENT_3_WORDS[1],
];

fn in_words(packet: &Document) -> Vec<String> {
    let sentence = match packet.bytes()[0] {
        KERNEL_DISPATCH => return dispatch_in_words(packet).into_iter().collect(),
        BARRIER_AND => "Holds the queue until each of its signals has been 0.",
        BARRIER_OR => "Holds the queue until one of its signals has been 0.",
        AGENT_DISPATCH => "Asks an agent, usually the host, to run a function of its own.",
        VENDOR_SPECIFIC => "The vendor gives these bytes their meaning.",
        _ => "The command processor does not run a packet of this type.",
    };
    vec![sentence.to_owned()]
}

fn dispatch_in_words(packet: &Document) -> Option<String> {
    let grid = axes(packet, GRID_SIZE)?;
    let [width, height, depth] = axes(packet, WORKGROUP_SIZE).filter(|size| !size.contains(&0))?;
    let [x, y, z] = [grid[0].div_ceil(width), grid[1].div_ceil(height), grid[2].div_ceil(depth)];
    Some(format!("Runs {x} × {y} × {z} workgroups of {width} × {height} × {depth} work-items."))
}

/// The packet's type decides its other words.
fn walk(bytes: &[u8]) -> Slots {
    let mut words: Vec<(&'static Register, usize)> = vec![(&HEADER, 0)];
    let wide_words: Vec<(&'static [Register; 2], usize)> = match bytes[0] {
        KERNEL_DISPATCH => {
            words.extend([(&SETUP, 2), (&WORKGROUP_X_WORD, 4)]);
            words.extend([(&WORKGROUP_Y_WORD, 6), (&WORKGROUP_Z_WORD, 8)]);
            words.extend([(&GRID_X_WORD, 12), (&GRID_Y_WORD, 16), (&GRID_Z_WORD, 20)]);
            words.extend([(&PRIVATE_WORD, 24), (&GROUP_WORD, 28)]);
            vec![(&KERNEL_OBJECT_WORDS, 32), (&KERNARG_WORDS, 40), (&SIGNAL_WORDS, 56)]
        }
        BARRIER_AND | BARRIER_OR => vec![
            (&DEPENDENCY_0_WORDS, 8),
            (&DEPENDENCY_1_WORDS, 16),
            (&DEPENDENCY_2_WORDS, 24),
            (&DEPENDENCY_3_WORDS, 32),
            (&DEPENDENCY_4_WORDS, 40),
            (&SIGNAL_WORDS, 56),
        ],
        AGENT_DISPATCH => {
            words.push((&FUNCTION_WORD, 2));
            vec![
                (&RETURN_WORDS, 8),
                (&ARGUMENT_0_WORDS, 16),
                (&ARGUMENT_1_WORDS, 24),
                (&ARGUMENT_2_WORDS, 32),
                (&ARGUMENT_3_WORDS, 40),
                (&SIGNAL_WORDS, 56),
            ]
        }
        _ => {
            words.push((&OPAQUE_HALF, 2));
            words.extend((4..SIZE).step_by(4).map(|offset| (&OPAQUE, offset)));
            Vec::new()
        }
    };
    for ([low, high], offset) in wide_words {
        words.extend([(low, offset), (high, offset + 4)]);
    }
    words.into_iter().map(|(word, offset)| Slot { offset, holds: Holds::Word(word) }).collect()
}

/// A word's byte offset, and the types of packet that have it there.
pub fn place_of(word: &Register) -> Option<(usize, Vec<&'static str>)> {
    let mut place = None;
    for number in [KERNEL_DISPATCH, BARRIER_AND, AGENT_DISPATCH, BARRIER_OR] {
        let slots = walk(&[number]);
        let is_word = |slot: &Slot| matches!(slot.holds, Holds::Word(own) if own == word);
        if let Some(slot) = slots.iter().find(is_word) {
            let (_, types) = place.get_or_insert((slot.offset, Vec::new()));
            types.push(TYPES[usize::from(number)]);
        }
    }
    place
}

/// A dispatch with HIP's usual header, and example addresses. Sizes count work-items.
pub fn dispatch(
    target: Target,
    grid: [u32; 3],
    workgroup: [u32; 3],
) -> Result<Document, Diagnostic> {
    const AGENT_SCOPE: u32 = 1;
    let mut packet = Document::blank(&KIND, target)?;
    packet.put(BARRIER, 1);
    packet.put(ACQUIRE, AGENT_SCOPE);
    packet.put(RELEASE, AGENT_SCOPE);
    packet.put_joined(KERNEL_OBJECT, 0x7f00_0000_1000);
    packet.put_joined(KERNARG, 0x7f00_0000_2000);
    for axis in 0..3 {
        packet.set_amount(GRID_SIZE[axis], grid[axis])?;
        packet.set_amount(WORKGROUP_SIZE[axis], workgroup[axis])?;
    }
    Ok(packet)
}

/// Whether 64 bytes have a shape that only a packet has. A descriptor's bytes 12 to 15 and 24 to 43
/// are reserved, and there a packet holds its grid and its addresses.
pub fn has_packet_shape(bytes: &[u8; SIZE]) -> bool {
    let packet = Document::unchecked(&KIND, Target::default(), bytes.to_vec());
    let has_reserved_bits =
        packet.words().any(|word| word.value & word.register.reserved_mask(packet.gpu()) != 0);
    let has_bad_scope = [ACQUIRE, RELEASE].iter().any(|&scope| packet.bits(scope) == Some(3));
    if has_reserved_bits || has_bad_scope || !packet.stray_bytes().is_empty() {
        return false;
    }
    match bytes[0] {
        KERNEL_DISPATCH => {
            let size = axes(&packet, WORKGROUP_SIZE).unwrap_or_default();
            let has_grid = packet.is_set(GRID_X) || packet.joined(KERNEL_OBJECT) != Some(0);
            has_grid && size.iter().all(|&axis| axis <= 4 * MAX_WORKGROUP_SIZE)
        }
        // An LDS size of 3 to 5 bytes is no descriptor's, but its RSRC words would be at 48.
        BARRIER_AND | BARRIER_OR | AGENT_DISPATCH => bytes[KIND.free_bytes.clone()] == [0; 8],
        _ => false,
    }
}

/// Whether HSA gives the packet no layout: it is a vendor's, or marked as not to be run.
pub fn is_opaque(bytes: &[u8; SIZE]) -> bool {
    [VENDOR_SPECIFIC, INVALID].contains(&bytes[0])
}
