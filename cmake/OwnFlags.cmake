# Undoes those flags of a parent project, or of CXXFLAGS, that would change the language which the
# engine is written in. Each option here comes later on the command line, and so wins.
add_compile_options(-fno-fast-math -fexceptions -frtti -fsigned-char -fthreadsafe-statics
                    $<$<CXX_COMPILER_ID:GNU>:-fno-single-precision-constant>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-mfpmath=sse)
endif()
# Else the shared library would flush denormals to zero in every program that loads it.
add_link_options(-fno-fast-math -fno-unsafe-math-optimizations)

# A parent's choice of warnings, with its -Werror, is for its own code.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT HUNCH_WARNINGS_AS_ERRORS)
  add_compile_options(-w)
endif()
