# The C library, POSIX, Windows and the C++ allocation functions.
library: the system
api: host
optional-prefixes: "std:: __builtin_"

families:
  free: {also: "std::free"}

roles:
  # They block until another thread has done something.
  waits-for-thread:
    pthread_cond_{wait,timedwait,clockwait} pthread_barrier_wait sem_{wait,timedwait,trywait}
    cnd_{wait,timedwait} WaitForSingleObject WaitForMultipleObjects
    {,std::,std::*::}{wait,wait_for,wait_until,try_wait,arrive_and_wait,acquire}
  installs-handler: signal std::signal sigaction sigset SetConsoleCtrlHandler
  # The families whose release ends one object.
  object-family: free delete
  # Functions without a row that write only through their first argument.
  writes-first: "*memcpy*"
  # Of C, POSIX, the compiler, and libraries that neither wait for the GPU nor choose a device.
  host-header:
    aio alloca assert complex ctype dirent dlfcn endian err errno error execinfo fcntl fenv fnmatch
    ftw getopt glob grp iconv inet inttypes langinfo libgen libintl locale malloc math memory netdb
    poll pthread pwd regex sched search semaphore setjmp signal spawn stdatomic stdio stdlib string
    strings syslog termios tgmath threads time uchar ucontext unistd utime wchar wctype windows
    immintrin x86intrin xmmintrin emmintrin arm_neon mm_malloc cpuid cxxabi omp mpi gl glu glut glew
    freeglut glfw3 nvToolsExt helper_cuda cutil cutil_inline
  # Macros of a missing header that assign to none of their arguments.
  reading-macro:
    "*{CHECK,ASSERT,EXPECT,REQUIRE,VERIFY,LOG,PRINT,TRACE,DEBUG,UNUSED}* !*{ALLOC,ASSIGN}*"
  # Macros of a missing header that may run their first argument later.
  deferring-macro: "*{DEFER,SCOPE,FINALLY,ON_EXIT,CLEANUP}*"

groups:
  # Allocations
  - functions:
      malloc|valloc|pvalloc(size): allocate(to=result, space=host, family=free, bytes=size)
      calloc(count, size):
        allocate(to=result, space=host, family=free, bytes=size, count=count, zeroed)
      aligned_alloc|memalign(_, size): allocate(to=result, space=host, family=free, bytes=size)
      posix_memalign(out, _, size): allocate(to=*out, space=host, family=free, bytes=size) status
      realloc(old, size):
        escape(pointer=old, contents) release(pointer=old, family=free) allocate(to=result,
        space=host, family=free, bytes=size) access(pointer=result, side=any, mode=write, optional)
      strdup|strndup(text, ...):
        access(pointer=text, side=cpu, mode=read) allocate(to=result, space=host, family=free)
        access(pointer=result, side=any, mode=write, optional)
      free(block): release(pointer=block, family=free)
      _mm_malloc(size, _): allocate(to=result, space=host, family=_mm_free, bytes=size)
      _mm_free(block): release(pointer=block, family=_mm_free)
      _aligned_malloc(size, _): allocate(to=result, space=host, family=_aligned_free, bytes=size)
      _aligned_free(block): release(pointer=block, family=_aligned_free)
      # A mapping is rounded up to whole pages, and may show a file. It may replace what lay at the
      # address that it is given.
      mmap|mmap64(address, _, _, _, _, _):
        allocate(to=result, space=host, family=munmap) access(pointer=result, side=any, mode=write,
        optional) inspect(pointer=address)
      munmap(block, _): release(pointer=block, family=munmap)

      operator new|operator_new(size, ...):
        allocate(to=result, space=host, family=delete, bytes=size)
      operator new[](size, ...): allocate(to=result, space=host, family=delete[], bytes=size)
      operator delete|operator_delete(block, ...): release(pointer=block, family=delete)
      operator delete[](block, ...): release(pointer=block, family=delete[])

  # Bytes
  - functions:
      memcpy|memmove|__memcpy_chk|__memmove_chk(to, from, size, ...):
        copy(to=to, from=from, to-side=cpu, from-side=cpu, bytes=size) alias(to=result, pointer=to)
      bcopy(from, to, size): copy(to=to, from=from, to-side=cpu, from-side=cpu, bytes=size)
      memset|__memset_chk(to, value, size, ...):
        fill(pointer=to, side=cpu, value=value, bytes=size) alias(to=result, pointer=to)
      bzero|explicit_bzero(to, size): fill(pointer=to, side=cpu, value=#0, bytes=size)
      memcmp|bcmp(left, right, size):
        access(pointer=left, side=cpu, mode=read, bytes=size) access(pointer=right, side=cpu,
        mode=read, bytes=size)
      strcmp|strncmp|strcasecmp|strncasecmp|strstr|strspn|strcspn(left, right, ...):
        access(pointer=left, side=cpu, mode=read) access(pointer=right, side=cpu, mode=read)
      ? memchr | strchr | strrchr | strlen | strnlen | atoi | atol | atoll | atof | puts | fputs |
        perror | getenv | fopen(text, ...)
      : access(pointer=text, side=cpu, mode=read, optional)
      strtol|strtoll|strtoul|strtoull|strtof|strtod(text, end, ...):
        access(pointer=text, side=cpu, mode=read) output(pointer=end)
      strcpy|strncpy|strcat|strncat(to, from, ...):
        access(pointer=from, side=cpu, mode=read) access(pointer=to, side=cpu, mode=write)
        alias(to=result, pointer=to)
      qsort(base, count, size, _):
        escape(pointer=base, contents) access(pointer=base, side=cpu, mode=read-write, bytes=size,
        count=count, optional)
      bsearch(_, base, _, _, _):
        access(pointer=base, side=cpu, mode=read, optional) escape(pointer=base)

  # Files
  - functions:
      fread|fread_unlocked(to, size, count, _):
        access(pointer=to, side=cpu, mode=write, bytes=size, count=count)
      fwrite|fwrite_unlocked(from, size, count, _):
        access(pointer=from, side=cpu, mode=read, bytes=size, count=count)
      read|pread|recv(_, to, size, ...): access(pointer=to, side=cpu, mode=write, bytes=size)
      write|pwrite|send(_, from, size, ...): access(pointer=from, side=cpu, mode=read, bytes=size)
      fgets|sprintf|snprintf|vsprintf|vsnprintf(to, ...):
        access(pointer=to, side=cpu, mode=write, optional) inputs
      basic_istream::read(_, to, size): access(pointer=to, side=cpu, mode=write, bytes=size)
      basic_ostream::write(_, from, size): access(pointer=from, side=cpu, mode=read, bytes=size)
      # The first of the values that the format asks for.
      scanf(_, ...): access(pointer=1, side=cpu, mode=write, optional)
      fscanf|sscanf(_, _, ...): access(pointer=2, side=cpu, mode=write, optional)
      # A pointer that is printed is neither kept nor, for %p, followed.
      printf|fprintf|vprintf|vfprintf|putchar|fputc|fflush|fclose|fseek|ftell|rewind|feof(...):
        inputs
      basic_ostream::operator<<(_, _): ""

  # Threads
  - functions:
      pthread_create(handle, _, start, argument):
        output(pointer=handle) thread(function=start, pointer=argument) status
      thrd_create(handle, start, argument):
        output(pointer=handle) thread(function=start, pointer=argument) status
      pthread_join(_, value): output(pointer=value) status
      CreateThread|_beginthreadex(_, _, start, argument, _, _):
        thread(function=start, pointer=argument)
      _beginthread(start, _, argument): thread(function=start, pointer=argument)
