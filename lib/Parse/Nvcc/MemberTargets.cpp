#include "Parse/Nvcc/MemberTargets.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace memspace::project {
namespace {

/// What a declaration has said before its parameters.
struct Head {
  bool OnHost = false;
  bool OnDevice = false;
  bool IsOver = false;
  bool InAttribute = false;
  int Parentheses = 0;
  int Angles = 0;
  tok::TokenKind Previous = tok::unknown;
  const IdentifierInfo *LastName = nullptr;
  const IdentifierInfo *Class = nullptr;
  std::string Member; ///< All that follows the last `::`.
};

class TargetMatcher : public ASTConsumer {
public:
  TargetMatcher(Preprocessor &PP, TokenWatcher Also) : PP(PP) {
    PP.setTokenWatcher([this, Also = std::move(Also)](const Token &Next) {
      read(Next);
      if (Also)
        Also(Next);
    });
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    auto *Class = dyn_cast<CXXRecordDecl>(Tag);
    if (Class && !isTemplateInstantiation(Class->getTemplateSpecializationKind()) &&
        !PP.getSourceManager().isInSystemHeader(Class->getLocation()))
      Classes[Class->getIdentifier()].push_back(Class);
  }

  void HandleTranslationUnit(ASTContext & /*Context*/) override { PP.setTokenWatcher(nullptr); }

private:
  void read(const Token &Next) {
    if (Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace)) {
      Current = {};
      return;
    }
    if (Current.IsOver || Next.isAnnotation() || Classes.empty())
      return;
    if (Current.InAttribute || Next.is(tok::kw___attribute))
      readAttribute(Next);
    else
      readDeclarator(Next);
    Current.Previous = Next.getKind();
  }

  void readAttribute(const Token &Next) {
    if (Next.is(tok::identifier)) {
      Current.OnHost |= Next.getIdentifierInfo()->isStr("host");
      Current.OnDevice |= Next.getIdentifierInfo()->isStr("device");
    }
    Current.Parentheses += int(Next.is(tok::l_paren)) - int(Next.is(tok::r_paren));
    Current.InAttribute = Next.isNot(tok::r_paren) || Current.Parentheses > 0;
  }

  void readDeclarator(const Token &Next) {
    const bool InOperator =
        Current.Member == "operator" ||
        (StringRef(Current.Member).starts_with("operator") && Current.Previous != tok::identifier);
    if (Next.is(tok::l_paren) && Current.Member != "operator") {
      if (Current.OnDevice && Current.Class && Current.Angles == 0)
        adoptTarget();
      Current.IsOver = true;
    } else if (Next.is(tok::less) && !InOperator) {
      ++Current.Angles;
    } else if (Current.Angles > 0) {
      Current.Angles -= int(Next.is(tok::greater)) + 2 * int(Next.is(tok::greatergreater));
      // An explicit specialization may differ from its template.
      Current.IsOver = Current.Previous == tok::less && Next.is(tok::greater);
    } else if (Next.is(tok::equal) && !InOperator) {
      Current.IsOver = true;
    } else if (Next.is(tok::coloncolon)) {
      Current.Class = Current.LastName;
      Current.Member.clear();
    } else {
      Current.LastName = Next.getIdentifierInfo();
      if (Current.Class && Current.OnDevice)
        Current.Member += PP.getSpelling(Next);
    }
  }

  bool isNamed(const CXXMethodDecl &Method) const {
    const StringRef Class = Current.Class->getName();
    if (isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
      return Current.Member == ((isa<CXXDestructorDecl>(Method) ? "~" : "") + Class).str();
    std::string Name = Method.getNameAsString();
    llvm::erase(Name, ' ');
    return Name == Current.Member;
  }

  void adoptTarget() {
    SmallVector<CXXMethodDecl *> Undefined;
    for (const CXXRecordDecl *Class : Classes.lookup(Current.Class))
      for (Decl *Member : Class->decls()) {
        auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member->getAsFunction());
        if (!Method || Method->isImplicit() || !isNamed(*Method))
          continue;
        // The definition may be of this overload, and then needs no help.
        if (Method->hasAttr<CUDADeviceAttr>() && !Changed.contains(Method))
          return;
        if (!Method->isDefined())
          Undefined.push_back(Method);
      }
    // The parameters are still to come, so each overload changes until it is defined.
    for (CXXMethodDecl *Method : Undefined) {
      Changed.insert(Method);
      Method->dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
      Method->addAttr(CUDADeviceAttr::CreateImplicit(Method->getASTContext()));
      if (Current.OnHost)
        Method->addAttr(CUDAHostAttr::CreateImplicit(Method->getASTContext()));
    }
  }

  Preprocessor &PP;
  Head Current;
  llvm::DenseMap<const IdentifierInfo *, SmallVector<const CXXRecordDecl *, 1>> Classes;
  llvm::DenseSet<const CXXMethodDecl *> Changed;
};

} // namespace

std::unique_ptr<ASTConsumer> matchMemberTargets(Preprocessor &PP, TokenWatcher Also) {
  return std::make_unique<TargetMatcher>(PP, std::move(Also));
}

} // namespace memspace::project
