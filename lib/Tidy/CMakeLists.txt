memspace_add_part(Tidy EXCEPT Plugin.cpp USES Checks Config Frontend Rewrite StandIns Workspace
                  Clang)

add_library(memspace-tidy MODULE Plugin.cpp)
target_link_libraries(memspace-tidy PRIVATE memspaceTidy memspace-clang ${CMAKE_DL_LIBS})
