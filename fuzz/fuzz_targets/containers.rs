//! Any bytes as a binary file: reading, checking and exporting them must not panic or hang.
#![no_main]

use std::ops::ControlFlow;

use wavebits::build::{Row, lines};
use wavebits::read::object::{Reader, Scanner};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, mut reader) = (bytes.to_vec(), Reader::default());
    for piece in Scanner::new(&file).flatten() {
        assert!(piece.likely_reads(&file).iter().all(|range| range.start <= range.end));
    }
    for part in Scanner::new(&file).parts() {
        let _ = reader.read(part, &mut |found| {
            if let Ok(row) = found.map(Row::new) {
                lines::json_line(&mut Vec::new(), "", &row, true).unwrap();
                lines::csv_lines(&mut Vec::new(), "", [&row]).unwrap();
            }
            ControlFlow::Continue(())
        });
    }
});
