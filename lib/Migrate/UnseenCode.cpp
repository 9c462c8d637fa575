#include "Migrate/UnseenCode.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/Regex.h"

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

/// Whether a call of this name takes its pointers by value: it is of libc or of CUDA's libraries.
static bool isLibraryCall(const RawToken &Name) {
  static const llvm::Regex CudaLibrary("^(cu(da|blas|fft|rand|sparse|solver|dnn)|nccl)[A-Z]");
  return CudaLibrary.match(Name.Text) ||
         Name.isOneOf({"memcpy", "memset", "memcmp", "fread", "fwrite", "printf", "fprintf"});
}

void UnseenCode::addFunction(const FunctionDecl *Function) {
  if (Function->getIdentifier())
    Functions[Function->getName()].push_back(Function);
}

// If the function has slots, it is in doubt itself, and so its parameter stays raw.
bool UnseenCode::takesRawPointer(const Tokens &All, size_t Name, unsigned Argument) const {
  if (isLibraryCall(All[Name]))
    return !All[Name].Text.contains("Symbol");
  const auto Overloads = Functions.find(All[Name].Text);
  return Overloads != Functions.end() && !All[Name - 1].isOneOf({".", "->", "::"}) &&
         llvm::all_of(Overloads->second, [&](const FunctionDecl *Function) {
           return Argument < Function->getNumParams() &&
                  Function->getParamDecl(Argument)->getType()->isPointerType();
         });
}

/// Takes the pointer from First to Last, which begins an argument of the call that opens at Open.
void UnseenCode::judgeArgument(const Tokens &All, size_t Open, size_t First, size_t Last,
                               Doubt &Result) const {
  unsigned Argument = 0;
  for (size_t Between = Open + 1; Between < First; ++Between)
    Argument += All[Between].Text == "," && All.openParenthesis(Between) == Open;
  const Span Written{{Result.Cause.At.File, All[First].Offset}, All[Last].end()};
  if (const TypedParameter *Role = findTypedParameter(All[Open - 1].Text, Argument)) {
    Result.Tolerates = Role->receivesPointer() ? 0 : Role->Space;
  } else if (All[Open - 2].Text == ">>" && All[Open - 1].Text == ">") {
    Result.Cures = DeviceReachable;
    Result.Cure = wrapping(Written, "memspace::kernel_arg(", ").get()");
  } else if (takesRawPointer(All, Open - 1, Argument)) {
    Result.Cures = AnySpace;
    Result.Cure = wrapping(Written, "", ".get()");
  }
}

/// Takes `&p` as the first argument of the call that opens at Open, perhaps after `(void **)`.
void UnseenCode::judgeAllocation(const Tokens &All, size_t Open, size_t Ampersand,
                                 Doubt &Result) const {
  const TypedParameter *Role = findTypedParameter(All[Open - 1].Text, 0);
  if (!Role || !Role->receivesPointer() || All[Open - 2].Text == "::")
    return;
  std::string Cast;
  for (size_t Index = Open + 1; Index < Ampersand; ++Index)
    Cast += All[Index].Text;
  if (Cast.empty()) {
    Result.Tolerates = Role->Space;
  } else if (Cast == "(void**)") {
    Result.Cures = Role->Space;
    Result.Cure =
        Text.replace({Result.Cause.At.File, All[Open + 1].Offset}, All[Ampersand].Offset, "");
  }
}

/// Judges the pointer at Index by its spelling alone.
void UnseenCode::judge(const Tokens &All, size_t Index, Doubt &Result) const {
  size_t First = Index;
  while (All[First - 1].isOneOf({".", "->"}) && All[First - 2].IsWord)
    First -= 2;
  const RawToken Before = All[First - 1], After = All[Index + 1];
  const bool MayDeclare =
      Before.IsWord && !Before.isOneOf({"return", "else"}) && !All[First].StartsLine;
  if (After.Text == "[" && Before.Text != "&" && !MayDeclare)
    Result.Tolerates = HostReachable;
  const size_t Open = All.openParenthesis(First);
  if (Open == All.size())
    return;

  const bool EndsOperand = After.isOneOf({")", ",", "+"});
  const bool IsCast = Before.Text == ")" && All[First - 2].Text == "*";
  const bool TakesElementAddress =
      After.Text == "[" && Before.Text == "&" && All[First - 2].isOneOf({"(", ",", ")"});
  if ((IsCast && EndsOperand) || TakesElementAddress) {
    Result.Cures = AnySpace;
    Result.Cure = wrapping({Result.Cause.At, All[Index].end()}, "", ".get()");
  } else if (Before.Text == "&" && After.Text == ",") {
    judgeAllocation(All, Open, First - 1, Result);
  } else if (Before.isOneOf({"(", ","}) && EndsOperand) {
    judgeArgument(All, Open, First, Index, Result);
  }
}

void UnseenCode::doubt(const ValueDecl *Named, Position At, StringRef Reason, bool IsCertain) {
  const Shape Levels = Slots.slotsOf(Named);
  if (!At.File)
    return;
  for (const SlotId &Id : Levels) {
    Doubt &Added = Found.Doubts.emplace_back(Doubt{{Id, At, Reason.str()}, 0, 0, {}});
    const Tokens &All = Text.tokens(At.File);
    const size_t Index = All.indexAt(At.Offset);
    // Inside a macro's body the name is not what stands at its place.
    if (&Id == Levels.begin() && Named->getType()->isPointerType() &&
        All[Index].Text == Named->getName())
      judge(All, Index, Added);
    if (!IsCertain)
      Added.Cures = 0;
  }
}

bool UnseenCode::isInScope(const ValueDecl *Named, Position At, bool FollowsDot) {
  if (Named->isCXXClassMember())
    return true;
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Named->getParentFunctionOrMethod());
  if (FollowsDot || !Function)
    return !FollowsDot;
  return Text.position(Function->getBeginLoc()) < At && At < Text.position(Function->getEndLoc());
}

SmallVector<const ValueDecl *> UnseenCode::meantBy(Position At) {
  SmallVector<const ValueDecl *> Meant;
  if (!At.File)
    return Meant;
  const Tokens &All = Text.tokens(At.File);
  const size_t Index = All.indexAt(At.Offset);
  if (const auto Candidates = ByName.find(All[Index].Text); Candidates != ByName.end())
    for (const ValueDecl *Named : Candidates->second)
      if (isInScope(Named, At, All[Index - 1].isOneOf({".", "->"})))
        Meant.push_back(Named);
  return Meant;
}

void UnseenCode::doubtByName(Position At, StringRef Reason) {
  const SmallVector<const ValueDecl *> Meant = meantBy(At);
  llvm::SmallSet<SlotId, 2> Distinct;
  for (const ValueDecl *Named : Meant)
    Distinct.insert(outermost(Slots.shapeOf(Named)));
  // A member's name may be another class's, which has no slots.
  for (const ValueDecl *Named : Meant)
    doubt(Named, At, Reason, Distinct.size() == 1 && !Named->isCXXClassMember());
}

void UnseenCode::doubtSkipped(SourceRange Range) {
  const Position Begin = Text.position(Range.getBegin());
  if (!Begin.File)
    return;
  const Tokens &All = Text.tokens(Begin.File);
  size_t Index = All.indexAt(Begin.Offset);
  const size_t End = All.indexAt(Text.position(Range.getEnd()).Offset);
  // No build ever reads what `#if 0` hides.
  if (All[Index + 1].Text == "if" && All[Index + 2].Text == "0" && All[Index + 3].StartsLine) {
    int Depth = 0;
    for (Index += 3; Index < End; Index = All.nextLine(Index)) {
      const StringRef Directive = All.isDirective(Index) ? All[Index + 1].Text : "";
      Depth += Directive.starts_with("if") - (Directive == "endif");
      if (Depth == 0 && Directive.starts_with("el"))
        break;
    }
  }
  for (; Index < End; ++Index)
    if (All[Index].IsWord)
      doubtByName({Begin.File, All[Index].Offset},
                  "it is named in code that the preprocessor skips with these flags");
}

// Clauses such as `deviceptr(p)` and `map(p[0:n])` take only raw pointers.
void UnseenCode::doubtOffloading(SourceLocation Pragma) {
  const Position Begin = Text.position(Pragma);
  if (!Begin.File)
    return;
  const Tokens &All = Text.tokens(Begin.File);
  const size_t Hash = All.indexAt(Begin.Offset);
  if (All[Hash + 2].Text != "acc" &&
      !(All[Hash + 2].Text == "omp" && All[Hash + 3].Text == "target"))
    return;
  for (size_t Index = Hash + 4, End = All.nextLine(Hash); Index < End; ++Index)
    for (const ValueDecl *Named : meantBy({Begin.File, All[Index].Offset}))
      Slots.block(Slots.slotsOf(Named), Pragma,
                  "it is named in an OpenACC or OpenMP offloading pragma");
}

void UnseenCode::raiseDoubts(const Walker &Code, ArrayRef<SourceRange> Skipped,
                             ArrayRef<SourceLocation> Pragmas) {
  const std::vector<const ValueDecl *> Owners = Slots.owners();
  for (const ValueDecl *Owner : Owners) {
    ByName[Owner->getNameAsString()].push_back(Owner);
    if (const auto *Function = dyn_cast<FunctionDecl>(Owner))
      for (const ParmVarDecl *Parameter : Function->parameters())
        ByName[Parameter->getName()].push_back(Parameter);
  }

  const StringRef Unchecked = "it is named in a template that is never instantiated, or in a type";
  for (const Mention &Each : Mentions) {
    if (Code.hasSeen(Each.At))
      continue;
    if (Each.Named)
      doubt(Each.Named, Text.position(Each.At), Unchecked, /*IsCertain=*/true);
    else
      doubtByName(Text.position(Each.At), Unchecked);
  }
  for (const SourceRange Range : Skipped)
    doubtSkipped(Range);
  for (const SourceLocation Pragma : Pragmas)
    doubtOffloading(Pragma);
}

} // namespace memspace::migrate
