// Decides what becomes of a function from a system header. Small, plain parts of the standard
// library are lowered as they are written. Containers, whose real bodies would drown the facts in
// bookkeeping, get short made-up bodies. Everything else is left to the API table.

#ifndef MEMSPACE_FRONTEND_STDLIB_LIBRARY_H
#define MEMSPACE_FRONTEND_STDLIB_LIBRARY_H

#include <cstdint>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace memspace::frontend {

class FunctionLowering;

bool isInterpreted(const clang::FunctionDecl *Function, bool CalledByLibrary);
bool isModelled(const clang::FunctionDecl *Function);
/// Makes up the body. False if this overload has no model, which leaves it an unknown call.
bool lowerModel(FunctionLowering &Lowering, const clang::FunctionDecl *Function);
/// Whether the function moves elements that hold pointers, in a way that is not followed.
bool reordersPointers(const clang::FunctionDecl *Function);
/// Whether the function is the begin() of a map or a set.
bool beginsMap(const clang::FunctionDecl *Function);
/// Whether the function is an algorithm that returns a position in its first range.
bool findsInRange(const clang::FunctionDecl *Function);
/// Whether the function is a method of unique_ptr or shared_ptr, or of their parts.
bool belongsToSmartPointer(const clang::FunctionDecl *Function);
/// The ir::Function flags that say where and how an algorithm runs, or zero.
uint32_t policyFlags(const clang::FunctionDecl *Function);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_STDLIB_LIBRARY_H
