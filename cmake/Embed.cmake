# A script: writes the JavaScript files below FOLDER and FETCHED into the C++ file OUTPUT, which
# defines `library_sources` for the folder of src that LAYER names.
if(NOT LAYER)
  set(LAYER host)
endif()
set(rows "")
foreach(folder ${FOLDER} ${FETCHED})
  file(GLOB_RECURSE files RELATIVE ${folder} ${folder}/*.js)
  foreach(file ${files})
    file(READ ${folder}/${file} text)
    string(REGEX REPLACE "\\.js$" "" name ${file})
    string(APPEND rows "      {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "#include \"${LAYER}/library.h\"

std::span<const hunch::${LAYER}::LibrarySource> hunch::${LAYER}::library_sources() {
  using namespace std::string_view_literals;
  static constexpr LibrarySource sources[] = {
${rows}  };
  return sources;
}
")
