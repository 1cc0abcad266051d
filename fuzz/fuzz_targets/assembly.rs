//! Assembly and expressions. Whatever assembles must print as text that gives the same bytes.
#![no_main]

use wavebits::read::asm::{self, Options};
use wavebits::target::{GPUS, Target};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, text)) = data.split_last() else { return };
    let target = Target::new(&GPUS[usize::from(choice / 2) % GPUS.len()]);
    // Each `.include` gets the input's last part.
    let included = String::from_utf8_lossy(text).rsplit("\n---\n").next().map(str::to_owned);
    let includes = asm::Includes::new(move |name| included.clone().filter(|_| name.len() % 2 == 1));
    let options = Options {
        target,
        includes,
        target_is_assumed: true,
        fragments: choice % 2 == 0,
        ..Options::default()
    };
    let source = String::from_utf8_lossy(text);
    let reading = asm::assemble(&source, &options);
    for span in reading.diagnostics().iter().filter_map(|found| found.span.clone()) {
        assert!(source.get(span.start as usize..span.end as usize).is_some());
    }
    if reading.diagnostics().iter().all(|found| found.code != "inexpressible-bits") {
        for document in reading.documents().take(2) {
            let again = asm::assemble(&wavebits::export::assembly(document), &options);
            assert_eq!(again.documents().next().unwrap().bytes(), document.bytes());
        }
    }
    for line in source.lines().take(100) {
        wavebits::view::mark_assembly(target.gpu, line);
    }
});
