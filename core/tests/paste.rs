//! The forms that values arrive in, beyond the written cases.

mod common;

use wavebits::Report;
use wavebits::read::Reading;
use wavebits::read::paste::{self, Options};

fn descriptor() -> Vec<u8> {
    wavebits::kinds::descriptor::KIND.presets[1].document().bytes().to_vec()
}

fn read(text: &str) -> Vec<Reading> {
    paste::read(text, &Options { target: Some("gfx900".parse().unwrap()), ..Options::default() })
}

fn refusal(text: &str) -> String {
    let report: Report = wavebits::explain(Some("gfx900"), text);
    assert!(
        report.has_errors() && report.programs.is_empty(),
        "{text} was read as {:?}",
        report.read_as
    );
    report.diagnostics[0].to_string()
}

/// Rows of `per_row` bytes in groups of `width`, which are numbers when `swapped`.
fn dump(
    per_row: usize,
    width: usize,
    swapped: bool,
    row: impl Fn(usize, Vec<String>) -> String,
) -> String {
    let group = |group: &[u8]| {
        if swapped {
            hex::encode(group.iter().rev().copied().collect::<Vec<_>>())
        } else {
            hex::encode(group)
        }
    };
    let rows = descriptor()
        .chunks(per_row)
        .enumerate()
        .map(|(index, bytes)| row(index * per_row, bytes.chunks(width).map(group).collect()))
        .collect::<Vec<_>>();
    rows.join("\n")
}

#[test]
fn relatives_of_the_dump_forms_give_the_same_descriptor() {
    let bytes = descriptor();
    let listed = |item: fn(&u8) -> String, separator: &str| {
        bytes.iter().map(item).collect::<Vec<_>>().join(separator)
    };
    let forms = [
        dump(16, 1, false, |at, groups| {
            format!(
                "{at:08x}  {}  {}  |................|",
                groups[..8].join(" "),
                groups[8..].join(" ")
            )
        }) + "\n00000040",
        dump(16, 2, true, |at, groups| format!("{at:07x} {}", groups.join(" "))),
        dump(16, 4, true, |at, groups| format!("{at:07o} {}", groups.join(" "))),
        dump(16, 4, true, |at, groups| format!("{at:08x}: {}  ................", groups.join(" "))),
        dump(16, 4, false, |at, groups| {
            format!(" {:04x} {}  ................", at + 0x2c0, groups.join(" "))
        }),
        dump(16, 8, true, |at, groups| {
            format!("{:#x} <f<int>(int)+{at}>:\t0x{}", at + 0x7f00_0000_1000, groups.join("\t0x"))
        }),
        "(gdb) x/64xb &k\n".to_owned()
            + &dump(8, 1, true, |at, groups| format!("{:#x}:\t0x{}", at + 64, groups.join("\t0x"))),
        dump(16, 4, true, |_, groups| groups.join(" ")),
        dump(16, 4, true, |_, groups| format!("  .long 0x{}", groups.join(", 0x"))),
        dump(8, 1, false, |_, groups| format!("\t.byte 0x{} ; a row", groups.join(",0x"))),
        format!("const KD: [u8; 64] = [{}];", listed(|byte| format!("{byte:#x}_u8"), ", ")),
        format!("kd = bytes([{}])", listed(u8::to_string, ", ")),
        format!(
            "uint32_t kd[16] = {{ /* 16, 17 */\n{}\n}};",
            dump(16, 4, true, |_, groups| format!("0x{}u, // row", groups.join("u, 0x")))
        ),
        format!("b'{}'", listed(|byte| byte.escape_ascii().to_string(), "")),
        format!(
            "Here is the one that hangs on line 12:\n```\nkd: {}\n```\nAny idea?",
            hex::encode_upper(&bytes)
        ),
        listed(|byte| format!("{byte:02x}"), ":"),
    ];
    for form in forms {
        for saved in [
            form.clone(),
            format!("\u{feff}{}\r\n", form.replace('\n', "\r\n")),
            form.replace('\n', "\r"),
        ] {
            let reading = &read(&saved)[0];
            assert_eq!(
                reading.documents().next().map(|document| document.bytes()),
                Some(&bytes[..]),
                "{saved}\n{:?}",
                reading.diagnostics()
            );
        }
    }
}

#[test]
fn a_star_repeats_the_row_above() {
    let zeros = ["0000"; 8].join(" ");
    let readings = read(&format!(
        "0000000 {zeros}\n*\n0000030 0089 00ac 0084 0000 0008 0000 0000 0000\n0000040"
    ));
    assert_eq!(
        readings[0].documents().next().unwrap().pairs(),
        [(0xb848, 0xac0089), (0xb84c, 0x84)]
    );
}

#[test]
fn registers_are_found_by_name_or_by_any_of_their_numbers() {
    let forms = [
        "rsrc1: 0xAC0089, rsrc2: 0x84",
        "RSRC1 is 00ac0089 and RSRC2 was 132.",
        ".pgmrsrc1 0x00ac0089\n.pgmrsrc2 0x00000084",
        "gfx900.regCOMPUTE_PGM_RSRC1 => 0x00ac0089\ngfx900.mmCOMPUTE_PGM_RSRC2 => 0x00000084",
        "R_00B848_COMPUTE_PGM_RSRC1 <- 0xac0089\nR_00B84C_COMPUTE_PGM_RSRC2 <- 0x84",
        "  11794: 11272329\n  11795: 132",
        "b848:00ac0089,b84c:00000084",
        "47176 11272329\n47180 132",
        "[[47176, 11272329], [47180, 132]]",
        "0xc0001000 0x0 0xc0027602 0x212 0xac0089 0x84",
        "0x00ac0089 0x00000084",
    ];
    for form in forms {
        let pairs = read(form)[0].documents().next().map(|document| document.pairs());
        assert_eq!(pairs, Some(vec![(0xb848, 0xac0089), (0xb84c, 0x84)]), "{form}");
    }
}

#[test]
fn statistics_become_the_stream_that_they_imply() {
    let forms = [
        "Shader Stats: SGPRS: 40 VGPRS: 24 Code Size: 100 LDS: 1024 Scratch: 0 Spilled SGPRs: 3 Spilled VGPRs: 0",
        "Spilled SGPRs: 3\nSGPRS: 40\nVGPRS: 24\nLDS: 2 blocks",
        "    .vgpr_count:     24\n    .sgpr_count: 40\n    .group_segment_fixed_size: 1024\n    .sgpr_spill_count: 3",
        r#"{"vgprs": 24, "sgprs": 40, "lds_bytes": 1024, "spilled_sgprs": 3}"#,
        "```json\n{\"Stage\": \" Compute\", \"vgprs\": 24.0, \"sgprs\": \"40\", \"lds_bytes\": \"0x400\", \"spilled_sgprs\": 3}\n```",
    ];
    // A count of 0 that a form leaves out has no pair.
    let stated_pairs = |form| {
        let mut pairs = read(form)[0].documents().next().unwrap().pairs();
        pairs.retain(|&(_, value)| value != 0);
        pairs
    };
    for form in forms {
        assert_eq!(stated_pairs(form), [(0xb848, 0xaf0105), (0xb84c, 0x11380), (4, 3)], "{form}");
    }
}

#[test]
fn a_second_reading_is_offered_and_the_target_is_never_a_silent_guess() {
    let words = dump(16, 4, true, |at, groups| format!("{at:#x}:\t0x{}", groups.join("\t0x")));
    let report = wavebits::explain(None, &words);
    assert!(
        report.read_as.unwrap().contains("gdb dump of 32-bit words, so each group is byte-swapped")
    );
    let codes: Vec<_> = report.diagnostics.iter().map(|found| found.code).collect();
    assert!(codes.contains(&"target-assumed") && codes.contains(&"other-reading"), "{codes:?}");
    assert_eq!(
        read(&words)[1].documents().next().unwrap().bytes()[48..52],
        descriptor()[48..52].iter().rev().copied().collect::<Vec<_>>()
    );

    let target =
        |given, text: &str| wavebits::explain(given, &format!("{text}: RSRC1=0x1")).target.unwrap();
    assert_eq!(target(None, "on gfx90a:xnack+"), "gfx90a:xnack+");
    assert_eq!(target(None, "my MI250X"), "gfx90a");
    assert_eq!(target(Some("gfx1100"), "ported from gfx900 to gfx1100"), "gfx1100");
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    let hex = hex::encode(descriptor());
    let xxd = dump(16, 2, false, |at, groups| format!("{at:08x}: {}", groups.join(" ")));
    let cases = [
        (hex[2..].to_owned(), "63 bytes"),
        (hex[1..].to_owned(), "whole bytes"),
        (hex.replacen('0', "O", 1), "`O` is not a hex digit"),
        (xxd.replace("00000020", "00000050"), "jumps to `00000050`"),
        ("{0x7f, 0x45, 0x4c, 0x46, 0x02}".to_owned(), "an ELF file"),
        (".byte 1, 300".to_owned(), "`300`"),
        ("RSRC1=0x1ffffffff".to_owned(), "32-bit"),
        (r#"{"vgpr": 3}"#.to_owned(), "did you mean `vgprs`?"),
        (r#"{"vgprs": 3, "colour": 1}"#.to_owned(), "`stack_size`, `kill`"),
        (r#"{"vgprs": 3, "vgprs": 4}"#.to_owned(), "given twice"),
        (r#"{"sgprs": 3.5}"#.to_owned(), "`sgprs` cannot be read"),
        ("R\0S\0R\0C\x001\0".to_owned(), "UTF-16"),
        (" \n".to_owned(), "empty"),
    ];
    for (text, cause) in cases {
        assert!(refusal(&text).contains(cause), "{}", refusal(&text));
    }
}

#[test]
fn every_export_reads_back() {
    for preset in wavebits::kinds::descriptor::KIND
        .presets
        .iter()
        .chain(&wavebits::kinds::config::KIND.presets[..3])
    {
        let document = preset.document();
        let json = serde_json::to_string_pretty(&wavebits::report::of_document(&document)).unwrap();
        let options = Options { target: Some(document.target), ..Options::default() };
        let texts = [
            wavebits::export::hex(&document),
            wavebits::export::assembly(&document),
            wavebits::export::c_array(&document),
            json,
        ]
        .map(String::into_bytes);
        for export in texts.into_iter().chain([document.bytes().to_vec()]) {
            let again = paste::read_bytes(&export, &options).remove(0);
            assert_eq!(
                again.documents().next().map(|again| again.bytes()),
                Some(document.bytes()),
                "{}",
                String::from_utf8_lossy(&export)
            );
        }
    }
}
