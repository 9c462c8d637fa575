// What C++ does though the value is not needed or the code is not written.
// RUN: %verify %s
#include <cstddef>
#include <cuda_runtime.h>

#define OBTAIN float *d; cudaMalloc(&d, 16)

std::nullptr_t release(float *d) { cudaFree(d); return nullptr; }
void nullFromCall() { OBTAIN; d = release(d); }
void nullAfterComma() { OBTAIN; d = (cudaFree(d), nullptr); }

struct Log { static void flush() {} };
Log finish(float *d) { cudaFree(d); return {}; }
void objectOfStaticMethod() { OBTAIN; finish(d).flush(); }

struct Slot { float *data; };
void zeroedPointers() { float **all = new float *[4](); cudaFree(all[1]); delete[] all; }
void zeroedStructs() { Slot *all = new Slot[4](); cudaFree(all[1].data); delete[] all; }
void zeroedRest() { int n = 4; float **all = new float *[n]{nullptr}; cudaFree(all[1]); delete[] all; }
void unset() { float **all = new float *[4]; cudaFree(all[1]); delete[] all; } // expect: memspace-invalid-free

struct Owner {
  Owner() { cudaMalloc(&data, 16); }
  ~Owner() { cudaFree(data); }
  explicit operator bool() const { return true; }
  float *data;
};
void gotoPastTemporary(bool early) {
  {
    Owner owner;
    const Slot &slot = Slot{};
    if (early) goto done;
  }
done:;
}
void gotoOutOfCondition(bool early) {
  if (Owner owner{}) {
    if (early) goto done;
  }
done:;
}
void gotoWithinScope(bool early) {
  const Owner &owner = Owner();
  if (early) goto done;
done:
  cudaMemset(owner.data, 0, 16);
}
void gotoOutOfExpression(bool early, int &result) {
  result = ({ Owner owner; if (early) goto done; 1; });
done:;
}
