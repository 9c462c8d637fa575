#include "Config/Suppressions.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using clang::DiagnosticsEngine;

namespace memspace::config {

/// The text as clang-tidy must see it. No position changes.
static std::string textForHandler(StringRef Text, bool MustName) {
  std::string Seen = Text.str();
  // It would take a file whose lines end in a carriage return for one line.
  for (size_t At = Text.find('\r'); At != StringRef::npos; At = Text.find('\r', At + 1))
    if (!Text.substr(At).starts_with("\r\n"))
      Seen[At] = '\n';
  // In two parts, or clang-tidy would obey it here.
  constexpr StringLiteral Keyword = "NO"
                                    "LINT";
  for (size_t At = 0; MustName && (At = Text.find(Keyword, At)) != StringRef::npos; ++At) {
    const StringRef List = Text.substr(At).drop_while(isAlpha);
    if (!List.starts_with("(") || !List.substr(0, List.find_first_of(")\n")).contains("memspace"))
      Seen[At] = ' ';
  }
  return Seen;
}

/// clang-tidy's handler answers only for a diagnostic that is being emitted, so this emits one.
class CommentFilter::FileComments : public clang::DiagnosticConsumer {
public:
  explicit FileComments(std::string Seen) : Text(std::move(Seen)), Parsed("/source", Text) {
    engine().setClient(this, /*ShouldOwnClient=*/false);
  }

  bool covers(size_t Offset, StringRef Check) {
    const clang::SourceManager &Manager = Parsed.get();
    Asked = Check;
    engine().Report(Manager.getComposedLoc(Manager.getMainFileID(), Offset),
                    engine().getCustomDiagID(DiagnosticsEngine::Warning, "fault"));
    return Answer;
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level, const clang::Diagnostic &Info) override {
    Answer = Handler.shouldSuppress(Level, Info, Asked, Unmatched, /*AllowIO=*/true,
                                    /*EnableNoLintBlocks=*/true);
  }

  ArrayRef<clang::tooling::Diagnostic> unmatched() const { return Unmatched; }

private:
  DiagnosticsEngine &engine() { return Parsed.get().getDiagnostics(); }

  std::string Text;
  clang::SourceManagerForFile Parsed;
  clang::tidy::NoLintDirectiveHandler Handler;
  SmallVector<clang::tooling::Diagnostic, 0> Unmatched;
  StringRef Asked;
  bool Answer = false;
};

CommentFilter::CommentFilter(SourceFiles &Sources) : Sources(Sources) {}
CommentFilter::~CommentFilter() = default;

bool CommentFilter::covers(const Location &Where, ArrayRef<Location> Macros, StringRef Check,
                           bool MustName) {
  auto IsCovered = [&](const Location &Place) {
    const SourceFile &Source = Sources.get(Place.File);
    const std::optional<size_t> Offset = Source.offset(Place);
    if (!Offset)
      return false;
    std::unique_ptr<FileComments> &Comments = ByFileAndMustName[{Place.File, MustName}];
    if (!Comments)
      Comments = std::make_unique<FileComments>(textForHandler(Source.text(), MustName));
    return Comments->covers(*Offset, Check);
  };
  return IsCovered(Where) || any_of(Macros, IsCovered);
}

bool CommentFilter::suppresses(Finding &Fault) {
  FaultTrace &Trace = Fault.Trace;
  // A bare comment on a note's line was written for something else.
  if (covers(Trace.Call, Trace.CallMacros, Fault.Check, /*MustName=*/!Trace.BlamesCaller) ||
      covers(Trace.Loss, {}, Fault.Check, /*MustName=*/true))
    return true;
  if (!covers(Fault.Where, Trace.Macros, Fault.Check, /*MustName=*/false))
    return false;
  const bool IsWrapper = Trace.BlamesCaller || Fault.Check == "memspace-mismatched-free";
  if (!IsWrapper || Trace.Call.Line == 0 ||
      CoveredCalls.try_emplace({Fault.Where, Fault.Check}, Trace.Call).first->second == Trace.Call)
    return true;
  Trace.BlamesCaller = true;
  return false;
}

std::vector<Location> CommentFilter::unmatched() const {
  std::vector<Location> Places;
  for (const auto &[Key, Comments] : ByFileAndMustName)
    for (const clang::tooling::Diagnostic &Each : Comments->unmatched())
      Places.push_back({Key.first, Sources.get(Key.first).lineAt(Each.Message.FileOffset), 1});
  llvm::sort(Places);
  Places.erase(llvm::unique(Places), Places.end());
  return Places;
}

} // namespace memspace::config
