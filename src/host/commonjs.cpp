// The half of the module system that serves `require`.
#include <algorithm>

#include "host/files.h"
#include "host/module_system.h"
#include "host/paths.h"

namespace hunch::host {

void ModuleSystem::install_commonjs_globals(const std::string& name) {
  std::string path = resolve_path(".", name);
  Value module = create_module(path, Value());
  Value global = context_.global();
  global.set_lazily("module", [module] { return module; });
  global.set_lazily("exports", [module] { return module.get("exports"); });
  global.set_lazily("require", [module] { return module.get("require"); });
}

std::optional<Value> ModuleSystem::compile(const std::string& text, const std::string& path,
                                           Format format) {
  if (format == Format::Module) return std::nullopt;
  constexpr std::string_view parameters[] = {"exports", "require", "module", "__filename",
                                             "__dirname"};
  try {
    return context_.compile_function(text, parameters, path);
  } catch (const Error& error) {
    if (format == Format::Either && error.has_module_syntax()) return std::nullopt;
    throw;
  }
}

Value ModuleSystem::create_module(const std::string& path, const Value& parent) {
  Value module = context_.make_object();
  module.set("id", path);
  module.set("path", folder_of(path));
  module.set("exports", context_.make_object());
  module.set("filename", path);
  module.set("loaded", false);
  module.set_lazily("parent", [parent] { return parent; });
  module.set_lazily("require", [this, path, module] { return create_require(path, module); });
  return module;
}

void ModuleSystem::run_commonjs(const Value& module, const Value& body, const std::string& path) {
  Value exports = module.get("exports");
  const Value arguments[] = {exports, module.get("require"), module, context_.make(path),
                             module.get("path")};
  cache().set(path, module);
  try {
    body.call(exports, arguments);
  } catch (const Error&) {
    cache().remove(path);
    throw;
  }
  module.set("loaded", true);
}

Value ModuleSystem::require_file(const std::string& path, const Value& parent, const Value& body) {
  if (Value known = cache().get(path); known.is_object()) return known.get("exports");
  Format format = resolver_.format_of(path);
  Value module = create_module(path, parent);
  std::optional<Value> code = body;
  if (format != Format::Json && body.is_undefined()) code = compile(read_file(path), path, format);
  if (format != Format::Json && code) {
    run_commonjs(module, *code, path);
  } else {
    module.set("exports", code ? parse_json_file(context_, path) : require_es_module(path));
    module.set("loaded", true);
    cache().set(path, module);
  }
  return module.get("exports");
}

Value ModuleSystem::require_es_module(const std::string& path) {
  std::string url = to_file_url(path);
  Value exports = context_.require_module(url);
  std::vector<std::string> names = exports.keys();
  auto has = [&](std::string_view name) { return std::ranges::count(names, name) != 0; };
  if (has("module.exports")) return exports.get("module.exports");
  if (!has("default") || has("__esModule")) return exports;

  // Code that was transpiled to CommonJS takes `default` for the default export only beside this.
  std::string name = "require:" + url;
  generated_[name] = "export * from \"" + url + "\"; export { default } from \"" + url +
                     "\"; export const __esModule = true;";
  return context_.require_module(name);
}

Value ModuleSystem::create_require(const std::string& path, const Value& module) {
  auto resolve = [this, path](const std::string& specifier) {
    if (specifier.starts_with("hunch:")) return specifier;
    return resolver_.resolve(specifier, path, Requester::Require);
  };
  Value require = context_.make(
      [this, resolve, module](const std::string& specifier) {
        std::string name = resolve(specifier);
        if (name.starts_with("hunch:")) return context_.require_module(name);
        return name.starts_with("node:") ? library_.require(name.substr(5))
                                         : require_file(name, module);
      },
      "require");
  require.set("resolve", [resolve](const std::string& specifier) {
    std::string name = resolve(specifier);
    return name.starts_with("node:") ? specifier : name;
  });
  require.set("main", main_module_);
  require.set("cache", cache());
  return require;
}

const Value& ModuleSystem::cache() {
  if (cache_.is_undefined()) cache_ = context_.make_object();
  return cache_;
}

}  // namespace hunch::host
