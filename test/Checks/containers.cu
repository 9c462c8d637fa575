// Standard containers, strings and exceptions, which the front end replaces with models.
// RUN: %verify %s
#include "Inputs/common.h"
#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <set>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

using Names = std::map<std::string, float *>;
struct Owner { float *data = deviceFloats(4); Owner() = default; Owner(const Owner &) = delete; ~Owner() { cudaFree(data); } };
template <class T> struct Locked {
  using value_type = T;
  T *allocate(size_t n) { T *p; CHECK(cudaMallocHost(&p, n * sizeof(T))); return p; }
  void deallocate(T *p, size_t) { cudaFreeHost(p); }
  bool operator==(const Locked &) const { return true; }
  bool operator!=(const Locked &) const { return false; }
};

void byName() { Names m; m["in"] = pinnedFloats(4); m["out"] = deviceFloats(4); cudaFree(m.at("out")); cudaFree(m["in"]); } // expect: memspace-mismatched-free
void givenName(const std::string &name) { Names m; m[name] = deviceFloats(4); *m[name] = 1; cudaFree(m[name]); } // expect: memspace-device-deref
void staleEntry() { std::map<int, float *> m; m.emplace(1, deviceFloats(4)); cudaFree(m[1]); if (m.count(1)) update<<<1, 4>>>(m[1]); } // expect: memspace-use-after-free
void erasedUnreleased() { Names m; cudaMalloc(&m["a"], 16); m.erase("a"); } // expect: memspace-leak
void twoNames() { Names m; m["a"] = m["b"] = deviceFloats(4); for (auto &[name, p] : m) cudaFree(p); } // expect: memspace-double-free
void inSet() { std::set<void *> live; live.insert(pinnedFloats(4)); for (void *p : live) free(p); } // expect: memspace-mismatched-free
void inDeque() { std::deque<float *> q; q.push_back(pinnedFloats(4)); for (auto it = q.begin(); it != q.end(); ++it) cudaFree(*it); } // expect: memspace-mismatched-free
void manyKeys(int n) {
  std::unordered_map<int, float *> m;
  for (int i = 0; i < n; ++i) m[i] = pinnedFloats(4);
  for (auto &entry : m) cudaFree(entry.second); // expect: memspace-mismatched-free
}
void ownerErased() { std::map<int, Owner> m; float *view = m[0].data; m.clear(); update<<<1, 4>>>(view); } // expect: memspace-use-after-free
void moved(float *d) { std::vector<float, Locked<float>> v(4); float *p = v.data(); v.resize(64); cudaMemcpy(d, p, 16, H2D); } // expect: memspace-use-after-free
struct Half {
  float *first;
  explicit Half(int n) { CHECK(cudaMalloc(&first, 16)); if (n < 0) throw std::length_error("n"); } // expect: memspace-leak
  ~Half() { cudaFree(first); }
};
void constructorThrows() { try { Half h(-1); } catch (...) { puts("skipped"); } }
static void rejects(float *d) { cudaFree(d); throw std::runtime_error("bad input"); }
void releasedAgain() { float *d = deviceFloats(4); try { rejects(d); } catch (...) { cudaFree(d); } } // expect: memspace-double-free
void sortedKeys() { std::map<int, float *> m; m[1] = deviceFloats(4); m[2] = pinnedFloats(4); *m.begin()->second = 1; cudaFree(m[1]); cudaFreeHost(m[2]); } // expect: memspace-device-deref
void smallestFit() { std::multimap<size_t, float *> idle{{16, pinnedFloats(4)}}; cudaFree(idle.lower_bound(8)->second); } // expect: memspace-mismatched-free
void movedMap() { Names a, b; a["x"] = pinnedFloats(4); b = std::move(a); Names c(std::move(b)); cudaFree(c["x"]); } // expect: memspace-mismatched-free
void pushedInFront() { std::list<float *> l; l.push_front(deviceFloats(4)); l.push_front(pinnedFloats(4)); cudaFree(l.back()); cudaFree(l.front()); } // expect: memspace-mismatched-free
void foundInList() { std::list<float *> l{pinnedFloats(4)}; cudaFree(*std::find_if(l.begin(), l.end(), [](float *p) { return p; })); } // expect: memspace-mismatched-free
void throughTraits() { Locked<float> a; free(std::allocator_traits<Locked<float>>::allocate(a, 4)); } // expect: memspace-mismatched-free
struct Resource : std::pmr::memory_resource {
  void *do_allocate(size_t n, size_t) override { return pinnedFloats(n); }
  void do_deallocate(void *p, size_t, size_t) override { cudaFree(p); } // expect: memspace-mismatched-free
  bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};
void polymorphic() { Resource r; std::pmr::vector<float> v(4, &r); }
void characters() { std::string s = "abcdefgh"; cudaMemset(&s[0], 0, 8); } // expect: memspace-host-kernel-arg
void copiedMap() { Names a; a.insert_or_assign("x", pinnedFloats(4)); Names b = a; cudaFree(b["x"]); } // expect: memspace-mismatched-free
struct Sized { float *data; Sized(size_t n, bool) : data(deviceFloats(n)) {} Sized(const Sized &) = delete; ~Sized() { cudaFree(data); } };
void builtInPlace() { std::map<int, Sized> m; m.try_emplace(1, 4, true); *m.at(1).data = 1; } // expect: memspace-device-deref
void stillPageable(const std::vector<float> &more) { std::vector<float> v(4); v.insert(v.end(), more.begin(), more.end()); v.erase(v.begin()); update<<<1, 4>>>(v.data()); } // expect: memspace-host-kernel-arg
void appendedRange() { std::vector<float *> a{deviceFloats(4)}, b{pinnedFloats(4)}; a.insert(a.end(), b.begin(), b.end()); for (float *p : a) cudaFree(p); } // expect: memspace-mismatched-free
void erasedRange() { std::vector<float *> v{nullptr, nullptr, nullptr, pinnedFloats(4)}; v.erase(v.begin(), v.begin() + 2); cudaFree(*std::next(v.begin())); } // expect: memspace-mismatched-free

// Correct code.
class Tracker {
  std::unordered_map<void *, bool> pinned_;
public:
  void *take(bool pinned) { void *p = pinned ? (void *)pinnedFloats(4) : malloc(16); pinned_[p] = pinned; return p; }
  void give(void *p) { auto it = pinned_.find(p); if (it == pinned_.end()) return; if (it->second) cudaFreeHost(p); else free(p); pinned_.erase(it); }
  ~Tracker() { while (!pinned_.empty()) give(pinned_.begin()->first); }
};
void tracked(bool third) { Tracker t; void *a = t.take(true), *b = t.take(false); t.take(third); t.give(b); t.give(a); }
class Pool {
  std::map<size_t, std::vector<void *>> idle_;
public:
  void *take(size_t n) { auto &list = idle_[n]; if (list.empty()) return deviceFloats(n); void *p = list.back(); list.pop_back(); return p; }
  void give(void *p, size_t n) { idle_[n].push_back(p); }
  ~Pool() { for (auto &bin : idle_) for (void *p : bin.second) cudaFree(p); }
};
void pooled(size_t n, size_t m, int turns) {
  Pool pool;
  for (int i = 0; i < turns; ++i) { void *a = pool.take(n), *b = pool.take(m + i); cudaMemset(a, 0, n); pool.give(a, n); pool.give(b, m + i); }
}
void erasedInLoop() {
  Names m;
  for (const char *name : {"a", "b", "c"}) m.insert({name, deviceFloats(4)});
  for (auto it = m.begin(); it != m.end();) if (it->first == "b") { cudaFree(it->second); it = m.erase(it); } else ++it;
  for (auto it = m.begin(); it != m.end();) { cudaFree(it->second); m.erase(it++); }
}
void computedNames(int n) {
  Names m;
  for (int i = 0; i < n; ++i) m["layer" + std::to_string(i)] = deviceFloats(4);
  for (int i = 0; i < n; ++i) update<<<1, 4>>>(m["layer" + std::to_string(i)]);
  for (auto &entry : m) cudaFree(entry.second);
}
void editedName() {
  Names m; std::string name = "a";
  m[name] = deviceFloats(4); name += "b"; m[name] = pinnedFloats(4);
  cudaFree(m["a"]); cudaFreeHost(m["ab"]);
}
void owners() { std::map<int, std::unique_ptr<Owner>> m; m[0] = std::make_unique<Owner>(); m.emplace(1, std::make_unique<Owner>()); m.erase(0); update<<<1, 4>>>(m[1]->data); }
void leastRecentlyUsed(int n) {
  std::list<float *> all;
  for (int i = 0; i < n; ++i) { all.push_front(deviceFloats(4)); if (all.size() > 2) { cudaFree(all.back()); all.pop_back(); } }
  for (float *p : all) cudaFree(p);
}
void reserved(float *d) {
  std::vector<float, Locked<float>> v, other(8);
  v.reserve(64); v.resize(4);
  float *p = v.data();
  v.resize(64); v.clear(); v.push_back(1); v = other; v.assign(8, 0.f);
  cudaMemcpy(d, p, 16, H2D);
}
struct Shallow { float *data = deviceFloats(4); ~Shallow() { cudaFree(data); } };
void neverMoves() { std::vector<Shallow> all; all.reserve(2); all.emplace_back(); all.emplace_back(); }
static void require(cudaError_t e) { if (e != cudaSuccess) throw std::runtime_error(cudaGetErrorString(e)); }
struct Whole { Owner member; explicit Whole(int n) { Owner local; require(cudaMemset(local.data, 0, 16)); if (n < 0) throw n; } };
void unwinds(int n) { for (int i = 0; i < 3; ++i) try { Whole w(n - i); update<<<1, 4>>>(w.member.data); } catch (...) {} }
static float *filled() { float *d; require(cudaMalloc(&d, 16)); try { require(cudaMemset(d, 0, 16)); } catch (...) { cudaFree(d); throw; } return d; }
void rethrown() { try { cudaFree(filled()); } catch (const std::exception &) {} cudaFree(deviceFloats(4)); }
void unsortedKeys() { std::map<int, float *> m; m[7] = deviceFloats(4); m[2] = pinnedFloats(4); *m.begin()->second = 1; cudaFree(m[7]); cudaFreeHost(m[2]); }
void unsortedNames() { Names m; m["weights"] = deviceFloats(4); m["input"] = pinnedFloats(4); cudaFreeHost(m.begin()->second); m.erase(m.begin()); cudaFree(m.begin()->second); }
void referenceOutlivesErase() { std::map<int, float *> m; float *&kept = m[1] = pinnedFloats(4); m[2] = deviceFloats(4); cudaFree(m[2]); m.erase(2); cudaFreeHost(kept); }
void erasedFromList() {
  std::list<float *> l{deviceFloats(4), pinnedFloats(4), deviceFloats(4), deviceFloats(4)};
  auto second = ++l.begin(), third = second; ++third;
  cudaFree(*third); l.erase(third); cudaFreeHost(*second); l.erase(second);
  for (float *p : l) cudaFree(p);
}
template <class T> struct BySize : Locked<T> {
  template <class U> struct rebind { using other = BySize<U>; };
  T *allocate(size_t n) { return n < 64 ? (T *)malloc(n * sizeof(T)) : Locked<T>::allocate(n); }
  void deallocate(T *p, size_t n) { if (n < 64) free(p); else cudaFreeHost(p); }
};
void releasedBySize(size_t n) { std::vector<float, BySize<float>> few(4), many(100), some(n); few.resize(200); }
void registeredText(std::string s) { cudaHostRegister(&s[0], s.size(), 0); for (char &c : s) c = 'x'; cudaHostUnregister(&s[0]); }
void listedTwice() { float *d = deviceFloats(4); for (float *p : std::set<float *>{d, d}) cudaFree(p); }
void assignedAgain() { Names m; m["x"] = pinnedFloats(4); cudaFreeHost(m["x"]); m.insert_or_assign("x", deviceFloats(4)); cudaFree(m["x"]); }
void grownByInsert(float *d) { std::vector<float> v(4); v.insert(v.end(), 60, 0.f); cudaMemcpy(d, v.data(), 64 * sizeof(float), H2D); }
