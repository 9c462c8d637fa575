#include "Census/Survey.h"
#include "Census/Names.h"
#include "Census/Outline.h"
#include "Frontend/Lowering.h"
#include "Frontend/Spelling.h"
#include "Model/Operations.h"
#include "Support/Files.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/TimeProfiler.h"
#include <map>
#include <set>

using namespace clang;

namespace memspace::census {

namespace {

/// A name of the API with a parenthesis after it, or a `<<<`.
struct Candidate {
  SourceLocation Token;
  SourceLocation Begin; ///< Of the qualified name.
  std::string Callee;
  OperationKind Kind = OperationKind::Launch;
  bool HasBrackets = true;
};

/// Tells why a candidate has no IR.
class Judge {
public:
  Judge(ASTContext &Context, const ir::Module &Module, ArrayRef<CompileError> Errors)
      : Builder(Context), Code(Builder), Errors(Errors) {
    std::vector<std::string> Files;
    for (const std::string &File : Module.Files)
      Files.push_back(resolvedPath(File));
    const auto Locate = [&](ir::Place At) { return Location{Files[At.File], At.Line, At.Column}; };
    for (const ir::Function &Each : Module.Functions) {
      if (!Each.isDefined() || Each.has(ir::Function::System))
        continue;
      Functions.insert(Locate(Each.Where));
      for (const ir::Block &Block : Each.Blocks)
        for (const ir::Instruction &I : Block.Instructions)
          if (I.Op == ir::Opcode::Launch)
            Calls.emplace(Locate(I.Where), "");
          else if (I.Op == ir::Opcode::Call && I.Operands[0].Kind == ir::Operand::FunctionAddress)
            Calls.emplace(Locate(I.Where),
                          lastName(Module.string(Module.Functions[I.Operands[0].Number].Name)));
    }
  }

  void add(const Candidate &Found, Survey &Result) {
    const CallExpr *Call = Code.callAt(Found.Token);
    if (Code.isNoCall(Found.Token) || Code.isInLibrary(Found.Token) ||
        (!Found.HasBrackets && Code.defines(Found.Callee)))
      return;
    Operation Missing{locate(Call ? Call->getBeginLoc() : Found.Begin), Found.Kind, Found.Callee};
    if (Missing.Where.Line == 0)
      return;
    if (Calls.count({Missing.Where, Found.HasBrackets ? "" : lastName(Found.Callee)}) != 0)
      return Result.Lowered.push_back(std::move(Missing.Where));
    const Outline::Body *Around = Code.bodyAround(Found.Token);
    if (Around)
      Missing.Function = frontend::qualifiedName(Around->Function);
    explain(Missing, Call, Around);
    Result.Missing.push_back(std::move(Missing));
  }

private:
  Location locate(SourceLocation At) {
    const ir::Place Where = Builder.place(At);
    while (Paths.size() <= Where.File)
      Paths.push_back(resolvedPath(Builder.module().Files[Paths.size()]));
    return {Paths[Where.File], Where.Line, Where.Column};
  }

  /// The last error between the start of the function and the end of the operation's line.
  const CompileError *errorBefore(const Location &Where, const Outline::Body *Around) {
    const unsigned First = Around ? locate(Around->Function->getBeginLoc()).Line : Where.Line;
    const CompileError *Found = nullptr;
    for (const CompileError &Each : Errors)
      if (Each.Where.File == Where.File && First <= Each.Where.Line &&
          Each.Where.Line <= Where.Line && (!Found || Found->Where.Line < Each.Where.Line))
        Found = &Each;
    return Found;
  }

  const std::string &whyNotLoweredOnce(const FunctionDecl &Function) {
    const auto [Entry, IsNew] = Obstacles.try_emplace(&Function);
    if (IsNew)
      Entry->second = whyNotLowered(Function);
    return Entry->second;
  }

  void explain(Operation &Missing, const CallExpr *Call, const Outline::Body *Around) {
    const auto Give = [&](GapCause Cause, const Twine &Reason) {
      Missing.Cause = Cause;
      Missing.Reason = Reason.str();
    };
    const FunctionDecl *Function = Around ? Around->Function : nullptr;
    const CompileError *Error = errorBefore(Missing.Where, Around);
    const bool IsLowered = Function && Functions.count(locate(Function->getLocation())) != 0;
    const bool IsTemplate = Function && Function->isDependentContext();
    // An error elsewhere can break a declaration, and Clang then drops its uses without a word.
    const bool IsBroken = !Call || Call->containsErrors() || !Around || Around->HasErrors ||
                          Error || (IsLowered && IsTemplate);
    const std::string Name = "'" + Missing.Function + "'";

    if (!Errors.empty() && IsBroken) {
      const CompileError &Shown = Error ? *Error : Errors.front();
      Give(GapCause::Error, "it does not compile here: " + Shown.Message);
    } else if (!Call || !Function) {
      Give(GapCause::SkippedFunction, "no code that is analysed evaluates it");
    } else if (Function->hasAttr<CUDAGlobalAttr>() ||
               (Function->hasAttr<CUDADeviceAttr>() && !Function->hasAttr<CUDAHostAttr>())) {
      Give(GapCause::SkippedFunction, Name + " is device code, whose own calls are not followed");
    } else if (IsTemplate) {
      Give(GapCause::UnusedTemplate, IsLowered ? "no instantiation of " + Name + " has this branch"
                                               : "nothing instantiates " + Name);
    } else if (const std::string &Why = whyNotLoweredOnce(*Function); !Why.empty()) {
      Give(GapCause::SkippedFunction, Name + " is not analysed in full, as " + Why);
    } else if (!IsLowered) {
      Give(GapCause::SkippedFunction, "no code that is analysed calls " + Name);
    } else if (!Call->getDirectCallee()) {
      Give(GapCause::SkippedFunction, "the API is called through a pointer");
    } else {
      Missing.State = OperationState::Unresolved;
      Missing.Reason = "it can never run";
    }
  }

  frontend::ModuleBuilder Builder; ///< Only for its places, and what it takes for the system's.
  Outline Code;
  ArrayRef<CompileError> Errors;
  std::vector<std::string> Paths;
  std::map<const FunctionDecl *, std::string> Obstacles;
  std::set<Location> Functions;
  std::set<std::pair<Location, StringRef>> Calls;
};

} // namespace

class Surveyor::Reader : public PPCallbacks {
public:
  explicit Reader(const SourceManager &Sources) : Sources(Sources) {}

  struct Argument {
    StringRef Callee, Macro;
    OperationKind Kind;
  };
  std::vector<Candidate> Candidates;
  std::map<SourceLocation, Argument> InArguments; ///< Until the parser gets them.
  llvm::MapVector<FileID, std::vector<SkippedRange>> Files;

  void FileChanged(SourceLocation Place, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind Kind, FileID /*Previous*/) override {
    InUserFile = !SrcMgr::isSystem(Kind);
    if (InUserFile)
      Files.insert({Sources.getFileID(Place), {}});
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation /*Endif*/) override {
    const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    if (auto *Found = Files.find(File); Found != Files.end())
      Found->second.push_back({Begin, Sources.getFileOffset(Range.getEnd())});
  }

  /// `assert(cudaFree(p) == cudaSuccess)` may drop its argument before the parser sees it.
  void MacroExpands(const Token &Macro, const MacroDefinition & /*Definition*/,
                    SourceRange /*Range*/, const MacroArgs *Arguments) override {
    if (!InUserFile || !Arguments)
      return;
    for (unsigned Index = 0; Index < Arguments->getNumMacroArguments(); ++Index)
      for (const Token *Word = Arguments->getUnexpArgument(Index); Word->isNot(tok::eof); ++Word)
        if (Word->is(tok::identifier) && Word[1].is(tok::l_paren) && Word->getLocation().isFileID())
          if (const std::optional<OperationKind> Kind =
                  kindOf(Word->getIdentifierInfo()->getName()))
            InArguments.insert({Word->getLocation(),
                                {Word->getIdentifierInfo()->getName(),
                                 Macro.getIdentifierInfo()->getName(), *Kind}});
  }

  void read(const Token &Next) {
    if (!InUserFile || Next.isAnnotation())
      return;
    const tok::TokenKind Last = std::exchange(Previous, Next.getKind());
    if (Next.is(tok::identifier)) {
      if (Last != tok::coloncolon || BeforeColons != tok::identifier) {
        Name.clear();
        NameBegin = Next.getLocation();
        IsNoCall =
            Last == tok::period || Last == tok::arrow || (Last == tok::l_paren && IsUnevaluated);
      } else {
        Name += "::";
      }
      Name += Next.getIdentifierInfo()->getName();
      NameEnd = Next.getLocation();
      if (!InArguments.empty())
        InArguments.erase(Sources.getFileLoc(NameEnd));
    } else if (Next.is(tok::coloncolon)) {
      BeforeColons = Last;
    } else if (Next.is(tok::lesslessless) ? Last != tok::kw_operator
                                          : Next.is(tok::less) && IsShiftOfName) {
      const bool HasArguments = Last == tok::greater || Last == tok::greatergreater;
      Candidates.push_back({Next.getLocation(), HasArguments ? TemplateBegin : NameBegin,
                            (HasArguments ? TemplateName : Name).str().str()});
    } else if (Last == tok::identifier && Next.isOneOf(tok::l_paren, tok::less)) {
      readCall();
    }
    if (Next.is(tok::l_paren))
      IsUnevaluated = Last == tok::kw_decltype || Last == tok::kw_sizeof ||
                      Last == tok::kw_noexcept || Last == tok::kw_typeof;
    // Outside CUDA, `<<<` is two tokens.
    IsShiftOfName = Next.is(tok::lessless) && Last != tok::kw_operator;
    trackTemplate(Next, Last);
  }

private:
  std::optional<OperationKind> kindOf(StringRef Callee) {
    const auto [Entry, IsNew] = Kinds.try_emplace(Callee);
    if (IsNew)
      Entry->second = model::operationNamed(Callee);
    return Entry->second;
  }

  void readCall() {
    if (const std::optional<OperationKind> Kind = kindOf(Name); Kind && !IsNoCall)
      Candidates.push_back({NameEnd, NameBegin, Name.str().str(), *Kind, false});
  }

  /// Remembers the first name in a statement that has a `<` after it, as `k` in `k<T><<<1, 1>>>()`.
  void trackTemplate(const Token &Next, tok::TokenKind Last) {
    if (Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      Angles = 0;
    if (Next.is(tok::less) && Last == tok::identifier && Angles++ == 0) {
      TemplateName = Name;
      TemplateBegin = NameBegin;
    }
    if (Next.isOneOf(tok::greater, tok::greatergreater))
      Angles -= std::min(Angles, Next.is(tok::greater) ? 1U : 2U);
  }

  const SourceManager &Sources;
  llvm::StringMap<std::optional<OperationKind>> Kinds;
  SmallString<64> Name, TemplateName;
  SourceLocation NameBegin, NameEnd, TemplateBegin;
  tok::TokenKind Previous = tok::unknown, BeforeColons = tok::unknown;
  unsigned Angles = 0;
  bool InUserFile = false, IsNoCall = false, IsUnevaluated = false, IsShiftOfName = false;
};

/// Conditions in skipped text count too, so they are looked for line by line.
static void findSystemMacros(Preprocessor &PP, StringRef Text,
                             std::map<StringRef, StringRef> &Found) {
  const SourceManager &Sources = PP.getSourceManager();
  const auto IsWordCharacter = [](char C) { return llvm::isAlnum(C) || C == '_'; };
  while (!(Text = Text.split('#').second.ltrim(" \t")).empty()) {
    if (!Text.starts_with("if") && !Text.starts_with("elif"))
      continue;
    size_t End = Text.find('\n');
    while (End != StringRef::npos && Text.take_front(End).rtrim().ends_with("\\"))
      End = Text.find('\n', End + 1);
    for (StringRef Rest = Text.take_front(End); !(Rest = Rest.drop_until(IsWordCharacter)).empty();
         Rest = Rest.drop_while(IsWordCharacter)) {
      const IdentifierInfo *Name = PP.getIdentifierInfo(Rest.take_while(IsWordCharacter));
      const MacroInfo *Macro = PP.getMacroInfo(Name);
      if (!Macro || !(Macro->getDefinitionLoc().isInvalid() ||
                      Sources.isInSystemHeader(Macro->getDefinitionLoc()) ||
                      Sources.isWrittenInBuiltinFile(Macro->getDefinitionLoc())))
        continue;
      SmallString<16> Unused;
      const bool IsNumber = Macro->getNumTokens() == 1 &&
                            Macro->tokens().front().is(tok::numeric_constant) &&
                            !Macro->tokens().front().needsCleaning();
      Found[Name->getName()] = IsNumber ? PP.getSpelling(Macro->tokens().front(), Unused) : "";
    }
  }
}

Surveyor::Surveyor(Preprocessor &PP) : PP(PP), Tokens(*new Reader(PP.getSourceManager())) {
  PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(&Tokens));
}

void Surveyor::read(const Token &Next) { Tokens.read(Next); }

Survey Surveyor::finish(ASTContext &Context, const ir::Module &Module,
                        ArrayRef<CompileError> Errors) {
  const llvm::TimeTraceScope Scope("Census");
  // The parser gives up on brackets that nest too deeply. What it has left unread counts too.
  for (Token Next; PP.getCurrentFileLexer() && (PP.Lex(Next), Next.isNot(tok::eof));)
    ;
  Survey Result;
  const SourceManager &Sources = Context.getSourceManager();
  std::map<StringRef, StringRef> SystemMacros;
  for (const auto &[File, Skipped] : Tokens.Files)
    if (!Skipped.empty())
      findSystemMacros(PP, Sources.getBufferData(File), SystemMacros);
  for (const auto &[Name, Value] : SystemMacros)
    Result.SystemMacros.push_back({Name.str(), Value.str()});
  for (auto &[File, Skipped] : Tokens.Files)
    if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File))
      Result.Inclusions.push_back({resolvedPath(Entry->getName()), std::move(Skipped)});
  for (const auto &[Token, Dropped] : Tokens.InArguments)
    Result.Missing.push_back(
        {{resolvedPath(Sources.getFilename(Token)), Sources.getSpellingLineNumber(Token),
          Sources.getSpellingColumnNumber(Token)},
         Dropped.Kind,
         Dropped.Callee.str(),
         "",
         OperationState::NotAnalysed,
         ("it is an argument that '" + Dropped.Macro + "' drops").str(),
         GapCause::SwitchedOff});
  if (Tokens.Candidates.empty())
    return Result;
  Judge Verdicts(Context, Module, Errors);
  for (const Candidate &Found : Tokens.Candidates)
    Verdicts.add(Found, Result);
  return Result;
}

} // namespace memspace::census
