// Loads the library's modules, and defines the globals that they export.
#include "web/library.h"

#include <algorithm>

#include "api/api_state.h"
#include "hunch/web.hpp"
#include "runtime/language/scripts.h"
#include "syntax/source.h"
#include "web/native.h"

namespace hunch::internal::web {
namespace {

constexpr std::string_view prefix = "web/";

Object* create_native(Runtime& runtime) {
  Object* native = Object::create(runtime, nullptr);
  Symbol* key = Symbol::create(runtime, nullptr, Symbol::Private);
  ValueArray* names = ValueArray::create(runtime, 1 << 8 * sizeof(CellKind));
  for (auto table : {byte_primitives(), clone_primitives(), converter_primitives(),
                     text_primitives(), url_primitives(), value_primitives()}) {
    for (const Primitive& row : table) {
      native->define_directly(
          PropertyKey::from_ascii(runtime, row.name),
          NativeFunction::create(runtime, row.entry, row.name, 0, {key, names}));
    }
  }
  return native;
}

Result<Value> run_module(Runtime& runtime, Value require, const std::string& name) {
  if (name == "web/native") return create_native(runtime);
  std::span sources = hunch::web::library_sources();
  auto source = std::ranges::find_if(
      sources, [&](const auto& row) { return name == std::string(prefix).append(row.name); });
  if (source == sources.end()) return throw_type_error(runtime, "There is no module {}", name);

  constexpr std::u16string_view parameters[] = {u"module", u"require", u"native"};
  bool has_module_syntax = false;
  auto text = std::make_shared<const syntax::Source>("node:" + name, source->text, nullptr);
  Value body = TRY(compile_function_body(runtime, text, parameters, has_module_syntax));
  Value native =
      TRY(call_function(runtime, require, {}, {String::from_utf8(runtime, "web/native")}));
  Object* module = Object::create(runtime, nullptr);
  TRY(call_function(runtime, body, {}, {module, require, native}));
  return module->get(runtime, PropertyKey::from_ascii(runtime, "exports"));
}

// A module is remembered only once it has run: it may have failed for lack of stack, and can then
// be tried again. So modules that need each other must do so from inside their functions.
Result<Value> require(Runtime& runtime, const Call& call) {
  Object* loaded = capture(call, 0).as_object();
  String* name = TRY(string_of(runtime, call[0]));
  PropertyKey key = PropertyKey::from_string(name);
  Value exports = TRY(loaded->get(runtime, key));
  if (!exports.is_undefined()) return exports;
  exports = TRY(run_module(runtime, call.callee, name->to_utf8()));
  TRY(loaded->create_data_property(runtime, key, exports));
  return exports;
}

}  // namespace
}  // namespace hunch::internal::web

namespace hunch::web {
namespace {

struct Global {
  const char* name;
  const char* module;
};
constexpr Global globals[] = {
    {"AbortController", "web/abort"},
    {"AbortSignal", "web/abort"},
    {"Blob", "web/blob"},
    {"CustomEvent", "web/events"},
    {"DOMException", "web/dom-exception"},
    {"Event", "web/events"},
    {"EventTarget", "web/events"},
    {"File", "web/blob"},
    {"TextDecoder", "web/encoding"},
    {"TextEncoder", "web/encoding"},
    {"URL", "web/url"},
    {"URLSearchParams", "web/search-params"},
    {"atob", "web/base64"},
    {"btoa", "web/base64"},
    {"crypto", "web/crypto"},
    {"structuredClone", "web/clone"},
};

}  // namespace

Value create_library(const Context& context) {
  internal::HostEntry entry(internal::ApiAccess::realm_of(context));
  internal::Object* loaded = internal::Object::create(entry.runtime, nullptr);
  return entry.wrap(internal::NativeFunction::create(entry.runtime, internal::web::require,
                                                     "require", 1, {loaded}));
}

void install_globals(const Value& library) {
  Value global = library.context().global();
  for (const Global& row : globals) {
    global.set_lazily(row.name, [library, &row] { return library(row.module).get(row.name); });
  }
}

}  // namespace hunch::web

void hunch::install_web_globals(const Context& context) {
  web::install_globals(web::create_library(context));
}
