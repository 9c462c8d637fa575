// Classes with no visible user, whose methods may be called in any order.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

// Correct code: callers run `open` first.
class Late {
public:
  Late() { cudaSetDevice(0); }
  ~Late() { cudaFree(d); }
  void open();
  void load(const float *h);
  void loadThroughCopy(const float *h);
private:
  float *d = nullptr;
};
void Late::open() { cudaMalloc(&d, 1024); }
void Late::load(const float *h) { cudaMemcpy(d, h, 1024, H2D); }
void Late::loadThroughCopy(const float *h) { float *to = d; cudaMemcpy(to, h, 1024, H2D); }

class OpenedElsewhere {
public:
  OpenedElsewhere();
  void open();
  void clear();
private:
  float *d = nullptr;
};
OpenedElsewhere::OpenedElsewhere() { cudaSetDevice(0); }
void OpenedElsewhere::clear() { cudaMemset(d, 0, 1024); }

struct Parts { float *first, *second; };
struct Hidden {
  Parts *zeroed, *raw;
  Hidden();
  void open();
  void openFirstAndClearSecond();
  void close();
};
Hidden::Hidden() : zeroed(new Parts()), raw(new Parts) { cudaSetDevice(0); }
void Hidden::open() { cudaMalloc(&zeroed->second, 64); cudaMalloc(&raw->first, 64); }
void Hidden::openFirstAndClearSecond() { cudaMalloc(&zeroed->first, 64); cudaMemset(zeroed->second, 0, 64); }
void Hidden::close() { cudaMemset(raw->first, 0, 64); cudaFree(raw->first); }

// These are wrong in every order.
struct LocalPointer { LocalPointer(); void clear(); };
LocalPointer::LocalPointer() { cudaSetDevice(0); }
void LocalPointer::clear() { float *d = nullptr; cudaMemset(d, 0, 64); } // expect: memspace-unallocated-pointer

static void allocateCopy(float *p) { cudaMalloc(&p, 64); }
struct ByValue { float *d = nullptr; ByValue(); void open(); };
ByValue::ByValue() { cudaSetDevice(0); }
void ByValue::open() { allocateCopy(d); cudaMemset(d, 0, 64); } // expect: memspace-unallocated-pointer

class NeverAllocated {
public:
  NeverAllocated();
  ~NeverAllocated();
  void clear();
private:
  float *d;
};
NeverAllocated::NeverAllocated() : d(nullptr) {}
NeverAllocated::~NeverAllocated() { cudaFree(d); d = nullptr; }
void NeverAllocated::clear() { cudaMemset(d, 0, 64); } // expect: memspace-unallocated-pointer

class NeverSet {
public:
  NeverSet();
  ~NeverSet();
private:
  float *d;
};
NeverSet::NeverSet() {}
NeverSet::~NeverSet() { cudaFree(d); } // expect: memspace-invalid-free

// Correct code: something else may set the member.
class Befriended { float *d; friend void open(Befriended &); public: Befriended(); ~Befriended(); };
Befriended::Befriended() {}
Befriended::~Befriended() { cudaFree(d); }

class Wiped { float *d; public: Wiped(); ~Wiped(); };
Wiped::Wiped() { memset(this, 0, sizeof(*this)); }
Wiped::~Wiped() { cudaFree(d); }

class HandedOut { float *d = nullptr; public: HandedOut(); float *&slot() { return d; } void clear(); };
HandedOut::HandedOut() {}
void HandedOut::clear() { cudaMemset(d, 0, 64); }

class Given { float *d; public: Given(float *p); ~Given(); };
Given::Given(float *p) : d(p) {}
Given::~Given() { cudaFree(d); }

class SetByTemplate { float *d = nullptr; public: SetByTemplate(); template <class T> void open() { d = T::allocate(); } void clear(); };
SetByTemplate::SetByTemplate() {}
void SetByTemplate::clear() { cudaMemset(d, 0, 64); }

class SetByNeighbour { float *d = nullptr; cudaError_t status = cudaMalloc(&d, 64); public: SetByNeighbour(); ~SetByNeighbour(); };
SetByNeighbour::SetByNeighbour() {}
SetByNeighbour::~SetByNeighbour() { cudaMemset(d, 0, 64); cudaFree(d); }
