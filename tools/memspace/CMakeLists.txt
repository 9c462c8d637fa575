file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(memspace ${sources})
target_include_directories(memspace PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(memspace PRIVATE memspaceReport)

# memspace_add_subcommand(<Name> [<Part>...]) lists <Name>.cpp's command and links its parts.
macro(memspace_add_subcommand name)
  foreach(part ${ARGN})
    target_link_libraries(memspace PRIVATE memspace${part})
  endforeach()
  string(APPEND subcommands "MEMSPACE_SUBCOMMAND(${name})\n")
endmacro()

# In the order of `memspace --help`.
memspace_add_subcommand(Audit Audit)
memspace_add_subcommand(Why Audit)
memspace_add_subcommand(Migrate Migrate)
memspace_add_subcommand(Tidy Audit Tidy)
memspace_add_subcommand(Compdb Audit)
memspace_add_subcommand(Explain)
memspace_add_subcommand(DumpIR Audit)

file(CONFIGURE OUTPUT Subcommands.inc CONTENT "${subcommands}")

# For the plugins that `memspace tidy --load` names.
set_target_properties(memspace PROPERTIES ENABLE_EXPORTS ON)

file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})
set_property(SOURCE Installation.cpp PROPERTY COMPILE_DEFINITIONS
             MEMSPACE_INCLUDE_DIR="${to_include}" MEMSPACE_CMAKE_DIR="${to_data}/cmake/memspace")

# The same objects with LLVM and the C++ runtime linked in, for the wheel and its archive.
if(MEMSPACE_CAN_STAND_ALONE)
  add_executable(memspace-standalone EXCLUDE_FROM_ALL $<TARGET_OBJECTS:memspace>)
  add_dependencies(memspace-standalone memspace)
  set_target_properties(
    memspace-standalone PROPERTIES MEMSPACE_STANDALONE ON LINKER_LANGUAGE CXX OUTPUT_NAME memspace
                                   RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/standalone)
  get_target_property(parts memspace LINK_LIBRARIES)
  target_link_libraries(memspace-standalone PRIVATE ${parts})
  target_link_options(memspace-standalone PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--gc-sections,--as-needed,--strip-all)
endif()
