#include "Workspace/CompileFlags.h"
#include "IR/Limits.h"
#include "Support/Decoding.h"
#include "Support/Paths.h"
#include "Workspace/DialectOptions.h"
#include "Workspace/MsvcOptions.h"
#include "Workspace/WindowsPaths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <deque>

using namespace llvm;

namespace memspace::project {
namespace {

/// Options that are dropped with the word after them, which may itself look like an option.
constexpr StringLiteral OptionsWithIgnoredValue[] = {"-Xptxas",
                                                     "--ptxas-options",
                                                     "-Xnvlink",
                                                     "--nvlink-options",
                                                     "-Xlinker",
                                                     "--linker-options",
                                                     "-Xarchive",
                                                     "--archive-options",
                                                     "-Xcudafe",
                                                     "-Xcicc",
                                                     "-Xfatbin",
                                                     "-Xassembler",
                                                     "-Xcuda-ptxas",
                                                     "-Xcuda-fatbinary",
                                                     "-Xarch_device",
                                                     "-Xoffload-linker",
                                                     "-Xopenmp-target",
                                                     "-mllvm",
                                                     "-run-args",
                                                     "--run-args",
                                                     "-ccbin",
                                                     "--compiler-bindir",
                                                     "-MF",
                                                     "-MT",
                                                     "-MQ",
                                                     "-include-pch",
                                                     "-isysroot"};

/// Splits one of nvcc's lists. A comma that is escaped, quoted or in brackets is part of an item.
std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  unsigned Depth = 0;
  for (size_t At = 0; At < List.size(); ++At) {
    const char Next = List[At];
    if (List.substr(At).starts_with("\\,")) {
      Items.back() += List[++At];
    } else if (Next == ',' && !Quoted && Depth == 0) {
      Items.emplace_back();
    } else {
      Quoted ^= Next == '"';
      if (!Quoted && Next == '(')
        ++Depth;
      else if (!Quoted && Next == ')' && Depth > 0)
        --Depth;
      Items.back() += Next;
    }
  }
  llvm::erase(Items, "");
  return Items;
}

std::optional<Language> languageNamed(StringRef Name) {
  Name.consume_back("-header");
  if (Name == "cu" || Name == "cuda" || Name == "hip")
    return Language::Cuda;
  if (Name == "c++")
    return Language::Cxx;
  if (Name == "c")
    return Language::C;
  return std::nullopt;
}

bool isWarningOption(StringRef Word) {
  return Word == "-w" || Word.starts_with("-pedantic") ||
         (Word.starts_with("-W") && !Word.starts_with("-Wl,") && !Word.starts_with("-Wa,"));
}

std::vector<std::string> tokenize(cl::TokenizerCallback Tokenizer, StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  Tokenizer(Command, Saver, Words, /*MarkEOLs=*/false);
  return {Words.begin(), Words.end()};
}

class CommandReader {
public:
  CommandReader(ArrayRef<std::string> Words, StringRef Directory, vfs::FileSystem &Files,
                WindowsPaths *Windows)
      : Pending(Words.begin(), Words.end()), Directory(Directory), Files(Files), Windows(Windows) {}

  CompileCommand read() && {
    readChangeOfDirectory();
    while (!Pending.empty()) {
      FollowsOption = StringRef(Word).starts_with("-");
      Word = take();
      if (Word == "&&" || Word == ";" || Word == "|" || Word == "||") {
        // What precedes the compiler's own command says nothing, nor does what follows it.
        if (SawCompileOnly)
          break;
      } else if (StringRef(Word).starts_with("@")) {
        expandResponseFile(StringRef(Word).drop_front());
      } else if (StringRef(Word).starts_with("-")) {
        readOption();
      } else if (isSourceName(Word)) {
        Command.Inputs.push_back(Word);
      } else {
        readProgram();
      }
    }
    // Code for cl may say __int64 or __forceinline.
    if (IsMsvc || (Windows && IsNvcc))
      Command.Flags.Dialect.emplace_back("-fms-extensions");
    if (IsHipcc && !Command.Flags.Lang &&
        none_of(Command.Inputs, [](StringRef Input) { return Input.ends_with(".c"); }))
      chooseLanguage("hip");
    return std::move(Command);
  }

private:
  std::string take() {
    std::string First = std::move(Pending.front());
    Pending.pop_front();
    return First;
  }

  void putBack(ArrayRef<std::string> Words) {
    Pending.insert(Pending.begin(), Words.begin(), Words.end());
  }

  std::string locate(StringRef Name) const {
    return Windows ? Windows->locate(Directory, Name) : joinPath(Directory, Name);
  }

  std::vector<std::string> split(StringRef Text) const {
    return Windows ? splitWindowsCommand(Text) : splitCommand(Text);
  }

  void readChangeOfDirectory() {
    while (Pending.size() >= 3 && Pending[0] == "cd" && Pending[2] == "&&") {
      Directory = locate(Pending[1]);
      Pending.erase(Pending.begin(), Pending.begin() + 3);
    }
  }

  void readAsMsvc() {
    if (std::exchange(IsMsvc, true))
      return;
    const std::vector<std::string> Rest(Pending.begin(), Pending.end());
    Pending.clear();
    putBack(translateMsvcOptions(Rest));
  }

  /// Launchers are passed over, so there is no list of launchers to keep.
  void readProgram() {
    const std::string Program = sys::path::filename(Word, sys::path::Style::windows).lower();
    StringRef Name = Program;
    Name.consume_back(".exe");
    // It may also be the value of an option, as in `-L /opt/cl`.
    if (!FollowsOption && !IsNvcc && isMsvcCompiler(Name))
      readAsMsvc();
    IsHipcc |= !FollowsOption && Name == "hipcc";
    if (Name != "nvcc" && !Name.starts_with("nvcc-"))
      return;
    IsNvcc = true;
    if (sys::path::has_parent_path(Word))
      Command.Toolkit = sys::path::parent_path(sys::path::parent_path(locate(Word))).str();
  }

  /// The value of the current word, if it is one of these options: `-a b` or `-a=b`.
  std::optional<std::string> valueOf(std::initializer_list<StringRef> Names) {
    for (const StringRef Name : Names) {
      StringRef Rest = Word;
      if (!Rest.consume_front(Name))
        continue;
      if (Rest.empty())
        return Pending.empty() ? "" : take();
      if (Rest.consume_front("="))
        return Rest.str();
    }
    return std::nullopt;
  }

  /// As valueOf, where the value may also be joined to the first name: `-ab`.
  std::optional<std::string> joinedValueOf(std::initializer_list<StringRef> Names) {
    if (std::optional<std::string> Value = valueOf(Names))
      return Value;
    if (StringRef Rest = Word; Rest.consume_front(*Names.begin()))
      return Rest.str();
    return std::nullopt;
  }

  std::vector<std::string> itemsOf(const std::string &Value) const {
    if (IsNvcc)
      return splitList(Value);
    return Value.empty() ? std::vector<std::string>() : std::vector{Value};
  }

  void expandResponseFile(StringRef Name) {
    if (++ResponseFiles > limits::ResponseFiles) {
      if (ResponseFiles == limits::ResponseFiles + 1)
        Command.Problems.emplace_back("its command's response files name each other without end");
      return;
    }
    const std::string Path = locate(Name);
    const ErrorOr<vfs::Status> Status = Files.status(Path);
    if (Status && Status->getSize() > SettingsMebibytes << 20) {
      Command.Problems.push_back(("its command's response file '" + Name + "' is larger than " +
                                  Twine(SettingsMebibytes) + " MiB")
                                     .str());
      return;
    }
    if (Status && Status->isRegularFile()) {
      if (const auto Buffer = Files.getBufferForFile(Path)) {
        const std::vector<std::string> Words = split(decodeText((*Buffer)->getBuffer()));
        putBack(IsMsvc ? translateMsvcOptions(Words) : Words);
        return;
      }
    }
    Command.Problems.push_back(("cannot read its command's response file '" + Name + "'").str());
  }

  void addDirectories(SearchDirectory::KindType Kind, const std::string &Value) {
    for (const std::string &Item : itemsOf(Value))
      Command.Flags.Directories.push_back({Kind, locate(Item)});
  }

  void addMacros(StringRef Option, const std::string &Value) {
    for (const std::string &Item : itemsOf(Value)) {
      // Only nvcc defines this, for the host compiler that it runs.
      if (Item == "__NVCC__" && Option == "-D" && !IsNvcc)
        Command.IsInternalStep = true;
      const StringRef Definition = StringRef(Item).split('\n').first;
      // It would turn the C library's functions into checked ones of other names.
      if (Definition.starts_with("_FORTIFY_SOURCE"))
        continue;
      if (!Definition.empty() && (isAlpha(Definition[0]) || Definition[0] == '_'))
        Command.Flags.Macros.push_back((Option + Definition).str());
    }
  }

  void addForcedIncludes(const std::string &Value) {
    for (const std::string &Item : itemsOf(Value)) {
      // A name that is not in the working directory is looked for along the search path.
      const std::string Path = locate(Item);
      Command.Flags.ForcedIncludes.push_back(
          Files.exists(Path) ? Path : sys::path::convert_to_slash(Item, sys::path::Style::windows));
    }
  }

  bool readSearchOption() {
    if (auto Value = joinedValueOf({"-I", "--include-path", "--include-directory"}))
      addDirectories(SearchDirectory::Angled, *Value);
    else if ((Value = joinedValueOf({"-isystem", "--system-include", "-cxx-isystem"})))
      addDirectories(SearchDirectory::System, *Value);
    else if ((Value = joinedValueOf({"-iquote"})))
      addDirectories(SearchDirectory::Quoted, *Value);
    else if ((Value = joinedValueOf({"-idirafter"})))
      addDirectories(SearchDirectory::After, *Value);
    else if ((Value = joinedValueOf({"-include", "--include", "--pre-include", "-imacros"})))
      addForcedIncludes(*Value);
    else
      return false;
    return true;
  }

  /// Options whose value is more options.
  bool readForwardingOption() {
    if (auto Value = valueOf({"-Xcompiler", "--compiler-options"})) {
      // nvcc hands the items to a shell, so both commas and blanks separate them.
      const std::vector<std::string> Words = split(join(splitList(*Value), " "));
      // On Windows the host compiler is cl, whose -MT takes no value.
      const bool ForMsvc = Windows || (!Words.empty() && StringRef(Words[0]).starts_with("/D"));
      putBack(ForMsvc ? translateMsvcOptions(Words) : Words);
    } else if ((Value = valueOf({"-optf", "--options-file"}))) {
      std::vector<std::string> Names = splitList(*Value);
      for (std::string &Name : Names)
        Name.insert(0, "@");
      putBack(Names);
    } else if (StringRef Rest = Word; Rest.consume_front("-Wp,")) {
      putBack(splitList(Rest));
    } else if (Word == "-Xclang" || Word == "-Xpreprocessor" || Word == "-Xarch_host") {
      // The next word is read as an option. Its own value is forwarded in the same way.
      if (Pending.size() >= 2 && Pending[1] == Word &&
          (Pending[0] == "-include" || Pending[0] == "-include-pch"))
        Pending.erase(Pending.begin() + 1);
    } else {
      return false;
    }
    return true;
  }

  bool readCudaOption() {
    std::vector<std::string> &Macros = Command.Flags.Macros;
    if (auto Value = valueOf({"-default-stream", "--default-stream", "-fgpu-default-stream"})) {
      constexpr const char *PerThread = "-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1";
      llvm::erase(Macros, PerThread);
      if (*Value == "per-thread")
        Macros.emplace_back(PerThread);
    } else if ((Value = valueOf({"-rdc", "--relocatable-device-code"}))) {
      if (*Value == "true")
        Macros.emplace_back("-D__CUDACC_RDC__");
    } else if ((Value = valueOf({"--optimize"}))) {
      applyDialectOption("-O" + *Value, Command.Flags);
    } else if (IsNvcc && Word == "-O" && !Pending.empty() && isDigit(Pending[0][0])) {
      applyDialectOption("-O" + take(), Command.Flags);
    } else if ((Value = valueOf({"--cuda-path"}))) {
      Command.Toolkit = locate(*Value);
    } else {
      return false;
    }
    return true;
  }

  void chooseLanguage(StringRef Name) {
    if (const std::optional<Language> Named = languageNamed(Name))
      Command.Flags.Lang = Named;
    if (Name == "hip")
      append_range(Command.Flags.Macros, HipMacros);
  }

  void readOption() {
    CompileFlags &Flags = Command.Flags;
    if (is_contained(OptionsWithIgnoredValue, Word)) {
      if (!Pending.empty())
        Pending.pop_front();
      return;
    }
    // nvcc's own takes a list of its warnings, where gcc's makes errors of all.
    if (IsNvcc && Word == "-Werror" && !Pending.empty() && isAlpha(Pending[0][0]) &&
        !isSourceName(Pending[0])) {
      if (is_contained(splitList(take()), "all-warnings"))
        Flags.Warnings.emplace_back("-Werror");
      return;
    }
    if (readSearchOption() || readForwardingOption() || readCudaOption())
      return;
    if (auto Value = joinedValueOf({"-D", "--define-macro"}))
      addMacros("-D", *Value);
    else if ((Value = joinedValueOf({"-U", "--undefine-macro"})))
      addMacros("-U", *Value);
    else if ((Value = valueOf({"-std", "--std"})))
      Flags.Standard = *Value;
    else if ((Value = joinedValueOf({"-x", "--x", "--language"})))
      chooseLanguage(*Value);
    else if ((Value = valueOf({"-o", "--output-file", "--output"})))
      Command.Output = locate(*Value);
    else if (Word == "--driver-mode=cl")
      readAsMsvc();
    else if (Word == "-c" || Word == "--compile")
      SawCompileOnly = true;
    else if (Word == "-cc1")
      Command.IsInternalStep = true;
    else if (isWarningOption(Word))
      Flags.Warnings.push_back(Word);
    else
      applyDialectOption(Word, Flags);
  }

  std::deque<std::string> Pending;
  std::string Directory;
  vfs::FileSystem &Files;
  WindowsPaths *Windows;
  std::string Word; ///< The one being read.
  CompileCommand Command;
  unsigned ResponseFiles = 0;
  bool IsNvcc = false;
  bool IsHipcc = false;
  bool IsMsvc = false;
  bool FollowsOption = false;
  bool SawCompileOnly = false;
};

} // namespace

void CompileFlags::append(const CompileFlags &Later) {
  if (Later.Lang)
    Lang = Later.Lang;
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  append_range(Macros, Later.Macros);
  append_range(Directories, Later.Directories);
  append_range(ForcedIncludes, Later.ForcedIncludes);
  append_range(Dialect, Later.Dialect);
  append_range(Warnings, Later.Warnings);
  OpenMP |= Later.OpenMP;
}

bool operator==(const CompileFlags &A, const CompileFlags &B) {
  const auto Members = [](const CompileFlags &F) {
    return std::tie(F.Lang, F.Standard, F.Macros, F.Directories, F.ForcedIncludes, F.Dialect,
                    F.OpenMP);
  };
  return Members(A) == Members(B);
}

std::vector<std::string> splitCommand(StringRef Command) {
  return tokenize(cl::TokenizeGNUCommandLine, Command);
}

std::vector<std::string> splitWindowsCommand(StringRef Command) {
  return tokenize(cl::TokenizeWindowsCommandLine, Command);
}

CompileCommand readCommand(ArrayRef<std::string> Words, StringRef Directory, vfs::FileSystem &Files,
                           WindowsPaths *Windows) {
  return CommandReader(Words, Directory, Files, Windows).read();
}

std::optional<Language> languageOfFile(StringRef Path) {
  if (!isSourceName(Path))
    return std::nullopt;
  if (Path.ends_with_insensitive(".cu") || Path.ends_with_insensitive(".hip"))
    return Language::Cuda;
  return Path.ends_with(".c") ? Language::C : Language::Cxx;
}

} // namespace memspace::project
