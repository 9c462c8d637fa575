// Correct classes, handles and globals, which an invented order of calls would make look wrong.
// RUN: %verify %s
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

// Nothing shows that these are called twice, or they are ready for it.
struct Once {
  float *data = nullptr, *spare = nullptr;
  bool start() {
    if (cudaMalloc(&data, 16) != cudaSuccess) { cudaFree(spare); return false; }
    return cudaMalloc(&spare, 16) == cudaSuccess;
  }
  ~Once() { cudaFree(data); cudaFree(spare); }
};
struct Regrown {
  float *data = nullptr, *table = nullptr;
  size_t room = 0;
  Regrown() {}
  void reserve(size_t bytes) {
    if (bytes <= room) return;
    cudaFree(data);
    cudaMalloc(&data, room = bytes);
    if (!table) cudaMalloc(&table, 16);
  }
  ~Regrown() { cudaFree(data); cudaFree(table); }
};

// The first release leaves a sign for the second.
struct Closable {
  float *nulled = nullptr, *flagged = nullptr;
  bool isOpen = false;
  Closable() {}
  void open() { cudaMalloc(&nulled, 16); cudaMalloc(&flagged, 16); isOpen = true; }
  void close() { cudaFree(nulled); nulled = nullptr; if (isOpen) cudaFree(flagged); isOpen = false; }
  ~Closable() { cudaFree(nulled); if (isOpen) cudaFree(flagged); }
};

// One pair is for objects on the heap, and the other for those in place.
struct Table { float *cells; };
void initTable(Table *table) { cudaMalloc(&table->cells, 16); }
void deinitTable(Table *table) { cudaFree(table->cells); }
Table *createTable() { auto *table = (Table *)malloc(sizeof(Table)); initTable(table); return table; }
void destroyTable(Table *table) { cudaFree(table->cells); free(table); }

// The caller closes it before destroying it, and a failed start destroys it.
struct Session { float *keys, *log; };
Session *createSession(int n) {
  if (n <= 0) return nullptr;
  auto *session = (Session *)calloc(1, sizeof(Session));
  cudaMalloc(&session->keys, 16);
  return session;
}
void destroySession(Session *session) { cudaFree(session->log); free(session); }
void wipeSession(Session *session) { cudaMemset(session->keys, 0, 16); }
void closeSession(Session *session) { cudaFree(session->keys); }
int startLog(Session *session, int n) {
  if (n > 64) { destroySession(session); return 1; }
  return cudaMalloc(&session->log, 16);
}
void wipeLog(Session *session) { cudaMemset(session->log, 0, 16); }

// The constructor does not claim that it may end before it is set up, or it leaves a guard.
struct TwoPhase {
  float *data;
  TwoPhase() {}
  void start() { cudaMalloc(&data, 16); }
  ~TwoPhase() { cudaFree(data); }
};
struct Guarded {
  float *first, *second;
  Guarded() : first(nullptr) {}
  void start() { cudaMalloc(&first, 16); cudaMalloc(&second, 16); }
  ~Guarded() { if (first) { cudaFree(first); cudaFree(second); } }
};

// A setter gives the size, and each setup has its own user.
struct Sized {
  float *data = nullptr;
  int count = 0;
  Sized() {}
  void setCount(int n) { count = n; }
  void make() { cudaMalloc(&data, count * sizeof(float)); }
  void clearFirst() { cudaMemset(data, 0, sizeof(float)); }
};
struct Typed {
  void *data;
  int count;
  void makeFloats(int n) { cudaMalloc(&data, (count = n) * sizeof(float)); }
  void makeDoubles(int n) { cudaMalloc(&data, (count = n) * sizeof(double)); }
  void clearDoubles() { cudaMemset(data, 0, count * sizeof(double)); }
};

// It is never copied, copied while empty, moved, counted, or disowned by whoever copies it.
struct Uncopied {
  float *data;
  Uncopied() { cudaMalloc(&data, 16); }
  ~Uncopied() { cudaFree(data); }
};
Uncopied makeUncopied() { Uncopied made; return made; }
struct Lazy {
  float *data = nullptr;
  Lazy() {}
  void make() { cudaMalloc(&data, 16); }
  ~Lazy() { cudaFree(data); }
};
void addLazy(std::vector<Lazy> &list) { list.push_back(Lazy()); list.back().make(); }
struct Movable {
  float *data;
  Movable() { cudaMalloc(&data, 16); }
  Movable(Movable &&other) : data(std::exchange(other.data, nullptr)) {}
  ~Movable() { cudaFree(data); }
};
void addMovable(std::vector<Movable> &list, Movable &item) { list.push_back(std::move(item)); }
struct Counted {
  float *data;
  int *users;
  Counted() : users(new int(1)) { cudaMalloc(&data, 16); }
  Counted(const Counted &other) : data(other.data), users(other.users) { ++*users; }
  ~Counted() { if (--*users == 0) { cudaFree(data); delete users; } }
};
struct Holder : Counted { Counted more; };
void copyHolder(Holder &held) { Holder twin = held; }
struct Flagged {
  float *data;
  bool owns = true;
  Flagged() { cudaMalloc(&data, 16); }
  ~Flagged() { if (owns) cudaFree(data); }
};
void view(Flagged &held) { Flagged twin = held; twin.owns = false; }
struct ByHand {
  float *data;
  ByHand() { cudaMalloc(&data, 16); }
  ~ByHand() { cudaFree(data); }
};
void take(ByHand &held) { ByHand next = held; held.data = nullptr; }

// Another file may release the public one, and a function's own table lasts.
static float *left, *right, *middle;
float *exported;
void start() {
  static float *table;
  if (!table) cudaMalloc(&table, 16);
  cudaMalloc(&left, 16);
  cudaMalloc(&right, 16);
  cudaMalloc(&middle, 16);
  cudaMalloc(&exported, 16);
}
void stop() { cudaFree(left); cudaFree(right); cudaFree(middle); }

// The caller says which kind it has put there, though only one kind is allocated in sight.
struct Mixed {
  float *always, *either;
  bool isPinned;
  void make() { cudaMalloc(&always, 16); cudaMalloc(&either, 16); }
  void drop() { cudaFree(always); if (isPinned) cudaFreeHost(either); else cudaFree(either); }
};
