memspace_add_part(
  Frontend
  SOURCES Addresses.cpp Bodies.cpp CallableModels.cpp Calls.cpp ContainerModels.cpp Emitter.cpp
          Exceptions.cpp ExitList.cpp MapModel.cpp StringModel.cpp ThrustModels.cpp
          Library.cpp Lowering.cpp ModelBody.cpp ModuleBuilder.cpp Objects.cpp Recovery.cpp
          SharedPointerModel.cpp Spelling.cpp Statements.cpp Types.cpp Values.cpp
  USES IR Clang)
# Clang's headers are most of what each of these files costs to compile.
set_target_properties(memspaceFrontend PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
