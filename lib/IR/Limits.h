// Every limit of the analysis, with its reason.
//
// A limit either cuts code off, which the audit reports as a gap, or makes the engine forget a
// fact, after which the operations that need the fact count as unresolved.

#ifndef MEMSPACE_IR_LIMITS_H
#define MEMSPACE_IR_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace memspace::limits {

// Limits that cut code off.

/// The instructions that one entry point may interpret, unless --max-steps says otherwise. Steps
/// are counted instead of seconds so that results repeat.
constexpr uint64_t StepsPerEntry = 4'000'000;
/// Each budget that a program has spent halves that of its later entries, this many times at most:
/// a library may have thousands of entries, and the whole must still end soon.
constexpr uint64_t BudgetHalvings = 5;
/// Nested calls of the user's own functions, and of all functions. The engine recurses with them,
/// and has to fit in a stack of 8 MiB.
constexpr unsigned UserCallDepth = 48, CallDepth = 128;
/// Host code that loops and never calls the GPU is given up after this part of the budget. It gets
/// most if it is given GPU memory, and least once the entry has to save steps.
constexpr uint64_t TrialWithGpuMemory = 32, Trial = 256, TrialWhenSaving = 1024;

// Limits that forget. As an entry passes each of these parts of its budget, it takes less care.

constexpr uint64_t FewerPathsAfter = 32, OneExactTurnAfter = 8, FewestPathsAfter = 4,
                   NoWideningAfter = 3;

struct Paths {
  size_t Gpu;     ///< That differ about GPU memory.
  size_t Host;    ///< That differ only about host memory or the current device.
  size_t Failure; ///< On which a call has failed.
};
/// How many paths are kept apart at a join. Each one costs its own steps from there on.
constexpr Paths MostPaths{16, 4, 4}, FewerPaths{6, 2, 1}, FewestPaths{2, 1, 0},
    KernelPaths{4, 2, 0};
/// What one path remembers of its branches. Each join compares them all.
constexpr size_t Constraints = 48;

/// A constant loop of at most this many turns is unrolled, which follows small tables of pointers.
constexpr unsigned UnrolledTurns = 16;
/// The exact turns of a loop that leaves work queued: enough to go round a ring of streams.
constexpr unsigned RingTurns = 5;
/// Each level of loops multiplies the cost of all within it. Below the first of these depths none
/// is unrolled, below the second each takes one turn, and below the third it is straight code.
constexpr unsigned UnrolledLoopDepth = 3, RepeatedLoopDepth = 6, LoopDepth = 64;

/// How often a function of the standard library may be on the stack. Its algorithms and wrappers
/// nest without any recursion of the user's, whose own functions are entered once.
constexpr unsigned LibraryRecursion = 3;
/// A call that takes more steps than this on each path is costly. Once a function's costly calls
/// add up to the second number, it is followed only where it is given known memory.
constexpr uint64_t CostlyCall = 1000, CostlyFunction = 100'000;
/// How many pointers deep the engine looks into an argument for GPU memory.
constexpr unsigned ArgumentDepth = 2;
/// The pairs of values whose join or widening is remembered, in a list that is searched in order.
constexpr size_t RememberedJoins = 64;

// Limits of the inference in lib/Flow. Beyond each, a pointer has no inferred kind.

/// How many loads lead from a variable to a pointer: two for `table[i]`, three for a table of those.
constexpr unsigned AccessPathDepth = 3;
/// The terms that one variable may hold, and how many allocations of one kind are kept among them.
constexpr size_t TermsInSet = 48, SourcesOfOneKind = 16;
/// The constraints of one summary, which every call of the function has to apply.
constexpr size_t SummarySize = 256;
/// Passes over a function. Each follows pointers round its loops once more.
constexpr unsigned FlowPasses = 8;
/// The overriders that one virtual call applies.
constexpr size_t VirtualTargets = 16;
/// The nested wrappers through which a constant argument chooses the allocator.
constexpr unsigned SpecialisationDepth = 6;

} // namespace memspace::limits

#endif // MEMSPACE_IR_LIMITS_H
