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

std::optional<CallModel> modelRow(const Signature &Callee) {
  static const RowIndex Index;
  for (const auto &[Source, Group] : Index.find(rowName(Callee.Name))) {
    const Prototype Declared = splitPrototype(Source->Prototype);
    if (!acceptsCount(Declared.Parameters, Callee.Parameters.size()))
      continue;
    const std::string Text = (Group->CommonEffects + " " + Source->Effects).str();
    CallModel Model = llvm::cantFail(parseEffects(Text, Declared.Parameters));
    Model.IsGpuCall = Group->IsGpu;
    return Model;
  }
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

} // namespace memspace::model
