//! A dispatch's sizes, along X, Y and Z.

use super::words::{GRID_X, GRID_Y, GRID_Z, WORKGROUP_X, WORKGROUP_Y, WORKGROUP_Z};
use crate::document::Document;
use crate::register::Handle;

pub const WORKGROUP_SIZE: [Handle; 3] = [WORKGROUP_X, WORKGROUP_Y, WORKGROUP_Z];
pub const GRID_SIZE: [Handle; 3] = [GRID_X, GRID_Y, GRID_Z];

/// The three numbers of a size. `None` when the packet is no kernel dispatch.
pub fn axes(packet: &Document, size: [Handle; 3]) -> Option<[u32; 3]> {
    let [x, y, z] = size.map(|axis| packet.bits(axis));
    Some([x?, y?, z?])
}
