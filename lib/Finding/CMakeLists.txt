memspace_add_part(Finding SOURCES Files.cpp Fingerprint.cpp SourceFiles.cpp Spelling.cpp)
