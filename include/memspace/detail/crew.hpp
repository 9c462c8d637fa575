// Threads that sleep until their owner asks for help.
#ifndef MEMSPACE_DETAIL_CREW_HPP
#define MEMSPACE_DETAIL_CREW_HPP

#include <memspace/detail/config.hpp>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

MEMSPACE_BEGIN_NAMESPACE
namespace detail {

/// Paces a polling loop. Waking from sleep takes longer than a chunk's transfer, so it sleeps only
/// once the wait has become much longer than that.
class backoff {
public:
  void reset() noexcept { waiting_ = false; }

  void pause() noexcept {
    const auto now = std::chrono::steady_clock::now();
    if (!waiting_)
      since_ = now;
    waiting_ = true;
    if (now - since_ < std::chrono::milliseconds(2))
      std::this_thread::yield();
    else
      std::this_thread::sleep_for(std::chrono::microseconds(100));
  }

private:
  std::chrono::steady_clock::time_point since_;
  bool waiting_ = false;
};

/// Helpers for one task at a time. A helper may wake too late to take part, so the owner must be
/// able to finish the task alone.
class crew {
public:
  /// Starts as many of `size` threads as the system allows.
  explicit crew(unsigned size) {
    threads_.reserve(size);
#ifdef __cpp_exceptions
    try {
#endif
      while (threads_.size() < size)
        threads_.emplace_back([this] { serve(); });
#ifdef __cpp_exceptions
    } catch (const std::exception &) { // NOLINT(bugprone-empty-catch): fewer are only slower.
    }
#endif
  }
  crew(const crew &) = delete;
  crew &operator=(const crew &) = delete;
  ~crew() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wanted_.notify_all();
    for (std::thread &thread : threads_)
      thread.join();
  }

  unsigned size() const noexcept { return static_cast<unsigned>(threads_.size()); }

  /// Lets up to `helpers` threads call `task.help()`, and returns at once.
  template <class Task>
  void start(Task &task, unsigned helpers) noexcept {
    {
      const std::lock_guard lock(mutex_);
      task_ = &task;
      help_ = [](void *erased) { static_cast<Task *>(erased)->help(); };
      vacancies_ = helpers;
    }
    wanted_.notify_one();
  }

  /// Returns when no thread is in the task, and none will enter it.
  void finish() noexcept {
    {
      const std::lock_guard lock(mutex_);
      vacancies_ = 0;
    }
    for (backoff idle; busy_.load(std::memory_order_acquire) != 0;)
      idle.pause();
  }

private:
  void serve() noexcept {
    for (;;) {
      std::unique_lock lock(mutex_);
      wanted_.wait(lock, [this] { return closing_ || vacancies_ != 0; });
      if (closing_)
        return;
      const unsigned others = --vacancies_;
      busy_.fetch_add(1, std::memory_order_relaxed);
      lock.unlock();
      // Waking a thread costs microseconds, which the helpers spend so that the owner need not.
      if (others != 0)
        wanted_.notify_all();
      help_(task_);
      busy_.fetch_sub(1, std::memory_order_release);
    }
  }

  std::mutex mutex_;
  std::condition_variable wanted_;
  void *task_ = nullptr;
  void (*help_)(void *) = nullptr;
  unsigned vacancies_ = 0;
  bool closing_ = false;
  std::atomic<unsigned> busy_{0};
  std::vector<std::thread> threads_;
};

} // namespace detail
MEMSPACE_END_NAMESPACE

#endif
