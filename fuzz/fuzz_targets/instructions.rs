//! Any text gives code or an error, and never both.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wavebits::read::asm;
use wavebits::target::{GPUS, Target};

fuzz_target!(|input: (u8, &str)| {
    let (choice, source) = input;
    let target = Target::new(&GPUS[usize::from(choice) % GPUS.len()]);
    let reading = asm::code(source, &asm::Options { target, ..Default::default() });
    assert!(reading.error().is_none() || reading.contents.is_empty());
});
