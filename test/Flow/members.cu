// A member that nothing releases is a leak, if its object ends and its whole life is in sight.
// RUN: %verify %s
#include <cstdarg>
#include <cstdlib>

static void obtain(int **into) { cudaMalloc(into, 16); }
static void drop(int *p) { cudaFree(p); }
void elsewhere(void *);

struct Codec { int *tables, *work, *history; };
Codec *createCodec() {
  auto *codec = static_cast<Codec *>(malloc(sizeof(Codec)));
  cudaMalloc(&codec->tables, 16); // expect: memspace-leak "'Codec::tables' is never released"
  cudaMalloc(&codec->work, 16);
  obtain(&codec->history);
  return codec;
}
static void clear(Codec *codec) { cudaFree(codec->work); drop(codec->history); }
void destroyCodec(Codec *codec) { clear(codec); free(codec); }

struct Solver {
  int *kept = nullptr, *forgotten = nullptr;
  void start() {
    obtain(&kept);
    obtain(&forgotten); // expect: memspace-leak
  }
  ~Solver() { cudaFree(kept); }
};

// Each of these has another owner, or may have.
struct Sharing {
  int *kept, *returned, *handedOver, *alias, *viewed, *closedByHand;
  void start() {
    obtain(&kept);
    obtain(&returned);
    obtain(&handedOver);
    obtain(&closedByHand);
    elsewhere(handedOver);
    alias = kept;
    viewed = kept + 1;
  }
  int *take() { return returned; }
  void close() { cudaFree(closedByHand); }
  ~Sharing() { cudaFree(kept); }
};

// Nothing says that its objects end, or code out of sight takes part in that.
struct Lasting {
  int *first, *second;
  void start() { obtain(&first); obtain(&second); }
  void trim() { cudaFree(first); }
};
struct Delegating {
  int *first, *second;
  void start() { obtain(&first); obtain(&second); }
  ~Delegating() { cudaFree(first); elsewhere(this); }
};

// The memory that the destroyer does release lies in a nested struct.
struct Table { int *cells; };
struct Decoder { Table tables[2]; int *codes[2]; char *name; };
void startDecoder(Decoder *decoder, int n) {
  for (int i = 0; i < n; ++i) {
    cudaMalloc(&decoder->tables[i].cells, 16);
    cudaMalloc(&decoder->codes[i], 16); // expect: memspace-leak
  }
}
void destroyDecoder(Decoder *decoder) {
  for (Table &table : decoder->tables) cudaFree(table.cells);
  free(decoder->name);
  free(decoder);
}

// Unknown code that does not get the object releases none of its members.
void trace(const char *);
struct Chatty {
  int *first, *second;
  void start() { obtain(&first); obtain(&second); } // expect: memspace-leak "'Chatty::second'"
  ~Chatty() { trace("end"); cudaFree(first); }
};
struct Base { virtual ~Base(); virtual void finish() = 0; };
struct Finishing : Base {
  int *first, *second;
  void start() { obtain(&first); obtain(&second); }
  ~Finishing() { cudaFree(first); finish(); }
};
struct Unreadable {
  int *first, *second;
  void start() { obtain(&first); obtain(&second); }
  ~Unreadable() { cudaFree(first); UNDECLARED_RELEASE(second); }
};

// A function that calls unknown code is a counterpart only if it leaves one member.
struct Basis { int *a, *b, *c; };
void setUp(Basis *s) { obtain(&s->a); obtain(&s->b); obtain(&s->c); } // expect: memspace-leak "'Basis::c'"
void tearDown(Basis *s) { trace("down"); drop(s->a); drop(s->b); }
struct Halves { int *a, *b, *c, *d, *e; };
void setUp(Halves *s) { obtain(&s->a); obtain(&s->b); obtain(&s->c); obtain(&s->d); obtain(&s->e); }
void tearDown(Halves *s) { trace("down"); drop(s->a); drop(s->b); drop(s->c); }
struct Passed { int *a, *b, *c; };
void setUp(Passed *s) { obtain(&s->a); obtain(&s->b); obtain(&s->c); }
void tearDown(Passed *s) { drop(s->a); drop(s->b); elsewhere(s); }

// A function that releases what it finds with va_arg.
static void dropAll(void *first, ...) {
  va_list rest;
  va_start(rest, first);
  for (void *each = first; each; each = va_arg(rest, void *)) cudaFree(each);
  va_end(rest);
}
struct Listed {
  int *a, *b, *c;
  void start() { obtain(&a); obtain(&b); obtain(&c); }
  ~Listed() { dropAll(a, b, c, nullptr); }
};

// Unknown code may reach an object that the function is not given.
void releaseRest();
struct Single { int *a, *b, *c; } single;
void startSingle() { obtain(&single.a); obtain(&single.b); obtain(&single.c); }
void stopSingle() { drop(single.a); drop(single.b); releaseRest(); }
