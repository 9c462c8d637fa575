// RUN: %dump %s | FileCheck %s

struct Pair { int tag; float *data; };
struct Owner { Owner(); ~Owner(); Pair pair; };
__global__ void kernel(float *, Pair);

void field(Pair *p, int i) { p[i].data = nullptr; }
// CHECK-LABEL: function @field
// CHECK: [[ELEMENT:%[0-9]+]] = index {{.*}} size 16
// CHECK-NEXT: [[FIELD:%[0-9]+]] = field [[ELEMENT]] offset 8 "Pair::data"
// CHECK-NEXT: store [[FIELD]], 0 size 8 pointer

// Each way out destroys what has been constructed so far, the latest first.
void scopes(bool early) { Owner a; if (early) return; Owner b; }
// CHECK-LABEL: function @scopes
// CHECK: branch
// CHECK-NOT: &b
// CHECK: ~Owner(&a)
// CHECK-NEXT: return
// CHECK: ~Owner(&b)
// CHECK-NEXT: ~Owner(&a)

void heap() { delete new Owner; }
// CHECK-LABEL: function @heap
// CHECK: [[OBJECT:%[0-9]+]] = call @operator new(bytes(16))
// CHECK-NEXT: @Owner::Owner([[OBJECT]])
// CHECK: @Owner::~Owner([[OBJECT]])
// CHECK: @operator delete([[OBJECT]])

void launch(float *d, Pair p, cudaStream_t s) { kernel<<<1, 1, 0, s>>>(d, p); }
// CHECK-LABEL: function @launch
// CHECK: [[STREAM:%[0-9]+]] = load &s
// CHECK: [[DATA:%[0-9]+]] = load &d
// CHECK: copy [[COPY:&[0-9]+]], {{.*}} size 16
// CHECK-NEXT: [[FROM:%[0-9]+]] = field [[COPY]] offset 8 "Pair::data"
// CHECK-NEXT: [[MEMBER:%[0-9]+]] = load [[FROM]] size 8 pointer
// CHECK-NEXT: [[TO:%[0-9]+]] = field [[COPY]] offset 8{{$}}
// CHECK-NEXT: store [[TO]], [[MEMBER]] size 8 pointer
// CHECK-NEXT: launch @kernel([[DATA]], [[COPY]]) on [[STREAM]]

unsigned long sizes(float *d, int n) { return n * sizeof(*d) + sizeof(d); }
// CHECK-LABEL: function @sizes
// CHECK: * bytes(4)
// CHECK-NEXT: + pointer-bytes(8)

void chained(int *a, int *b) { *a = *b = 1; }
// CHECK-LABEL: function @chained
// CHECK: store {{.*}}, 1 size 4 "b"
// CHECK-NEXT: load &a
// CHECK-NEXT: store {{.*}}, 1 size 4 "a"
