//! Any signature that reads gives a kernel whose exported file reads back with its arguments.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wavebits::export;
use wavebits::launch::Setup;
use wavebits::launch::arguments::{self, Signature};
use wavebits::read::asm;
use wavebits::target::Target;

fuzz_target!(|source: &str| {
    let Ok(signature) = Signature::parse(source) else { return };
    let target = Target::default();
    let layout = signature.layout(target.gpu, source.len().is_multiple_of(2));
    let kernel = arguments::new_kernel(target, layout.clone()).unwrap();
    let values = source.split(',').map(str::to_owned).collect();
    let setup = Setup { signature: source.to_owned(), values, ..Setup::default() };
    assert_eq!(setup.launch(&kernel).unwrap().buffer.size, layout.size);

    let options = asm::Options { target, ..asm::Options::default() };
    let again =
        asm::assemble(&export::assembly(&kernel), &options).documents().next().unwrap().clone();
    assert_eq!(again.bytes(), kernel.bytes());
    assert_eq!(again.context.arguments.len(), layout.arguments.len());
});
