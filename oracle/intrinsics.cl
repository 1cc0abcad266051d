// Kernels that `intrinsics.py` puts after kernels.cl. Where the GPU uses a builtin, the CPU has
// plain C for the same thing.

#define SMALL(word) ((int)((word) % 7) - 3)
typedef union { uint u; float f; } Single;
typedef union { ulong u; double f; } Double;
#define SINGLE(word) ((Single){word}.f)
#define DOUBLE(high, low) ((Double){(ulong)(high) << 32 | (low)}.f)
// A CPU and a GPU give different NaNs.
static uint single_bits(float value) { return value != value ? 1 : bits(value); }
static uint double_bits(double value) {
  Double cast = {.f = value};
  return value != value ? 1 : (cast.u >> 32) * 31 + cast.u;
}

#if defined(GEMM)
// SIDE x K times K x SIDE. An instruction takes STEP terms, of which a lane holds RUN.
#define K (512 / SIDE)
#define A(row, k) SMALL(in[(row) * K + (k)])
#define B(k, column) SMALL(in[512 + (k) * SIDE + (column)])
#ifdef __AMDGCN__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define SUMS (SIDE * SIDE / WAVE)
typedef ELEMENT Run __attribute__((ext_vector_type(RUN)));
typedef SUM Sums __attribute__((ext_vector_type(SUMS)));
typedef int Words2 __attribute__((ext_vector_type(2)));
typedef int Words4 __attribute__((ext_vector_type(4)));
#define AS(type, run) __builtin_astype(run, type)
#define BF16(value) (bits(value) >> 16)
// -3 to 3 as 8-bit floats, given the bits of 1.
#define FP8(value, one) (value == 0 ? 0 : (value < 0) * 128 + one + (value * value > 1) * 8 + (value * value > 4) * 4)
KERNEL(k) {
  uint lane = LX, line = lane % SIDE, group = lane / SIDE;
  Sums sums = 0;
  for (uint first = 0; first < K; first += STEP) {
    Run a, b;
    for (uint i = 0; i < RUN; i++) {
      uint k = first + (group * RUN + i) % STEP;
      int value = A(line, k);
      a[i] = ENCODED;
      value = B(k, line);
      b[i] = ENCODED;
    }
    sums = PRODUCT;
  }
  for (uint i = 0; i < SUMS; i++) out[(ROW) * SIDE + line] = (int)sums[i];
}
#else
KERNEL(k) {
  for (uint at = LX; at < SIDE * SIDE; at += WX) {
    out[at] = 0;
    for (uint k = 0; k < K; k++) out[at] += A(at / SIDE, k) * B(k, at % SIDE);
  }
}
#endif

#elif defined(EXTREMES)
// Any bits at all, so that quotients overflow, underflow and are denormal.
KERNEL(k) {
  uint x = in[ID], y = in[ID + 256], z = in[ID + 512], w = in[ID + 768];
  if (z % 4 == 0) x &= 0x80ffffff >> z / 4 % 16;
  if (w % 8 == 0) y &= 0x801fffff;
  if (w % 8 == 1) y |= 0x7e800000;
  if (w % 16 == 2) y |= 0x7fd00000;
  if (w % 64 == 3) x = z = 0;
  out[ID] = single_bits(SINGLE(x) / SINGLE(y));
  out[ID + 256] = double_bits(DOUBLE(x, z) / DOUBLE(y, w));
  out[ID + 512] = single_bits(__builtin_sqrtf(SINGLE(x))) + double_bits(__builtin_sqrt(DOUBLE(y, z)));
  out[ID + 768] = single_bits(__builtin_fmaf(SINGLE(x), SINGLE(y), SINGLE(z))) ^
                  single_bits(__builtin_ldexpf(SINGLE(x), (int)(w % 400) - 200)) * 3 ^
                  double_bits(__builtin_ldexp(DOUBLE(x, y), (int)(w % 3000) - 1500)) * 5 ^
                  single_bits((_Float16)SINGLE(x >> 2 | 0x30000000)) * 7 ^ single_bits(DOUBLE(x >> 3 | 0x30000000, y));
}

#elif defined(ROUNDING)
#ifdef __AMDGCN__
// Told of a change of mode, LLVM changes it back before arithmetic on doubles.
#define ROUND(mode) __asm__ volatile("s_setreg_b32 hwreg(HW_REG_MODE, 0, 4), %0" : : "s"((mode) * 5) : "memory")
#else
#include <fenv.h>
#define ROUND(mode) fesetround((int[]){FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}[mode])
#endif
// Volatile accesses keep the arithmetic between the changes of mode.
KERNEL(k) {
  uint x = in[ID] & 0xc3ffffff | 0x40000000, y = in[ID + 256] & 0xc1ffffff | 0x40000000, z = in[ID + 512];
  if (z % 8 == 0) y = x ^ 0x80000000;
  if (z % 8 == 1) x &= 0x807fffff;
  volatile float singles[3] = {SINGLE(x), SINGLE(y), SINGLE(z)}, single_results[5];
  volatile double doubles[3] = {DOUBLE(x, z), DOUBLE(y, z), DOUBLE(y ^ z >> 9, x)}, double_results[3];
  volatile uint whole = z;
  for (uint mode = 0; mode < 4; mode++) {
    ROUND(mode);
    single_results[0] = singles[0] + singles[1];
    single_results[1] = singles[0] * singles[2];
    single_results[2] = __builtin_fmaf(singles[0], singles[1], singles[2]);
    single_results[3] = whole;
    single_results[4] = doubles[0];
    double_results[0] = doubles[0] + doubles[1];
    double_results[1] = doubles[0] * doubles[1];
    double_results[2] = __builtin_fma(doubles[0], doubles[1], doubles[2]);
    ROUND(0);
    uint hash = 0;
    for (uint i = 0; i < 5; i++) hash = hash * 33 + single_bits(single_results[i]);
    for (uint i = 0; i < 3; i++) hash = hash * 33 + double_bits(double_results[i]);
    out[ID + 256 * mode] = hash;
  }
}

#elif defined(INDEXED)
// Arrays that stay in registers, with an index that is only known at run time.
typedef uint Words16 __attribute__((vector_size(64)));
KERNEL(k) {
  Words16 own, shared;
  for (uint i = 0; i < 16; i++) own[i] = in[ID + i] * i, shared[i] = n * n + i * n;
  own[n % 16] = ID;
  shared[n / 4 % 16] = GX;
  out[ID] = own[n / 2 % 16] + own[n % 16] * 3 + own[in[ID] % 16] * 5 + shared[(n + GX) % 16];
}

#elif defined(PACKED)
typedef short Shorts __attribute__((vector_size(4)));
typedef _Float16 Halves __attribute__((vector_size(4)));
typedef union { uint u; Shorts shorts; Halves halves; } Word;
typedef float Floats __attribute__((vector_size(8)));
KERNEL(k) {
  uint x = in[ID], y = in[ID + 256];
  Shorts a = (Word){x & 0x3fff3fff}.shorts, b = (Word){y & 0x00ff00ff}.shorts, swapped = {b[1], b[0]};
  out[ID] = (Word){.shorts = (a - swapped) ^ (b * (Shorts){3, 100}) ^ a >> (b & (Shorts){7, 7})}.u;
  Halves c = (Word){x & 0xbfffbfff}.halves, d = (Word){y & 0xb7ffbfff}.halves, product = c * (Halves){d[1], -d[1]};
  out[ID + 256] = (Word){.halves = product + (Halves){1, 0.5}}.u;
  Floats e = {FLOAT(x), FLOAT(y)}, f = e * (Floats){e[1], 2} - (Floats){n, e[0]};
  out[ID + 512] = bits(f[0]) ^ bits(f[1]) * 3;
  out[ID + 768] = bits(__builtin_fmaf(c[1], d[0], f[0])) + bits(__builtin_fmaf(-c[0], 2, d[1]));
}

#elif defined(ATOMICS)
#define EACH(kind, place, value) __atomic_fetch_##kind(place, value, __ATOMIC_RELAXED)
static void raise(global int *place, int value) {
  int seen = __atomic_load_n(place, __ATOMIC_RELAXED);
  while (seen < value && !__atomic_compare_exchange_n(place, &seen, value, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {}
}
KERNEL(k) {
  SHARED ulong sums[4];
  uint x = in[ID];
  if (LX < 4) sums[LX] = 0;
  BARRIER;
  EACH(add, &sums[x % 4], (ulong)x << 9);
  EACH(xor, &out[x % 8], x);
  EACH(sub, &out[8], x);
  EACH(or, &out[9 + x % 4], 1u << x / 4 % 32);
  raise((global int *)&out[16 + x % 4], x);
  BARRIER;
  if (LX < 4) EACH(add, (global ulong *)&out[32] + LX, sums[LX]);
  out[ID + 256] = __atomic_exchange_n(&out[ID + 512], x, __ATOMIC_RELAXED);
}

#elif defined(RANGES)
// A buffer resource over n words: the rest reads as 0, and cannot be written.
#ifdef __AMDGCN__
#define RESOURCE(words) __builtin_amdgcn_make_buffer_rsrc(words, 0, 4 * n, FLAGS)
#define LOAD(words, at) __builtin_amdgcn_raw_buffer_load_b32(RESOURCE(words), 4 * (at), 0, 0)
#define STORE(words, at, value) __builtin_amdgcn_raw_buffer_store_b32(value, RESOURCE(words), 4 * (at), 0, 0)
#else
#define LOAD(words, at) ((at) < n ? words[at] : 0)
#define STORE(words, at, value) if ((at) < n) words[at] = (value)
#endif
KERNEL(k) { STORE(out, ID, LOAD(in, in[ID] % 200) + LOAD(in, ID + 20)); }

#elif defined(SHUFFLES)
#define LANE (LX % WAVE)
#ifdef __AMDGCN__
#define SHIFTED(value, old) __builtin_amdgcn_update_dpp(old, value, 0x113, 15, 15, false)
#define SWAPPED(value) __builtin_amdgcn_ds_swizzle(value, 0x1f | 9 << 10)
#define PUSHED(value) __builtin_amdgcn_ds_permute((LANE ^ 21) * 4, value)
#define TOTAL(value) __builtin_amdgcn_wave_reduce_max_u32(value, 0)
#else
static uint SHIFTED(uint value, uint old) {
  uint below = FROM_LANE(value, (LANE - 3) % WAVE);
  return LANE % 16 < 3 ? old : below;
}
#define SWAPPED(value) FROM_LANE(value, LANE ^ 9)
#define PUSHED(value) FROM_LANE(value, LANE ^ 21)
static uint TOTAL(uint value) {
  uint most = 0;
  for (uint lane = 0; lane < WAVE; lane++) {
    uint other = FROM_LANE(value, lane);
    most = other > most ? other : most;
  }
  return most;
}
#endif
KERNEL(k) {
  uint x = in[ID];
  out[ID] = SHIFTED(x, n) + x;
  out[ID + 256] = SWAPPED(x);
  out[ID + 512] = PUSHED(x);
  out[ID + 768] = TOTAL(x);
}
#endif
