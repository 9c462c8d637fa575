// The routes and the reader for OpenCL.
#include "Device.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <memspace/opencl/opencl.hpp>

#include <algorithm>
#include <type_traits>

namespace ocl = memspace::opencl;

namespace memspace::bandwidth {

/// The same kernels as in CudaDevice.cu, which explains them.
static constexpr const char *KernelSource = R"(
kernel void writePattern(global uint *Data, ulong Count, uint Seed) {
  for (ulong I = get_global_id(0); I < Count; I += get_global_size(0))
    Data[I] = (uint)I * STEP + Seed;
}

kernel void readPattern(global const uint *Data, ulong Count, uint Passes, uint Seed,
                        global uint *Verdicts) {
  const ulong Shift = Count / Passes / 32 * 32;
  uint Differences = 0;
  for (uint Pass = 0; Pass < Passes; ++Pass) {
    for (ulong I = get_global_id(0); I < Count; I += get_global_size(0)) {
      ulong At = I + Pass * Shift;
      At -= At < Count ? 0 : Count;
      Differences |= Data[At] ^ ((uint)At * STEP + Seed);
    }
  }
  Verdicts[get_global_id(0)] = Seed ^ Differences;
})";

template <class Handle>
using Owner = std::unique_ptr<std::remove_pointer_t<Handle>, cl_int (*)(Handle)>;

/// Calls one of OpenCL's constructors, whose last parameter receives the status.
template <class Handle, class Function, class... Args>
static Owner<Handle> create(const char *Call, cl_int (*Release)(Handle), Function Make,
                            Args... Arguments) {
  cl_int Code = CL_SUCCESS;
  Owner<Handle> Made(Make(Arguments..., &Code), Release);
  ocl::check(Code, Call);
  return Made;
}

template <class Value>
static Value deviceInfo(cl_device_id Id, cl_device_info Name) {
  Value Found{};
  ocl::check(clGetDeviceInfo(Id, Name, sizeof Found, &Found, nullptr), "clGetDeviceInfo");
  return Found;
}

static std::string deviceText(cl_device_id Id, cl_device_info Name) {
  std::size_t Size = 0;
  ocl::check(clGetDeviceInfo(Id, Name, 0, nullptr, &Size), "clGetDeviceInfo");
  std::vector<char> Text(Size + 1);
  ocl::check(clGetDeviceInfo(Id, Name, Size, Text.data(), nullptr), "clGetDeviceInfo");
  return Text.data();
}

static Owner<cl_program> buildKernels(cl_context Context) {
  const char *Source = KernelSource;
  auto Program = create("clCreateProgramWithSource", clReleaseProgram, clCreateProgramWithSource,
                        Context, 1U, &Source, nullptr);
  const std::string Flags = "-DSTEP=" + std::to_string(PatternStep) + "U";
  ocl::check(clBuildProgram(Program.get(), 0, nullptr, Flags.c_str(), nullptr, nullptr),
             "clBuildProgram");
  return Program;
}

namespace {

/// The device's end of every route.
class Workspace {
public:
  explicit Workspace(cl_device_id Id)
      : Context(create("clCreateContext", clReleaseContext, clCreateContext, nullptr, 1U, &Id,
                       nullptr, nullptr)),
        Queue(create("clCreateCommandQueue", clReleaseCommandQueue, clCreateCommandQueue,
                     Context.get(), Id, cl_command_queue_properties{0})),
        Program(buildKernels(Context.get())), Write(kernel("writePattern")),
        Read(kernel("readPattern")),
        GroupSize(
            std::min<std::size_t>(256, deviceInfo<std::size_t>(Id, CL_DEVICE_MAX_WORK_GROUP_SIZE))),
        MaxGroups(std::size_t{8} * deviceInfo<cl_uint>(Id, CL_DEVICE_MAX_COMPUTE_UNITS)) {}

  void resize(std::size_t Count) {
    Memory = {};
    Memory = ocl::device_buffer<Word>::uninitialized(Queue.get(), Count);
    const std::size_t Groups = std::min(MaxGroups, (Count + GroupSize - 1) / GroupSize);
    Verdicts = ocl::device_buffer<Word>::zeros(Queue.get(), Groups * GroupSize);
    // Some drivers allocate on first use.
    write(0);
  }

  ocl::device_buffer<Word> &memory() { return Memory; }
  ocl::pinned_buffer<Word> allocatePinned() const {
    return ocl::pinned_buffer<Word>::uninitialized(Queue.get(), Memory.size());
  }

  void write(Word Seed) { run(Write.get(), Memory, cl_ulong{Memory.size()}, Seed); }

  template <class Buffer>
  void read(const Buffer &Input, cl_uint Passes, Word Seed) {
    run(Read.get(), Input, cl_ulong{Input.size()}, Passes, Seed, Verdicts);
  }

  bool wasRight(Word Seed) const { return Verdicts.to_vector() == Words(Verdicts.size(), Seed); }

private:
  Owner<cl_kernel> kernel(const char *Name) const {
    return create("clCreateKernel", clReleaseKernel, clCreateKernel, Program.get(), Name);
  }

  template <class... Args>
  void run(cl_kernel Kernel, Args &&...Arguments) {
    ocl::launch(Queue.get(), Kernel, {Verdicts.size(), GroupSize},
                std::forward<Args>(Arguments)...);
    ocl::check(clFinish(Queue.get()), "clFinish");
  }

  Owner<cl_context> Context;
  Owner<cl_command_queue> Queue;
  Owner<cl_program> Program;
  Owner<cl_kernel> Write, Read;
  std::size_t GroupSize, MaxGroups;
  ocl::device_buffer<Word> Memory, Verdicts;
};

/// Reads and writes the buffer straight from pageable memory.
class DirectRoute : public Route {
public:
  DirectRoute(Workspace &Far, Words &Data) : Far(Far), Data(Data) {}

  void upload() override { Far.memory().copy_from(Data); }
  void download() override { Far.memory().copy_to(Data); }
  void writeOnDevice(Word Seed) final { Far.write(Seed); }
  bool isRightOnDevice(Word Seed) final {
    Far.read(Far.memory(), 1, Seed);
    return Far.wasRight(Seed);
  }

protected:
  Workspace &Far;
  Words &Data;
};

/// Reads and writes the buffer from a pinned one that stays mapped.
class PinnedRoute final : public DirectRoute {
public:
  using DirectRoute::DirectRoute;

  void fill() override { Staging.copy_from(Data); }
  void upload() override { Far.memory().copy_from(Staging); }
  void download() override { Far.memory().copy_to(Staging); }
  void drain() override { Staging.copy_to(Data); }

private:
  ocl::read_write_mapping<Word> Staging = Far.allocatePinned().map_read_write();
};

/// Maps the device buffer itself. A driver that must move the data does so when a write mapping
/// ends and when a read mapping begins.
class MappedRoute final : public DirectRoute {
public:
  using DirectRoute::DirectRoute;

  void fill() override {
    Out = Far.memory().map_write(ocl::discard);
    Out.copy_from(Data);
  }
  void upload() override { Out.unmap(); }
  void download() override { In = Far.memory().map_read(); }
  void drain() override {
    In.copy_to(Data);
    In.unmap();
  }

private:
  ocl::write_mapping<Word> Out;
  ocl::read_mapping<Word> In;
};

class OpenCLReader final : public Reader {
public:
  explicit OpenCLReader(Workspace &Far)
      : Far(Far), Shared(Far.allocatePinned()), Staging(Far.allocatePinned().map_read_write()) {}

  void prepare(Placement Where, Word Seed) override {
    if (Where == Placement::Mapped) {
      Filling = Shared.map_write(ocl::discard);
      writePattern(Filling.view().unchecked_data(), Filling.size(), Seed);
    } else if (Where == Placement::Copied) {
      writePattern(Staging.data(), Staging.size(), Seed);
    } else {
      Far.write(Seed);
    }
  }

  void run(Placement Where, unsigned Passes, Word Seed) override {
    if (Where == Placement::Mapped) {
      // Timed, because a driver may copy the buffer to the device here.
      Filling.unmap();
      Far.read(Shared, Passes, Seed);
      return;
    }
    if (Where == Placement::Copied)
      Far.memory().copy_from_async(Staging).detach();
    Far.read(Far.memory(), Passes, Seed);
  }

  bool wasRight(Word Seed) override { return Far.wasRight(Seed); }

private:
  Workspace &Far;
  ocl::pinned_buffer<Word> Shared;
  ocl::write_mapping<Word> Filling;
  ocl::read_write_mapping<Word> Staging;
};

class OpenCLDevice final : public Device {
public:
  explicit OpenCLDevice(cl_device_id Id) : Id(Id), Far(Id) {}

  std::string name() const override { return deviceText(Id, CL_DEVICE_NAME); }
  std::string driver() const override {
    return "OpenCL driver " + deviceText(Id, CL_DRIVER_VERSION);
  }
  std::vector<Method> methods() const override {
    return {{"direct", ""}, {"pinned", ""}, {"mapped", ""}};
  }

  void resize(std::size_t Count) override {
    // Some drivers would grant it, and fail only when it is used.
    if (Count * sizeof(Word) > deviceInfo<cl_ulong>(Id, CL_DEVICE_MAX_MEM_ALLOC_SIZE))
      throw std::runtime_error("that is more than the device's largest buffer");
    Far.resize(Count);
  }
  std::unique_ptr<Route> makeRoute(const std::string &Method, Words &Data) override {
    if (Method == "pinned")
      return std::make_unique<PinnedRoute>(Far, Data);
    if (Method == "mapped")
      return std::make_unique<MappedRoute>(Far, Data);
    return std::make_unique<DirectRoute>(Far, Data);
  }
  std::unique_ptr<Reader> makeReader() override { return std::make_unique<OpenCLReader>(Far); }

private:
  cl_device_id Id;
  Workspace Far;
};

} // namespace

/// The devices of all platforms, GPUs first.
static std::vector<cl_device_id> listDevices() {
  cl_uint Count = 0;
  if (clGetPlatformIDs(0, nullptr, &Count) != CL_SUCCESS || Count == 0)
    throw NoDevice("no OpenCL driver is installed");
  std::vector<cl_platform_id> Platforms(Count);
  ocl::check(clGetPlatformIDs(Count, Platforms.data(), nullptr), "clGetPlatformIDs");
  std::vector<cl_device_id> Devices, Others;
  for (cl_platform_id Platform : Platforms) {
    if (clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &Count) != CL_SUCCESS)
      continue;
    std::vector<cl_device_id> Found(Count);
    ocl::check(clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, Count, Found.data(), nullptr),
               "clGetDeviceIDs");
    for (cl_device_id Id : Found) {
      const bool IsGpu = deviceInfo<cl_device_type>(Id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU;
      (IsGpu ? Devices : Others).push_back(Id);
    }
  }
  Devices.insert(Devices.end(), Others.begin(), Others.end());
  return Devices;
}

std::unique_ptr<Device> openOpenCLDevice(unsigned Index) {
  const std::vector<cl_device_id> Devices = listDevices();
  if (Index < Devices.size())
    return std::make_unique<OpenCLDevice>(Devices[Index]);
  std::vector<std::string> Names(Devices.size());
  std::transform(Devices.begin(), Devices.end(), Names.begin(),
                 [](cl_device_id Id) { return deviceText(Id, CL_DEVICE_NAME); });
  throw NoDevice(Index, Names);
}

} // namespace memspace::bandwidth
