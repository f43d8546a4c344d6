# Loading shared libraries takes longer than running a small script does (1.9 ms against 0.8).
#
# The archives come first on the command line, so the shared libraries that follow them are left
# with nothing to provide, and are dropped. GMP stays shared, for its licence.
function(hunch_link_statically target)
  set(archives "")
  foreach(name icui18n icuuc icudata double-conversion uv)
    find_library(HUNCH_ARCHIVE_${name} NAMES lib${name}.a lib${name}_a.a)
    if(NOT HUNCH_ARCHIVE_${name})
      return()
    endif()
    list(APPEND archives ${HUNCH_ARCHIVE_${name}})
  endforeach()
  # Addons may call any of libuv.
  list(POP_BACK archives uv)
  list(APPEND archives $<LINK_LIBRARY:WHOLE_ARCHIVE,${uv}>)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/static_fmt.cpp
                 ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/late_cctz.cpp)
  target_link_libraries(${target} PRIVATE ${archives})
  target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
                      LINKER:--as-needed,--gc-sections)
  # A table of relocations that is a fiftieth of the size. It needs glibc 2.36 and binutils 2.38.
  include(CheckLinkerFlag)
  check_linker_flag(CXX LINKER:--fatal-warnings,-z,pack-relative-relocs HUNCH_PACKS_RELOCATIONS)
  if(HUNCH_PACKS_RELOCATIONS)
    target_link_options(${target} PRIVATE LINKER:-z,pack-relative-relocs)
  endif()
endfunction()
