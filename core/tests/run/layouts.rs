//! Matrix layouts, against AMD's Matrix Instruction Calculator.

use std::collections::BTreeSet;

use wavebits::matrix::{self, Matrix};
use wavebits::target::Gpu;

use crate::common;

fn find(gpu: &str, wave_size: u32, name: &str) -> Result<Matrix, wavebits::Diagnostic> {
    Matrix::find(Gpu::find(gpu).unwrap(), wave_size, name)
}

#[test]
fn places_are_the_calculators() {
    for case in common::vectors("matrices") {
        let name = case["instruction"].as_str().unwrap();
        let wave_size = case["wave_size"].as_u64().unwrap() as u32;
        let matrix = find(case["target"].as_str().unwrap(), wave_size, name).unwrap();
        for (letter, layout) in matrix.layouts() {
            let got: BTreeSet<[u32; 6]> = layout
                .cells()
                .map(|it| [it.row, it.column, it.block, it.lane, it.register, it.lsb])
                .collect();
            assert_eq!(got.len(), case[letter]["count"], "{name} {letter}");
            let wanted: BTreeSet<[u32; 6]> =
                serde_json::from_value(case[letter]["cells"].clone()).unwrap();
            assert!(wanted.is_subset(&got), "{name} {letter}");
        }
    }
}

/// The formulas are also Python, once division is made whole.
#[test]
fn formulas_and_places_agree_with_cells() {
    if !common::have(&["python3"]) {
        return;
    }
    let mut script = String::new();
    for (gpu, wave_size) in [("gfx90a", 64), ("gfx950", 64), ("gfx1100", 64), ("gfx1201", 64)] {
        for name in matrix::names(Gpu::find(gpu).unwrap()) {
            for (_, layout) in find(gpu, wave_size, name).unwrap().layouts() {
                let formula = layout.formula().join(" ").replace('/', "//");
                for it in layout.cells().step_by(37) {
                    let first = layout.place(it.row, it.column, it.block);
                    assert_eq!(first.lane, it.lane % (layout.lanes() / layout.copies()));
                    assert_eq!((first.register, first.lsb), (it.register, it.lsb));
                    let given = (it.lane, it.register, it.lsb, 0);
                    let wanted = (it.row, it.column, it.block);
                    script += &format!("lane, reg, lsb, block = {given:?}; {formula}\n");
                    script += &format!("assert (row, column, block) == {wanted:?}, '{name}'\n");
                }
            }
        }
    }
    let output = common::run("python3", &["-"], script);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn other_spellings_are_found_and_unknown_layouts_refused() {
    let name = |typed| find("gfx950", 64, typed).map(|it| it.name).map_err(|error| error.code);
    assert_eq!(name("__builtin_amdgcn_mfma_f32_4x4x4bf16_1k"), Ok("v_mfma_f32_4x4x4_16b_bf16"));
    assert_eq!(name(" V_MFMA_F32_16x16x32_F16 a[0:3], v[0:3]"), Ok("v_mfma_f32_16x16x32_f16"));
    assert_eq!(name("v_mfma_f32_16x16x128_f8f6f4"), Err("unknown-layout"));
    assert_eq!(name("v_smfmac_f32_16x16x32_f16"), Err("unknown-layout"));
    assert_eq!(name("v_mfma_f32_16x16x8_xf32"), Err("unknown-instruction"));
}

#[test]
fn the_command_says_what_an_element_is_summed_from() {
    let args = ["matrix", "-t", "gfx942", "v_mfma_f32_16x16x4_f32", "--element", "5,3"];
    let printed = String::from_utf8(common::wavebits(&args, "").stdout).unwrap();
    assert!(printed.contains("row = 4 * (lane / 16) + reg;"), "{printed}");
    assert!(printed.contains("D[5][3] in v1{19}"), "{printed}");
    assert!(printed.contains("A[5][2] in v0{37}"), "{printed}");
}
