// Pointers that pass through standard algorithms, wrappers and conversions.
// RUN: %verify %s
#include "Inputs/common.h"
#include <algorithm>
#include <array>
#include <complex>
#include <functional>
#include <future>
#include <iostream>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>
static float sink;
struct Free { void operator()(void *p) const { cudaFree(p); } };
struct FreeHost { void operator()(void *p) const { cudaFreeHost(p); } };
using Dev = std::unique_ptr<float[], Free>;
struct Slot { float *p; bool busy; };

void afterErase() { std::vector<float *> v{pinnedFloats(4), pinnedFloats(4)}; cudaFreeHost(v[0]); v.erase(v.begin()); cudaFree(v[0]); } // expect: memspace-mismatched-free
void inserted() { std::vector<float *> v; v.insert(v.end(), pinnedFloats(4)); cudaFree(v[0]); } // expect: memspace-mismatched-free
void backwards() { std::vector<float *> v{pinnedFloats(4)}; for (auto it = v.rbegin(); it != v.rend(); ++it) cudaFree(*it); } // expect: memspace-mismatched-free
void generated() { std::vector<float *> v(2); std::generate(v.begin(), v.end(), [] { return pinnedFloats(4); }); for (auto p : v) cudaFree(p); } // expect: memspace-mismatched-free
void foundByPredicate() { std::vector<Slot> v{{pinnedFloats(4), false}}; auto it = std::find_if(v.begin(), v.end(), [](Slot &s) { return !s.busy; }); if (it != v.end()) update<<<1, 1>>>(it->p); cudaFreeHost(v[0].p); } // expect: memspace-pinned-kernel-arg
void filledWithOne() { std::array<float *, 2> v; v.fill(pinnedFloats(4)); for (auto p : v) cudaFreeHost(p); } // expect: memspace-double-free
void copied() { float *a[2] = {pinnedFloats(4), pinnedFloats(4)}, *b[2]; std::copy(a, a + 2, b); cudaFree(b[0]); cudaFreeHost(b[1]); } // expect: memspace-mismatched-free
struct IFace { virtual void drop() = 0; virtual ~IFace() {} }; struct Named { virtual const char *name() { return ""; } int id; };
struct Both : Named, IFace { float *p = pinnedFloats(4); void drop() override { cudaFree(p); } }; // expect: memspace-mismatched-free
void secondBase() { Both b; IFace &i = b; i.drop(); }
struct Base { virtual ~Base() {} }; struct Gpu : Base { float *p = deviceFloats(4); ~Gpu() { cudaFree(p); } };
void downcast() { Gpu g; Base *b = &g; if (auto *x = dynamic_cast<Gpu *>(b)) sink = x->p[0]; } // expect: memspace-device-deref
void appendedFromDevice() { float *d = deviceFloats(4); std::vector<float> v; v.insert(v.end(), d, d + 4); cudaFree(d); } // expect: memspace-device-deref
void stringFromDevice() { char *d = (char *)deviceFloats(4); std::string s(d, 16); cudaFree(d); } // expect: memspace-device-deref
void printedFromDevice() { char *d = (char *)deviceFloats(4); printf("%s\n", d); cudaFree(d); } // expect: memspace-device-deref
struct Flags { unsigned pinned : 1, owned : 1; float *p; };
template <class T> struct Cache { static inline T *p = nullptr; static T *get() { if (!p) cudaMallocHost(&p, 16); return p; } static void drop() { cudaFree(p); } }; // expect: memspace-mismatched-free
void templateStatic() { Cache<int>::get(); Cache<int>::drop(); }
void undoList() { std::vector<std::function<void()>> undo; float *h = pinnedFloats(4); undo.push_back([h] { cudaFree(h); }); for (auto &f : undo) f(); } // expect: memspace-mismatched-free
void ownerErased() { std::vector<Dev> v; v.emplace_back(deviceFloats(4)); float *r = v[0].get(); v.erase(v.begin()); update<<<1, 1>>>(r); } // expect: memspace-use-after-free
void streamed() { char *d = (char *)deviceFloats(4); std::cout << (void *)d; std::cout << d; cudaFree(d); } // expect: memspace-device-deref
void appendedObjects() { auto *d = (std::complex<float> *)deviceFloats(4); std::vector<std::complex<float>> v; v.insert(v.end(), d, d + 2); cudaFree(d); } // expect: memspace-device-deref
void onlyWatched() { std::shared_ptr<float> s(deviceFloats(4), Free()); std::weak_ptr<float> w = s; float *r = w.lock().get(); s.reset(); update<<<1, 1>>>(r); } // expect: memspace-use-after-free
void textFromDevice() { char *d = (char *)deviceFloats(4); std::string s = d; cudaFree(d); } // expect: memspace-device-deref
void onlyLogged() { float *d; cudaMalloc(&d, 16); std::cout << "at " << d << std::endl; } // expect: memspace-leak
void sharedDowncast() { std::shared_ptr<Base> b = std::make_shared<Gpu>(); sink = *std::dynamic_pointer_cast<Gpu>(b)->p; } // expect: memspace-device-deref

// Correct code.
void reversed() { std::vector<float *> v{pinnedFloats(4), deviceFloats(4)}; std::reverse(v.begin(), v.end()); cudaFree(v[0]); cudaFreeHost(v[1]); }
void erasedFirst() { std::vector<float *> v{pinnedFloats(4), deviceFloats(4)}; cudaFreeHost(v[0]); v.erase(v.begin()); cudaFree(v[0]); }
void rotated() { float *a[2] = {pinnedFloats(4), deviceFloats(4)}; std::rotate(a, a + 1, a + 2); cudaFree(a[0]); cudaFreeHost(a[1]); }
void clearedByFunction() { std::vector<float *> v{deviceFloats(4), deviceFloats(4)}; std::for_each(v.rbegin(), v.rend(), [](float *&p) { cudaFree(p); p = nullptr; }); for (auto p : v) cudaFree(p); }
void removedIf() { std::vector<Slot> v{{deviceFloats(4), true}, {deviceFloats(4), false}}; v.erase(std::remove_if(v.begin(), v.end(), [](Slot &s) { if (!s.busy) cudaFree(s.p); return !s.busy; }), v.end()); for (auto &s : v) cudaFree(s.p); }
void promised() { std::promise<float *> p; auto f = p.get_future(); std::thread t([&] { p.set_value(deviceFloats(4)); }); cudaFree(f.get()); t.join(); }
void once() { float *d = nullptr; std::once_flag o; std::call_once(o, [&] { d = deviceFloats(4); }); update<<<1, 1>>>(d); cudaFree(d); }
void inTuple() { auto [d, h] = std::make_tuple(Dev(deviceFloats(4)), std::unique_ptr<float, FreeHost>(pinnedFloats(4))); cudaMemcpy(d.get(), h.get(), 16, H2D); }
void lockedFromWeak() { std::shared_ptr<float> s(deviceFloats(4), Free()); std::weak_ptr<float> w = s; auto t = w.lock(); s.reset(); update<<<1, 1>>>(t.get()); }
void sharedByFunction() { std::shared_ptr<float> s(deviceFloats(4), Free()); std::function<void()> f = [s] { update<<<1, 1>>>(s.get()); }; s.reset(); f(); }
void aliasingOwner() { std::shared_ptr<float> s(deviceFloats(8), Free()), half(s, s.get() + 4); s.reset(); update<<<1, 1>>>(half.get()); }
void bitFlags() { Flags f{}; f.p = pinnedFloats(4); f.pinned = 1; f.owned = 0; if (f.pinned) cudaFreeHost(f.p); else free(f.p); }
void movedIntoThread() { Dev d(deviceFloats(4)); std::thread t([d = std::move(d)] { update<<<1, 1>>>(d.get()); }); t.join(); }
static void eat(Dev d) { update<<<1, 1>>>(d.get()); }
void movedAsArgument() { Dev d(deviceFloats(4)); std::thread t(eat, std::move(d)); t.join(); }
void setBeforeUnlock() { float *d = nullptr; std::mutex m; m.lock(); std::thread t([&] { m.lock(); update<<<1, 1>>>(d); m.unlock(); }); d = deviceFloats(4); m.unlock(); t.join(); cudaFree(d); }
void optionalOwner() { std::optional<Dev> o; o.emplace(deviceFloats(4)); o = Dev(deviceFloats(4)); o.reset(); }
void transformed() { std::vector<float *> v(3); std::transform(v.begin(), v.end(), v.begin(), [](float *) { return deviceFloats(4); }); update<<<1, 1>>>(v[0]); for (auto p : v) cudaFree(p); }
struct Self : std::enable_shared_from_this<Self> { float *p = deviceFloats(4); ~Self() { cudaFree(p); } };
void sharedFromThis() { auto a = std::make_shared<Self>(); auto b = a->shared_from_this(); float *r = a->p; a.reset(); update<<<1, 1>>>(r); }
static void byValue(std::shared_ptr<float> s) { update<<<1, 1>>>(s.get()); }
void sharedWithThreads() { std::shared_ptr<float> s(deviceFloats(4), Free()); std::thread t(byValue, s); t.join(); std::async(byValue, s).get(); byValue(s); }
struct Copy { float *p = deviceFloats(4); Copy() {} Copy(const Copy &) {} ~Copy() { cudaFree(p); } };
void deepCopies() { std::vector<Copy> a(2), b = a; a = b; a.resize(1); b.resize(3); std::swap(a, b); a.insert(a.begin(), Copy()); }
void anotherThreadWaits() { float *h = pinnedFloats(4), *d = deviceFloats(4); cudaStream_t s = newStream(); cudaMemcpyAsync(h, d, 16, D2H, s); std::thread([&] { cudaStreamSynchronize(s); }).join(); sink = *h; cudaFree(d); cudaFreeHost(h); }
struct Blk { float *p; bool pinned; int size; };
void sorted() { std::vector<Blk> v{{pinnedFloats(4), true, 2}, {deviceFloats(4), false, 1}}; std::sort(v.begin(), v.end(), [](auto &a, auto &b) { return a.size < b.size; }); for (auto &b : v) b.pinned ? cudaFreeHost(b.p) : cudaFree(b.p); }
void erasedInLoop(int n) { std::vector<Slot> v; for (int i = 0; i < n; ++i) v.push_back({deviceFloats(4), i % 2 == 0}); for (auto it = v.begin(); it != v.end();) if (it->busy) { cudaFree(it->p); it = v.erase(it); } else ++it; for (auto &s : v) cudaFree(s.p); }
void erasedByValue() { std::vector<void *> v{deviceFloats(4), deviceFloats(4), deviceFloats(4)}; void *p = v[1]; cudaFree(p); v.erase(std::find(v.begin(), v.end(), p)); for (auto q : v) cudaFree(q); }
void printedAddress() { char *d = (char *)deviceFloats(4); printf("100%% %*d %p %s\n", 3, 1, d, "x"); cudaFree(d); }
void expired() { std::shared_ptr<float> s(deviceFloats(4), Free()); std::weak_ptr<float> w = s; s.reset(); if (auto t = w.lock()) update<<<1, 1>>>(t.get()); }
struct Finally { std::function<void()> action; Finally(std::function<void()> f) : action(std::move(f)) {} Finally(Finally &&) = default; ~Finally() { if (action) action(); } };
void movedGuard() { float *d = deviceFloats(4); Finally first([d] { cudaFree(d); }), second(std::move(first)); update<<<1, 1>>>(d); }
void nullGuard() { float *d = deviceFloats(4); std::shared_ptr<void> guard(nullptr, [d](void *) { cudaFree(d); }); update<<<1, 1>>>(d); }
void keptByDeleter() { auto o = std::make_shared<Copy>(); std::shared_ptr<float> view(o->p, [o](float *) {}); o.reset(); update<<<1, 1>>>(view.get()); }
