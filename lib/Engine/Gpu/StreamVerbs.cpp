// Sends each verb of Model/StreamWords.def to the method that applies it.

#include "Engine/Gpu/ApiCall.h"

namespace memspace::engine {

using model::Verb;

void ApiCall::applyStreamVerb(const Effect &E, State &S) {
  switch (E.Action) {
  case Verb::RunGraph:
    return Machine.forgetForeignReleases(S);
  case Verb::Launch:
    return launch(E, S);
  case Verb::CreateStream:
  case Verb::CreateEvent:
  case Verb::Record:
  case Verb::StreamWait:
  case Verb::Wait:
  case Verb::Query:
  case Verb::Capture:
  case Verb::EndCapture:
  case Verb::Callback:
    return order(E, S);
  case Verb::SetDevice:
  case Verb::GetDevice:
  case Verb::GetAttribute:
  case Verb::DeviceHandle:
  case Verb::EnablePeer:
  case Verb::ResetDevice:
    return changeDevice(E, S);
  default:
    return changeContext(E, S);
  }
}

} // namespace memspace::engine
