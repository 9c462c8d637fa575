// A global flag that is set in a way that no call shows is not taken to stay zero.
// RUN: rm -rf %t && split-file --leading-lines %s %t && %verify %t -- -I%S/Inputs

//--- option-table.cu
#include "common.h"
#include <getopt.h>
static int pinned;
static const option table[] = {{"pinned", no_argument, &pinned, 1}, {}};
int main(int argc, char **argv) {
  while (getopt_long(argc, argv, "", table, nullptr) != -1) {}
  float *h = pinned ? pinnedFloats(4) : (float *)malloc(16);
  pinned ? (void)cudaFreeHost(h) : free(h);
  if (pinned) cudaFree(pinnedFloats(4)); // expect: memspace-mismatched-free
}

//--- handler.cu
#include "common.h"
#include <signal.h>
static volatile sig_atomic_t interrupted;
static bool stopped;
static void stop() { stopped = true; }
static void onSignal(int) { interrupted = 1; stop(); }
int main() {
  struct sigaction action = {}; action.sa_handler = onSignal; sigaction(SIGINT, &action, nullptr);
  interrupted = 0;
  float *h = pinnedFloats(4);
  if (interrupted) { cudaFree(h); return 1; } // expect: memspace-mismatched-free
  if (stopped) { free(h); return 1; } // expect: memspace-mismatched-free
  cudaFreeHost(h);
}

//--- handler-that-cleans-up.cu
#include "common.h"
#include <signal.h>
static float *block; static bool owned;
static void cleanUp(int) { if (owned) cudaFree(block); owned = false; }
int main() { signal(SIGINT, cleanUp); block = deviceFloats(4); owned = true; cleanUp(0); cleanUp(0); }

//--- constructor.cu
#include "common.h"
static int ready = 0, kind = 2;
static float *early;
__attribute__((constructor)) static void start() { ready = kind; early = deviceFloats(4); }
__attribute__((destructor)) static void end() { cudaFreeHost(early); } // expect: memspace-mismatched-free
int main() {
  if (ready != 2) return 1;
  cudaMemset(early, 0, 16);
  early[0] = 1; // expect: memspace-device-deref
}
