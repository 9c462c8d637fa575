// Buffers over the caller's memory: deleters, memory resources, and the shared owner.
#include "Support.h"

#include <memspace/resource.hpp>
#include <memspace/shared_buffer.hpp>

#include <memory_resource>
#include <string>

namespace {

using Ownership = RuntimeTest;
using Log = std::vector<std::string>;

ms::device_span<int> allocateInts(std::size_t Count) {
  return ms::device_buffer<int>::zeros(Count).release();
}

TEST_F(Ownership, ADeleterIsCalledOnceAfterQueuedWork) {
  const ms::stream Stream(cudaStreamNonBlocking);
  for (const bool Ordered : {false, true}) {
    int Calls = 0;
    const auto Deleter = [&, MoveOnly = std::make_unique<int>(1)](int *Raw) {
      EXPECT_TRUE(Stream.ready());
      EXPECT_EQ(cudaFree(Raw), cudaSuccess);
      Calls += *MoveOnly;
    };
    const auto Block = allocateInts(1 << 22);
    auto First = Ordered ? ms::device_buffer<int>::adopt(Block, std::ref(Deleter), Stream)
                         : ms::device_buffer<int>::adopt(Block, std::ref(Deleter));
    auto Second = ms::device_buffer<int>::adopt(allocateInts(1), cudaFree);
    Second = ms::device_buffer<int>(std::move(First));
    EXPECT_REFUSED(Second.release());
    Second.fill_async(7, Stream);
    EXPECT_EQ(Calls, 0);
    Second.resize(0);
    EXPECT_EQ(Calls, 1);
  }
}

/// What the resources below have in common.
struct Recorder {
  void *take(const char *Call, std::size_t Bytes, std::size_t Alignment) const {
    Calls->push_back(Call + (" " + std::to_string(Bytes)));
    EXPECT_EQ(Alignment, 256U);
    void *Raw = nullptr;
    ms::check(Managed ? cudaMallocManaged(&Raw, Bytes) : cudaMalloc(&Raw, Bytes), "allocate");
    return Raw;
  }
  void give(const char *Call, void *Raw, std::size_t Bytes, std::size_t Alignment) const {
    Calls->push_back(Call + (" " + std::to_string(Bytes)));
    EXPECT_EQ(Alignment, 256U);
    EXPECT_EQ(cudaFree(Raw), cudaSuccess);
  }
  bool operator==(const Recorder &Other) const { return Calls == Other.Calls; }

  Log *Calls;
  bool Managed = false;
};

// NOLINTBEGIN(readability-identifier-naming): CCCL's names.
using Size = std::size_t;
struct StreamFirst : Recorder {
  void *allocate_sync(Size N, Size A) { return take("allocate", N, A); }
  void deallocate_sync(void *P, Size N, Size A) { give("free", P, N, A); }
  void *allocate(ms::stream_ref, Size N, Size A) { return take("allocate on stream", N, A); }
  void deallocate(ms::stream_ref, void *P, Size N, Size A) { give("free on stream", P, N, A); }
};
struct StreamLast : Recorder {
  void *allocate(Size N, Size A) { return take("allocate", N, A); }
  void deallocate(void *P, Size N, Size A) { give("free", P, N, A); }
  void *allocate_async(Size N, Size A, ms::stream_ref) { return take("allocate on stream", N, A); }
  void deallocate_async(void *P, Size N, Size A, ms::stream_ref) {
    give("free on stream", P, N, A);
  }
};
// NOLINTEND(readability-identifier-naming)

template <class Resource>
void expectCalls() {
  Log Calls;
  const ms::stream Stream;
  {
    auto Plain = ms::device_buffer<int>::filled(1, 7, ms::from_resource(Resource{{&Calls}}));
    auto Ordered = [&] {
      const Resource ShortLived{{&Calls}};
      return ms::device_buffer<int>::from({1, 2}, ms::from_resource(ShortLived, Stream));
    }();
    Ordered.resize(3);
    EXPECT_TRUE(Plain == Ints{7} && Ordered == (Ints{1, 2, 0}));
  }
  EXPECT_EQ(Calls, (Log{"allocate 4", "allocate on stream 8", "allocate on stream 12",
                        "free on stream 8", "free on stream 12", "free 4"}));
}

TEST_F(Ownership, AResourceOfEitherSpellingAllocatesAndFrees) {
  expectCalls<StreamFirst>();
  expectCalls<StreamLast>();
}

TEST_F(Ownership, AResourceMustGiveTheBuffersSpace) {
  Log Calls;
  StreamFirst Device{{&Calls}}, Managed{{&Calls, true}};
  EXPECT_REFUSED(ms::pinned_buffer<int>::zeros(1, ms::from_resource(Device)));
  EXPECT_EQ(Calls, (Log{"allocate 4", "free 4"}));
  EXPECT_REFUSED(
      ms::device_buffer<int>::zeros(1, ms::from_resource(std::pmr::new_delete_resource())));
  EXPECT_EQ(ms::device_buffer<int>::filled(1, 3, ms::from_resource(&Managed)), Ints{3});
}

TEST_F(Ownership, AResourceThatDiffersFromItsCopyIsNotCopied) {
  struct Arena {
    void *allocate(Size Bytes, Size) { return Start + std::exchange(Used, Used + Bytes); }
    void deallocate(void *, Size, Size) {}
    bool operator==(const Arena &Other) const { return this == &Other; }
    char *Start;
    Size Used = 0;
  };
  alignas(int) char Room[8];
  Arena Bump{Room};
  const auto First = ms::host_buffer<int>::filled(1, 1, ms::from_resource(Bump));
  const auto Second = ms::host_buffer<int>::filled(1, 2, ms::from_resource(Bump));
  EXPECT_EQ(Second.data() - First.data(), 1);
  EXPECT_REFUSED(ms::from_resource(Arena{Room}));
}

TEST_F(Ownership, TheLastCopyOfASharedBufferFreesIt) {
  Log Calls;
  ms::shared_device_buffer<const int> Last;
  {
    const ms::stream Stream(cudaStreamNonBlocking);
    ms::shared_buffer First =
        ms::device_buffer<int>::zeros(2, ms::from_resource(StreamFirst{{&Calls}}, Stream));
    auto Second = First;
    Second.fill_async(7, Stream);
    Last = Second;
    EXPECT_EQ(Last.use_count(), 3);
    EXPECT_EQ(Last, Ints(2, 7));
    const auto Third = std::move(Second);
    EXPECT_TRUE(Second.empty()); // NOLINT(bugprone-use-after-move)
  }
  EXPECT_EQ(Calls.size(), 1U);
  onNewThread([&] { Last.reset(); });
  EXPECT_EQ(Calls.back(), "free 8");
}

} // namespace
