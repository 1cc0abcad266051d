; out[i] = a[i] + b[i], with one work-item for each i.
; A wave starts with the arguments' address in s[0:1], and each lane's id in v0.
  s_load_dword s10, s[0:1], 0 ; n
  s_load_dwordx4 s[4:7], s[0:1], 8 ; the pointers out and a
  s_load_dwordx2 s[8:9], s[0:1], 24 ; the pointer b
  s_lshl_b32 s11, WORKGROUP, 6 ; each workgroup has 64 items
  v_add_u32 v0, s11, v0 ; i, in every lane at once
  s_waitcnt lgkmcnt(0) ; the arguments have arrived

  v_cmp_gt_u32 vcc, s10, v0 ; which lanes have i < n?
  s_and_saveexec_b64 s[12:13], vcc ; switch the others off

  v_lshlrev_b32 v1, 2, v0 ; a float has 4 bytes
  global_load_dword v2, v1, s[6:7] ; a[i]
  global_load_dword v3, v1, s[8:9] ; b[i]
  s_waitcnt vmcnt(0) ; both have arrived
  v_add_f32 v2, v2, v3
  global_store_dword v1, v2, s[4:5] ; out[i]
  s_endpgm
