memspace_add_part(Finding SOURCES Spelling.cpp)
