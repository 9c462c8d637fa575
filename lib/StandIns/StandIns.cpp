#include "StandIns/StandIns.h"
#include "StandIns/BrokenTemplates.h"
#include "StandIns/ConversionLimit.h"
#include "StandIns/Declarations.h"
#include "StandIns/Marks.h"
#include "StandIns/Support.h"
#include "StandIns/UnknownMacros.h"
#include "StandIns/UnusedTemplates.h"
#include "clang/AST/DeclContextInternals.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/MultiplexExternalSemaSource.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace memspace::standins {
namespace {

/// Answers the lookups that find nothing.
class Supplier : public ExternalSemaSource {
public:
  Supplier(Preprocessor &PP, TokenWatcher Next, std::function<void(StringRef)> OnName)
      : PP(PP), Next(std::move(Next)), OnName(std::move(OnName)) {}

  bool InUserFile = false;
  bool LacksHeader = false;
  bool RanOut = false;

  void read(Token &Current) {
    if (IsLexing)
      return;
    while (true) {
      if (Next)
        Next(Current);
      if (!InUserFile || Current.isAnnotation())
        return;
      Log.add(Current);
      if (!LacksHeader)
        return Macros.note();
      const std::optional<Token> Edited = Macros.edit();
      Log.removeLast();
      // While the parser may still go back, the preprocessor has its own copy.
      if (PP.isBacktrackEnabled() && PP.IsPreviousCachedToken(Current))
        PP.ReplacePreviousCachedToken(Edited ? ArrayRef(*Edited) : ArrayRef<Token>());
      if (Edited) {
        Log.add(Current = *Edited);
        Macros.note();
        return start();
      }
      const llvm::SaveAndRestore Lexing(IsLexing, true);
      PP.Lex(Current);
    }
  }

  void finish() {
    OnName = nullptr;
    instantiateUnused(semantics(), [this] {
      start();
      NamedDecl *Type = Made->get(semantics().Context.getTranslationUnitDecl(),
                                  PP.getIdentifierInfo("T"), {Role::Type, std::nullopt});
      return cast<TypedefDecl>(Type)->getUnderlyingType();
    });
  }

  void missHeader() {
    LacksHeader = true;
    Log.startIndexing();
  }

  /// Clang asks for these just before it instantiates the file's functions.
  void
  ReadPendingInstantiations(SmallVectorImpl<std::pair<ValueDecl *, SourceLocation>> &) override {
    DeclContext *Unit = semantics().Context.getTranslationUnitDecl();
    if (PP.getDiagnostics().hasErrorOccurred())
      mendTemplates(Unit, Made->get(Unit, PP.getIdentifierInfo(UnresolvedName),
                                    {Role::Function, std::nullopt})
                              ->getAsFunction());
  }

  bool LookupUnqualified(LookupResult &Result, Scope * /*Where*/) override {
    IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    const std::optional<int> Index = Log.find(Result.getNameLoc());
    if (!Name || !Index || Log[*Index].isNot(tok::identifier) ||
        Log[*Index].getIdentifierInfo() != Name || Result.isForRedeclaration() ||
        Name->getName().starts_with("__builtin") ||
        !llvm::is_contained({Sema::LookupOrdinaryName, Sema::LookupNestedNameSpecifierName,
                             Sema::LookupNamespaceName},
                            Result.getLookupKind()))
      return false;
    Surroundings Near(PP, Log, *Index);
    NamedDecl *Found =
        isQualified(Near) ? nullptr : supply(semantics().Context.getTranslationUnitDecl(), Near);
    if (!Found || (Result.getLookupKind() != Sema::LookupOrdinaryName && isa<ValueDecl>(Found)))
      return false;
    Result.addDecl(Found);
    Result.resolveKind();
    return true;
  }

  bool FindExternalVisibleDeclsByName(const DeclContext *Scope, DeclarationName Name
#if LLVM_VERSION_MAJOR >= 20
                                      ,
                                      const DeclContext * /*Original*/
#endif
                                      ) override {
    StoredDeclsMap *Table = Scope->getLookupPtr();
    if (!Open.contains(Scope) || !Table)
      return false;
    // Clang would remember the answer, but the next use of the name may need another.
    StoredDeclsList &Entry = (*Table)[Name];
    for (NamedDecl *Earlier : llvm::to_vector<2>(Entry.getLookupResult()))
      if (Made->owns(Earlier))
        Entry.remove(Earlier);
    if (!Entry.isNull())
      return true;
    NamedDecl *Found = IsJudging ? nullptr : supplyMember(const_cast<DeclContext *>(Scope), Name);
    Table->erase(Name);
    if (Found) {
      (*Table)[Name].addOrReplaceDecl(Found);
      (*Table)[Name].setHasExternalDecls();
    }
    return Found != nullptr;
  }

private:
  /// clang-tidy hands out only the preprocessor, with which the parser registers in this role.
  Parser &parser() const { return *static_cast<Parser *>(PP.getCodeCompletionHandler()); }
  Sema &semantics() const { return parser().getActions(); }

  static bool isQualified(Surroundings &Near) {
    return Near[Near[-1].is(tok::kw_template) ? -2 : -1].isOneOf(tok::period, tok::arrow,
                                                                 tok::coloncolon);
  }

  /// The support text ends in two semicolons, so the parser is done with it by the user's first
  /// token.
  void start() {
    Sema &Semantics = semantics();
    if (!Made) {
      Made.emplace(Semantics);
      Judge.emplace(Semantics);
      ASTContext &Context = Semantics.Context;
      auto *Precompiled = cast_or_null<ExternalSemaSource>(Context.getExternalSource());
      Context.setExternalSource(Precompiled
                                    ? static_cast<ExternalSemaSource *>(
                                          new MultiplexExternalSemaSource(Precompiled, this))
                                    : this);
      // Generation zero means that there is nothing to load from the precompiled header.
      incrementGeneration(Context);
      Semantics.addExternalSource(this);
      if (Made->members()) {
        open(Made->members());
        limitConversions(Semantics, Made->members()->getDeclContext(), RanOut);
      }
    }
    // The project may add to the library's namespace.
    if (Semantics.CurContext != std::exchange(LastContext, Semantics.CurContext))
      noteContext(Semantics.CurContext);
  }

  void noteContext(DeclContext *Current) {
    if (auto *Class = dyn_cast<CXXRecordDecl>(Current);
        Class && Class->hasDefinition() && Class->getNumBases() > 1)
      Mixtures.insert(Class);
    for (; Current; Current = Current->getParent())
      if (auto *Namespace = dyn_cast<NamespaceDecl>(Current->getPrimaryContext());
          Namespace && !PP.getSourceManager().isInSystemHeader(Namespace->getLocation()))
        open(Namespace);
  }

  void open(DeclContext *Scope) {
    if (Open.insert(Scope).second)
      Scope->setHasExternalVisibleStorage();
  }

  NamedDecl *supply(DeclContext *Scope, Surroundings &Near) {
    const llvm::SaveAndRestore Judging(IsJudging, true);
    const std::optional<Usage> Use = Judge->judge(Near);
    NamedDecl *Found = Use ? Made->get(Scope, Near[0].getIdentifierInfo(), *Use) : nullptr;
    if (auto *Namespace = dyn_cast_or_null<NamespaceDecl>(Found))
      open(Namespace);
    if (Found && OnName)
      OnName(Found->getName());
    return Found;
  }

  /// Where the name stands that is being looked up. Clang does not say.
  std::optional<int> findUse(const IdentifierInfo *Name) const {
    constexpr int MaxTemplateArgumentTokens = 64;
    if (const auto &Pending = semantics().CodeSynthesisContexts; !Pending.empty()) {
      // The standard library probes for members, and must find none.
      const Decl *Entity = Pending.back().Entity;
      return Entity && !PP.getSourceManager().isInSystemHeader(Entity->getLocation())
                 ? Log.lastQualified(Name)
                 : std::nullopt;
    }
    const std::optional<int> Current = Log.find(parser().getCurToken().getLastLoc());
    if (!Current)
      return Log.lastQualified(Name);
    const auto IsAt = [&](int At) {
      return At < Log.size() && Log[At].is(tok::identifier) && Log[At].getIdentifierInfo() == Name;
    };
    if (parser().getCurToken().is(tok::annot_cxxscope) && IsAt(*Current + 1))
      return *Current + 1;
    for (int At = *Current; At >= 0 && *Current - At < MaxTemplateArgumentTokens; --At)
      if (IsAt(At))
        return At;
      else if (At < *Current - 1 && Log[At].is(tok::semi))
        break;
    return IsAt(*Current + 1) ? std::optional(*Current + 1) : std::nullopt;
  }

  /// Whether the lookup goes on to find a real declaration, with which a stand-in would collide.
  bool isDeclaredElsewhere(DeclContext *Scope, DeclarationName Name) {
    const llvm::SaveAndRestore Judging(IsJudging, true);
    const auto Finds = [&](DeclContext *Within) {
      LookupResult Result(semantics(), Name, SourceLocation(), Sema::LookupOrdinaryName);
      Result.suppressDiagnostics();
      return semantics().LookupQualifiedName(Result, Within);
    };
    if (Scope->isNamespace())
      return Finds(Scope);
    return llvm::any_of(Mixtures, [&](CXXRecordDecl *Class) {
      return !Class->isDependentContext() && Class->isDerivedFrom(Made->members()) &&
             Class->lookup(Name).empty() && Finds(Class);
    });
  }

  /// Using-directives and using-declarations also look in namespaces that were not named.
  bool isQualifiedBy(Surroundings &Near, const NamespaceDecl *Namespace) {
    const Token Written = Near[-2];
    if (Near[-1].isNot(tok::coloncolon) || Written.isNot(tok::identifier))
      return false;
    if (Written.getIdentifierInfo() == Namespace->getIdentifier())
      return true;
    const llvm::SaveAndRestore Judging(IsJudging, true);
    const auto *Alias = dyn_cast_or_null<NamespaceAliasDecl>(semantics().LookupSingleName(
        parser().getCurScope(), Written.getIdentifierInfo(), {}, Sema::LookupNamespaceName));
    return Alias && declaresSameEntity(Alias->getNamespace(), Namespace);
  }

  NamedDecl *supplyMember(DeclContext *Scope, DeclarationName Name) {
    const std::optional<int> Index =
        Name.isIdentifier() ? findUse(Name.getAsIdentifierInfo()) : std::nullopt;
    if (!Index)
      return nullptr;
    Surroundings Near(PP, Log, *Index);
    if (!isQualified(Near))
      return nullptr;
    if (Scope->isNamespace() && !isQualifiedBy(Near, cast<NamespaceDecl>(Scope)))
      return nullptr;
    return isDeclaredElsewhere(Scope, Name) ? nullptr : supply(Scope, Near);
  }

  Preprocessor &PP;
  TokenWatcher Next;
  std::function<void(StringRef)> OnName;
  TokenLog Log;
  UnknownMacros Macros{PP, Log};
  std::optional<Declarations> Made;
  std::optional<UsageJudge> Judge;
  llvm::DenseSet<const DeclContext *> Open;  ///< The scopes whose members are supplied.
  llvm::SetVector<CXXRecordDecl *> Mixtures; ///< The user's classes with several bases.
  const DeclContext *LastContext = nullptr;
  bool IsLexing = false, IsJudging = false;
};

class FileEvents : public PPCallbacks {
public:
  FileEvents(Preprocessor &PP, IntrusiveRefCntPtr<Supplier> Names)
      : PP(PP), Names(std::move(Names)) {}

  void FileChanged(SourceLocation /*Place*/, FileChangeReason /*Reason*/,
                   SrcMgr::CharacteristicKind Kind, FileID /*Previous*/) override {
    Names->InUserFile = !SrcMgr::isSystem(Kind);
    // Any earlier, and loading a precompiled header would replace the text.
    if (std::exchange(IsFirst, false) && PP.getLangOpts().CPlusPlus11) {
      const auto ForBothSides = [&](StringRef Edge) {
        return PP.getLangOpts().CUDA ? ("#pragma clang force_cuda_host_device " + Edge + "\n").str()
                                     : "";
      };
      PP.setPredefines("# 1 \"<stand-ins>\" 3\n" + ForBothSides("begin") + SupportText.str() +
                       ForBothSides("end") + "# 1 \"<built-in>\"\n" + PP.getPredefines());
    }
  }

  bool FileNotFound(StringRef /*Name*/) override {
    Names->missHeader();
    return false;
  }

private:
  Preprocessor &PP;
  IntrusiveRefCntPtr<Supplier> Names;
  bool IsFirst = true;
};

} // namespace

Hooks supplyStandIns(Preprocessor &PP, bool FromStart, TokenWatcher Next,
                     std::function<void(StringRef)> OnName) {
  auto Names = llvm::makeIntrusiveRefCnt<Supplier>(PP, std::move(Next), std::move(OnName));
  if (FromStart)
    Names->missHeader();
  PP.addPPCallbacks(std::make_unique<FileEvents>(PP, Names));
  // The watcher is shown the very token that the parser is about to get.
  return {[Names](const Token &Current) { Names->read(const_cast<Token &>(Current)); },
          [Names] { Names->finish(); }, [Names] { return Names->RanOut; }};
}

} // namespace memspace::standins
