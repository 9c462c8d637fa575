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
memspace_add_subcommand(Tidy Audit)
memspace_add_subcommand(Compdb Audit)
memspace_add_subcommand(Explain)
memspace_add_subcommand(DumpIR Audit)

file(CONFIGURE OUTPUT Subcommands.inc CONTENT "${subcommands}")
