# The tools that observe a runtime. They see the engine's internals, and the library holds them.
include(${CMAKE_CURRENT_LIST_DIR}/Npm.cmake)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(HUNCH_ZLIB_HEADERS zlib.h REQUIRED) # the library is loaded on first use
if(other_processor STREQUAL arm64)
  find_path(HUNCH_ZYDIS_HEADERS Zydis/Zydis.h REQUIRED) # likewise
endif()

hunch_sources(inspect_sources src/inspect)
add_library(hunch_inspect OBJECT ${inspect_sources})
target_include_directories(hunch_inspect PUBLIC src include)
target_include_directories(hunch_inspect SYSTEM PRIVATE ${HUNCH_ZYDIS_HEADERS} ${HUNCH_ZLIB_HEADERS})
target_compile_options(hunch_inspect PUBLIC -fno-strict-aliasing)
target_link_libraries(hunch_inspect PRIVATE fmt::fmt nlohmann_json::nlohmann_json
                      ${assembler_library})
hunch_precompile(hunch_inspect)
if(HUNCH_FUZZ)
  set_source_files_properties(src/inspect/source_map.cpp PROPERTIES COMPILE_FLAGS ${guiding_flags})
endif()
foreach(target hunch hunch_shared)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:hunch_inspect>)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
endforeach()

# The graph viewer on the page of `hunch explain --html`. Without it, only that option is lost.
hunch_fetch_npm_package(viewer_folder iongraph-web 0.1.16
                        4d2c2876fb49189f296d3b1e2b2d3357639ffc058f3d5334c5d77de9c19dce64)
set(viewer_files "")
if(viewer_folder)
  set(viewer_files ${viewer_folder}/dist)
else()
  message(WARNING "npm is missing or could not fetch iongraph-web: `explain --html` will not work")
endif()

set(page ${PROJECT_SOURCE_DIR}/src/inspect/page/web)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT page_assets.cpp
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DVIEWER=${viewer_files}
                           -DOUTPUT=page_assets.cpp -P ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
                   DEPENDS ${page_files} ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
                   VERBATIM)
target_sources(hunch_inspect PRIVATE page_assets.cpp)
