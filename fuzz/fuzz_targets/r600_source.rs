//! Any text as R600 source: it must not panic, and what assembles must survive the round trip.
#![no_main]

use wavebits::r600;
use wavebits::target::{GPUS, cap};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let Ok(source) = std::str::from_utf8(text) else { return };
    let mut processors = GPUS.iter().filter(|gpu| gpu.has(cap::TERASCALE)).cycle();
    let gpu = processors.nth(choice.into()).unwrap();
    for line in source.lines() {
        assert!(r600::marks(line).into_iter().all(|mark| line.get(mark.range).is_some()));
    }
    match r600::assemble(gpu, source) {
        Ok(assembly) => {
            assembly.picture(Some(assembly.steps().len() / 2));
            let decoded = r600::disassemble(gpu, &assembly.bytes(), assembly.hints()).unwrap();
            let again = decoded.assembly.unwrap_or_else(|| panic!("{:?}", decoded.diagnostics));
            assert_eq!((again.words, again.pairs), (assembly.words, assembly.pairs));
        }
        Err(errors) => {
            for span in errors.into_iter().filter_map(|error| error.span) {
                assert!(source.get(span.start as usize..span.end as usize).is_some());
            }
        }
    }
});
