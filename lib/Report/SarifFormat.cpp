// SARIF 2.1.0, as GitHub code scanning reads it.

#include "Report/CheckPages.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JsonText.h"
#include "Report/Suggestion.h"
#include "Support/Paths.h"
#include <map>

using namespace llvm;
using json::Array;
using json::Object;

namespace memspace::report {

static constexpr size_t MaxRelatedLocations = 99; ///< GitHub shows 100, with the primary one.
static constexpr size_t MaxFlowLocations = 1000;
static constexpr size_t MaxGaps = 5000; ///< So that they leave the upload's size to findings.
static constexpr StringLiteral RootId = "%SRCROOT%";

static std::string encodeUri(StringRef Path) {
  std::string Uri;
  for (const char C : Path)
    Uri += isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                        : "%" + toHex(StringRef(&C, 1));
  return Uri;
}

/// In a SARIF message `[text](target)` is a link, and `{0}` a placeholder.
static Object message(StringRef Text) {
  const bool HasLink = Text.contains("](");
  const bool HasPlaceholder = any_of(drop_begin(split(Text, '{')), [](StringRef Rest) {
    const StringRef Digits = Rest.take_while(isDigit);
    return !Digits.empty() && Rest.drop_front(Digits.size()).starts_with("}");
  });
  std::string Escaped;
  for (const char C : Text) {
    if (HasLink && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    if (HasPlaceholder && (C == '{' || C == '}'))
      Escaped += C;
    Escaped += C;
  }
  return Object{{"text", jsonText(Escaped)}};
}

static Object rule(const CheckInfo &Check) {
  const std::string Page = jsonText(checkPage(Check));
  const std::string Summary = Check.Summary.str() + ".";
  return Object{{"id", Check.Name},
                {"name", convertToCamelFromSnakeCase(join(split(Check.Name, '-'), "_"), true)},
                {"shortDescription", Object{{"text", Check.Summary}}},
                {"fullDescription", Object{{"text", Summary}}},
                {"help", Object{{"text", Page}, {"markdown", Page}}},
                {"defaultConfiguration",
                 Object{{"level", levelName(Check.Severity)}, {"enabled", Check.OnByDefault}}},
                {"properties", Object{{"tags", Array{"correctness", "gpu"}},
                                      {"problem.severity", levelName(Check.Severity)}}}};
}

namespace {

class SarifWriter {
public:
  SarifWriter(const Report &Result, SourceFiles &Sources) : Result(Result), Sources(Sources) {}

  void write(raw_ostream &OS) {
    Array Rules;
    for (const CheckInfo *Check : Result.Checks)
      Rules.push_back(rule(*Check));
    const std::string RootUri = "file://" + encodeUri(StringRef(Result.Root).rtrim('/')) + "/";

    json::OStream J(OS, /*IndentSize=*/1);
    auto Run = [&] {
      J.attribute("tool", Object{{"driver", Object{{"name", "memspace"},
                                                   {"version", MEMSPACE_VERSION},
                                                   {"semanticVersion", MEMSPACE_VERSION},
                                                   {"rules", std::move(Rules)}}}});
      J.attribute("originalUriBaseIds", Object{{RootId, Object{{"uri", RootUri}}}});
      J.attribute("columnKind", "utf16CodeUnits");
      J.attribute("invocations", Array{invocation()});
      const OperationCounts Counts = countOperations(Result);
      J.attribute("properties", Object{{"coverage", Object{{"checked", Counts.Checked},
                                                           {"unresolved", Counts.Unresolved},
                                                           {"notAnalysed", Counts.NotAnalysed}}}});
      J.attributeArray("results", [&] {
        for (const Finding &F : Result.Findings)
          J.value(result(F));
      });
    };
    J.object([&] {
      J.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
      J.attribute("version", "2.1.0");
      J.attributeArray("runs", [&] { J.object(Run); });
    });
    OS << '\n';
  }

private:
  Object artifact(StringRef Path) const {
    if (!isWithin(Path, Result.Root))
      return Object{{"uri", "file://" + encodeUri(Path)}};
    return Object{{"uri", encodeUri(relativePath(Path, Result.Root))}, {"uriBaseId", RootId}};
  }

  Object region(const Location &Where, StringRef Covered) const {
    const unsigned Line = std::max(Where.Line, 1U);
    const unsigned Column = Sources.get(Where.File).editorColumn(Where);
    return Object{{"startLine", Line},
                  {"startColumn", Column},
                  {"endLine", Line},
                  {"endColumn", Column + utf16Length(Covered)}};
  }

  Object location(const Location &Where, StringRef Message = "") const {
    const StringRef Word = Sources.get(Where.File).wordAt(Where);
    Object Place{
        {"physicalLocation", Object{{"artifactLocation", artifact(Where.File)},
                                    {"region", region(Where, Word.empty() ? " " : Word)}}}};
    if (!Message.empty())
      Place["message"] = message(Message);
    return Place;
  }

  Object codeFlow(const Finding &F) const {
    Array Steps;
    for (const Note &Step : ArrayRef(F.Notes).take_front(MaxFlowLocations - 1))
      Steps.push_back(Object{{"location", location(Step.Where, Step.Message)}});
    Steps.insert(precedesItsNotes(F) ? Steps.begin() : Steps.end(),
                 Object{{"location", location(F.Where, F.Message)}});
    return Object{{"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
  }

  Object fix(ArrayRef<Edit> Edits) const {
    std::map<StringRef, Array> ByFile;
    std::vector<std::string> Summary;
    for (const Edit &E : Edits) {
      ByFile[E.Where.File].push_back(
          Object{{"deletedRegion", region(E.Where, E.Original)},
                 {"insertedContent", Object{{"text", jsonText(E.Replacement)}}}});
      Summary.push_back("Replace '" + E.Original + "' with '" + E.Replacement + "'.");
    }
    Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(
          Object{{"artifactLocation", artifact(File)}, {"replacements", std::move(Replacements)}});
    return Object{{"description", message(join(Summary, " "))},
                  {"artifactChanges", std::move(Changes)}};
  }

  Object result(const Finding &F) const {
    Object Primary = location(F.Where);
    if (!F.Function.empty())
      Primary["logicalLocations"] =
          Array{Object{{"fullyQualifiedName", jsonText(F.Function)}, {"kind", "function"}}};
    Object Item{{"ruleId", F.Check},
                {"level", levelName(F.Severity)},
                {"message", message(F.Message)},
                {"locations", Array{std::move(Primary)}},
                // GitHub reads only the first of these.
                {"partialFingerprints", Object{{"primaryLocationLineHash", F.Fingerprint},
                                               {"memspace/v1", F.Fingerprint}}}};
    const auto Rule = find_if(Result.Checks, [&](auto *Check) { return Check->Name == F.Check; });
    if (Rule != Result.Checks.end())
      Item["ruleIndex"] = Rule - Result.Checks.begin();
    if (Result.Baseline)
      Item["baselineState"] = "new";
    if (!F.Notes.empty() || !F.Suggestions.empty())
      Item["relatedLocations"] = relatedLocations(F);
    if (!F.Notes.empty())
      Item["codeFlows"] = Array{codeFlow(F)};
    if (!F.Fixes.empty())
      Item["fixes"] = Array{fix(F.Fixes)};
    // Tools apply what stands in "fixes" without asking.
    if (!F.Suggestions.empty())
      Item["properties"] =
          Object{{"suggestion", fix(F.Suggestions)}, {"whyNotFixed", jsonText(F.WhyNotFixed)}};
    return Item;
  }

  Array relatedLocations(const Finding &F) const {
    Array Related;
    auto Add = [&](const Location &Where, StringRef Message) {
      Object Place = location(Where, Message);
      Place["id"] = Related.size() + 1;
      Related.push_back(std::move(Place));
    };
    const ArrayRef<Edit> Suggestions = ArrayRef(F.Suggestions).take_front(MaxRelatedLocations);
    for (const Note &Step : ArrayRef(F.Notes).take_front(MaxRelatedLocations - Suggestions.size()))
      Add(Step.Where, Step.Message);
    for (const Edit &Change : Suggestions)
      Add(Change.Where, describeSuggestion(F, Change));
    return Related;
  }

  Object notification(StringRef Severity, const Location &Where, StringRef Text) const {
    Object Place =
        Where.Line != 0
            ? location(Where)
            : Object{{"physicalLocation", Object{{"artifactLocation", artifact(Where.File)}}}};
    return Object{{"level", Severity},
                  {"message", message(shortPath(Where.File, Result.Root) + ": " + Text.str())},
                  {"locations", Array{std::move(Place)}}};
  }

  Object invocation() const {
    Array Notifications;
    size_t GapCount = 0;
    for (const GapGroup &Group : openGaps(Result)) {
      if (Group.Failed) {
        Notifications.push_back(
            notification("error", {Group.File, 0, 0}, describe(Group, /*Whole=*/true)));
        continue;
      }
      for (const Gap &Missed : Group.Gaps) {
        if (++GapCount > MaxGaps)
          continue;
        Object Item = notification("warning", Missed.Where, describe(Missed));
        Item["properties"] = Object{{"cause", nameOf(Missed.Cause)}};
        Notifications.push_back(std::move(Item));
      }
    }
    if (GapCount > MaxGaps)
      Notifications.push_back(
          Object{{"level", "warning"},
                 {"message", message("this file holds only " + utostr(MaxGaps) + " of " +
                                     utostr(GapCount) + " gaps; JSON holds all")}});
    for (const std::string &Remark : Result.Remarks)
      Notifications.push_back(Object{{"level", "note"}, {"message", message(Remark)}});
    return Object{{"executionSuccessful", Result.count(Coverage::Failed) == 0},
                  {"toolExecutionNotifications", std::move(Notifications)}};
  }

  const Report &Result;
  SourceFiles &Sources;
};

} // namespace

void writeSarif(raw_ostream &OS, const Report &Result, SourceFiles &Sources) {
  SarifWriter(Result, Sources).write(OS);
}

} // namespace memspace::report
