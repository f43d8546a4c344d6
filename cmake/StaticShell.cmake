# Loading shared libraries takes longer than running a small script does (1.9 ms against 0.8).
#
# The archives come first on the command line, so the shared libraries that follow them are left
# with nothing to provide, and are dropped. GMP stays shared, for its licence.
if(HUNCH_STATIC_SHELL)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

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
  hunch_lay_out_for_start(${target})
endfunction()

# See start.ld.in. Some linkers cannot add to their own script, and go without.
function(hunch_lay_out_for_start target)
  set(list ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/start_functions.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
  file(STRINGS ${list} functions)
  list(TRANSFORM functions REPLACE ".+" "*(.text.\\0 .text.unlikely.\\0)")
  list(JOIN functions "\n    " start_functions)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/start.ld)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/start.ld.in ${script} @ONLY)
  check_linker_flag(CXX LINKER:-T,${script} HUNCH_TAKES_LINKER_SCRIPT)
  if(HUNCH_TAKES_LINKER_SCRIPT)
    target_link_options(${target} PRIVATE LINKER:-T,${script})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
  endif()
endfunction()
