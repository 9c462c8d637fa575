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

struct Query;
std::optional<CallModel> lookUp(ArrayRef<const Library *> Candidates, const Query &Asked);

/// The shape that `x`, `const x` or `x[]` stands for in a prototype. `_` leaves the argument's own.
ParameterShape shapeOf(StringRef Text, const ParameterShape &Argument) {
  if (Text == "_")
    return Argument;
  const bool ToConst = Text.consume_front("const ");
  const bool ToPointer = Text.consume_back("[]");
  return {Text, /*IsPointer=*/true, ToConst, ToPointer};
}

/// One function, as declared or by its name alone. Each way to find its model is a method.
struct Query {
  Signature Callee;
  bool HasParameters;
  bool FollowsLikes = true;

  /// A call of an undeclared function may leave default arguments out.
  bool fits(const Row &Each, bool Loosely = false) const {
    const Prototype Declared = splitPrototype(Each.Prototype);
    const size_t Count = Callee.Parameters.size();
    return !HasParameters || ((Loosely ? Count < Declared.Parameters.size() && Each.Api != Api::Host
                                       : Declared.accepts(Count)) &&
                              (Declared.TemplateArguments.empty() ||
                               cantFail(GlobPattern::create(Declared.TemplateArguments))
                                   .match(Callee.TemplateArguments)));
  }

  std::optional<Prototype> prototypeIn(const Library &In) const {
    for (const auto &[Names, List] : In.Prototypes)
      if (Names.matches(Callee.Name))
        if (Prototype Found = splitPrototype(List); Found.accepts(Callee.Parameters.size()))
          return Found;
    return std::nullopt;
  }

  std::optional<CallModel> apply(const Rule &Applied, const Library &In) const {
    const std::optional<Prototype> Known = prototypeIn(In);
    SmallVector<ParameterShape> Shapes(Callee.Parameters);
    if (Known && Callee.IsUndeclared)
      for (auto [Shape, Text] : zip(Shapes, Known->Parameters))
        if (Text != "...")
          Shape = shapeOf(Text, Shape);
    Signature Named = Callee;
    Named.Parameters = Shapes;
    if (!fitsRule(Applied, Named))
      return std::nullopt;
    CallModel Model = applyRule(Applied, In.Api, Named);
    Model.IsByPattern = !Known;
    return Model;
  }

  /// One use of device memory, through no known argument.
  static CallModel someUse(Api Owner) {
    CallModel Model = modelByPattern(Owner);
    addAccess(Model, {}, Side::Device, Mode::ReadWrite);
    return Model;
  }

  std::optional<CallModel> byName(const Library &In) const {
    if (const auto Found = In.RowsByName.find(Callee.Name); Found != In.RowsByName.end())
      for (const bool Loosely : {false, Callee.IsUndeclared})
        for (const unsigned Index : Found->second)
          if (fits(In.Rows[Index], Loosely))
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
      if (!Each.Functions.matches(Callee.Name))
        continue;
      if (!HasParameters)
        return !Each.WithoutData.empty() && Each.WithoutData.matches(Callee.Name)
                   ? std::nullopt
                   : std::optional(someUse(In.Api));
      if (std::optional<CallModel> Model = apply(Each, In))
        return Model;
    }
    if (HasParameters)
      return modelAlgorithm(In.Algorithms, Callee);
    if (isGpuAlgorithm(In.Algorithms, Callee.Name))
      return someUse(In.Api);
    return std::nullopt;
  }

  std::optional<CallModel> byLikeness(const Library &In) const {
    for (const auto &[Own, Other] : In.Likes) {
      if (!FollowsLikes || !Callee.Name.starts_with(Own))
        continue;
      const std::string Name = (Other + Callee.Name.drop_front(Own.size())).str();
      Query Renamed = *this;
      Renamed.Callee.Name = Name;
      Renamed.FollowsLikes = false;
      if (std::optional<CallModel> Model = lookUp(builtInFor(Name), Renamed);
          Model && Model->IsGpuCall) {
        Model->Api = Model->Api == Api::Library ? Api::Library : In.Api;
        return Model;
      }
    }
    return std::nullopt;
  }

  /// An undeclared name may as well be a macro of the user's, such as cudaCheck.
  std::optional<CallModel> byDefault(const Library &In) const {
    if (Callee.IsUndeclared || In.Unlisted.empty() || !In.Unlisted.matches(Callee.Name))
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
  for (const auto Way :
       {&Query::byName, &Query::byPattern, &Query::byRule, &Query::byLikeness, &Query::byDefault})
    for (const Library *In : Candidates) {
      Query Plain = Asked;
      Plain.Callee.Name = In->rowName(Declared);
      if (std::optional<CallModel> Model = (Plain.*Way)(*In)) {
        for (Effect &Each : Model->Effects)
          if (const StringRef Shared = In->familyOf(Each.Family); !Shared.empty())
            Each.Family = familyOf(Shared).str();
        Model->SuffixLength = Declared.end() - Plain.Callee.Name.end();
        return Model;
      }
    }
  return std::nullopt;
}

} // namespace

std::optional<CallModel> lookUpIn(const Library &In, const Signature &Callee) {
  return lookUp(&In, {Callee, /*HasParameters=*/true});
}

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

bool waitsForThread(StringRef Name) { return hasRole("waits-for-thread", Name); }

bool installsHandler(StringRef Name) { return hasRole("installs-handler", Name); }

} // namespace memspace::model
