; out[i] = in[i * STRIDE]. Memory comes in whole cache lines, so lanes that load
; neighbouring words share a few lines, and lanes that load far apart need many.
.set STRIDE, CHOICE ; words from one lane's load to the next lane's
  s_load_dwordx4 s[4:7], s[0:1], 0 ; the pointers out and in
  v_lshlrev_b32 v1, 2, v0 ; the offset of out[i] in bytes
  v_mul_u32_u24 v2, STRIDE, v1 ; and of in[i * STRIDE]
  s_waitcnt lgkmcnt(0)
  global_load_dword v3, v2, s[6:7] ; count this load's cache lines
  s_waitcnt vmcnt(0)
  global_store_dword v1, v3, s[4:5]
  s_endpgm
