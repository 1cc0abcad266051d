//! The addresses that a run gives to what the runtime and the driver would place.

/// Flat addresses with these upper halves are in LDS and in scratch, as Linux sets them on GFX9.
pub const SHARED_APERTURE: u64 = 1 << 48;
pub const PRIVATE_APERTURE: u64 = 2 << 48;

pub const PACKET: u64 = 0x7f01_0000_0000;
pub const QUEUE: u64 = 0x7f02_0000_0000;
pub const ARGUMENTS: u64 = 0x7f03_0000_0000;
/// The waves of the running workgroup have their scratch here, one after another.
pub const SCRATCH: u64 = 0x7f08_0000_0000;
/// An address this near to it was meant for scratch.
pub const SCRATCH_REACH: u64 = 1 << 34;
/// Where a queue holds the upper halves of the shared and then the private aperture.
pub const APERTURES_IN_QUEUE: usize = 0x40;
