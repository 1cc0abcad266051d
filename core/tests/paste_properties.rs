//! Seeded properties of reading: decoration changes nothing, and noise is never a program.

mod common;

use fastrand::Rng;
use serde_json::Value;
use wavebits::content::Content;
use wavebits::read::Reading;
use wavebits::read::paste::{self, Options};
use wavebits::{Severity, r600};

/// Forms that the written cases do not have, each with its GPU.
#[rustfmt::skip]
const MORE_FORMS: &[(&str, &str)] = &[
    ("gfx900", "0x00ac0089 0x00000084"),
    ("gfx900", "gfx900.regCOMPUTE_PGM_RSRC1 => 0x00ac0089\ngfx900.regCOMPUTE_PGM_RSRC2 => 0x00000084"),
    ("gfx900", "11794: 11272329\n11795: 132"),
    ("gfx900", "47176 11272329\n47180 132"),
    ("gfx900", "{\n  \"stage\": \"pixel\",\n  \"vgprs\": 24\n}"),
    ("gfx900", "granulated_workitem_vgpr_count = 17\nuser_sgpr_count = 2"),
    ("gfx900", "| Kernel | VGPRs | SGPRs |\n|---|---|---|\n| a | 24 | 16 |\n| b | 130 | 16 |"),
    ("gfx900", "amdhsa.kernels:\n  - .args:\n      - .name: p\n    .name: a\n    .vgpr_count: 24\n  - .name: b\n    .vgpr_count: 90"),
    ("gfx900", "0000000 0000 0000 0000 0000 0000 0000 0000 0000\n*\n0000030 0089 00ac 0084 0000 0008 0000 0000 0000\n0000040"),
    ("cedar", R600),
];

const R600: &str = ".stage pixel\nMOV * T0.X, -1.0\nEXPORT_DONE T0.XXXX PIXEL:0";

/// Every text that `explain` accepts among the written cases, and the forms above.
fn forms() -> Vec<(Options, String)> {
    let on = |gpu: Option<&str>| Options {
        target: gpu.map(|gpu| gpu.parse().unwrap()),
        ..Options::default()
    };
    let mut forms: Vec<_> =
        MORE_FORMS.iter().map(|&(gpu, text)| (on(Some(gpu)), text.to_owned())).collect();
    let code = r600::assemble("cedar".parse::<wavebits::target::Target>().unwrap().gpu, R600)
        .unwrap()
        .bytes();
    forms.push((on(Some("cedar")), code.chunks(8).map(hex::encode).collect::<Vec<_>>().join("\n")));
    for line in include_str!("vectors/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let Some(text) = case["input"].as_str() else { continue };
        let is_plain =
            text.is_ascii() && !text.contains(['\x1b', '`']) && !text.starts_with(['+', '>', '2']);
        if case["args"][0] == "explain" && case["status"].is_null() && is_plain {
            forms.push((on(case["args"][2].as_str()), text.replace("\r\n", "\n")));
        }
    }
    forms
}

fn each_line(text: &str, mut decorate: impl FnMut(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| decorate(index, line) + "\n").collect()
}

/// Puts `insertion` between characters, at random.
fn sprinkled(text: &str, insertion: &str, random: &mut Rng) -> String {
    let mut out = String::new();
    for character in text.chars() {
        if random.u8(..12) == 0 {
            out += insertion;
        }
        out.push(character);
    }
    out
}

type Decoration = fn(&str, &mut Rng) -> String;

#[rustfmt::skip]
const MARGINS: &[(&str, Decoration)] = &[
    ("a quotation", |text, _| each_line(text, |_, line| format!("> {line}"))),
    ("a nested quotation", |text, _| each_line(text, |_, line| format!(">> {line}"))),
    ("an ISO time", |text, _| each_line(text, |n, line| format!("2026-03-04T10:22:33.{n:07}Z {line}"))),
    ("a clock and a level", |text, _| each_line(text, |_, line| format!("[10:22:33] [INFO] {line}"))),
    ("the kernel's log", |text, _| each_line(text, |n, line| format!("[  812.{n:06}] amdgpu 0000:03:00.0: amdgpu: {line}"))),
    ("the system log", |text, _| each_line(text, |_, line| format!("Mar  4 10:22:33 host app[71]: {line}"))),
    ("a CI job", |text, _| each_line(text, |_, line| format!("build\tRun tests\t2026-03-04T10:22:33.1234567Z {line}"))),
    ("added lines", |text, _| each_line(text, |_, line| format!("+{line}"))),
    ("a patch", |text, _| format!("--- a/k\n+++ b/k\n@@ -1,2 +1,9 @@\n-RSRC1=0x1\n-.set N, 1\n{}", each_line(text, |_, line| format!("+{line}")))),
    ("cat -n", |text, random| { let first = random.usize(1..9000); each_line(text, |n, line| format!("{:>6}\t{line}", first + n)) }),
    ("a gutter", |text, random| { let first = random.usize(1..9000); each_line(text, |n, line| format!("{:>4} │ {line}", first + n)) }),
    ("a fence", |text, _| format!("```asm\n{text}\n```\n")),
    ("a tilde fence", |text, _| format!("~~~\n{text}\n~~~\n")),
];

#[rustfmt::skip]
const INLINE: &[(&str, Decoration)] = &[
    ("colour codes", |text, random| sprinkled(text, "\x1b[01;31m\x1b[K", random)),
    ("zero-width spaces", |text, random| sprinkled(text, "\u{200b}", random)),
    ("no-break spaces", |text, _| text.replace(' ', "\u{a0}")),
    ("typographic marks", |text, _| text.replace('"', "”").replace('\'', "’").replace('-', "−")),
    ("CRLF and a byte order mark", |text, _| format!("\u{feff}{}", text.replace('\n', "\r\n"))),
];

/// The programs, and all that is more than a note.
fn essence(readings: &[Reading]) -> impl PartialEq + std::fmt::Debug + use<> {
    let reading = &readings[0];
    let serious = reading.diagnostics().into_iter().filter(|said| said.severity != Severity::Note);
    let codes: Vec<_> = serious.map(|said| said.code).collect();
    let code = |content: &Content| match content {
        Content::R600 { gpu, source } => r600::assemble(gpu, source).ok().map(|it| it.bytes()),
        _ => None,
    };
    let code: Vec<_> = reading.contents.iter().map(code).collect();
    (codes, reading.target, reading.documents().cloned().collect::<Vec<_>>(), code)
}

#[test]
fn every_form_in_every_decoration_gives_the_clean_result() {
    let mut random = Rng::with_seed(11);
    let forms = forms();
    assert!(forms.len() > 40);
    for (options, clean) in &forms {
        let readings = paste::read(clean, options);
        assert!(!readings[0].contents.is_empty(), "{clean}");
        let expected = essence(&readings);
        for (name, decorate) in MARGINS.iter().chain(INLINE) {
            let text = decorate(clean, &mut random);
            assert!(essence(&paste::read(&text, options)) == expected, "{name}:\n{text}");
        }
        for _ in 0..4 {
            let mut text = clean.clone();
            let layers =
                random.choose_multiple(MARGINS, 2).into_iter().chain(random.choice(INLINE));
            for (_, decorate) in layers {
                text = decorate(&text, &mut random);
            }
            let utf16: Vec<u8> = "\u{feff}"
                .encode_utf16()
                .chain(text.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect();
            assert!(essence(&paste::read_bytes(&utf16, options)) == expected, "layers:\n{text}");
        }
    }
}

#[test]
fn an_error_points_at_the_decorated_text() {
    let mut random = Rng::with_seed(12);
    let source = common::block("next_free_vgpr 8, next_free_sgpr 8, ieee_mode 7");
    for (name, decorate) in MARGINS.iter().chain(INLINE) {
        let text = decorate(&source, &mut random);
        for report in
            [wavebits::explain(Some("gfx900"), &text), wavebits::assemble("gfx900", &text)]
        {
            let error = &report.diagnostics[0];
            let span = error.span.clone().unwrap();
            let marked = paste::decoration::remove(&text[span.start as usize..span.end as usize]);
            assert_eq!(marked.text, ".amdhsa_ieee_mode 7", "{name}");
            assert_eq!(
                error.line,
                Some(text[..span.start as usize].matches('\n').count() as u32 + 1)
            );
        }
    }
}

fn assert_refused(input: &[u8], random: &mut Rng) {
    let gpu = random.choice([None, Some("gfx900"), Some("gfx1100"), Some("cedar")]).unwrap();
    let options = Options { target: gpu.map(|gpu| gpu.parse().unwrap()), ..Options::default() };
    let report =
        wavebits::report::of(&wavebits::report::chosen(paste::read_bytes(input, &options), 0));
    let shown = input.escape_ascii();
    assert!(report.programs.is_empty() && report.has_errors(), "{shown} is {:?}", report.read_as);
}

#[test]
fn random_bytes_are_never_a_program() {
    let mut random = Rng::with_seed(13);
    for _ in 0..600 {
        let size = random.choice([4, 8, 16, 32, 64, 128, 256, 512]).unwrap() * random.usize(1..3);
        let bytes: Vec<u8> = (0..size).map(|_| random.u8(..)).collect();
        assert_refused(&bytes, &mut random);
        // A bare word or two keeps its stated guess.
        if size > 8 {
            assert_refused(hex::encode(&bytes).as_bytes(), &mut random);
            assert_refused(format!("{bytes:?}").as_bytes(), &mut random);
        }
    }
}

#[test]
fn prose_is_never_a_program() {
    let words = "the a kernel hangs on my GPU after 12 launches with 64 VGPRs and some SGPRs face \
        decade added beef RSRC1 is wrong LDS size error: code=7 at 0x7f3a00c01000 0x00000b32 \
        STATUS: 0xdeadbeef version 6.2.1 2026-03-04 10:22 [1] (see #4512) commit 9fceb02d, \
        {} occupancy: low scratch 3.5% - * \n \n\n";
    let words: Vec<&str> = words.split(' ').collect();
    let mut random = Rng::with_seed(14);
    for _ in 0..1200 {
        let mut text = "Hello,".to_owned();
        for _ in 0..random.usize(1..40) {
            text = format!("{text} {}", random.choice(&words).unwrap());
            // A register's name beside a number is evidence, and so no prose.
            if text.ends_with("RSRC1") {
                text += " again";
            }
        }
        assert_refused(text.as_bytes(), &mut random);
    }
}
