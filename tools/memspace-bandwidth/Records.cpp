// Results as JSON and CSV, for programs.
#include "Output.h"

#include <string_view>

namespace memspace::bandwidth {

static const char *keyOf(Direction Way) {
  return Way == Direction::ToDevice ? "to_device" : "to_host";
}

static std::string quoteJson(std::string_view Text) {
  constexpr std::string_view Hex = "0123456789abcdef";
  std::string Quoted = "\"";
  for (const char Character : Text) {
    const auto Code = static_cast<unsigned char>(Character);
    if (Code < 0x20)
      Quoted += {'\\', 'u', '0', '0', Hex[Code / 16], Hex[Code % 16]};
    else if (Character == '"' || Character == '\\')
      Quoted += {'\\', Character};
    else
      Quoted += Character;
  }
  return Quoted + '"';
}

static std::string orNull(std::optional<std::size_t> Value) {
  return Value ? std::to_string(*Value) : "null";
}

template <class Result, class Columns>
static void writeJsonTimings(std::ostream &Out, const Result &Row, const Columns &All) {
  for (const auto &Shown : All) {
    const Timing &Time = Row.*Shown.Member;
    Out << ",\n     " << quoteJson(Shown.Key) << ": {\"runs\": " << Time.Runs
        << ", \"median_s\": " << Time.Median << ", \"q1_s\": " << Time.LowerQuartile
        << ", \"q3_s\": " << Time.UpperQuartile << ", \"min_s\": " << Time.Min
        << ", \"max_s\": " << Time.Max
        << ", \"gb_per_s\": " << gigabytesPerSecond(Row.Bytes, Time.Median) << '}';
  }
}

template <class Item, class Writer>
static void writeJsonArray(std::ostream &Out, const char *Key, const std::vector<Item> &Items,
                           Writer WriteItem) {
  Out << ",\n  " << quoteJson(Key) << ": [";
  for (const Item &Each : Items) {
    Out << (&Each == Items.data() ? "\n    " : ",\n    ");
    WriteItem(Each);
  }
  Out << (Items.empty() ? "]" : "\n  ]");
}

void writeJson(std::ostream &Out, const Results &Measured) {
  Out << "{\n  \"version\": 1,\n  \"api\": " << quoteJson(Measured.Api)
      << ",\n  \"device\": " << quoteJson(Measured.Device)
      << ",\n  \"driver\": " << quoteJson(Measured.Driver);
  writeJsonArray(Out, "transfers", Measured.Transfers, [&](const TransferResult &Row) {
    Out << "{\"direction\": " << quoteJson(keyOf(Row.Way))
        << ", \"method\": " << quoteJson(Row.Method) << ", \"bytes\": " << Row.Bytes;
    writeJsonTimings(Out, Row, TransferColumns);
    Out << '}';
  });
  writeJsonArray(Out, "kernels", Measured.Kernels, [&](const KernelResult &Row) {
    Out << "{\"bytes\": " << Row.Bytes << ", \"passes\": " << Row.Passes;
    writeJsonTimings(Out, Row, KernelColumns);
    Out << '}';
  });
  writeJsonArray(Out, "crossovers", findCrossovers(Measured), [&](const Crossover &Found) {
    Out << "{\"passes\": " << Found.Passes << ", \"mapped_up_to\": " << Found.MappedUpTo
        << ", \"copy_from\": " << orNull(Found.CopyFrom) << '}';
  });
  Out << ",\n  \"allow_bytes\": " << orNull(suggestAllowBytes(Measured));
  const auto WriteText = [&](const std::string &Text) { Out << quoteJson(Text); };
  writeJsonArray(Out, "skipped", Measured.Skipped, WriteText);
  writeJsonArray(Out, "failures", Measured.Failures, WriteText);
  Out << "\n}\n";
}

static std::string quoteCsv(std::string_view Text) {
  std::string Quoted = "\"";
  for (const char Character : Text)
    Quoted.append(Character == '"' ? 2 : 1, Character);
  return Quoted + '"';
}

static void writeCsvTiming(std::ostream &Out, std::size_t Bytes, const Timing &Time) {
  Out << ',' << Bytes << ',' << Time.Runs << ',' << Time.Median << ',' << Time.LowerQuartile << ','
      << Time.UpperQuartile << ',' << Time.Min << ',' << Time.Max << ','
      << gigabytesPerSecond(Bytes, Time.Median) << '\n';
}

void writeCsv(std::ostream &Out, const Results &Measured) {
  Out << "api,device,benchmark,method,timing,passes,bytes,runs,median_s,q1_s,q3_s,min_s,max_s,"
         "gb_per_s\n";
  const std::string Source = Measured.Api + ',' + quoteCsv(Measured.Device) + ',';
  for (const TransferResult &Row : Measured.Transfers) {
    for (const auto &Shown : TransferColumns) {
      Out << Source << keyOf(Row.Way) << ',' << Row.Method << ',' << Shown.Key << ',';
      writeCsvTiming(Out, Row.Bytes, Row.*Shown.Member);
    }
  }
  for (const KernelResult &Row : Measured.Kernels) {
    for (const auto &Shown : KernelColumns) {
      Out << Source << "kernel," << Shown.Key << ",," << Row.Passes;
      writeCsvTiming(Out, Row.Bytes, Row.*Shown.Member);
    }
  }
}

} // namespace memspace::bandwidth
