//! The bodies of PM4 packets.

use wavebits::document::Document;
use wavebits::kernel::lint;
use wavebits::kinds::pm4;
use wavebits::target::Gpu;

use crate::common;

#[test]
fn a_body_is_told_with_whole_addresses() {
    #[rustfmt::skip]
    let cases: [(&str, &[u32], &str); 15] = [
        ("gfx900", &[0xc005_3c00, 0x15, 0x1000, 0x7f00, 7, !0, 4], "waits until the value at 0x7f0000001000 is at least 0x7"),
        ("gfx900", &[0xc005_3c00, 0x03, 0x2004, 0, 0, 0x10, 4], "waits until register 0x2004 & 0x10 is 0x0"),
        ("gfx900", &[0xc005_3c00, 0x43, 0xe26, 0xe27, 1, 1, 4], "writes register 0xe26, and waits until register 0xe27 & 0x1 is 0x1"),
        ("gfx1100", &[0xc007_9300, 0x14, 8, 1, 0, 1, !0, !0, 4], "waits until the value at 0x100000008 is not 0x100000000"),
        ("gfx900", &[0xc003_3700, 0x500, 0x20, 0xffff_8000, 9], "writes 0x9 to 0xffff800000000020"),
        ("gfx900", &[0xc004_3700, 0, 0x2e12, 0, 1, 2], "writes 2 words to register 0x2e12"),
        ("gfx900", &[0xc000_4600, 0x407], "signals CS_PARTIAL_FLUSH"),
        ("gfx1030", &[0xc006_4900, 0x30_0528, 0x2300_0000, 0x40, 1, 5, 0, 0], "after BOTTOM_OF_PIPE_TS, invalidates L2, writes back L2 and writes 0x5 to 0x100000040"),
        ("gfx803", &[0xc004_4700, 0x528, 0x40, 0x4000_0001, 5, 6], "after BOTTOM_OF_PIPE_TS, writes 0x600000005 to 0x100000040"),
        ("gfx900", &[0xc005_5800, 0x2800_0000, !0, 0xff, 0, 0, 10], "invalidates the scalar cache and invalidates the instruction cache"),
        ("gfx1100", &[0xc006_5800, 0x2_2800, !0, 0xff, 0, 0, 1 << 31, 0x100], "waits for an earlier RELEASE_MEM's event and invalidates the vector cache"),
        ("gfx900", &[0xc002_3f00, 0x8000, 2, 0x80_0010], "runs the 16 words at 0x200008000"),
        ("gfx900", &[0xc002_3f00, 0x8000, 2, 0x90_0010], "goes on with the 16 words at 0x200008000"),
        ("gfx900", &[0xc002_1602, 0x100, 3, 1], "dispatches with the sizes at 0x300000100"),
        ("gfx1201", &[0xc001_a802, 0x20, 1], "dispatches with the sizes at SET_BASE's address + 0x20"),
    ];
    for (gpu, words, effect) in cases {
        let packet = pm4::packets(words).next().unwrap();
        assert_eq!(packet.effect(Gpu::find(gpu).unwrap()).as_deref(), Some(effect));
        let cut = pm4::packets(&words[..words.len() - 1]).next().unwrap();
        assert_eq!(cut.effect(Gpu::find(gpu).unwrap()), None);
    }
}

#[test]
fn a_drivers_streams_have_every_body_decoded_and_no_wait_in_doubt() {
    let mut decoded = 0;
    for case in common::vectors("pm4") {
        let target = case["target"].as_str().unwrap().parse().unwrap();
        let words: Vec<u32> = serde_json::from_value(case["words"].clone()).unwrap();
        let stream = Document::from_dwords(&pm4::KIND, target, &words).unwrap();
        for word in stream.words().filter(|word| pm4::body::is_open_ended(word.register)) {
            let unknown = word.value & word.register.reserved_mask(stream.gpu());
            assert_eq!(unknown, 0, "{} on {target}", word.register.name);
            decoded += 1;
        }
        assert!(lint::check(&stream).iter().all(|it| it.diagnostic.code != "wait-not-met"));
    }
    assert!(decoded > 300, "{decoded}");
}
