// Every limit of the analysis, with its reason.
//
// A limit either cuts code off, which the audit reports as a gap, or makes the analysis forget a
// fact. An operation whose pointer is forgotten counts as unresolved.

#ifndef MEMSPACE_IR_LIMITS_H
#define MEMSPACE_IR_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace memspace::limits {

// Limits on reading a project.

/// What one file or program may use before it fails, unless options say otherwise. They turn a
/// hang or a runaway template into a message.
constexpr uint64_t JobSeconds = 300, JobMebibytes = 4096;
/// Clang addresses all of a unit's text with 31 bits. A larger file fails.
constexpr uint64_t SourceBytes = uint64_t{1} << 30;
/// Response files may name each other without end. Beyond this, the file's flags are a gap.
constexpr unsigned ResponseFiles = 64;
/// A Makefile's variable may refer to itself, and the file may include itself. Beyond these, flags
/// are not guessed, and what then does not compile is a gap.
constexpr unsigned BuildFileDepth = 16, BuildFileIncludes = 64;
constexpr size_t BuildVariableBytes = 1 << 16;
/// The files of an outside -isystem folder that are analysed as the project's own. Wrappers of the
/// runtime are a few files. A framework has hundreds, and each unit would pay for them.
constexpr size_t SystemHeadersAnalysed = 100;
/// A file with more errors is not read again with stand-ins for its undeclared names, and keeps its
/// gaps. Operators on stand-ins are slow, and generated code is full of them.
constexpr unsigned ErrorsBeforeStandIns = 500;
/// Clang tries hundreds of conversions for each such operator, and keeps about 100 bytes of each.
/// Beyond this, stand-ins convert to no pointer or class.
constexpr uint64_t StandInConversions = 4'000'000;

// Limits that cut code off.

/// Lowering recurses with statements and expressions, and has to fit in its stack.
constexpr unsigned Nesting = 400;
/// Tuned code instantiates a kernel hundreds of times, and the bodies would take gigabytes.
constexpr unsigned KernelInstantiations = 16;
/// A kernel of more lines seldom ends within its steps, so its bodies cost much and show little. It
/// gets this many for instantiations that differ only in numbers.
constexpr unsigned LongKernelLines = 100, TuningsOfLongKernel = 2;
/// For one launch. Most kernels show within this which pointers they follow. One that does not is
/// taken to use its arguments, and is a gap if host memory may hide behind them.
constexpr uint64_t StepsPerKernel = 10'000;
/// The instructions that one entry point may interpret, unless --max-steps says otherwise. Steps
/// are counted instead of seconds so that results repeat.
constexpr uint64_t StepsPerEntry = 4'000'000;
/// Nested calls of the user's own functions, and of all functions. The engine recurses with them,
/// and has to fit in its stack.
constexpr unsigned UserCallDepth = 48, CallDepth = 128, StackBytes = 8 << 20;
/// Host code that loops and never calls the GPU is given up after this part of the budget. It gets
/// most if it is given GPU memory, and least once the entry has to save steps.
constexpr uint64_t TrialWithGpuMemory = 32, Trial = 256, TrialWhenSaving = 1024;

// Limits that forget. As an entry passes each of these parts of its budget, it takes less care.

constexpr uint64_t FewerPathsAfter = 32, OneExactTurnAfter = 8, FewestPathsAfter = 4,
                   NoWideningAfter = 3;
/// After the first of them, an entry other than main counts each step so many times. A program has
/// hundreds of those, which run much the same code.
constexpr uint64_t ThriftOutsideMain = 8;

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
/// Outside main, a call that takes more than this part of the budget becomes an entry of its own,
/// unless it is given GPU memory whose life is known. Each caller would pay for it again. One that
/// may hand out memory gets more.
constexpr uint64_t TrialInLibrary = 512, TrialOfAllocator = 128;
/// An entry of fewer steps is run again as fast as its result is read from the cache.
constexpr uint64_t StepsWorthCaching = 1000;
/// The entries that one such function gets for different constant arguments.
constexpr size_t DeferredCallsWithConstants = 16;
/// The nested calls of templates through which two instantiations are compared. Below them,
/// different instantiations count as different code.
constexpr unsigned ComparedInstantiations = 8;
/// Tuned code has hundreds of launchers from one template, which differ in sizes alone. This many
/// get entries.
constexpr size_t DistinctInstantiations = 8;
/// The offsets that a summary tells apart in one value and among a function's effects, and the
/// globals that it names. Beyond them it speaks of the whole object, or of all globals.
constexpr size_t AccessPathsInValue = 8, SideEffects = 48, GlobalsInSummary = 32;
/// How many pointers deep the engine looks into an argument for GPU memory.
constexpr unsigned ArgumentDepth = 2;
/// The pairs of values whose join or widening is remembered, in a list that is searched in order.
constexpr size_t RememberedJoins = 64;

/// An object with more numbers than this is data, and they are forgotten.
constexpr size_t Cells = 256;
/// The stores at unknown indices that one object keeps. Each load compares them all.
constexpr size_t LooseCells = 48;
/// Copies and fills up to these sizes are of records, and are followed word by word.
constexpr int64_t ExactCopyBytes = 256, ExactFillBytes = 512;
/// A block from malloc up to this size is a record, whose pointers are known to be unset.
constexpr int64_t UnsetRecordBytes = 1024;
/// Longer tables of numbers and longer strings are data, whose values decide nothing about memory.
constexpr size_t TrackedTable = 16, LiteralLength = 32;
/// The entries of a map that a lookup compares one by one.
constexpr int64_t MapEntries = 32;
/// Conditions that are fed back into themselves nest without end, and so do sums in a loop.
constexpr unsigned ComparisonDepth = 8, TermDepth = 4;
/// A way out of the program that is longer than this is ordinary code, not an error check.
constexpr uint32_t FatalPathBlocks = 24;
/// The handlers and static destructors that run at exit. Each is a call in the IR of every file.
constexpr unsigned ExitActions = 8;
/// The other configurations in which a program is read, and the files that each takes in beside
/// those whose code it switches on. Every file that names one of its macros is parsed again.
constexpr size_t Configurations = 4, ConfigurationNeighbours = 12;
/// The standard library's functions that are searched for the constructor that `emplace` calls.
constexpr size_t SearchedFunctions = 200;

/// The arguments of a launch through an array, and the events of one wait. Real code has fewer.
constexpr int64_t LaunchArguments = 64, EventsInList = 16;
/// How many pointers deep a launch's arguments are searched for memory that a kernel may misuse.
constexpr unsigned KernelArgumentDepth = 3;
/// The different accesses that are kept for one launch, each compared with all before it.
constexpr size_t KernelUses = 256, FootprintUses = 64;
/// What a path remembers of queued work, of queries, of copies of pageable memory and of blocks
/// that went into a copy of a pointer. Every join compares them all; the oldest go first.
constexpr size_t QueuedWork = 48, Queries = 8, StagedCopies = 16, Marks = 16;
/// The graphs that a path remembers, and the entries of each. A launch compares all pairs of those.
constexpr size_t Graphs = 16, GraphNodes = 128;
/// The loads and stores of a callback that later ones of the host are compared with.
constexpr size_t CallbackUses = 16;
/// What one entry may spend on running kernels to find races, besides its budget. Later kernels are
/// taken to read their arguments. The latest launches are remembered, so that a loop runs each
/// once.
constexpr uint64_t StepsForFootprints = 500'000;
constexpr size_t RememberedLaunches = 32;
/// Each release of a variable visits all its writes. Past this, its edit is only suggested.
constexpr size_t WritesBehindFix = 100;

// Limits of the inference in lib/Flow. Beyond each, a pointer has no inferred kind.

/// How many loads lead from a variable to a pointer: two for `table[i]`, three for a table of
/// those.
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
