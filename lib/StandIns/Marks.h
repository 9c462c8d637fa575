// How a stand-in is recognised in the AST.

#ifndef MEMSPACE_STANDINS_MARKS_H
#define MEMSPACE_STANDINS_MARKS_H

#include "llvm/ADT/StringRef.h"

namespace memspace::standins {

/// Holds the templates of Support.h.
inline constexpr llvm::StringLiteral SupportNamespace = "__memspace";
/// Starts the annotation of each stand-in, whose qualified name follows, and of their file's AST.
inline constexpr llvm::StringLiteral Annotation = "memspace-stand-in:";
/// Marks an instantiation that nothing calls, which is to be lowered all the same.
inline constexpr llvm::StringLiteral RootAnnotation = "memspace-root";
/// The stand-in that is called in place of an expression that has no type.
inline constexpr llvm::StringLiteral UnresolvedName = "(unresolved)";
/// The name of the type of every stand-in's value or result.
inline constexpr llvm::StringLiteral ResultName = "?";

} // namespace memspace::standins

#endif // MEMSPACE_STANDINS_MARKS_H
