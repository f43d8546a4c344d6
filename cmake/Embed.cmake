# A script: writes the JavaScript files below FOLDER into the C++ file OUTPUT, which defines
# `library_sources` for the folder of src that LAYER names.
if(NOT LAYER)
  set(LAYER host)
endif()
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.js)
set(rows "")
foreach(file ${files})
  file(READ ${FOLDER}/${file} text)
  string(REGEX REPLACE "\\.js$" "" name ${file})
  string(APPEND rows "      {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"${LAYER}/library.h\"

std::span<const hunch::${LAYER}::LibrarySource> hunch::${LAYER}::library_sources() {
  using namespace std::string_view_literals;
  static constexpr LibrarySource sources[] = {
${rows}  };
  return sources;
}
")
