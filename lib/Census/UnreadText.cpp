#include "Census/UnreadText.h"
#include "Census/Names.h"
#include "Model/Operations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace::census {

namespace {

/// Knows the API's names, and the macros that stand for them in any configuration.
class Vocabulary {
public:
  void learn(const TextScan &Scan) {
    for (const TextCall &Call : Scan.Calls) {
      Used.insert(Call.Name);
      if (Call.Macro.empty())
        continue;
      MacrosThatUse[Call.Name].push_back(Call.Macro);
      if (const std::optional<OperationKind> Kind = kindOf(Call))
        spread(Call.Macro, *Kind);
    }
  }

  std::optional<OperationKind> kindOf(const TextCall &Call) {
    if (Call.IsLaunch)
      return OperationKind::Launch;
    const auto [Entry, IsNew] = Kinds.try_emplace(Call.Name);
    if (IsNew)
      Entry->second = model::operationNamed(Call.Name);
    return Entry->second;
  }

  bool isUsed(StringRef Macro) const { return Used.contains(Macro); }

private:
  void spread(StringRef First, OperationKind Kind) {
    for (SmallVector<StringRef> Work{First}; !Work.empty();) {
      const StringRef Macro = Work.pop_back_val();
      if (std::optional<OperationKind> &Known = Kinds[Macro]; !Known) {
        Known = Kind;
        append_range(Work, MacrosThatUse[Macro]);
      }
    }
  }

  StringMap<std::optional<OperationKind>> Kinds;
  StringMap<SmallVector<StringRef, 1>> MacrosThatUse;
  StringSet<> Used;
};

const SkippedRange *rangeAround(ArrayRef<SkippedRange> Ranges, uint32_t Offset) {
  const SkippedRange *Found =
      partition_point(Ranges, [&](const SkippedRange &Each) { return Each.End <= Offset; });
  return Found != Ranges.end() && Found->Begin <= Offset ? Found : nullptr;
}

std::string oneLine(StringRef Text) {
  SmallVector<StringRef> Words;
  SplitString(Text, Words, " \t\r\n\\");
  return join(Words, " ");
}

/// The outermost group around the call that lies within what was skipped.
const Conditional *skippedGroup(const TextScan &Scan, const TextCall &Call,
                                const SkippedRange &Range) {
  const Conditional *Outermost = nullptr;
  for (uint32_t Group = Call.Group; Group != 0 && Scan.Groups[Group - 1].Offset >= Range.Begin;
       Group = Scan.Groups[Group - 1].Outer)
    Outermost = &Scan.Groups[Group - 1];
  return Outermost;
}

bool testsOnly(const Conditional &Group, const StringSet<> &Macros) {
  SmallVector<StringRef> Words;
  SplitString(Group.Directive, Words, " \t\r\n\\#()!&|<>=");
  const auto IsMacro = [](StringRef Word) { return Word != "defined" && !isDigit(Word.front()); };
  const auto Tested = make_filter_range(drop_begin(Words), IsMacro);
  return !Tested.empty() && all_of(Tested, [&](StringRef Word) { return Macros.contains(Word); });
}

std::string whySkipped(const Conditional *Group) {
  if (!Group)
    return "the preprocessor skips it";
  return (Group->IsElse ? "it is in the #else of '" : "it is switched off by '") +
         oneLine(Group->Directive) + "'";
}

Location locate(const std::string &Path, const SourceFile &Source, uint32_t Offset) {
  const size_t LineStart = Source.text().take_front(Offset).find_last_of("\r\n") + 1;
  return {Path, Source.lineAt(Offset), static_cast<unsigned>(Offset - LineStart + 1)};
}

} // namespace

void UnreadText::addFile(StringRef Path, GapCause Cause, StringRef Reason) {
  if (File &Entry = Files[Path.str()]; Entry.Reason.empty()) {
    Entry.Cause = Cause;
    Entry.Reason = Reason.str();
  }
}

UnreadCalls UnreadText::find(ScannedFiles &Texts, ArrayRef<std::string> Wrappers,
                             function_ref<bool(StringRef)> IsAudited) const {
  Vocabulary Names;
  for (const std::string &Path : make_first_range(Files))
    if (const TextScan &Scan = Texts.scan(Path); !Scan.IsLibrary)
      Names.learn(Scan);
  StringSet<> IsWrapper;
  IsWrapper.insert(Wrappers.begin(), Wrappers.end());

  UnreadCalls Result;
  for (const auto &[Path, Read] : Files) {
    const TextScan &Scan = Texts.scan(Path);
    if (Scan.IsLibrary || Scan.Calls.empty() || !IsAudited(Path))
      continue;
    for (const TextCall &Call : Scan.Calls) {
      const uint32_t Offset = Call.Offset;
      if (!all_of(Read.Passes, [&](const auto &Pass) { return rangeAround(Pass, Offset); }) ||
          (!Call.Macro.empty() && !Names.isUsed(Call.Macro)))
        continue;
      // `#define cudaFree hipFree` only respells operations that are counted where they are used.
      if (!Call.Macro.empty() && model::operationNamed(Call.Macro))
        continue;
      const std::optional<OperationKind> Kind = Names.kindOf(Call);
      if (!Kind && !IsWrapper.contains(lastName(Call.Name)))
        continue;
      Gap Unread{locate(Path, Texts.source(Path), Offset), Read.Cause, oneLine(Call.Name), "",
                 Read.Reason};
      if (!Read.Passes.empty()) {
        const Conditional *Group =
            skippedGroup(Scan, Call, *rangeAround(Read.Passes.front(), Offset));
        if (Group && testsOnly(*Group, Undefined))
          continue;
        Unread.Cause = GapCause::SwitchedOff;
        Unread.Reason = whySkipped(Group);
      }
      if (Kind)
        Result.Operations.push_back({Unread.Where, *Kind, Unread.Callee, "",
                                     OperationState::NotAnalysed, Unread.Reason, Unread.Cause});
      else
        Result.WrapperCalls.push_back(std::move(Unread));
    }
  }
  return Result;
}

} // namespace memspace::census
