// The base of every check. A check is one file, which defines a class and its factory, and one
// line in Checks.def.

#ifndef MEMSPACE_CHECKS_CHECK_H
#define MEMSPACE_CHECKS_CHECK_H

#include "Checks/CallChain.h"
#include "Checks/Reporter.h"
#include "Checks/Wording.h"

namespace memspace::checks {

using engine::Access, engine::Adoption, engine::Allocation, engine::Copy, engine::Event;
using engine::Life, engine::MappingChange, engine::Object, engine::ObjectInfo, engine::Release;
using engine::Space, engine::Subject, engine::Value;

struct CheckContext {
  llvm::StringRef Name;
  Level Severity;
  Reporter &Findings;
  const AnalysisOptions &Options;
  const flow::Inference &Inferred;
};

class Check : public engine::Observer {
public:
  explicit Check(const CheckContext &Context) : Context(Context) {}

  /// Adds the findings that need no path to those of all entries. It is called once for a program,
  /// on an object that has seen no event.
  virtual void checkProgram(const link::Program &, std::vector<Finding> &) const {}

protected:
  virtual SharedCause sharedCause() const { return SharedCause::None; }

  Fault &report(const Event &At, const Subject &Target, std::string Message) {
    return Context.Findings.add(Context.Name, Context.Severity, At, Target, std::move(Message))
        .sharing(sharedCause());
  }
  Fault &warn(const Event &At, const Subject &Target, std::string Message) {
    return Context.Findings.add(Context.Name, Level::Warning, At, Target, std::move(Message))
        .sharing(sharedCause());
  }
  /// For checkProgram.
  Finding findingAt(const Location &Where, llvm::StringRef Pointer, std::string Message) const {
    Finding Result;
    Result.Check = Context.Name.str();
    Result.Trace.Severity = Result.Severity = Context.Severity;
    Result.Trace.Origin = Result.Where = Where;
    Result.Subject = Pointer.str();
    Result.Message = std::move(Message);
    Result.Trace.Cause = Result.Trace.First = {Where, Result.Subject};
    return Result;
  }
  void vindicate(const Event &At) {
    if (!At.IsMuted)
      Context.Findings.vindicate(Context.Name, At.Where);
  }
  std::string option(const Event &At, const OptionInfo &Option) const {
    std::optional<std::string> Configured;
    if (Context.Options.Option)
      Configured = Context.Options.Option(locationOf(At.Where).File, Option.Key);
    return Configured.value_or(Option.Default.str());
  }

  const CheckContext Context;
};

/// Whether the memory is certainly neither page-locked nor otherwise within the device's reach.
inline bool isCertainlyPageable(const Event &At, const Subject &Target) {
  return Target.Block && Target.Block->isPageable() && !Target.Block->has(Object::Exposed) &&
         !Target.Block->has(Object::MaybeRegistered) && !At.Path.PageableAccess;
}

/// Whether the pointer is the host's stand-in for a __device__ variable, and not its address.
inline bool isDeviceVariableName(const Subject &Target) {
  return Target.Info && Target.Info->IsDeviceVariable && !Target.Pointer.has(Value::DeviceSide);
}

/// Whether a call that takes a symbol is given memory on the stack or the heap.
inline bool isFalseSymbol(const Subject &End, model::Side Claimed) {
  return Claimed == model::Side::Symbol && End.space() != Space::Unknown &&
         (End.Info->Storage == ObjectInfo::Stack || End.Info->Storage == ObjectInfo::Heap);
}

/// Whether the pointer is one of the function's parameters, so that each caller brings its own.
inline bool isParameter(const Event &At, const Subject &Target) {
  return parameterNamed(*At.Where.In, Target.Text.ltrim("*&")).has_value();
}

/// Whether the pointer is written as `&object`.
inline bool isAddressOf(const Subject &Target) {
  return Target.Argument && Target.Argument->has(ir::Argument::AddressOf);
}

/// Whether a release is given the address of the pointer that it should have been given.
inline bool isAddressOfPointer(const Release &Call) {
  const Subject &Target = Call.Target;
  if (!Target.isExact() || !isAddressOf(Target) || !Target.Pointer.offset().isConstant())
    return false;
  Value Held = Call.Store.peek(*Target.Block, Target.Pointer.Target, Target.Pointer.Constant,
                               sizeof(uint64_t));
  return Call.ByGpuCall && Held.isPointer() && Call.Store.info(Held.Target).Family == Call.Family &&
         Target.Info->Family != Call.Family;
}

/// Blocks that went into a variable which held a copy of another's unset value, by that other.
inline constexpr engine::Topic Misplaced;

/// The allocation that was meant for the variable from which an unset pointer was read.
inline const ObjectInfo *misplacedFor(const Event &At, const Subject &Target) {
  if (Target.Pointer.isUnset())
    for (const engine::Mark &Each : At.Path.Remembered.about(Misplaced))
      if (Each.Key == Target.Pointer.Target &&
          At.Store.get(At.Path, Each.Memory).Status == Life::Live)
        return &At.Store.info(Each.Memory);
  return nullptr;
}

/// A lost block whose variable had the same name, as a copy or a local that hides a member has.
inline const ObjectInfo *lostNamesakeOf(const Event &At, const Subject &Target) {
  auto LastName = [](llvm::StringRef Text) { return Text.substr(Text.find_last_of(".>") + 1); };
  llvm::StringRef Name = LastName(Target.Text);
  for (const auto &[Id, Block] : At.Path.Objects)
    if (Block->has(Object::Lost) && !Name.empty() && LastName(At.Store.info(Id).Name) == Name)
      return &At.Store.info(Id);
  return nullptr;
}

#define MEMSPACE_CHECK(Class, Name, Severity, OnByDefault, Summary)                                \
  std::unique_ptr<Check> create##Class(const CheckContext &Context);
#include "Checks/Checks.def"

/// Defines the factory that Checks.def expects, for the class <Class>Check.
#define MEMSPACE_DEFINE_CHECK(Class)                                                               \
  std::unique_ptr<Check> create##Class(const CheckContext &Context) {                              \
    return std::make_unique<Class##Check>(Context);                                                \
  }

} // namespace memspace::checks

#endif // MEMSPACE_CHECKS_CHECK_H
