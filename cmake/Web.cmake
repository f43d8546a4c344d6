# The web globals, which are part of the library.
hunch_sources(web_sources src/web)
set(web_library_folder ${PROJECT_SOURCE_DIR}/src/web/library)
file(GLOB_RECURSE web_library_files CONFIGURE_DEPENDS ${web_library_folder}/*.js)
add_custom_command(OUTPUT web_sources.cpp DEPENDS ${web_library_files} cmake/Embed.cmake
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${web_library_folder} -DLAYER=web
                           -DOUTPUT=web_sources.cpp -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
                   VERBATIM)
target_sources(hunch PRIVATE ${web_sources} web_sources.cpp)
# At -O2, GCC vectorizes none of their loops over bytes.
set_source_files_properties(src/web/bytes.cpp src/web/text.cpp PROPERTIES COMPILE_OPTIONS
                            $<$<CONFIG:Release>:-O3>)
