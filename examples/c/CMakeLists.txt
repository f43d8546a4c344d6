# A project in C alone, which uses the installed package:
#
#   cmake -S examples/c -B build/examples-c -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(hunch_c_examples LANGUAGES C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

find_package(hunch 0.2 REQUIRED)

add_executable(host host.c)
target_link_libraries(host PRIVATE hunch::hunch)

# An addon links against nothing: the program that loads it has the functions.
find_path(NODE_API_HEADERS node_api.h PATH_SUFFIXES hunch REQUIRED)
add_library(addon MODULE addon.c)
target_include_directories(addon PRIVATE ${NODE_API_HEADERS})
set_target_properties(addon PROPERTIES PREFIX "" SUFFIX .node)
