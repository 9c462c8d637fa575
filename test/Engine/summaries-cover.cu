// A summary covers all that its function may do, so none of this correct code has a finding. Each
// helper recurses, which makes the engine use its summary.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"
#include <cuda.h>
#include <memory>
#include <stdint.h>
#include <vector>

#define REC(call) if (n > 0) { call; return; }

struct Leaf { float *p; int live; };
struct Mid { Leaf *leaf; };
struct Top { Mid *mid; };
static void deep(Top *t, int n) { REC(deep(t, n-1)) t->mid->leaf->p = deviceFloats(4); }
void afterDeep() { Leaf l{deviceFloats(4),1}; Mid m{&l}; Top t{&m}; cudaFree(l.p); deep(&t,3); cudaFree(l.p); }

static void deepFlag(Top *t, int n) { REC(deepFlag(t, n-1)) t->mid->leaf->live = 0; }
void afterDeepFlag() { Leaf l{deviceFloats(4),1}; Mid m{&l}; Top t{&m}; cudaFree(l.p); deepFlag(&t,3); if (l.live) cudaMemset(l.p, 0, 16); }

static Leaf *current;
static void viaGlobal(int n) { REC(viaGlobal(n-1)) current->p = deviceFloats(4); }
void afterGlobal() { Leaf l{deviceFloats(4),1}; current = &l; cudaFree(l.p); viaGlobal(3); cudaFree(l.p); current = 0; }

struct Box { float *p; float *&get() { return p; } };
static void viaGetter(Box *b, int n) { REC(viaGetter(b, n-1)) b->get() = deviceFloats(4); }
void afterGetter() { Box b{deviceFloats(4)}; cudaFree(b.p); viaGetter(&b,3); cudaFree(b.p); }

static void viaVector(std::vector<float*> &v, int n) { REC(viaVector(v, n-1)) v[0] = deviceFloats(4); }
void afterVector() { std::vector<float*> v(1); v[0] = deviceFloats(4); cudaFree(v[0]); viaVector(v,3); cudaFree(v[0]); }

struct Drv { CUdeviceptr d; };
static void drvFree(Drv *b, int n) { REC(drvFree(b, n-1)) cuMemFree(b->d); }
void afterDriver() { Drv b; cuMemAlloc(&b.d, 16); drvFree(&b,3); }

struct Num { uintptr_t d; };
static void numFree(Num *b, int n) { REC(numFree(b, n-1)) cudaFree((void*)b->d); }
void afterUintptr() { Num b{(uintptr_t)deviceFloats(4)}; numFree(&b,3); }

static void back(float **end, int n) { REC(back(end, n-1)) end[-1] = deviceFloats(4); }
void afterNegative() { float *t[2] = {deviceFloats(4), 0}; cudaFree(t[0]); back(t+1,3); cudaFree(t[0]); }

static void wipe(void *b, int n) { REC(wipe(b, n-1)) memset(b, 0, sizeof(Leaf)); }
void afterMemset() { Leaf l{deviceFloats(4),1}; cudaFree(l.p); wipe(&l,3); cudaFree(l.p); }

static void reset(int n) { REC(reset(n-1)) cudaDeviceReset(); }
void afterReset() { float *p = deviceFloats(4); update<<<1,1>>>(p); reset(3); }

static void lookUp(Mid *m, Leaf **out) { *out = m->leaf; }
static void viaOut(Mid *m, int n) { REC(viaOut(m, n-1)) Leaf *l; lookUp(m, &l); l->p = deviceFloats(4); }
void afterOut() { Leaf l{deviceFloats(4),1}; Mid m{&l}; cudaFree(l.p); viaOut(&m,3); cudaFree(l.p); }

static Leaf &instance() { static Leaf one; return one; }
static void viaSingleton(int n) { REC(viaSingleton(n-1)) instance().p = deviceFloats(4); }
void afterSingleton() { instance().p = deviceFloats(4); cudaFree(instance().p); viaSingleton(3); cudaFree(instance().p); }

static void drvRenew(Drv *b, int n) { REC(drvRenew(b, n-1)) CUdeviceptr x; cuMemAlloc(&x, 16); b->d = x; }
void afterRenewedHandle() { Drv b; cuMemAlloc(&b.d, 16); cuMemFree(b.d); drvRenew(&b,3); cuMemFree(b.d); }
static void ask(int n) { REC(ask(n-1)) int v; cudaDeviceGetAttribute(&v, cudaDevAttrPageableMemoryAccess, 0); if (!v) exit(1); }
void afterAskingForAccess() { ask(3); float *h = (float*)malloc(16); update<<<1,1>>>(h); cudaDeviceSynchronize(); free(h); }
static void unreg(float *h, int n) { REC(unreg(h, n-1)) cudaHostUnregister(h); }
void afterUnregistering() { float *h = (float*)malloc(16); cudaHostRegister(h,16,0); unreg(h,3); free(h); }
static void reg(float *h, int n) { REC(reg(h, n-1)) cudaHostRegister(h,16,cudaHostRegisterMapped); }
void afterRegistering() { float *h = (float*)malloc(16); reg(h,3); update<<<1,1>>>(h); cudaDeviceSynchronize(); cudaHostUnregister(h); free(h); }
static void cp(void *to, const void *from, int n) { REC(cp(to, from, n-1)) memcpy(to, from, sizeof(void*)); }
void afterCopiedBytes() { float *p = deviceFloats(1), *q = nullptr; cp(&q, &p, 3); cudaFree(q); }
static void cp2(float **to, float **from, int n) { REC(cp2(to, from, n-1)) cudaMemcpy(to, from, 8, H2D); }
void afterUpload(float **t) { float *p = deviceFloats(1); cp2(t, &p, 3); }
struct S { float *p; };
static void uq(std::unique_ptr<S> &s, int n) { REC(uq(s, n-1)) s->p = deviceFloats(1); }
void afterSmartPointer() { auto s = std::make_unique<S>(); s->p = deviceFloats(1); cudaFree(s->p); uq(s,3); cudaFree(s->p); }
static float stat[4];
static void regG(int n) { REC(regG(n-1)) cudaHostRegister(stat,16,cudaHostRegisterMapped); }
void afterRegisteringGlobal() { regG(3); update<<<1,1>>>(stat); cudaDeviceSynchronize(); cudaHostUnregister(stat); }
static float *gh;
static void regP(int n) { REC(regP(n-1)) cudaHostRegister(gh,16,cudaHostRegisterMapped); }
void afterRegisteringThroughGlobal() { float *h = (float*)malloc(16); gh = h; regP(3); update<<<1,1>>>(h); cudaDeviceSynchronize(); cudaHostUnregister(h); free(h); }

static float sum(float *p, float *q, bool isOnHost, int n) {
  if (!isOnHost) throw 1;
  return p[0] + (n > 0 ? sum(q, q, false, n - 1) : 0);
}
float afterAGuardThatThrows() {
  float host[1] = {}, *device = deviceFloats(1), result = 0;
  try { result = sum(host, device, true, 1); } catch (...) {}
  cudaFree(device);
  return result;
}
