memspace_add_part(IR SOURCES Printer.cpp Serialization.cpp Verifier.cpp)
