#include "Model/ApiTable.h"
#include "Model/Declarations.h"
#include <gtest/gtest.h>

namespace memspace::model {
namespace {

std::string problem(llvm::StringRef Text) {
  return llvm::toString(Declarations().addModel("m.yaml", Text));
}

std::string effects(llvm::StringRef Text, const Signature &Callee) {
  Declarations Models;
  if (llvm::Error Problem = Models.addModel("m.yaml", Text))
    return llvm::toString(std::move(Problem));
  const std::optional<CallModel> Model = Models.lookUp(Callee);
  return Model ? printEffects(*Model) : "unknown";
}

const ParameterShape Two[] = {{"in", true, true}, {"out", true, false}};

TEST(ModelFile, RowsGoByNameCountPatternAndTemplateArguments) {
  constexpr const char *Text = R"(library: a
suffixes: _v2
functions:
  get*(...): wait
  get(a): inputs
  get|take(a, b): output(pointer=b)
  Box::data<*Pinned*>(this): lend(to=result, space=pinned, family=f)
  Box::data(this): lend(to=result, space=device, family=f)
)";
  EXPECT_EQ(effects(Text, {"get", Two[0]}), "inputs");
  EXPECT_EQ(effects(Text, {"take_v2", Two}), "output(pointer=1)");
  EXPECT_EQ(effects(Text, {"get", {}}), "wait");
  EXPECT_EQ(effects(Text, {"take", {}}), "unknown");
  EXPECT_EQ(effects(Text, {"Box::data", Two[0], Signature::NoPolicy, "int, a::PinnedSpace"}),
            "lend(to=result, space=pinned, family=f)");
  EXPECT_EQ(effects(Text, {"Box::data", Two[0], Signature::NoPolicy, "int"}),
            "lend(to=result, space=device, family=f)");
}

TEST(ModelFile, RulesTakeNamesFromTheHeaderOrFromPrototypes) {
  constexpr const char *Text = R"(library: a
rules:
  - functions: a* !aSkip
    steps:
      - {without: stream, effects: wait}
      - parameters: in
        effects: access(pointer=it, side=device, mode=declared, stream=stream)
      - {others: writable-pointer, effects: output(pointer=it)}
prototypes:
  - aRun(const in, _)
)";
  const std::string Expected = "wait access(pointer=0, side=device, mode=read) output(pointer=1)";
  const ParameterShape Unnamed[] = {{"", true, false}, {"", true, false}};
  EXPECT_EQ(effects(Text, {"aOther", Two}), Expected);
  EXPECT_EQ(effects(Text, {"aRun", Unnamed, Signature::NoPolicy, "", true}), Expected);
  EXPECT_EQ(effects(Text, {"aOther", Unnamed, Signature::NoPolicy, "", true}), "unknown");
  EXPECT_EQ(effects(Text, {"aSkip", Two}), "unknown");
}

TEST(ModelFile, FamiliesAndLikenesses) {
  constexpr const char *Text = R"(library: a
like: {musa: cuda}
families: {put: {also: putLater}}
functions:
  putLater(p): release(pointer=p, family=putLater)
)";
  EXPECT_EQ(effects(Text, {"putLater", Two[0]}), "release(pointer=0, family=put)");
  EXPECT_EQ(effects(Text, {"musaMalloc", Two}), printEffects(*lookUpCall({"cudaMalloc", Two})));
}

TEST(ModelFile, ReadsItHoweverItWasSaved) {
  const std::string Windows = "library: a\r\nfunctions:\r\n  f(a, b):\r\n    wait\r\n    inputs";
  std::string Wide = "\xFF\xFE";
  for (const char Letter : Windows)
    Wide += {Letter, '\0'};
  for (const std::string &Saved : {Windows, "\xEF\xBB\xBF" + Windows, Wide, "---\n" + Windows})
    EXPECT_EQ(effects(Saved, {"f", Two}), "wait inputs");
  EXPECT_EQ(problem(Wide.substr(2)), "m.yaml:1: this is not text; save the file as UTF-8");
  EXPECT_EQ(problem("library: a\n# caf\xE9\n"),
            "m.yaml:2: this is not text; save the file as UTF-8");
}

TEST(ModelFile, SaysWhereItIsWrong) {
  const std::pair<const char *, const char *> Cases[] = {
      {"", "1: the key 'library' is missing"},
      {"library: a\nfunction: {}", "2: unknown key 'function'; did you mean 'functions'?"},
      {"library: a\nlibrary: b", "2: 'library' is given twice"},
      {"library: a\n---\nlibrary: b", "3: a model file holds one YAML document"},
      {"library: a\nfunctions:\n  - f(a): wait", "2: expected lines such as 'key: value'"},
      {"library: a\nfunctions:\n  f: wait", "3: write 'f' with its parameters"},
      {"library: a\nfunctions:\n  f(a): wait\n  g|f(b): wait", "4: 'f' has a row with so many"},
      {"library: a\nfunctions:\n  f(a): output(pointer=b)", "3: f: in 'output(pointer=b)'"},
      {"library: a\nfunctions:\n  f(a): $gone", "3: '$gone' is not among the 'macros'"},
      {"library: a\nprefixes: g\nfunctions:\n  f(): wait", "4: 'f' starts with none"},
      {"library: a\nunlisted: *Free", "2: put text that starts with '*', '!' or '&' in quotes"},
      {"library: a\nunlisted: a[", "2: in the pattern 'a['"},
      {"library: a\nwords: {copy: b}", "2: only a built-in model has 'words'"},
      {"library: a\nrules:\n- functions: f\n  steps:\n  - effects: output(pointer=it)", "5: in "},
      {"library: a\nrules:\n- functions: f\n  steps:\n  - effects: alias(to=b, pointer=0)",
       "5: in "},
      {"library: \"a\n", "1: "}};
  for (const auto &[Text, Start] : Cases)
    EXPECT_EQ(problem(Text).substr(0, 7 + strlen(Start)), std::string("m.yaml:") + Start)
        << problem(Text);
}

TEST(ModelFile, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(problem(std::string(MaxModelBytes + 1, ' ')),
            "m.yaml: a model file holds at most 1 MiB");
  EXPECT_EQ(problem("library: " + std::string(100000, '[')), "m.yaml:1: this is nested too deeply");
  std::string Doubling = "library: a\nmacros:\n  m0: wait\n";
  for (int Level = 0; Level < 60; ++Level)
    Doubling += "  m" + std::to_string(Level + 1) + ": $m" + std::to_string(Level) + " $m" +
                std::to_string(Level) + "\n";
  EXPECT_NE(problem(Doubling).find("the macros expand to more than 1 MiB"), std::string::npos);
}

} // namespace
} // namespace memspace::model
