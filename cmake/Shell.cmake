# The hunch command.
find_package(CLI11 REQUIRED)
pkg_check_modules(LIBUV REQUIRED IMPORTED_TARGET libuv)
find_package(Boost 1.74 REQUIRED) # headers only
find_path(HUNCH_LIBEDIT_HEADERS histedit.h REQUIRED) # the library is loaded on first use
hunch_sources(shell_sources src/host src/cli)
set(library_folder ${PROJECT_SOURCE_DIR}/src/host/library)
file(GLOB_RECURSE library_files CONFIGURE_DEPENDS ${library_folder}/*.js)
add_custom_command(OUTPUT library_sources.cpp DEPENDS ${library_files} cmake/Embed.cmake
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${library_folder} -DOUTPUT=library_sources.cpp
                           -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM)
add_executable(hunch_shell ${shell_sources} library_sources.cpp)
set_target_properties(hunch_shell PROPERTIES OUTPUT_NAME hunch)
target_include_directories(hunch_shell PRIVATE src)
target_include_directories(hunch_shell SYSTEM PRIVATE ${Boost_INCLUDE_DIRS} ${HUNCH_LIBEDIT_HEADERS})
target_link_libraries(hunch_shell PRIVATE hunch_inspect $<LINK_LIBRARY:WHOLE_ARCHIVE,hunch>)
if(HUNCH_STATIC_SHELL)
  hunch_link_statically(hunch_shell)
endif()
target_link_libraries(hunch_shell PRIVATE CLI11::CLI11 fmt::fmt PkgConfig::LIBUV)
hunch_precompile(hunch_shell)
