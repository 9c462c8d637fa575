#include "Audit/Profile.h"
#include "IR/Archive.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/TimeProfiler.h"
#include <map>

using namespace llvm;

namespace memspace::project {
namespace {

/// Clang has a scope for every class and instantiation. The short ones count only in the totals.
constexpr unsigned ShortestEventMicroseconds = 500;

/// Like the state of LLVM that it extends, there is one for each process.
struct Profile {
  bool IsTracing = false;
  std::vector<std::string> Traces;
  std::map<std::string, uint64_t> Counters;
};

Profile &profile() {
  static Profile Gathered;
  return Gathered;
}

json::Object parseObject(StringRef Text) {
  std::optional<json::Value> Parsed = expectedToStdOptional(json::parse(Text));
  return Parsed && Parsed->getAsObject() ? std::move(*Parsed->getAsObject()) : json::Object();
}

std::string ownTrace() {
  SmallString<0> Text;
  raw_svector_ostream OS(Text);
  if (timeTraceProfilerEnabled())
    timeTraceProfilerWrite(OS);
  return Text.str().str();
}

std::string ownCounters() {
  std::string Text;
  raw_string_ostream OS(Text);
  if (AreStatisticsEnabled())
    PrintStatisticsJSON(OS);
  return Text;
}

void addCounters(StringRef Text) {
  for (const auto &[Name, Value] : parseObject(Text))
    if (const std::optional<uint64_t> Count = Value.getAsUINT64())
      profile().Counters[Name.str()] += *Count;
}

} // namespace

void startTimeTrace() {
  profile().IsTracing = true;
  timeTraceProfilerInitialize(ShortestEventMicroseconds, "memspace");
}

void startStatistics() { EnableStatistics(/*DoPrintOnExit=*/false); }

void startWorkerProfile() {
  ResetStatistics();
  if (!profile().IsTracing)
    return;
  timeTraceProfilerCleanup();
  timeTraceProfilerInitialize(ShortestEventMicroseconds, "worker");
}

std::string takeWorkerProfile() { return toBytes(ownTrace(), ownCounters()); }

void addWorkerProfile(StringRef Recorded) {
  std::string Trace, Counters;
  if (!fromBytes(Recorded, Trace, Counters))
    return;
  if (!Trace.empty())
    profile().Traces.push_back(std::move(Trace));
  addCounters(Counters);
}

void writeTimeTrace(raw_ostream &OS) {
  std::vector<std::string> &Traces = profile().Traces;
  Traces.insert(Traces.begin(), ownTrace());
  std::optional<int64_t> Start;
  json::OStream Out(OS);
  Out.objectBegin();
  Out.attributeArray("traceEvents", [&] {
    for (const std::string &Text : Traces) {
      json::Object Trace = parseObject(Text);
      json::Array *Events = Trace.getArray("traceEvents");
      if (!Events)
        continue;
      // Each process counts from its own start.
      const int64_t OwnStart = Trace.getInteger("beginningOfTime").value_or(0);
      Start = Start.value_or(OwnStart);
      for (json::Value &Event : *Events) {
        json::Object &Fields = *Event.getAsObject();
        Fields["ts"] = Fields.getInteger("ts").value_or(0) + OwnStart - *Start;
        Out.value(Event);
      }
    }
  });
  Out.objectEnd();
}

void printStatistics(raw_ostream &OS) {
  addCounters(ownCounters());
  for (const auto &[Name, Count] : profile().Counters)
    if (Count != 0)
      OS << format_decimal(static_cast<int64_t>(Count), 12) << ' ' << Name << '\n';
}

} // namespace memspace::project
