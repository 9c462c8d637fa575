// Sends each verb of Model/StreamWords.def to the method that applies it.

#include "Engine/Gpu/StreamCalls.h"

namespace memspace::engine {

using model::Verb;

void ApiCall::applyStreamVerb(const Effect &E, State &S) {
  switch (E.Action) {
  case Verb::Launch:
    return launch(E, S);
  case Verb::SetDevice:
  case Verb::GetDevice:
  case Verb::GetAttribute:
  case Verb::DeviceHandle:
  case Verb::EnablePeer:
  case Verb::ResetDevice:
    return changeDevice(E, S);
  case Verb::CreateContext:
  case Verb::PrimaryContext:
  case Verb::SetContext:
  case Verb::PushContext:
  case Verb::PopContext:
  case Verb::GetContext:
  case Verb::DestroyContext:
  case Verb::NeedContext:
  case Verb::MakeContext:
    return changeContext(E, S);
  default:
    return StreamCall(*this, E, S).apply();
  }
}

} // namespace memspace::engine
