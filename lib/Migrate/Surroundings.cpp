#include "Migrate/Surroundings.h"
#include "Migrate/Macros.h"
#include "Migrate/UnitText.h"
#include "Model/Names.h"
#include "Support/Paths.h"
#include "Workspace/CompileFlags.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace llvm;

namespace memspace::migrate {

static bool bringsCudaRuntime(const project::IncludeDirective &Include) {
  return model::hasRole("includes-runtime", Include.Name);
}

StringRef whyNoLibrary(project::SourceTree &Tree, StringRef Path, ArrayRef<StringRef> Files) {
  if (project::languageOfFile(Path) == project::Language::C)
    return "is compiled as C";
  if (sys::path::extension(Path) == ".hip")
    return "is also compiled as HIP";
  const bool HasCuda = any_of(Files, [&](StringRef File) {
    const project::SourceFacts &Scanned = Tree.file(File).Facts;
    return Scanned.HasKernelSyntax || any_of(Scanned.Includes, bringsCudaRuntime);
  });
  if (!HasCuda && project::languageOfFile(Path) != project::Language::Cuda)
    return "is also compiled without the CUDA runtime's header";
  return {};
}

/// Prose, patches and backups quote code, but no compiler reads them.
static bool onlyQuotesCode(StringRef Name) {
  return Name.ends_with("~") ||
         is_contained({".adoc", ".bak", ".diff", ".html", ".ipynb", ".json", ".log", ".md", ".orig",
                       ".patch", ".rej", ".rst", ".sarif", ".tex", ".txt", ".xml"},
                      sys::path::extension(Name).lower());
}

static bool startsLikeSource(StringRef Path) {
  constexpr uint64_t BytesToLookAt = 64 << 10;
  sys::fs::file_status Status;
  if (sys::fs::status(Path, Status) || !sys::fs::is_regular_file(Status))
    return false;
  const auto Start = MemoryBuffer::getFileSlice(Path, std::min(Status.getSize(), BytesToLookAt), 0);
  return Start && (*Start)->getBuffer().contains("include") &&
         !(*Start)->getBuffer().contains('\0');
}

void findOtherIncluders(project::SourceTree &Tree, StringRef Root,
                        std::vector<std::string> &Paths) {
  const project::FolderListing &Listing = Tree.folder(Root);
  if (is_contained(Listing.Files, "pyvenv.cfg") || Tree.isBuildFolder(Root))
    return;
  for (const std::string &Name : Listing.Files)
    if (std::string Path = joinPath(Root, Name); Name.front() != '.' && !isSourceName(Name) &&
                                                 !onlyQuotesCode(Name) && startsLikeSource(Path) &&
                                                 !Tree.file(Path).Facts.Includes.empty())
      Paths.push_back(std::move(Path));
  for (const std::string &Name : Listing.Folders)
    if (const std::string Path = joinPath(Root, Name);
        Name.front() != '.' && !sys::fs::is_symlink_file(Path))
      findOtherIncluders(Tree, Path, Paths);
}

namespace {

/// How a file that is not parsed spells a name.
struct Naming {
  bool Declares = false;
  bool Defines = false;
  bool MakesObject = false; ///< If it names a type: not just for a pointer or a reference.
  bool MayBeMember = false;
};

class OutsiderScan {
public:
  OutsiderScan(project::SourceTree &Tree, StringRef Root, Facts &Found, Typing &Types)
      : Tree(Tree), Root(Root), Found(Found), Types(Types) {
    for (const auto &[Id, Each] : Found.Slots)
      if (Each.Reach != Slot::Local && Types.spaceOf(Id))
        Exposed[Each.Identifier].push_back(Id);
    for (const auto &[Name, Stored] : Found.PlainStructs)
      copy_if(Stored, std::back_inserter(Exposed[Name]),
              [&](SlotId Id) { return Types.spaceOf(Id); });
    Exposed.erase("");
    exposeThroughMacros();
  }

  void add(StringRef Outsider, bool IsAnalysed) {
    SetVector<StringRef> Files;
    Files.insert(Tree.file(Outsider).RealPath);
    for (size_t Next = 0; Next < Files.size(); ++Next)
      for (const std::string &Header : includedBy(Files[Next]))
        Files.insert(Header);

    std::set<FileId> Shared;
    // A header is compiled in whatever way its includer is.
    const std::string WhyFrozen =
        IsAnalysed || isHeaderName(Outsider) ? "" : whyFrozen(Outsider, Files.getArrayRef());
    for (const StringRef File : Files) {
      const auto Known = Found.Files.find(fileId(File));
      if (Known == Found.Files.end())
        continue;
      Shared.insert(Known->first);
      if (Known->second.WhyFrozen.empty())
        Known->second.WhyFrozen = WhyFrozen;
    }
    for (const StringRef File : Files) {
      if (Found.isAnalysed(File) && (IsAnalysed || File != Files[0]))
        continue;
      for (const auto &[Name, How] : namesIn(File)) {
        for (const SlotId Id : Exposed[Name])
          if (const Slot &Each = Found.Slots.at(Id);
              Shared.count(Each.At.File) &&
              (Name != Each.Identifier || Each.Reach != Slot::Member || How.MayBeMember) &&
              (Name == Each.Identifier || How.MakesObject || !Found.PlainStructs.count(Name.str())))
            block(Id, File);
        if (How.Defines)
          DefinedOutside.insert(Name);
        else if (How.Declares)
          DeclaredOutside.try_emplace(Name, File);
      }
    }
  }

  // If an outsider also defines the name, that is the one which the others mean.
  void finish() {
    for (const auto &[Name, File] : DeclaredOutside)
      for (const SlotId Id : Exposed[Name])
        if (const Slot &Each = Found.Slots.at(Id);
            !DefinedOutside.contains(Name) && Each.IsLinked && Each.Reach == Slot::Global)
          block(Id, File);
  }

private:
  /// With `#define DATA(b) (b).data` in a header, to spell DATA is to spell data.
  void exposeThroughMacros() {
    for (const SourceFile &File : make_second_range(Found.Files))
      Macros.add(Lexed.emplace_back(File.Text), [](unsigned) { return false; });
    const StringMap<std::vector<SlotId>> Direct = Exposed;
    for (const StringRef Name : Macros.names())
      for (const StringRef Word : Macros.expansions(Name))
        if (const auto Named = Direct.find(Word); Named != Direct.end() && Word != Name)
          append_range(Exposed[Name], Named->second);
  }

  /// Why the headers that Outsider shares with the migration cannot come to include the library.
  std::string whyFrozen(StringRef Outsider, ArrayRef<StringRef> Files) {
    if (const StringRef Why = whyNoLibrary(Tree, Outsider, Files); !Why.empty())
      return Why.str();
    // nvcc reads the headers before any line of a CUDA file.
    if (project::languageOfFile(Outsider) == project::Language::Cuda)
      return "";
    for (const StringRef File : Files)
      if (!Found.isAnalysed(File) && Tree.file(File).Facts.ConfiguresSystemHeaders)
        return "is also compiled with " + relativePath(File, Root) +
               ", which configures system headers and was not analysed";
    return "";
  }

  void block(SlotId Id, StringRef File) {
    Types.block(Id, Found.Slots.at(Id).At,
                "it is named in " + relativePath(File, Root) +
                    (Found.Files.count(fileId(File)) ? ", which was not fully analysed"
                                                     : ", which is not part of this migration"));
  }

  /// Without the flags, the nearest files of the right name have to do.
  const std::vector<std::string> &includedBy(StringRef File) {
    const auto [Entry, IsNew] = Includes.try_emplace(File);
    if (!IsNew)
      return Entry->second;
    for (const project::IncludeDirective &Include : Tree.file(File).Facts.Includes) {
      const std::string Beside = joinPath(sys::path::parent_path(File), Include.Name);
      if (!Include.Angled && Tree.isFile(Beside)) {
        Entry->second.push_back(Tree.file(Beside).RealPath);
        continue;
      }
      const ArrayRef<std::string> Named = Tree.filesNamed(Root, sys::path::filename(Include.Name));
      const auto Nearness = [&](StringRef Other) { return commonFolder(File, Other).size(); };
      size_t Nearest = 0;
      for (const std::string &Candidate : Named)
        Nearest = std::max(Nearest, Nearness(Candidate));
      for (const std::string &Candidate : Named)
        if (Nearness(Candidate) == Nearest)
          Entry->second.push_back(Tree.file(Candidate).RealPath);
    }
    return Entry->second;
  }

  static void classify(const Tokens &All, size_t Index, Naming &How) {
    How.MakesObject |= !All[Index + 1].isOneOf({"*", "&", "::"});

    const RawToken Before = All[Index - 1];
    if (!(Before.IsWord || Before.isOneOf({"*", "&", ">", "::", ","})) ||
        Before.isOneOf({"return", "else"}))
      return;
    if (All[Index + 1].Text == "(") {
      const RawToken After = All[All.closeParenthesis(Index + 1) + 1];
      How.Defines |= After.Text == "{";
      How.Declares |= After.isOneOf({";", "noexcept"}) && Before.Text != ",";
      return;
    }
    bool IsExtern = false;
    for (size_t Back = Index; Back-- > 0 && !All[Back].isOneOf({";", "{", "}", "("});)
      IsExtern |= All[Back].Text == "extern";
    How.Declares |= IsExtern;
  }

  /// Otherwise a name that nothing qualifies is no member's.
  static bool mayHoldMethods(const Tokens &All) {
    int Depth = 0;
    for (size_t Index = 0; Index < All.size(); ++Index) {
      const RawToken Token = All[Index];
      Depth += Token.isOneOf({"{", "("}) - Token.isOneOf({"}", ")"});
      // A macro of its own could put a name after a dot.
      if (Token.isOneOf({"class", "struct", "union", "this"}) ||
          (Token.Text == "namespace" && All[Index - 1].Text != "using") ||
          (Token.Text == "extern" && All[Index + 2].Text == "{") ||
          (Token.InDirective && Token.isOneOf({".", "->"}) && All[Index + 2].Text != ">" &&
           All[Index + 1].IsWord) ||
          (Depth == 0 && Token.Text == "::" &&
           (All[Index + 1].isOneOf({"~", "operator"}) || All[Index + 2].isOneOf({"(", "=", "["}))))
        return true;
    }
    return false;
  }

  const std::map<StringRef, Naming> &namesIn(StringRef File) {
    const auto [Entry, IsNew] = Names.try_emplace(File);
    if (!IsNew || Exposed.empty())
      return Entry->second;
    const auto Buffer = MemoryBuffer::getFile(File);
    if (!Buffer || isLibraryHeader(File, (*Buffer)->getBuffer()))
      return Entry->second;
    const Tokens All((*Buffer)->getBuffer());
    const bool IsClassless = isSourceName(File) && !mayHoldMethods(All);
    for (size_t Index = 0; Index < All.size(); ++Index)
      if (const auto Name = Exposed.find(All[Index].Text); Name != Exposed.end()) {
        Naming &How = Entry->second[Name->getKey()];
        classify(All, Index, How);
        How.MayBeMember |= !IsClassless || All[Index - 1].isOneOf({".", "->", "::"}) ||
                           All[Index].InDirective || Macros.isArgument(All, Index);
      }
    return Entry->second;
  }

  project::SourceTree &Tree;
  StringRef Root;
  Facts &Found;
  Typing &Types;
  StringMap<std::vector<SlotId>> Exposed; ///< The typed slots that another file could name.
  std::deque<Tokens> Lexed;
  MacroTable Macros; ///< Of the files that were parsed.
  StringMap<std::vector<std::string>> Includes;
  StringMap<std::map<StringRef, Naming>> Names;
  std::map<StringRef, StringRef> DeclaredOutside;
  StringSet<> DefinedOutside;
};

} // namespace

void protectOutsiders(project::SourceTree &Tree, StringRef Root, ArrayRef<Outsider> Outsiders,
                      Facts &Found, Typing &Types) {
  OutsiderScan Scan(Tree, Root, Found, Types);
  for (const auto &[Path, IsAnalysed] : Outsiders)
    Scan.add(Path, IsAnalysed);
  Scan.finish();
}

} // namespace memspace::migrate
