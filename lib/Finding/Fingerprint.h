// Names a finding in a way that outlasts edits around it.

#ifndef MEMSPACE_FINDING_FINGERPRINT_H
#define MEMSPACE_FINDING_FINGERPRINT_H

#include "Finding/Finding.h"
#include "Finding/SourceFiles.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace memspace {

inline constexpr size_t FingerprintLength = 32;

/// Gives each of the sorted faults a fingerprint of its own, in hexadecimal digits. It depends on
/// the check, the function, the pointer, the tokens of the faulty expression, how many such faults
/// precede it in its file, and that file's path from Root. Each gets its Trace.Identity too, which
/// depends on its route and on no path, and ends in a dash and its function's signature if that is
/// known. Baselines hold both, so a change here needs a new version.
void assignFingerprints(llvm::MutableArrayRef<Finding> Faults, llvm::StringRef Root,
                        SourceFiles &Sources);

/// The file within which a fault's identity is unique: that of the caller, for one in a helper.
inline const std::string &homeOf(const Finding &F) {
  return F.Trace.Call.File.empty() ? F.Where.File : F.Trace.Call.File;
}

/// The part of a fingerprint that stays the same when the function moves to another file.
inline llvm::StringRef faultIdentity(llvm::StringRef Fingerprint) {
  return Fingerprint.take_front(FingerprintLength / 2);
}

} // namespace memspace

#endif // MEMSPACE_FINDING_FINGERPRINT_H
