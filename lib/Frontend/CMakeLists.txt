memspace_add_part(
  Frontend
  SOURCES Addresses.cpp Adoption.cpp AtomicModel.cpp Bodies.cpp Calls.cpp DynamicTypes.cpp
          Emitter.cpp Exceptions.cpp ExitList.cpp FunctionModel.cpp Heap.cpp IteratorModel.cpp
          Library.cpp LibraryCalls.cpp Lowering.cpp MapModel.cpp ModelBody.cpp ModuleBuilder.cpp
          Objects.cpp Recovery.cpp SequenceModel.cpp SharedPointerModel.cpp Spelling.cpp
          Statements.cpp StringModel.cpp ThreadModels.cpp ThrustModels.cpp Types.cpp Unwinding.cpp
          Values.cpp
  USES IR Clang)
# Clang's headers are most of what each of these files costs to compile.
set_target_properties(memspaceFrontend PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
