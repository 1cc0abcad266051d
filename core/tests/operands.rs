//! Waits, hardware registers, lane patterns and cache policies, against LLVM's answers.

mod common;

use serde_json::Value;
use wavebits::document::{Document, Kind};
use wavebits::kernel::lint;
use wavebits::kinds;
use wavebits::target::{GPUS, Target};
use wavebits::text::Cursor;
use wavebits::{Diagnostic, Severity};

fn target(case: &Value) -> Target {
    case["target"].as_str().unwrap().parse().unwrap()
}

fn decode(kind: &'static Kind, target: Target, number: u64) -> Document {
    Document::from_dwords(kind, target, &[number as u32]).unwrap()
}

fn parse(kind: &Kind, target: Target, text: &str) -> Result<Document, Diagnostic> {
    (kind.operand.as_ref().unwrap().parse)(target, text)
}

fn typed(kind: &str, gpu: &str, text: &str) -> Result<Document, Diagnostic> {
    parse(kinds::named(kind).unwrap(), gpu.parse().unwrap(), text)
}

fn warns(document: &Document) -> bool {
    lint::check(document).iter().any(|found| found.diagnostic.severity == Severity::Warning)
}

#[test]
fn operands_are_printed_and_parsed_as_llvm_does() {
    for case in common::vectors("operands") {
        let kind = kinds::named(case["kind"].as_str().unwrap()).unwrap();
        if let Some(text) = case["text"].as_str() {
            let number = parse(kind, target(&case), text).ok().map(|it| it.dwords()[0].into());
            assert_eq!(number, case["value"].as_u64(), "{case}");
            continue;
        }
        let document = decode(kind, target(&case), case["value"].as_u64().unwrap());
        let Some(text) = case["llvm"].as_str() else {
            assert!(warns(&document), "{case}");
            continue;
        };
        assert_eq!(document.operand().unwrap(), text, "{case}");
        let findings = lint::check(&document);
        let admitted = findings.iter().any(|found| found.diagnostic.code == "inexpressible-bits");
        assert_eq!(admitted, case["exact"] == false, "{case}");
    }
}

#[test]
fn cache_policies_are_spelt_as_llc_does() {
    for case in common::vectors("cache") {
        let kind = kinds::named(&format!("{}_policy", case["access"].as_str().unwrap())).unwrap();
        let text = case["llvm"].as_str().unwrap();
        let document = decode(kind, target(&case), case["value"].as_u64().unwrap());
        assert_eq!(document.operand().unwrap(), text, "{case}");
        assert!(!warns(&document), "{case}");
        assert_eq!(parse(kind, target(&case), text).unwrap(), document, "{case}");
    }
}

/// Each number and refusal is llvm-mc 22's, but for the waitcnt that it cuts to 16 bits.
#[test]
fn the_corners_of_the_syntax_are_llvms() {
    #[rustfmt::skip]
    let cases = [
        ("waitcnt", "gfx900", "vmcnt(1) vmcnt(2)", Ok(0xf72)),
        ("waitcnt", "gfx900", " s_waitcnt vmcnt (0)lgkmcnt(0) ; both\r\n", Ok(0x70)),
        ("waitcnt", "gfx900", "vmcnt_sat(100)", Ok(0xcf7f)),
        ("waitcnt", "gfx900", "vmcnt(1+2)", Ok(0xf73)),
        ("waitcnt", "gfx900", "vmcnt(010)", Ok(0xf78)),
        ("waitcnt", "gfx900", "1 | 2 + 1", Ok(4)),
        ("waitcnt", "gfx900", "-1", Ok(0xffff)),
        ("waitcnt", "gfx900", "s_waitcnt -1>>60", Ok(0xf)),
        ("waitcnt", "gfx900", "vmcnt((2 > 1) & 3)", Ok(0xf73)),
        ("waitcnt", "gfx900", "vmcnt(1/0)", Err("divides by zero")),
        ("waitcnt", "gfx900", "65536", Err("16 bits")),
        ("waitcnt", "gfx900", "vmcnt(0) &", Err("expected a counter")),
        ("waitcnt", "gfx900", "VMCNT(0)", Err("did you mean `vmcnt`")),
        ("waitcnt", "gfx803", "vmcnt(16)", Err("use 0 to 15")),
        ("waitcnt", "gfx1250", "vmcnt(0)", Err("gfx1250 has no")),
        ("depctr", "gfx1100", "depctr_va_vdst(0) depctr_va_vdst(1)", Err("twice")),
        ("depctr", "gfx1010", "depctr_hold_cnt(0)", Err("exists on GFX10.3")),
        ("hwreg", "gfx900", "{id:1, offset:2, size:3}", Ok(0x1081)),
        ("hwreg", "gfx900", "hwreg(1,2)", Err("expected `,`")),
        ("hwreg", "gfx1030", "hwreg(HW_REG_HW_ID)", Ok(0xf817)),
        ("hwreg", "gfx1100", "hwreg(HW_REG_HW_ID)", Err("gfx1100 has no")),
        ("hwreg", "gfx1200", "hwreg(HW_REG_MODE)", Ok(0xf801)),
        ("swizzle", "gfx900", "offset:swizzle(BITMASK_PERM, \"01pi0\")", Ok(0x906)),
        ("swizzle", "gfx900", "swizzle(REVERSE, 30 + 2)", Ok(0x7c1f)),
        ("swizzle", "gfx900", "swizzle(SWAP,3)", Err("power of two")),
        ("dpp", "gfx900", "quad_perm: [0, 1,2,3]", Ok(0xe4)),
        ("dpp", "gfx900", "row_bcast:16", Err("use 15 or 31")),
        ("load_policy", "gfx942", "sc1 nt nosc0", Ok(0x12)),
        ("load_policy", "gfx900", "glc noglc", Err("twice")),
        ("load_policy", "gfx942", "glc", Err("gfx942 has no glc")),
        ("load_policy", "gfx1250", "nv scope:1 th:TH_LOAD_NT", Ok(0x29)),
        ("load_policy", "gfx1200", "th:TH_LOAD_BYPASS", Err("does not go with")),
        ("load_policy", "gfx1200", "th:TH_LOAD_LU scope:SCOPE_SYS", Err("does not go with")),
        ("store_policy", "gfx1200", "th:TH_LOAD_NT", Err("not a hint")),
    ];
    for (kind, gpu, text, wanted) in cases {
        match (typed(kind, gpu, text), wanted) {
            (Ok(document), Ok(number)) => assert_eq!(document.dwords(), [number], "{text}"),
            (Err(error), Err(said)) => assert!(error.to_string().contains(said), "{text}: {error}"),
            (got, _) => panic!("{text}: {got:?}"),
        }
    }
}

#[test]
fn an_operand_takes_its_callers_symbols() {
    let mut cursor = Cursor::new("vmcnt(loads - 1)\ns_endpgm");
    cursor.symbols = &|name| (name == "loads").then_some(4);
    let wait = kinds::waitcnt::read("gfx900".parse().unwrap(), &mut cursor).unwrap();
    assert_eq!((wait.dwords(), cursor.rest()), (vec![0xf73], "\ns_endpgm"));
}

#[test]
fn damaged_operands_are_refused_or_read_and_never_panic() {
    let mut random = fastrand::Rng::with_seed(13);
    let pieces = ["(", ")", ",", "\"", "-", "é", "<<", "99999999999999999999", "/0", "{", ":", " "];
    for kind in kinds::ALL.iter().filter(|kind| kind.operand.is_some()) {
        for preset in kind.presets {
            let document = preset.document();
            for _ in 0..200 {
                let mut text = document.operand().unwrap();
                text.insert_str(random.usize(..=text.len()), random.choice(pieces).unwrap());
                if let Err(error) = parse(kind, document.target, &text) {
                    let span = error.span.unwrap_or_default();
                    assert!(text.get(span.start as usize..span.end as usize).is_some(), "{text}");
                }
            }
        }
        assert!(parse(kind, kind.default_target(), &"(".repeat(100_000)).is_err());
    }
}

#[test]
fn an_operand_keeps_its_intent_on_another_gpu() {
    #[rustfmt::skip]
    let cases = [
        ("waitcnt", "gfx942", "0xc07f", "gfx1100", Some("lgkmcnt(0)")),
        ("waitcnt", "gfx942", "vmcnt(40)", "gfx803", Some("vmcnt(14)")),
        ("depctr", "gfx1010", "depctr_va_vdst(0)", "gfx1100", Some("depctr_va_vdst(0)")),
        ("depctr", "gfx1100", "depctr_va_vdst(0)", "gfx1010", Some("depctr_va_vdst(0)")),
        ("hwreg", "gfx942", "hwreg(HW_REG_MODE, 4, 2)", "gfx1201", Some("hwreg(HW_REG_WAVE_MODE, 4, 2)")),
        ("hwreg", "gfx942", "hwreg(HW_REG_STATUS, 0, 1)", "gfx1201", Some("hwreg(HW_REG_WAVE_STATE_PRIV, 9, 1)")),
        ("hwreg", "gfx942", "hwreg(HW_REG_HW_ID, 4, 2)", "gfx1100", Some("hwreg(HW_REG_HW_ID1, 8, 2)")),
        ("hwreg", "gfx942", "hwreg(HW_REG_HW_ID, 8, 4)", "gfx1100", None),
        ("hwreg", "gfx942", "hwreg(HW_REG_XCC_ID)", "gfx1100", None),
        ("swizzle", "gfx942", "swizzle(FFT,0)", "gfx803", None),
        ("dpp", "gfx942", "row_newbcast:3", "gfx1100", Some("row_share:3")),
        ("dpp", "gfx1100", "row_xmask:1", "gfx900", Some("quad_perm:[1,0,3,2]")),
        ("dpp", "gfx1100", "row_xmask:8", "gfx900", Some("row_ror:8")),
        ("dpp", "gfx942", "wave_shr:1", "gfx1100", None),
        ("load_policy", "gfx900", "glc", "gfx1030", Some("glc dlc")),
        ("load_policy", "gfx1030", "glc", "gfx942", Some("sc0")),
        ("load_policy", "gfx942", "sc1 nt", "gfx1201", Some("th:TH_LOAD_NT scope:SCOPE_DEV")),
        ("store_policy", "gfx1201", "th:TH_STORE_NT", "gfx90a", Some("slc")),
        ("store_policy", "gfx90a", "", "gfx942", Some("sc0 sc1")),
        ("store_policy", "gfx1100", "slc", "gfx1201", Some("th:TH_STORE_NT scope:SCOPE_SYS")),
        ("store_policy", "gfx90a", "", "gfx1100", Some("")),
        ("store_policy", "gfx942", "", "gfx1201", Some("")),
        ("store_policy", "gfx1201", "scope:SCOPE_SE", "gfx942", Some("sc1")),
        ("load_policy", "gfx1201", "scope:SCOPE_SE", "gfx1030", Some("glc dlc")),
        ("load_policy", "gfx942", "sc0", "gfx1201", Some("scope:SCOPE_SE")),
        ("load_policy", "gfx90a", "", "gfx942", Some("")),
    ];
    for (kind, from, text, to, wanted) in cases {
        let moved = typed(kind, from, text).unwrap().retargeted(to.parse().unwrap());
        let operand = moved.ok().and_then(|(moved, _)| moved.operand());
        assert_eq!(operand.as_deref(), wanted, "{text} on {to}");
    }
}

#[test]
fn lanes_follow_the_isa_guides() {
    let lanes = |kind, gpu, text| typed(kind, gpu, text).unwrap().source_lanes().unwrap();
    let at = |lanes: Vec<Option<u32>>, picked: [usize; 4]| picked.map(|lane| lanes[lane]);
    let all = |sources: [u32; 4]| sources.map(Some);
    #[rustfmt::skip]
    let cases = [
        ("swizzle", "swizzle(BROADCAST,8,3)", [0, 7, 8, 63], all([3, 3, 11, 59])),
        ("swizzle", "swizzle(REVERSE,32)", [0, 31, 32, 40], all([31, 0, 63, 55])),
        ("swizzle", "swizzle(QUAD_PERM,1,2,3,0)", [0, 3, 4, 63], all([1, 0, 5, 60])),
        ("swizzle", "swizzle(BITMASK_PERM,\"01pi0\")", [0, 2, 4, 63], all([10, 8, 14, 44])),
        ("swizzle", "swizzle(ROTATE,0,1)", [0, 31, 32, 63], all([1, 0, 33, 32])),
        ("swizzle", "swizzle(ROTATE,1,1)", [0, 31, 32, 63], all([31, 30, 63, 62])),
        ("swizzle", "swizzle(FFT,0)", [0, 1, 2, 35], all([0, 16, 8, 56])),
        ("swizzle", "swizzle(FFT,16)", [0, 1, 2, 17], all([0, 8, 4, 24])),
        ("dpp", "row_shl:2", [0, 13, 14, 16], [Some(2), Some(15), None, Some(18)]),
        ("dpp", "row_ror:1", [0, 1, 16, 63], all([15, 0, 31, 62])),
        ("dpp", "wave_shr:1", [0, 1, 16, 63], [None, Some(0), Some(15), Some(62)]),
        ("dpp", "wave_rol:1", [0, 15, 31, 63], all([1, 16, 32, 0])),
        ("dpp", "row_half_mirror", [0, 7, 8, 63], all([7, 0, 15, 56])),
        ("dpp", "row_bcast:15", [15, 16, 32, 63], [None, Some(15), Some(31), Some(47)]),
        ("dpp", "row_bcast:31", [0, 31, 32, 63], [None, None, Some(31), Some(31)]),
    ];
    for (kind, text, picked, wanted) in cases {
        assert_eq!(at(lanes(kind, "gfx942", text), picked), wanted, "{text}");
    }
    assert_eq!(lanes("dpp", "gfx1100", "row_xmask:3").len(), 32);
}

#[test]
fn no_lane_reads_outside_its_wave() {
    for gpu in GPUS.iter().filter(|gpu| gpu.has(kinds::dpp::KIND.on)).step_by(5) {
        for number in 0..0x200 {
            let document = decode(&kinds::dpp::KIND, Target::new(gpu), number);
            let lanes = document.source_lanes().unwrap();
            assert!(lanes.iter().flatten().all(|&lane| lane < document.wave_size()), "{number:#x}");
        }
    }
}
