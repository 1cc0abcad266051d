//! Bytes and text equal LLVM's, both ways.

use wavebits::isa::{Assembler, InstructionSet};
use wavebits::target::Gpu;

use crate::common;

/// On GFX6 and GFX7 this has no bit for `clamp`. llvm-mc drops the word in silence, and prints it back.
fn loses_its_clamp(gpu: &Gpu, text: &str) -> bool {
    gpu.version()[0] < 8 && text.starts_with("v_div_scale") && text.contains(" clamp")
}

#[test]
fn every_vector_decodes_and_assembles() {
    let mut faults = Vec::new();
    for case in common::vectors("instructions") {
        let gpu = Gpu::find(case["target"].as_str().unwrap()).unwrap();
        let set = InstructionSet::of(gpu, case["wave_size"].as_u64().unwrap() as u32).unwrap();
        let mut assembler = Assembler::new(set);
        for row in case["instructions"].as_array().unwrap() {
            let (bytes, text) =
                (hex::decode(row[0].as_str().unwrap()).unwrap(), row[1].as_str().unwrap());
            let decoded = set.decode(&bytes).map(|instruction| instruction.to_string());
            let assembled =
                assembler.line(text).map(|instruction| Vec::from_iter(instruction.bytes()));
            let is_right = match loses_its_clamp(gpu, text) {
                true => assembled.is_err() && decoded == Ok(text.replace(" clamp", "")),
                false => decoded.as_deref() == Ok(text) && assembled.as_ref() == Ok(&bytes),
            };
            if !is_right {
                faults.push(format!("{}: {text}: {decoded:?}, {assembled:x?}", gpu.name));
            }
        }
    }
    assert!(
        faults.is_empty(),
        "{} faults, such as {:#?}",
        faults.len(),
        &faults[..faults.len().min(10)]
    );
}
