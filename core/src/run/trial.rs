//! Which bits of a result follow from unset bits. No operation has a rule of its own for that:
//! it is run again with other values in the unset bits, and what changes is unset.

use super::state::Held;

/// What each of three sources has its unset bits flipped by, in each trial. Between them they
/// give a bit of the sources every combination, and sums and products some long carries.
const FLIPS: [[u64; 3]; 8] = [
    [!0, 0, 0],
    [0, !0, 0],
    [0, 0, !0],
    [!0, !0, 0],
    [!0, 0, !0],
    [0, !0, !0],
    [!0, !0, !0],
    [0x4011_3c35_3fc9_4ba7, 0x3ff5_4275_4136_3d59, 0x4025_3e53_40e3_40cb],
];

/// The trials. Sources that are one register change together, so that `x ^ x` is set.
pub fn flips<T: PartialEq>(sources: [T; 3]) -> impl Iterator<Item = [u64; 3]> {
    let first_like = |index: usize| sources.iter().position(|it| *it == sources[index]);
    let leaders = [0, 1, 2].map(|index| first_like(index).unwrap_or(index));
    FLIPS.into_iter().map(move |flips| leaders.map(|leader| flips[leader]))
}

/// The bits of three sources in one trial.
pub fn tried(sources: [Held; 3], flips: [u64; 3]) -> [u64; 3] {
    [0, 1, 2].map(|index| sources[index].bits ^ sources[index].unset & flips[index])
}
