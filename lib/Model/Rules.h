// Models for families of functions that are too large to list, made from a function's signature.

#ifndef MEMSPACE_MODEL_RULES_H
#define MEMSPACE_MODEL_RULES_H

#include "Model/Library.h"

namespace memspace::model {

/// What the effects of a rule's step can name.
struct StepScope {
  llvm::ArrayRef<ParameterShape> Parameters;
  std::optional<int64_t> Current; ///< The parameter that `it` stands for.
  bool HasEveryName = false;      ///< For checking the text before any function is known.
};

/// As parseEffects, but a key whose parameter the function lacks is left out.
llvm::Expected<CallModel> parseStep(llvm::StringRef Text, const StepScope &Scope);

/// Whether the text has the form of a Prototype.
llvm::Error checkPrototype(llvm::StringRef Text);

/// Whether the function has a parameter for the first step that names some.
bool fitsRule(const Rule &Applied, const Signature &Callee);
CallModel applyRule(const Rule &Applied, Api Owner, const Signature &Callee);

std::optional<CallModel> modelAlgorithm(const AlgorithmTable &Table, const Signature &Callee);
bool isGpuAlgorithm(const AlgorithmTable &Table, llvm::StringRef Name);

inline CallModel modelByPattern(Api Owner) {
  CallModel Model;
  Model.Api = Owner;
  Model.IsGpuCall = Owner != Api::Host;
  Model.IsByPattern = true;
  return Model;
}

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
