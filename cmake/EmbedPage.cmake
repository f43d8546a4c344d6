# A script that writes the definitions for src/inspect/page/assets.h. PAGE is the folder of the page's
# files, and VIEWER the folder of iongraph-web, or empty.
file(READ ${PAGE}/page.html markup)
set(style "")
foreach(name frame views)
  file(READ ${PAGE}/${name}.css part)
  string(APPEND style "${part}")
endforeach()
set(script "")
foreach(name data widgets source findings time code graph classes frame)
  file(READ ${PAGE}/${name}.js part)
  string(APPEND script "${part}")
endforeach()

set(viewer_style "")
set(viewer_script "")
if(VIEWER)
  file(READ ${VIEWER}/style.css viewer_style)
  # These modules import only one another, under their own names, so joining them is all the
  # bundling that they need.
  set(modules "")
  foreach(name utils tweak Graph)
    file(READ ${VIEWER}/${name}.js module)
    string(APPEND modules "\n${module}")
  endforeach()
  string(REGEX REPLACE "\n(import |//# sourceMappingURL)[^\n]*" "" modules "${modules}")
  string(REPLACE "\nexport " "\n" modules "${modules}")
  set(viewer_script "// iongraph-web, by Ben Visness, under the MIT licence.
window.IonGraph = (() => {
'use strict';${modules}
return Graph;
})();
")
endif()

set(definitions "")
foreach(name markup style script viewer_style viewer_script)
  string(APPEND definitions "const std::string_view ${name} = R\"hunch(${${name}})hunch\"sv;\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"inspect/page/assets.h\"
using namespace std::string_view_literals;
namespace hunch::internal::inspect::assets {
${definitions}}
")
