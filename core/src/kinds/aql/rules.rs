//! What hsa.h demands of a packet by itself. `launch` checks it against its kernel.

use super::words::{ACQUIRE, DIMENSIONS, GROUP_SEGMENT, KERNARG, RELEASE, TYPE, TYPES};
use super::{GRID_SIZE, WORKGROUP_SIZE, axes};
use crate::document::{Document, Hit, Rule};
use crate::residency::MAX_WORKGROUP_SIZE;

const AXES: [char; 3] = ['X', 'Y', 'Z'];
const KERNARG_ALIGNMENT: u64 = 16;

pub const RULES: &[Rule] = &[
    Rule::warning("packet-header-undefined", header_undefined),
    Rule::warning("packet-dimensions", dimensions).fix(|packet| packet.put(DIMENSIONS, 3)),
    Rule::warning("packet-size-zero", size_zero),
    Rule::warning("packet-workgroup-too-large", workgroup_too_large),
    Rule::warning("packet-too-much-lds", too_much_lds),
    Rule::warning("kernarg-misaligned", kernarg_misaligned),
    Rule::note("grid-below-workgroup", grid_below_workgroup),
    Rule::note("partial-workgroups", partial_workgroups),
];

fn header_undefined(packet: &Document) -> Option<Hit> {
    let number = packet.bits(TYPE)?;
    if number as usize >= TYPES.len() {
        let message = format!("HSA defines no packet type {number}");
        return Some(Hit::at(packet, TYPE, message).help("a kernel dispatch is type 2"));
    }
    let scope = [ACQUIRE, RELEASE].into_iter().find(|&scope| packet.bits(scope) == Some(3))?;
    Some(Hit::at(packet, scope, "HSA defines no fence scope 3").help("use NONE, AGENT or SYSTEM"))
}

fn dimensions(packet: &Document) -> Option<Hit> {
    let count = packet.bits(DIMENSIONS)? as usize;
    let grid = axes(packet, GRID_SIZE)?;
    let workgroup = axes(packet, WORKGROUP_SIZE)?;
    let message = if count == 0 {
        "the grid has 0 dimensions, which stops the queue with INCOMPATIBLE_ARGUMENTS".to_owned()
    } else {
        let axis = (count..3).find(|&axis| grid[axis] > 1 || workgroup[axis] > 1)?;
        format!("dimensions is {count}, so the sizes along {} must be 1", AXES[axis])
    };
    Some(Hit::at(packet, DIMENSIONS, message).help("use 3 dimensions"))
}

fn size_zero(packet: &Document) -> Option<Hit> {
    let mut sizes = WORKGROUP_SIZE.into_iter().chain(GRID_SIZE);
    let size = sizes.find(|&size| packet.bits(size) == Some(0))?;
    let message = format!("{} is 0, but every size must be at least 1", size.name);
    Some(Hit::at(packet, size, message).help("an axis that is not used has the size 1"))
}

fn workgroup_too_large(packet: &Document) -> Option<Hit> {
    let items: u64 = axes(packet, WORKGROUP_SIZE)?.into_iter().map(u64::from).product();
    let message =
        format!("a workgroup has {items} work-items, but the most is {MAX_WORKGROUP_SIZE}");
    (items > MAX_WORKGROUP_SIZE.into()).then(|| Hit::at(packet, WORKGROUP_SIZE[0], message))
}

fn too_much_lds(packet: &Document) -> Option<Hit> {
    let gpu = packet.gpu();
    let limit = gpu.family.lds_limit;
    let bytes = packet.bits(GROUP_SEGMENT).filter(|&bytes| bytes > limit)?;
    let message = format!(
        "{bytes} bytes of LDS are asked for, but {} gives a workgroup {limit}; the queue stops \
         with INVALID_ALLOCATION",
        gpu.name
    );
    Some(Hit::at(packet, GROUP_SEGMENT, message))
}

fn kernarg_misaligned(packet: &Document) -> Option<Hit> {
    let address = packet.joined(KERNARG)?;
    let message = format!("the arguments at {address:#x} are not 16-byte aligned");
    (address % KERNARG_ALIGNMENT != 0).then(|| Hit::at(packet, KERNARG[0], message))
}

fn grid_below_workgroup(packet: &Document) -> Option<Hit> {
    let grid = axes(packet, GRID_SIZE)?;
    let workgroup = axes(packet, WORKGROUP_SIZE)?;
    let axis = (0..3).find(|&axis| (1..workgroup[axis]).contains(&grid[axis]))?;
    let message = format!(
        "along {} the grid has {} work-items, fewer than a workgroup's {}, which hsa.h rules out",
        AXES[axis], grid[axis], workgroup[axis]
    );
    let help = "a packet's grid counts work-items, where HIP's counts workgroups";
    Some(Hit::at(packet, GRID_SIZE[axis], message).help(help))
}

fn partial_workgroups(packet: &Document) -> Option<Hit> {
    let grid = axes(packet, GRID_SIZE)?;
    let workgroup = axes(packet, WORKGROUP_SIZE)?;
    let is_cut = |&axis: &usize| {
        (1..grid[axis]).contains(&workgroup[axis]) && grid[axis] % workgroup[axis] != 0
    };
    let axis = (0..3).find(is_cut)?;
    let message = format!(
        "the last workgroups along {} have {} of their {} work-items; HIP refuses that for the \
         kernels that it compiles",
        AXES[axis],
        grid[axis] % workgroup[axis],
        workgroup[axis]
    );
    Some(Hit::at(packet, GRID_SIZE[axis], message))
}
