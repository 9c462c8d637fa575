// Without a toolkit, the runtime declares what this header would.
#include <cuda_runtime.h>
