#include "Report/BaselineFile.h"
#include "Finding/Fingerprint.h"
#include "Report/JsonText.h"
#include "Support/Decoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace memspace::report {

/// JSON allows no comma after a list's last item, so this stands there instead of an entry.
static constexpr StringLiteral EndMark = "end";

static void sortAndUnique(std::vector<BaselineEntry> &Entries) {
  auto Key = [](const BaselineEntry &E) {
    return std::tie(E.File, E.Function, E.Check, E.Subject, E.Identity, E.Severity, E.Fingerprint,
                    E.Via, E.Route);
  };
  llvm::sort(Entries, [&](const auto &A, const auto &B) { return Key(A) < Key(B); });
  StringSet<> Seen;
  erase_if(Entries, [&](const BaselineEntry &Entry) {
    const std::string Name =
        Entry.Identity.empty() ? faultIdentity(Entry.Fingerprint).str() : Entry.Identity;
    return !Seen.insert(Name + Entry.File).second;
  });
}

/// Of two lines that a merge has kept, the higher count holds.
static void sortAndUnique(std::vector<GapEntry> &Entries) {
  auto Key = [](const GapEntry &E) { return std::tie(E.File, E.Function, E.Cause, E.Callee); };
  llvm::sort(Entries, [&](const GapEntry &A, const GapEntry &B) {
    return Key(A) != Key(B) ? Key(A) < Key(B) : A.Count > B.Count;
  });
  Entries.erase(unique(Entries, [&](const auto &A, const auto &B) { return Key(A) == Key(B); }),
                Entries.end());
}

/// A path need not be UTF-8, as JSON must, and has to be read back exactly.
static std::string encodePath(StringRef Path) {
  std::string Result;
  while (!Path.empty()) {
    const auto [Bytes, CodePoint] = takeCharacter(Path);
    Result += CodePoint && Bytes != "%" ? Bytes.str() : "%" + toHex(Bytes);
  }
  return Result;
}

static std::string decodePath(StringRef Text) {
  std::string Path;
  while (!Text.empty()) {
    const bool Escape = Text.size() >= 3 && Text[0] == '%' && all_of(Text.substr(1, 2), isHexDigit);
    Path += Escape ? static_cast<char>(hexFromNibbles(Text[1], Text[2])) : Text[0];
    Text = Text.drop_front(Escape ? 3 : 1);
  }
  return Path;
}

std::string printBaseline(BaselineContents Contents) {
  sortAndUnique(Contents.Findings);
  sortAndUnique(Contents.Gaps);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << R"({"tool": "memspace", "version": )" << BaselineVersion << ", \"findings\": [\n";
  for (const BaselineEntry &Entry : Contents.Findings) {
    json::OStream J(OS);
    J.object([&] {
      J.attribute("file", encodePath(Entry.File));
      J.attribute("function", jsonText(Entry.Function));
      J.attribute("check", jsonText(Entry.Check));
      J.attribute("pointer", jsonText(Entry.Subject));
      J.attribute("fingerprint", Entry.Fingerprint);
      if (!Entry.Identity.empty()) {
        J.attribute("fault", Entry.Identity);
        J.attribute("level", levelName(Entry.Severity));
      }
      if (!Entry.Route.empty())
        J.attribute("through", jsonTexts(Entry.Route));
      if (!Entry.Via.empty())
        J.attribute("via", json::Array(map_range(Entry.Via, encodePath)));
    });
    OS << ",\n";
  }
  OS << '"' << EndMark << "\"], \"gaps\": [\n";
  for (const GapEntry &Entry : Contents.Gaps) {
    json::OStream J(OS);
    J.object([&] {
      J.attribute("file", encodePath(Entry.File));
      J.attribute("function", jsonText(Entry.Function));
      J.attribute("cause", jsonText(Entry.Cause));
      J.attribute("callee", jsonText(Entry.Callee));
      J.attribute("count", Entry.Count);
    });
    OS << ",\n";
  }
  OS << '"' << EndMark << "\"]}\n";
  return Text;
}

static bool readEntry(const json::Value &Value, BaselineEntry &Entry, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  std::string Severity = "error";
  if (!Fields || !Fields.map("file", Entry.File) || !Fields.map("function", Entry.Function) ||
      !Fields.map("check", Entry.Check) || !Fields.map("pointer", Entry.Subject) ||
      !Fields.map("fingerprint", Entry.Fingerprint) || !Fields.mapOptional("via", Entry.Via) ||
      !Fields.mapOptional("fault", Entry.Identity) || !Fields.mapOptional("level", Severity) ||
      !Fields.mapOptional("through", Entry.Route))
    return false;
  Entry.Severity = Severity == "error" ? Level::Error : Level::Warning;
  if (Severity != levelName(Entry.Severity)) {
    Where.field("level").report("expected 'warning' or 'error'");
    return false;
  }
  if (Entry.Fingerprint.size() != FingerprintLength || !all_of(Entry.Fingerprint, isHexDigit)) {
    Where.field("fingerprint").report("expected 32 hexadecimal digits");
    return false;
  }
  Entry.File = decodePath(Entry.File);
  for (std::string &Path : Entry.Via)
    Path = decodePath(Path);
  return true;
}

static bool readEntry(const json::Value &Value, GapEntry &Entry, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (!Fields || !Fields.map("file", Entry.File) || !Fields.map("function", Entry.Function) ||
      !Fields.map("cause", Entry.Cause) || !Fields.map("callee", Entry.Callee) ||
      !Fields.map("count", Entry.Count))
    return false;
  Entry.File = decodePath(Entry.File);
  return true;
}

static Error damaged(const Twine &Reason) { return createStringError("is damaged: " + Reason); }

template <typename Entry>
static Error readList(const json::Object &Top, StringRef Name, std::vector<Entry> &Entries) {
  const json::Value *List = Top.get(Name);
  if (!List)
    return Error::success();
  if (!List->getAsArray())
    return damaged("'" + Name + "' is not a list");
  json::Path::Root Root(Name);
  for (const auto &[Index, Item] : enumerate(*List->getAsArray()))
    if (Item.getAsString() != EndMark &&
        !readEntry(Item, Entries.emplace_back(), json::Path(Root).index(Index)))
      return damaged(toString(Root.getError()));
  sortAndUnique(Entries);
  return Error::success();
}

Expected<BaselineContents> parseBaseline(StringRef Bytes) {
  const std::string Decoded = decodeText(Bytes);
  const StringRef Text = Decoded;
  if (Text.trim().empty())
    return damaged("it is empty");
  if (Text.starts_with("<<<<<<<") || Text.contains("\n<<<<<<<"))
    return damaged("it holds an unresolved merge conflict; keep the lines of both sides");
  Expected<json::Value> Document = parseJson(Text);
  if (!Document)
    return damaged(toString(Document.takeError()));

  const json::Object *Top = Document->getAsObject();
  const int64_t Version = Top ? Top->getInteger("version").value_or(0) : 0;
  if (Version > BaselineVersion)
    return createStringError("has version " + Twine(Version) +
                             ", which is newer than the version " + Twine(BaselineVersion) +
                             " that this memspace reads; upgrade memspace");
  if (Version < 1 || !Top->getArray("findings") || Top->getString("tool") != "memspace")
    return createStringError("is not a baseline that --write-baseline wrote");

  BaselineContents Contents;
  if (Error Failure = readList(*Top, "findings", Contents.Findings))
    return Failure;
  if (Error Failure = readList(*Top, "gaps", Contents.Gaps))
    return Failure;
  return Contents;
}

Expected<BaselineContents> readBaseline(StringRef Path) {
  Expected<std::string> Text = readTextFile(Path, JsonMebibytes);
  if (!Text)
    return createStringError("cannot read the baseline '" + Path +
                             "': " + toString(Text.takeError()));
  auto Entries = parseBaseline(*Text);
  if (!Entries)
    return createStringError("the baseline '" + Path + "' " + toString(Entries.takeError()));
  return Entries;
}

} // namespace memspace::report
