// A call of visible code that is not run forgets only what that code may change. A recursive call is
// never run, so each helper here recurses.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct Plan { int depth; float *input; float *scratch; };

static void count(Plan *plan, int n) { plan->depth += 1; if (n > 0) count(plan, n - 1); }
void keepsOtherMembers(int n) {
  Plan plan{0, deviceFloats(4), nullptr};
  cudaFree(plan.input);
  count(&plan, n + 1);
  count(&plan, 3);
  cudaFree(plan.input); // expect: memspace-double-free
}

static void renew(Plan *plan, int n) { if (n > 0) renew(plan, n - 1); else plan->scratch = deviceFloats(4); }
void forgetsTheMemberThatIsSet() {
  Plan plan{0, deviceFloats(4), deviceFloats(4)};
  cudaFree(plan.input);
  cudaFree(plan.scratch);
  renew(&plan, 3);
  cudaFree(plan.scratch);
  cudaFree(plan.input); // expect: memspace-double-free
}

static void clear(float *data, int n) { if (n > 0) clear(data, n - 1); else cudaMemset(data, 0, 16); }
void stillCountsWhatIsOnlyUsed() {
  float *data;
  cudaMalloc(&data, 16); // expect: memspace-leak
  clear(data, 3);
}

static void drop(float *data, int n) { if (n > 0) drop(data, n - 1); else cudaFree(data); }
static void dropInput(Plan plan, int n) { if (n > 0) dropInput(plan, n - 1); else cudaFree(plan.input); }
static float *kept;
static void keep(float *data, int n) { if (n > 0) keep(data, n - 1); else kept = data; }
static float *same(float *data, int n) { return n > 0 ? same(data, n - 1) : data; }
static void even(float **slot, int n);
static void odd(float **slot, int n) { if (n > 0) even(slot, n - 1); else cudaFree(*slot); }
static void even(float **slot, int n) { odd(slot, n - 1); }
void handsOver() {
  drop(deviceFloats(4), 3);
  dropInput({0, deviceFloats(4), nullptr}, 3);
  keep(deviceFloats(4), 3);
  cudaFree(same(deviceFloats(4), 3));
  float *data = deviceFloats(4);
  even(&data, 5);
}

static float *first, *second;
static void renewSecond(int n) { if (n > 0) renewSecond(n - 1); else second = deviceFloats(4); }
void forgetsTheGlobalsThatAreNamed() {
  first = deviceFloats(4);
  second = deviceFloats(4);
  cudaFree(first);
  cudaFree(second);
  renewSecond(3);
  cudaFree(second);
  cudaFree(first); // expect: memspace-double-free
}

static int depthOf(const Plan *plan, int n) { return n > 0 ? depthOf(plan, n - 1) + plan->depth : 0; }
static void waitAtTheBottom(int n) { if (n > 0) waitAtTheBottom(n - 1); else cudaDeviceSynchronize(); }
float waitsOnlyIfItMay(const Plan *plan, bool waits) {
  float *host = pinnedFloats(1), *device = deviceFloats(1);
  cudaMemcpyAsync(host, device, sizeof(float), D2H);
  waitAtTheBottom(3);
  float sum = *host;
  cudaMemcpyAsync(host, device, sizeof(float), D2H);
  depthOf(plan, 3);
  sum += *host; // expect: memspace-unsynchronized-access
  cudaFreeHost(host);
  cudaFree(device);
  return sum;
}
