// The words in which effects are written, shared by the parser and the printer.

#ifndef MEMSPACE_MODEL_VOCABULARY_H
#define MEMSPACE_MODEL_VOCABULARY_H

#include "Model/Effect.h"
#include "llvm/ADT/StringRef.h"

namespace memspace::model {

template <typename T>
struct Word {
  llvm::StringLiteral Text;
  T Meaning;
};

struct VerbSyntax {
  llvm::StringLiteral Text;
  Verb Meaning;
  /// Keys, separated by spaces. `a|b` asks for at least one of the two.
  llvm::StringLiteral Required;
  llvm::StringLiteral Optional;
};

inline constexpr VerbSyntax VerbWords[] = {
    {"allocate", Verb::Allocate, "to space family",
     "bytes count flags stream zeroed pointer pitch pool"},
    {"lend", Verb::Lend, "to space family", ""},
    {"grant", Verb::Grant, "pointer device-if count", ""},
    {"create-pool", Verb::CreatePool, "to flags value", ""},
    {"release", Verb::Release, "pointer family", "stream"},
    {"retain", Verb::Retain, "pointer", ""},
    {"copy", Verb::Copy, "to|from",
     "to-side from-side bytes count kind value stream blocking event optional"},
    {"fill", Verb::Fill, "pointer side", "value bytes count stream blocking"},
    {"access", Verb::Access, "pointer side mode", "bytes count stream device-if end optional"},
    {"escape", Verb::Escape, "pointer", "contents borrowed"},
    {"output", Verb::Output, "pointer", ""},
    {"alias", Verb::Alias, "to pointer", ""},
    {"inspect", Verb::Inspect, "pointer", ""},
    {"register", Verb::Register, "pointer bytes flags", ""},
    {"unregister", Verb::Unregister, "pointer", ""},
    {"device-address", Verb::DeviceAddress, "to pointer", ""},
    {"symbol-address", Verb::SymbolAddress, "to pointer", ""},
    {"launch", Verb::Launch, "function pointer|from", "stream"},
    {"create-stream", Verb::CreateStream, "to", "flags"},
    {"create-event", Verb::CreateEvent, "to", ""},
    {"record", Verb::Record, "event stream", ""},
    {"stream-wait", Verb::StreamWait, "stream event", "count"},
    {"wait", Verb::Wait, "", "stream event count one-device unless-pooled"},
    {"run-graph", Verb::RunGraph, "", ""},
    {"query", Verb::Query, "stream|event", ""},
    {"capture", Verb::Capture, "stream", ""},
    {"end-capture", Verb::EndCapture, "stream", ""},
    {"callback", Verb::Callback, "function pointer stream", ""},
    {"thread", Verb::Thread, "function pointer", ""},
    {"set-device", Verb::SetDevice, "", "value"},
    {"get-device", Verb::GetDevice, "to", ""},
    {"get-attribute", Verb::GetAttribute, "to value", ""},
    {"device-handle", Verb::DeviceHandle, "to value", ""},
    {"enable-peer", Verb::EnablePeer, "", ""},
    {"reset-device", Verb::ResetDevice, "", ""},
    {"create-context", Verb::CreateContext, "to", "value"},
    {"primary-context", Verb::PrimaryContext, "to value", ""},
    {"set-context", Verb::SetContext, "value", ""},
    {"push-context", Verb::PushContext, "value", ""},
    {"pop-context", Verb::PopContext, "", "to"},
    {"get-context", Verb::GetContext, "to", ""},
    {"destroy-context", Verb::DestroyContext, "value", ""},
    {"need-context", Verb::NeedContext, "", ""},
    {"make-context", Verb::MakeContext, "", ""},
    {"cl-create-queue", Verb::ClCreateQueue, "to", "flags pointer"},
    {"cl-create-program", Verb::ClCreateProgram, "to pointer", ""},
    {"cl-create-kernel", Verb::ClCreateKernel, "to from pointer", ""},
    {"cl-set-argument", Verb::ClSetArgument, "function value pointer", ""},
    {"cl-launch", Verb::ClLaunch, "function stream", "event"},
    {"cl-map", Verb::ClMap, "to from flags stream blocking", "value bytes event"},
    {"cl-unmap", Verb::ClUnmap, "from pointer stream", ""},
    {"cl-map-shared", Verb::ClMapShared, "pointer flags stream blocking", ""},
    {"cl-unmap-shared", Verb::ClUnmapShared, "pointer stream", ""},
};

inline constexpr Word<Space> SpaceWords[] = {
    {"unknown", Space::Unknown},      {"host", Space::Host},
    {"pinned", Space::Pinned},        {"mapped", Space::Mapped},
    {"device", Space::Device},        {"managed", Space::Managed},
    {"array", Space::Array},          {"cl-buffer", Space::ClBuffer},
    {"cl-mapping", Space::ClMapping}, {"cl-shared", Space::ClShared},
};

inline constexpr Word<Side> SideWords[] = {
    {"any", Side::Any},       {"cpu", Side::Cpu},   {"host", Side::Host},
    {"device", Side::Device}, {"kind", Side::Kind}, {"symbol", Side::Symbol},
    {"tagged", Side::Tagged},
};

inline constexpr Word<Mode> ModeWords[] = {
    {"read", Mode::Read}, {"write", Mode::Write}, {"read-write", Mode::ReadWrite}};

inline constexpr Word<Slot Effect::*> SlotKeys[] = {
    {"to", &Effect::To},
    {"from", &Effect::From},
    {"function", &Effect::Function},
    {"pointer", &Effect::Pointer},
    {"bytes", &Effect::Bytes},
    {"count", &Effect::Count},
    {"flags", &Effect::Flags},
    {"kind", &Effect::Kind},
    {"value", &Effect::Value},
    {"stream", &Effect::Stream},
    {"event", &Effect::Event},
    {"blocking", &Effect::Blocking},
    {"device-if", &Effect::DeviceIf},
    {"pitch", &Effect::Pitch},
    {"pool", &Effect::Pool},
    {"unless-pooled", &Effect::UnlessPooled},
    {"end", &Effect::End},
};

inline constexpr Word<Side Effect::*> SideKeys[] = {
    {"side", &Effect::Side}, {"to-side", &Effect::ToSide}, {"from-side", &Effect::FromSide}};

/// Keys that take no value.
inline constexpr Word<bool Effect::*> SwitchKeys[] = {{"zeroed", &Effect::Zeroed},
                                                      {"optional", &Effect::Optional},
                                                      {"contents", &Effect::Contents},
                                                      {"borrowed", &Effect::Borrowed},
                                                      {"one-device", &Effect::OneDevice}};

} // namespace memspace::model

#endif // MEMSPACE_MODEL_VOCABULARY_H
