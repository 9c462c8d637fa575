// SARIF 2.1.0, as GitHub code scanning reads it.

#include "Finding/Files.h"
#include "Report/CheckPages.h"
#include "Report/Formats.h"
#include "Report/JsonText.h"
#include <map>

using namespace llvm;
using json::Array;
using json::Object;

namespace memspace::report {

static constexpr size_t MaxRelatedLocations = 99; ///< GitHub shows 100, with the primary one.
static constexpr size_t MaxFlowLocations = 1000;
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

  Object fix(const Finding &F) const {
    std::map<StringRef, Array> ByFile;
    std::vector<std::string> Summary;
    for (const Edit &E : F.Fixes) {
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
    if (!F.Notes.empty()) {
      Array Related;
      for (const Note &Step : ArrayRef(F.Notes).take_front(MaxRelatedLocations)) {
        Object Place = location(Step.Where, Step.Message);
        Place["id"] = Related.size() + 1;
        Related.push_back(std::move(Place));
      }
      Item["relatedLocations"] = std::move(Related);
      Item["codeFlows"] = Array{codeFlow(F)};
    }
    if (!F.Fixes.empty())
      Item["fixes"] = Array{fix(F)};
    return Item;
  }

  Object invocation() const {
    Array Notifications;
    for (const FileResult &File : Result.Files) {
      if (File.Status == Coverage::Full)
        continue;
      Object Place{{"physicalLocation", Object{{"artifactLocation", artifact(File.Path)}}}};
      Notifications.push_back(
          Object{{"level", File.Status == Coverage::Failed ? "error" : "warning"},
                 {"message", message(shortPath(File.Path, Result.Root) + ": " + describeGap(File))},
                 {"locations", Array{std::move(Place)}}});
    }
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
