#include "Workspace/Guess/GeneratedHeaders.h"
#include "Support/Paths.h"
#include "Workspace/Guess/BuildFiles.h"
#include "Workspace/Guess/HeaderInTree.h"
#include "Workspace/Guess/HeaderTemplate.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace memspace::project {

/// Autoconf's projects include their header only under this macro.
static constexpr const char *HasConfigHeader = "-DHAVE_CONFIG_H";

const GeneratedHeaders::Build &GeneratedHeaders::buildOf(StringRef Folder, StringRef Root) {
  if (const auto Found = Builds.find(Folder); Found != Builds.end())
    return Found->second;
  Build Own = Folder.size() > Root.size() ? buildOf(parent_path(Folder), Root) : Build();
  optionsOfCMakeLists(readText(joinPath(Folder, "CMakeLists.txt")), Folder, &Own.Variables);
  for (const StringRef Name : {"configure.in", "configure.ac"})
    if (const std::string Path = joinPath(Folder, Name); Tree.isFile(Path)) {
      ConfigureScript Script = readConfigureScript(readText(Path));
      Own.ConfigureScript = Path;
      Own.ConfiguredHeaders = std::move(Script.Headers);
      for (const auto &[Macro, Value] : Script.Macros)
        Own.Variables[Macro] = Value;
    }
  return Builds[Folder] = std::move(Own);
}

/// The value that the build's own files give the macro, or that its usual test would give it here.
std::optional<std::string> GeneratedHeaders::probe(StringRef Macro,
                                                   const BuildVariables &Variables) const {
  if (std::optional<std::string> Value = Variables.lookup(Macro))
    return Value;
  if (Macro == "restrict")
    return "__restrict";
  if (Macro == "STDC_HEADERS")
    return "1";
  if (Macro == "VERSION" || Macro == "PACKAGE" || Macro.starts_with("PACKAGE_"))
    return "\"unknown\"";
  if (Macro == "SIZEOF_VOID_P")
    return "__SIZEOF_POINTER__";
  if (const auto [Prefix, Type] = Macro.split("SIZEOF_");
      is_contained({"SHORT", "INT", "LONG", "LONG_LONG", "FLOAT", "DOUBLE", "SIZE_T"}, Type))
    return ("__SIZEOF_" + Type + "__").str();
  if (StringRef Stem = Macro.split("HAVE_").second; Stem.consume_back("_H")) {
    const auto [Folder, File] = Stem.split('_');
    if (IsSystemHeader(Stem.lower() + ".h") ||
        IsSystemHeader(Folder.lower() + "/" + File.lower() + ".h"))
      return "1";
  }
  return std::nullopt;
}

std::vector<std::string> GeneratedHeaders::macrosOfTemplate(StringRef Path, StringRef Root) {
  BuildVariables Variables = buildOf(parent_path(Path), Root).Variables;
  const std::string Text = readText(Path);
  std::vector<std::string> Macros;
  for (const auto &[Kind, Name, Written] : optionsOfTemplate(Text)) {
    std::optional<std::string> Value = Variables[Name] = probe(Name, Variables);
    const bool IsOn = Value && isTrueForCMake(*Value);
    const StringRef Parameters =
        Written.take_front(Written.starts_with("(") ? Written.find(')') + 1 : 0);
    if (Kind == TemplateOption::Probed) {
      if (!is_contained(Macros, HasConfigHeader))
        Macros.emplace_back(HasConfigHeader);
    } else if (Kind != TemplateOption::Substituted && !IsOn) {
      // Not 0: another reading may switch on only what no flag has decided.
      Value.reset();
    } else if (Kind == TemplateOption::ZeroOrOne) {
      Value = "1";
    } else {
      Value = substitute(Written.drop_front(Parameters.size()).trim(), Variables);
    }
    if (Value && !StringRef(*Value).contains('\n'))
      Macros.push_back(("-D" + Name + Parameters + "=" + *Value).str());
  }
  return Macros;
}

const GeneratedHeader *GeneratedHeaders::find(StringRef Root, StringRef MainFile,
                                              StringRef Includer, StringRef Name) {
  for (const StringRef Suffix : TemplateSuffixes) {
    const std::string Path =
        findHeaderInTree(Tree, Root, MainFile, Includer, (Name + Suffix).str());
    if (Path.empty())
      continue;
    const auto [Entry, IsNew] = Known.try_emplace(Path);
    if (IsNew)
      Entry->second = {Path, /*IsTemplate=*/true, macrosOfTemplate(Path, Root)};
    return &Entry->second;
  }

  // autoheader writes the template, so a repository often lacks that too.
  const Build &Around = buildOf(parent_path(MainFile), Root);
  if (none_of(Around.ConfiguredHeaders,
              [&](StringRef Header) { return filename(Header) == filename(Name); }))
    return nullptr;
  const auto [Entry, IsNew] = Known.try_emplace(Around.ConfigureScript);
  GeneratedHeader &Header = Entry->second;
  if (IsNew) {
    Header = {Around.ConfigureScript, /*IsTemplate=*/false, {HasConfigHeader}};
    const BuildVariables Macros = readConfigureScript(readText(Header.Source)).Macros;
    for (const StringRef Macro : Macros.keys())
      if (const std::optional<std::string> Value = probe(Macro, Macros))
        Header.Macros.push_back(("-D" + Macro + "=" + *Value).str());
    sort(Header.Macros);
  }
  return &Header;
}

} // namespace memspace::project
