; How many steps take in[i] to 1, if an even x becomes x / 2 and an odd one 3x + 1?
; A wave has one program counter, so it loops until its slowest lane is done.
  s_load_dwordx4 s[4:7], s[0:1], 0 ; the pointers out and in
  s_lshl_b32 s11, WORKGROUP, 6 ; each workgroup has 64 items
  v_add_u32 v0, s11, v0 ; i
  v_lshlrev_b32 v1, 2, v0 ; its offset in bytes
  s_waitcnt lgkmcnt(0)
  global_load_dword v2, v1, s[6:7] ; x = in[i]
  v_mov_b32 v3, 0 ; no steps so far
  s_mov_b64 s[12:13], exec ; remember which lanes came in
  s_waitcnt vmcnt(0)

.Lloop:
  v_cmp_lt_u32 vcc, 1, v2 ; which lanes have x > 1?
  s_and_b64 exec, exec, vcc ; the others sit out from now on
  s_cbranch_execz .Ldone ; leave when no lane is left
  v_add_u32 v3, 1, v3
  v_and_b32 v4, 1, v2
  v_cmp_eq_u32 vcc, 1, v4 ; which lanes have an odd x?
  v_lshrrev_b32 v4, 1, v2 ; x / 2
  v_mad_u32_u24 v5, v2, 3, 1 ; 3x + 1
  v_cndmask_b32 v2, v4, v5, vcc ; each lane takes its own
  s_branch .Lloop

.Ldone:
  s_mov_b64 exec, s[12:13] ; all lanes are back
  global_store_dword v1, v3, s[4:5] ; out[i] = steps
  s_endpgm
