; Transposes a 32 x 32 matrix through LDS: rows go in, and columns come out.
; Neighbouring words of LDS lie in different banks. With 32 words from row to row, the
; words of a column share their banks, and lanes must take turns. Padding spreads them.
.set PITCH, CHOICE ; words from one row of the tile to the next
  s_load_dwordx4 s[4:7], s[0:1], 0 ; the pointers out and in
  s_movk_i32 s10, 4 * PITCH
  v_lshlrev_b32 v1, 2, v0 ; this item's offset in bytes
  v_and_b32 v2, 31, v0 ; x
  v_lshrrev_b32 v3, 5, v0 ; y
  s_waitcnt lgkmcnt(0)
  global_load_dword v4, v1, s[6:7] ; in[y][x]

  v_lshlrev_b32 v5, 2, v2
  v_mad_u32_u24 v5, v3, s10, v5
  s_waitcnt vmcnt(0)
  ds_write_b32 v5, v4 ; tile[y][x]: lanes go along a row
  s_waitcnt lgkmcnt(0)
  s_barrier ; the whole tile is there

  v_lshlrev_b32 v5, 2, v3
  v_mad_u32_u24 v5, v2, s10, v5
  ds_read_b32 v4, v5 ; tile[x][y]: lanes go down a column
  s_waitcnt lgkmcnt(0)
  global_store_dword v1, v4, s[4:5] ; out[y][x]
  s_endpgm
