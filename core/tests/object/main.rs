//! Binaries, made by LLVM's tools from `sources/` and checked against what those tools read back.

mod builds;
mod code_objects;
#[path = "../common/mod.rs"]
mod common;
mod containers;
mod damage;
mod forecast;
mod gates;
mod kpack;
mod output;
mod routes;
mod table;
mod workshop;
