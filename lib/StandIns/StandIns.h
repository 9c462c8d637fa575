// Declares what a missing header would have, as the parser asks for it.

#ifndef MEMSPACE_STANDINS_STANDINS_H
#define MEMSPACE_STANDINS_STANDINS_H

#include "llvm/ADT/StringRef.h"
#include <functional>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace memspace::standins {

using TokenWatcher = std::function<void(const clang::Token &)>;

struct Hooks {
  /// Must become the preprocessor's token watcher. It passes every token on to Next.
  TokenWatcher OnToken;
  /// To be called once the file is parsed: see instantiateUnused.
  std::function<void()> InstantiateUnused;
  /// Whether stand-ins have stopped converting to other types: see limitConversions.
  std::function<bool()> RanOut;
};

/// From the first missing header on, or FromStart, each name in the user's code that nothing
/// declares gets an opaque declaration of the kind that its use implies, and is given to OnName.
/// Call this before the main file is entered.
Hooks supplyStandIns(clang::Preprocessor &PP, bool FromStart = false, TokenWatcher Next = {},
                     std::function<void(llvm::StringRef)> OnName = {});

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_STANDINS_H
