# A script: writes the JavaScript files below FOLDER into the C++ file OUTPUT.
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*.js)
set(rows "")
foreach(file ${files})
  file(READ ${FOLDER}/${file} text)
  string(REGEX REPLACE "\\.js$" "" name ${file})
  string(APPEND rows "      {\"${name}\", R\"embedded(${text})embedded\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"host/library.h\"

std::span<const hunch::host::LibrarySource> hunch::host::library_sources() {
  using namespace std::string_view_literals;
  static constexpr LibrarySource sources[] = {
${rows}  };
  return sources;
}
")
