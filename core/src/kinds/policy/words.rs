//! The bits of a buffer builtin's `aux` argument.

use crate::bits::{Field, field, flag};
use crate::document::Document;
use crate::register::rows::{ALL_GFX10, ALL_GFX11, TO_GFX11};
use crate::register::{Handle, Register};
use crate::target::cap::{AMDGCN, CDNA2, CDNA3, CDNA4, Cap, GFX6, GFX12, GFX125};

/// GPUs with `sc0`, `sc1` and `nt`.
pub const SCOPE_BITS: Cap = CDNA3.or(CDNA4);
/// GPUs with `th` and `scope`.
pub const HINTS: Cap = GFX12.onward();
/// GPUs with `glc` and `slc`.
pub const COHERENCE_BITS: Cap = TO_GFX11.without(SCOPE_BITS);

pub const SCOPES: &[&str] = &["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV", "SCOPE_SYS"];

/// A switch whose alias is its modifier in assembly.
const fn modifier(
    name: &'static str,
    spelling: &'static str,
    bit: u8,
    label: &'static str,
    meaning: &'static str,
) -> Field {
    flag(name, bit, label, meaning).alias(spelling)
}

#[rustfmt::skip]
const SHARED: &[Field] = &[
    modifier("SC0", "sc0", 0, "Scope, low bit", "With sc1, who must see the access: neither is the wave, sc0 the workgroup, sc1 the device, and both the system.").on(SCOPE_BITS),
    modifier("SLC", "slc", 1, "Streaming", "The data will not be used again soon, so the L2 cache need not keep it.").on(COHERENCE_BITS),
    modifier("NT", "nt", 1, "Non-temporal", "The data will not be used again soon, so caches need not keep it.").on(SCOPE_BITS),
    modifier("DLC", "dlc", 2, "Device coherent", "Bypasses the L1 cache that the WGPs of a shader array share.").on(ALL_GFX10),
    modifier("DLC", "dlc", 2, "Kept out of the last cache", "The data takes no room in the last-level cache (MALL, or Infinity Cache).").on(ALL_GFX11),
    modifier("SCC", "scc", 4, "System coherent", "Asks for coherence with the whole system. LLVM's memory model does not use it.").on(CDNA2),
    modifier("SC1", "sc1", 4, "Scope, high bit", "With sc0, who must see the access: neither is the wave, sc0 the workgroup, sc1 the device, and both the system.").on(SCOPE_BITS),
    field("SCOPE", 4, 3, "Scope", "How far the access must be coherent: the compute unit, the shader engine, the device or the system.").on(HINTS).values(SCOPES),
    modifier("NV", "nv", 5, "Non-volatile", "The data does not change while the kernel runs, so cache invalidations may pass it over.").on(GFX125.onward()),
    SWIZZLED.on(TO_GFX11),
    SWIZZLED.at(6, 6).on(HINTS),
    flag("VOLATILE", 31, "Volatile", "Tells the compiler that the access is volatile. It then chooses the cache modifiers itself."),
];

#[rustfmt::skip]
const SWIZZLED: Field = flag("SWZ", 3, "Swizzled", "Tells the compiler that the buffer is swizzled, so that it does not merge accesses. It is no bit of the instruction.");

#[rustfmt::skip]
const HINT: Field = field("TH", 2, 0, "Temporal hint", "How soon the data will be used again: regular (RT), not soon (NT) or soon (HT). A pair is for the near caches, then the last-level one.").on(HINTS);

#[rustfmt::skip]
pub static LOAD: Register = Register {
    name: "LOAD_POLICY",
    title: "How a load uses the caches",
    on: AMDGCN,
    width: 32,
    addresses: &[],
    fields: &[SHARED, &[
        modifier("GLC", "glc", 0, "Globally coherent", "The load misses the compute unit's own cache on purpose, so it sees what other units wrote.").on(COHERENCE_BITS),
        HINT.values(&["RT", "NT", "HT", "LU", "NT_RT", "RT_NT", "NT_HT"]),
    ]],
};

#[rustfmt::skip]
pub static STORE: Register = Register {
    name: "STORE_POLICY",
    title: "How a store uses the caches",
    on: AMDGCN,
    width: 32,
    addresses: &[],
    fields: &[SHARED, &[
        modifier("GLC", "glc", 0, "Globally coherent", "The compute unit's own cache does not keep the stored data. On an atomic, this bit asks for the old value instead.").on(COHERENCE_BITS),
        HINT.values(&["RT", "NT", "HT", "WB", "NT_RT", "RT_NT", "NT_HT", "NT_WB"]),
    ]],
};

const BOTH: &[&Register] = &[&LOAD, &STORE];

const fn either(name: &'static str, on: Cap) -> Handle {
    Handle::in_any(BOTH, name, on)
}

pub const GLC: Handle = either("GLC", GFX6.to(CDNA2));
pub const SLC: Handle = either("SLC", COHERENCE_BITS);
pub const DLC: Handle = either("DLC", ALL_GFX10);
pub const SCC: Handle = either("SCC", CDNA2);
pub const SC0: Handle = either("SC0", SCOPE_BITS);
pub const SC1: Handle = either("SC1", SCOPE_BITS);
pub const NT: Handle = either("NT", SCOPE_BITS);
pub const TH: Handle = either("TH", HINTS);
pub const SCOPE: Handle = either("SCOPE", HINTS);
pub const NV: Handle = either("NV", GFX125);
pub const SWZ: Handle = either("SWZ", AMDGCN);
pub const VOLATILE: Handle = either("VOLATILE", AMDGCN);

/// The hint that is called BYPASS at system scope, and otherwise LU or WB.
pub const BYPASS: u32 = 3;
pub const SYSTEM: u32 = 3;

pub fn is_load(document: &Document) -> bool {
    document.index_of(&LOAD).is_some()
}

pub fn word(document: &Document) -> &'static Register {
    if is_load(document) { &LOAD } else { &STORE }
}

pub fn is_bypass(document: &Document) -> bool {
    document.bits(TH) == Some(BYPASS) && document.bits(SCOPE) == Some(SYSTEM)
}

/// `None` for a hint with no name.
pub fn hint_name(document: &Document) -> Option<&'static str> {
    let (word, field) = document.find(TH)?;
    if is_bypass(document) { Some("BYPASS") } else { field.value_name(field.get(word.value)) }
}
