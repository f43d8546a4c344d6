# CCTZ, which reads the system's zone files. Debian gives it no CMake package and no .pc file.
find_path(HUNCH_CCTZ_HEADERS cctz/time_zone.h REQUIRED)
find_library(HUNCH_CCTZ_LIBRARY cctz REQUIRED)
if(NOT TARGET hunch::cctz)
  add_library(hunch::cctz UNKNOWN IMPORTED GLOBAL)
  set_target_properties(hunch::cctz PROPERTIES IMPORTED_LOCATION ${HUNCH_CCTZ_LIBRARY}
                        INTERFACE_INCLUDE_DIRECTORIES ${HUNCH_CCTZ_HEADERS})
endif()
