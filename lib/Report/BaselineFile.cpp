#include "Report/BaselineFile.h"
#include "Finding/Decoding.h"
#include "Finding/Fingerprint.h"
#include "Report/JsonText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace memspace::report {

/// JSON allows no comma after a list's last item, so this stands there instead of an entry.
static constexpr StringLiteral EndMark = "end";

static void sortAndUnique(std::vector<BaselineEntry> &Entries) {
  llvm::sort(Entries, [](const BaselineEntry &A, const BaselineEntry &B) {
    return std::tie(A.File, A.Function, A.Check, A.Subject, A.Fingerprint, A.Via) <
           std::tie(B.File, B.Function, B.Check, B.Subject, B.Fingerprint, B.Via);
  });
  StringSet<> Seen;
  erase_if(Entries, [&](const BaselineEntry &Entry) {
    return !Seen.insert(faultIdentity(Entry.Fingerprint).str() + Entry.File).second;
  });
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

std::string printBaseline(std::vector<BaselineEntry> Entries) {
  sortAndUnique(Entries);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << R"({"tool": "memspace", "version": )" << BaselineVersion << ", \"findings\": [\n";
  for (const BaselineEntry &Entry : Entries) {
    json::OStream J(OS);
    J.object([&] {
      J.attribute("file", encodePath(Entry.File));
      J.attribute("function", jsonText(Entry.Function));
      J.attribute("check", jsonText(Entry.Check));
      J.attribute("pointer", jsonText(Entry.Subject));
      J.attribute("fingerprint", Entry.Fingerprint);
      if (!Entry.Via.empty())
        J.attribute("via", json::Array(map_range(Entry.Via, encodePath)));
    });
    OS << ",\n";
  }
  OS << '"' << EndMark << "\"]}\n";
  return Text;
}

static bool readEntry(const json::Value &Value, BaselineEntry &Entry, json::Path Where) {
  json::ObjectMapper Fields(Value, Where);
  if (!Fields || !Fields.map("file", Entry.File) || !Fields.map("function", Entry.Function) ||
      !Fields.map("check", Entry.Check) || !Fields.map("pointer", Entry.Subject) ||
      !Fields.map("fingerprint", Entry.Fingerprint) || !Fields.mapOptional("via", Entry.Via))
    return false;
  if (Entry.Fingerprint.size() != FingerprintLength || !all_of(Entry.Fingerprint, isHexDigit)) {
    Where.field("fingerprint").report("expected 32 hexadecimal digits");
    return false;
  }
  Entry.File = decodePath(Entry.File);
  for (std::string &Path : Entry.Via)
    Path = decodePath(Path);
  return true;
}

static Error damaged(const Twine &Reason) { return createStringError("is damaged: " + Reason); }

Expected<std::vector<BaselineEntry>> parseBaseline(StringRef Bytes) {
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
  const json::Array *Items = Top ? Top->getArray("findings") : nullptr;
  if (!Items || Version < 1 || Top->getString("tool") != "memspace")
    return createStringError("is not a baseline that --write-baseline wrote");

  std::vector<BaselineEntry> Entries;
  json::Path::Root Root("findings");
  for (const auto &[Index, Item] : enumerate(*Items))
    if (Item.getAsString() != EndMark &&
        !readEntry(Item, Entries.emplace_back(), json::Path(Root).index(Index)))
      return damaged(toString(Root.getError()));
  sortAndUnique(Entries);
  return Entries;
}

Expected<std::vector<BaselineEntry>> readBaseline(StringRef Path) {
  const auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return createStringError("cannot read the baseline '" + Path +
                             "': " + Buffer.getError().message());
  auto Entries = parseBaseline((*Buffer)->getBuffer());
  if (!Entries)
    return createStringError("the baseline '" + Path + "' " + toString(Entries.takeError()));
  return Entries;
}

} // namespace memspace::report
