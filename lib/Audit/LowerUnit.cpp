#include "Audit/LowerUnit.h"
#include "Frontend/Lowering.h"
#include "IR/Limits.h"
#include "Parse/ErrorCollector.h"
#include "Parse/IgnoredRestricts.h"
#include "Support/Paths.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace memspace::project {
namespace {

/// What one reading of a unit gives.
struct Product {
  ir::Module Module;
  census::Survey Seen;
};

class SkippedText : public clang::PPCallbacks {
public:
  explicit SkippedText(std::vector<clang::SourceRange> &Ranges) : Ranges(Ranges) {}
  void SourceRangeSkipped(clang::SourceRange Range, clang::SourceLocation /*Endif*/) override {
    Ranges.push_back(Range);
  }

private:
  std::vector<clang::SourceRange> &Ranges;
};

class LoweringConsumer : public clang::ASTConsumer {
public:
  LoweringConsumer(clang::CompilerInstance &Compiler, Product &Result,
                   std::optional<census::Surveyor> &Counter)
      : Errors(static_cast<const ErrorCollector &>(Compiler.getDiagnosticClient())), Result(Result),
        Counter(Counter.emplace(Compiler.getPreprocessor())) {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<SkippedText>(Skipped));
  }

  /// Clang would name an unnamed type by its place, and a cached reason must hold in any checkout.
  void Initialize(clang::ASTContext &Context) override { showPlacesOfTypes(Context, false); }

  void HandleTranslationUnit(clang::ASTContext &Context) override {
    showPlacesOfTypes(Context, true);
    Result.Module = lowerTranslationUnit(Context, Skipped);
    markIgnoredRestricts(Errors.ignoredRestricts(), Context.getSourceManager(), Result.Module);
    std::vector<census::CompileError> Met;
    for (const ParseError &Each : Errors.errors())
      Met.push_back({{Each.File, Each.Line, Each.Column}, Each.Message});
    Result.Seen = Counter.finish(Context, Result.Module, Met);
  }

private:
  static void showPlacesOfTypes(clang::ASTContext &Context, bool Show) {
    clang::PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.AnonymousTagLocations = Show;
    Context.setPrintingPolicy(Policy);
  }

  const ErrorCollector &Errors;
  Product &Result;
  census::Surveyor &Counter;
  std::vector<clang::SourceRange> Skipped;
};

class LoweringAction : public clang::ASTFrontendAction {
public:
  LoweringAction(Product &Result, std::optional<census::Surveyor> &Counter)
      : Result(Result), Counter(Counter) {}

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &Compiler,
                                                        StringRef /*File*/) override {
    return std::make_unique<LoweringConsumer>(Compiler, Result, Counter);
  }

private:
  Product &Result;
  std::optional<census::Surveyor> &Counter;
};

/// Whether nvcc declares the name without any header.
bool isCudaWord(StringRef Name) {
  return (Name.size() > 4 && Name.starts_with("cuda") && isUpper(Name[4])) ||
         is_contained({"dim3", "threadIdx", "__device__", "__host__", "__global__"}, Name);
}

/// A stand-in hides an error.
size_t flawsOf(const ParseOutcome &Outcome) {
  return Outcome.ErrorCount + (Outcome.MissingHeaders.empty() ? 0 : Outcome.Undeclared.size());
}

size_t brokenOperations(const census::Survey &Seen) {
  return count_if(Seen.Missing, [](const Operation &Each) {
    return Each.State == OperationState::NotAnalysed && Each.Cause == GapCause::Error;
  });
}

bool isWorthTrying(Reading How, const Unit &Source, const ParseOutcome &Best,
                   const census::Survey &Seen) {
  const auto AnyError = [&Best](auto Holds) { return any_of(Best.Errors, Holds); };
  const bool LacksHeader = !Best.MissingHeaders.empty();
  // Types that a missing header declares make false clashes out of declarations that use them.
  const bool HasClash = LacksHeader ? Best.Errors.front().IsClash
                                    : AnyError([](const ParseError &E) { return E.IsClash; });
  const bool IsUnexplained = !LacksHeader && Best.ErrorCount > 0;
  const bool MissesStandardName = AnyError(std::mem_fn(&ParseError::MissesStandardName));
  // A header's include guard can switch on code in another, which looks like no clash at all.
  // Other errors are seldom the prelude's, and are worth two slow readings only if they leave a
  // gap.
  const bool MayBePrelude = IsUnexplained && (Best.TestsIncludeGuard || brokenOperations(Seen) > 0);
  const bool MayChangeStandard =
      Source.Flags.Standard.empty() && Source.Standard == "gnu++17" && !LacksHeader;
  switch (How) {
  case Reading::AsGiven:
    return true;
  case Reading::OwnHeadersOnly:
    return (HasClash || MayBePrelude) && (Source.Prelude & ~EssentialParts) != 0;
  case Reading::NoCompatibility:
    return (HasClash && (Source.Prelude & EssentialParts) != 0) ||
           (MayBePrelude && (Source.Prelude & HostRuntimePart) != 0);
  case Reading::OlderStandard:
    return MayChangeStandard && AnyError(std::mem_fn(&ParseError::SuggestsOlderStandard));
  case Reading::NewerStandard:
    return MayChangeStandard &&
           (MissesStandardName || AnyError(std::mem_fn(&ParseError::SuggestsNewerStandard)));
  case Reading::AsCxx:
    return Source.Lang == Language::C && !Source.Flags.Lang && !Source.IsListed &&
           (IsUnexplained || any_of(Best.MissingHeaders, [](StringRef Name) {
              return Name.find_first_of("./") == StringRef::npos;
            }));
  case Reading::AsC:
    return Source.Lang == Language::Cuda && !Source.IsListed && IsUnexplained &&
           languageOfFile(Source.Path) == Language::C;
  case Reading::AsCuda:
    return Source.Lang != Language::Cuda && !Source.Flags.Lang && !Source.IsListed &&
           any_of(Best.Undeclared.keys(), isCudaWord);
  }
  return false;
}

std::vector<std::string> describeErrors(const Unit &Source, const ParseOutcome &Outcome) {
  constexpr unsigned MaxHeaders = 8;
  constexpr unsigned MaxErrors = 3;
  std::vector<std::string> Reasons;
  for (const ParseError &Error : Outcome.Errors)
    if (Error.IsMissingHeader && Reasons.size() < MaxHeaders)
      Reasons.push_back(Error.Message);
  const size_t Limit = Reasons.size() + (Reasons.empty() ? MaxErrors : 1);
  for (const ParseError &Error : Outcome.Errors) {
    if (Error.IsMissingHeader || Reasons.size() == Limit)
      continue;
    const std::string &Message = Error.Message;
    if (Error.File == Source.RealPath)
      Reasons.push_back("line " + std::to_string(Error.Line) + ": " + Message);
    else if (!Error.File.empty())
      Reasons.push_back(
          (sys::path::filename(Error.File) + ":" + Twine(Error.Line) + ": " + Message).str());
    else
      Reasons.push_back(Message);
  }
  if (const size_t More = Outcome.ErrorCount - Reasons.size(); More > 0)
    Reasons.push_back(std::to_string(More) + (More == 1 ? " more error" : " more errors"));
  return Reasons;
}

/// Whether anything of the user's came through the errors.
bool holdsUserCode(const ir::Module &Module) {
  constexpr uint32_t NotWritten =
      ir::Function::System | ir::Function::Initializer | ir::Function::Finalizer;
  return any_of(Module.Functions,
                [](const ir::Function &F) { return F.isDefined() && (F.Flags & NotWritten) == 0; });
}

} // namespace

Unit readAs(Unit Source, Reading How) {
  if (How == Reading::AsGiven)
    return Source;
  if (How != Reading::NewerStandard)
    Source.Prelude &= EssentialParts;
  if (How == Reading::NoCompatibility) {
    Source.Compatibility = false;
    Source.Prelude &= CudaWrapperPart;
  } else if (How == Reading::OlderStandard) {
    Source.Standard = "gnu++14";
  } else if (How == Reading::NewerStandard) {
    Source.Standard = "gnu++20";
  } else if (How == Reading::AsCxx) {
    Source.Lang = Language::Cxx;
    Source.Standard = "gnu++17";
  } else if (How == Reading::AsCuda) {
    if (!StringRef(Source.Standard).contains("++2"))
      Source.Standard = "gnu++17";
    Source.Lang = Language::Cuda;
    Source.Prelude = CudaWrapperPart;
  } else if (How == Reading::AsC) {
    Source.Lang = Language::C;
    Source.Standard = "gnu17";
    Source.Prelude = 0;
  }
  return Source;
}

LoweredUnit lowerUnit(const Toolchain &Tools, const Unit &Source, ParseOptions Options,
                      function_ref<PrecompiledPrelude(const Unit &)> PrecompiledFor) {
  LoweredUnit Result;
  ParseOutcome Best;
  std::string BestDiagnostics;
  raw_ostream *const Echo = Options.Diagnostics;
  Options.StandIns = true;
  const auto Read = [&](Reading How, Product &Made, std::string &Diagnostics) {
    const Unit Variant = readAs(Source, How);
    raw_string_ostream DiagnosticStream(Diagnostics);
    Options.Diagnostics = Echo ? &DiagnosticStream : nullptr;
    if (PrecompiledFor)
      Options.Precompiled = PrecompiledFor(Variant);
    std::optional<census::Surveyor> Counter;
    Options.OnToken = [&Counter](const clang::Token &Next) {
      if (Counter)
        Counter->read(Next);
    };
    ParseOutcome Outcome =
        parse(Tools, Variant, std::make_unique<LoweringAction>(Made, Counter), Options);
    Result.Read.merge(Outcome.Read);
    return Outcome;
  };
  for (unsigned Step = 0; Step <= static_cast<unsigned>(Reading::LastReading); ++Step) {
    const auto How = static_cast<Reading>(Step);
    if (!isWorthTrying(How, Source, Best, Result.Seen))
      continue;
    Product Made;
    std::string Diagnostics;
    ParseOutcome Outcome = Read(How, Made, Diagnostics);
    if (How == Reading::AsGiven || (Outcome.Ran && flawsOf(Outcome) < flawsOf(Best))) {
      Best = std::move(Outcome);
      BestDiagnostics = std::move(Diagnostics);
      Result.Module = std::move(Made.Module);
      Result.Seen = std::move(Made.Seen);
      Result.How = How;
    }
  }
  // A macro of the build's, or a header's includer, may be what declares the names. They remain the
  // file's errors. One member of an unknown type loses all the pointers of its class.
  if (Best.HasUndeclaredError && Best.ErrorCount <= limits::ErrorsBeforeStandIns &&
      (Best.HasUnknownType || brokenOperations(Result.Seen) > 0)) {
    Options.StandInsFromStart = true;
    Product Made;
    std::string Ignored;
    const ParseOutcome Outcome = Read(Result.How, Made, Ignored);
    if (Outcome.Ran && std::pair(brokenOperations(Made.Seen), Outcome.HasUnknownType) <
                           std::pair(brokenOperations(Result.Seen), Best.HasUnknownType)) {
      Result.Module = std::move(Made.Module);
      Result.Seen = std::move(Made.Seen);
    }
  }
  if (Echo)
    *Echo << BestDiagnostics;

  for (std::string &File : Result.Module.Files)
    if (!File.empty())
      File = resolvedPath(File);
  Result.Reasons = describeErrors(Source, Best);
  const bool LacksHeader = !Best.MissingHeaders.empty();
  if (Best.Ran && Best.ErrorCount == 0)
    Result.Status = Coverage::Full;
  else if (Best.Ran &&
           (LacksHeader || Source.IsFragment || Source.IsUnbuilt || holdsUserCode(Result.Module)))
    Result.Status = Coverage::Partial;
  else
    Result.Reasons.insert(Result.Reasons.begin(), "no function could be parsed");
  if (Source.IsFragment && Result.Status == Coverage::Partial)
    Result.Reasons.insert(Result.Reasons.begin(), "read alone, since its include is switched off");
  return Result;
}

} // namespace memspace::project
