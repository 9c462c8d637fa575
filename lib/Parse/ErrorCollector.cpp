#include "Parse/ErrorCollector.h"
#include "Parse/IgnoredRestricts.h"
#include "Support/Paths.h"
#include "clang/AST/DeclBase.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace memspace::project {

static constexpr size_t MaxKeptErrors = 100;
static constexpr llvm::StringLiteral StandInTypeName = "__name<";

/// An argument that is text or a name. Empty for any other.
static std::string argumentOf(const Diagnostic &Info, unsigned Index) {
  switch (Info.getArgKind(Index)) {
  case DiagnosticsEngine::ak_std_string:
    return Info.getArgStdStr(Index);
  case DiagnosticsEngine::ak_c_string:
    return Info.getArgCStr(Index);
  case DiagnosticsEngine::ak_identifierinfo:
    return Info.getArgIdentifier(Index) ? Info.getArgIdentifier(Index)->getName().str() : "";
  case DiagnosticsEngine::ak_declarationname:
    return DeclarationName::getFromOpaqueInteger(Info.getRawArg(Index)).getAsString();
  default:
    return "";
  }
}

static bool isOneOf(const Diagnostic &Info, std::initializer_list<unsigned> Ids) {
  return llvm::is_contained(Ids, Info.getID());
}

/// Whether the note points at an earlier declaration that the error collides with.
static bool namesRival(const Diagnostic &Note) {
  return isOneOf(Note, {diag::note_previous_definition, diag::note_previous_declaration,
                        diag::note_ambiguous_candidate, diag::note_ovl_candidate,
                        diag::note_using_decl_target, diag::note_previous_use});
}

/// The name that an unqualified lookup has not found, if that is the error.
static std::string undeclaredName(const Diagnostic &Info) {
  return isOneOf(Info, {diag::err_undeclared_var_use, diag::err_unknown_typename,
                        diag::err_no_template, diag::ext_implicit_function_decl_c99})
             ? argumentOf(Info, 0)
             : "";
}

static bool missesStandardName(const Diagnostic &Info) {
  return isOneOf(Info, {diag::err_no_member, diag::err_no_member_template,
                        diag::err_typename_nested_not_found}) &&
         Info.getArgKind(1) == DiagnosticsEngine::ak_declcontext &&
         // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang keeps the argument as an integer.
         reinterpret_cast<const DeclContext *>(Info.getRawArg(1))->isStdNamespace();
}

static bool isSyntaxError(const Diagnostic &Info) {
  return isOneOf(Info, {diag::err_expected, diag::err_expected_after, diag::err_expected_either}) ||
         (Info.getID() >= diag::DIAG_START_PARSE && Info.getID() < diag::DIAG_START_AST);
}

/// Clang's own words name the header's whole path, and not the remedy.
static std::string describeEncodedHeader(const Diagnostic &Info) {
  return ("header '" + llvm::sys::path::filename(argumentOf(Info, 1)) + "' is saved as " +
          argumentOf(Info, 0) + ": save it as UTF-8")
      .str();
}

/// The built-in headers' templates have no bodies, which a type of internal linkage would need.
static bool missesSystemBody(const Diagnostic &Info) {
  return Info.getID() == diag::err_undefined_internal_type &&
         Info.getSourceManager().isInSystemHeader(Info.getLocation());
}

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  // The error after that one says again that the header cannot be read.
  const bool IsEncoded = Info.getID() == diag::err_unsupported_bom;
  if (std::exchange(FollowsEncoded, IsEncoded) && Info.getID() == diag::err_pp_error_opening_file)
    return;
  if (isIgnoredRestrict(Info)) {
    IgnoredRestricts.push_back(Info.getLocation());
    KeepsNotes = false;
    return;
  }
  const bool IsNote = Level == DiagnosticsEngine::Note;
  if (!IsNote) {
    const bool IsError = Level >= DiagnosticsEngine::Error && !missesSystemBody(Info);
    Outcome.ErrorCount += IsError ? 1 : 0;
    KeepsNotes = IsError && Outcome.Errors.size() < MaxKeptErrors;
  }
  if (!KeepsNotes)
    return;

  ParseError Error;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Error.Message = IsEncoded ? describeEncodedHeader(Info) : Message.str().str();
  // The reader has never seen these types.
  if (Message.str().contains(StandInTypeName))
    Error.Message = "it needs the real type of something that a missing header declares";
  bool IsInSystemHeader = false;
  if (Info.getLocation().isValid() && Info.hasSourceManager()) {
    const SourceManager &Sources = Info.getSourceManager();
    const SourceLocation Place = Sources.getFileLoc(Info.getLocation());
    if (const StringRef Name = Sources.getFilename(Place); !Name.empty()) {
      Error.File = resolvedPath(Name);
      Error.Line = Sources.getSpellingLineNumber(Place);
      Error.Column = Sources.getSpellingColumnNumber(Place);
    }
    IsInSystemHeader = Sources.isInSystemHeader(Sources.getSpellingLoc(Info.getLocation()));
  }
  if (Echo)
    *Echo << Error.File << ':' << Error.Line << ':' << Error.Column
          << (IsNote ? ": note: " : ": error: ") << Message << '\n';

  if (IsNote) {
    Outcome.Errors.back().IsClash |= IsInSystemHeader && namesRival(Info);
  } else {
    // A syntax error inside a system's macro means that the user's name was taken for it.
    Error.IsClash = IsInSystemHeader && isSyntaxError(Info);
    const std::string Name = undeclaredName(Info);
    if (!Name.empty())
      Outcome.Undeclared.insert(Name);
    Outcome.HasUndeclaredError |= !Name.empty();
    Outcome.HasUnknownType |= isOneOf(Info, {diag::err_unknown_typename, diag::err_no_template});
    Error.MissesStandardName = missesStandardName(Info);
    Error.SuggestsOlderStandard =
        isOneOf(Info, {diag::err_ambiguous_reference, diag::ext_increment_bool,
                       diag::ext_register_storage_class, diag::ext_dynamic_exception_spec});
    Error.SuggestsNewerStandard =
        isOneOf(Info, {diag::err_auto_not_allowed,
                       diag::err_template_nontype_parm_bad_structural_type}) ||
        llvm::is_contained({"concept", "requires", "consteval", "constinit", "char8_t"}, Name);
    Outcome.Errors.push_back(std::move(Error));
  }
}

void ErrorCollector::addMissingHeader(StringRef Name) {
  KeepsNotes = false;
  ParseError Error;
  Error.Message = ("header '" + Name + "' not found").str();
  Error.IsMissingHeader = true;
  if (llvm::any_of(Outcome.Errors, [&](const ParseError &E) { return E.Message == Error.Message; }))
    return;
  if (Echo)
    *Echo << "error: " << Error.Message << '\n';
  ++Outcome.ErrorCount;
  Outcome.MissingHeaders.push_back(Name.str());
  Outcome.Errors.push_back(std::move(Error));
}

/// It goes first, since the other errors may all follow from it.
ParseError &ErrorCollector::addCause(const Twine &Message) {
  KeepsNotes = false;
  ++Outcome.ErrorCount;
  ParseError &Added = *Outcome.Errors.emplace(Outcome.Errors.begin());
  Added.Message = Message.str();
  return Added;
}

void ErrorCollector::addLateMacro(StringRef Name) {
  addCause("'" + Name +
           "' had no effect on the system headers, which memspace reads ahead of the file")
      .IsClash = true;
}

void ErrorCollector::addStandInLimit() {
  addCause("too many operators on what missing headers declare: install the headers")
      .IsMissingHeader = true;
}

} // namespace memspace::project
