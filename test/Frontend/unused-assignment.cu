// An unused template may be the first to need an implicit assignment, which copies with a builtin.
// RUN: not memspace audit --no-cache --cuda-path=none %s | FileCheck %s
struct Name { Name &operator=(const Name &); };
struct Record { Name name; int counts[8]; };

template <class T> void store(Record &to, const Record &from, T *) {
  to = from;
  T *block;
  cudaMallocHost(&block, sizeof(T));
  cudaFree(block); // CHECK: [[@LINE]]:{{.*}}[memspace-mismatched-free]
}
template <class T> struct Slot {
  T value; Name name; int counts[8];
  void reset(const Slot &to) { *this = to; cudaMemset(nullptr, 0, 0); }
};
