#pragma once
#include <stddef.h>

float *allocate_staging(size_t count);
