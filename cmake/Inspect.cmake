# The tools that observe a runtime. They see the engine's internals, and only the shell links them.
find_package(nlohmann_json 3.11 REQUIRED)
find_path(HUNCH_ZYDIS_HEADERS Zydis/Zydis.h REQUIRED) # the library is loaded on first use

hunch_sources(inspect_sources src/inspect)
add_library(hunch_inspect STATIC ${inspect_sources})
target_include_directories(hunch_inspect PUBLIC src)
target_include_directories(hunch_inspect SYSTEM PRIVATE ${HUNCH_ZYDIS_HEADERS})
target_compile_options(hunch_inspect PUBLIC -fno-strict-aliasing)
target_link_libraries(hunch_inspect PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
hunch_precompile(hunch_inspect)
