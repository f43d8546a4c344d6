#include "host/globals.h"

#include <uv.h>

#include "host/console.h"
#include "host/native_modules.h"
#include "web/library.h"

namespace hunch::host {
namespace {

// Globals that the library defines, each loaded when it is first read.
struct LibraryGlobal {
  const char* name;
  const char* module;
};
constexpr LibraryGlobal library_globals[] = {
    {"Buffer", "buffer"},
    {"clearImmediate", "internal/timers"},
    {"clearInterval", "internal/timers"},
    {"clearTimeout", "internal/timers"},
    {"setImmediate", "internal/timers"},
    {"setInterval", "internal/timers"},
    {"setTimeout", "internal/timers"},
};

std::vector<int> list_system_errors() {
#define HUNCH_ROW(name, message) UV_##name,
  return {UV_ERRNO_MAP(HUNCH_ROW)};
#undef HUNCH_ROW
}

}  // namespace

void install_library_globals(const Context& context, Library& library) {
  install_print(context);
  web::install_globals(library.web());
  Value global = context.global();
  global.set_lazily("console", [&library] { return library.console(); });
  for (const LibraryGlobal& row : library_globals) {
    global.set_lazily(row.name,
                      [&library, &row] { return library.require(row.module).get(row.name); });
  }
}

void add_module_primitives(const Value& native, Library& library, Runtime& runtime) {
  Context context = native.context();
  native.set_lazily("crypto", [context] { return create_crypto_primitives(context); });
  native.set_lazily("zlib", [context] { return create_zlib_primitives(context); });
  native.set_lazily("vm", [context, &runtime] { return create_vm_primitives(context, runtime); });
  native.set("systemErrors", list_system_errors);
  native.set_lazily("console", [&library] { return library.console(); });
}

}  // namespace hunch::host
