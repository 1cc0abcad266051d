//! Any bytes as a PM4 stream and as an AQL packet, and any text as a dump or log of them.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wavebits::document::Document;
use wavebits::kinds::{aql, descriptor, pm4};
use wavebits::launch::{Request, Setup};
use wavebits::read::paste;
use wavebits::report;
use wavebits::target::{GPUS, Target};

fuzz_target!(|data: &[u8]| {
    let Some((&choice, data)) = data.split_first() else { return };
    let target = Target::new(&GPUS[usize::from(choice) % GPUS.len()]);
    let last_wave = Setup { group: [u32::MAX; 3], wave: u32::MAX, ..Setup::default() };

    let stream = Document::new(&pm4::KIND, target, data[..data.len() / 4 * 4].to_vec()).unwrap();
    let words = stream.dwords();
    let covered: usize = pm4::packets(&words).map(|packet| 1 + packet.body.len()).sum();
    assert_eq!((covered, stream.words().count()), (words.len(), words.len()));
    for dispatch in pm4::dispatches(&stream).iter().take(4) {
        let state = dispatch.state(target);
        let _ = last_wave.fitted(&state).launch(&state);
    }
    report::of_document(&stream);

    if let ([packet, kernel, ..], _) = data.as_chunks::<64>()
        && target.gpu.has(aql::KIND.on)
    {
        let kernel = descriptor::document(target, *kernel);
        let setup = Setup { request: Request::Packet(*packet), ..last_wave };
        let _ = setup.fitted(&kernel).launch(&kernel);
    }
    for kind in [&pm4::KIND, &aql::KIND] {
        let options =
            paste::Options { target: Some(target), want: Some(kind), ..Default::default() };
        paste::read(&String::from_utf8_lossy(data), &options);
    }
});
