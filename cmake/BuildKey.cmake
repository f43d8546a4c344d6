# The key that ties an image of saved bytecode to the code that made it: a hash of the folders from
# which bytecode comes. It has a file to itself, so that a new key rebuilds nothing else.
#
# Included, this sets `build_key_source`. Run as a script, it writes that file to OUTPUT.
cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../src)
set(patterns base regexp syntax bytecode)
list(TRANSFORM patterns REPLACE "(.+)" "${sources}/\\1/*")

if(NOT CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE keyed_files CONFIGURE_DEPENDS ${patterns})
  set(build_key_source ${PROJECT_BINARY_DIR}/generated/build_key.cpp)
  add_custom_command(OUTPUT ${build_key_source} DEPENDS ${keyed_files} ${CMAKE_CURRENT_LIST_FILE}
                     COMMAND ${CMAKE_COMMAND} -DOUTPUT=${build_key_source}
                             -P ${CMAKE_CURRENT_LIST_FILE} VERBATIM)
  return()
endif()

file(GLOB_RECURSE keyed_files ${patterns})
foreach(file ${keyed_files})
  file(SHA256 ${file} hash)
  string(SHA256 key "${key}${hash}")
endforeach()
file(WRITE ${OUTPUT} "#include \"bytecode/image.h\"

std::string_view hunch::internal::bytecode::build_key() { return \"${key}\"; }
")
