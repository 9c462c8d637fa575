// When a fault on one path is a finding.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"
#include <typeinfo>

static float *either(bool pinned) { return pinned ? pinnedFloats(4) : deviceFloats(4); }

// One input decides.
void oneInput(bool pinned) { cudaFree(either(pinned)); } // expect: memspace-mismatched-free
// The callers may well keep two inputs in step.
void twoInputs(bool pinned, bool alsoPinned) { float *p = either(pinned); if (alsoPinned) cudaFreeHost(p); else cudaFree(p); }
// Choices made before the allocation cannot undo what follows from it.
void chosenBefore(bool wanted, bool available) { cudaFree(wanted && available ? pinnedFloats(4) : deviceFloats(4)); } // expect: memspace-mismatched-free

// The analyser cannot follow a test of a dynamic type, so the choice is in doubt.
struct Kind { virtual ~Kind() {} };
struct Locked : Kind {};
void withAlternative() {
  Locked locked; Kind &kind = locked;
  float *p = pinnedFloats(4);
  if (typeid(kind) == typeid(Locked)) cudaFreeHost(p); else cudaFree(p);
}
struct Settings { bool says() const; int level; };
void wrongEitherWay(Settings settings) {
  float *p = pinnedFloats(4);
  if (settings.says()) puts("releasing");
  cudaFree(p); // expect: memspace-mismatched-free
}
void withoutAlternative(Settings settings, float **kept) {
  float *p = *kept = pinnedFloats(4);
  if (settings.says()) cudaFree(p); // expect: memspace-mismatched-free
}
void rightOneWay(Settings settings) { float *p = pinnedFloats(4); if (settings.says()) cudaFreeHost(p); else cudaFree(p); }

// A negative number from outside is taken to be reserved for the program's own callers.
void negative(int rank) { float *p = rank < 0 ? nullptr : deviceFloats(4); update<<<1, 4>>>(p); cudaFree(p); }

// The characters of a literal are no input.
static void releaseAs(const char *mode, float *p) { if (mode[0] == 'p') cudaFreeHost(p); else cudaFree(p); }
void rightLetter() { releaseAs("pinned", pinnedFloats(4)); releaseAs("", deviceFloats(4)); }
void wrongLetter() { const char *mode = "d"; float *p = pinnedFloats(4); if (*mode == 'p') cudaFreeHost(p); else cudaFree(p); } // expect: memspace-mismatched-free

// Code that tells one from several does not expect none. Code that tests for none does.
void oneOrSeveral(int parts, float *from) {
  float *staging, *scratch = nullptr;
  if (parts > 1) staging = pinnedFloats(4); else scratch = deviceFloats(4);
  if (parts == 1) { cudaFree(scratch); } else { cudaMemcpy(staging, from, 16, D2H); cudaFreeHost(staging); }
  cudaFree(deviceFloats(4));
}
void none(int parts, float *from) {
  float *staging;
  if (parts > 0) staging = pinnedFloats(4);
  cudaMemcpy(staging, from, 16, D2H); // expect: memspace-unallocated-pointer
  if (parts > 0) cudaFreeHost(staging);
}

// Two loops may be in step through numbers that are not tracked.
void levels(double size) {
  float *sums[32];
  int counted = 0, level = 0, left = rand();
  do { left = (int)(left / size); if (left > 1) ++counted; } while (left > 1);
  left = rand();
  do { left = (int)(left / size); if (left > 1) cudaMalloc(&sums[level++], 16); } while (left > 1);
  for (int i = 0; i < counted; ++i) cudaFree(sums[i]);
}

// What cudaGetLastError reports may be the failure of the allocation itself.
float *checkedAfterwards() { float *p; cudaMalloc(&p, 16); if (cudaGetLastError() != cudaSuccess) return nullptr; return p; }
void usesChecked() { float *p = checkedAfterwards(); cudaFree(p); cudaFree(deviceFloats(4)); }

// A macro that evaluates a failed call again.
#define NOISY(call) if (call != cudaSuccess) { printf("%d %s", call, cudaGetErrorString(call)); exit(1); }
void noisy() { float *p = deviceFloats(4); NOISY(cudaFree(p)); }

// A number that follows from a doubtful choice is doubtful.
static int depth(Kind &kind) { if (typeid(kind) == typeid(Locked)) return 1; return 0; }
void fallback() {
  Locked locked;
  int found = depth(locked);
  float *p = deviceFloats(4);
  if (found == 0) p = deviceFloats(4);
  cudaFree(p);
  cudaFree(deviceFloats(4));
}
