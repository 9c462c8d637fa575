#include "Engine/Gpu/Footprints.h"
#include "IR/Limits.h"

namespace memspace::engine {

bool isGiven(const Task &Does, ObjectId Id) {
  const auto Names = [&](const MemoryUse &Use) { return Use.Memory == Id; };
  return llvm::any_of(Does.Uses, Names) || (Does.Call && llvm::any_of(Does.Call->Given, Names));
}

void Footprints::run(State Device, const Routine &Function,
                     llvm::ArrayRef<KernelArgument> Arguments, KernelTrace &Trace) {
  Device.Failure = 0;
  Device.Gpu = {};
  const Invocation Call{&Function, Device.Registers.size(), Arguments.size(), Stack.top()->Function,
                        nullptr};
  Device.Registers.resize(Call.First + 2);
  for (const KernelArgument &Passed : Arguments) {
    Value Content = Passed.Content;
    if (Passed.IsAggregate) {
      ObjectInfo Info;
      Info.Storage = ObjectInfo::Stack;
      Content = Value::pointer(Store.create(std::move(Info), Space::Unknown,
                                            Value::filler(Store.Numbers.fresh(Origin::Doubtful))));
      Store.copy(Device, Content, Passed.Content, Passed.Size);
    }
    Device.Registers.push_back(Content);
  }
  States Paths;
  Paths.push_back(std::make_unique<State>(std::move(Device)));
  if (!Effort.forKernel([&] { Run(Call, Paths, Trace); }))
    Trace.noteCutOff();
}

static bool haveSameBytes(const Object &A, const Object &B) {
  const auto IsSame = [](const Cell &X, const Cell &Y) {
    return X.Offset == Y.Offset && X.Size == Y.Size && X.Content == Y.Content;
  };
  return &A == &B ||
         (A.Background == B.Background && A.Loose.empty() && B.Loose.empty() &&
          std::equal(A.Cells.begin(), A.Cells.end(), B.Cells.begin(), B.Cells.end(), IsSame));
}

static bool isSameCall(const KernelCall &A, const KernelCall &B) {
  return A.Function == B.Function &&
         std::equal(A.Arguments.begin(), A.Arguments.end(), B.Arguments.begin(), B.Arguments.end(),
                    [](const KernelArgument &X, const KernelArgument &Y) {
                      return X.Content == Y.Content && X.Text == Y.Text;
                    }) &&
         std::equal(
             A.Aggregates.begin(), A.Aggregates.end(), B.Aggregates.begin(), B.Aggregates.end(),
             [](const auto &X, const auto &Y) { return haveSameBytes(*X.second, *Y.second); });
}

std::shared_ptr<KernelCall> Footprints::describe(const State &S, const Routine *Function,
                                                 llvm::ArrayRef<KernelArgument> Arguments) {
  KernelCall Call;
  Call.Function = Function;
  const auto Give = [&](Value Pointer, bool Writes, llvm::StringRef Text) {
    if (Pointer.isExactPointer())
      Call.Given.push_back(
          {Pointer.Target, Pointer.offset(), {}, MemoryUse::Somewhere, Writes, false, false, Text});
  };
  for (KernelArgument Passed : Arguments) {
    Value &Content = Passed.Content;
    Content = Store.Numbers.simplify(S.Known, Content);
    if (Passed.IsAddress || Passed.IsAggregate)
      Content = Store.asPointer(Content);
    Call.Arguments.push_back(Passed);
    if (!Passed.IsAggregate) {
      Give(Content, !Passed.IsReadOnly, Passed.Text);
    } else if (Content.isPointer()) {
      // Sharing the object makes the path copy it before any change.
      const ObjectRef Holder(const_cast<Object *>(&Store.get(S, Content.Target)));
      Call.Aggregates.emplace_back(Content.Target, Holder);
      if (Content.Symbol == 0)
        for (const Value Held : Store.pointersAt(S, Content, Passed.Size))
          Give(Held, true, Passed.Text);
    }
  }
  for (const auto &Earlier : llvm::reverse(Recent))
    if (isSameCall(*Earlier, Call))
      return Earlier;
  if (Recent.size() == limits::RememberedLaunches)
    Recent.erase(Recent.begin());
  return Recent.emplace_back(std::make_shared<KernelCall>(std::move(Call)));
}

/// Whether it saw all that the kernel does. The steps are kept off the entry's own budget, so that
/// looking for races costs no other finding.
bool Footprints::trace(const KernelCall &Call, std::optional<int64_t> Thread, Footprint &Into) {
  if (!Call.Function || !Call.Function->isInterpreted() || Effort.isExhausted() ||
      Spent > limits::StepsForFootprints)
    return false;
  State Device;
  Device.Threads.emplace_back();
  for (const auto &[Id, Holder] : Call.Aggregates)
    Store.replace(Device, Id, Holder);
  KernelTrace Trace(Store, Into, Thread);
  const uint64_t Before = Store.Steps;
  run(std::move(Device), *Call.Function, Call.Arguments, Trace);
  Spent += std::exchange(Store.Steps, Before) - Before;
  Into.MaySignal |= !Trace.isComplete() && !Trace.isCutOff();
  return Trace.isComplete();
}

const Footprint &Footprints::of(KernelCall &Call) {
  if (Call.Traced)
    return *Call.Traced;
  Footprint &Found = Call.Traced.emplace();
  const bool IsComplete = trace(Call, std::nullopt, Found);
  // The first thread shows bytes that are certainly touched. If it stays out of an array, as in a
  // stencil, then the launch is meant to have a second.
  for (const int64_t Thread : {0, 1})
    if (llvm::any_of(Call.Given, [&](const MemoryUse &Given) {
          const auto Has = [&](MemoryUse::ExtentType Extent) {
            return llvm::any_of(Found.Uses, [&](const MemoryUse &Use) {
              return Use.Memory == Given.Memory && Use.Extent == Extent;
            });
          };
          return Has(MemoryUse::Somewhere) && !Has(MemoryUse::Range);
        }))
      trace(Call, Thread, Found);
  for (MemoryUse Given : Call.Given) {
    bool IsUsed = false;
    for (MemoryUse &Use : Found.Uses)
      if (Use.Memory == Given.Memory) {
        Use.Text = Use.Text.empty() ? Given.Text : Use.Text;
        IsUsed = true;
      }
    // Code that was not seen is taken to read what it is given, and no more.
    Given.Writes = false;
    if (!IsUsed && !IsComplete)
      Found.Uses.push_back(Given);
  }
  return Found;
}

} // namespace memspace::engine
