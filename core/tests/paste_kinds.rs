//! Operands, resources and wave state, pasted as people write them.

use wavebits::document::{Document, Role};
use wavebits::read::Reading;
use wavebits::read::paste::{self, Options};
use wavebits::target::Target;
use wavebits::{Severity, export, kinds};

fn readings(gpu: &str, text: &str) -> Vec<Reading> {
    paste::read(text, &Options { target: Some(gpu.parse().unwrap()), ..Options::default() })
}

fn found(reading: &Reading) -> Vec<(&'static str, Vec<u32>)> {
    reading.documents().map(|it| (it.kind.key, it.dwords())).collect()
}

fn says(reading: &Reading, severity: Severity, part: &str) -> bool {
    let mut said = reading.diagnostics().into_iter();
    said.any(|it| it.severity == severity && it.to_string().contains(part))
}

#[test]
fn each_form_of_code_gives_its_number() {
    #[rustfmt::skip]
    let cases: &[(&str, &str, &str, &[u32])] = &[
        ("gfx942", "\ts_waitcnt vmcnt(0) lgkmcnt(0)   // 000000001C10: BF8C0070\r\n", "waitcnt", &[0x70]),
        ("gfx942", "asm volatile(\"s_waitcnt lgkmcnt(0)\\n\\ts_barrier\" ::: \"memory\");", "waitcnt", &[0xc07f]),
        ("gfx942", "We use `s_waitcnt vmcnt(0) & lgkmcnt(0)` here (twice).", "waitcnt", &[0x70]),
        ("gfx942", "s_waitcnt 0xc07f is what CK writes", "waitcnt", &[0xc07f]),
        ("gfx942", "s_waitcnt expcnt(0) ; \"done\"", "waitcnt", &[0xcf0f]),
        ("gfx942", "#define FENCE asm volatile(\"s_waitcnt vmcnt(1)\")", "waitcnt", &[0xf71]),
        ("gfx942", "Is quad_perm:[1, 0, 3, 2] a swap?", "dpp", &[0xb1]),
        ("gfx942", "vmcnt(0)", "waitcnt", &[0xf70]),
        ("gfx942", "call void @llvm.amdgcn.s.waitcnt(i32 49279)", "waitcnt", &[0xc07f]),
        ("gfx942", "#define WAITCNT_LDS 0xc07f // LDS only", "waitcnt", &[0xc07f]),
        ("gfx1201", "s_wait_alu 0xfffe", "depctr", &[0xfffe]),
        ("gfx1100", "s_waitcnt_depctr depctr_va_vdst(0)", "depctr", &[0xf9f]),
        ("gfx942", "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3", "hwreg", &[0x901]),
        ("gfx942", "id = __builtin_amdgcn_s_getreg(31 << 11 | 1 + 3);", "hwreg", &[0xf804]),
        ("gfx942", "ds_swizzle_b32 v1, v0 offset:swizzle(BITMASK_PERM,\"01pi0\")", "swizzle", &[0x906]),
        ("gfx942", "x = __builtin_amdgcn_ds_swizzle(f(a, b),\n    0x041F);", "swizzle", &[0x41f]),
        ("gfx942", "v_add_f32_dpp v0, v1, v2 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1", "dpp", &[0x111]),
        ("gfx942", "__builtin_amdgcn_mov_dpp(v, /* ctrl */ 0x141, 0xf, 0xf, false)", "dpp", &[0x141]),
        ("gfx942", "buffer_load_dword v1, v0, s[0:3], 0 offen offset:16 sc0 nt", "load_policy", &[3]),
        ("gfx1201", "global_store_b32 v0, v1, s[0:1] th:TH_STORE_NT scope:SCOPE_SYS", "store_policy", &[25]),
        ("gfx900", "glc slc", "load_policy", &[3]),
        ("gfx1030", "#define CK_TILE_BUFFER_RESOURCE_3RD_DWORD 0x31014000", "buffer", &[0x3101_4000]),
        ("gfx942", "constexpr uint32_t flags = 0x00027000u;", "buffer", &[0x2_7000]),
        ("gfx942", "__builtin_amdgcn_make_buffer_rsrc(p, 0, n * 4, 0x00020000)", "buffer", &[0x2_0000]),
        ("gfx942", "int32x4_t r = {0x1000, 0x7f00, 4096, 0x00020000};", "buffer", &[0x1000, 0x7f00, 4096, 0x2_0000]),
        ("gfx942", "SQ_BUF_RSRC_WORD3 = 0x7fac", "buffer", &[0x7fac]),
        ("gfx900", "SQ_IMG_SAMP_WORD1: 00000002 SQ_IMG_SAMP_WORD0: 0x1\nSQ_IMG_SAMP_WORD2 <- 3\nSQ_IMG_SAMP_WORD3 => 0", "sampler", &[1, 2, 3, 0]),
        ("gfx942", "s_getreg_b32 s0, hwreg(HW_REG_HW_ID, 0x8, 4)", "hwreg", &[0x1a04]),
        ("gfx1100", "COMPUTE_DISPATCH_INITIATOR = 0x8045", "config", &[0xb800, 0x8045]),
        ("gfx942", "0x00020000", "buffer", &[0x2_0000]),
        // These are the words that llc 23 builds.
        ("gfx1250", "__builtin_amdgcn_make_buffer_rsrc((void *)4096, 16, 255, 0x31004000)", "buffer", &[0x1000, 0xfe00_0000, 1, 0x1_0000]),
    ];
    for &(gpu, text, kind, words) in cases {
        let reading = &readings(gpu, text)[0];
        assert_eq!(found(reading), [(kind, words.to_vec())], "{text}: {reading:?}");
    }
}

#[test]
fn every_copy_of_a_preset_pastes_back() {
    let own = kinds::ALL.iter().filter(|kind| kind.role == Role::Other);
    for preset in own.flat_map(|kind| kind.presets) {
        let document = preset.document();
        let texts = document.kind.texts.iter().map(|text| (text.title, (text.write)(&document)));
        let exports =
            [("C", export::c_array(&document)), ("assembly", export::assembly(&document))];
        for (title, text) in texts.chain(exports) {
            let reading = &readings(document.gpu().name, &text)[0];
            let again = reading.documents().next();
            // Modifiers alone do not say which access they are for, and a #define is word 3 alone.
            let is_part = |again: &Document| match title {
                "Operand" => again.bytes() == document.bytes(),
                "Word 3 as a #define" => document.bytes().ends_with(again.bytes()),
                _ => again.kind == document.kind && again.bytes() == document.bytes(),
            };
            assert!(again.is_some_and(is_part), "{text}: {:?}", reading.diagnostics());
        }
    }
}

#[test]
fn a_listing_gives_each_operand_once_and_names_what_it_leaves_out() {
    let listing = "s_waitcnt vmcnt(0)\nv_mov_b32 v0, v1 row_bcast:15 row_mask:0xa\n\
        s_waitcnt vmcnt(0)\ns_waitcnt vmcnt(99)\n__builtin_amdgcn_s_waitcnt(count);\n";
    let reading = &readings("gfx942", listing)[0];
    assert_eq!(found(reading), [("waitcnt", vec![0xf70]), ("dpp", vec![0x142])]);
    assert!(says(reading, Severity::Note, "row_mask:0xa"));
    assert!(says(reading, Severity::Note, "`count` is not a constant"));
    let wrong = reading.diagnostics().into_iter().find(|it| it.severity == Severity::Warning);
    assert_eq!(wrong.unwrap().line, Some(4));
    assert!(says(
        &readings("gfx942", "s_waitcnt vmcnt(0) | lgkmcnt(0)")[0],
        Severity::Error,
        "expected"
    ));
}

#[test]
fn talk_about_an_instruction_is_no_operand() {
    for text in [
        "Why does s_waitcnt hang?",
        "status: 0x80010041",
        "the scope of th is unclear",
        "#define MAX_WAITCNT 63",
        "#define ixSQ_WAVE_STATUS 0x0012",
    ] {
        let reading = &readings("gfx942", text)[0];
        assert!(reading.documents().all(|it| it.kind.role != Role::Other), "{text}");
    }
}

#[test]
fn a_gpu_that_was_only_assumed_gives_way() {
    let text = "s_wait_alu depctr_sa_sdst(0)";
    let reading =
        &paste::read(text, &Options { assumed: Target::default(), ..Options::default() })[0];
    assert!(reading.lacks.target && found(reading)[0].0 == "depctr", "{reading:?}");
    assert!(says(&readings("gfx942", text)[0], Severity::Error, "gfx942 has no"));
}

#[test]
fn a_bare_number_is_offered_as_each_kind_that_fits() {
    let kinds = |gpu, text| -> Vec<_> {
        let mut keys: Vec<_> =
            readings(gpu, text).iter().filter_map(|it| Some(found(it).first()?.0)).collect();
        keys.dedup();
        keys
    };
    assert_eq!(kinds("gfx942", "0x00ac0089"), ["config"]);
    assert_eq!(kinds("gfx942", "0x111"), ["config", "waitcnt", "hwreg", "swizzle", "dpp"]);
    assert!(kinds("gfx1100", "0xc07f").contains(&"waitcnt"));
}

#[test]
fn a_debuggers_dump_gives_each_wave() {
    let umr = "se0.sa0.wgp3.simd1.wave0\nMain Registers:\n\
        ixSQ_WAVE_STATUS: 00010040 | ixSQ_WAVE_PC_LO: 12345678 | ixSQ_WAVE_HW_ID1: 20000d00 |\n\
        Register Bits:\n ixSQ_WAVE_STATUS[00010040]:\n  SCC: 0 | PRIV: 0\n\
        se0.sa0.wgp3.simd1.wave1\nixSQ_WAVE_STATUS: 00011040 |\n";
    let reading = &readings("gfx1100", umr)[0];
    assert_eq!(
        found(reading),
        [
            ("wave", vec![2, 0x1_0040, 0x100, 0x1234_5678, 23, 0x2000_0d00]),
            ("wave", vec![2, 0x1_1040])
        ]
    );
    assert!(says(&readings("gfx942", umr)[0], Severity::Warning, "gfx942 has no HW_ID1"));

    let rocgdb = "(gdb) info registers system\npc 0x7ffff6201a08 0x7ffff6201a08 <k+8>\n\
        status 0x80012461 [ SCC PRIV ]\nmode 0x3f0 [ DX10_CLAMP IEEE ]\ntrapsts 0x80000100\n";
    let agent = "system registers:\n   status: 80012461   mode: 000003f0   trapsts: 80000100\n";
    for (text, pc) in [(rocgdb, &[0x100, 0xf620_1a08, 0x101, 0x7fff][..]), (agent, &[])] {
        let wanted = [pc, &[2, 0x8001_2461, 1, 0x3f0, 3, 0x8000_0100]].concat();
        assert_eq!(found(&readings("gfx90a", text)[0]), [("wave", wanted)]);
    }
}
