; Each workgroup sums 128 numbers of `in`, and writes the sum to out[workgroup].
; Its waves share LDS, and meet at a barrier before each halving.
  s_load_dwordx4 s[4:7], s[0:1], 0 ; the pointers out and in
  v_lshlrev_b32 v1, 2, v0 ; this item's word of LDS
  s_lshl_b32 s11, WORKGROUP, 9 ; the workgroup's first byte of `in`
  v_add_u32 v2, s11, v1
  s_waitcnt lgkmcnt(0)
  global_load_dword v3, v2, s[6:7] ; sum = in[i]
  s_waitcnt vmcnt(0)
  ds_write_b32 v1, v3
  s_mov_b32 s10, 256 ; the bytes of half the sums

.Lhalve:
  s_waitcnt lgkmcnt(0) ; this wave's sums are in LDS
  s_barrier ; and so are all the others'
  v_add_u32 v2, s10, v1 ; the partner, in the upper half
  v_cmp_gt_u32 vcc, s10, v1 ; only the lower half works
  s_and_saveexec_b64 s[12:13], vcc
  ds_read_b32 v4, v2
  s_waitcnt lgkmcnt(0)
  v_add_u32 v3, v3, v4
  ds_write_b32 v1, v3
  s_mov_b64 exec, s[12:13]
  s_lshr_b32 s10, s10, 1
  s_cmp_ge_u32 s10, 4
  s_cbranch_scc1 .Lhalve

  v_cmp_eq_u32 vcc, 0, v0 ; item 0 has the whole sum
  s_and_b64 exec, exec, vcc
  v_lshlrev_b32_e64 v2, 2, WORKGROUP
  global_store_dword v2, v3, s[4:5]
  s_endpgm
