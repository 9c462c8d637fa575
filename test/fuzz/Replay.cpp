// Stands in for libFuzzer: gives each file on the command line to a fuzz target once.

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);

int main(int Argc, char **Argv) {
  for (int I = 1; I < Argc; ++I) {
    std::puts(Argv[I]);
    std::fflush(stdout);
    std::ifstream File(Argv[I], std::ios::binary);
    if (!File)
      return 1;
    const std::string Bytes(std::istreambuf_iterator<char>(File), {});
    LLVMFuzzerTestOneInput(reinterpret_cast<const uint8_t *>(Bytes.data()), Bytes.size());
  }
  return Argc > 1 ? 0 : 1;
}
