// Clang drops an initialiser, a label or a statement that has an undeclared name in it. What that
// would have set or returned is unknown.
// RUN: memspace audit --fail-on=never %s 2>/dev/null | FileCheck %s --implicit-check-not=[memspace-
// REQUIRES: cuda
#include <cuda_runtime.h>

struct Owner { float *d; Owner(int, int) { cudaMalloc(&d, 16); } ~Owner() { cudaFree(d); } };
struct Plain { float *d; };
struct Two { float *a, *b; Two(float *p) : a(p), b(missing(p)) {} };
void parentheses() { Owner o(1, MISSING); cudaMemset(o.d, 0, 16); }
void braces() { Plain p = {MISSING}; cudaMemset(p.d, 0, 16); }
void scalar() { float *d = (missing_t)MISSING; cudaMemset(d, 0, 16); }
void member(float *p) { Two t(p); cudaMemset(t.b, 0, 16); }

static int owns(int mode) { switch (mode) { case 1: return 0; case MISSING: return 1; } return 0; }
void label() { float *d; cudaMalloc(&d, 16); if (owns(7)) cudaFree(d); }

// CHECK: :[[@LINE+1]]:{{.*}}[memspace-unallocated-pointer]
void reallyUnset() { float *d; cudaMemset(d, 0, 16); }

// A variable of a macro that has no initialiser has not lost one.
#define ZEROED(p, name) { char text[8]; int name, name##_too; cudaMemset(p, 0, 16); }
// CHECK: :[[@LINE+1]]:{{.*}}[memspace-unallocated-pointer]
void unsetInMacro() { float *d; ZEROED(d, count) }
#define LOST(name) Plain name = {MISSING};
void lostInMacro() { LOST(p) cudaMemset(p.d, 0, 16); }

static float *global = MISSING;
int main() { static float *local = MISSING; cudaMemcpy(global, local, 16, cudaMemcpyDefault); }
