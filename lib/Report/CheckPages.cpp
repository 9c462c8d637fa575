#include "Report/CheckPages.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace memspace::report {

std::string checkPage(const CheckInfo &Check) {
  static const StringMap<StringRef> Pages{
#include "CheckPages.inc"
  };
  StringRef Name = Check.Name;
  Name.consume_front("memspace-");
  const StringRef Page = Pages.lookup((Name + ".md").str());
  return Page.empty() ? ("# " + Check.Name + "\n\n" + Check.Summary + ".\n").str() : Page.str();
}

} // namespace memspace::report
