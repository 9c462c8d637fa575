// A folder of results, each in a file named by the digest of what it was made from.
//
// An entry appears by a rename and carries a checksum, so no lock is needed: whatever a kill, a
// full disk or another run leaves behind is either a whole entry or a miss. Two caches merge by
// copying one over the other.

#ifndef MEMSPACE_AUDIT_CACHE_H
#define MEMSPACE_AUDIT_CACHE_H

#include "Support/Digest.h"
#include <optional>
#include <set>
#include <system_error>

namespace memspace::project {

class Cache {
public:
  /// With an empty Directory it holds nothing and writes nothing.
  explicit Cache(std::string Directory);

  /// memspace in the user's cache folder, or empty if there is none.
  static std::string defaultDirectory();

  bool isEnabled() const { return !Directory.empty(); }
  std::optional<std::string> load(Digest Key) const;
  void store(Digest Key, llvm::StringRef Contents);
  /// Removes the entries that were used longest ago until the rest fit, and returns how many of
  /// those this run had stored or used. It touches no file that it did not write.
  size_t trim(uint64_t MaxBytes) const;
  /// Why something could not be stored, if that happened.
  const std::string &writeFailure() const { return WriteFailure; }

private:
  /// It depends on the build of this program, whose entries no other build may read.
  std::string pathOf(Digest Key) const;
  std::error_code write(Digest Key, llvm::StringRef Contents) const;

  std::string Directory;
  std::string Build;
  mutable std::set<Digest> Used; ///< What this process has loaded or stored.
  std::string WriteFailure;
};

/// Compresses, if this LLVM can.
std::string pack(llvm::StringRef Bytes);
std::optional<std::string> unpack(llvm::StringRef Packed);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_CACHE_H
