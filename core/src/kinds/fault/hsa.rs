//! The error codes of ROCm's runtime, and what each means when it stops a queue.

pub const PREFIX: &str = "HSA_STATUS_ERROR";
const GENERIC: u32 = 0x1000;

#[rustfmt::skip]
const CODES: &[(u32, &str)] = &[
    (0x28, "INVALID_MEMORY_POOL"), (0x29, "MEMORY_APERTURE_VIOLATION"), (0x2a, "ILLEGAL_INSTRUCTION"),
    (0x2b, "MEMORY_FAULT"), (0x2d, "OUT_OF_REGISTERS"), (0x2e, "RESOURCE_BUSY"), (0x2f, "NOT_SUPPORTED"),
    (0x1001, "INVALID_ARGUMENT"), (0x1002, "INVALID_QUEUE_CREATION"), (0x1003, "INVALID_ALLOCATION"),
    (0x1004, "INVALID_AGENT"), (0x1005, "INVALID_REGION"), (0x1006, "INVALID_SIGNAL"),
    (0x1007, "INVALID_QUEUE"), (0x1008, "OUT_OF_RESOURCES"), (0x1009, "INVALID_PACKET_FORMAT"),
    (0x100a, "RESOURCE_FREE"), (0x100b, "NOT_INITIALIZED"), (0x100c, "REFCOUNT_OVERFLOW"),
    (0x100d, "INCOMPATIBLE_ARGUMENTS"), (0x100e, "INVALID_INDEX"), (0x100f, "INVALID_ISA"),
    (0x1010, "INVALID_CODE_OBJECT"), (0x1011, "INVALID_EXECUTABLE"), (0x1012, "FROZEN_EXECUTABLE"),
    (0x1013, "INVALID_SYMBOL_NAME"), (0x1014, "VARIABLE_ALREADY_DEFINED"), (0x1015, "VARIABLE_UNDEFINED"),
    (0x1016, "EXCEPTION"), (0x1017, "INVALID_ISA_NAME"), (0x1018, "INVALID_CODE_SYMBOL"),
    (0x1019, "INVALID_EXECUTABLE_SYMBOL"), (0x1020, "INVALID_FILE"), (0x1021, "INVALID_CODE_OBJECT_READER"),
    (0x1022, "INVALID_CACHE"), (0x1023, "INVALID_WAVEFRONT"), (0x1024, "INVALID_SIGNAL_GROUP"),
    (0x1025, "INVALID_RUNTIME_STATE"), (0x1026, "FATAL"),
];

pub fn name(code: u32) -> Option<String> {
    let tail = CODES.iter().find(|&&(known, _)| known == code);
    tail.map(|(_, tail)| format!("{PREFIX}_{tail}")).or((code == GENERIC).then(|| PREFIX.into()))
}

pub fn code(name: &str) -> Option<u32> {
    let tail = name.strip_prefix(PREFIX)?;
    let found = CODES.iter().find(|&&(_, known)| tail.strip_prefix('_') == Some(known));
    found.map(|&(code, _)| code).or(tail.is_empty().then_some(GENERIC))
}

/// What happened, and its usual causes.
#[rustfmt::skip]
fn meaning(code: u32) -> &'static [&'static str] {
    match code {
        0x29 => &["A wave used an address outside the range that any page can have.", "Usual causes: a pointer that was never set or was overwritten, a negative index taken as unsigned, or arguments laid out otherwise than the kernel expects."],
        0x2a => &["A wave ran into an illegal instruction.", "Usual causes: code built for another GPU, as with HSA_OVERRIDE_GFX_VERSION; a bad function pointer; or no s_endpgm at the end."],
        0x2b => &["A wave accessed a page that it may not.", "The kernel's log has the address, and who did what."],
        0x2d => &["A kernel asks for more VGPRs than the GPU has."],
        0x1001 => &["If it stopped a queue, a dispatch's workgroup size is not valid."],
        0x1003 => &["If it stopped a queue, a dispatch asks for more LDS than a workgroup can have."],
        0x1008 => &["The runtime ran out of something. If it stopped a queue, that is usually memory for scratch."],
        0x1009 => &["The command processor does not support a packet in the queue."],
        0x100d => &["If it stopped a queue, a dispatch's dimensions are not valid."],
        0x100f => &["If it stopped a queue, a dispatch's register counts are not valid, as when its workgroup does not fit. Otherwise the code is for another GPU."],
        0x1010 => &["The code object is not valid, or a dispatch points at none."],
        0x1016 => &["A wave trapped or aborted, or raised an arithmetic exception that was enabled.", "Usual causes: a failed assert, abort() or __builtin_trap() in the kernel."],
        _ => &[],
    }
}

pub fn in_words(code: u32) -> Vec<String> {
    let Some(name) = name(code) else {
        return vec![format!("The runtime has no error with the code {code:#x}.")];
    };
    let (first, causes) = meaning(code).split_first().unwrap_or((&"The runtime failed.", &[]));
    let lead = format!("{name} ({code:#x}): {first}");
    [lead].into_iter().chain(causes.iter().map(|&cause| cause.to_owned())).collect()
}
