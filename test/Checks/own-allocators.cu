// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%root/include
// The macros vanish under other compilers.
// RUN: %if cuda %{ %nvcc -Werror all-warnings -I%root/include -c %t/annotated.cu -o %t.o %}
// RUN: cc -Wall -Werror -I%root/include -fsyntax-only -x c %t/vendor.h

//--- vendor.h
#include <memspace/annotations.hpp>
#include <stdlib.h>
MEMSPACE_RETURNS_MEMORY(device, bytes, pool_put) void *pool_get(size_t bytes);
MEMSPACE_ALLOCATES(out, pinned, 1, cudaFreeHost) int staging_get(void **out, size_t bytes);
MEMSPACE_RELEASES(block, pool_put) void pool_put(void *block);
MEMSPACE_USES_ON_DEVICE(to) MEMSPACE_USES_ON_HOST(from) void upload(void *to, const void *from);
MEMSPACE_KEEPS(0) void adopt(void *block);

//--- annotated.cu
#include "vendor.h"
void wrongRelease() { cudaFree(pool_get(16)); } // expect: memspace-mismatched-free "pool_put"
void wrongPool() { void *h; if (staging_get(&h, 16) == 0) pool_put(h); } // expect: memspace-mismatched-free
void twice() { void *d = pool_get(16); pool_put(d); pool_put(d); } // expect: memspace-double-free
void onHost(void *to) { void *d = pool_get(16); upload(to, d); pool_put(d); } // expect: memspace-device-deref
void onDevice(const void *from) { char h[16]; upload(h, from); } // expect: memspace-host-kernel-arg
void lost(const void *from) { upload(pool_get(16), from); } // expect: memspace-leak
void kept() { adopt(pool_get(16)); }
void mayFail() { void *h; if (staging_get(&h, 16) != 0) return; cudaFreeHost(h); }

//--- .clang-tidy
CheckOptions:
  memspace.Functions: >
    vendor::Heap::get(this, bytes): allocate(to=result, space=device, family=vendor::Heap::put, bytes=bytes);
    vendor::Heap::put: release(pointer=1, family=vendor::Heap::put)

//--- declared.cu
namespace vendor { struct Heap { void *get(size_t); void put(void *); }; }
void wrongCall(vendor::Heap &heap) { free(heap.get(16)); } // expect: memspace-mismatched-free
void tooSmall(vendor::Heap &heap) { void *d = heap.get(16); cudaMemset(d, 0, 32); heap.put(d); } // expect: memspace-size-mismatch
