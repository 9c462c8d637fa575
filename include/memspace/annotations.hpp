// Macros that tell the analyser what a function does to memory when it cannot see the source.
// They go before a declaration, need no other header, and vanish under every compiler but Clang.
// A parameter is given by its name, or by its position counted from zero.

#ifndef MEMSPACE_ANNOTATIONS_HPP
#define MEMSPACE_ANNOTATIONS_HPP

/// The function has these effects, given as a string literal in the API table's terms.
#if defined(__clang__) && !defined(__NVCC__)
#define MEMSPACE_EFFECTS(effects) __attribute__((annotate("memspace:" effects)))
#else
#define MEMSPACE_EFFECTS(effects)
#endif

/// It returns `bytes` of new memory in `space` (host, pinned, mapped, device or managed), which
/// the function `family` releases.
#define MEMSPACE_RETURNS_MEMORY(space, bytes, family)                                              \
  MEMSPACE_EFFECTS("allocate(to=result, space=" #space ", bytes=" #bytes ", family=" #family ")")

/// It stores such memory in `*out`, and returns zero for success or returns nothing.
#define MEMSPACE_ALLOCATES(out, space, bytes, family)                                              \
  MEMSPACE_EFFECTS("allocate(to=*" #out ", space=" #space ", bytes=" #bytes ", family=" #family    \
                   ") status")

/// It releases `pointer`, which must come from an allocator of the same `family`. As `cudaFree`
/// does, it first waits for all queued work.
#define MEMSPACE_RELEASES(pointer, family)                                                         \
  MEMSPACE_EFFECTS("wait release(pointer=" #pointer ", family=" #family ")")

/// It hands `pointer` to the device, so pageable memory will not do.
#define MEMSPACE_USES_ON_DEVICE(pointer)                                                           \
  MEMSPACE_EFFECTS("wait access(pointer=" #pointer ", side=device, mode=read-write)")

/// It dereferences `pointer` on the host, so device memory will not do.
#define MEMSPACE_USES_ON_HOST(pointer)                                                             \
  MEMSPACE_EFFECTS("access(pointer=" #pointer ", side=cpu, mode=read-write)")

/// It keeps `pointer`, and may release it later.
#define MEMSPACE_KEEPS(pointer) MEMSPACE_EFFECTS("escape(pointer=" #pointer ")")

#endif // MEMSPACE_ANNOTATIONS_HPP
