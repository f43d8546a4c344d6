# The hunch command.
include(${CMAKE_CURRENT_LIST_DIR}/Npm.cmake)
find_package(CLI11 REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv>=1.44)
find_package(Boost 1.74 REQUIRED) # headers only
find_path(HUNCH_LIBEDIT_HEADERS histedit.h REQUIRED) # the library is loaded on first use
hunch_sources(shell_sources src/host src/cli)
set(library_folder ${PROJECT_SOURCE_DIR}/src/host/library)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_folder}/*.js)

# node:stream. See src/host/library/stream.js for the form that its files get here.
hunch_fetch_npm_package(streams readable-stream 4.7.0
                        0997e49cb71927b91714dad852147bacfe28bf8cd2f4e1b5a99959c3d0dde5fd)
if(NOT streams)
  message(FATAL_ERROR "The hunch command needs readable-stream, and npm is missing or failed")
endif()
set(fetched_folder ${CMAKE_CURRENT_BINARY_DIR}/fetched_library)
file(GLOB_RECURSE stream_files RELATIVE ${streams}/lib ${streams}/lib/*.js)
list(FILTER stream_files EXCLUDE REGEX "^_stream|^ours/(browser|index)|lazy_transform")
foreach(name ${stream_files})
  file(READ ${streams}/lib/${name} text)
  set(wrapped ${fetched_folder}/internal/readable-stream/${name})
  file(CONFIGURE OUTPUT ${wrapped} @ONLY
       CONTENT "module.exports = (function (module, exports, require, globalThis) { @text@\n});\n")
  list(APPEND library_files ${wrapped})
endforeach()

add_custom_command(OUTPUT library_sources.cpp DEPENDS ${library_files} cmake/Embed.cmake
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${library_folder} -DOUTPUT=library_sources.cpp
                           -DFETCHED=${fetched_folder}
                           -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
add_library(hunch_library_sources OBJECT library_sources.cpp)
target_include_directories(hunch_library_sources PRIVATE src include)

# The same modules as bytecode. A cross build that cannot run the compiler parses them on first use.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  file(CONFIGURE OUTPUT library_images.cpp CONTENT "#include \"host/image_cache.h\"
std::span<const hunch::host::LibraryImage> hunch::host::library_images() { return {}; }
")
else()
  add_executable(hunch_compile_library cmake/compile_library.cpp)
  target_include_directories(hunch_compile_library PRIVATE src)
  target_link_libraries(hunch_compile_library PRIVATE hunch_library_sources hunch fmt::fmt)
  add_custom_command(OUTPUT library_images.cpp DEPENDS hunch_compile_library
                     COMMAND hunch_compile_library library_images.cpp VERBATIM)
endif()

add_executable(hunch_shell ${shell_sources} $<TARGET_OBJECTS:hunch_library_sources>
               ${CMAKE_CURRENT_BINARY_DIR}/library_images.cpp)
set_target_properties(hunch_shell PROPERTIES OUTPUT_NAME hunch)
target_include_directories(hunch_shell PRIVATE src)
target_compile_options(hunch_shell PRIVATE -fno-strict-aliasing)
target_include_directories(hunch_shell SYSTEM PRIVATE ${Boost_INCLUDE_DIRS} ${HUNCH_LIBEDIT_HEADERS})
target_link_libraries(hunch_shell PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,hunch>)
if(HUNCH_STATIC_SHELL)
  hunch_link_statically(hunch_shell)
endif()
target_link_libraries(hunch_shell PRIVATE CLI11::CLI11 fmt::fmt PkgConfig::LIBUV)
set(addon_symbols ${CMAKE_CURRENT_LIST_DIR}/addon_symbols.list)
target_link_options(hunch_shell PRIVATE LINKER:--dynamic-list=${addon_symbols})
set_property(TARGET hunch_shell APPEND PROPERTY LINK_DEPENDS ${addon_symbols})
hunch_sources(addon_sources src/host/addons)
set_source_files_properties(${addon_sources} PROPERTIES COMPILE_OPTIONS -fno-strict-aliasing)
hunch_precompile(hunch_shell)
# Only their headers: the libraries are loaded on first use.
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
target_include_directories(hunch_shell SYSTEM PRIVATE ${OPENSSL_INCLUDE_DIR} ${ZLIB_INCLUDE_DIRS})
