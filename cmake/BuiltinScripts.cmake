# The built-ins that are written in JavaScript. Each file src/builtins/FOLDER/NAME.js becomes the
# header "builtins/FOLDER/NAME.js.h", which has the text of each of its functions as a constant of
# the same name in the namespace NAME_js. So a misspelt name does not compile.
#
# Included, this sets `builtin_script_headers`. Run as a script, it writes them below OUTPUT.
cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../src)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(builtin_script_folder ${PROJECT_BINARY_DIR}/generated)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${sources} ${sources}/builtins/*.js)
  foreach(script ${scripts})
    list(APPEND builtin_script_headers ${builtin_script_folder}/${script}.h)
    add_custom_command(OUTPUT ${builtin_script_folder}/${script}.h
                       DEPENDS ${sources}/${script} ${CMAKE_CURRENT_LIST_FILE}
                       COMMAND ${CMAKE_COMMAND} -DSCRIPTS=${script} -DOUTPUT=${builtin_script_folder}
                               -P ${CMAKE_CURRENT_LIST_FILE} VERBATIM)
  endforeach()
  return()
endif()

if(NOT SCRIPTS)
  file(GLOB_RECURSE SCRIPTS RELATIVE ${sources} ${sources}/builtins/*.js)
endif()
foreach(script ${SCRIPTS})
  file(READ ${sources}/${script} text)
  # The formatter starts no other line with these, and a comment is one in C++ too.
  string(REGEX REPLACE "\n(async function|function) ([A-Za-z]+)\\("
         "\ninline constexpr char \\2[] = R\"js(\\1 (" text "${text}")
  string(REPLACE "\n}\n" "\n})js\";\n" text "${text}")
  cmake_path(GET script STEM name)
  file(WRITE ${OUTPUT}/${script}.h
       "#pragma once\nnamespace hunch::internal::builtins::${name}_js {\n${text}}\n")
endforeach()
