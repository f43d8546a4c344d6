cmake_minimum_required(VERSION 3.25)
project(hunch VERSION 0.2.0 DESCRIPTION "An embeddable JavaScript engine" LANGUAGES CXX)

option(HUNCH_BUILD_SHELL "Build the hunch command" ${PROJECT_IS_TOP_LEVEL})
option(HUNCH_BUILD_PROFILER "Put hunch::Profiler in the library" ${PROJECT_IS_TOP_LEVEL})
option(HUNCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HUNCH_INSTALL "Install and package it" ${PROJECT_IS_TOP_LEVEL})
option(HUNCH_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
option(HUNCH_QUICK_BUILD "Use precompiled headers, and ccache if it is found" OFF)
option(HUNCH_STATIC_SHELL "Link libraries into the command, which then starts faster" OFF)
option(HUNCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(HUNCH_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(HUNCH_FUZZ "Build the libFuzzer targets, which need clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS ON) # computed gotos and statement expressions
set(CMAKE_UNITY_BUILD OFF) # files have private names in common
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

find_package(ICU REQUIRED COMPONENTS uc i18n data)
find_package(double-conversion REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)
find_path(HUNCH_XXHASH_HEADERS xxhash.h REQUIRED)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-invalid-offsetof
                    -Wno-missing-field-initializers $<$<BOOL:${HUNCH_WARNINGS_AS_ERRORS}>:-Werror>)
# Clang blames the caller of `std::stable_sort` for what libstdc++ 12 uses inside it.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)

include(cmake/OwnFlags.cmake)

# GCC would copy short runs with `rep movs`, which takes several times as long as a call to memcpy.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-mstringop-strategy=libcall)
endif()

if(HUNCH_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # This check reads the bytes before a callee, which generated code does not have.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  add_compile_definitions(HUNCH_SANITIZE)
  add_link_options(-fsanitize=address,undefined)
endif()

if(HUNCH_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

include(cmake/QuickBuild.cmake)
include(cmake/StaticShell.cmake)
include(cmake/TimeZones.cmake)
include(cmake/Processor.cmake)

function(hunch_sources variable)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/${other_processor}/[^/]*$")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

hunch_sources(engine_sources src/platform src/base src/assembler src/regexp src/syntax src/bytecode
              src/heap src/runtime src/feedback src/interpreter src/builtins src/jit)
include(cmake/BuiltinScripts.cmake)
include(cmake/BuildKey.cmake)
add_library(hunch_engine OBJECT ${engine_sources} ${builtin_script_headers} ${build_key_source})
target_include_directories(hunch_engine PRIVATE ${builtin_script_folder})
target_include_directories(hunch_engine PUBLIC src include)
target_include_directories(hunch_engine SYSTEM PRIVATE ${assembler_headers} ${HUNCH_XXHASH_HEADERS})
# The collector reads cells through their headers, and script arithmetic must round at every step.
target_compile_options(hunch_engine PUBLIC -fno-strict-aliasing -ffp-contract=off
                       PRIVATE -fno-exceptions -fno-math-errno)
set(engine_dependencies ICU::i18n ICU::uc ICU::data double-conversion::double-conversion fmt::fmt
                        PkgConfig::GMP hunch::cctz ${assembler_library})
target_link_libraries(hunch_engine PUBLIC ${engine_dependencies})
hunch_precompile(hunch_engine)
# At -O2, GCC vectorizes few loops.
hunch_sources(vector_sources src/base/vector)
set_source_files_properties(${vector_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

if(HUNCH_FUZZ)
  # Only what reads the input guides the fuzzers.
  set(guides ${engine_sources})
  list(FILTER guides INCLUDE REGEX "/src/(regexp|syntax|bytecode|builtins/json|builtins/date)/")
  set(guiding_flags -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  set_source_files_properties(${guides} PROPERTIES COMPILE_FLAGS ${guiding_flags})
endif()

hunch_sources(api_sources src/api)
add_library(hunch STATIC ${api_sources} $<TARGET_OBJECTS:hunch_engine>)
target_include_directories(hunch PRIVATE src)
target_compile_definitions(hunch PRIVATE HUNCH_VERSION="${PROJECT_VERSION}")
target_compile_options(hunch PRIVATE -fno-strict-aliasing)
include(cmake/Web.cmake)

# The same objects, linked. The shell and the tests see the internals, so they use the archive.
add_library(hunch_shared SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:hunch>
            $<TARGET_OBJECTS:hunch_engine>)
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(hunch_shared PROPERTIES OUTPUT_NAME hunch VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      LINK_DEPENDS ${exports})
target_link_options(hunch_shared PRIVATE
                    LINKER:--version-script=${exports},-Bsymbolic-functions,--gc-sections)
foreach(target hunch hunch_shared)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_link_libraries(${target} PRIVATE ${engine_dependencies})
endforeach()
include(cmake/NodeApi.cmake)
if(BUILD_SHARED_LIBS)
  add_library(hunch::hunch ALIAS hunch_shared)
else()
  add_library(hunch::hunch ALIAS hunch)
endif()

if(HUNCH_BUILD_PROFILER OR HUNCH_BUILD_SHELL)
  include(cmake/Inspect.cmake)
else()
  set_source_files_properties(src/api/profiler.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()

if(HUNCH_BUILD_SHELL)
  include(cmake/Shell.cmake)
endif()

if(HUNCH_INSTALL)
  include(cmake/Package.cmake)
endif()

if(HUNCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
