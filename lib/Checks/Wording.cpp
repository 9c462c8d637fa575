#include "Checks/Wording.h"

namespace memspace::checks {

using namespace engine;

std::string quoted(llvm::StringRef Text) { return ("'" + Text + "'").str(); }

llvm::StringRef nameOf(const ObjectInfo &Block) {
  if (!Block.Name.empty() || !Block.Allocated || !Block.Allocated->In->has(ir::Function::Typed))
    return Block.Name;
  // The library's overloads of the allocators take the typed pointer's address first.
  const Site &Own = Block.Allocated->user();
  if (Own.At->Op != ir::Opcode::Call || Own.In->Code->Calls[Own.At->Size].Arguments.empty())
    return "";
  llvm::StringRef Text = Own.In->string(Own.In->Code->Calls[Own.At->Size].Arguments.front().Text);
  return Text.consume_front("&") ? Text : "";
}

llvm::StringRef spelling(const Subject &Target) {
  return (Target.Text.empty() || Target.Text == "...") && Target.Info ? nameOf(*Target.Info)
                                                                      : Target.Text;
}

std::string named(const Subject &Target) {
  return spelling(Target).empty() ? "the pointer" : quoted(spelling(Target));
}

std::string memoryOf(const Subject &Target) {
  switch (Target.space()) {
  case Space::Host:
    if (Target.Block->has(Object::Registered))
      return "registered host memory";
    if (Target.Info->Storage == ObjectInfo::Stack)
      return "the host's stack";
    if (Target.Info->Storage == ObjectInfo::Literal)
      return "a string literal on the host";
    return Target.Info->Storage == ObjectInfo::Global ? "a global variable on the host"
                                                      : "pageable host memory";
  case Space::Pinned:
  case Space::Mapped:
    return Target.Block->has(Object::Mapped) ? "mapped host memory" : "page-locked host memory";
  case Space::Device:
    return Target.Info->IsDeviceVariable ? "a __device__ variable" : "device memory";
  case Space::Managed:
    return "managed memory";
  case Space::Array:
    return model::wordFor("array", Target.Info->Api);
  case Space::ClBuffer:
    return "an OpenCL buffer";
  case Space::ClMapping:
    return "an OpenCL mapping";
  case Space::ClShared:
    return "shared virtual memory";
  case Space::Unknown:
    break;
  }
  return "memory";
}

std::string releaseName(llvm::StringRef Callee) {
  Callee.consume_front("std::");
  Callee.consume_front("operator ");
  return Callee.str();
}

static model::Api runtimeOf(const ObjectInfo &Block) {
  return Block.Allocated ? Block.Allocated->In->Home->Runtime : model::Api::Runtime;
}

std::string matchingRelease(const ObjectInfo &Block, model::Api Faulty) {
  for (const model::Api Tried : {Faulty, Block.Api, runtimeOf(Block)})
    if (const model::Family *Known = model::findFamily(Block.Family, Tried))
      return Known->Release.str();
  return Block.Family.str();
}

std::string apiWord(llvm::StringRef Key, const Event &At) {
  return model::wordFor(Key, At.Where.user().In->Home->Runtime);
}

std::string sourceOf(const Subject &Target) {
  if (!Target.Info || Target.Info->Allocator.empty())
    return memoryOf(Target);
  return memoryOf(Target) + " from " + releaseName(Target.Info->Allocator);
}

std::string origin(const ObjectInfo &Block) {
  std::string What = nameOf(Block).empty() ? "the memory" : quoted(nameOf(Block));
  if (Block.Family == ContainerFamily)
    return "the memory belongs to " + Block.Allocator.str() + ", and is allocated here";
  return What +
         (Block.Initial->Kind == Space::ClMapping ? " is mapped here by "
                                                  : " is allocated here by ") +
         releaseName(Block.Allocator);
}

std::string agentOf(const Access &Use) {
  if (Use.Agent == Access::Kernel)
    return Use.Callee.empty() ? "the kernel" : "kernel " + quoted(Use.Callee);
  return Use.Callee.empty() ? "host code" : Use.Callee.str();
}

static llvm::StringRef verbOf(const Access &Use) {
  if (Use.IsGuess || Use.Reads == Use.Writes)
    return "uses";
  return Use.Writes ? "writes" : "reads";
}

std::string actionOf(const Access &Use) { return agentOf(Use) + " " + verbOf(Use).str() + " "; }

std::string routeOf(const Access &Use) {
  return (Use.IsNested && !Use.Target.Text.empty() ? " through a pointer in " : " through ") +
         named(Use.Target);
}

} // namespace memspace::checks
