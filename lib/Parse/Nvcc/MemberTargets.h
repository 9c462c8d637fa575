// Lets a member function be declared with no execution space and defined with one, as nvcc does.

#ifndef MEMSPACE_PARSE_NVCC_MEMBERTARGETS_H
#define MEMSPACE_PARSE_NVCC_MEMBERTARGETS_H

#include "Parse/Parser.h"

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace memspace::project {

/// Clang takes such a definition for an overload that the class lacks. The consumer watches the
/// tokens of PP, and gives the declaration the definition's attributes before Clang compares them.
/// A preprocessor has room for one watcher, so this one passes the tokens on to Also.
std::unique_ptr<clang::ASTConsumer> matchMemberTargets(clang::Preprocessor &PP, TokenWatcher Also);

} // namespace memspace::project

#endif // MEMSPACE_PARSE_NVCC_MEMBERTARGETS_H
