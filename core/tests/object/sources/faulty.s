// Kernels that llvm-mc takes without a word. Each is named for what is wrong with it.
.macro descriptor name
  .rodata
  .p2align 6
  .amdhsa_kernel \name
    .amdhsa_next_free_vgpr 8
    .amdhsa_next_free_sgpr 8
    .amdhsa_wavefront_size32 1
    .amdhsa_group_segment_fixed_size 64
    .amdhsa_kernarg_size 8
    .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .end_amdhsa_kernel
.endm

.macro kernel name, padding=0
  .text
  .p2align 8
  .fill \padding, 4, 0
  .globl \name
  .type \name, @function
\name:
  s_endpgm
  descriptor \name
.endm

kernel sound
kernel misaligned, 1
kernel other_lds
kernel other_wave_size
kernel arguments_overflow
kernel too_few_vgprs

.rodata
.p2align 8
.globl not_code
not_code:
  .long 0
descriptor not_code

.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - { .name: a, .symbol: sound.kd, .group_segment_fixed_size: 64, .wavefront_size: 32, .vgpr_count: 8,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64, .args: [{ .offset: 0, .size: 8, .value_kind: by_value }] }
  - { .name: b, .symbol: other_lds.kd, .group_segment_fixed_size: 128, .wavefront_size: 32, .vgpr_count: 8,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64 }
  - { .name: c, .symbol: other_wave_size.kd, .group_segment_fixed_size: 64, .wavefront_size: 64, .vgpr_count: 8,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64 }
  - { .name: d, .symbol: arguments_overflow.kd, .group_segment_fixed_size: 64, .wavefront_size: 32, .vgpr_count: 8,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64, .args: [{ .offset: 4, .size: 8, .value_kind: by_value }] }
  - { .name: e, .symbol: too_few_vgprs.kd, .group_segment_fixed_size: 64, .wavefront_size: 32, .vgpr_count: 109,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64 }
  - { .name: f, .symbol: misaligned.kd, .group_segment_fixed_size: 64, .wavefront_size: 32, .vgpr_count: 8,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64 }
  - { .name: g, .symbol: not_code.kd, .group_segment_fixed_size: 64, .wavefront_size: 32, .vgpr_count: 8,
      .sgpr_count: 8, .private_segment_fixed_size: 0, .kernarg_segment_size: 8, .kernarg_segment_align: 8,
      .max_flat_workgroup_size: 64 }
.end_amdgpu_metadata
