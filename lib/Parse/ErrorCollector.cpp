#include "Parse/ErrorCollector.h"
#include "Support/Paths.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace memspace::project {

static constexpr size_t MaxKeptErrors = 100;

/// Whether the note points at an earlier declaration that the error collides with.
static bool namesRival(const Diagnostic &Note) {
  return llvm::is_contained<unsigned>({diag::note_previous_definition,
                                       diag::note_previous_declaration,
                                       diag::note_ambiguous_candidate, diag::note_ovl_candidate,
                                       diag::note_using_decl_target, diag::note_previous_use},
                                      Note.getID());
}

/// Clang's own words name the header's whole path, and not the remedy.
static std::string describeEncodedHeader(StringRef Message) {
  const auto [Encoding, Rest] = Message.split(" byte order mark");
  const StringRef Path = Rest.split('\'').second.rsplit('\'').first;
  return ("header '" + llvm::sys::path::filename(Path) + "' is saved as " + Encoding +
          ": save it as UTF-8")
      .str();
}

/// See forbidOptions. Clang's own words do not name the identifier.
static std::string describeOption(const Diagnostic &Info) {
  const SourceManager &Sources = Info.getSourceManager();
  SmallString<64> Buffer;
  const StringRef Name = Lexer::getSpelling(Sources.getSpellingLoc(Info.getLocation()), Buffer,
                                            Sources, LangOptions());
  return ("'" + Name + "' is poisoned, or an option that CMake sets: give it with -D or -U").str();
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
  Error.Message = IsEncoded ? describeEncodedHeader(Message) : Message.str().str();
  if (Info.getID() == diag::err_pp_used_poisoned_id)
    Error.Message = describeOption(Info);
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
    Error.IsClash = IsInSystemHeader && Message.starts_with("expected ");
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
  Outcome.Errors.push_back(std::move(Error));
}

} // namespace memspace::project
