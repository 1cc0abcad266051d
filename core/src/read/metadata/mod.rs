//! What the compiler recorded about each kernel. YAML is turned into MessagePack first, as LLVM
//! does, so that one reader serves source, pastes and binaries.

pub mod hsa;
#[cfg(feature = "files")]
pub mod hsa_v2;
pub mod msgpack;
pub mod pal;
mod pal_named;
pub mod yaml;
