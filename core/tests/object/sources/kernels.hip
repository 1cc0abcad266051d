// Just enough of the HIP runtime's interface to build without ROCm.
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, decltype(sizeof 0), void *);
#define KERNEL __attribute__((global))
#define LANE __builtin_amdgcn_workitem_id_x()

template <class T> KERNEL void fill(T *out, T value) { out[LANE] = value; }
template KERNEL void fill<float>(float *, float);

extern "C" KERNEL __attribute__((amdgpu_flat_work_group_size(1, 256))) void reverse(int *data) {
  __attribute__((shared)) int tile[256];
  tile[LANE] = data[LANE];
  __builtin_amdgcn_s_barrier();
  data[LANE] = tile[255 - LANE];
}

extern "C" KERNEL void gather(int *data, char step) {
  volatile int table[100];
  for (int i = 0; i < 100; i += step) table[i] = data[i];
  data[LANE] = table[data[LANE]];
}

// More live values than the 24 VGPRs that it may have.
extern "C" KERNEL __attribute__((amdgpu_num_vgpr(24))) void spill(volatile float *data) {
  float held[48];
#pragma unroll
  for (int i = 0; i < 48; i++) held[i] = data[i + LANE];
#pragma unroll
  for (int i = 0; i < 48; i++) data[i + LANE] = held[47 - i];
}
