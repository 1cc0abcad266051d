//! Damaged and oversized text ends in a report, never in a panic or a hang.

mod common;

use fastrand::Rng;
use serde_json::Value;
use wavebits::compare;
use wavebits::kernel::lint;
use wavebits::limits::text::{EXPRESSION_DEPTH, LINK_BYTES, MACROS, METADATA_BYTES, PAIRS};
use wavebits::read::paste;
use wavebits::register::fields::VGPRS;
use wavebits::report;
use wavebits::target::{GPUS, Target};
use wavebits::view;

fn damaged(text: &str, random: &mut Rng) -> String {
    let pieces = [
        "\n",
        "\r",
        "(",
        "\"",
        "\\",
        "é",
        "0x",
        "99999999999",
        "-",
        "/*",
        ":",
        ",",
        "[",
        ".if ",
        ".rept 3\n",
        ".endr\n",
        ".macro m\n",
        "=",
        "*",
        "%",
        "&",
        "'",
    ];
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=chars.len());
        let end = (at + random.usize(..12)).min(chars.len());
        chars
            .splice(at..end, random.choice(pieces).filter(|_| random.bool()).unwrap_or("").chars());
    }
    chars.into_iter().collect()
}

#[test]
fn damaged_text_gives_a_program_or_an_error_with_a_sound_span() {
    let inputs = include_str!("vectors/cases.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let seeds: Vec<String> =
        inputs.filter_map(|case| Some(case["input"].as_str()?.to_owned())).collect();
    let mut random = Rng::with_seed(3);
    for _ in 0..4000 {
        let text = damaged(&seeds[random.usize(..seeds.len())], &mut random);
        let gpu = &GPUS[random.usize(..GPUS.len())];
        let report = wavebits::explain(Some(gpu.name), &text);
        assert!(report.has_errors() || !report.programs.is_empty(), "{text}");
        // Only an error in the code stands beside a program.
        let options = paste::Options { target: Some(Target::new(gpu)), ..Default::default() };
        let without_code = report::of(&report::chosen(paste::read(&text, &options), 0));
        assert_eq!(without_code.programs.is_empty(), without_code.has_errors(), "{text}");
        for span in report.diagnostics.iter().filter_map(|found| found.span.clone()) {
            assert!(text.get(span.start as usize..span.end as usize).is_some(), "{text}");
        }
    }
}

#[test]
fn any_bits_can_be_shown_mended_and_moved() {
    let mut random = Rng::with_seed(5);
    let all: Vec<_> = wavebits::kinds::descriptor::KIND
        .presets
        .iter()
        .chain(wavebits::kinds::config::KIND.presets)
        .map(wavebits::document::Preset::document)
        .collect();
    for _ in 0..400 {
        let start = &all[random.usize(..all.len())];
        let gpus: Vec<_> = GPUS.iter().filter(|gpu| gpu.has(start.kind.on)).collect();
        let (mut document, _) =
            start.retargeted(Target::new(random.choice(gpus).unwrap())).unwrap();
        for index in 0..document.words().count() {
            document.set_word(index, random.u32(..));
        }
        document.typed.vgprs = Some(random.u32(..) >> random.u32(..32));
        document.typed.sgprs = Some(random.u32(..) >> random.u32(..32));
        for word in view::words(&document) {
            for field in word.fields.iter().map(|each| each.field) {
                let (msb, lsb) = (field.msb, field.lsb);
                let in_place = word.word.value << (31 - msb) >> (31 - msb) >> lsb << lsb;
                let expected = format!("{} << {lsb} = {in_place:#010x}", in_place >> lsb);
                let lines = document.arithmetic(word.word, &field);
                assert!(msb - lsb == 31 || lines.last() == Some(&expected), "{lines:?}");
            }
        }
        // A typed count that no longer gives the bits must not be shown.
        if let Some((shown, allocated)) = document.amount(VGPRS).zip(document.allocated_vgprs()) {
            let granule = document.gpu().vgpr_granule(document.wave_size());
            assert_eq!(shown.max(1).next_multiple_of(granule), allocated);
        }
        assert!(!compare::compare(start, &document).is_empty());
        for finding in lint::check(&document).into_iter().filter(|finding| finding.fixable) {
            let mut mended = document.clone();
            lint::apply_fix(&mut mended, finding.diagnostic.code);
            assert_ne!(mended, document, "{}", finding.diagnostic.code);
        }
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let block = common::block("next_free_vgpr 8, next_free_sgpr n");
    let cases = [
        format!("n = {}1\n{block}", "(".repeat(EXPRESSION_DEPTH + 1)),
        format!(".macro again\nagain\n.endm\nagain\n{block}"),
        format!(
            ".macro grow x\ngrow \\x\\x\\x\\x\\x\\x\\x\\x\n.endm\ngrow {}\n{block}",
            "a".repeat(1000)
        ),
        format!(".rept 1000000000000\n/*{}*/\n.endr\n{block}", " ".repeat(100_000)),
        (0..=MACROS).map(|index| format!(".macro m{index}\n.endm\n")).collect::<String>() + &block,
        "{47176, 1};\n".repeat(wavebits::limits::text::NUMBER_RUNS + 1),
        "RSRC1=0x1\n".repeat(PAIRS + 1),
        format!("#v=1&kd={}", "0".repeat(LINK_BYTES)),
        format!("0000000 {}\n*\nfffffff0", ["0000"; 8].join(" ")),
    ];
    for text in cases {
        assert_eq!(
            wavebits::explain(Some("gfx900"), &text).diagnostics[0].code,
            "limit-exceeded",
            "{}",
            &text[..30]
        );
    }
}

#[test]
fn a_limit_on_bytes_is_given_in_mib() {
    let source = format!(".amdgpu_metadata\n{}", " ".repeat(METADATA_BYTES));
    let error = &common::assemble("gfx900", &source).diagnostics()[0];
    assert_eq!(error.message, "too large: the limit is 128 MiB of metadata");
}

#[test]
fn long_and_doubling_chains_of_symbols_are_worked_out() {
    let doubling: String =
        (0..20_000).map(|level| format!("x{level} = (x{0} + x{0}) / 2\n", level + 1)).collect();
    let source = common::block("next_free_vgpr x0, next_free_sgpr 8") + &doubling;
    assert_eq!(common::kernel("gfx900", &format!("{source}x20000 = 37")).typed.vgprs, Some(37));
    assert_eq!(
        common::assemble("gfx900", &format!("{source}x20000 = x7")).diagnostics()[0].code,
        "cyclic-symbol"
    );
}

#[test]
fn the_docs_state_every_limit() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_to_string(root.join("../docs/limits.md")).unwrap();
    for file in std::fs::read_dir(root.join("src/limits")).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for (name, _) in
            source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split_once(':'))
        {
            assert!(docs.contains(&format!("`{name}`")), "{name} is not in docs/limits.md");
        }
    }
}
