// A compact binary form for plain data. One function states the form of a type for both writing
// and reading:
//
//   template <typename Archive> void transfer(Archive &Bytes, Point &Value) {
//     auto &[X, Y] = Value; // Stops compiling when a member is added.
//     Bytes(X, Y);
//   }

#ifndef MEMSPACE_IR_ARCHIVE_H
#define MEMSPACE_IR_ARCHIVE_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace memspace {

template <typename T>
inline constexpr bool IsSequence = false;
template <typename T>
inline constexpr bool IsSequence<std::vector<T>> = true;
template <typename T, unsigned N>
inline constexpr bool IsSequence<llvm::SmallVector<T, N>> = true;

class ArchiveWriter {
public:
  template <typename... Types>
  void operator()(const Types &...Values) {
    (write(Values), ...);
  }
  std::string take() { return std::move(Bytes); }

private:
  void writeNumber(uint64_t Number) {
    for (; Number >= 0x80; Number >>= 7)
      Bytes += static_cast<char>(Number | 0x80);
    Bytes += static_cast<char>(Number);
  }

  void write(llvm::StringRef Text) {
    writeNumber(Text.size());
    Bytes += Text;
  }
  void write(const std::string &Text) { write(llvm::StringRef(Text)); }

  template <typename T>
  void write(const std::optional<T> &Value) {
    write(Value.has_value());
    if (Value)
      write(*Value);
  }

  template <typename T>
  void write(const T &Value) {
    if constexpr (std::is_enum_v<T> || std::is_unsigned_v<T>) {
      writeNumber(static_cast<uint64_t>(Value));
    } else if constexpr (std::is_integral_v<T>) {
      // The sign goes in the lowest bit, which keeps small negative numbers short.
      const auto Bits = static_cast<uint64_t>(Value);
      writeNumber(Value < 0 ? ~(Bits << 1) : Bits << 1);
    } else if constexpr (IsSequence<T>) {
      writeNumber(Value.size());
      for (const auto &Element : Value)
        write(Element);
    } else {
      transfer(*this, const_cast<T &>(Value));
    }
  }

  std::string Bytes;
};

/// Reads any bytes without harm. After the first fault it yields zeros, and succeeded() is false.
/// An enumeration may get any value of its underlying type.
class ArchiveReader {
public:
  explicit ArchiveReader(llvm::StringRef Bytes) : Rest(Bytes) {}

  template <typename... Types>
  void operator()(Types &...Values) {
    (read(Values), ...);
  }
  bool hasFailed() const { return Failed; }
  bool succeeded() const { return !Failed && Rest.empty(); }

private:
  uint64_t fail() {
    Failed = true;
    Rest = {};
    return 0;
  }

  uint64_t readNumber(uint64_t Max) {
    uint64_t Number = 0;
    for (unsigned Shift = 0; Shift < 64 && !Rest.empty(); Shift += 7) {
      const auto Byte = static_cast<uint8_t>(Rest.front());
      Rest = Rest.drop_front();
      Number |= static_cast<uint64_t>(Byte & 0x7F) << Shift;
      if (Byte < 0x80)
        return Number <= Max ? Number : fail();
    }
    return fail();
  }

  /// Each element takes a byte at least, so a damaged count cannot exhaust memory.
  size_t readCount() {
    const uint64_t Count = readNumber(UINT64_MAX);
    return Count <= Rest.size() ? Count : fail();
  }

  void read(std::string &Text) {
    const size_t Size = readCount();
    Text = Rest.take_front(Size).str();
    Rest = Rest.drop_front(Size);
  }

  template <typename T>
  void read(std::optional<T> &Value) {
    Value.reset();
    if (readNumber(1) != 0)
      read(Value.emplace());
  }

  template <typename T>
  void read(T &Value) {
    if constexpr (std::is_enum_v<T>) {
      Value = static_cast<T>(readNumber(std::numeric_limits<std::underlying_type_t<T>>::max()));
    } else if constexpr (std::is_unsigned_v<T>) {
      Value = static_cast<T>(readNumber(std::numeric_limits<T>::max()));
    } else if constexpr (std::is_integral_v<T>) {
      const uint64_t Bits = readNumber(std::numeric_limits<std::make_unsigned_t<T>>::max());
      Value = static_cast<T>((Bits & 1) != 0 ? ~(Bits >> 1) : Bits >> 1);
    } else if constexpr (IsSequence<T>) {
      Value.clear();
      size_t Count = readCount();
      // Most lists are short. A long count may be damage, so it reserves no more than this.
      Value.reserve(std::min<size_t>(Count, 64));
      for (; Count > 0 && !Failed; --Count)
        read(Value.emplace_back());
      if constexpr (std::is_same_v<T, std::vector<typename T::value_type>>)
        Value.shrink_to_fit();
    } else {
      transfer(*this, Value);
    }
  }

  llvm::StringRef Rest;
  bool Failed = false;
};

template <typename... Types>
std::string toBytes(const Types &...Values) {
  ArchiveWriter Writer;
  Writer(Values...);
  return Writer.take();
}

template <typename... Types>
[[nodiscard]] bool fromBytes(llvm::StringRef Bytes, Types &...Values) {
  ArchiveReader Reader(Bytes);
  Reader(Values...);
  return Reader.succeeded();
}

} // namespace memspace

#endif // MEMSPACE_IR_ARCHIVE_H
