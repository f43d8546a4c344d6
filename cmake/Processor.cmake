# Chooses between the folders named x64 and arm64, and finds the library that encodes instructions.
# Any other processor builds the first, and only interprets.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)")
  set(other_processor x64)
  pkg_check_modules(VIXL REQUIRED IMPORTED_TARGET vixl)
  set(assembler_headers ${VIXL_INCLUDE_DIRS})
  set(assembler_library PkgConfig::VIXL)
  set(assembler_link_flags " -lvixl")
  # GCC would fuse multiplications with additions, which rounds once where scripts round twice. Its
  # notes on changes of the calling convention concern libraries older than any that this links to.
  add_compile_options(-ffp-contract=off -Wno-psabi)
else()
  set(other_processor arm64)
  find_path(HUNCH_XBYAK_HEADERS xbyak/xbyak.h REQUIRED)
  set(assembler_headers ${HUNCH_XBYAK_HEADERS})
endif()
