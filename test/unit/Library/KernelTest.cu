// What needs a kernel, and so a GPU.
#include "Support.h"

#include <cuda_fp16.h>

#include <array>

namespace {

using Kernel = RuntimeTest;

__global__ void addPlain(const int *__restrict__ In, int *__restrict__ Out, int Amount) {
  Out[threadIdx.x] = In[threadIdx.x] + Amount;
}
__global__ void addPointers(ms::device_ptr<const int> In, ms::mapped_ptr<int> Out) {
  Out[threadIdx.x] = *(In + threadIdx.x) + 1;
}
__global__ void doubleTail(ms::device_span<int> Values) {
  for (int &Value : Values.subspan(1))
    Value *= 2;
}
template <class T>
__global__ void copyReadOnly(ms::readonly_span<T> In, T *Out) {
  for (const T Value : In.subspan(1))
    *Out++ = Value;
  *Out = In[0];
}
__global__ void number(ms::pitched_span<int> Image) {
  Image[threadIdx.y][threadIdx.x] = 10 * threadIdx.y + threadIdx.x;
}

struct Job {
  int Amount;
  ms::device_span<int> Values;
};
__global__ void runJob(Job Work) {
  extern __shared__ int Shared[];
  Shared[255] = Work.Amount;
  Work.Values.back() += Shared[255];
}

__global__ void fetch(cudaTextureObject_t Texture, int *Out) {
  *Out = tex2DLayered<int>(Texture, 1, 2, 3);
}
__global__ void fetchHalf(cudaTextureObject_t Texture, float *Out) {
  *Out = tex1D<float>(Texture, 1);
}
__global__ void linger() {
  for (const long long Start = clock64(); clock64() - Start < 200'000'000;) {
  }
}
__constant__ int Table[2];

TEST_F(Kernel, TakesPlainPointersFromEverySpaceThatItCanReach) {
  const auto Device = ms::device_buffer<int>::from({1, 2});
  auto Managed = ms::managed_buffer<int>::zeros(2);
  auto Mapped = ms::mapped_buffer<int>::zeros(2);
  auto Combined = ms::write_combined_buffer<int>::zeros(2);
  Ints Pageable(2);
  ms::registration Locked(Pageable);
  ms::launch(addPlain, {1, 2}, Device, Managed, 10);
  ms::launch(addPlain, {1, 2}, Managed.span(), Mapped.data(), 100);
  addPlain<<<1, 2>>>(ms::kernel_arg(Mapped), ms::kernel_arg(Combined), 1000);
  ms::launch(addPlain, {1, 2}, Combined, ms::map(Locked), 10000);
  Locked.wait();
  EXPECT_EQ(Pageable, (Ints{11111, 11112}));
}

TEST_F(Kernel, TakesTypedPointersSpansAndAggregates) {
  auto Device = ms::device_buffer<int>::from({1, 2, 3});
  auto Mapped = ms::mapped_buffer<int>::zeros(3);
  const ms::stream Stream;
  ms::launch(addPointers, {1, 3}, Device, Mapped);
  ms::launch(doubleTail, {1, 1}, Mapped);
  doubleTail<<<1, 1>>>(ms::kernel_arg(Mapped.last(2)));
  ms::launch(runJob, {1, 1, 1024, Stream}, Job{100, Mapped.device_side()});
  EXPECT_EQ(Mapped, (Ints{2, 6, 116}));
}

TEST_F(Kernel, TakesAManagedVector) {
  ms::managed_vector<int> Values{1, 2};
  ms::launch(addPlain, {1, 1}, std::as_const(Values), ms::device_side(Values).last(1), 4);
  doubleTail<<<1, 1>>>(ms::kernel_arg(Values));
  ms::stream_ref().wait();
  EXPECT_EQ(Values.back(), 10);
}

template <class T>
void expectRotated(T A, T B) {
  const auto In = ms::device_buffer<T>::from({A, B});
  auto Out = ms::device_buffer<T>::zeros(2);
  ms::launch(copyReadOnly<T>, {1, 1}, In, Out);
  EXPECT_EQ(Out.to_vector(), (std::vector{B, A}));
}

TEST_F(Kernel, ReadsAnyElementThroughAReadOnlySpan) {
  expectRotated(1.5, 2.5);
  expectRotated<std::array<short, 3>>({1, 2, 3}, {4, 5, 6});
}

template <class T>
__global__ void sumFours(ms::readonly_span<T> In, ms::device_span<T> Out) {
  const int4 Four = In.template as<int4>()[threadIdx.x];
  atomicAdd(Out.data(), Four.x + Four.y + Four.z + Four.w);
}
__global__ void gather(const int *const *Rows, ms::device_span<int> Out) {
  Out[threadIdx.x] = *Rows[threadIdx.x];
}
struct Parameters {
  ms::device_span<int> Values;
  int Amount;
};
__constant__ Parameters Constants{};
__global__ void addConstant() { Constants.Values[threadIdx.x] += Constants.Amount; }

TEST_F(Kernel, TakesDeducedSpansTablesAndConstants) {
  const auto In = ms::device_buffer<int>::from(countFrom(1, 8));
  auto Out = ms::device_buffer<int>::zeros(2);
  const ms::stream Stream;
  sumFours<<<1, 2, 0, Stream>>>(ms::kernel_arg(In), ms::kernel_arg(Out));
  EXPECT_EQ(Out.load(0), 36);
  const auto Rows = ms::device_buffer<ms::device_ptr<const int>>::from({In.data() + 4, In.data()});
  ms::launch(gather, {1, 2}, Rows, Out);
  const Parameters Chosen{Out, 10};
  ASSERT_EQ(cudaMemcpyToSymbol(Constants, &Chosen, sizeof Chosen), cudaSuccess);
  ms::launch(addConstant, {1, 2});
  EXPECT_EQ(Out, (Ints{15, 11}));
}

/// Reads back what other threads, and pointers derived from the same parameter, have written.
__global__ void mirror(ms::device_span<const int> In, ms::device_span<int> Scratch,
                       ms::mapped_ptr<int> Out, ms::pitched_span<int> Image) {
  ms::assume_restrict(In, Scratch, Out, Image);
  const unsigned Other = blockDim.x - 1 - threadIdx.x;
  const int Before = Scratch[Other];
  __syncthreads();
  *(Scratch.data() + threadIdx.x) = In[threadIdx.x];
  __syncthreads();
  Image[0][threadIdx.x] = Scratch[Other] - Before;
  __syncthreads();
  Out[threadIdx.x] = Image[0][Other];
}

TEST_F(Kernel, SeesItsOwnWritesThroughRestrictedParameters) {
  const auto In = ms::device_buffer<int>::from(countFrom(5, 256));
  auto Scratch = ms::device_buffer<int>::filled(256, 5);
  auto Out = ms::mapped_buffer<int>::zeros(256);
  auto Image = ms::pitched_buffer<int>::zeros(256, 1);
  ms::launch(mirror, {1, 256}, In, Scratch, Out, Image);
  EXPECT_EQ(Out, countFrom(0, 256));
}

TEST_F(Kernel, TakesPitchedMemory) {
  auto Image = ms::pitched_buffer<int>::zeros(2, 3);
  ms::launch(number, {1, {2, 3}}, Image);
  EXPECT_EQ(Image, (Ints{0, 1, 10, 11, 20, 21}));
}

struct Texture {
  explicit Texture(cudaArray_t Array) {
    cudaResourceDesc Resource{};
    Resource.resType = cudaResourceTypeArray;
    Resource.res.array.array = Array;
    const cudaTextureDesc Sampling{};
    EXPECT_EQ(cudaCreateTextureObject(&Handle, &Resource, &Sampling, nullptr), cudaSuccess);
  }
  ~Texture() { EXPECT_EQ(cudaDestroyTextureObject(Handle), cudaSuccess); }

  cudaTextureObject_t Handle = 0;
};

TEST_F(Kernel, ReadsAnArrayAsATexture) {
  const auto Layers = ms::layered_array_2d<int>::from(countFrom(0, 24), {2, 3, 4});
  const Texture Bound(Layers.get());
  auto Out = ms::device_buffer<int>::zeros(1);
  ms::launch(fetch, {1, 1}, Bound.Handle, Out);
  EXPECT_EQ(Out, Ints{23});
}

TEST_F(Kernel, ReadsAnArrayOfHalvesAsFloats) {
  const auto Halves = ms::array_1d<__half>::filled(4, __float2half(1.5F));
  auto Out = ms::device_buffer<float>::zeros(1);
  const Texture Bound(Halves.get());
  ms::launch(fetchHalf, {1, 1}, Bound.Handle, Out);
  EXPECT_EQ(Out, std::vector{1.5F});
}

TEST_F(Kernel, ALaunchThrowsItsOwnErrorAndNoEarlierOne) {
  auto Device = ms::device_buffer<int>::from({1, 2});
  EXPECT_THROW(ms::launch(doubleTail, {1, 5000}, Device), ms::error);
  EXPECT_EQ(cudaSetDevice(1000), cudaErrorInvalidDevice);
  ms::launch(doubleTail, {1, 1}, Device);
  ms::launch(doubleTail, {0, 1}, Device);
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  EXPECT_EQ(Device, (Ints{1, 4}));
}

TEST_F(Kernel, RunsInTheContextOfItsBufferFromAnyThread) {
  const ExtraContext Extra;
  auto Device = ms::device_buffer<int>::from({1, 2}, Extra.get());
  const ms::stream Stream(Extra.get());
  const auto Work = [&] {
    CUctx_st *const Before = currentContext();
    ms::launch(doubleTail, {1, 1}, Device);
    ms::launch(doubleTail, {1, 1, 0, Stream}, Device.span());
    EXPECT_EQ(currentContext(), Before);
  };
  Work();
  onNewThread(Work);
  EXPECT_EQ(Device, (Ints{1, 32}));
}

TEST_F(Kernel, ACopyBehindItIsPendingUntilWaitedFor) {
  const auto Device = ms::device_buffer<int>::filled(1, 5);
  auto Out = ms::pinned_buffer<int>::zeros(1);
  const ms::stream Stream;
  ms::launch(linger, {1, 1, 0, Stream});
  ms::pending_copy Pending = Out.copy_from_async(Device, Stream);
  // A tool may make launches block, so only this direction is certain.
  if (Pending.ready()) {
    EXPECT_EQ(Out[0], 5);
  }
  Pending.wait();
  EXPECT_EQ(Out[0], 5);
}

TEST_F(Kernel, LaunchesAndDetachedCopiesAreCapturedInAGraph) {
  auto Pinned = ms::pinned_buffer<int>::from({1, 2});
  const ms::stream Stream;
  cudaGraph_t Graph = nullptr;
  cudaGraphExec_t Runnable = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(Stream.get(), cudaStreamCaptureModeGlobal), cudaSuccess);
  {
    auto Device = ms::device_buffer<int>::uninitialized(2, Stream);
    Device.copy_from_async(Pinned, Stream).detach();
    Device.first(1).fill_async(3, Stream);
    ms::launch(doubleTail, {1, 1, 0, Stream}, Device);
    Device.copy_to_async(Pinned, Stream).detach();
  }
  ASSERT_EQ(cudaStreamEndCapture(Stream.get(), &Graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&Runnable, Graph, 0), cudaSuccess);
  for (int Turn = 0; Turn < 2; ++Turn)
    EXPECT_EQ(cudaGraphLaunch(Runnable, Stream.get()), cudaSuccess);
  EXPECT_EQ(Pinned, (Ints{3, 8}));
  EXPECT_EQ(cudaGraphExecDestroy(Runnable), cudaSuccess);
  EXPECT_EQ(cudaGraphDestroy(Graph), cudaSuccess);
}

TEST_F(Kernel, TheRuntimesSymbolAndPrefetchCallsTakeTypedPointers) {
  auto Pinned = ms::pinned_buffer<int>::from({1, 2});
  auto Managed = ms::managed_buffer<int>::zeros(2);
  ms::device_ptr<int> Symbol;
  EXPECT_EQ(cudaMemcpyToSymbolAsync(Table, Pinned.data(), 8), cudaSuccess);
  EXPECT_EQ(cudaGetSymbolAddress(&Symbol, Table), cudaSuccess);
  EXPECT_EQ(ms::device_span<int>(Symbol, 2).to_vector(), (Ints{1, 2}));
  EXPECT_EQ(cudaMemPrefetchAsync(Managed.data(), 8, 0), cudaSuccess);
  EXPECT_EQ(cudaMemcpyFromSymbol(Managed.data(), Table, 4, 4), cudaSuccess);
  EXPECT_EQ(cudaMemPrefetchAsync(Managed.data(), 8, cudaCpuDeviceId), cudaSuccess);
  EXPECT_EQ(Managed, (Ints{2, 0}));
}

} // namespace
