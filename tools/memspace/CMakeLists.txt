add_executable(memspace main.cpp Subcommand.cpp)
target_include_directories(memspace PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(memspace PRIVATE memspaceReport)

# memspace_add_subcommand(<Name> [<Part>...]) builds <Name>.cpp and links the parts that it uses.
macro(memspace_add_subcommand name)
  target_sources(memspace PRIVATE ${name}.cpp)
  foreach(part ${ARGN})
    target_link_libraries(memspace PRIVATE memspace${part})
  endforeach()
  string(APPEND subcommands "MEMSPACE_SUBCOMMAND(${name})\n")
endmacro()

# In the order of `memspace --help`.
memspace_add_subcommand(Audit Project)
target_sources(memspace PRIVATE AuditRequest.cpp OpenFindings.cpp)
memspace_add_subcommand(Migrate Migrate)
memspace_add_subcommand(Tidy Project)
memspace_add_subcommand(Compdb Project)
memspace_add_subcommand(Explain)
memspace_add_subcommand(DumpIR Project)

file(CONFIGURE OUTPUT Subcommands.inc CONTENT "${subcommands}")
