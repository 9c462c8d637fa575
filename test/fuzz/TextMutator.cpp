// Mutates lines, words and numbers. Most changes to single bytes would not get past a parser.

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using llvm::StringRef;

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

/// Runs of letters and digits, and each other character alone.
static llvm::SmallVector<StringRef> wordsOf(StringRef Text) {
  llvm::SmallVector<StringRef> Words;
  for (; !Text.empty(); Text = Text.drop_front(Words.back().size())) {
    const StringRef Word = Text.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
    Words.push_back(Word.empty() ? Text.take_front() : Word);
  }
  return Words;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size, size_t MaxSize,
                                          unsigned Seed) {
  constexpr StringRef Numbers[] = {"0",
                                   "1",
                                   "2",
                                   "8",
                                   "-1",
                                   "-8",
                                   "2147483648",
                                   "2305843009213693952",
                                   "4294967295",
                                   "9223372036854775807",
                                   "-9223372036854775807"};
  std::minstd_rand Random(Seed);
  const unsigned Choice = Random() % 16;
  if (Choice == 0 || Size == 0)
    return LLVMFuzzerMutate(Data, Size, MaxSize);

  const StringRef Text(reinterpret_cast<const char *>(Data), Size);
  const bool ByLine = Choice < 7;
  llvm::SmallVector<StringRef> Parts;
  if (ByLine)
    Text.split(Parts, '\n');
  else
    Parts = wordsOf(Text);
  const auto Pick = [&](auto Fits) {
    size_t At = Random() % Parts.size();
    for (size_t Tries = Parts.size(); Tries > 0 && !Fits(Parts[At]); --Tries)
      At = (At + 1) % Parts.size();
    return At;
  };
  const auto IsText = [](StringRef Part) { return !Part.trim().empty(); };
  const size_t Target = Pick(IsText), Other = Pick(IsText);
  if (Choice < 3 || Choice == 7) {
    Parts.erase(Parts.begin() + Target);
  } else if (Choice < 6) {
    Parts.insert(Parts.begin() + Target, StringRef(Parts[Other]));
  } else if (ByLine) {
    std::swap(Parts[Target], Parts[Other]);
  } else if (Choice < 12) {
    Parts[Pick([](StringRef Part) { return llvm::isDigit(Part.front()); })] =
        Numbers[Random() % std::size(Numbers)];
  } else {
    // What follows the same character elsewhere is likely to be of the same kind.
    const StringRef Before = Parts[Target == 0 ? 0 : Target - 1];
    Parts[Target] =
        Parts[(Pick([&](StringRef Part) { return Part == Before; }) + 1) % Parts.size()];
  }
  const std::string Result = llvm::join(Parts, ByLine ? "\n" : "").substr(0, MaxSize);
  llvm::copy(Result, Data);
  return Result.size();
}
