// Which parameters of NVIDIA's libraries must be device memory. Their thousands of functions name
// their parameters consistently, so a list of names for each library does the work of as many rows.

#include "Model/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace memspace::model {
namespace {

/// Lists are separated by spaces. A '*' in a pattern stands for any text.
struct LibraryRule {
  llvm::StringLiteral Functions;
  llvm::StringLiteral Except; ///< These are left to later rules, or to the fallback.
  llvm::StringLiteral Device; ///< Parameters that must be reachable from the device.
  llvm::StringLiteral Either; ///< Parameters that may be on the host, as scalars may.
  /// The parameter that gives the stream, if the call is sure to queue its work and return.
  llvm::StringLiteral Queue = "";
  bool KeepsPointers = false;
};

constexpr llvm::StringLiteral BlasScalars = "alpha beta result a b c s param d1 d2 x1 y1";

constexpr LibraryRule LibraryRules[] = {
    {"cublasLtMatmul cublasLtMatrixTransform", "", "A B C D workspace", "alpha beta", "stream"},
    // cublasXt takes host matrices. The info parameter is on the host for some batched calls.
    {"cublas*", "cublasXt* cublasLt* cublasGet* cublasSet*",
     "A B C AP x y P Aarray Barray Carray xarray yarray Ainv TauArray devIpiv devInfoArray",
     BlasScalars, "handle"},
    {"cufftExec* cufftXtExec", "", "idata odata input output", "", "plan"},
    {"cusparseCreate* cusparse*SetPointers cusparse*SetValues", "",
     "values indices csr* csc* coo* bsr* ell* sell*", "", "", true},
    {"cusparse*", "*Get* *bufferSize* *BufferSize*",
     "A B C X P x y f xVal xInd d dl du ds dw csr* csc* coo* bsr* bsc* pBuffer externalBuffer* "
     "nnzPerRow*",
     "alpha beta result nnzTotalDevHostPtr"},
    {"cusolverDn*", "*bufferSize* *Create* *Destroy* *jSet* *jGet* *IRS*",
     "A B C D E S T U V W VL VR VT TAU TAUP TAUQ tau d e Aarray dA dB dX d_* work Work Workspace "
     "dWorkspace bufferOnDevice devInfo info infoArray devIpiv dipiv ipiv",
     ""},
    {"cusolverSp*", "*Host *BufferInfo*", "csr* b x x0 pBuffer", ""},
    // Nothing is queued by the first of CUB's two calls, which only asks for a size.
    // A histogram of several channels takes host arrays of device pointers.
    {"cub::DeviceHistogram::Multi*", "", "d_temp_storage d_samples", "d_histogram d_levels"},
    {"cub::Device*", "", "d_*", ""},
    {"nccl*", "ncclComm*", "sendbuff recvbuff buff", "", "stream"},
};

bool matches(StringRef Pattern, StringRef Name) {
  const auto [Start, Rest] = Pattern.split('*');
  if (Start == Pattern)
    return Name == Pattern;
  if (!Name.consume_front(Start))
    return false;
  for (size_t Skipped = 0; Skipped <= Name.size(); ++Skipped)
    if (matches(Rest, Name.drop_front(Skipped)))
      return true;
  return false;
}

bool matchesAny(StringRef Patterns, StringRef Name) {
  return !Name.empty() && llvm::any_of(llvm::split(Patterns, ' '),
                                       [&](StringRef Pattern) { return matches(Pattern, Name); });
}

Slot findParameter(const Signature &Callee, StringRef Name) {
  for (const auto &[Index, Parameter] : llvm::enumerate(Callee.Parameters))
    if (!Name.empty() && Parameter.Name == Name)
      return argumentSlot(Index);
  return {};
}

std::optional<CallModel> applyRule(const LibraryRule &Rule, const Signature &Callee) {
  const auto IsDevice = [&](const ParameterShape &Parameter) {
    return Parameter.IsPointer && matchesAny(Rule.Device, Parameter.Name);
  };
  // CUB also takes iterators, so a call of it may have no raw pointer that matters.
  if (llvm::none_of(Callee.Parameters, IsDevice))
    return std::nullopt;

  // A call that hands a result to the host waits for its own work.
  const Slot Stream = findParameter(Callee, "result") ? Slot{} : findParameter(Callee, Rule.Queue);
  CallModel Model = modelByPattern(Api::Library);
  addEffect(Model, Verb::MakeContext);
  if (!Stream && !Rule.KeepsPointers)
    addEffect(Model, Verb::Wait);
  for (const auto &[Index, Parameter] : llvm::enumerate(Callee.Parameters)) {
    const Slot Argument = argumentSlot(Index);
    const bool OnlyReads = Parameter.PointsToConst || Rule.KeepsPointers;
    const Mode How = OnlyReads ? Mode::Read : Mode::ReadWrite;
    if (IsDevice(Parameter)) {
      Effect &Use = addAccess(Model, Argument, Side::Device, How);
      Use.Stream = Stream;
      // Empty matrices, unwanted outputs and work areas of no size are all passed as null.
      Use.Optional = true;
      if (Rule.KeepsPointers)
        addEffect(Model, Verb::Escape, Argument);
    } else if (Parameter.IsPointer && matchesAny(Rule.Either, Parameter.Name)) {
      addAccess(Model, Argument, Side::Any, How).Optional = true;
    } else if (Parameter.IsPointer && !Parameter.PointsToConst) {
      addEffect(Model, Verb::Output, Argument);
    } else if (Callee.Name.starts_with("cub::")) {
      addEffect(Model, Verb::Escape, Argument);
    }
  }
  return Model;
}

const LibraryRule *findRule(StringRef Name) {
  for (const LibraryRule &Rule : LibraryRules)
    if (matchesAny(Rule.Functions, Name) && !matchesAny(Rule.Except, Name))
      return &Rule;
  return nullptr;
}

} // namespace

std::optional<CallModel> modelLibraryCall(const Signature &Callee) {
  const LibraryRule *Rule = findRule(Callee.Name);
  return Rule ? applyRule(*Rule, Callee) : std::nullopt;
}

std::optional<CallModel> modelLibraryName(StringRef Name) {
  // Without parameters to go by, these are the calls that only deal with handles and settings.
  constexpr llvm::StringLiteral TakesNoData =
      "*Create* *Destroy* *Get* *Set* *Init* *Shutdown *Logger* *_t *Free *Group*";
  const LibraryRule *Rule = findRule(Name);
  if (!Rule || (Rule->KeepsPointers ? matchesAny("cusparseCreate *Descr *Info *Permutation", Name)
                                    : matchesAny(TakesNoData, Name)))
    return std::nullopt;
  CallModel Model = modelByPattern(Api::Library);
  addAccess(Model, {}, Side::Device, Mode::ReadWrite);
  return Model;
}

} // namespace memspace::model
