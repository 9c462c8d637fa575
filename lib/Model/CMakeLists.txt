memspace_add_part(Model
  SOURCES Algorithms.cpp ApiTable.cpp DriverRows.cpp EffectParser.cpp EffectPrinter.cpp
          Fallback.cpp HostRows.cpp LibraryRows.cpp LibraryRules.cpp OpenCLRows.cpp RuntimeRows.cpp)
