//! A bundle's forecast holds what reading asks for, and little else.

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};

use wavebits::read::object::{Reader, Scanner, Source};

use crate::workshop::{HIP, TWO_GPUS, Workshop};

struct Watched {
    bytes: Vec<u8>,
    reads: RefCell<Vec<Range<u64>>>,
}

impl Source for Watched {
    fn size(&self) -> u64 {
        self.bytes.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        self.reads.borrow_mut().push(offset..offset + buffer.len() as u64);
        self.bytes.read_at(offset, buffer)
    }
}

#[test]
fn reading_a_linked_bundle_stays_within_its_forecast() {
    let Some(shop) = Workshop::open() else { return };
    let kernel = |number| {
        format!("__attribute__((global)) void k{number}(int*) {{ asm(\".fill 4096, 4, 0\"); }}\n")
    };
    shop.write("kernels.hip", (0..60).map(kernel).collect::<String>());
    let bytes = shop.make("bundle", &format!("{HIP} {TWO_GPUS} --offload-device-only"));
    let file = Watched { bytes, reads: RefCell::default() };
    let piece = Scanner::new(&file).next().unwrap().unwrap();
    let forecast = piece.likely_reads(&file);
    file.reads.take();

    let mut kernels = 0;
    for part in piece.parts(&file) {
        let _ = Reader::default().read(part, &mut |found| {
            kernels += usize::from(found.is_ok());
            ControlFlow::Continue(())
        });
    }
    assert_eq!(kernels, 120);
    for read in file.reads.take() {
        let is_held = forecast.iter().any(|it| it.start <= read.start && read.end <= it.end);
        assert!(is_held, "{read:?} is outside {forecast:?}");
    }
    let total: u64 = forecast.iter().map(|range| range.end - range.start).sum();
    assert!(total < file.size() / 4, "{total} of {}", file.size());
}
