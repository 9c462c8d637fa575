// What Clang could not type, or dropped, makes the variables that it names unknown.
// RUN: (%dump %s 2>/dev/null || true) | FileCheck %s

void untyped(float *d, float *other) { undeclared(d); }
// CHECK-LABEL: function @untyped
// CHECK: havoc &d size 1{{$}}

void dropped(float *d, float *other) { for (auto each : undeclared) d = each; }
// CHECK-LABEL: function @dropped
// CHECK: havoc {{.*}}&d size 1{{$}}

void wrapped(float *d) { UNDECLARED_CHECK(cudaFree(d)); }
// CHECK-LABEL: function @wrapped
// CHECK: call @cudaFree
