# A project of its own, which uses the installed package:
#
#   cmake -S examples/embedding -B build/examples -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.25)
project(hunch_examples LANGUAGES CXX)

find_package(hunch 0.2 REQUIRED)

foreach(name five_lines tour rules_engine game_loop server no_exceptions)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE hunch::hunch)
endforeach()
target_compile_options(no_exceptions PRIVATE -fno-exceptions -fno-rtti)

find_package(SQLite3)
if(SQLite3_FOUND)
  add_executable(sqlite_functions sqlite_functions.cpp)
  target_link_libraries(sqlite_functions PRIVATE hunch::hunch SQLite::SQLite3)
endif()

add_library(plugin MODULE plugin.cpp)
target_link_libraries(plugin PRIVATE hunch::hunch)
add_executable(plugin_host plugin_host.cpp)
target_link_libraries(plugin_host PRIVATE ${CMAKE_DL_LIBS})
