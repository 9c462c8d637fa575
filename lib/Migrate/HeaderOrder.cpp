#include "Migrate/HeaderOrder.h"
#include "Audit/LowerUnit.h"
#include "Migrate/UnitText.h"
#include "Support/Paths.h"
#include "Workspace/SourceScan.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace memspace::migrate {
namespace {

using MakeCallbacks = llvm::function_ref<std::unique_ptr<PPCallbacks>(const Preprocessor &)>;

class WatchedPreprocessing : public PreprocessOnlyAction {
public:
  explicit WatchedPreprocessing(MakeCallbacks Make) : Make(Make) {}

protected:
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    // Only the directives matter.
    PP.SetMacroExpansionOnlyInDirectives();
    PP.addPPCallbacks(Make(PP));
    PreprocessOnlyAction::ExecuteAction();
  }

private:
  MakeCallbacks Make;
};

std::string realPathOf(const SourceManager &SM, FileID File) {
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? resolvedPath(Entry->getName()) : "";
}

bool isCondition(const RawToken &Directive) {
  return Directive.Text.starts_with("if") || Directive.Text.starts_with("elif");
}

class NameCollector : public PPCallbacks {
public:
  NameCollector(const SourceManager &SM, LibraryNames &Names) : SM(SM), Names(Names) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason, SrcMgr::CharacteristicKind,
                        FileID, SourceLocation) override {
    const std::string Path = realPathOf(SM, File);
    if (Reason != LexedFileChangeReason::EnterFile || Path.empty() || File == SM.getMainFileID())
      return;
    const StringRef Text = SM.getBufferData(File);
    if (isLibraryHeader(Path, Text))
      addNames(Tokens(Text), "");
    else if (const auto [Entry, IsNew] = Names.SystemHeaders.insert(Path); IsNew)
      addNames(Tokens(Text), Entry->getKey());
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    const auto Header = Names.SystemHeaders.find(realPathOf(SM, SM.getFileID(Name.getLocation())));
    if (Header != Names.SystemHeaders.end())
      add(Names.Defined[Name.getIdentifierInfo()->getName()], Header->getKey());
  }

private:
  static void add(LibraryNames::Paths &Headers, StringRef Header) {
    if (!llvm::is_contained(Headers, Header))
      Headers.push_back(Header);
  }

  /// Header is empty for one of the library's own.
  void addNames(const Tokens &All, StringRef Header) {
    bool InCondition = false;
    for (size_t Index = 0; Index < All.size(); ++Index) {
      const RawToken Word = All[Index];
      if (Word.StartsLine)
        InCondition = All.isDirective(Index) && isCondition(All[Index + 1]);
      if (Word.IsWord && Header.empty())
        Names.Own.insert(Word.Text);
      else if (Word.IsWord)
        add((InCondition ? Names.Tested : Names.Spelled)[Word.Text], Header);
    }
  }

  const SourceManager &SM;
  LibraryNames &Names;
};

class Tracer : public PPCallbacks {
public:
  Tracer(const Preprocessor &PP, const LibraryNames &Library, HeaderOrder &Result)
      : SM(PP.getSourceManager()), Text(SM, PP.getLangOpts(), Met), Library(Library),
        Result(Result) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason, SrcMgr::CharacteristicKind,
                        FileID Previous, SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile)
      return leave(Previous);
    const Position Include = Text.position(SM.getIncludeLoc(File));
    advance(Include.File, Include.Offset);
    Read.insert(realPathOf(SM, File));
    if (const FileId Id = idOf(File))
      Reached.try_emplace(Id, 0);
  }

  void EndOfMainFile() override { leave(SM.getMainFileID()); }

  // A third party's header may configure CUDA as well as one of the user's.
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    const StringRef Macro = Name.getIdentifierInfo()->getName();
    if (project::configuresSystemHeaders(Macro) && SM.isInSystemHeader(Name.getLocation()) &&
        !Library.Defined.contains(Macro) && anyUnread(Library.Tested, Macro))
      mustPrecede("'" + Macro + "' is defined in " + placeOf(Name.getLocation()));
  }

private:
  static constexpr unsigned End = IncludeWindow::End;

  FileId idOf(FileID File) { return Text.position(SM.getLocForStartOfFile(File)).File; }

  std::string placeOf(SourceLocation Loc) const {
    return llvm::sys::path::filename(SM.getFilename(Loc)).str();
  }

  void leave(FileID File) { advance(idOf(File), End); }

  /// Takes the directives of a user's file from where it was left up to Offset.
  void advance(FileId File, unsigned Offset) {
    const auto Entry = Reached.find(File);
    if (Entry == Reached.end() || Entry->second >= Offset)
      return;
    const Tokens &All = Text.tokens(File);
    for (size_t Index = All.indexAt(Entry->second), Last = All.indexAt(Offset); Index < Last;
         ++Index)
      if (All.isDirective(Index)) {
        Entry->second = All[Index].end();
        directive(All, Index, llvm::sys::path::filename(Met.Files.at(File).Path));
      }
    Entry->second = Offset;
  }

  void directive(const Tokens &All, size_t Index, StringRef FileName) {
    if (isCondition(All[Index + 1])) {
      for (size_t Word = Index + 2, Last = All.nextLine(Index); Word < Last; ++Word)
        if (wouldBecomeDefined(All[Word].Text))
          mustPrecede("'" + All[Word].Text + "' is tested in " + FileName);
      return;
    }
    const StringRef Macro = All[Index + 2].Text;
    const bool Defines = All[Index + 1].Text == "define";
    if ((Defines || All[Index + 1].Text == "undef") && anyUnread(Library.Tested, Macro)) {
      mustPrecede("'" + Macro + "' is " + (Defines ? "defined" : "undefined") + " in " + FileName);
    } else if (Defines && anyUnread(Library.Spelled, Macro)) {
      Result.HasClash = true;
      shouldFollow();
    } else if (Defines && Library.Own.contains(Macro)) {
      shouldFollow();
    }
  }

  bool isRead(StringRef Header) const { return Read.contains(Header); }

  bool anyUnread(const llvm::StringMap<LibraryNames::Paths> &Names, StringRef Name) const {
    return !llvm::all_of(Names.lookup(Name), [&](StringRef Header) { return isRead(Header); });
  }

  bool wouldBecomeDefined(StringRef Macro) const {
    const LibraryNames::Paths Headers = Library.Defined.lookup(Macro);
    return !Headers.empty() &&
           llvm::none_of(Headers, [&](StringRef Header) { return isRead(Header); });
  }

  /// What is being read has to come before the library.
  void mustPrecede(const Twine &What) {
    for (const auto &[File, Offset] : Reached)
      Result.Windows[File].narrow({Offset, End, What.str()});
  }

  void shouldFollow() {
    for (const auto &[File, Offset] : Reached)
      Result.Windows[File].narrow({0, Offset, ""});
  }

  const SourceManager &SM;
  Facts Met; ///< Only its files are filled in.
  UnitText Text;
  const LibraryNames &Library;
  HeaderOrder &Result;
  llvm::StringSet<> Read;
  /// How far each of the user's files has been read. One that is read again stays at its End.
  std::map<FileId, unsigned> Reached;
};

void preprocess(const project::Toolchain &Tools, const project::Unit &Source,
                const llvm::StringMap<std::string> *Overlay, MakeCallbacks Make) {
  project::ParseOptions Options;
  Options.Overlay = Overlay;
  project::parse(Tools, Source, std::make_unique<WatchedPreprocessing>(Make), Options);
}

} // namespace

LibraryNames readLibraryNames(const project::Toolchain &Tools, const project::Unit &Example) {
  project::Unit Alone;
  Alone.Path = Example.RealPath;
  Alone.Lang = project::Language::Cxx;
  Alone.Standard = "gnu++17";
  const llvm::StringMap<std::string> Overlay{{Alone.Path, "#include <memspace/runtime.hpp>\n"}};
  LibraryNames Names;
  preprocess(Tools, Alone, &Overlay, [&](const Preprocessor &PP) {
    return std::make_unique<NameCollector>(PP.getSourceManager(), Names);
  });
  return Names;
}

HeaderOrder traceHeaders(const project::Toolchain &Tools, const project::Unit &Source,
                         const LibraryNames &Library) {
  HeaderOrder Result;
  preprocess(Tools, readAs(Source, project::Reading::NoCompatibility), nullptr,
             [&](const Preprocessor &PP) { return std::make_unique<Tracer>(PP, Library, Result); });
  return Result;
}

} // namespace memspace::migrate
