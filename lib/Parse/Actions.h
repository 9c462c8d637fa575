// What the parser adds to Clang's frontend.

#ifndef MEMSPACE_PARSE_ACTIONS_H
#define MEMSPACE_PARSE_ACTIONS_H

#include "Parse/ErrorCollector.h"

namespace memspace::project {

inline constexpr llvm::StringLiteral PrecompiledPath = "/memspace-builtin/prelude.pch";

/// Inner, made to go on past any error and to skip only the bodies that lowering does not need.
/// Fills in the Outcome's Ran.
std::unique_ptr<clang::FrontendAction> makeTolerant(std::unique_ptr<clang::FrontendAction> Inner,
                                                    ErrorCollector &Errors, ParseOutcome &Outcome,
                                                    PartSet Prelude, const ParseOptions &Options);

/// Writes a precompiled header to Bytes, unless there is an error.
std::unique_ptr<clang::FrontendAction> makePrecompileAction(std::string &Bytes);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_ACTIONS_H
