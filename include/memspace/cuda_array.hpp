// CUDA arrays: the opaque memory behind textures and surfaces.
#ifndef MEMSPACE_CUDA_ARRAY_HPP
#define MEMSPACE_CUDA_ARRAY_HPP

#include <memspace/buffer.hpp>

MEMSPACE_BEGIN_NAMESPACE

template <class T, int Rank, bool Layered>
class cuda_array;

template <class T>
using array_1d = cuda_array<T, 1, false>;
template <class T>
using array_2d = cuda_array<T, 2, false>;
template <class T>
using array_3d = cuda_array<T, 3, false>;
template <class T>
using layered_array_1d = cuda_array<T, 1, true>;
template <class T>
using layered_array_2d = cuda_array<T, 2, true>;

/// Exactly `Count` sizes in braces: the width first, and the number of layers last.
template <int Count>
struct array_shape {
  template <class... Sizes, detail::when<(std::is_integral_v<Sizes> && ...)> = 0>
  constexpr array_shape(Sizes... given) noexcept : sizes{static_cast<std::size_t>(given)...} {
    static_assert(sizeof...(Sizes) == Count, "give one size for each dimension, then the layers");
  }
  std::size_t sizes[3];
};

namespace detail {

/// CUDA's own format for `T`. A type that has none, such as double, is stored as unsigned words.
template <class T>
cudaChannelFormatDesc channel_format() noexcept {
  // The runtime's template does not know these, and a texture would read them as integers.
  if (is_one_of<T, __half, __half2>)
    return {16, std::is_same_v<T, __half2> ? 16 : 0, 0, 0, cudaChannelFormatKindFloat};
  const cudaChannelFormatDesc known = ::cudaCreateChannelDesc<T>();
  if (known.f != cudaChannelFormatKindNone)
    return known;
  constexpr int bits = 8 * sizeof(T);
  constexpr int upper = bits > 64 ? 32 : 0;
  return {bits > 32 ? 32 : bits, bits > 32 ? 32 : 0, upper, upper, cudaChannelFormatKindUnsigned};
}

} // namespace detail

/// A move-only owner of a cudaArray_t. It has no address: copy to and from it, and give `get()` to
/// a texture or surface. Linear memory on the other side of a copy holds it row by row.
template <class T, int Rank, bool Layered>
class cuda_array : public detail::handle_owner<cudaArray_t>,
                   public copy_operations<cuda_array<T, Rank, Layered>, T> {
  static_assert(is_bitwise_copyable<T>::value, "an array's elements must be trivially copyable");
  static_assert(!is_bitwise_copyable<T>::value || (sizeof(T) <= 16 && 16 % sizeof(T) == 0),
                "an array's elements must have 1, 2, 4, 8 or 16 bytes");
  static_assert(Rank >= 1 && Rank + Layered <= 3, "CUDA has no such array");

public:
  using element_type = T;
  using space_type = device_space;
  using value_type = T;
  using shape = array_shape<Rank + Layered>;
  static constexpr detail::layout layout = detail::layout::opaque;

  cuda_array() noexcept = default;
  cuda_array(cuda_array &&other) noexcept { *this = std::move(other); }
  cuda_array &operator=(cuda_array &&other) noexcept {
    extent_ = std::exchange(other.extent_, {});
    handle_owner::operator=(std::move(other));
    return *this;
  }
  cuda_array(const cuda_array &an_owner_is_moved_not_copied) = delete;
  cuda_array &operator=(const cuda_array &an_owner_is_moved_not_copied) = delete;
  ~cuda_array() = default;

  /// `flags` are those of cudaMalloc3DArray, such as cudaArraySurfaceLoadStore.
  [[nodiscard]] static cuda_array uninitialized(shape size, unsigned flags = 0,
                                                const memspace::context &where = {}) {
    // CUDA wants zero for a dimension that the array does not have.
    const cudaExtent extent{size.sizes[0], Rank > 1 ? size.sizes[1] : 0,
                            Layered ? size.sizes[Rank] : size.sizes[2]};
    std::size_t bytes = sizeof(T);
    for (int i = 0; i < Rank + Layered; ++i)
      bytes = detail::checked_product(bytes, size.sizes[i], "allocate");
    cuda_array made(where ? where : memspace::context::current(), extent);
    if (bytes != 0) {
      const detail::context_switch inside(detail::live_handle(where));
      const cudaChannelFormatDesc format = detail::channel_format<T>();
      cudaArray_t created = nullptr;
      check(
          ::cudaMalloc3DArray(&created, &format, extent, flags | (Layered ? cudaArrayLayered : 0)),
          "cudaMalloc3DArray");
      made.handle_ = created;
    }
    return made;
  }
  [[nodiscard]] static cuda_array zeros(shape size, unsigned flags = 0,
                                        const memspace::context &where = {}) {
    cuda_array made = uninitialized(size, flags, where);
    made.copy_from(device_buffer<T>::zeros(made.size(), made.context()));
    return made;
  }
  [[nodiscard]] static cuda_array filled(shape size, const T &value, unsigned flags = 0,
                                         const memspace::context &where = {}) {
    cuda_array made = uninitialized(size, flags, where);
    made.fill(value);
    return made;
  }
  /// A copy of `source`, which must have as many elements as `size`.
  template <class Source>
  [[nodiscard]] static cuda_array from(const Source &source, shape size, unsigned flags = 0,
                                       const memspace::context &where = {}) {
    static_assert(detail::copy_misuse<cuda_array &, const Source &>::allowed);
    cuda_array made = uninitialized(size, flags, where);
    detail::copy(made, source);
    return made;
  }
  /// Takes over an array that was created in `where`, after checking its kind and element size.
  [[nodiscard]] static cuda_array adopt(cudaArray_t raw, const memspace::context &where = {}) {
    cuda_array made(where ? where : memspace::context::current(), {});
    const detail::context_switch inside(detail::live_handle(where));
    cudaChannelFormatDesc format{};
    unsigned flags = 0;
    check(::cudaArrayGetInfo(&format, &made.extent_, &flags, raw), "cudaArrayGetInfo");
    detail::require(format.x + format.y + format.z + format.w == 8 * sizeof(T) &&
                        ((flags & cudaArrayLayered) != 0) == Layered &&
                        (made.extent_.height != 0) == (Rank > 1) &&
                        (made.extent_.depth != 0) == (Layered || Rank > 2),
                    "cuda_array::adopt", "the array has another element size or other dimensions");
    made.handle_ = raw;
    return made;
  }

  /// Gives up the array, which the caller must free, and leaves this one empty.
  [[nodiscard]] cudaArray_t release() noexcept {
    extent_ = {};
    return handle_owner::release();
  }

  // A dimension that the array does not have counts as 1.
  std::size_t width() const noexcept { return extent_.width; }
  std::size_t height() const noexcept { return Rank > 1 ? extent_.height : 1; }
  std::size_t depth() const noexcept { return Rank > 2 ? extent_.depth : 1; }
  std::size_t layers() const noexcept { return Layered ? extent_.depth : 1; }
  std::size_t size() const noexcept { return width() * height() * depth() * layers(); }
  bool empty() const noexcept { return size() == 0; }

  /// Sets every element, through a temporary device buffer of the same size.
  void fill(const T &value) {
    if (!empty())
      this->copy_from(device_buffer<T>::filled(size(), value, context()));
  }

private:
  cuda_array(const memspace::context &where, cudaExtent extent) noexcept
      : handle_owner(where, nullptr), extent_(extent) {}

  cudaExtent extent_{};
};

MEMSPACE_END_NAMESPACE

#endif
