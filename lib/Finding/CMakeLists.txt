memspace_add_part(Finding SOURCES Catalog.cpp Decoding.cpp Files.cpp Fingerprint.cpp
                                  SourceFiles.cpp Spelling.cpp)
