// An owner that can be copied.
#ifndef MEMSPACE_SHARED_BUFFER_HPP
#define MEMSPACE_SHARED_BUFFER_HPP

#include <memspace/buffer.hpp>

#include <memory>

MEMSPACE_BEGIN_NAMESPACE

template <class T>
using shared_device_buffer = shared_buffer<T, device_space>;

/// Shares a buffer among its copies, and has that buffer's views and copies. `T` may be const.
///
/// The last copy frees the memory, from any thread. Since holders may have used any stream, it
/// first waits for the whole context, and frees stream-ordered memory without its stream.
template <class T, class Space>
class shared_buffer : public contiguous_owner<shared_buffer<T, Space>, T, Space> {
  using base = contiguous_owner<shared_buffer, T, Space>;
  using buffer = basic_buffer<std::remove_const_t<T>, Space>;

  template <class, class>
  friend class shared_buffer;

public:
  shared_buffer() noexcept = default;
  shared_buffer(buffer &&memory)
      : base(home_of(memory)), shared_(std::make_shared<buffer>(std::move(memory))) {
    this->view_ = shared_->span();
    shared_->home_.ordered = false;
    shared_->home_.stream = nullptr;
  }
  /// To const elements.
  template <class U, detail::when<std::is_same_v<const U, T> && !std::is_same_v<U, T>> = 0>
  shared_buffer(const shared_buffer<U, Space> &other) noexcept
      : base(other.home_), shared_(other.shared_) {
    this->view_ = other.view_;
  }
  shared_buffer(const shared_buffer &other) noexcept : base(other.home_), shared_(other.shared_) {
    this->view_ = other.view_;
  }
  shared_buffer(shared_buffer &&other) noexcept
      : base(other.home_), shared_(std::move(other.shared_)) {
    this->view_ = other.view_;
    other.view_ = {};
  }
  shared_buffer &operator=(shared_buffer other) noexcept {
    this->home_ = other.home_;
    this->view_ = other.view_;
    shared_ = std::move(other.shared_);
    return *this;
  }
  ~shared_buffer() = default;

  /// How many copies there are.
  long use_count() const noexcept { return shared_.use_count(); }
  /// Lets go of the memory, and leaves this copy empty.
  void reset() noexcept { *this = shared_buffer(); }

private:
  std::shared_ptr<buffer> shared_;
};

template <class T, class Space>
shared_buffer(basic_buffer<T, Space> &&) -> shared_buffer<T, Space>;

MEMSPACE_END_NAMESPACE

#endif
