#include "Model/Library.h"
#include "Model/Document.h"
#include "Model/Rules.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace memspace::model {

Prototype splitPrototype(StringRef Text) {
  auto [Names, List] = Text.split('(');
  // The first pair of `operator()(a)` belongs to the name.
  if (Names.ends_with("operator") && List.consume_front(")")) {
    Names = Text.take_front(Names.size() + 2);
    List.consume_front("(");
  }
  List.consume_back(")");
  Prototype Result{Names.trim(), {}, {}};
  if (!Names.contains("operator") && Result.Names.contains('<') && Result.Names.consume_back(">"))
    std::tie(Result.Names, Result.TemplateArguments) = Result.Names.split('<');
  if (!List.trim().empty())
    List.split(Result.Parameters, ',');
  for (StringRef &Parameter : Result.Parameters)
    Parameter = Parameter.trim();
  return Result;
}

SmallVector<StringRef, 2> Prototype::names() const {
  SmallVector<StringRef, 2> Result;
  for (const StringRef Name : split(Names, '|'))
    Result.push_back(Name.trim());
  return Result;
}

bool Prototype::accepts(size_t Count) const {
  if (!Parameters.empty() && Parameters.back() == "...")
    return Count + 1 >= Parameters.size();
  return Count == Parameters.size();
}

Expected<CallModel> Row::parse() const {
  Expected<CallModel> Model =
      parseEffects((CommonEffects + " " + Effects).str(), splitPrototype(Prototype).Parameters);
  if (Model && Api != Api::Declared) {
    Model->Api = Api;
    Model->IsGpuCall = Api != Api::Host;
  }
  return Model;
}

bool Library::mayDeclare(StringRef Function) const {
  return Prefixes.empty() ||
         any_of(Prefixes, [&](StringRef Prefix) { return Function.starts_with(Prefix); });
}

StringRef Library::rowName(StringRef Function) const {
  for (const StringRef Prefix : OptionalPrefixes)
    Function.consume_front(Prefix);
  for (const StringRef Suffix : Suffixes)
    Function.consume_back(Suffix);
  return Function;
}

Error Library::verify() const {
  DenseSet<std::tuple<StringRef, StringRef, size_t>> Seen;
  for (const Row &Each : Rows) {
    if (Error Problem = checkPrototype(Each.Prototype))
      return errorAt(File, Each.Line, toString(std::move(Problem)));
    const Prototype Declared = splitPrototype(Each.Prototype);
    if (Error Problem = Each.parse().takeError())
      return errorAt(File, Each.Line, Declared.Names + ": " + toString(std::move(Problem)));
    for (const StringRef Function : Declared.names()) {
      if (!Seen.insert({Function, Declared.TemplateArguments, Declared.Parameters.size()}).second)
        return errorAt(File, Each.Line, "'" + Function + "' has a row with so many parameters");
      if (!isPattern(Function) && !mayDeclare(Function))
        return errorAt(File, Each.Line, "'" + Function + "' starts with none of the 'prefixes'");
      if (rowName(Function) != Function)
        return errorAt(File, Each.Line, "write '" + Function + "' as '" + rowName(Function) + "'");
    }
  }
  std::vector<Rule> All = Rules;
  append_range(All, make_second_range(Defaults));
  for (const Rule &Each : All)
    for (const Step &Part : Each.Steps) {
      const ParameterShape Any;
      const StepScope Scope{Any, Part.isForParameters() ? std::optional(0) : std::nullopt,
                            /*HasEveryName=*/true};
      if (Error Problem = parseStep(Part.Effects, Scope).takeError())
        return errorAt(File, Part.Line, toString(std::move(Problem)));
    }
  return Error::success();
}

} // namespace memspace::model
