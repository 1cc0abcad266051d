// One integer loop, as a GPU kernel and as a scalar C program that prints the same results.

static unsigned mixed(unsigned x, unsigned rounds) {
  unsigned sum = 0;
  for (unsigned i = 0; i < rounds; i++) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    sum += x * 2654435761u + (x < sum ? i : 7);
  }
  return sum;
}

#ifdef __AMDGCN__
kernel void k(global unsigned *out, unsigned rounds) {
  unsigned id = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();
  out[id] = mixed(id + 1, rounds);
}
#else
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
  if (count != 3) return 2;
  unsigned items = atoi(arguments[1]), rounds = atoi(arguments[2]);
  for (unsigned id = 0; id < items; id++) {
    unsigned sum = mixed(id + 1, rounds);
    fwrite(&sum, sizeof sum, 1, stdout);
  }
}
#endif
