#include "Migrate/UnseenCode.h"
#include "Migrate/Deleters.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace memspace::migrate {

void UnseenCode::addMention(const Expr *E) {
  if (const auto *Reference = dyn_cast<DeclRefExpr>(E))
    Mentions.push_back({Reference->getLocation(), Reference->getDecl()});
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Mentions.push_back({Member->getMemberLoc(), Member->getMemberDecl()});
  else if (const auto *Dependent = dyn_cast<CXXDependentScopeMemberExpr>(E))
    Mentions.push_back({Dependent->getMemberLoc(), nullptr});
  else if (const auto *Overloads = dyn_cast<OverloadExpr>(E))
    Mentions.push_back({Overloads->getNameLoc(), nullptr});
}

Span UnseenCode::spanOf(SourceRange Range) {
  return {Text.position(Range.getBegin()), Text.position(Range.getEnd()).Offset + 1};
}

std::optional<Span> UnseenCode::scopeOf(const Decl *Local) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Local->getParentFunctionOrMethod());
  if (!Function || Local->getDeclContext()->isRecord())
    return std::nullopt;
  return spanOf(Function->getSourceRange());
}

void UnseenCode::addHolder(const NamedDecl *Holder, QualType Type) {
  if (const auto *Function = Type->getAs<FunctionType>())
    Type = Function->getReturnType();
  Type = QualType(Type.getNonReferenceType()->getPointeeOrArrayElementType(), 0);
  if (const CXXMethodDecl *Deleter = deleterOf(Type)) {
    const Shape Owned = Slots.shapeOf(Deleter->getParamDecl(0));
    for (const NamedDecl *Named : {Holder, cast<NamedDecl>(Deleter->getParent())}) {
      if (!Named->getIdentifier())
        continue;
      Meanings[Named->getName()].push_back({Owned, scopeOf(Named), Named->isCXXClassMember()});
      if (!Named->getParentFunctionOrMethod())
        Found.PlainStructs[Named->getName().str()].insert(Owned.begin(), Owned.end());
    }
  } else if (const auto *Class =
                 dyn_cast_or_null<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl())) {
    for (const TemplateArgument &Argument : Class->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type)
        addHolder(Holder, Argument.getAsType());
  }
}

void UnseenCode::addFunction(const FunctionDecl *Function) {
  if (Function->doesThisDeclarationHaveABody() && !Function->getLexicalDeclContext()->isRecord() &&
      !Function->isCXXClassMember())
    FreeFunctions.insert(spanOf(Function->getSourceRange()));
  if (Function->isTemplated() && Function->doesThisDeclarationHaveABody())
    Templates.insert(Function);
  else if (Function->isReferenced() || Function->doesThisDeclarationHaveABody())
    Instantiated.insert(Function->getTemplateInstantiationPattern());
}

bool UnseenCode::excuseError(const project::ParseError &Error) {
  for (const FunctionDecl *Template : Templates) {
    if (Instantiated.contains(Template) || !Template->getBody())
      continue;
    const SourceRange Body = Template->getBody()->getSourceRange();
    if (Text.position(Body.getBegin()).File == fileId(Error.File) &&
        SM.getExpansionLineNumber(Body.getBegin()) <= Error.Line &&
        Error.Line <= SM.getExpansionLineNumber(Body.getEnd())) {
      Broken.insert(spanOf(Body));
      return true;
    }
  }
  return false;
}

void UnseenCode::addSwitch(const SwitchStmt *Switch) {
  Switches.push_back(spanOf(Switch->getSourceRange()));
}

void UnseenCode::addVariable(const VarDecl *Variable) {
  if (Variable->isTemplated() || Variable->isInvalidDecl())
    return;
  if (const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
      Class && Class->isLambda())
    Closures.push_back(Variable);
  Shape Stored = Slots.fieldSlots(Variable->getType());
  llvm::append_range(Stored, Slots.shapeOf(Variable));
  const auto *Construction = dyn_cast_or_null<CXXConstructExpr>(Variable->getInit());
  if (Stored.empty() || !Variable->isLocalVarDecl() || !Variable->hasLocalStorage() ||
      (Variable->getInit() && !(Construction && Construction->getConstructor()->isTrivial() &&
                                Construction->getNumArgs() == 0)))
    return;
  // A jump may pass this declaration only as long as it initialises nothing.
  Meanings["goto"].push_back({Stored, scopeOf(Variable)});
  const Position At = Text.position(Variable->getLocation());
  for (const Span &Switch : Switches)
    if (Switch.contains(At))
      for (const StringRef Label : {"case", "default"})
        Meanings[Label].push_back({Stored, Span{At, Switch.End}});
}

void UnseenCode::addType(const TypeDecl *Type) {
  const auto *Alias = dyn_cast<TypedefNameDecl>(Type);
  if (Alias)
    addHolder(Alias, Alias->getUnderlyingType());
  const CXXRecordDecl *Class =
      Alias ? Alias->getUnderlyingType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl()
            : dyn_cast<CXXRecordDecl>(Type);
  if (!Class || !Type->getIdentifier() || !Class->hasDefinition() || Class->isDependentContext() ||
      Class->isInvalidDecl() || !(Class->isAggregate() || Class->hasTrivialDefaultConstructor()))
    return;
  const Shape Stored = Slots.fieldSlots(Class);
  if (Stored.empty())
    return;
  Meanings[Type->getName()].push_back({Stored, scopeOf(Type)});
  if (!Type->getParentFunctionOrMethod())
    Found.PlainStructs[Type->getName().str()].insert(Stored.begin(), Stored.end());
}

void UnseenCode::addOwner(const ValueDecl *Owner) {
  const std::string Name = StringRef(Owner->getNameAsString()).split('<').first.str();
  const Shape Own = Slots.shapeOf(Owner);
  const bool IsMember = Owner->isCXXClassMember();
  Meanings[Name].push_back({Own, scopeOf(Owner), IsMember});
  // A file that is included in a function's body may name anything there.
  if (const std::optional<Span> Scope = scopeOf(Owner))
    Meanings["include"].push_back({Own, Scope});

  const auto *Function = dyn_cast<FunctionDecl>(Owner);
  if (!Function)
    return;
  const Span Body = spanOf(Function->getSourceRange());
  Meanings["return"].push_back({Own, Body});
  Meanings["include"].push_back({Slots.slotsOf(Function), Body});
  for (const ParmVarDecl *Parameter : Function->parameters()) {
    const Shape Levels = Slots.shapeOf(Parameter);
    Meanings[Parameter->getName()].push_back({Levels, Body});
    Meanings[Name].push_back({Levels, std::nullopt, IsMember, /*IsParameters=*/true});
  }
  for (const VarDecl *Closure : Closures)
    if (Closure->getType()->getAsCXXRecordDecl() == Function->getParent()) {
      Meanings[Closure->getName()].push_back({Own, scopeOf(Closure)});
      Meanings[Closure->getName()].push_back(
          {Slots.slotsOf(Function), scopeOf(Closure), false, /*IsParameters=*/true});
    }
}

Shape UnseenCode::meantBy(StringRef Word, Position At, Usage How) {
  Shape Meant;
  const bool IsNoMember = How.IsBare && Meanings.contains(Word) &&
                          Macros.expansions(Word).size() == 1 &&
                          llvm::any_of(FreeFunctions, [&](Span Body) { return Body.contains(At); });
  const auto Add = [&](ArrayRef<Meaning> Candidates) {
    for (const Meaning &Each : Candidates)
      if ((Each.IsMember ? !IsNoMember : !How.FollowsDot) &&
          !(Each.IsParameters && How.OnlyResult) && (!Each.Scope || Each.Scope->contains(At)))
        llvm::append_range(Meant, Each.Slots);
  };
  for (StringRef Spelled : Macros.expansions(Word)) {
    if (Spelled.consume_back("##")) {
      for (const auto &Entry : Meanings)
        if (Entry.getKey().contains(Spelled))
          Add(Entry.second);
    } else if (const auto Entry = Meanings.find(Spelled); Entry != Meanings.end()) {
      Add(Entry->second);
    }
  }
  llvm::sort(Meant);
  Meant.erase(llvm::unique(Meant), Meant.end());
  llvm::erase(Meant, NoSlot);
  return Meant;
}

Shape UnseenCode::meantByToken(FileId File, size_t Index, bool OnlyResult) {
  const Tokens &All = Text.tokens(File);
  if (!All[Index].IsWord)
    return {};
  // A macro may put its argument after a dot, and a constructor's name stands alone.
  const bool IsBare = !All[Index - 1].isOneOf({".", "->", "::"}) &&
                      !Macros.isArgument(All, Index) && !All[Index + 1].isOneOf({"(", "{"}) &&
                      !All[Index + 1].IsWord;
  return meantBy(All[Index].Text, {File, All[Index].Offset},
                 {All[Index - 1].isOneOf({".", "->"}), OnlyResult, IsBare});
}

void UnseenCode::doubt(ShapeRef Meant, Position At, StringRef Reason,
                       std::optional<Position> Skipped) {
  for (const SlotId Id : Meant)
    Found.Doubts.push_back({{Id, At, Reason.str()}, Skipped});
}

void UnseenCode::block(ShapeRef Meant, Position At, const Twine &Reason) {
  for (const SlotId Id : Meant)
    Found.Obstacles.push_back({Id, At, Reason.str()});
}

/// Leaves out the start of Range if that is `#if 0`, which no build ever reads.
static Span withoutDeadCode(const Tokens &All, Span Range) {
  size_t Index = All.indexAt(Range.Begin.Offset);
  if (All[Index + 1].Text != "if" || All[Index + 2].Text != "0" || !All[Index + 3].StartsLine)
    return Range;
  int Depth = 0;
  for (Index += 3; Index < All.indexAt(Range.End); Index = All.nextLine(Index)) {
    const StringRef Directive = All.isDirective(Index) ? All[Index + 1].Text : "";
    Depth += Directive.starts_with("if") - (Directive == "endif");
    if (Depth == 0 && Directive.starts_with("el"))
      return {{Range.Begin.File, All[Index].Offset}, Range.End};
  }
  return {{Range.Begin.File, Range.End}, Range.End};
}

void UnseenCode::readFiles(const Preprocessed &Watched) {
  llvm::DenseMap<FileID, SmallVector<SourceRange>> SkippedIn;
  for (const SourceRange Range : Watched.Skipped)
    SkippedIn[SM.getFileID(Range.getBegin())].push_back(Range);
  for (const FileID Entered : Watched.Files) {
    Position Next = Text.position(SM.getLocForStartOfFile(Entered));
    if (!Next.File)
      continue;
    for (const SourceRange Range : SkippedIn.lookup(Entered)) {
      const Span Gap{Text.position(Range.getBegin()), Text.position(Range.getEnd()).Offset};
      Skipped.insert(withoutDeadCode(Text.tokens(Next.File), Gap));
      Found.Parsed[Next.File].insert({Next, Gap.Begin.Offset});
      Next.Offset = Gap.End;
    }
    Found.Parsed[Next.File].insert({Next, unsigned(Text.text(Next.File).size())});
  }

  for (const FileId File : llvm::make_first_range(Found.Parsed))
    Macros.add(Text.tokens(File), [&](unsigned Offset) {
      const Position At{File, Offset};
      return !Found.isParsed(At) &&
             llvm::any_of(Skipped, [&](const Span &Range) { return Range.contains(At); });
    });
  Macros.findVariable();
}

/// Widens the tokens from Begin up to End to whole statements, for a branch such as the one in
/// `f(#ifdef A h #else d #endif)`.
static void widenToStatements(const Tokens &All, size_t &Begin, size_t &End) {
  size_t Last = End;
  while (Last > Begin && All[Last - 1].InDirective)
    --Last;
  if (Last == Begin)
    return;
  const auto Ends = [&](size_t Index, StringRef Marks) {
    return !All[Index].InDirective && All[Index].Text.size() == 1 &&
           Marks.contains(All[Index].Text);
  };
  const bool IsOpen = !Ends(Last - 1, ";{}");
  while (Begin > 0 && !Ends(Begin - 1, IsOpen ? ";}" : ";{}"))
    --Begin;
  while (IsOpen && End < All.size() && !Ends(End, ";{}"))
    ++End;
}

void UnseenCode::doubtSkipped(Span Range) {
  const FileId File = Range.Begin.File;
  const Tokens &All = Text.tokens(File);
  size_t Begin = All.indexAt(Range.Begin.Offset), End = All.indexAt(Range.End);
  const Position FirstLine{File, All[All.nextLine(Begin)].Offset};
  widenToStatements(All, Begin, End);
  for (size_t Index = Begin; Index < End; ++Index) {
    const Position At{File, All[Index].Offset};
    const StringRef Directive = All[Index + 1].Text;
    // A macro's body counts where the macro is used.
    if (All.isDirective(Index) && !(Directive == "pragma" && Range.contains(At))) {
      if (Directive == "include" && Range.contains(At))
        doubt(meantByToken(File, Index + 1), At,
              "a file that may name it is included in a branch that these flags skip", At);
      Index = All.nextLine(Index) - 1;
      continue;
    }
    doubt(meantByToken(File, Index), At,
          All[Index].isOneOf({"goto", "case", "default"})
              ? "a jump that the preprocessor skips with these flags may pass its declaration"
              : "it is named in code that the preprocessor skips with these flags",
          Range.contains(At) ? At : FirstLine);
  }
}

void UnseenCode::doubtDropped(Position At, StringRef Word) {
  const Shape Meant = meantBy(Word, At, {});
  if (Meant.empty() || !At.File)
    return;
  doubt(Meant, At, "it is named in an argument that a macro drops with these flags", At);
  std::set<Span> &Parsed = Found.Parsed[At.File];
  for (const Span &Around : llvm::to_vector(Parsed))
    if (Around.contains(At)) {
      Parsed.erase(Around);
      Parsed.insert(Span{Around.Begin, At.Offset});
      Parsed.insert(Span{{At.File, At.Offset + 1}, Around.End});
    }
}

void UnseenCode::blockVariableMacros(FileId File, const Walker &Code) {
  const Tokens &All = Text.tokens(File);
  for (size_t Index = 0; Index < All.size(); ++Index) {
    const RawToken Name = All[Index];
    const Position At{File, Name.Offset};
    if (!Name.IsWord || Name.InDirective ||
        (!Macros.isVariable(Name.Text) && Macros.skippedExpansions(Name.Text).empty()) ||
        !Found.isParsed(At) || (Macros.isAlias(Name.Text) && Code.suitsAnyName(At)))
      continue;
    const std::string Reason =
        "it is used by the macro " + Name.Text.str() + ", which other flags define differently";
    for (const StringRef Word : Macros.skippedExpansions(Name.Text))
      block(meantBy(Word, At, {}), At, Reason);
    if (Macros.isVariable(Name.Text))
      for (const size_t Word : Macros.exposedWords(All, Index + 1))
        block(meantByToken(File, Word, /*OnlyResult=*/true), At, Reason);
  }
}

// Clauses such as `deviceptr(p)` and `map(p[0:n])` take only raw pointers.
void UnseenCode::blockOffloading(SourceLocation Pragma) {
  const Position Begin = Text.position(Pragma);
  if (!Begin.File)
    return;
  const Tokens &All = Text.tokens(Begin.File);
  const size_t Hash = All.indexAt(Begin.Offset);
  if (All[Hash + 2].Text != "acc" &&
      !(All[Hash + 2].Text == "omp" && All[Hash + 3].Text == "target"))
    return;
  for (size_t Index = Hash + 4, End = All.nextLine(Hash); Index < End; ++Index)
    block(meantByToken(Begin.File, Index), Begin,
          "it is named in an OpenACC or OpenMP offloading pragma");
}

void UnseenCode::raiseDoubts(const Walker &Code, const Preprocessed &Watched) {
  for (const ValueDecl *Owner : llvm::to_vector(Slots.owners()))
    addOwner(Owner);
  for (const auto &[Alias, Levels] : Slots.typedefs())
    Meanings[Alias->getName()].push_back({Levels, scopeOf(Alias)});
  Meanings.erase("");
  readFiles(Watched);

  const StringRef Unchecked = "it is named in a template that is never instantiated, or in a type";
  for (const Mention &Each : Mentions) {
    const Position At = Text.position(Each.At);
    if (At.File && !Code.hasSeen(Each.At))
      doubt(Each.Named ? Slots.slotsOf(Each.Named)
                       : meantByToken(At.File, Text.tokens(At.File).indexAt(At.Offset)),
            At, Unchecked);
  }
  for (const Span &Range : Skipped)
    doubtSkipped(Range);
  for (const Span &Body : Broken) {
    const Tokens &All = Text.tokens(Body.Begin.File);
    for (size_t Index = All.indexAt(Body.Begin.Offset); Index < All.indexAt(Body.End); ++Index)
      block(meantByToken(Body.Begin.File, Index), {Body.Begin.File, All[Index].Offset},
            "it is named in a template that has an error, and that is never instantiated");
  }
  for (const FileId File : llvm::make_first_range(Found.Parsed))
    blockVariableMacros(File, Code);
  for (const SourceLocation Pragma : Watched.Pragmas)
    blockOffloading(Pragma);
  for (const auto &[Loc, Word] : Watched.Dropped)
    doubtDropped(Text.position(Loc), Word);
}

} // namespace memspace::migrate
