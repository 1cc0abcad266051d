//! Which counters an instruction waits for, and how a wait is written.

use crate::isa::Role;
use crate::kinds::waitcnt;
use crate::run::binder::{Binder, Place, Refusal, row_named};
use crate::run::state::Counter::{self, Lds, Scalar, Vector};
use crate::target::Gpu;
use crate::target::cap::{Cap, GFX12};

/// Each counter has a wait of its own.
const SPLIT_WAITS: Cap = GFX12.onward();

/// A counter, and the field of the instruction's 16 bits that holds its count.
type Field = (Counter, u32);

/// Waits for stores, exports and images protect no register that a run loads.
static ROWS: &[(&str, &[Field])] = &[
    ("s_waitcnt", &[]),
    ("s_waitcnt_vmcnt s_wait_loadcnt", &[(Vector, 0xffff)]),
    ("s_waitcnt_lgkmcnt", &[(Lds, 0xffff), (Scalar, 0xffff)]),
    ("s_wait_dscnt", &[(Lds, 0xffff)]),
    ("s_wait_kmcnt", &[(Scalar, 0xffff)]),
    ("s_wait_loadcnt_dscnt", &[(Vector, 0x3f00), (Lds, 0x3f)]),
    ("s_wait_storecnt_dscnt", &[(Lds, 0x3f)]),
    ("s_wait_idle", &[(Vector, 0), (Lds, 0), (Scalar, 0)]),
    ("s_waitcnt_vscnt s_waitcnt_expcnt s_wait_storecnt s_wait_expcnt", &[]),
    ("s_wait_samplecnt s_wait_bvhcnt", &[]),
];

/// Each counter, with the most operations that may stay in flight.
pub type Waits = Vec<(Counter, u32)>;

pub fn is_wait(mnemonic: &str) -> bool {
    row_named(ROWS, mnemonic).is_some()
}

pub fn bind(binder: Binder) -> Result<Waits, Refusal> {
    let (name, bits) = (binder.instruction.name(), binder.immediate());
    if name == "s_waitcnt" {
        let limits = waitcnt::limits(&binder.document(&waitcnt::KIND, bits)?);
        let count = |(counter, name)| Some((counter, limits.iter().find(|it| it.0 == name)?.1));
        let named = [(Vector, "vmcnt"), (Lds, "lgkmcnt"), (Scalar, "lgkmcnt")];
        return Ok(named.into_iter().filter_map(count).collect());
    }
    // GFX10 adds a register to the count, and compilers always name `null`.
    for role in [Role::Sdst, Role::Src0] {
        if binder.uniform(role, 1)? != Place::Constant(0) {
            return Err(Refusal::Form);
        }
    }
    let count =
        |&(counter, field): &Field| (counter, (bits & field).unbounded_shr(field.trailing_zeros()));
    Ok(row_named(ROWS, name).ok_or(Refusal::Operation)?.iter().map(count).collect())
}

/// The instruction that leaves at most `count` operations in flight.
pub fn spelled(counter: Counter, count: u64, gpu: &Gpu) -> String {
    match (counter, gpu.has(SPLIT_WAITS)) {
        (Vector, false) => format!("s_waitcnt vmcnt({count})"),
        (_, false) => format!("s_waitcnt lgkmcnt({count})"),
        (Vector, true) => format!("s_wait_loadcnt {count}"),
        (Lds, true) => format!("s_wait_dscnt {count}"),
        (Scalar, true) => format!("s_wait_kmcnt {count}"),
    }
}
