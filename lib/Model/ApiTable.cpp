#include "Model/ApiTable.h"
#include "Model/Rows.h"
#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace memspace::model {
namespace {

struct IndexedRow {
  const Row *Source;
  const RowGroup *Group;
};

/// Rows are parsed when they are looked up: a program uses few of them.
class RowIndex {
public:
  RowIndex() : Groups(allRows()) {
    for (const RowGroup &Group : Groups)
      for (const Row &Each : Group.Rows)
        for (const StringRef Name : llvm::split(Each.Prototype.split('(').first, '|'))
          ByName[Name].push_back({&Each, &Group});
  }

  llvm::ArrayRef<IndexedRow> find(StringRef Name) const {
    const auto Found = ByName.find(Name);
    if (Found == ByName.end())
      return {};
    return Found->second;
  }

private:
  std::vector<RowGroup> Groups;
  llvm::StringMap<llvm::SmallVector<IndexedRow, 1>> ByName;
};

bool acceptsCount(llvm::ArrayRef<StringRef> Parameters, size_t Count) {
  if (!Parameters.empty() && Parameters.back() == "...")
    return Count + 1 >= Parameters.size();
  return Count == Parameters.size();
}

llvm::ArrayRef<IndexedRow> rowsNamed(StringRef Name) {
  static const RowIndex Index;
  return Index.find(rowName(Name));
}

CallModel parseRow(const IndexedRow &Found) {
  const std::string Text = (Found.Group->CommonEffects + " " + Found.Source->Effects).str();
  CallModel Model =
      llvm::cantFail(parseEffects(Text, splitPrototype(Found.Source->Prototype).Parameters));
  Model.Api = Found.Group->Api;
  Model.IsGpuCall = Model.Api != Api::Host;
  return Model;
}

std::optional<CallModel> modelRow(const Signature &Callee) {
  for (const IndexedRow &Each : rowsNamed(Callee.Name))
    if (acceptsCount(splitPrototype(Each.Source->Prototype).Parameters, Callee.Parameters.size()))
      return parseRow(Each);
  return std::nullopt;
}

} // namespace

std::vector<RowGroup> allRows() {
  std::vector<RowGroup> Groups;
  for (const auto Part : {runtimeRows(), driverRows(), libraryRows(), openClRows(), hostRows()})
    llvm::append_range(Groups, Part);
  return Groups;
}

StringRef rowName(StringRef Name) {
  for (const StringRef Prefix : {"std::", "__builtin_"})
    Name.consume_front(Prefix);
  if (Name.starts_with("cu"))
    for (const StringRef Suffix : {"_ptds", "_ptsz", "_64", "_v2", "_v3", "_v4"})
      Name.consume_back(Suffix);
  return Name;
}

std::optional<CallModel> lookUpCall(const Signature &Callee) {
  for (const auto Rule : {modelRow, modelLibraryCall, modelAlgorithm, modelOtherGpuCall})
    if (std::optional<CallModel> Model = Rule(Callee))
      return Model;
  return std::nullopt;
}

std::optional<CallModel> lookUpName(StringRef Name) {
  if (const auto Rows = rowsNamed(Name); !Rows.empty())
    return Rows.front().Group->Api == Api::Host ? std::nullopt
                                                : std::optional(parseRow(Rows.front()));
  for (const auto Rule : {modelLibraryName, modelAlgorithmName})
    if (std::optional<CallModel> Model = Rule(Name))
      return Model;
  return modelOtherGpuCall({Name, {}});
}

} // namespace memspace::model
