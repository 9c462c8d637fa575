#include "Parse/SelfInclusion.h"
#include "Support/Paths.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace memspace::project {
namespace {

class MainFileGuard : public PPCallbacks {
public:
  explicit MainFileGuard(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID Current, LexedFileChangeReason /*Reason*/,
                        SrcMgr::CharacteristicKind Kind, FileID /*Previous*/,
                        SourceLocation /*Place*/) override {
    const SourceManager &Sources = PP.getSourceManager();
    const OptionalFileEntryRef Main = Sources.getFileEntryRefForID(Sources.getMainFileID());
    if (Main && isSourceName(Main->getName()))
      PP.getHeaderSearchInfo().getFileInfo(*Main).isPragmaOnce =
          !SrcMgr::isSystem(Kind) && Sources.getFileEntryForID(Current) != &Main->getFileEntry();
  }

private:
  Preprocessor &PP;
};

} // namespace

std::unique_ptr<PPCallbacks> readMainFileOnce(Preprocessor &PP) {
  return std::make_unique<MainFileGuard>(PP);
}

} // namespace memspace::project
