// What nvcc accepts, or once did, and Clang alone does not.
extern __device__ __device_builtin__ void __syncthreads(void);
#ifndef __CUDA_ARCH__
extern const dim3 blockDim;
extern const uint3 threadIdx;
#endif
namespace emulated {
extern uint3 threadIdx;
}

struct Lock {
  Lock(int *word);
  void acquire();
  void acquire(int tries);
  Lock &operator+=(int n);
  int operator()(int n);
  void print();
  int *word;
};
inline __device__ Lock::Lock(int *word) : word(word) {}
inline __device__ void Lock::acquire() { atomicCAS(word, 0, 1); }
inline __host__ __device__ void Lock::acquire(int tries) {}
inline __host__ __device__ Lock &Lock::operator+=(int n) { return *this; }
inline __device__ int Lock::operator()(int n) { return n; }
void Lock::print() { puts("free"); }

template <class T> struct Box {
  T get();
  __device__ void set(T);
  void set(T, T);
};
template <class U> void operator<<(Box<int> &, U) {}
template <class T> __device__ T Box<T>::get() { return T(); }
template <class T> __device__ void Box<T>::set(T) {}
template <class T> void Box<T>::set(T, T) { puts("host"); }

__global__ void fill(int *p) {
  Lock lock(p);
  lock.acquire();
  lock += lock(Box<int>().get());
  p[threadIdx.x + blockDim.x] = 0;
  __syncthreads();
}

__global__ void parent(int *p) {
  fill<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  cudaGetLastError();
}

#define LAUNCH(p)                                                                                  \
  fill<<<{1, 2},                                                                                   \
{3, 4}>>>(p)

bool numbers(float f, double d, Lock &lock, Box<int> &box) {
  lock.acquire(3);
  lock.print();
  box.set(1, 2);
  operator<< <Box<Box<int> > >(box, {});
  sincos(f, &f, &f);
  sincospi(d, &d, &d);
  auto wait = &cudaDeviceSynchronize;
  wait();
  return isfinite(f) && !isnan(d) && !isinf(f) && signbit(d) && sinpif(f) < erfcx(d) &&
         umin(1, 2) < llmax(3, 4) && emulated::threadIdx.x == 0;
}

unsigned release(int *p) { return cudaFree(p); }

int main() {
  int *a, *b;
  cudaMallocHost(&a, 4);
  cudaMallocHost(&b, 4);
  LAUNCH(a);
  fill << <dim3{1, 2}, {} >> > (a);
  fill<<<{2, 2,}, {1, 1, 1}, 0, 0>>>(a); cudaFree(a);
  fill<<<{release(b), 1}, 1>>>(nullptr);
}
