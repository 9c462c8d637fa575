#include "Migrate/Inferred.h"
#include "Audit/Programs.h"
#include "Flow/Inference.h"
#include "Migrate/CallRoles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/bit.h"

using namespace clang;

namespace memspace::migrate {

/// `Pool` for `ns::Pool<ns::T>`.
static StringRef lastName(StringRef Qualified) {
  Qualified = Qualified.split('<').first;
  return Qualified.substr(Qualified.rfind(':') + 1);
}

// Fields of one name in classes of one name share a key, and so have to agree.
static FlowKey fieldKey(StringRef Class, StringRef Field) {
  return llvm::hash_combine(lastName(Class), Field);
}

static FlowKey placeKey(FileId File, unsigned Line, unsigned Column, StringRef Name) {
  return llvm::hash_combine(File, Line, Column, lastName(Name));
}

static FlowKey placeKey(SourceLocation Loc, const NamedDecl *Named, UnitText &Text) {
  const SourceManager &SM = Named->getASTContext().getSourceManager();
  const SourceLocation Written = SM.getFileLoc(Loc);
  return placeKey(Text.position(Loc).File, SM.getSpellingLineNumber(Written),
                  SM.getSpellingColumnNumber(Written), Named->getNameAsString());
}

FlowKey keyOf(const ValueDecl *Declaration, UnitText &Text) {
  if (const auto *Field = dyn_cast<FieldDecl>(Declaration)) {
    const NamedDecl *Alias = Field->getParent()->getTypedefNameForAnonDecl();
    return fieldKey((Alias ? Alias : Field->getParent())->getName(), Field->getName());
  }
  return isa<VarDecl>(Declaration) ? placeKey(Declaration->getLocation(), Declaration, Text) : 0;
}

FlowKey keyOf(const Expr *E, UnitText &Text) {
  E = E->IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return keyOf(Sum->getLHS(), Text);
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return Name->getDecl()->getType()->isScalarType() ? keyOf(Name->getDecl(), Text) : 0;
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->getMemberDecl()->getType()->isScalarType() ? keyOf(Member->getMemberDecl(), Text)
                                                              : 0;
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || !Call->getDirectCallee() || !Call->isPRValue())
    return 0;
  return placeKey(isa<CXXMemberCallExpr>(Call) ? Call->getExprLoc() : Call->getBeginLoc(),
                  Call->getDirectCallee(), Text);
}

static Spaces answerOf(const flow::Fact *Known) {
  if (!Known || Known->Level == flow::Confidence::ForRelease)
    return UnknownSpace;
  // Of mapped memory, it may be either address.
  const Spaces Kind = spaceOf(Known->Example->Space);
  return Kind == Mapped || (Known->MayBeMapped && Kind & (Pinned | Pageable)) ? UnknownSpace : Kind;
}

static void readAnswers(const link::Program &Linked, const link::Routine &Function,
                        const flow::Inference &Flow, std::map<FlowKey, Spaces> &Answers) {
  const ir::Module &Home = *Function.Home->Module;
  const auto KeyAt = [&](ir::Place Where, StringRef Name) {
    return placeKey(fileId(Home.Files[Where.File]), Where.Line, Where.Column, Name);
  };
  llvm::DenseMap<ir::Register, StringRef> Fields; // Whose address each register holds.
  for (const ir::Block &Block : Function.Code->Blocks)
    for (const ir::Instruction &I : Block.Instructions) {
      const flow::Fact *Known = Flow.factAt(I);
      if (I.Op == ir::Opcode::Call) {
        if (const link::Routine *Callee = Linked.calleeOf(Function, I))
          Answers[KeyAt(I.Where, Callee->Name)] |= answerOf(Known);
      } else if (I.Op == ir::Opcode::Load && I.has(ir::Instruction::Pointer)) {
        const ir::Operand From = I.Operands[0];
        if (From.Kind == ir::Operand::LocalAddress) {
          const ir::Local &Variable = Function.Code->Locals[From.Number];
          Answers[KeyAt(Variable.Where, Home.string(Variable.Name))] |= answerOf(Known);
        } else if (From.Kind == ir::Operand::GlobalAddress) {
          const ir::Global &Variable = Home.Globals[From.Number];
          Answers[KeyAt(Variable.Where, Home.string(Variable.Name))] |= answerOf(Known);
        } else if (From.Kind == ir::Operand::Temporary && answerOf(Known) != UnknownSpace) {
          // All loads of a field get the same memory, but only some are trusted.
          if (const auto [Class, Field] = Fields.lookup(From.Number).rsplit("::"); !Field.empty())
            Answers[fieldKey(Class, Field)] |= answerOf(Known);
        }
      }
      if (I.Dest != ir::NoRegister)
        Fields[I.Dest] = I.Op == ir::Opcode::Field ? Home.string(I.Text) : "";
    }
}

std::map<FlowKey, Spaces> inferSpaces(ArrayRef<LoweredSource> Units) {
  std::vector<project::Symbols> Symbols;
  for (const LoweredSource &Each : Units)
    Symbols.push_back(project::symbolsOf(Each.Module));
  std::vector<project::Linkable> Linkables;
  for (const auto [Each, Links] : llvm::zip(Units, Symbols))
    Linkables.push_back({&Each.Source, &Links});

  std::map<FlowKey, Spaces> Answers;
  for (const project::Program &Members : project::groupIntoPrograms(Linkables)) {
    std::vector<const ir::Module *> Modules;
    for (const size_t Member : Members)
      Modules.push_back(&Units[Member].Module);
    const link::Program Linked(Modules, nullptr);
    const flow::Inference Flow(Linked);
    for (const link::Routine &Function : Linked.Routines)
      if (!Function.isSystem())
        readAnswers(Linked, Function, Flow, Answers);
  }
  std::map<FlowKey, Spaces> Agreed;
  for (const auto &[Key, Holds] : Answers)
    if (llvm::has_single_bit(Holds) && Holds != UnknownSpace)
      Agreed.emplace_hint(Agreed.end(), Key, Holds);
  return Agreed;
}

} // namespace memspace::migrate
