// The analysis has followed the pointer through all compiled code. This reads the text for what no
// compiler of this run saw: other branches of an #if, and other files.

#include "Rewrite/FixSafety.h"
#include "Rewrite/Shadowing.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <map>
#include <set>

using namespace llvm;

namespace memspace::rewrite {

static StringRef describe(EditEvidence::Doubt Why) {
  switch (Why) {
  case EditEvidence::None:
    break;
  case EditEvidence::Untraced:
    return "not every value of the pointer can be followed to its allocation";
  case EditEvidence::FromCaller:
    return "other users of this code may give it other memory";
  case EditEvidence::OtherAllocator:
    return "other code gives the pointer memory of another kind";
  case EditEvidence::SomePaths:
    return "the edit may be wrong on another path";
  case EditEvidence::Template:
    return "other instantiations of the template may need the text as it is";
  case EditEvidence::OtherProgram:
    return "another program uses this code and does not have the fault";
  }
  return "";
}

static bool isWord(StringRef Text) {
  return !Text.empty() && (isAlpha(Text.front()) || Text.front() == '_');
}

static bool isNull(const SourceOutline &Text, size_t Index) {
  return is_contained({"0", "NULL", "nullptr"}, Text.text(Index)) &&
         is_contained({";", ",", ")", "}"}, Text.text(Index + 1));
}

/// Whether the variable or member at Index, or an element of it, is assigned or initialised, or is
/// handed to a call that may take it by address or by reference.
static bool maySet(const SourceOutline &Text, size_t Index) {
  size_t After = Index + 1, Before = Index - 1;
  while (Text.text(After) == "[")
    After = Text.partnerOf(After) + 1;
  const StringRef Next = Text.text(After);
  if (Next == "=")
    return Text.text(After + 1) != "=" && !isNull(Text, After + 1);
  if (Next == "(" || Next == "{")
    return is_contained({":", ",", "*"}, Text.text(Before)) && !isNull(Text, After + 1) &&
           Text.partnerOf(After) != After + 1;
  // Back over `object.` and `pointers[i]->`.
  while (Text.text(Before) == "." || (Text.text(Before) == ">" && Text.text(Before - 1) == "-")) {
    Before -= Text.text(Before) == "." ? 1 : 2;
    if (!isWord(Text.text(Before)))
      return Next == "," || Next == ")";
    --Before;
  }
  if (Text.text(Before) == "&")
    return Text.text(Before - 1) != "&";
  return After == Index + 1 && (Next == "," || Next == ")") &&
         (Text.text(Before) == "," ||
          (Text.text(Before) == "(" && isWord(Text.text(Before - 1)) &&
           !is_contained({"if", "while", "sizeof"}, Text.text(Before - 1))));
}

/// Whether a function or a macro of the name at Index is defined there.
static bool isDefinition(const SourceOutline &Text, size_t Index) {
  if (Text.text(Index - 1) == "define")
    return true;
  size_t After = Text.partnerOf(Index + 1) + 1;
  while (is_contained({"const", "noexcept"}, Text.text(After)))
    ++After;
  return Text.text(Index + 1) == "(" && Text.text(After) == "{";
}

namespace {

class Judge {
public:
  explicit Judge(const FixScope &Scope) : Scope(Scope) {}

  /// Empty if the edit is safe.
  std::string objection(const Finding &F) {
    // A release in the wrong call has one cure. A copy whose kind and pointers disagree has two.
    if (F.Check != "memspace-mismatched-free")
      return "the pointers may be what is wrong, and a copy that fails now would then overwrite "
             "data";
    if (F.Evidence.Worst != EditEvidence::None)
      return describe(F.Evidence.Worst).str();
    if (!F.WhyNotFixed.empty())
      return F.WhyNotFixed;
    for (const Location &Step : F.Evidence.Steps)
      if (const size_t Index = outline(Step.File).indexOf(Step);
          Step.Line != 0 && isOptional(F, Step.File, Index))
        return "another configuration may allocate it otherwise: see " + placeOf(Step.File, Index);
    for (const Carrier &Each : F.Evidence.Carriers) {
      // A function with no place is one that a macro calls.
      if (Each.Kind == Carrier::Function && Each.Scope.Line == 0) {
        if (!isNamedInSteps(F, Each.Name))
          return "a macro from outside the sources chooses the allocator";
        continue;
      }
      std::string Why = Each.Kind == Carrier::Shared ? "" : searchFunction(F, Each);
      if (Why.empty() && Each.Kind != Carrier::Local)
        Why = searchProject(F, Each);
      if (!Why.empty())
        return Why;
    }
    return searchShadows(F, F.Suggestions.front());
  }

private:
  struct Mentions {
    std::string File;
    std::vector<size_t> Tokens;
    std::vector<size_t> Conditional; ///< Those of them in a branch of an #if.
  };

  const SourceOutline &outline(StringRef File) {
    return Outlines.try_emplace(File, Sources.get(File)).first->second;
  }

  std::string placeOf(StringRef File, size_t Index) {
    const SourceFile &Source = Sources.get(File);
    const StringRef Token = outline(File).text(Index);
    return sys::path::filename(File).str() + ":" +
           utostr(Token.empty() ? 1 : Source.lineAt(Token.data() - Source.text().data()));
  }

  /// Whether a token may be absent from, or present only in, some configurations that have F.
  bool isOptional(const Finding &F, StringRef File, size_t Index) {
    const SourceOutline &Text = outline(File);
    return File == F.Where.File ? !Text.accompanies(Index, Text.indexOf(F.Where))
                                : Text.isConditional(Index);
  }

  bool isNamedInSteps(const Finding &F, StringRef Function) {
    // The toolkit's macros add a version to the driver's names.
    const StringRef Plain = Function.rsplit("_v").first;
    return any_of(F.Evidence.Steps, [&](const Location &Step) {
      const SourceOutline &Text = outline(Step.File);
      const size_t End = Text.indexOf({Step.File, Step.Line + 1, 1});
      for (size_t Index = Text.indexOf({Step.File, Step.Line, 1}); Index < End; ++Index)
        if (is_contained({Function, Plain}, Text.text(Index)))
          return true;
      return false;
    });
  }

  std::string searchFunction(const Finding &F, const Carrier &Sought) {
    const std::string &File = Sought.Scope.File;
    const SourceOutline &Text = outline(File);
    const size_t Begin = Text.indexOf(Sought.Scope), End = Text.endOfFunction(Begin);
    auto Within = [&](StringRef Word) {
      const ArrayRef<size_t> All = Text.find(Word);
      return ArrayRef(lower_bound(All, Begin), lower_bound(All, End));
    };
    const StringRef Word = Sought.Kind == Carrier::Local ? StringRef(Sought.Name) : "return";
    // One function may hold thousands of faults, and as a rule no #if.
    auto [Known, IsNew] = Conditional.try_emplace({Sought.Scope, Word.str()});
    if (IsNew)
      copy_if(Within(Word), std::back_inserter(Known->second),
              [&](size_t Index) { return Text.isConditional(Index); });
    const size_t Release = File == F.Where.File ? Text.indexOf(F.Where) : Text.size();
    auto ReadsElementBefore = [&](size_t Index) {
      return Index < Release && Release < End && Text.text(Index + 1) == "[" &&
             !maySet(Text, Index);
    };
    for (const size_t Index : Known->second)
      if (!ReadsElementBefore(Index) && isOptional(F, File, Index))
        return "code for another configuration deals with the pointer at " + placeOf(File, Index);
    // The compiler drops the other branch from an instantiation.
    for (const size_t Index : Within("constexpr"))
      if (Text.text(Index - 1) == "if")
        return "a constant chooses what is compiled at " + placeOf(File, Index);
    return "";
  }

  /// The places in Files that name a shared variable, or that define a function again.
  std::vector<Mentions> findMentions(const Carrier &Sought, ArrayRef<std::string> Files) {
    std::vector<Mentions> Found;
    for (const std::string &File : Files) {
      if (!Outlines.contains(File)) {
        const auto Buffer = MemoryBuffer::getFile(File);
        if (!Buffer || !(*Buffer)->getBuffer().contains(Sought.Name))
          continue;
      }
      const SourceOutline &Text = outline(File);
      Mentions InFile{File, {}, {}};
      copy_if(Text.find(Sought.Name), std::back_inserter(InFile.Tokens), [&](size_t Index) {
        return Sought.Kind == Carrier::Shared || isDefinition(Text, Index);
      });
      copy_if(InFile.Tokens, std::back_inserter(InFile.Conditional),
              [&](size_t Index) { return Text.isConditional(Index); });
      if (!InFile.Tokens.empty())
        Found.push_back(std::move(InFile));
    }
    return Found;
  }

  /// The files that File includes, at any depth and in any configuration, going by names alone.
  const StringSet<> &includedBy(StringRef File, ArrayRef<std::string> Files) {
    const auto [Known, IsNew] = Included.try_emplace(File);
    if (!IsNew)
      return Known->second;
    auto [Index, IsNewProject] = ByName.try_emplace(Files.data());
    if (IsNewProject)
      for (const std::string &Path : Files)
        Index->second[sys::path::filename(Path)].emplace_back(Path);
    for (SmallVector<StringRef> Pending{File}; !Pending.empty();)
      for (const StringRef Name : outline(Pending.pop_back_val()).includes())
        for (const StringRef Path : Index->second[Name])
          if (Known->second.insert(Path).second)
            Pending.push_back(Path);
    return Known->second;
  }

  /// Whether a file outside the program may mean the same thing by the name.
  bool mayReach(const Finding &F, const Carrier &Sought, StringRef File,
                ArrayRef<std::string> Files) {
    const SourceOutline &Text = outline(File);
    // A build may choose between two definitions, unless one is beside the caller or a main.
    if (Sought.Kind == Carrier::Function)
      return Sought.Scope.File != F.Where.File && Text.find("main").empty();
    if (Sought.Class.empty() && any_of(Text.find("extern"), [&](size_t Index) {
          for (; Index < Text.size() && !is_contained({";", "{"}, Text.text(Index)); ++Index)
            if (Text.text(Index) == Sought.Name)
              return true;
          return false;
        }))
      return true;
    return any_of(includedBy(File, Files).keys(), [&](StringRef Header) {
      return Scope.WasAnalysed(F, Header) && !outline(Header).find(Sought.Name).empty() &&
             (Sought.Class.empty() || !outline(Header).find(Sought.Class).empty());
    });
  }

  /// Only the instantiations that this program needs were compiled.
  std::optional<size_t> findInMemberTemplate(const Carrier &Member, const Mentions &InFile) {
    const SourceOutline &Text = outline(InFile.File);
    if (Member.Kind != Carrier::Shared || Member.Class.empty())
      return std::nullopt;
    const ArrayRef<size_t> Templates = Text.find("template");
    for (const size_t Name : Text.find(Member.Class)) {
      if (!is_contained({"struct", "class"}, Text.text(Name - 1)) ||
          !is_contained({"{", ":", "final"}, Text.text(Name + 1)))
        continue;
      const auto End = lower_bound(Templates, Text.endOfFunction(Name));
      for (const size_t Start : make_range(lower_bound(Templates, Name), End))
        if (const auto Next = lower_bound(InFile.Tokens, Start);
            Next != InFile.Tokens.end() && *Next < Text.endOfFunction(Start))
          return *Next;
    }
    return std::nullopt;
  }

  std::string searchProject(const Finding &F, const Carrier &Sought) {
    const ArrayRef<std::string> Files = Scope.FilesAround(F.Where.File);
    auto [Known, IsNew] = Shared.try_emplace({Files.data(), Sought.Kind, Sought.Name});
    if (IsNew)
      Known->second = findMentions(Sought, Files);
    for (const Mentions &Each : Known->second) {
      const SourceOutline &Text = outline(Each.File);
      auto MayMeanIt = [&](size_t Index) {
        return Sought.Class.empty() || !Text.find(Sought.Class).empty() ||
               (Sought.Kind == Carrier::Shared && is_contained({".", ">"}, Text.text(Index - 1)));
      };
      auto Harm = [&](size_t Index) {
        return (Sought.Kind != Carrier::Shared || maySet(Text, Index)
                    ? "may give it other memory at "
                    : "may use the memory at ") +
               placeOf(Each.File, Index);
      };
      if (Scope.WasAnalysed(F, Each.File)) {
        for (const size_t Index : Each.Conditional)
          if (MayMeanIt(Index) && isOptional(F, Each.File, Index))
            return "code for another configuration deals with the pointer at " +
                   placeOf(Each.File, Index);
        if (const std::optional<size_t> Index = findInMemberTemplate(Sought, Each))
          return "a template " + Harm(*Index);
      } else if (const auto First = find_if(Each.Tokens, MayMeanIt);
                 First != Each.Tokens.end() && mayReach(F, Sought, Each.File, Files)) {
        return "code outside this program " + Harm(*First);
      }
    }
    return "";
  }

  /// Whether the new name may mean something else where it would be written.
  std::string searchShadows(const Finding &F, const Edit &Change) {
    const std::string &Home = Change.Where.File, &Name = Change.Replacement;
    auto [Known, IsNew] = Shadows.try_emplace({Home, Name});
    if (IsNew) {
      const ArrayRef<std::string> Files = Scope.FilesAround(Home);
      std::set<std::string> Visible{Home};
      for (const StringRef Header : includedBy(Home, Files).keys())
        Visible.insert(Header.str());
      // A header sees what its includers have declared before it.
      if (isHeaderName(Home))
        copy_if(Files, std::inserter(Visible, Visible.end()),
                [&](const std::string &File) { return Scope.WasAnalysed(F, File); });
      for (const std::string &File : Visible)
        for (const Shadow &Each : findShadows(outline(File), Name))
          Known->second.emplace_back(File, Each);
    }
    const size_t Call = outline(Home).indexOf(Change.Where);
    // A method that is defined elsewhere sees the members of its class and of each base.
    const bool MayBeMethod = StringRef(F.Function).contains("::") || F.Function == "lambda";
    for (const auto &[File, Each] : Known->second)
      if (Each.Kind == Shadow::Global || (Each.Kind == Shadow::Member && MayBeMethod) ||
          (File == Home && Each.Begin < Call && Call < Each.End))
        return "'" + Name + "' may mean something else here: see " + placeOf(File, Each.Index);
    return "";
  }

  const FixScope &Scope;
  SourceFiles Sources;
  StringMap<SourceOutline> Outlines;
  StringMap<StringSet<>> Included;
  /// By the file of an edit and its new name.
  std::map<std::pair<std::string, std::string>, std::vector<std::pair<std::string, Shadow>>>
      Shadows;
  std::map<const void *, StringMap<std::vector<StringRef>>> ByName; ///< By project.
  std::map<std::pair<Location, std::string>, std::vector<size_t>> Conditional;
  std::map<std::tuple<const void *, Carrier::KindType, std::string>, std::vector<Mentions>> Shared;
};

} // namespace

static bool suggestTheSame(const Finding &A, const Finding &B) {
  return std::equal(A.Suggestions.begin(), A.Suggestions.end(), B.Suggestions.begin(),
                    B.Suggestions.end(), [](const Edit &X, const Edit &Y) {
                      return X.Where == Y.Where && X.Replacement == Y.Replacement;
                    });
}

void decideFixes(MutableArrayRef<Finding> Faults, const FixScope &Scope) {
  Judge Rules(Scope);
  while (!Faults.empty()) {
    // The faults of one call stand or fall together. A macro may put several calls at one place.
    const Finding &First = Faults.front();
    const MutableArrayRef<Finding> Call = Faults.take_while([&](const Finding &F) {
      return F.Where == First.Where && F.Check == First.Check && F.Subject == First.Subject;
    });
    Faults = Faults.drop_front(Call.size());
    std::string Why;
    for (const Finding &F : Call) {
      if (Why.empty() && !F.Suggestions.empty())
        Why = Rules.objection(F);
      if (Why.empty() && !suggestTheSame(F, First))
        Why = describe(EditEvidence::SomePaths);
    }
    for (Finding &F : Call) {
      F.Evidence = {};
      if (Why.empty())
        F.Fixes = std::exchange(F.Suggestions, {});
      else if (!F.Suggestions.empty())
        F.WhyNotFixed = Why;
    }
  }
}

} // namespace memspace::rewrite
