//! Whole assembly files: symbols, conditions, macros, and what the errors say.

mod common;

use wavebits::read::asm::{self, Options};

/// Text that sets `n`, and its value.
#[rustfmt::skip]
const PRELUDES: &[(&str, u32)] = &[
    ("n = 1 + 2 << 3", 17),
    (".equ a, 6 & 3 + 1\n.SET n, a * (2 > 1) * -1", 3),
    ("n = 'a' + '\\n' + 010 + 0b11 + 1ULL", 119),
    ("n = occupancy(10, 4, 256, 8, 10, 90, 0) + occupancy(10, 4, 256, 6, 10, 60, 100)", 10),
    ("n = .amdgcn.gfx_generation_number * 10 + .amdgcn.gfx_generation_stepping", 96),
    (".if 0\n.if 1\nn = 1\n.else\nn = 2\n.endif\n.elseif 1\nn = 3\n.else\nn = 4\n.endif", 3),
    (".ifndef n\nn = 5\n.endif\n.ifdef n\nn = n + 1\n.endif\n.ifc a, a\nn = n * 2\n.endif", 12),
    ("n = 0\n.rept 3\n.rept 4\nn = n + 1\n.endr\n.endr", 12),
    ("n = 0\n.irp x, 1, 20, 300\nn = n + \\x\n.endr\n.irpc d, 12\nn = n + \\d\n.endr", 324),
    (".macro add a, b=10\nn = n + \\a * \\b\n.endm\nn = 0\nadd 1\nadd 2, 3\nadd b=100 a=1\nadd 1 + 1 4", 121),
    (".macro def name, value:req\n.set \\name\\()_count, \\value\n.endm\ndef reg (2 + 3)\nn = reg_count", 5),
    (".macro sum first, rest:vararg\nn = n + \\first\n.ifnb \\rest\nsum \\rest\n.endif\n.endm\nn = 0\nsum 1, 2, 3, 4", 10),
    (".macro once\nn = \\@ + 7\n.exitm\nn = 0\n.endm\nonce\nonce", 8),
    (".macro outer v\n.macro inner\nn = \\v\n.endm\n.endm\nouter 9\ninner", 9),
    (".text\nbase = 8\nk: v_mov_b32 v[base+1], s3 // v99\n/* v_nop v50\n*/ n = .amdgcn.next_free_vgpr * 10 + .amdgcn.next_free_sgpr\n.rodata", 104),
    ("n = 0\n.macro m\nn = n * 10 + \\+ + 1\n.endm\nm\nm\nm", 123),
    ("n = 0\n.macro i\nn = n * 10 + \\@\n.endm\n.macro o\ni\nn = n * 10 + \\@\n.endm\ni\no\ni", 213),
    ("n = 1\n.ifeqs \"a,b\", \"a,b\"\nn = 2\n.endif\n.ifnes \"a\", \"a,\"\nn = n + 4\n.endif", 6),
    (".altmacro\n.macro m a, b\nn = a&0 + \\b\n.endm\nrows = 3\nm %rows * 2, <(1 !> 0)>", 59),
    (".altmacro\n.macro m i\nv_\\i = 7\n.endm\nm %1 + 1\n.noaltmacro\nn = v_2", 7),
    (".ifndef .option.machine_version_major\nn = 4\n.endif", 4),
    (".text\na: s_nop 0\nb:\nn = 3\n.if b - a > 2\nn = 3\nother = 1\n.endif\n.rodata", 3),
    ("n = late\n.set late, 21\n.set late, 22", 21),
];

fn with_block(prelude: &str) -> String {
    format!(
        "{prelude}\n{}",
        common::block("next_free_vgpr 8, next_free_sgpr 8, group_segment_fixed_size n")
    )
}

#[test]
fn symbols_conditions_and_macros_give_llvms_values() {
    let have_llvm = common::have(&["llvm-mc-22"]);
    for &(prelude, value) in PRELUDES {
        let source = with_block(prelude);
        for saved in [source.clone(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
            assert_eq!(common::kernel("gfx906", &saved).lds_bytes(), Some(value), "{prelude}");
        }
        let ours = common::kernel("gfx906", &source);
        assert!(
            !have_llvm
                || common::llvm::assemble(ours.target, 6, &source) == Ok(ours.bytes().to_vec()),
            "llvm-mc differs on {prelude}"
        );
    }
}

#[test]
fn each_kernel_of_a_file_has_its_own_register_use() {
    let blocks = ["a", "b"].map(|name| {
        common::block("next_free_vgpr 8, next_free_sgpr 8").replace(" k\n", &format!(" {name}\n"))
    });
    let code = "a:\n v_nop v1\nloop:\n v_nop v[2:5]\nb:\n v_nop v30\n.type helper,@function\nhelper:\n v_nop v99\n";
    let reading = common::assemble("gfx900", &format!("{code}{}", blocks.concat()));
    assert_eq!(
        reading.documents().map(|kernel| kernel.context.usage.unwrap().vgprs).collect::<Vec<_>>(),
        [6, 31]
    );
    let warning = reading
        .diagnostics()
        .into_iter()
        .find(|found| found.code == "vgprs-not-allocated")
        .unwrap();
    assert_eq!((warning.program, warning.line), (Some(1), Some(15)));
}

#[test]
fn a_missing_value_names_its_symbol_and_cause_and_can_be_supplied() {
    let causes = [
        (".include \"sizes.inc\"", "`.include` of `sizes.inc`"),
        (".include \"sizes.inc\"\n.if n > 1\n.endif", "`.include` of `sizes.inc`"),
    ];
    for (prelude, cause) in causes {
        let source = with_block(prelude);
        let error = common::assemble("gfx900", &source).diagnostics()[0].to_string();
        assert!(
            error.contains("`n`") && error.contains(cause) && error.contains("--defsym"),
            "{error}"
        );
        let options = Options {
            target: "gfx900".parse().unwrap(),
            symbols: vec![asm::definition("n = 0x40").unwrap()],
            ..Options::default()
        };
        let reading = asm::assemble(&source, &options);
        assert_eq!(
            (reading.documents().next().unwrap().lds_bytes(), reading.diagnostics()[0].code),
            (Some(64), "source-incomplete")
        );
    }
}

#[test]
fn errors_have_a_span_a_cause_and_a_fix() {
    let cases = [
        (
            "accum_offset 4",
            ".amdhsa_accum_offset",
            "gfx1100 has no `.amdhsa_accum_offset`; it exists on gfx90a, gfx942 and gfx950",
        ),
        ("ieee_mod 1", ".amdhsa_ieee_mod", "did you mean `.amdhsa_ieee_mode`?"),
        (
            "system_sgpr_private_segment_wavefront_offset 1",
            ".amdhsa_system_sgpr_private_segment_wavefront_offset",
            "the same bit is `.amdhsa_enable_private_segment`",
        ),
        ("ieee_mode 2", ".amdhsa_ieee_mode 2", "use 0 or 1"),
        ("kernarg_size 09", "09", "a leading 0 means octal"),
        ("kernarg_size abs(1)", "abs(1)", "there is no function `abs`"),
        ("dx10_clamp 1/0", ".amdhsa_dx10_clamp 1/0", "divides by zero"),
        ("next_free_vgpr 8", ".amdhsa_next_free_vgpr", "written twice"),
    ];
    for (directive, marked, said) in cases {
        let source = common::block(&format!("next_free_vgpr 8, next_free_sgpr 8, {directive}"));
        let error = common::assemble("gfx1100", &source).diagnostics().remove(0);
        let span = error.span.clone().unwrap();
        assert_eq!(
            (&source[span.start as usize..span.end as usize], error.line),
            (marked, Some(4))
        );
        assert!(error.to_string().contains(said), "{error}");
    }
}

#[test]
fn the_text_may_narrow_the_target_but_not_contradict_it() {
    let source = format!(
        ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900:xnack-\"\n{}",
        common::block("next_free_vgpr 1, next_free_sgpr 1")
    );
    assert_eq!(common::kernel("gfx900", &source).target.to_string(), "gfx900:xnack-");
    for other in ["gfx906", "gfx900:xnack+"] {
        assert_eq!(common::assemble(other, &source).diagnostics()[0].code, "target-mismatch");
    }
}
