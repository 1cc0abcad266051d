//! Pastes, and the page's editors of bytes and pairs.
#![no_main]

use wavebits::read::paste::{self, Options};
use wavebits::target::{GPUS, Target};
use wavebits::view;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, input)) = data.split_last() else { return };
    let choice = usize::from(choice);
    let want =
        wavebits::kinds::ALL.get(choice / GPUS.len() % (wavebits::kinds::ALL.len() + 1)).copied();
    let options =
        Options { assumed: Target::new(&GPUS[choice % GPUS.len()]), want, ..Options::default() };
    let mut readings = paste::read_bytes(input, &options);
    readings[0].contents.truncate(4);
    let report = wavebits::report::of(&readings[0]);
    assert!(report.has_errors() || !report.programs.is_empty() || readings[0].link.is_some());

    let decoded = paste::text_of(input);
    for span in report.diagnostics.iter().filter_map(|found| found.span.clone()) {
        assert!(decoded.get(span.start as usize..span.end as usize).is_some());
    }

    let text = String::from_utf8_lossy(input);
    drop((wavebits::kinds::config::text::parse(&text), wavebits::text::hex_bytes(&text)));
    for document in readings[0].documents() {
        let words = view::words(document);
        for (row, line) in text.lines().enumerate().take(8) {
            drop((
                view::mark_bytes(document, &words, row, line),
                view::mark_value(words.first(), line),
            ));
        }
    }
});
