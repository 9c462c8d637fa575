// The hash that names contents in the cache.

#ifndef MEMSPACE_SUPPORT_DIGEST_H
#define MEMSPACE_SUPPORT_DIGEST_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <string>

namespace memspace::project {

struct Digest {
  uint64_t High = 0;
  uint64_t Low = 0;

  static Digest of(llvm::StringRef Bytes) {
    const llvm::XXH128_hash_t Hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Bytes));
    return {Hash.high64, Hash.low64};
  }
  std::string hex() const {
    return llvm::utohexstr(High, /*LowerCase=*/true, 16) +
           llvm::utohexstr(Low, /*LowerCase=*/true, 16);
  }
  template <typename Archive>
  friend void transfer(Archive &Bytes, Digest &Value) {
    Bytes(Value.High, Value.Low);
  }
  friend bool operator==(Digest A, Digest B) { return A.High == B.High && A.Low == B.Low; }
  friend bool operator!=(Digest A, Digest B) { return !(A == B); }
  friend bool operator<(Digest A, Digest B) {
    return A.High != B.High ? A.High < B.High : A.Low < B.Low;
  }
};

} // namespace memspace::project

#endif // MEMSPACE_SUPPORT_DIGEST_H
