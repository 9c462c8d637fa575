# Each target replays its corpus as a test. To fuzz with libFuzzer, ASan and UBSan, use Clang:
#   cmake --preset fuzz && cmake --build build-fuzz --target fuzz-Baseline
#   build-fuzz/bin/fuzz-Baseline -max_total_time=60 $(mktemp -d) test/fuzz/corpus/Baseline
# Clang is not instrumented, so fuzz-Source needs ASAN_OPTIONS=allow_user_poisoning=0. The files of
# test/Checks are good seeds for it, and what `memspace dump-ir --system --places` makes of them for
# fuzz-IRText.

if(NOT MEMSPACE_HAS_LLVM)
  return()
endif()

add_library(memspace-fuzz-replay OBJECT Replay.cpp)
add_library(memspace-fuzz-text OBJECT TextMutator.cpp)
target_link_libraries(memspace-fuzz-text PRIVATE memspace-llvm)

# memspace_add_fuzzer(<Name> <Part> [TEXT]) builds <Name>Fuzzer.cpp, whose inputs are in
# corpus/<Name>. With TEXT, they are mutated by lines and words.
function(memspace_add_fuzzer name part)
  add_executable(fuzz-${name} ${name}Fuzzer.cpp)
  target_link_libraries(fuzz-${name} PRIVATE memspace${part})
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    if(ARGN STREQUAL "TEXT")
      target_link_libraries(fuzz-${name} PRIVATE memspace-fuzz-text)
    endif()
  else()
    target_link_libraries(fuzz-${name} PRIVATE memspace-fuzz-replay)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS corpus/${name}/*)
  add_test(NAME Fuzz.${name} COMMAND fuzz-${name} ${corpus})
endfunction()

memspace_add_fuzzer(Baseline Report)
memspace_add_fuzzer(OptionValues Report)
memspace_add_fuzzer(CompileCommand Workspace)
memspace_add_fuzzer(CachedIR IR)
memspace_add_fuzzer(ModelFile Model TEXT)
memspace_add_fuzzer(IRText Checks TEXT)
memspace_add_fuzzer(Source Audit TEXT)
