#include "Frontend/Spelling.h"
#include "Frontend/Recovery/StandIns.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace memspace::frontend {

std::string qualifiedName(const NamedDecl *Declaration) {
  std::string Name = Declaration->getNameAsString();
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Declaration))
    Name = Name.substr(0, Name.find('<'));
  if (const auto *Function = dyn_cast<FunctionDecl>(Declaration); Function && Function->isExternC())
    return Name;
  for (const DeclContext *Scope = Declaration->getDeclContext();
       Scope && !Scope->isFunctionOrMethod(); Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (const auto *Record = dyn_cast<CXXRecordDecl>(Scope); Record && Record->isLambda())
      return "lambda";
    if (Named && Named->getIdentifier() && !Scope->isInlineNamespace())
      Name.insert(0, (Named->getName() + "::").str());
  }
  return Name;
}

std::string templateArgumentsOf(const FunctionDecl *Function) {
  const TemplateArgumentList *Arguments = Function->getTemplateSpecializationArgs();
  if (!Arguments)
    return "";
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::ListSeparator Comma;
  for (const TemplateArgument &Each : Arguments->asArray()) {
    if (Each.getKind() == TemplateArgument::Pack && Each.pack_size() == 0)
      continue;
    Out << Comma;
    if (Each.getKind() == TemplateArgument::Type && isStandIn(Each.getAsType()))
      Out << "?";
    else
      Each.print(Function->getASTContext().getPrintingPolicy(), Out, /*IncludeType=*/false);
  }
  return Text;
}

namespace {

class Speller {
public:
  explicit Speller(const ASTContext &Context) : Context(Context) {}
  std::string Text;

  void add(const Expr *E, unsigned Depth) {
    constexpr unsigned MaxDepth = 8;
    if (!E || Depth > MaxDepth) {
      Text += "...";
      return;
    }
    E = E->IgnoreImplicit()->IgnoreCasts();
    if (const auto *Parens = dyn_cast<ParenExpr>(E)) {
      bool Needed = Depth > 0 && isa<BinaryOperator, AbstractConditionalOperator>(
                                     Parens->getSubExpr()->IgnoreParenCasts());
      Text += Needed ? "(" : "";
      add(Parens->IgnoreParenCasts(), Depth);
      Text += Needed ? ")" : "";
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(E)) {
      Text += Reference->getDecl()->getNameAsString();
    } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      addMember(Member, Depth);
    } else if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E)) {
      addSubscript(Subscript->getBase(), Subscript->getIdx(), Depth);
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      StringRef Sign = UnaryOperator::getOpcodeStr(Unary->getOpcode());
      Text += Unary->isPostfix() ? "" : Sign;
      add(Unary->getSubExpr(), Depth + 1);
      Text += Unary->isPostfix() ? Sign : "";
    } else if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      add(Binary->getLHS(), Depth + 1);
      Text += (" " + Binary->getOpcodeStr() + " ").str();
      add(Binary->getRHS(), Depth + 1);
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      addCall(Call, Depth);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
      add(Construct->getNumArgs() == 1 ? Construct->getArg(0) : nullptr, Depth + 1);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
      add(Default->getExpr(), Depth + 1);
    } else if (const auto *Literal = dyn_cast<IntegerLiteral>(E)) {
      Text += std::to_string(Literal->getValue().getLimitedValue());
    } else if (isa<UnaryExprOrTypeTraitExpr, CXXThisExpr, CXXNullPtrLiteralExpr, GNUNullExpr>(E)) {
      llvm::raw_string_ostream Out(Text);
      E->printPretty(Out, nullptr, Context.getPrintingPolicy());
    } else {
      Text += "...";
    }
  }

private:
  void addMember(const MemberExpr *Member, unsigned Depth) {
    const Expr *Base = Member->getBase()->IgnoreParenImpCasts();
    bool Unnamed = isa<CXXConversionDecl>(Member->getMemberDecl()) ||
                   Member->getMemberDecl()->getDeclName().isEmpty();
    if (Unnamed)
      return add(Base, Depth);
    if (!isa<CXXThisExpr>(Base)) {
      add(Member->getBase(), Depth + 1);
      Text += Member->isArrow() ? "->" : ".";
    }
    Text += Member->getMemberDecl()->getNameAsString();
  }

  void addSubscript(const Expr *Base, const Expr *Index, unsigned Depth) {
    add(Base, Depth + 1);
    Text += '[';
    add(Index, Depth + 1);
    Text += ']';
  }

  void addCall(const CallExpr *Call, unsigned Depth) {
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call)) {
      if (Operator->getOperator() == OO_Subscript && Call->getNumArgs() == 2)
        return addSubscript(Call->getArg(0), Call->getArg(1), Depth);
      if (Operator->getOperator() == OO_Star && Call->getNumArgs() == 1)
        Text += '*';
      add(Call->getArg(0), Depth + 1);
      if (Operator->isInfixBinaryOp()) {
        Text += std::string(" ") + getOperatorSpelling(Operator->getOperator()) + " ";
        add(Call->getArg(1), Depth + 1);
      }
      return;
    }
    add(Call->getCallee(), Depth + 1);
    if (isa_and_nonnull<CXXConversionDecl>(Call->getDirectCallee()) &&
        isStandInSupport(Call->getDirectCallee()))
      return;
    Text += '(';
    size_t Count = Call->getNumArgs();
    if (!standInName(Call->getDirectCallee()).empty())
      Count -= llvm::count_if(Call->arguments(), llvm::IsaPred<CXXDefaultArgExpr>);
    if (Count != 0)
      add(Count == 1 ? Call->getArg(0) : nullptr, Depth + 1);
    Text += ')';
  }

  const ASTContext &Context;
};

} // namespace

std::string spell(const ASTContext &Context, const Expr *Expression) {
  Speller Writer(Context);
  Writer.add(Expression, 0);
  return std::move(Writer.Text);
}

const Expr *pointerBehind(const Expr *LValue) {
  for (const Expr *E = LValue->IgnoreParenCasts();; E = E->IgnoreParenCasts()) {
    const Expr *Pointer = nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      if (!Member->isArrow()) {
        E = Member->getBase();
        continue;
      }
      Pointer = Member->getBase()->IgnoreParenCasts();
      return isa<CXXThisExpr>(Pointer) ? E : Pointer;
    }
    if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(E))
      Pointer = Subscript->getBase()->IgnoreParenCasts();
    else if (const auto *Unary = dyn_cast<UnaryOperator>(E);
             Unary && Unary->getOpcode() == UO_Deref)
      Pointer = Unary->getSubExpr()->IgnoreParenCasts();
    else if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E))
      return Call->getArg(0);
    if (!Pointer)
      return E;
    if (!Pointer->getType()->isArrayType())
      return Pointer;
    E = Pointer;
  }
}

} // namespace memspace::frontend
