find_package(GTest REQUIRED)

# Each folder of unit/ is one program: unit/syntax builds syntax_tests.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit
     unit/*)
set(engine $<TARGET_FILE:hunch_shell>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # An emulator is slow, and stands between a test and the system: its limits, threads and child
  # processes. So only the tests that concern the processor run there.
  set(folders assembler backend regexp)
  set(engine ${PROJECT_BINARY_DIR}/emulated-hunch)
endif()
foreach(folder ${folders})
  hunch_sources(sources unit/${folder})
  if(HUNCH_SANITIZE AND folder MATCHES "^(api|limits|node_api|random_host)$")
    list(APPEND sources sanitizer_options.cpp)
  endif()
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${folder}_tests PRIVATE -fno-strict-aliasing)
  target_link_libraries(${folder}_tests PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,hunch>
                        ${engine_dependencies} GTest::gtest_main)
  add_test(NAME unit/${folder} COMMAND ${folder}_tests --gtest_brief=1)
endforeach()

if(HUNCH_BUILD_SHELL)
  find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
  foreach(mode off on eager stress-gc stress-slices stress-deopt stress-types)
    add_test(NAME scripts/${mode}
             COMMAND ${Python3_EXECUTABLE} tests/run-scripts --mode ${mode} --jobs 1
                     --engine "'${engine}'"
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
  # The builds with the verifiers take other programs. Either range goes through all the modes.
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    set(programs --count 100 --timeout 900)
  elseif(CMAKE_BUILD_TYPE STREQUAL Release)
    set(programs --count 600)
  else()
    set(programs --first 600 --count 220 --timeout 600)
  endif()
  add_test(NAME differential
           COMMAND ${Python3_EXECUTABLE} tests/differential/run ${programs}
                   --engine "'${engine}'"
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME ir COMMAND ${Python3_EXECUTABLE} tests/ir/run --engine ${engine}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    include(emulated.cmake)
    return()
  endif()

  if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT HUNCH_SANITIZE)
    foreach(jit on eager)
      add_test(NAME hot-loops/${jit}
               COMMAND hunch_shell --jit=${jit} --background-compile=off --memory-limit=32M
                       ${CMAKE_CURRENT_SOURCE_DIR}/limits/hot-loops.js)
      set_property(TEST hot-loops/${jit} PROPERTY PASS_REGULAR_EXPRESSION
                                                  "^1500000\n60000\n2400780\n$")
    endforeach()
    add_test(NAME memory-sweep-large
             COMMAND ${Python3_EXECUTABLE} tests/limits/sweep --only dictionary --limits 93
                     --engine $<TARGET_FILE:hunch_shell>
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    add_test(NAME memory-sweep COMMAND ${Python3_EXECUTABLE} tests/limits/sweep --engine
                                       $<TARGET_FILE:hunch_shell>
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  # A script that the linker refuses is left out without a word.
  if(HUNCH_STATIC_SHELL)
    add_test(NAME start-layout COMMAND ${CMAKE_READELF} -SW $<TARGET_FILE:hunch_shell>)
    set_property(TEST start-layout PROPERTY PASS_REGULAR_EXPRESSION
                 "text.start.*late_initializers +INIT_ARRAY +[0-9a-f]+ [0-9a-f]+ 0*10 ")
  endif()
  add_test(NAME sizes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits/sizes $<TARGET_FILE:hunch_shell>)
  add_test(NAME cli COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s tests/cli
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST cli PROPERTY ENVIRONMENT HUNCH=$<TARGET_FILE:hunch_shell>
                                             HUNCH_SANITIZE=${HUNCH_SANITIZE})

  add_library(test_addon MODULE node_api/addon.cpp)
  target_include_directories(test_addon SYSTEM PRIVATE ${node_api_package}/include)
  add_test(NAME addons COMMAND ${Python3_EXECUTABLE} -B -m unittest discover -s tests/node_api
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_property(TEST addons PROPERTY ENVIRONMENT HUNCH=$<TARGET_FILE:hunch_shell>
                                                ADDON=$<TARGET_FILE:test_addon> PYTHONPATH=tests/cli)
endif()

add_executable(soak soak/soak.cpp)
target_link_libraries(soak PRIVATE hunch)
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT HUNCH_SANITIZE)
  add_test(NAME soak COMMAND soak ${CMAKE_CURRENT_SOURCE_DIR}/soak/scripts.js 2400)
endif()

foreach(name stopping frames requests)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/${name}/${name}.cpp)
  target_link_libraries(${name}_bench PRIVATE hunch)
endforeach()

if(HUNCH_FUZZ)
  find_package(nlohmann_json 3.11 REQUIRED)
  foreach(target javascript image regexp json date source_map url locale)
    add_executable(fuzz_${target} fuzz/${target}.cpp fuzz/entry.cpp)
    target_include_directories(fuzz_${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(fuzz_${target} PRIVATE hunch ${engine_dependencies})
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz/${target} COMMAND ./fuzz/run --build ${PROJECT_BINARY_DIR} ${target}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endforeach()
  target_link_libraries(fuzz_json PRIVATE nlohmann_json::nlohmann_json)
endif()
