// RUN: %dump %s | FileCheck %s

struct Owner { ~Owner(); };

// Nothing catches this one, so its path ends.
void uncaught() { Owner owner; throw 1; }
// CHECK-LABEL: function @uncaught
// CHECK-NOT: ~Owner
// CHECK: unreachable

void caught() { Owner owner; throw 1; }
// CHECK-LABEL: function @caught
// CHECK: ~Owner(&owner)
// CHECK-NEXT: store {{.*}}, 1
// CHECK-NEXT: return

void recover();
void catches() { try { caught(); } catch (...) { recover(); } }
// CHECK-LABEL: function @catches
// CHECK: store {{.*}}, @caught
// CHECK-NEXT: call @caught()
// CHECK: call @recover()
