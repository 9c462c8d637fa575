# What scikit-build-core runs for the self-contained wheel. It compiles nothing: it takes the
# standalone command from the finished build in BUILD, and the licences from the folder LICENSES.

cmake_minimum_required(VERSION 3.22)
project(memspace-wheel NONE)

foreach(component common standalone)
  install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] --install [[${BUILD}]]
                                        --component ${component} --prefix \${CMAKE_INSTALL_PREFIX}
                                COMMAND_ERROR_IS_FATAL ANY)"
          COMPONENT ${component})
endforeach()
install(DIRECTORY ${LICENSES}/ DESTINATION share/doc/memspace/licenses COMPONENT standalone)
