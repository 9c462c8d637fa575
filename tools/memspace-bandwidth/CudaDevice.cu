// The routes and the reader for CUDA.
#include "Device.h"

#include <memspace/memspace.hpp>
#include <memspace/staged.hpp>

#include <algorithm>
#include <cstring>

namespace memspace::bandwidth {

static __global__ void writePatternKernel(device_span<Word> Data, Word Seed) {
  const std::size_t Threads = std::size_t{gridDim.x} * blockDim.x;
  for (std::size_t I = (blockIdx.x * blockDim.x) + threadIdx.x; I < Data.size(); I += Threads)
    Data[I] = (static_cast<Word>(I) * PatternStep) + Seed;
}

/// A thread that found the pattern answers with the seed, which an earlier run cannot have left.
static __global__ void readPatternKernel(device_span<const Word> Data, unsigned Passes, Word Seed,
                                         device_span<Word> Verdicts) {
  // Each pass starts further on, as reuse in a real kernel comes from other threads. Otherwise a
  // thread would find its words in a register.
  const std::size_t Shift = Data.size() / Passes / 32 * 32;
  const std::size_t Thread = (blockIdx.x * blockDim.x) + threadIdx.x;
  Word Differences = 0;
  for (unsigned Pass = 0; Pass < Passes; ++Pass) {
    for (std::size_t I = Thread; I < Data.size(); I += Verdicts.size()) {
      std::size_t At = I + (Pass * Shift);
      At -= At < Data.size() ? 0 : Data.size();
      Differences |= Data[At] ^ ((static_cast<Word>(At) * PatternStep) + Seed);
    }
  }
  Verdicts[Thread] = Seed ^ Differences;
}

static int attribute(cudaDeviceAttr Name, int Index) {
  int Value = 0;
  check(cudaDeviceGetAttribute(&Value, Name, Index), "cudaDeviceGetAttribute");
  return Value;
}

static std::string nameOf(int Index) {
  cudaDeviceProp Properties{};
  check(cudaGetDeviceProperties(&Properties, Index), "cudaGetDeviceProperties");
  return Properties.name;
}

/// cudaMemcpy may return while the last of the data is still crossing the bus.
static void waitForDevice() { stream_ref().wait(); }

namespace {

/// The device's end of every route.
class Workspace {
public:
  explicit Workspace(int Index) : Index(Index) {}

  void resize(std::size_t Count) {
    Memory.reset();
    // Managed memory needs as much again. It would be granted regardless, and then be evicted.
    std::size_t Free = 0, Total = 0;
    check(cudaMemGetInfo(&Free, &Total), "cudaMemGetInfo");
    if (Count * sizeof(Word) > Free / 3)
      throw std::runtime_error("that is more than a third of the device's free memory");
    Memory = device_buffer<Word>::uninitialized(Count);
    const std::size_t MaxBlocks = std::size_t{8} * attribute(cudaDevAttrMultiProcessorCount, Index);
    Blocks = static_cast<unsigned>(std::min(MaxBlocks, (Count + BlockSize - 1) / BlockSize));
    Verdicts = device_buffer<Word>::zeros(std::size_t{Blocks} * BlockSize);
  }

  int index() const { return Index; }
  device_span<Word> memory() { return Memory; }

  void write(device_span<Word> Output, Word Seed) const {
    launch(writePatternKernel, {Blocks, BlockSize}, Output, Seed);
    waitForDevice();
  }

  void read(device_span<const Word> Input, unsigned Passes, Word Seed) {
    launch(readPatternKernel, {Blocks, BlockSize}, Input, Passes, Seed, Verdicts);
    waitForDevice();
  }

  bool wasRight(Word Seed) const { return Verdicts.to_vector() == Words(Verdicts.size(), Seed); }

private:
  static constexpr unsigned BlockSize = 256;
  int Index;
  unsigned Blocks = 0;
  device_buffer<Word> Memory, Verdicts;
};

class PageableRoute : public Route {
public:
  PageableRoute(Workspace &Far, Words &Data) : Far(Far), Data(Data) {}

  void upload() override {
    Far.memory().copy_from(Data);
    waitForDevice();
  }
  void download() override { Far.memory().copy_to(Data); }
  void writeOnDevice(Word Seed) final { Far.write(deviceEnd(), Seed); }
  bool isRightOnDevice(Word Seed) final {
    Far.read(deviceEnd(), 1, Seed);
    return Far.wasRight(Seed);
  }

protected:
  virtual device_span<Word> deviceEnd() { return Far.memory(); }
  std::size_t bytes() const { return Data.size() * sizeof(Word); }

  Workspace &Far;
  Words &Data;
};

/// The same calls, on a vector that is page-locked where it is.
class RegisteredRoute final : public PageableRoute {
public:
  using PageableRoute::PageableRoute;

private:
  registration<Word> Locked{Data};
};

class StagedRoute final : public PageableRoute {
public:
  using PageableRoute::PageableRoute;

  void upload() override {
    Copier.copy(Far.memory(), Data);
    waitForDevice();
  }
  void download() override { Copier.copy(Data, Far.memory()); }

private:
  staged_copier Copier;
};

/// Through a pinned or write-combined buffer as large as the vector.
template <class Buffer>
class BufferedRoute final : public PageableRoute {
public:
  using PageableRoute::PageableRoute;

  void fill() override { std::memcpy(Staging.data().get(), Data.data(), bytes()); }
  void upload() override {
    Far.memory().copy_from(Staging);
    waitForDevice();
  }
  void download() override { Far.memory().copy_to(Staging); }
  // The types refuse to read write-combined memory. This shows why.
  void drain() override { std::memcpy(Data.data(), Staging.data().get(), bytes()); }

private:
  Buffer Staging = Buffer::uninitialized(Data.size());
};

/// Managed memory is both ends. It is prefetched, which is much faster than faulting page by page.
class ManagedRoute final : public PageableRoute {
public:
  using PageableRoute::PageableRoute;

  void fill() override {
    prefetch(cudaCpuDeviceId);
    std::memcpy(Shared.data().get(), Data.data(), bytes());
  }
  void upload() override { prefetch(Far.index()); }
  void download() override { prefetch(cudaCpuDeviceId); }
  void drain() override { std::memcpy(Data.data(), Shared.data().get(), bytes()); }

private:
  device_span<Word> deviceEnd() override { return Shared.device_side(); }

  void prefetch(int To) {
    check(cudaMemPrefetchAsync(Shared.data(), bytes(), To), "cudaMemPrefetchAsync");
    waitForDevice();
  }

  managed_buffer<Word> Shared = managed_buffer<Word>::uninitialized(Data.size());
};

class CudaReader final : public Reader {
public:
  explicit CudaReader(Workspace &Far)
      : Far(Far), Input(mapped_buffer<Word>::uninitialized(Far.memory().size())) {}

  void prepare(Placement Where, Word Seed) override {
    if (Where == Placement::Resident)
      Far.write(Far.memory(), Seed);
    else
      writePattern(Input.data().get(), Input.size(), Seed);
  }

  void run(Placement Where, unsigned Passes, Word Seed) override {
    // The plain call: the event of a pending_copy would count against copying.
    if (Where == Placement::Copied)
      check(cudaMemcpyAsync(Far.memory().data(), Input.data().host_side(), Input.size_bytes(),
                            cudaMemcpyHostToDevice),
            "cudaMemcpyAsync");
    Far.read(Where == Placement::Mapped ? Input.device_side() : Far.memory(), Passes, Seed);
  }

  bool wasRight(Word Seed) override { return Far.wasRight(Seed); }

private:
  Workspace &Far;
  mapped_buffer<Word> Input;
};

class CudaDevice final : public Device {
public:
  explicit CudaDevice(int Index) : Far(Index) { check(cudaSetDevice(Index), "cudaSetDevice"); }

  std::string name() const override { return nameOf(Far.index()); }
  std::string driver() const override {
    int Version = 0;
    check(cudaDriverGetVersion(&Version), "cudaDriverGetVersion");
    return "CUDA " + std::to_string(Version / 1000) + '.' + std::to_string(Version % 1000 / 10);
  }
  std::vector<Method> methods() const override {
    const auto Needs = [&](cudaDeviceAttr Feature, const char *Otherwise) {
      return attribute(Feature, Far.index()) ? "" : Otherwise;
    };
    return {{"pageable", ""},
            {"pinned", ""},
            {"registered", Needs(cudaDevAttrHostRegisterSupported, "the device cannot register")},
            {"write-combined", ""},
            {"managed", Needs(cudaDevAttrConcurrentManagedAccess, "the device cannot prefetch")},
            {"staged", ""}};
  }

  void resize(std::size_t Count) override { Far.resize(Count); }
  std::unique_ptr<Route> makeRoute(const std::string &Method, Words &Data) override {
    if (Method == "pinned")
      return std::make_unique<BufferedRoute<pinned_buffer<Word>>>(Far, Data);
    if (Method == "registered")
      return std::make_unique<RegisteredRoute>(Far, Data);
    if (Method == "write-combined")
      return std::make_unique<BufferedRoute<write_combined_buffer<Word>>>(Far, Data);
    if (Method == "managed")
      return std::make_unique<ManagedRoute>(Far, Data);
    if (Method == "staged")
      return std::make_unique<StagedRoute>(Far, Data);
    return std::make_unique<PageableRoute>(Far, Data);
  }
  std::unique_ptr<Reader> makeReader() override { return std::make_unique<CudaReader>(Far); }

private:
  Workspace Far;
};

} // namespace

std::unique_ptr<Device> openCudaDevice(unsigned Index) {
  int Version = 0;
  if (cudaDriverGetVersion(&Version) == cudaSuccess && Version == 0)
    throw NoDevice("no NVIDIA driver is installed");
  int Count = 0;
  const cudaError_t Status = cudaGetDeviceCount(&Count);
  if (Status != cudaSuccess && Status != cudaErrorNoDevice)
    throw NoDevice(cudaGetErrorString(Status));
  if (static_cast<int>(Index) < Count)
    return std::make_unique<CudaDevice>(static_cast<int>(Index));
  std::vector<std::string> Names(Count);
  for (int Each = 0; Each < Count; ++Each)
    Names[Each] = nameOf(Each);
  throw NoDevice(Index, Names);
}

} // namespace memspace::bandwidth
