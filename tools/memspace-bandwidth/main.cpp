// memspace-bandwidth: measures the ways of moving data between the host and a device.
#include "Benchmark.h"
#include "Output.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>

#include <unistd.h>

using namespace memspace::bandwidth;

namespace {
enum ExitStatus : std::uint8_t { AllMeasured, SomeFailed, NotMeasured };
} // namespace

static std::ostream &complain() { return std::cerr << "memspace-bandwidth: "; }

static std::unique_ptr<Device> openWith([[maybe_unused]] const std::string &Api,
                                        [[maybe_unused]] unsigned Index) {
#ifdef MEMSPACE_HAS_CUDA
  if (Api == "cuda")
    return openCudaDevice(Index);
#endif
#ifdef MEMSPACE_HAS_OPENCL
  if (Api == "opencl")
    return openOpenCLDevice(Index);
#endif
  throw NoDevice("this program was built without it");
}

/// Sets `Asked.Api` to the one that has the device. Says why an API was passed over.
static std::unique_ptr<Device> openDevice(Options &Asked) {
  for (const auto &[Api, Title] : {std::pair{"cuda", "CUDA"}, std::pair{"opencl", "OpenCL"}}) {
    if (!Asked.Api.empty() && Asked.Api != Api)
      continue;
    try {
      std::unique_ptr<Device> Opened = openWith(Api, Asked.DeviceIndex);
      Asked.Api = Api;
      return Opened;
    } catch (const NoDevice &Reason) {
      complain() << "no " << Title << " device: " << Reason.what() << '\n';
    }
  }
  return nullptr;
}

/// A terminal gets one line that is rewritten; a log gets a line for each step.
static void showProgress(std::size_t Step, std::size_t Steps, const std::string &What) {
  const std::string Text = '[' + std::to_string(Step) + '/' + std::to_string(Steps) + "] " + What;
  std::cerr << (isatty(STDERR_FILENO) ? "\r\033[K" + Text : Text + '\n');
}

static void requireWritten(const std::ostream &Out, const std::string &Name) {
  if (!Out)
    throw std::runtime_error("cannot write " + Name + ": " + std::strerror(errno));
}

/// An empty path is standard output.
static void write(const std::string &Path, const std::string &Format, const Results &Measured) {
  std::ofstream File;
  if (!Path.empty())
    File.open(Path);
  std::ostream &Out = Path.empty() ? std::cout : File;
  if (Format == "json")
    writeJson(Out, Measured);
  else if (Format == "csv")
    writeCsv(Out, Measured);
  else if (Format == "svg")
    writeSvg(Out, Measured);
  else
    writeTable(Out, Measured);
  requireWritten(Out.flush(), Path.empty() ? "standard output" : Path);
}

static ExitStatus run(Options Asked) {
  if (Asked.Help || Asked.Version) {
    std::cout << (Asked.Help ? helpText() : "memspace-bandwidth " MEMSPACE_VERSION "\n");
    return AllMeasured;
  }
  const std::unique_ptr<Device> Target = openDevice(Asked);
  if (!Target)
    return NotMeasured;
  // Find a bad path before the minutes of measuring, and keep an old file until they are over.
  for (const std::string &Path : {Asked.OutputFile, Asked.PlotFile})
    if (!Path.empty())
      requireWritten(std::ofstream(Path, std::ios::app), Path);
  if (std::error_code Absent; std::filesystem::equivalent(Asked.OutputFile, Asked.PlotFile, Absent))
    throw UsageError("-o and --plot name the same file");

  const Results Measured =
      measure(*Target, Asked, [&](std::size_t Step, std::size_t Steps, const std::string &What) {
        if (!Asked.Quiet)
          showProgress(Step, Steps, What);
      });
  if (!Asked.Quiet && isatty(STDERR_FILENO))
    std::cerr << "\r\033[K";

  write(Asked.OutputFile, Asked.Format, Measured);
  if (!Asked.PlotFile.empty())
    write(Asked.PlotFile, "svg", Measured);
  for (const std::string &Reason : Measured.Skipped)
    complain() << "skipped " << Reason << '\n';
  for (const std::string &Reason : Measured.Failures)
    complain() << "failed: " << Reason << '\n';
  return Measured.Failures.empty() ? AllMeasured : SomeFailed;
}

int main(int Count, char **Arguments) {
  try {
    return run(parseOptions({Arguments + 1, Arguments + Count}));
  } catch (const UsageError &Error) {
    complain() << Error.what() << "\nTry 'memspace-bandwidth --help'.\n";
  } catch (const std::exception &Error) {
    complain() << Error.what() << '\n';
  }
  return NotMeasured;
}
