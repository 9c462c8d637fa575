// Evaluates the condition of an #if without a preprocessor.

#ifndef MEMSPACE_AUDIT_CONFIGURATIONS_CONDITION_H
#define MEMSPACE_AUDIT_CONFIGURATIONS_CONDITION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace memspace::project {

/// Nothing stands for a value that is not known, as that of `__has_include(<a.h>)`.
using ConditionValue = std::optional<int64_t>;

struct MacroState {
  bool IsDefined = false;
  ConditionValue Value = 0;
};

ConditionValue evaluateCondition(llvm::ArrayRef<llvm::StringRef> Tokens,
                                 llvm::function_ref<MacroState(llvm::StringRef)> LookUp);

ConditionValue integerLiteral(llvm::StringRef Token);
bool isMacroName(llvm::StringRef Token);

} // namespace memspace::project

#endif // MEMSPACE_AUDIT_CONFIGURATIONS_CONDITION_H
