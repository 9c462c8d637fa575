// In a library, a costly callee is an entry of its own, which is told what its callers give it.
// RUN: %verify %s --max-steps=64000
// RUN: not memspace audit --no-cache %s --max-steps=64000 | FileCheck %s
#include "../Checks/Inputs/common.h"

#define TEN(code) code code code code code code code code code code
#define COSTLY TEN(TEN(TEN(cudaDeviceSynchronize();)))

static float firstOf(float *data) { COSTLY return data[0]; } // expect: memspace-device-deref
// CHECK: deferred.cu:[[@LINE+13]]:{{.*}} note: in this call of 'firstOf'
static void step(float *data) { COSTLY update<<<1, 1>>>(data); } // expect: memspace-pinned-kernel-arg
static float either(float *data, bool isOnHost) { COSTLY return isOnHost ? data[0] : 0; }
static float peek(float *data) { COSTLY return data[0]; }
static void unlock(float *data) { COSTLY cudaFreeHost(data); }
static void discard(float *data) { COSTLY cudaFree(data); }

static float *device, *staging;
extern bool isUnified, isLocked;

void setUp() { cudaMalloc(&device, 16); cudaMallocHost(&staging, 16); }
float rightly() { step(device); return firstOf(staging); }
void launchesOnHostMemory() { step(staging); }
float readsDeviceMemory() { return firstOf(device); }
float saysWhereItIs() { return either(device, false); }
float asksFirst() { return isUnified ? peek(device) : 0; }
void tearDown() { if (isLocked) unlock(device); else discard(device); cudaFreeHost(staging); }

// What the caller knows is not a free choice in the callee.
static void borrow(bool keeps) { COSTLY float *block = deviceFloats(1); if (!keeps) cudaFree(block); }
void givesAConstant() { borrow(false); }
static float total(float *data, int count) { COSTLY float sum = 0; for (int i = 0; i < count; ++i) sum += data[i]; return sum; }
float givesOneInALoop() { float sum = 0; for (int i = 0; i < 2; ++i) sum += total(device, 0); return sum; }
