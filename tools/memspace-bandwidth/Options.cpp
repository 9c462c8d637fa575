#include "Options.h"

#include "Device.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string_view>

namespace memspace::bandwidth {

const char *helpText() {
  return R"(usage: memspace-bandwidth [options]

Measures each way of moving data between the host and a device, and whether a kernel
should read mapped memory or a copy. The data of every run is checked.

  --api=cuda|opencl    default: the first of these that has a device
  --device=N           which of that API's devices (default: 0)
  --sizes=LIST         such as 4K,1M or 1K..256M (the default), which rises fourfold
  --methods=LIST       CUDA: pageable,pinned,registered,write-combined,managed,staged
                       OpenCL: direct,pinned,mapped (default: all)
  --passes=LIST        how often the kernel reads its input (default: 1,4,16)
  --only=transfers|kernel
  --runs=N             exactly N timed runs (default: 15; more if short, fewer if very slow)
  --quick              fewer and smaller measurements
  --format=table|json|csv|svg
  -o FILE              write there, not to standard output
  --plot=FILE          also write the SVG plot
  --quiet              no progress
  --help, --version

Exit status: 0 measured, 1 a measurement failed or moved wrong data, 2 no device or bad usage.
)";
}

[[noreturn]] static void reject(std::string_view Option, std::string_view Value,
                                const std::string &Expected) {
  throw UsageError(std::string(Option) + ": '" + std::string(Value) + "' is not " + Expected);
}

static std::vector<std::string_view> splitList(std::string_view List) {
  std::vector<std::string_view> Items;
  for (std::size_t Comma = List.find(','); Comma != std::string_view::npos;
       Comma = List.find(',')) {
    Items.push_back(List.substr(0, Comma));
    List.remove_prefix(Comma + 1);
  }
  Items.push_back(List);
  return Items;
}

template <class T>
static void sortUnique(std::vector<T> &Values) {
  std::sort(Values.begin(), Values.end());
  Values.erase(std::unique(Values.begin(), Values.end()), Values.end());
}

static unsigned parseCount(std::string_view Option, std::string_view Text, unsigned Least) {
  constexpr unsigned Most = 100000;
  unsigned Value = 0;
  const char *End = Text.data() + Text.size();
  const auto Parsed = std::from_chars(Text.data(), End, Value);
  if (Parsed.ec != std::errc() || Parsed.ptr != End || Value < Least || Value > Most)
    reject(Option, Text, "a number from " + std::to_string(Least) + " to " + std::to_string(Most));
  return Value;
}

static std::optional<unsigned> shiftOfUnit(std::string_view Unit) {
  if (Unit.empty() || Unit == "B")
    return 0;
  const std::size_t Position = std::string_view("KkMmGg").find(Unit.front());
  if (Position == std::string_view::npos || (Unit.size() > 1 && Unit.substr(1) != "iB"))
    return std::nullopt;
  return static_cast<unsigned>(10 * ((Position / 2) + 1));
}

static std::size_t parseSize(std::string_view Text) {
  constexpr std::size_t Most = std::size_t{1} << 40;
  std::size_t Value = 0;
  const auto Parsed = std::from_chars(Text.data(), Text.data() + Text.size(), Value);
  const std::optional<unsigned> Shift = shiftOfUnit(Text.substr(Parsed.ptr - Text.data()));
  if (Parsed.ec != std::errc() || !Shift)
    reject("--sizes", Text, "a size such as 512, 4K, 16M or 1G");
  if (Value == 0 || Value > Most >> *Shift || (Value << *Shift) % sizeof(Word) != 0)
    reject("--sizes", Text, "a multiple of 4 bytes from 4 to 1024G");
  return Value << *Shift;
}

static std::vector<std::size_t> parseSizes(std::string_view List) {
  std::vector<std::size_t> Sizes;
  for (const std::string_view Item : splitList(List)) {
    const std::size_t Dots = Item.find("..");
    const std::size_t First = parseSize(Item.substr(0, Dots));
    const std::size_t Last =
        Dots == std::string_view::npos ? First : parseSize(Item.substr(Dots + 2));
    if (Last < First)
      reject("--sizes", Item, "a rising range");
    for (std::size_t Size = First; Size < Last; Size *= 4)
      Sizes.push_back(Size);
    Sizes.push_back(Last);
  }
  sortUnique(Sizes);
  return Sizes;
}

static std::vector<unsigned> parsePasses(std::string_view List) {
  std::vector<unsigned> Passes;
  for (const std::string_view Item : splitList(List))
    Passes.push_back(parseCount("--passes", Item, 1));
  sortUnique(Passes);
  return Passes;
}

static std::string parseChoice(std::string_view Option, std::string_view Text,
                               std::initializer_list<std::string_view> Choices) {
  std::string Expected;
  for (const std::string_view Choice : Choices) {
    if (Choice == Text)
      return std::string(Text);
    Expected.append(Expected.empty() ? "one of " : ", ").append(Choice);
  }
  reject(Option, Text, Expected);
}

namespace {

class Parser {
public:
  explicit Parser(const std::vector<std::string> &Arguments) : Arguments(Arguments) {}

  Options parse() {
    while (Next < Arguments.size()) {
      const std::string_view Argument = Arguments[Next++];
      const std::size_t Equals = Argument.find('=');
      Name = Argument.substr(0, Equals);
      Attached.reset();
      if (Equals != std::string_view::npos)
        Attached = Argument.substr(Equals + 1);
      if (!parseFlag(Argument) && !parseValued())
        throw UsageError("unknown option '" + std::string(Argument) + "'");
    }
    applyDefaults();
    return Parsed;
  }

private:
  std::string_view value() {
    if (!Attached && Next < Arguments.size())
      Attached = Arguments[Next++];
    if (!Attached || Attached->empty())
      throw UsageError(std::string(Name) + " needs a value");
    return *Attached;
  }

  bool parseFlag(std::string_view Argument) {
    if (Argument == "--quick")
      Quick = true;
    else if (Argument == "--quiet")
      Parsed.Quiet = true;
    else if (Argument == "--help" || Argument == "-h")
      Parsed.Help = true;
    else if (Argument == "--version")
      Parsed.Version = true;
    else
      return false;
    return true;
  }

  bool parseValued() {
    if (Name == "--api") {
      Parsed.Api = parseChoice(Name, value(), {"cuda", "opencl"});
    } else if (Name == "--device") {
      Parsed.DeviceIndex = parseCount(Name, value(), 0);
    } else if (Name == "--sizes") {
      Parsed.Sizes = parseSizes(value());
    } else if (Name == "--methods") {
      const std::vector<std::string_view> Names = splitList(value());
      Parsed.Methods.assign(Names.begin(), Names.end());
    } else if (Name == "--passes") {
      Parsed.Passes = parsePasses(value());
    } else if (Name == "--only") {
      Parsed.Kernels = parseChoice(Name, value(), {"transfers", "kernel"}) == "kernel";
      Parsed.Transfers = !Parsed.Kernels;
    } else if (Name == "--runs") {
      Runs = parseCount(Name, value(), 1);
    } else if (Name == "--format") {
      Parsed.Format = parseChoice(Name, value(), {"table", "json", "csv", "svg"});
    } else if (Name == "-o") {
      Parsed.OutputFile = value();
    } else if (Name == "--plot") {
      Parsed.PlotFile = value();
    } else {
      return false;
    }
    return true;
  }

  /// What was asked for by name wins over --quick, whatever their order.
  void applyDefaults() {
    if (Parsed.Sizes.empty())
      Parsed.Sizes = parseSizes(Quick ? "4K,64K,1M,16M" : "1K..256M");
    if (Parsed.Passes.empty())
      Parsed.Passes = parsePasses(Quick ? "1,16" : "1,4,16");
    if (Runs)
      Parsed.Series = {*Runs, 0, std::numeric_limits<double>::infinity()};
    else if (Quick)
      Parsed.Series = {5, 0.005, 0.5};
  }

  const std::vector<std::string> &Arguments;
  std::size_t Next = 0;
  std::string_view Name;
  std::optional<std::string_view> Attached;

  Options Parsed;
  bool Quick = false;
  std::optional<unsigned> Runs;
};

} // namespace

Options parseOptions(const std::vector<std::string> &Arguments) {
  return Parser(Arguments).parse();
}

} // namespace memspace::bandwidth
