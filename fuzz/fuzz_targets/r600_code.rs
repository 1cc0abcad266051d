//! Any bytes as R600 code: they come back exactly, or a diagnostic says that they do not.
#![no_main]

use wavebits::r600::{self, Hints};
use wavebits::target::{GPUS, cap};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, input)) = bytes.split_first() else { return };
    let mut processors = GPUS.iter().filter(|gpu| gpu.has(cap::TERASCALE)).cycle();
    let gpu = processors.nth(choice.into()).unwrap();
    let Ok((code, _)) = wavebits::read::paste::machine_code(gpu, input) else { return };
    let section = r600::split(gpu, &code);
    let is_whole = section.programs.last().is_some_and(|last| last.end == code.len());
    assert_eq!(section.leftover(&code).is_none(), is_whole);
    let code = &code[section.programs[0].clone()];
    let Ok(decoded) = r600::disassemble(gpu, code, Hints::default()) else { return };
    let report = decoded.report(gpu, code);
    for row in decoded.listing.rows().take(8) {
        row.fields(gpu);
    }
    let admissions = ["inexpressible-bits", "not-in-language"];
    let admitted = report.diagnostics.iter().any(|found| admissions.contains(&found.code));
    assert_ne!(decoded.assembly.is_some_and(|assembly| assembly.bytes() == code), admitted);
});
