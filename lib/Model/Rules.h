// Models for families of functions that are too large to list, made from a function's signature.

#ifndef MEMSPACE_MODEL_RULES_H
#define MEMSPACE_MODEL_RULES_H

#include "Model/ApiTable.h"

namespace memspace::model {

/// cuBLAS, cuFFT, cuSPARSE, cuSOLVER, CUB and NCCL, by the names of their parameters.
std::optional<CallModel> modelLibraryCall(const Signature &Callee);

/// The algorithms of the standard library and of Thrust.
std::optional<CallModel> modelAlgorithm(const Signature &Callee);

/// What those two say of a name alone: one use of device memory, through no known argument.
std::optional<CallModel> modelLibraryName(llvm::StringRef Name);
std::optional<CallModel> modelAlgorithmName(llvm::StringRef Name);

/// Any other call of a GPU API: it may keep or change all that it is given, and may wait.
std::optional<CallModel> modelOtherGpuCall(const Signature &Callee);

/// Whether the name is the prefix and then a capital, as `cudaFree` is but `cudart` is not.
inline bool hasApiPrefix(llvm::StringRef Name, llvm::StringRef Prefix) {
  return Name.consume_front(Prefix) && !Name.empty() && Name.front() >= 'A' && Name.front() <= 'Z';
}

inline CallModel modelByPattern(Api Owner) {
  CallModel Model;
  Model.Api = Owner;
  Model.IsGpuCall = Owner != Api::Host;
  Model.IsByPattern = true;
  return Model;
}

inline Slot argumentSlot(size_t Index) { return {Slot::Argument, static_cast<int64_t>(Index), 0}; }

inline Effect &addEffect(CallModel &Model, Verb Action, Slot Pointer = {}) {
  Effect &Added = Model.Effects.emplace_back();
  Added.Action = Action;
  Added.Pointer = Pointer;
  return Added;
}

inline Effect &addAccess(CallModel &Model, Slot Pointer, Side Where, Mode How) {
  Effect &Added = addEffect(Model, Verb::Access, Pointer);
  Added.Side = Where;
  Added.Mode = How;
  return Added;
}

} // namespace memspace::model

#endif // MEMSPACE_MODEL_RULES_H
