//! What R600 source and code are refused or remarked on, where, and what is let through.

use wavebits::limits::r600::{NESTING, STATEMENTS};
use wavebits::r600::explain::PRESETS;
use wavebits::r600::{self, Hints};
use wavebits::target::Gpu;

const TEST: &str = "PRED_SETE * ExecMask,PredicateBit (MASKED), T0.X, 0.0\n";
const END: &str = "\nEXPORT T0.XYZW PIXEL:0\n";

fn gpu(name: &str) -> &'static Gpu {
    Gpu::find(name).unwrap()
}

#[track_caller]
fn refused(target: &str, source: &str, code: &str, line: u32, marked: &str) {
    let error = r600::assemble(gpu(target), source).unwrap_err().remove(0);
    let span = error.span.clone().unwrap();
    let text = &source[span.start as usize..span.end as usize];
    assert_eq!((error.code, error.line, text), (code, Some(line), marked), "{error}");
    assert!(error.help.is_some(), "no fix for: {error}");
}

fn remarks(target: &str, source: &str) -> Vec<&'static str> {
    let assembly = r600::assemble(gpu(target), source).unwrap();
    assembly.remarks.iter().map(|remark| remark.code).collect()
}

#[test]
fn blocks_must_balance() {
    refused("cedar", "LOOP\nLOOP\nENDLOOP", "unbalanced-block", 1, "LOOP");
    refused("cedar", "  ENDIF ; stray", "unbalanced-block", 1, "ENDIF");
    refused("cedar", &format!("LOOP\n{TEST}IF\nENDLOOP"), "unbalanced-block", 4, "ENDLOOP");
    refused("cedar", &format!("{TEST}IF\nELSE\nELSE\nENDIF"), "unbalanced-block", 4, "ELSE");
    refused("cedar", &format!("{TEST}IF\nBREAK\nENDIF"), "outside-loop", 3, "BREAK");
    refused("cedar", "LOOP\nENDLOOP\nCONTINUE", "outside-loop", 3, "CONTINUE");
    refused("cedar", &format!("{TEST}LOOP\nIF\nENDIF\nENDLOOP"), "if-without-clause", 3, "IF");
}

#[test]
fn groups_and_clauses_have_limits() {
    let (open, closed) = ("MOV T0.X, 1.0\n", "MOV * T0.X, 1.0\n");
    refused("cedar", &format!("{closed}{open}LOOP\nENDLOOP"), "open-group", 2, open.trim());
    refused("cedar", &format!("{open}GROUP_BARRIER"), "open-group", 1, open.trim());
    refused("cedar", "ALU\nLOOP\nENDLOOP", "empty-clause", 1, "ALU");
    let five = open.repeat(4) + closed;
    assert!(r600::assemble(gpu("barts"), &five).is_ok());
    refused("cayman", &five, "group-too-large", 5, closed.trim());
    refused("barts", &format!("{open}{five}"), "group-too-large", 6, closed.trim());
    let four: String = (2..6).map(|n| format!("MOV T0.X, literal({n})\n")).collect();
    assert!(r600::assemble(gpu("cedar"), &format!("{four}MOV * T0.X, literal(2)")).is_ok());
    let fifth = "MOV * T0.X, literal(6)";
    refused("cedar", &format!("{four}{fifth}"), "too-many-literals", 5, fifth);
    assert!(r600::assemble(gpu("cedar"), &closed.repeat(128)).is_ok());
    refused("cedar", &(closed.repeat(127) + fifth), "clause-too-long", 128, fifth);
}

#[test]
fn a_processor_refuses_what_it_lacks() {
    refused("rv770", "FMA * T0.X, T0.X, T0.X, T0.X", "not-on-this-gpu", 1, "FMA");
    refused("cedar", "MUL_INT24 * T0.X, T0.X, T0.X", "not-on-this-gpu", 1, "MUL_INT24");
    refused("cayman", "MOV * T0.X, PS", "not-on-this-gpu", 1, "PS");
    refused("r600", "MOV * T0.X, OQAP", "not-on-this-gpu", 1, "OQAP");
    let store = "MEM_RAT_CACHELESS STORE_RAW";
    refused("cayman", &format!("{store} T0.X, T1.X, 0"), "not-on-this-gpu", 1, store);
}

#[test]
fn operands_that_would_be_miscoded_are_refused() {
    for (source, code, marked) in [
        ("MULAD * T0.X, T0.X, T0.X, T0.X", "unknown-opcode", "MULAD"),
        ("MOV * T128.X, 1.0", "unknown-register", "T128.X"),
        ("MOV * T0.X, 2.5", "unknown-register", "2.5"),
        ("MOV * T0.X, T1", "bad-operand", "T1"),
        ("MOV * KC0[1].X, 1.0", "bad-operand", "KC0[1].X"),
        ("MOV * T0.X, T(1 + AR.x).X", "bad-operand", "T(1 + AR.x).X"),
        ("MOV * T0.X, literal(4294967296)", "bad-literal", "4294967296"),
        ("MOV * T0.X, literal(1e39)", "bad-literal", "1e39"),
        ("MOV * T0.X, T1.X, T2.X", "syntax", "T2.X"),
        ("ADD * T0.X, T1.X", "syntax", ""),
        ("MULADD * T0.X, |T1.X|, T0.X, T0.X", "no-such-modifier", "|T1.X|"),
        ("LDS_WRITE * T0.X, literal(3)", "no-such-modifier", "literal(3)"),
        ("ALU KC0[CB0:4-36]", "bad-lock", "4-36"),
        ("TEX_LD T0.XYZW, T0.XYZW RID:256 SID:0 CT:NNNN", "out-of-range", "256"),
        ("TEX_LD T0.XYZW, T0.XYZW RID:0 SID:0 CT:NNNN OFFSET:0,16,0", "out-of-range", "16"),
        ("VTX_READ_32 T0.XY, T0.X, 0, #1", "syntax", ".XY"),
        (".stag pixel", "unknown-directive", ".stag"),
    ] {
        refused("cedar", source, code, 1, marked);
    }
}

#[test]
fn each_remark_has_a_twin_without_it() {
    let dependent = "VTX_READ_64 T1.XY, T0.X, 0, #1\nVTX_READ_32 T2.X, T1.X, 0, #1";
    let independent = "VTX_READ_64 T1.XY, T0.X, 0, #1\nVTX_READ_32 T2.X, T0.X, 0, #1";
    let (mova, doubled) = ("MOVA_INT * AR.x (MASKED), T0.X", "MOV * T0.X * 2.0, T0.X");
    let read = "VTX_READ_eg T0, T0.X, 0, #1";
    for (code, fires, quiet) in [
        ("llvm-mova-opcode", ("rv770", mova), ("cedar", mova)),
        ("llvm-output-modifier", ("rv670", doubled), ("rv770", doubled)),
        ("llvm-fetch-count", ("cayman", read), ("barts", read)),
        ("llvm-dependent-fetch", ("cedar", dependent), ("cedar", independent)),
        (
            "llvm-atomic-opcode",
            ("cedar", "MEM_RAT ATOMIC_OR T0, T1.X"),
            ("cedar", "MEM_RAT MSKOR T0.XW, T1.X"),
        ),
        (
            "unlocked-constant",
            ("cedar", "ALU KC0[CB0:0-32]\nMOV * T0.X, KC1[0].X"),
            ("cedar", "ALU KC1[CB0:0-32]\nMOV * T0.X, KC1[0].X"),
        ),
        (
            "several-literals",
            ("cedar", "ADD * T0.X, literal(2), literal(3)"),
            ("cedar", "ADD * T0.X, literal(2), literal(2)"),
        ),
        ("lds-too-large", ("cedar", ".lds 32772"), ("cedar", ".lds 32768")),
        ("lds-ignored", ("cedar", ".stage pixel\n.lds 4"), ("cedar", ".lds 4")),
    ] {
        assert_eq!(remarks(fires.0, &format!("{}{END}", fires.1)), [code]);
        assert!(remarks(quiet.0, &format!("{}{END}", quiet.1)).is_empty(), "{code}");
    }
}

#[test]
fn a_program_that_ends_in_a_clause_is_finished() {
    let source = "LDS_WRITE * T0.X, T0.Y";
    assert_eq!(
        r600::assemble(gpu("cedar"), source).unwrap().cf(),
        ["ALU 0, @2, KC0[], KC1[]", "CF_END"]
    );
    assert_eq!(remarks("cedar", source), ["ends-in-clause"]);
}

#[test]
fn typing_habits_do_not_change_the_code() {
    let words = |source: &str| r600::assemble(gpu("cedar"), source).unwrap().words;
    for source in PRESETS.iter().map(|preset| preset.source) {
        for variant in [
            source.to_lowercase(),
            source.to_uppercase(),
            format!("\u{feff}{}", source.replace('\n', " \r\n\r\n")),
            source.replace('\n', "\r"),
            source.replace(' ', "\t\u{a0}").replace(';', "//"),
            source.replace(", ", ",").replace(" * ", "*").replace(" (", "("),
            source.replace(',', " , ").replace(':', " : "),
        ] {
            assert_eq!(words(&variant), words(source), "{variant}");
        }
    }
}

#[test]
fn mangled_source_never_panics_and_spans_stay_on_characters() {
    let mut rng = fastrand::Rng::with_seed(800);
    let noise: Vec<char> = "*,.()[]|+-:#;/ \n09TXé→_".chars().collect();
    for round in 0..3000 {
        let mut text: Vec<char> = PRESETS[round % PRESETS.len()].source.chars().collect();
        for _ in 0..3 {
            let at = rng.usize(..text.len());
            text[at] = noise[rng.usize(..noise.len())];
        }
        let text: String = text.into_iter().collect();
        for span in r600::assemble(gpu("cedar"), &text)
            .err()
            .into_iter()
            .flatten()
            .filter_map(|error| error.span)
        {
            assert!(text.get(span.start as usize..span.end as usize).is_some(), "{text}");
        }
        for line in text.lines() {
            assert!(r600::marks(line).into_iter().all(|mark| line.get(mark.range).is_some()));
        }
    }
}

#[test]
fn limits_refuse() {
    let nested = |depth| "LOOP\n".repeat(depth) + &"ENDLOOP\n".repeat(depth);
    assert_eq!(
        r600::assemble(gpu("cedar"), &nested(NESTING)).unwrap().stack_size(),
        NESTING as u32
    );
    for source in [nested(NESTING + 1), "LOOP\n".repeat(STATEMENTS + 1)] {
        assert_eq!(r600::assemble(gpu("cedar"), &source).unwrap_err()[0].code, "limit-exceeded");
    }
}

#[test]
fn code_outside_the_language_is_listed_flat() {
    let assembly = r600::assemble(gpu("cedar"), PRESETS[0].source).unwrap();
    let listed = |word: usize, flip: u32, reason: &str, line: &str| {
        let mut words = assembly.words.clone();
        words[word] ^= flip;
        let code: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let hints = Hints { stage: Some(assembly.stage()), lds_bytes: 0 };
        let decoded = r600::disassemble(gpu("cedar"), &code, hints).unwrap();
        assert!(decoded.assembly.is_none());
        assert!(decoded.diagnostics[0].message.contains(reason), "{:?}", decoded.diagnostics);
        let listing = decoded.listing.to_string();
        assert!(listing.contains(line) && listing.contains("MOV * T1.W, 1.0"), "{listing}");
    };
    listed(2, 1, "slot 1 is `JUMP @2 POP:0`", "JUMP @2 POP:0");
    listed(21, 0x4 << 7, "slot 10 has unknown ALU opcode 0x25", "; unknown ALU opcode 0x25");
}

#[test]
fn clauses_that_share_their_slots_cannot_multiply_without_limit() {
    let clauses = STATEMENTS as u32 / 128 + 1;
    let (run_128_slots, mov) = ([clauses, 0xa1fc_0000], [0x8000_0000, 0xc90]);
    let words = [run_128_slots.repeat(clauses as usize), mov.repeat(128)].concat();
    let code: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
    let refusal = r600::disassemble(gpu("cedar"), &code, Hints::default()).map(drop).unwrap_err();
    assert_eq!(refusal.code, "limit-exceeded");
}
