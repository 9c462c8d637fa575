#include "Parse/IgnoredRestricts.h"
#include "IR/Marks.h"
#include "Support/Paths.h"
#include "clang/AST/Decl.h"
#include "clang/AST/Type.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace memspace::project {

bool isIgnoredRestrict(const Diagnostic &Info) {
  if (Info.getID() != diag::err_typecheck_invalid_restrict_not_pointer)
    return false;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang keeps the argument as an integer.
  const QualType Type = QualType::getFromOpaquePtr(reinterpret_cast<void *>(Info.getRawArg(0)));
  const TagDecl *Class = Type->getAsTagDecl();
  return Class && StringRef(Class->getQualifiedNameAsString()).starts_with("memspace::");
}

static uint32_t append(std::vector<std::string> &List, std::string Added) {
  List.push_back(std::move(Added));
  return List.size() - 1;
}

void markIgnoredRestricts(ArrayRef<SourceLocation> Keywords, const SourceManager &Sources,
                          ir::Module &Module) {
  for (const SourceLocation Keyword : Keywords) {
    const SourceLocation At = Sources.getFileLoc(Keyword);
    const StringRef Word =
        Sources.getBufferData(Sources.getFileID(At))
            .substr(Sources.getFileOffset(At))
            .take_while([](char Byte) { return isAsciiIdentifierContinue(Byte); });
    ir::Global &Mark = Module.Globals.emplace_back();
    Mark.Name = append(Module.Strings, ir::IgnoredRestrictMark.str());
    Mark.Text = Word.starts_with("__restrict") ? append(Module.Strings, Word.str()) : 0;
    Mark.Where = {append(Module.Files, resolvedPath(Sources.getFilename(At))),
                  Sources.getSpellingLineNumber(At), Sources.getSpellingColumnNumber(At)};
  }
}

} // namespace memspace::project
