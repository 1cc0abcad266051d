// The first wave waits for a flag that the others set only after the barrier.
.amdgcn_target "amdgcn-amd-amdhsa--gfx1030"
.text
.globl relay
.p2align 8
.type relay,@function
relay:
  s_load_dwordx2 s[2:3], s[0:1], 0x0
  v_readfirstlane_b32 s4, v0
  v_mov_b32 v1, 0
  s_waitcnt lgkmcnt(0)
  s_cmp_lg_u32 s4, 0
  s_cbranch_scc1 .Lmeet
.Lpoll:
  global_load_dword v2, v1, s[2:3] glc dlc
  s_waitcnt vmcnt(0)
  v_cmp_eq_u32 vcc_lo, 0, v2
  s_cbranch_vccnz .Lpoll
.Lmeet:
  s_barrier
  v_mov_b32 v2, 1
  global_store_dword v1, v2, s[2:3]
  s_endpgm
.size relay, .-relay

.rodata
.p2align 6
.amdhsa_kernel relay
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_kernarg_size 8
  .amdhsa_next_free_vgpr 3
  .amdhsa_next_free_sgpr 5
  .amdhsa_wavefront_size32 1
.end_amdhsa_kernel
