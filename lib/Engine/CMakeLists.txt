memspace_add_part(
  Engine
  SOURCES Allocations.cpp ApiCall.cpp Arithmetic.cpp Branches.cpp Calls.cpp Cells.cpp
          Constraints.cpp Contexts.cpp Control.cpp Difference.cpp Effort.cpp Explorer.cpp
          Globals.cpp Instructions.cpp Intrinsics.cpp Kernels.cpp Keys.cpp Layout.cpp Leaks.cpp
          Merge.cpp Objects.cpp OpenCL.cpp OpenCLSource.cpp Operators.cpp Program.cpp Queues.cpp
          Range.cpp StoredFacts.cpp Transfers.cpp UnknownCalls.cpp Widen.cpp
  USES IR Model)
