// Parts of the language that decide which code runs, or what a variable holds.
// RUN: %verify %s
#include "Inputs/common.h"
#include <alloca.h>
#include <memory>
#include <stdarg.h>

struct Flagged { void *p; unsigned owned : 1, pinned : 1; };
static void drop(Flagged &f) { if (f.pinned) cudaFreeHost(f.p); else free(f.p); } // expect: memspace-mismatched-free
void bitNotSet() { Flagged f{pinnedFloats(4), 1, 0}; drop(f); }

struct Slot { float *p = nullptr; ~Slot() { cudaFree(p); } }; // expect: memspace-mismatched-free
void lastElement() { Slot *s = new Slot[3]; s[0].p = deviceFloats(4); s[2].p = pinnedFloats(4); delete[] s; }

struct Named { virtual ~Named() {} virtual const char *name() { return ""; } };
struct Releaser { virtual ~Releaser() {} virtual void put(void *) = 0; };
struct Counting : Named, Releaser { int live = 0; void put(void *p) override { --live; cudaFree(p); } }; // expect: memspace-mismatched-free
struct Derived : Counting {};
void secondBase() { std::shared_ptr<Releaser> r = std::make_shared<Derived>(); r->put(pinnedFloats(4)); }

static void releaseDevice(float **p) { cudaFree(*p); } // expect: memspace-mismatched-free
void wrongCleanup() { __attribute__((cleanup(releaseDevice))) float *h = pinnedFloats(4); *h = 1; }
void onTheStack(int n) { cudaMemset(alloca(n), 0, n); } // expect: memspace-host-kernel-arg

void parse(float *into);
void wrongInHandler() { float *h = pinnedFloats(4); try { parse(h); } catch (...) { cudaFree(h); throw; } cudaFreeHost(h); } // expect: memspace-mismatched-free

// Correct code.
struct Crowded { char before; unsigned char a : 1, b : 1, pinned : 1; char after; void *p; };
void sharedByte() { Crowded c{}; c.p = pinnedFloats(4); c.pinned = 1; c.a = c.b = 0; c.after = 0; if (c.pinned) cudaFreeHost(c.p); else free(c.p); }

struct Block { float *p = deviceFloats(4); ~Block() { cudaFree(p); } };
void allElements(int n) { delete[] new Block[3]; delete[] new Block[100]; delete[] new Block[n]; }

struct Unified { void *operator new(size_t n) { return managedFloats(n); } void operator delete(void *p) { cudaFree(p); } };
struct Mixed : Named, Releaser, Unified { Block block; void put(void *) override {} };
void classDelete() { Named *first = new Mixed; delete first; Releaser *second = new Mixed; delete second; std::shared_ptr<Mixed> shared(new Mixed); }
void madeShared() { auto made = std::make_shared<Mixed>(); }

static void releasePinned(float **p) { cudaFreeHost(*p); }
void rightCleanup() { __attribute__((cleanup(releasePinned))) float *h = pinnedFloats(4); *h = 1; }

static void allocateAll(int n, ...) { va_list list; va_start(list, n); while (n--) cudaMalloc(va_arg(list, void **), 16); va_end(list); }
static void releaseAll(int n, ...) { va_list list; va_start(list, n); while (n--) cudaFree(va_arg(list, void *)); va_end(list); }
void variadic() { float *a, *b = deviceFloats(4); allocateAll(1, &a); cudaMemcpy(a, b, 16, D2D); releaseAll(2, a, b); }

static std::unique_ptr<Block> next(int &left) { return left-- > 0 ? std::make_unique<Block>() : nullptr; }
void conditionVariable() { int left = 3; while (auto b = next(left)) update<<<1, 4>>>(b->p); }
void temporaryInArm(bool fresh) { Block kept; update<<<1, 4>>>(fresh ? Block().p : kept.p); }

void replacedInTry() { float *p = pinnedFloats(4); try { cudaFreeHost(p); p = deviceFloats(4); parse(p); } catch (...) { cudaFree(p); throw; } cudaFree(p); }
struct Full {};
struct Invalid {};
static void consume(int n, float *p) { if (n == 3) { cudaFree(p); throw Full(); } if (n == 4) throw Invalid(); }
void handlerByType(int n) { float *p = deviceFloats(4); try { try { consume(n, p); } catch (const Invalid &) { cudaFree(p); return; } cudaFree(p); } catch (const Full &) { puts("full"); } }
void realConstant() { const double beta = 0; float *d = deviceFloats(4); if (beta != 0) cudaFree(d); cudaFree(d); }
