#include "Model/ApiTable.h"
#include "Model/Library.h"
#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace memspace::model {
namespace {

using Libraries = SmallVector<const Library *>;

Libraries builtInFor(StringRef Function) {
  Libraries Result;
  for (const auto &[Index, Outline] : enumerate(builtInOutlines()))
    if (Outline->mayDeclare(Function))
      Result.push_back(&builtInLibrary(Index));
  return Result;
}

/// One function, as declared or by its name alone. Each way to find its model is a method.
struct Query {
  Signature Callee;
  bool HasParameters;

  bool fits(const Row &Each) const {
    return !HasParameters || splitPrototype(Each.Prototype).accepts(Callee.Parameters.size());
  }

  /// One use of device memory, through no known argument.
  static CallModel someUse(Api Owner) {
    CallModel Model = modelByPattern(Owner);
    addAccess(Model, {}, Side::Device, Mode::ReadWrite);
    return Model;
  }

  std::optional<CallModel> byName(const Library &In) const {
    if (const auto Found = In.RowsByName.find(Callee.Name); Found != In.RowsByName.end())
      for (const unsigned Index : Found->second)
        if (fits(In.Rows[Index]))
          return cantFail(In.Rows[Index].parse());
    return std::nullopt;
  }

  std::optional<CallModel> byPattern(const Library &In) const {
    for (const auto &[Names, Index] : In.RowsByPattern)
      if (Names.matches(Callee.Name) && fits(In.Rows[Index])) {
        CallModel Model = cantFail(In.Rows[Index].parse());
        Model.IsByPattern = true;
        return Model;
      }
    return std::nullopt;
  }

  std::optional<CallModel> byRule(const Library &In) const {
    for (const Rule &Each : In.Rules) {
      if (HasParameters && fitsRule(Each, Callee))
        return applyRule(Each, In.Api, Callee);
      if (!HasParameters && Each.Functions.matches(Callee.Name)) {
        if (!Each.WithoutData.empty() && Each.WithoutData.matches(Callee.Name))
          return std::nullopt;
        return someUse(In.Api);
      }
    }
    if (HasParameters)
      return modelAlgorithm(In.Algorithms, Callee);
    if (isGpuAlgorithm(In.Algorithms, Callee.Name))
      return someUse(In.Api);
    return std::nullopt;
  }

  std::optional<CallModel> byDefault(const Library &In) const {
    if (In.Unlisted.empty() || !In.Unlisted.matches(Callee.Name))
      return std::nullopt;
    const Api Kind = In.Api == Api::Declared ? Api::Library : In.Api;
    for (const Library *General : builtInFor(""))
      for (const auto &[Owner, Default] : General->Defaults)
        if (Owner == Kind) {
          CallModel Model = applyRule(Default, In.Api, Callee);
          Model.IsFallback = true;
          return Model;
        }
    return std::nullopt;
  }
};

std::optional<CallModel> lookUp(ArrayRef<const Library *> Candidates, const Query &Asked) {
  const StringRef Declared = Asked.Callee.Name;
  for (const auto Way : {&Query::byName, &Query::byPattern, &Query::byRule, &Query::byDefault})
    for (const Library *In : Candidates) {
      Query Plain = Asked;
      Plain.Callee.Name = In->rowName(Declared);
      if (std::optional<CallModel> Model = (Plain.*Way)(*In)) {
        Model->SuffixLength = Declared.end() - Plain.Callee.Name.end();
        return Model;
      }
    }
  return std::nullopt;
}

} // namespace

std::optional<CallModel> lookUpCall(const Signature &Callee) {
  return lookUp(builtInFor(Callee.Name), {Callee, /*HasParameters=*/true});
}

std::optional<CallModel> lookUpName(StringRef Name) {
  Libraries Candidates = builtInFor(Name);
  erase_if(Candidates, [](const Library *Each) { return Each->Api == Api::Host; });
  return lookUp(Candidates, {{Name, {}}, /*HasParameters=*/false});
}

ArrayRef<TypedArgument> typedArguments(StringRef Function) {
  for (const Library *Each : builtInFor(Function))
    for (const auto &[Names, Arguments] : Each->Typed)
      if (Names.matches(Each->rowName(Function)))
        return Arguments;
  return {};
}

CopySides sidesOfKind(int64_t Kind) {
  if (Kind < 0 || Kind > 3)
    return {};
  const auto SideOf = [&](int64_t Bit) { return (Kind & Bit) != 0 ? Side::Device : Side::Host; };
  return {SideOf(1), SideOf(2)};
}

bool hasRole(StringRef Role, StringRef Name) {
  return any_of(builtInOutlines(), [&](const Library *Each) {
    const auto Found = Each->Roles.find(Role);
    return Found != Each->Roles.end() && Found->second.matches(Name);
  });
}

bool waitsForThread(StringRef Name) { return hasRole("waits-for-thread", Name); }

bool installsHandler(StringRef Name) { return hasRole("installs-handler", Name); }

StringRef familyOf(StringRef Release) {
  for (const Library *Each : builtInOutlines())
    for (const Family &Known : Each->Families)
      if (Known.Release == Release || is_contained(Known.Others, Release))
        return Known.Name;
  return Release;
}

const Family *findFamily(StringRef Name, Api Owner) {
  for (const Library *Each : builtInOutlines())
    if (Each->Api == Owner)
      for (const Family &Known : Each->Families)
        if (Known.Name == Name)
          return &Known;
  return nullptr;
}

StringRef wordFor(StringRef Key, Api Owner) {
  for (const Api Tried : {Owner, Api::Runtime})
    for (const Library *Each : builtInOutlines())
      if (Each->Api == Tried && Each->Words.contains(Key))
        return Each->Words.lookup(Key);
  llvm_unreachable("the runtime's model has every word");
}

} // namespace memspace::model
