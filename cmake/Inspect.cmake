# The tools that observe a runtime. They see the engine's internals, and only the shell links them.
include(${CMAKE_CURRENT_LIST_DIR}/Npm.cmake)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(HUNCH_ZYDIS_HEADERS Zydis/Zydis.h REQUIRED) # the library is loaded on first use

hunch_sources(inspect_sources src/inspect)
add_library(hunch_inspect STATIC ${inspect_sources})
target_include_directories(hunch_inspect PUBLIC src include)
target_include_directories(hunch_inspect SYSTEM PRIVATE ${HUNCH_ZYDIS_HEADERS})
target_compile_options(hunch_inspect PUBLIC -fno-strict-aliasing)
target_link_libraries(hunch_inspect PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
hunch_precompile(hunch_inspect)

# The graph viewer on the page of `hunch explain --html`. Without it, only that option is lost.
hunch_fetch_npm_package(viewer_folder iongraph-web 0.1.16
                        4d2c2876fb49189f296d3b1e2b2d3357639ffc058f3d5334c5d77de9c19dce64)
set(viewer_files "")
if(viewer_folder)
  set(viewer_files ${viewer_folder}/dist)
else()
  message(WARNING "npm is missing or could not fetch iongraph-web: `explain --html` will not work")
endif()

set(page ${PROJECT_SOURCE_DIR}/src/inspect/page/page)
add_custom_command(OUTPUT page_assets.cpp
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DVIEWER=${viewer_files}
                           -DOUTPUT=page_assets.cpp -P ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
                   DEPENDS ${page}.html ${page}.css ${page}.js
                           ${CMAKE_CURRENT_LIST_DIR}/EmbedPage.cmake
                   VERBATIM)
target_sources(hunch_inspect PRIVATE page_assets.cpp)
