// The half of the module system that serves `import`.
#include "host/module_system.h"

#include "host/errors.h"
#include "host/files.h"
#include "host/paths.h"

namespace hunch::host {

Value ModuleSystem::run_file(const std::string& path, bool forces_module) {
  std::string found = resolver_.find_program(resolve_path(".", path));
  std::string text = read_file(found.empty() ? path : found);
  // The resolver drops "link/.." from a path, where the system follows the link.
  if (found.empty()) found = resolve_path(".", real_path(path));
  Format format = forces_module ? Format::Module : resolver_.format_of(found);
  if (format == Format::Json) {
    require_file(found, Value::null());
  } else if (std::optional<Value> body = compile(text, found, format)) {
    main_module_ = create_module(found, Value::null());
    main_module_.set("id", ".");
    run_commonjs(main_module_, *body, found);
  } else {
    return run_module(text, found);
  }
  return {};
}

Value ModuleSystem::run_module(const std::string& text, const std::string& name) {
  main_name_ = name;
  return context_.eval_module(text, name);
}

std::string ModuleSystem::resolve(std::string_view specifier, std::string_view referrer) {
  if (generated_.contains(std::string(specifier))) return std::string(specifier);
  std::string_view query;
  std::string wanted(specifier);
  bool is_url = specifier.starts_with("file:///");
  if (is_url || specifier.starts_with('/') || specifier.starts_with('.')) {
    if (is_url) specifier.remove_prefix(std::string_view("file://").size());
    size_t end = std::min(specifier.find_first_of("?#"), specifier.size());
    query = specifier.substr(end);
    wanted = decode_url(specifier.substr(0, end));
  }
  std::string path = resolver_.resolve(wanted, path_of(std::string(referrer)), Requester::Import);
  if (query.empty()) return path;
  return paths_.emplace(path + std::string(query), path).first->first;
}

ModuleSource ModuleSystem::load(const std::string& name, ModuleType type) {
  if (auto found = generated_.find(name); found != generated_.end()) return {found->second};
  std::string path = path_of(name);
  bool is_library = name.starts_with("node:");
  Format format = is_library ? Format::CommonJs : resolver_.format_of(path);
  if (format == Format::Json && type != ModuleType::Json) {
    throw_coded(context_, "ERR_IMPORT_ATTRIBUTE_MISSING",
                "Importing " + name + " needs the attribute with { type: \"json\" }", "TypeError");
  }
  if (format != Format::Json && type == ModuleType::Json) {
    throw_coded(context_, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", name + " is not a JSON file",
                "TypeError");
  }
  if (is_library) return {.exports = exports_for_import(library_.require(name.substr(5)))};
  if (format == Format::Json) {
    Value exports = context_.make_object();
    exports.set("default", require_file(path, Value()));
    return {.exports = exports};
  }

  std::string text = read_file(path);
  if (format == Format::Either && prefers_modules) format = Format::Module;
  std::optional<Value> body = compile(text, path, format);
  if (!body) return {std::move(text)};
  return {.exports = context_.make([this, path, body = *body] {
    return exports_for_import(require_file(path, Value(), body));
  })};
}

void ModuleSystem::initialize_meta(const std::string& name, const Value& meta) {
  std::string path = resolve_path(".", path_of(name));
  meta.set("dirname", folder_of(path));
  meta.set("filename", path);
  meta.set("main", name == main_name_);
  meta.set("resolve", [this, name, folder = folder_of(path)](const std::string& specifier) {
    // A URL need not lead to a file.
    if (specifier.starts_with("./") || specifier.starts_with("../")) {
      std::string url = "file://" + resolve_path(to_file_url(folder).substr(7), specifier);
      return specifier.ends_with('/') && !url.ends_with('/') ? url + "/" : url;
    }
    bool is_builtin = specifier.starts_with("node:") || specifier.starts_with("hunch:");
    return is_builtin ? specifier : url_of(resolve(specifier, name));
  });
  meta.set("url", url_of(name));
}

std::string ModuleSystem::path_of(const std::string& name) const {
  auto found = paths_.find(name);
  return found != paths_.end() ? found->second : name;
}

std::string ModuleSystem::url_of(const std::string& name) const {
  if (name.starts_with("node:")) return name;
  std::string path = path_of(name);
  return to_file_url(resolve_path(".", path)) + name.substr(path.size());
}

Value ModuleSystem::exports_for_import(const Value& exports) const {
  Value all = context_.make_object();
  std::vector<std::string> names;
  if (exports.is_object() && !exports.is_array()) {
    names = exports.keys();
    if (exports.get("__esModule").to_boolean()) names.emplace_back("__esModule");
  }
  for (const std::string& name : names) {
    if (name == "__proto__") continue;
    try {
      all.set(name, exports.get(name));
    } catch (const Error& error) {
      // A getter that fails must not keep the other exports from those who want them.
      if (error.kind() != Error::Kind::Exception) throw;
      all.set(name, Value());
    }
  }
  all.set("default", exports);
  return all;
}

}  // namespace hunch::host
