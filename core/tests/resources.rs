//! Buffers, images, samplers and wave state, against Mesa's tables and what RADV and llc write.

mod common;

use serde_json::Value;
use wavebits::document::{Access, Document};
use wavebits::kernel::lint;
use wavebits::kinds::{self, buffer};
use wavebits::target::{GPUS, Gpu, Target};
use wavebits::{Severity, report};

fn target(case: &Value) -> Target {
    case["target"].as_str().unwrap().parse().unwrap()
}

fn recorded(case: &Value) -> Document {
    let kind = kinds::named(case["kind"].as_str().unwrap()).unwrap();
    let words: Vec<u32> = serde_json::from_value(case["words"].clone()).unwrap();
    Document::from_dwords(kind, target(case), &words).unwrap()
}

fn buffer_on(gpu: &str, words: &[u32]) -> Document {
    Document::from_dwords(&buffer::KIND, gpu.parse().unwrap(), words).unwrap()
}

fn warnings(document: &Document) -> Vec<&'static str> {
    let findings = lint::check(document).into_iter().map(|found| found.diagnostic);
    findings.filter(|found| found.severity == Severity::Warning).map(|found| found.code).collect()
}

fn assert_values(document: &Document, case: &Value) {
    let program = serde_json::to_value(report::program(document)).unwrap();
    for (name, wanted) in case["values"].as_object().unwrap() {
        assert_eq!(&program["values"][name], wanted, "{name} of {case}");
    }
}

#[test]
fn every_layout_is_mesas() {
    for case in common::vectors("layouts") {
        let gpu = target(&case).gpu;
        let register = kinds::find_word(gpu, case["register"].as_str().unwrap()).unwrap();
        assert_eq!(register.address(gpu).map(u64::from), case["address"].as_u64(), "{case}");
        for wanted in case["fields"].as_array().unwrap() {
            let place = format!("{}.{} on {}", register.name, wanted["name"], gpu.name);
            let field = register.field(gpu, wanted["name"].as_str().unwrap()).expect(&place);
            assert_eq!([&wanted["msb"], &wanted["lsb"]], [field.msb, field.lsb], "{place}");
            // gfx810's own formats have no names here.
            if field.name.ends_with("FORMAT") && gpu.name != "gfx810" {
                for (name, bits) in
                    field.values.iter().zip(0..).filter(|(name, _)| !name.is_empty())
                {
                    let theirs = wanted["values"][bits.to_string()].as_str().expect(&place);
                    assert!(theirs.trim().ends_with(&format!("FORMAT_{name}")), "{place}: {name}");
                }
            }
        }
    }
}

#[test]
fn no_fields_of_a_kinds_own_words_overlap() {
    for gpu in GPUS {
        for word in kinds::all_words().into_iter().filter(|word| gpu.has(word.on)) {
            let widths: u32 = word.fields(gpu).map(|field| field.width()).sum();
            assert_eq!(
                widths,
                word.reserved_mask(gpu).count_zeros(),
                "{} on {}",
                word.name,
                gpu.name
            );
        }
    }
}

#[test]
fn recorded_resources_decode_to_what_was_asked_for_and_encode_from_it() {
    for case in common::vectors("resources") {
        let document = recorded(&case);
        assert_values(&document, &case);
        if case["source"] != "llc" {
            assert_eq!(warnings(&document), [""; 0], "{case}");
        }
        let mut built = Document::blank(document.kind, document.target).unwrap();
        // The type decides which other values there are, and JSON's keys come sorted.
        let mut values: Vec<_> = case["values"].as_object().unwrap().iter().collect();
        values.sort_by_key(|(name, _)| *name != "type");
        for (name, value) in values {
            built.assign(name, value.to_string().trim_matches('"')).unwrap();
        }
        assert_values(&built, &case);
    }
}

#[test]
fn what_radv_writes_keeps_its_values_on_every_other_gpu() {
    let cases = common::vectors("resources");
    for case in cases.iter().filter(|case| case["source"] == "radv").step_by(7) {
        let document = recorded(case);
        let others = Gpu::one_per_family().filter(|gpu| gpu.has(document.kind.on));
        for (moved, notes) in others.filter_map(|gpu| document.retargeted(Target::new(gpu)).ok()) {
            let place = format!("{case} on {}: {notes:?}", moved.target);
            let mut names: Vec<&str> =
                case["values"].as_object().unwrap().keys().map(String::as_str).collect();
            names.retain(|&name| name != "num_records" && moved.natural(name).is_some());
            for name in names.into_iter().chain(["size"]) {
                assert_eq!(moved.natural(name), document.natural(name), "{name} of {place}");
            }
            assert_eq!(warnings(&moved), [""; 0], "{place}");
        }
    }
}

#[test]
fn a_well_known_word_3_is_quiet_where_it_works_and_mended_where_it_does_not() {
    #[rustfmt::skip]
    let cases = [
        (0x0002_0000, "gfx942", None), (0x0002_0000, "gfx600", None),
        (0x0002_0000, "gfx1030", Some(0x3101_4000)), (0x0002_0000, "gfx1201", Some(0x3100_4000)),
        (0x0002_7000, "gfx1100", Some(0x3102_7000)), (0x0002_7fac, "gfx1100", Some(0x3001_6fac)),
        (0x3101_4000, "gfx1100", None), (0x3101_4000, "gfx90a", Some(0x0002_0000)),
        (0x3100_4000, "gfx1030", None), (0x3100_4000, "gfx942", Some(0x0002_0000)),
        (0x3100_4000, "gfx1250", Some(0)), (0x3002_0000, "gfx1030", Some(0x3102_c000)),
        (0x3101_4000, "gfx600", Some(0x0002_0000)), (0x3101_4000, "gfx803", Some(0x0002_0000)),
        (0x00e8_f000, "gfx900", Some(0x00e0_0000)), (0xffff_ffff, "gfx1100", Some(0x3100_4000)),
    ];
    for (word, gpu, right) in cases {
        for words in [&[word][..], &[0x1000, 0, 4096, word]] {
            let mut document = buffer_on(gpu, words);
            let is_foreign = warnings(&document).contains(&"word3-from-another-gpu");
            assert_eq!(is_foreign, right.is_some(), "{word:#x} on {gpu}");
            lint::apply_fix(&mut document, "word3-from-another-gpu");
            assert_eq!(
                document.dwords().last(),
                Some(&right.unwrap_or(word)),
                "{word:#x} on {gpu}"
            );
            assert_eq!(warnings(&document), [""; 0], "{word:#x} on {gpu}");
        }
    }
    let mut indexed = buffer_on("gfx1030", &[0x1000, 16 << 16, 4, 0x0002_0000]);
    lint::apply_fix(&mut indexed, "word3-from-another-gpu");
    assert_eq!(indexed.natural("size").unwrap().to_string(), "64");
    // With a stride, RADV's old word is a sound texel buffer, and gfx1250's is a stride of 32.
    assert_eq!(warnings(&buffer_on("gfx1100", &[0x1000, 4 << 16, 64, 0x0002_7fac])), [""; 0]);
    assert_eq!(warnings(&buffer_on("gfx1250", &[0x1000, 0, 64, 0x0002_0000])), [""; 0]);
}

#[test]
fn an_access_has_the_address_and_range_check_of_its_gpu() {
    let raw = |offset, soffset| Access { offset, soffset, ..Access::default() };
    let record = |index, offset| Access { index: Some(index), offset, ..Access::default() };
    let lane = |lane, offset| Access { lane, offset, ..Access::default() };
    let strided = 16 << 16;
    let swizzled = strided | 1 << 31;
    #[rustfmt::skip]
    let cases = [
        ("gfx942", [0x1000, 0, 64, 0x2_0000], raw(60, 0), "0x103c", true),
        ("gfx942", [0x1000, 0, 64, 0x2_0000], raw(64, 0), "0x1040", false),
        ("gfx942", [0x1000, 0, 64, 0x2_0000], raw(60, 16), "0x104c", false),
        ("gfx908", [0x1000, 0, 64, 0x2_0000], raw(60, 16), "0x104c", true),
        ("gfx950", [0x1000, 0, 64, 0x2_0000], raw(61, 0), "0x103d", false),
        ("gfx950", [0x1000, 0, 64, 0x2_0000], record(100, 60), "0x103c", true),
        ("gfx950", [0x1000, 0, 64, 0x2_0000], record(0, 64), "0x1040", false),
        ("gfx950", [0x1000, strided, 4, 0x82_0000], Access { lane: 5, ..record(1, 0) }, "0x1010", true),
        ("gfx908", [0x1000, strided, 8, 0x80_0000], Access { lane: 5, ..record(1, 0) }, "0x1060", true),
        ("gfx950", [0x1000, swizzled, 4, 0x2_0000], record(1, 4), "0x1014", true),
        ("gfx908", [0x1000, swizzled, 4, 0x2_0000], record(1, 4), "0x1024", true),
        ("gfx1030", [0x1000, 0, 64, 0x3101_4000], raw(0, 64), "0x1040", false),
        ("gfx1030", [0x1000, strided, 4, 0x0101_4000], record(3, 15), "0x103f", true),
        ("gfx1100", [0x1000, strided, 64, 0x1081_6000], Access { lane: 5, ..record(1, 0) }, "0x1010", true),
        ("gfx1100", [0x1000, strided, 64, 0x1080_0000], lane(1, 0), "0x1010", false),
        ("gfx1201", [0x1000, strided | 1 << 30, 64, 0x3001_6000], raw(60, 0), "0x103c", true),
        ("gfx1201", [0x1000, strided | 1 << 30, 64, 0x3001_6000], Access { soffset: 4, ..record(1, 4) }, "0x1028", true),
        ("gfx1201", [0x1000, strided | 1 << 30, 64, 0x3001_6000], Access { soffset: 64, ..record(1, 4) }, "0x1064", false),
        ("gfx1100", [0x1000, 0, 64, 0x3100_4000], raw(60, 16), "0x104c", false),
        ("gfx1100", [0x1000, 0, 64, 0x3100_4000], raw(61, 0), "0x103d", false),
        ("gfx1030", [0x1000, 0, 64, 0x3101_4000], raw(61, 0), "0x103d", false),
        ("gfx1100", [0x1000, 0, 64, 0x2_0000], raw(0, 0), "0x1000", false),
        ("gfx942", [0x1000, 0, 64, 0x4000], raw(0, 0), "0x1000", false),
        ("gfx942", [0x1000, strided, 4, 0x2_0000], record(3, 20), "0x1044", true),
        ("gfx1100", [0x1000, strided, 4, 0x0001_6000], record(3, 20), "0x1044", false),
        ("gfx1100", [0x1000, strided, 4, 0x1001_6000], record(3, 20), "0x1044", true),
        ("gfx1100", [0x1000, strided, 4, 0x1001_6000], record(4, 0), "0x1040", false),
        ("gfx1100", [0x1000, strided, 4, 0x2001_6000], record(400, 0), "0x2900", true),
        ("gfx1201", [0x1000, strided, 4, 0x1005_6000], record(1, 0), "0x1040", true),
        ("gfx803", [0x1000, strided, 64, 0x2_0000], record(4, 0), "0x1040", false),
        ("gfx900", [0x1000, 1 << 31, u32::MAX, 0xe0_0000], lane(5, 8), "0x1214", true),
        ("gfx1250", [0x1000, 64 << 25, 0, 16 << 12], record(3, 12), "0x103c", true),
        ("gfx1250", [0x1000, 64 << 25, 0, 16 << 12], record(4, 0), "0x1040", false),
    ];
    for (gpu, words, access, address, in_range) in cases {
        let reach = buffer::reach(&buffer_on(gpu, &words), access).unwrap();
        assert_eq!((&*reach.address, reach.in_range), (address, in_range), "{gpu} {reach:?}");
    }
    assert_eq!(buffer::reach(&buffer_on("gfx942", &[0x2_0000]), raw(0, 0)), None);
    let doubts_mesa = |access| {
        let reach = buffer::reach(&buffer_on("gfx1030", &[0, 0, 64, 0x3101_4000]), access);
        reach.unwrap().checks.concat().contains("Mesa")
    };
    assert_eq!([raw(0, 0), raw(0, 64), raw(64, 0)].map(doubts_mesa), [false, true, false]);
}

#[test]
fn the_command_line_answers_for_an_access_and_its_link_keeps_it() {
    let words = ["0x1000", "0x100000", "4", "0x20000"];
    let args =
        [&["decode", "buffer", "-t", "gfx942", "--index", "3", "--offset=8"], &words[..]].concat();
    let (_, report) = common::wavebits_json(&args, "");
    assert_eq!(report["programs"][0]["access"]["address"], "0x1038");
    let (_, again) = common::wavebits_json(&["explain"], report["link"].as_str().unwrap());
    assert_eq!(again["programs"], report["programs"]);
}

#[test]
fn wave_state_follows_its_fields_into_other_registers() {
    let status = kinds::find_word(Gpu::find("gfx942").unwrap(), "status").unwrap();
    let halted = kinds::alone("gfx942".parse().unwrap(), status, 0x0001_3001).unwrap();
    let (moved, notes) = halted.retargeted("gfx1201".parse().unwrap()).unwrap();
    let words: Vec<_> = moved.words().map(|word| (word.register.name, word.value)).collect();
    assert_eq!(words, [("SQ_WAVE_STATUS", 0x1_0000), ("SQ_WAVE_STATE_PRIV", 0x4200)]);
    assert_eq!(notes, ["gfx1201 has no place for IN_BARRIER = 1."]);
}

#[test]
fn the_command_line_lists_word_3_on_every_generation() {
    let output =
        common::wavebits(&["decode", "buffer", "-t", "gfx1100", "0x20000", "--generations"], "");
    let text = String::from_utf8(output.stdout).unwrap();
    let (_, here) = text.split_once("(with gfx1100)\n").unwrap();
    let lines: Vec<&str> = here.lines().take(2).collect();
    assert!(
        lines[0].contains("warning: With a stride of 0") && lines[1].ends_with("0x31004000"),
        "{text}"
    );
}
