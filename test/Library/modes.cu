// Files that differ in default stream or exceptions each keep their own behaviour in one program.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: g++ %cxx_flags -std=c++17 -fno-exceptions -DCUDA_API_PER_THREAD_DEFAULT_STREAM -c other.cpp
// RUN: g++ %cxx_flags -std=c++17 -c main.cpp
// RUN: %nvcc other.o main.o -Xlinker --wrap=cudaMemset,--wrap=cudaMemset_ptds -o program
// RUN: ./program | FileCheck %s
// CHECK: legacy stream
// CHECK-NEXT: per-thread stream
// CHECK-NEXT: caught subspan
// CHECK-NEXT: caught {{checked|cudaPointerGetAttributes}}

// An owner or view cannot pass between them, and the linker says so.
// RUN: nm -C other.o | FileCheck %s --check-prefix=SYMBOL
// SYMBOL: T use(memspace::per_thread_stream_no_exceptions::basic_span<

//--- other.cpp
#include <memspace/memspace.hpp>
namespace ms = memspace;

void clear(ms::device_ptr<int> p) { cudaMemset(p, 0, 4); }
void use(ms::device_span<int> s) { (void)ms::device_ptr<int>::checked(s.subspan(1).data().get()); }

//--- main.cpp
#include <memspace/memspace.hpp>
namespace ms = memspace;

extern "C" int __wrap_cudaMemset(void *, int, size_t) { return std::puts("legacy stream"); }
extern "C" int __wrap_cudaMemset_ptds(void *, int, size_t) { return std::puts("per-thread stream"); }

void clear(ms::device_ptr<int> p);

template <class Action>
void report(Action action) try {
  action();
} catch (const ms::error &error) {
  std::printf("caught %s\n", error.call());
}

int main() {
  int local = 0;
  cudaMemset(ms::device_ptr<int>(), 0, 4);
  clear(nullptr);
  report([] { (void)ms::device_span<int>().subspan(1); });
  report([&] { (void)ms::device_ptr<int>::checked(&local); });
}
