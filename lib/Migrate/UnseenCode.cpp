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

/// Judges the pointer at Index by its spelling, where it is subscripted or is a whole argument.
static void judge(const Tokens &All, size_t Index, Doubt &Result) {
  size_t First = Index;
  while (All[First - 1].isOneOf({".", "->"}) && All[First - 2].IsWord)
    First -= 2;
  if (All[Index + 1].Text == "[" && All[First - 1].Text != "&")
    Result.Tolerates = HostReachable;
  const size_t Open = All.openParenthesis(First);
  if (Open == All.size() || !All[First - 1].isOneOf({"(", ","}) ||
      !All[Index + 1].isOneOf({")", ",", "+"}))
    return;

  unsigned Argument = 0;
  for (size_t Between = Open + 1; Between < First; ++Between)
    Argument += All[Between].Text == "," && All.openParenthesis(Between) == Open;
  const Position Begin{Result.Cause.At.File, All[First].Offset};
  const Position End{Begin.File, All[Index].end()};
  if (const TypedParameter *Role = findTypedParameter(All[Open - 1].Text, Argument)) {
    Result.Tolerates = Role->Role > TypedParameter::Locate ? Role->Space : 0;
  } else if (All[Open - 2].Text == ">>" && All[Open - 1].Text == ">") {
    Result.Cures = DeviceReachable;
    Result.Cure = wrapping({Begin, End.Offset}, "memspace::kernel_arg(", ").get()");
  } else if (isLibraryCall(All[Open - 1]) && !All[Open - 1].Text.contains("Symbol")) {
    Result.Cures = AnySpace;
    Result.Cure = wrapping({Begin, End.Offset}, "", ".get()");
  }
}

void UnseenCode::doubt(const ValueDecl *Named, Position At, StringRef Reason, bool IsCertain) {
  const auto *Function = dyn_cast<FunctionDecl>(Named);
  const Shape Levels = Function ? Slots.signatureOf(Function) : Slots.shapeOf(Named);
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

void UnseenCode::doubtByName(Position At, StringRef Reason) {
  if (!At.File)
    return;
  const Tokens &All = Text.tokens(At.File);
  const size_t Index = All.indexAt(At.Offset);
  const auto Candidates = ByName.find(All[Index].Text);
  if (Candidates == ByName.end())
    return;
  const bool FollowsDot = All[Index - 1].isOneOf({".", "->"});
  SmallVector<const ValueDecl *> Meant;
  llvm::SmallSet<SlotId, 2> Distinct;
  for (const ValueDecl *Named : Candidates->second)
    if (isInScope(Named, At, FollowsDot)) {
      Meant.push_back(Named);
      Distinct.insert(outermost(Slots.shapeOf(Named)));
    }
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

void UnseenCode::raiseDoubts(const Walker &Code, ArrayRef<SourceRange> Skipped) {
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
}

} // namespace memspace::migrate
