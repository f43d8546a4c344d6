# Shortens builds with ccache, where it is installed, and precompiled headers.
if(HUNCH_QUICK_BUILD AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(HUNCH_CCACHE ccache)
  if(HUNCH_CCACHE)
    # Without these, ccache would pass over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros ${HUNCH_CCACHE})
    add_compile_options("$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>"
                        $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
  endif()
endif()

# Takes more headers after the target.
function(hunch_precompile target)
  if(HUNCH_QUICK_BUILD)
    # No full path, so that checkouts in different places can share a cache.
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    target_precompile_headers(${target} PRIVATE <standard_library.h> ${ARGN})
  endif()
endfunction()
