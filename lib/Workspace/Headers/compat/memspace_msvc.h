// The allocator of Microsoft's C library, for a file that names it.
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
void *_aligned_malloc(__SIZE_TYPE__ size, __SIZE_TYPE__ alignment);
void _aligned_free(void *memblock);
#ifdef __cplusplus
}
#endif
