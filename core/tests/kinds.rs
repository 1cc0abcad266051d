//! What holds for every kind, with no code of its own: bits, links, compare, decode and encode.

mod common;

use serde_json::json;
use wavebits::compare;
use wavebits::content::Content;
use wavebits::document::{Document, Layout, Size};
use wavebits::kinds::{self, kernel_code};
use wavebits::link::Link;
use wavebits::target::{GPUS, Target};
use wavebits::{export, report};

fn presets() -> impl Iterator<Item = Document> {
    kinds::ALL.iter().flat_map(|kind| kind.presets).map(|preset| preset.document())
}

#[test]
fn each_kind_has_presets_that_build_without_a_warning() {
    for kind in kinds::ALL {
        assert!(!kind.presets.is_empty() && kind.about.ends_with('.'), "{kind:?}");
        for preset in kind.presets {
            let report = report::of_document(&preset.document());
            assert_eq!(report.programs[0].kind, Some(kind.key));
            assert!(!report.has_warnings(), "{}: {:?}", preset.title, report.diagnostics);
        }
    }
}

#[test]
fn the_words_of_a_fixed_layout_do_not_overlap() {
    for kind in kinds::ALL.iter().filter(|kind| matches!(kind.layout, Layout::Fixed(_))) {
        let document = Document::blank(kind, kind.default_target()).unwrap();
        for word in document.words() {
            for byte in document.span_of(word.index).unwrap() {
                assert_eq!(document.word_at(byte), Some(word.index), "{kind:?} byte {byte}");
            }
        }
    }
}

#[test]
fn a_toggled_bit_shows_in_the_bytes_the_link_and_the_comparison() {
    let mut random = fastrand::Rng::with_seed(10);
    for before in presets() {
        let mut compared = 0;
        for _ in 0..20 {
            let word = random.choice(before.words().collect::<Vec<_>>()).unwrap();
            let mut after = before.clone();
            after.toggle_bit(word.index, random.u8(..word.register.width));
            let flipped =
                before.bytes().iter().zip(after.bytes()).map(|(a, b)| (a ^ b).count_ones());
            assert_eq!(flipped.sum::<u32>(), 1);

            let mut problems = Vec::new();
            let link = Link::parse(&Link::of(&after).to_string()).unwrap();
            assert_eq!(link.content(&mut problems), Some(Content::from(after.clone())));
            assert_eq!(problems, []);
            // An earlier write of a register that is written again changes nothing.
            let counts = before.index_of(word.register) == Some(word.index);
            assert!(!counts || !compare::compare(&before, &after).is_empty(), "{link}");
            compared += usize::from(counts);
        }
        assert!(compared > 0, "{:?}", before.kind);
    }
}

#[test]
fn random_bits_decode_and_move_to_any_gpu_that_has_the_kind() {
    let mut random = fastrand::Rng::with_seed(11);
    for kind in kinds::ALL {
        let size = match kind.size {
            Size::Bytes(size) => size,
            Size::Run { each, .. } => 6 * each,
        };
        let gpus: Vec<_> = GPUS.iter().filter(|gpu| gpu.has(kind.on)).collect();
        let mut moves = 0;
        for &gpu in &gpus {
            let bytes: Vec<u8> = (0..size).map(|_| random.u8(..)).collect();
            let document = Document::new(kind, Target::new(gpu), bytes.clone()).unwrap();
            let report = report::of_document(&document);
            assert!(!report.has_errors());
            let other = Target::new(random.choice(&gpus).unwrap());
            assert_eq!(document.reread_on(other).unwrap().bytes(), bytes);
            match document.retargeted(other) {
                Ok((moved, _)) => {
                    assert_eq!((moved.target, moved.kind), (other, *kind));
                    moves += 1;
                }
                Err(error) => assert!(error.code != "out-of-range", "{kind:?}: {error}"),
            }
        }
        assert!(moves > 0, "no {kind:?} moved");
    }
}

#[test]
fn a_value_written_as_it_reads_changes_nothing() {
    for document in presets() {
        for (value, amount) in document.values() {
            let mut again = document.clone();
            value.write(&mut again, &amount.to_string()).unwrap();
            assert_eq!(again.bytes(), document.bytes(), "{} = {amount}", value.name);
        }
    }
}

#[test]
fn decode_takes_every_kind_as_arguments_and_as_an_export() {
    for document in presets() {
        let target = document.target.to_string();
        let command = ["decode", document.kind.key, "-t", &target];
        let words: Vec<String> =
            document.dwords().iter().map(|word| format!("{word:#x}")).collect();
        let with_words: Vec<&str> =
            command.into_iter().chain(words.iter().map(String::as_str)).collect();
        for (args, stdin) in [(&with_words[..], String::new()), (&command, export::hex(&document))]
        {
            let (status, report) = common::wavebits_json(args, &stdin);
            assert_eq!(
                (status, &report["programs"][0]["words"]),
                (0, &json!(document.dwords())),
                "{args:?} {stdin}"
            );
        }
    }
}

#[test]
fn encode_takes_directives_fields_and_values_and_names_what_it_lacks() {
    let encode =
        |kind: &str, text: &str| common::wavebits_json(&["encode", kind, "-t", "gfx900"], text);
    let (_, report) =
        encode("descriptor", "next_free_vgpr = 37, next_free_sgpr=16 RSRC1.PRIORITY=1\r\n");
    assert_eq!(report["programs"][0]["words"][12], 0x00ac_0489);
    let (_, report) = encode("config", "VGPRS=9 LDS_SIZE=2");
    assert_eq!(report["programs"][0]["pairs"][0], json!([0xb848, 0x00af_0009]));
    let (_, report) = encode("kernel_code", "kernel_code_entry_byte_offset=-256 float_mode=0xc0");
    let words = report["programs"][0]["words"].as_array().unwrap();
    assert_eq!([&words[4], &words[5], &words[12]], [0xffff_ff00_u32, 0xffff_ffff, 0xc_0000]);
    for (text, said) in
        [("float_mod=1", "did you mean `float_mode`"), ("float_mode=256", "0 to 255")]
    {
        let (status, report) = encode("kernel_code", text);
        assert!(status == 1 && report.to_string().contains(said), "{report}");
    }
}

#[test]
fn a_v2_header_keeps_its_intent_on_another_gpu() {
    let before = kernel_code::KIND.presets[0].document();
    let (after, _) = before.retargeted("gfx906".parse().unwrap()).unwrap();
    assert_eq!(kernel_code::machine_version(after.bytes().try_into().unwrap()), [9, 0, 6]);
    assert_eq!(after.allocated_vgprs(), Some(8));
}

#[test]
fn one_place_decides_what_a_link_holds() {
    let link = "#v=1&gpu=gfx900&r600=EXPORT_DONE+T0.XYZW+PIXEL:0";
    let content = Link::parse(link).unwrap().content(&mut Vec::new()).unwrap();
    assert!(matches!(content, Content::R600 { gpu, .. } if gpu.name == "cedar"));
    let report = wavebits::explain(None, link);
    assert_eq!(report.target.as_deref(), Some("cedar"));
    assert!(report.diagnostics.iter().any(|found| found.message.contains("gfx900 has no R600")));
    let scene = wavebits::lesson::Scene::of(&Link::parse(link).unwrap()).unwrap();
    assert_eq!(scene.gpu().name, "cedar");
}
