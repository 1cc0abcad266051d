//! What people write, and what is wrong with it. Each outcome is llvm-mc 22's, with `+real-true16`
//! where a GFX12 line names halves.

use wavebits::isa::{Assembler, Catalog, Implicit, Instruction, InstructionSet, Role};
use wavebits::target::Gpu;

fn line(gpu: &str, text: &str) -> Result<Instruction, wavebits::Diagnostic> {
    let gpu = Gpu::find(gpu).unwrap();
    Assembler::new(InstructionSet::of(gpu, gpu.default_wave_size()).unwrap()).line(text)
}

#[test]
fn loose_spellings_are_taken() {
    for (gpu, typed, printed) in [
        ("gfx942", "V_ADD_F32 v0 v1 v2", "v_add_f32_e32 v0, v1, v2"),
        ("gfx942", "v_add_f32 v0, v1, s2", "v_add_f32_e64 v0, v1, s2"),
        ("gfx942", "v_mul_f32 v[1+1], neg(1.0), v2", "v_mul_f32_e32 v2, -1.0, v2"),
        ("gfx942", "v_mov_b32 v0, 0x3f000000", "v_mov_b32_e32 v0, 0.5"),
        ("gfx942", "s_mov_b64 [s2, s3], -1", "s_mov_b64 s[2:3], -1"),
        ("gfx942", "v_cmp_eq_u32 v0, v1", "v_cmp_eq_u32_e32 vcc, v0, v1"),
        (
            "gfx942",
            "v_mfma_f32_4x4x4f16 acc[0:3], v[0:1], v[2:3], 0",
            "v_mfma_f32_4x4x4_16b_f16 a[0:3], v[0:1], v[2:3], 0",
        ),
        ("gfx700", "v_sub_co_u32 v0, vcc, v1, v2", "v_sub_i32_e64 v0, vcc, v1, v2"),
        ("gfx1201", "v_mov_b16 v25.h, v9.l", "v_mov_b16_e32 v25.h, v9.l"),
        ("gfx1100", "global_load_dword v0, v[0:1], off", "global_load_b32 v0, v[0:1], off"),
        (
            "gfx900",
            "v_mov_b32 v0, v1 row_shr:1 bound_ctrl:0",
            "v_mov_b32_dpp v0, v1 row_shr:1 row_mask:0xf bank_mask:0xf bound_ctrl:1",
        ),
    ] {
        assert_eq!(line(gpu, typed).map(|it| it.to_string()), Ok(printed.to_owned()), "{typed}");
    }
}

#[test]
fn errors_name_their_cause() {
    for (gpu, typed, code, said) in [
        ("gfx942", "v_add_f32 v0, s1, s2", "constant-bus", "s1 and s2"),
        ("gfx942", "v_cndmask_b32 v0, s1, v2, vcc", "constant-bus", "vcc"),
        ("gfx942", "v_fma_f32 v0, v1, v2, 100", "invalid-operand", "no literal on this GPU"),
        ("gfx1100", "v_fma_f32 v0, 100, v2, 101", "two-literals", "one literal"),
        ("gfx942", "v_ad_f32 v0, v1, v2", "unknown-instruction", "did you mean `v_add_f32`"),
        ("gfx942", "global_load_b32 v0, v[0:1], off", "not-on-this-gpu", "global_load_dword"),
        (
            "gfx900",
            "v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], 0",
            "not-on-this-gpu",
            "gfx942",
        ),
        ("gfx942", "v_add_f64 v[1:2], v[2:3], v[4:5]", "misaligned-register", "multiple of 2"),
        ("gfx942", "s_load_dwordx4 s[2:5], s[0:1], 0", "misaligned-register", "multiple of 4"),
        ("gfx942", "v_mov_b32 v0", "missing-operand", "too few"),
        ("gfx942", "s_mov_b32 s102, 0", "unknown-register", "s102"),
        (
            "gfx942",
            "global_load_dword v0, v[0:1], off offset:4096",
            "out-of-range",
            "-4096 to 4095",
        ),
        (
            "gfx942",
            "global_load_dword v0, v[0:1], off nt offset:4",
            "invalid-operand",
            "the order is",
        ),
        (
            "gfx1100",
            "v_dual_mov_b32 v0, v4 :: v_dual_add_f32 v1, v8, v9",
            "register-bank",
            "v4 and v8",
        ),
    ] {
        let error = line(gpu, typed).unwrap_err();
        assert!(error.code == code && error.to_string().contains(said), "{typed}: {error:?}");
    }
}

#[test]
fn operands_that_the_text_leaves_out_are_there() {
    let fmac = line("gfx942", "v_fmac_f32 v7, v1, v2").unwrap();
    let added = fmac.operand(Role::Src2).unwrap();
    assert!(added.read && added.registers().unwrap().first == 7);
    assert!(line("gfx942", "s_add_u32 s0, s1, s2").unwrap().opcode.writes.has(Implicit::SCC));
    assert!(
        line("gfx942", "v_div_fmas_f32 v0, v1, v2, v3").unwrap().opcode.reads.has(Implicit::VCC)
    );
}

#[test]
fn a_wait_opens_as_its_kind() {
    let fields = line("gfx1100", "s_waitcnt vmcnt(0)").unwrap().fields();
    let named = Vec::from_iter(fields.iter().map(|field| (field.name.as_str(), field.value)));
    assert_eq!(named, [("SIMM16", 0x3f7), ("OP", 9), ("ENCODING", 0x17f)]);
    let opens = fields[0].opens.as_ref().unwrap();
    assert_eq!((opens.kind, opens.operand.as_str()), ("waitcnt", "vmcnt(0)"));
}

#[test]
fn an_operation_has_each_of_its_names() {
    let catalog = Catalog::get().unwrap();
    let names = Vec::from_iter(catalog.names("ds_load_b32").into_iter().map(|(name, _)| name));
    assert_eq!(names, ["ds_read_b32", "ds_load_b32"]);
    assert_eq!(catalog.search("V_FMA_F32")[0], "v_fma_f32");
}
