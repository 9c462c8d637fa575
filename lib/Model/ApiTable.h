// Looks up what a call does to memory.

#ifndef MEMSPACE_MODEL_APITABLE_H
#define MEMSPACE_MODEL_APITABLE_H

#include "Model/Declarations.h"
#include "Model/Effect.h"
#include "Model/Names.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace memspace::model {

/// The largest model file. Its macros may add as much again.
constexpr size_t MaxModelBytes = 1 << 20;

struct ParameterShape {
  llvm::StringRef Name;
  bool IsPointer = false; ///< A raw pointer; not a reference, and not a class.
  bool PointsToConst = false;
  bool PointsToPointer = false;
};

/// A function as a file declares it.
struct Signature {
  enum PolicyType : uint8_t { NoPolicy, OnHost, OnDevice, OnDeviceNoSync };
  /// Qualified, without template arguments or inline namespaces: `cudaMemcpy_ptds`, `std::free`,
  /// `thrust::sort`, `cub::DeviceReduce::Sum`, `operator new[]`.
  llvm::StringRef Name;
  llvm::ArrayRef<ParameterShape> Parameters;
  /// Where a Thrust or standard algorithm runs, as its policy and iterator types decide.
  PolicyType Policy = NoPolicy;
  /// Those of the function or of its class, as in "float, 2".
  llvm::StringRef TemplateArguments = {};
  /// Its header is missing, so the parameters are one call's arguments, and have no names.
  bool IsUndeclared = false;
};

/// The built-in table's row for a function. Safe to call from any thread.
std::optional<CallModel> lookUpCall(const Signature &Callee);

/// The same for a GPU call of which only the name is known, as in text that was not compiled. Of
/// overloads it takes the first. The slots of a library call or an algorithm are not to be trusted.
std::optional<CallModel> lookUpName(llvm::StringRef Name);

/// An argument that <memspace/runtime.hpp> takes as a typed pointer, or as the address of one.
struct TypedArgument {
  unsigned Index = 0;
  llvm::SmallVector<Space, 4> Spaces; ///< Empty if any will do.
};

/// Empty if the function has no typed overload.
llvm::ArrayRef<TypedArgument> typedArguments(llvm::StringRef Function);

/// Whether this function of the system's blocks until another thread has done something.
bool waitsForThread(llvm::StringRef Name);

/// Whether this function of the system's installs a signal handler.
bool installsHandler(llvm::StringRef Name);

/// Parses one function's effects, as an annotation gives them. If the names of its parameters are
/// given, a slot may use one in place of a number, and a number beyond them is an error.
llvm::Expected<CallModel> parseEffects(llvm::StringRef Text,
                                       llvm::ArrayRef<llvm::StringRef> Parameters = {});

/// The text that parseEffects turns into this model.
std::string printEffects(const CallModel &Model);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_APITABLE_H
