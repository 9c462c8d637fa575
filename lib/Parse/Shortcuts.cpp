#include "Parse/Shortcuts.h"
#include "Frontend/KernelQuota.h"
#include "Frontend/Lowering.h"
#include "Frontend/Types.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace memspace::project {
namespace {

/// The standard library's bodies are kept because they construct and destroy the user's objects.
/// Its headers for text, time and numbers never do.
bool handlesOnlyValues(StringRef Header) {
  static constexpr llvm::StringLiteral Prefixes[] = {
      "basic_ios",   "basic_string",  "bitset",          "char_traits",
      "charconv",    "chrono",        "codecvt",         "cow_string",
      "format",      "fs_",           "fstream",         "iomanip",
      "ios_base",    "istream",       "locale",          "opt_random",
      "ostream",     "quoted_string", "random",          "regex",
      "specfun",     "sstream",       "streambuf",       "string_conversions",
      "string_view", "system_error",  "uniform_int_dist"};
  const StringRef Name = llvm::sys::path::filename(Header);
  return llvm::sys::path::parent_path(Header).ends_with("/tr1") ||
         llvm::any_of(Prefixes, [Name](StringRef Prefix) { return Name.starts_with(Prefix); });
}

/// These move elements and compare them, in more instantiations than all else in a typical file.
/// The engine has a model of each, or of the container's method that calls it.
bool onlyArranges(const NamedDecl &Function) {
  static constexpr llvm::StringLiteral Names[] = {"sort",
                                                  "stable_sort",
                                                  "partial_sort",
                                                  "nth_element",
                                                  "inplace_merge",
                                                  "_M_get_insert_unique_pos",
                                                  "_M_get_insert_hint_unique_pos",
                                                  "_M_get_insert_equal_pos",
                                                  "_M_get_insert_hint_equal_pos",
                                                  "_M_insert_node",
                                                  "_M_lower_bound",
                                                  "_M_upper_bound",
                                                  "_M_find_before_node",
                                                  "_M_rehash",
                                                  "_M_insert_bucket_begin"};
  return Function.getIdentifier() && llvm::is_contained(Names, Function.getName());
}

bool isContainer(const CXXRecordDecl &Class) {
  return Class.isInStdNamespace() && Class.getIdentifier() &&
         llvm::is_contained({"vector", "deque", "list", "map", "multimap", "unordered_map",
                             "unordered_multimap", "set", "unordered_set"},
                            Class.getName());
}

/// Whether a container can make, copy and destroy objects of this type with no body that it alone
/// would bring about: a template's, or an implicit member's.
bool needsNoBodies(const CXXRecordDecl *Class) {
  if (!Class)
    return true;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
  if (!Instance)
    return Class->hasDefinition() && !Class->getTemplateInstantiationPattern() &&
           !Class->isEmpty() && Class->getDefinition()->isTriviallyCopyable() &&
           (Class->hasTrivialDefaultConstructor() || Class->hasUserProvidedDefaultConstructor());
  if (!Class->isInStdNamespace())
    return false;
  // A pair counts only as the allocator's argument: as an element it has bodies of its own.
  if (llvm::is_contained({"allocator", "basic_string", "less", "hash", "equal_to"},
                         Class->getName()))
    return true;
  return isContainer(*Class) &&
         llvm::all_of(Instance->getTemplateArgs().asArray(), [](const TemplateArgument &Each) {
           return Each.getKind() == TemplateArgument::Type &&
                  needsNoBodies(Each.getAsType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl());
         });
}

/// Lowering has a model of each method. It looks into the real one only for the constructor that
/// `emplace` calls. A member template may be given the user's iterators or predicates.
bool isPlainContainerMethod(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return Method && !Method->getPrimaryTemplate() && isContainer(*Method->getParent()) &&
         needsNoBodies(Method->getParent());
}

class BodySkipper : public ASTConsumer {
public:
  explicit BodySkipper(const SourceManager &Sources) : Sources(Sources) {}

  bool shouldSkipFunctionBody(Decl *Function) override {
    const SourceLocation Place = Sources.getExpansionLoc(Function->getLocation());
    if (!Sources.isInSystemHeader(Place))
      return false;
    return !needsSystemBody(Function) ||
           (frontend::isStandard(Function) && (onlyArranges(*cast<NamedDecl>(Function)) ||
                                               handlesOnlyValues(Sources.getFilename(Place))));
  }

  /// Clang instantiates no function that counts as defined.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *Function) override {
    if (Kernels.isSurplus(*Function) || isPlainContainerMethod(*Function))
      Function->setHasSkippedBody();
  }

private:
  const SourceManager &Sources;
  KernelQuota Kernels;
};

} // namespace

std::unique_ptr<ASTConsumer> skipSystemBodies(Preprocessor &PP) {
  // That header is a quarter of Clang's CUDA wrapper, and only the toolkit's bodies use it.
  PP.setPredefines("#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__\n" + PP.getPredefines());
  return std::make_unique<BodySkipper>(PP.getSourceManager());
}

std::optional<std::string> blankTables(StringRef Path, StringRef Text) {
  // It has 100,000 numbers, and each file that includes curand_kernel.h would evaluate them.
  if (!Path.ends_with("/curand_precalc.h"))
    return std::nullopt;
  std::string Blanked = Text.str();
  for (size_t At = Text.find("= {"); At != StringRef::npos; At = Text.find("= {", At))
    for (const size_t End = std::min(Text.find("};", At += 3), Text.size()); At < End; ++At)
      if (Text[At] != '\n' && Text[At] != '\r')
        Blanked[At] = ' ';
  return Blanked;
}

} // namespace memspace::project
