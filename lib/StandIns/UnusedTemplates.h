// Instantiates the templates with GPU operations that the file leaves unused.

#ifndef MEMSPACE_STANDINS_UNUSEDTEMPLATES_H
#define MEMSPACE_STANDINS_UNUSEDTEMPLATES_H

#include "clang/AST/Type.h"

namespace clang {
class Sema;
} // namespace clang

namespace memspace::standins {

/// An unused member is instantiated with its class's arguments. A template that has none gets
/// `float` for each type, or if that does not compile, what StandIn gives. Each instantiation that
/// compiles gets the RootAnnotation, and no error is reported.
void instantiateUnused(clang::Sema &Semantics, llvm::function_ref<clang::QualType()> StandIn);

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_UNUSEDTEMPLATES_H
