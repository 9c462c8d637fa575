#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::model {

static bool isForFunction(const Step &Part, const Signature &Callee) {
  const auto Has = [&](const Patterns &Names) {
    return any_of(Callee.Parameters,
                  [&](const ParameterShape &Each) { return Names.matches(Each.Name); });
  };
  return Part.Functions.matches(Callee.Name) && (Part.With.empty() || Has(Part.With)) &&
         (Part.Without.empty() || !Has(Part.Without));
}

static bool isForParameter(const Step &Part, const ParameterShape &Parameter) {
  return Part.isForParameters() && Part.Parameters.matches(Parameter.Name) &&
         (Part.Type == Step::AnyType || Parameter.IsPointer) &&
         (Part.Type != Step::WritablePointer || !Parameter.PointsToConst) &&
         (Part.Type != Step::PlainPointer || !Parameter.PointsToPointer) &&
         (Part.Type != Step::PointerArray || Parameter.PointsToPointer);
}

bool fitsRule(const Rule &Applied, const Signature &Callee) {
  for (const Step &Part : Applied.Steps)
    if (!Part.Parameters.empty() && isForFunction(Part, Callee))
      return any_of(Callee.Parameters,
                    [&](const ParameterShape &Each) { return isForParameter(Part, Each); });
  return true;
}

CallModel applyRule(const Rule &Applied, Api Owner, const Signature &Callee) {
  CallModel Model = modelByPattern(Owner);
  const auto Add = [&](const Step &Part, std::optional<int64_t> Parameter) {
    const CallModel Parsed = cantFail(parseStep(Part.Effects, {Callee.Parameters, Parameter}));
    append_range(Model.Effects, Parsed.Effects);
    Model.ReturnsStatus |= Parsed.ReturnsStatus;
    Model.HasOnlyInputs |= Parsed.HasOnlyInputs;
    if (Parsed.StatusTo)
      Model.StatusTo = Parsed.StatusTo;
  };
  SmallVector<const Step *> Steps;
  for (const Step &Part : Applied.Steps)
    if (isForFunction(Part, Callee))
      Steps.push_back(&Part);
  const auto IsForParameters = [](const Step *Part) { return Part->isForParameters(); };
  const ArrayRef<const Step *> Before = ArrayRef(Steps).take_until(IsForParameters);
  for (const Step *Part : Before)
    Add(*Part, std::nullopt);
  for (const auto &[Index, Parameter] : enumerate(Callee.Parameters)) {
    bool IsTaken = false;
    for (const Step *Part : Steps)
      if (isForParameter(*Part, Parameter) && !(Part->ForOthers && IsTaken)) {
        Add(*Part, static_cast<int64_t>(Index));
        IsTaken = true;
      }
  }
  for (const Step *Part : drop_begin(Steps, Before.size()))
    if (!Part->isForParameters())
      Add(*Part, std::nullopt);
  return Model;
}

} // namespace memspace::model
