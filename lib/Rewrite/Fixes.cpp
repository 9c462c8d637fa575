#include "Rewrite/Fixes.h"
#include "Finding/SourceFiles.h"
#include "Rewrite/FileChange.h"
#include <map>

using namespace llvm;

namespace memspace::rewrite {

static bool contradict(const Edit &A, const Edit &B) {
  if (A.Where == B.Where)
    return A.Original != B.Original || A.Replacement != B.Replacement;
  return A.Where.Column < B.Where.Column + B.Original.size() &&
         B.Where.Column < A.Where.Column + A.Original.size();
}

static bool matchesFile(const Edit &E, const SourceFile &Source) {
  const std::optional<size_t> Offset = Source.offset(E.Where);
  if (!Offset)
    return false;
  // `cudaFree` is also the start of a `cudaFreeHost` that someone has just saved.
  return Source.text().substr(*Offset).starts_with(E.Original) &&
         (E.Original.empty() || Source.wordAt(E.Where).size() <= E.Original.size());
}

FixOutcome applyFixes(ArrayRef<Finding> Findings) {
  // Read afresh, so that what was saved since the analysis is not overwritten.
  SourceFiles Sources;
  std::map<std::pair<StringRef, unsigned>, std::vector<const Edit *>> ByLine;
  for (const Finding &F : Findings)
    for (const Edit &E : F.Fixes)
      ByLine[{E.Where.File, E.Where.Line}].push_back(&E);
  auto IsContradicted = [&](const Edit &E) {
    return any_of(ByLine[{E.Where.File, E.Where.Line}],
                  [&](const Edit *Other) { return contradict(E, *Other); });
  };

  FixOutcome Outcome;
  std::map<StringRef, std::map<Location, Edit>> ByFile;
  for (const Finding &F : Findings) {
    if (any_of(F.Fixes, IsContradicted))
      Outcome.Skipped.push_back({F.Where, "another finding needs a different edit here"});
    else if (!all_of(F.Fixes, [&](auto &E) { return matchesFile(E, Sources.get(E.Where.File)); }))
      Outcome.Skipped.push_back({F.Where, "the text is not what was analysed"});
    else
      for (const Edit &E : F.Fixes)
        ByFile[E.Where.File].try_emplace(E.Where, E);
  }

  std::vector<FileChange> Changes;
  for (const auto &[File, ByPlace] : ByFile) {
    const SourceFile &Source = Sources.get(File);
    Changes.push_back({File.str(), Source.text().str()});
    for (const Edit &E : make_second_range(ByPlace)) {
      Changes.back().replace(Source.offset(E.Where).value_or(0), E.Original.size(), E.Replacement);
      Outcome.Applied.push_back(E);
    }
  }
  handleAllErrors(writeChanges(Changes), [&](const ErrorInfoBase &Failure) {
    Outcome.Errors.push_back(Failure.message());
    Outcome.Applied.clear();
  });
  return Outcome;
}

} // namespace memspace::rewrite
