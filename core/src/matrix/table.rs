//! The dense matrix instructions whose layouts are known.

use super::element::Element::{self, *};
use crate::target::cap::{CDNA1, CDNA2, CDNA3, CDNA4, Cap, GFX11, GFX12, GFX115};

/// An instruction computes `blocks` products. Each is square, and sums `depth` terms.
#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    pub name: &'static str,
    pub on: Cap,
    pub side: u32,
    pub depth: u32,
    pub blocks: u32,
    pub inputs: [Element; 2],
    pub output: Element,
}

const fn row(
    name: &'static str,
    on: Cap,
    [side, depth, blocks]: [u32; 3],
    [a, b, output]: [Element; 3],
) -> Shape {
    Shape { name, on, side, depth, blocks, inputs: [a, b], output }
}

// gfx942 renamed them all.
const OLDER: Cap = CDNA1.or(CDNA2);
pub const NEWER: Cap = CDNA3.or(CDNA4);
const WMMA: Cap = GFX11.or(GFX115).or(GFX12);

#[rustfmt::skip]
pub static SHAPES: &[Shape] = &[
    row("v_mfma_f32_32x32x1f32", OLDER, [32, 1, 2], [F32, F32, F32]),
    row("v_mfma_f32_16x16x1f32", OLDER, [16, 1, 4], [F32, F32, F32]),
    row("v_mfma_f32_4x4x1f32", OLDER, [4, 1, 16], [F32, F32, F32]),
    row("v_mfma_f32_32x32x2f32", OLDER, [32, 2, 1], [F32, F32, F32]),
    row("v_mfma_f32_16x16x4f32", OLDER, [16, 4, 1], [F32, F32, F32]),
    row("v_mfma_f32_32x32x4f16", OLDER, [32, 4, 2], [F16, F16, F32]),
    row("v_mfma_f32_16x16x4f16", OLDER, [16, 4, 4], [F16, F16, F32]),
    row("v_mfma_f32_4x4x4f16", OLDER, [4, 4, 16], [F16, F16, F32]),
    row("v_mfma_f32_32x32x8f16", OLDER, [32, 8, 1], [F16, F16, F32]),
    row("v_mfma_f32_16x16x16f16", OLDER, [16, 16, 1], [F16, F16, F32]),
    row("v_mfma_i32_32x32x4i8", OLDER, [32, 4, 2], [I8, I8, I32]),
    row("v_mfma_i32_16x16x4i8", OLDER, [16, 4, 4], [I8, I8, I32]),
    row("v_mfma_i32_4x4x4i8", OLDER, [4, 4, 16], [I8, I8, I32]),
    row("v_mfma_i32_32x32x8i8", OLDER, [32, 8, 1], [I8, I8, I32]),
    row("v_mfma_i32_16x16x16i8", OLDER, [16, 16, 1], [I8, I8, I32]),
    row("v_mfma_f32_32x32x2bf16", OLDER, [32, 2, 2], [Bf16, Bf16, F32]),
    row("v_mfma_f32_16x16x2bf16", OLDER, [16, 2, 4], [Bf16, Bf16, F32]),
    row("v_mfma_f32_4x4x2bf16", OLDER, [4, 2, 16], [Bf16, Bf16, F32]),
    row("v_mfma_f32_32x32x4bf16", OLDER, [32, 4, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f32_16x16x8bf16", OLDER, [16, 8, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f32_32x32x4bf16_1k", CDNA2, [32, 4, 2], [Bf16, Bf16, F32]),
    row("v_mfma_f32_16x16x4bf16_1k", CDNA2, [16, 4, 4], [Bf16, Bf16, F32]),
    row("v_mfma_f32_4x4x4bf16_1k", CDNA2, [4, 4, 16], [Bf16, Bf16, F32]),
    row("v_mfma_f32_32x32x8bf16_1k", CDNA2, [32, 8, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f32_16x16x16bf16_1k", CDNA2, [16, 16, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f64_16x16x4f64", CDNA2, [16, 4, 1], [F64, F64, F64]),
    row("v_mfma_f64_4x4x4f64", CDNA2, [4, 4, 4], [F64, F64, F64]),
    row("v_mfma_f32_16x16x8_xf32", CDNA3, [16, 8, 1], [Xf32, Xf32, F32]),
    row("v_mfma_f32_32x32x4_xf32", CDNA3, [32, 4, 1], [Xf32, Xf32, F32]),
    row("v_mfma_f32_32x32x1_2b_f32", NEWER, [32, 1, 2], [F32, F32, F32]),
    row("v_mfma_f32_16x16x1_4b_f32", NEWER, [16, 1, 4], [F32, F32, F32]),
    row("v_mfma_f32_4x4x1_16b_f32", NEWER, [4, 1, 16], [F32, F32, F32]),
    row("v_mfma_f32_32x32x2_f32", NEWER, [32, 2, 1], [F32, F32, F32]),
    row("v_mfma_f32_16x16x4_f32", NEWER, [16, 4, 1], [F32, F32, F32]),
    row("v_mfma_f32_32x32x4_2b_f16", NEWER, [32, 4, 2], [F16, F16, F32]),
    row("v_mfma_f32_16x16x4_4b_f16", NEWER, [16, 4, 4], [F16, F16, F32]),
    row("v_mfma_f32_4x4x4_16b_f16", NEWER, [4, 4, 16], [F16, F16, F32]),
    row("v_mfma_f32_32x32x8_f16", NEWER, [32, 8, 1], [F16, F16, F32]),
    row("v_mfma_f32_16x16x16_f16", NEWER, [16, 16, 1], [F16, F16, F32]),
    row("v_mfma_i32_32x32x4_2b_i8", NEWER, [32, 4, 2], [I8, I8, I32]),
    row("v_mfma_i32_16x16x4_4b_i8", NEWER, [16, 4, 4], [I8, I8, I32]),
    row("v_mfma_i32_4x4x4_16b_i8", NEWER, [4, 4, 16], [I8, I8, I32]),
    row("v_mfma_i32_32x32x16_i8", NEWER, [32, 16, 1], [I8, I8, I32]),
    row("v_mfma_i32_16x16x32_i8", NEWER, [16, 32, 1], [I8, I8, I32]),
    row("v_mfma_f32_32x32x4_2b_bf16", NEWER, [32, 4, 2], [Bf16, Bf16, F32]),
    row("v_mfma_f32_16x16x4_4b_bf16", NEWER, [16, 4, 4], [Bf16, Bf16, F32]),
    row("v_mfma_f32_4x4x4_16b_bf16", NEWER, [4, 4, 16], [Bf16, Bf16, F32]),
    row("v_mfma_f32_32x32x8_bf16", NEWER, [32, 8, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f32_16x16x16_bf16", NEWER, [16, 16, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f64_16x16x4_f64", NEWER, [16, 4, 1], [F64, F64, F64]),
    row("v_mfma_f64_4x4x4_4b_f64", NEWER, [4, 4, 4], [F64, F64, F64]),
    row("v_mfma_f32_16x16x32_bf8_bf8", NEWER, [16, 32, 1], [Bf8, Bf8, F32]),
    row("v_mfma_f32_16x16x32_bf8_fp8", NEWER, [16, 32, 1], [Bf8, Fp8, F32]),
    row("v_mfma_f32_16x16x32_fp8_bf8", NEWER, [16, 32, 1], [Fp8, Bf8, F32]),
    row("v_mfma_f32_16x16x32_fp8_fp8", NEWER, [16, 32, 1], [Fp8, Fp8, F32]),
    row("v_mfma_f32_32x32x16_bf8_bf8", NEWER, [32, 16, 1], [Bf8, Bf8, F32]),
    row("v_mfma_f32_32x32x16_bf8_fp8", NEWER, [32, 16, 1], [Bf8, Fp8, F32]),
    row("v_mfma_f32_32x32x16_fp8_bf8", NEWER, [32, 16, 1], [Fp8, Bf8, F32]),
    row("v_mfma_f32_32x32x16_fp8_fp8", NEWER, [32, 16, 1], [Fp8, Fp8, F32]),
    row("v_mfma_f32_16x16x32_f16", CDNA4, [16, 32, 1], [F16, F16, F32]),
    row("v_mfma_f32_32x32x16_f16", CDNA4, [32, 16, 1], [F16, F16, F32]),
    row("v_mfma_f32_16x16x32_bf16", CDNA4, [16, 32, 1], [Bf16, Bf16, F32]),
    row("v_mfma_f32_32x32x16_bf16", CDNA4, [32, 16, 1], [Bf16, Bf16, F32]),
    row("v_mfma_i32_16x16x64_i8", CDNA4, [16, 64, 1], [I8, I8, I32]),
    row("v_mfma_i32_32x32x32_i8", CDNA4, [32, 32, 1], [I8, I8, I32]),
    row("v_wmma_f32_16x16x16_f16", WMMA, [16, 16, 1], [F16, F16, F32]),
    row("v_wmma_f32_16x16x16_bf16", WMMA, [16, 16, 1], [Bf16, Bf16, F32]),
    row("v_wmma_f16_16x16x16_f16", WMMA, [16, 16, 1], [F16, F16, F16]),
    row("v_wmma_bf16_16x16x16_bf16", WMMA, [16, 16, 1], [Bf16, Bf16, Bf16]),
    row("v_wmma_i32_16x16x16_iu8", WMMA, [16, 16, 1], [Iu8, Iu8, I32]),
    row("v_wmma_i32_16x16x16_iu4", WMMA, [16, 16, 1], [Iu4, Iu4, I32]),
    row("v_wmma_i32_16x16x32_iu4", GFX12, [16, 32, 1], [Iu4, Iu4, I32]),
    row("v_wmma_f32_16x16x16_fp8_fp8", GFX12, [16, 16, 1], [Fp8, Fp8, F32]),
    row("v_wmma_f32_16x16x16_fp8_bf8", GFX12, [16, 16, 1], [Fp8, Bf8, F32]),
    row("v_wmma_f32_16x16x16_bf8_fp8", GFX12, [16, 16, 1], [Bf8, Fp8, F32]),
    row("v_wmma_f32_16x16x16_bf8_bf8", GFX12, [16, 16, 1], [Bf8, Bf8, F32]),
];
