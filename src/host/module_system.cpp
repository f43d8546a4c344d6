// The half of the module system that serves `import`.
#include "host/module_system.h"

#include "host/errors.h"
#include "host/files.h"
#include "host/paths.h"

namespace hunch::host {

Value ModuleSystem::run_file(const std::string& path, bool forces_module) {
  std::string found = resolver_.find_program(resolve_path(".", path));
  std::string text = read_file(context_, found.empty() ? path : found);
  // The resolver drops "link/.." from a path, where the system follows the link.
  if (found.empty()) found = resolve_path(".", real_path(path));
  Format format = forces_module ? Format::Module : resolver_.format_of(found);
  if (format == Format::Json) {
    json_.read(found);
  } else if (std::optional<Value> body = compile(text, found, format)) {
    run_commonjs_program(*body, found);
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
  if (generated_.contains(std::string(specifier)) || specifier.starts_with("data:")) {
    return std::string(specifier);
  }
  if (specifier.starts_with("file:///"))
    specifier.remove_prefix(std::string_view("file://").size());
  // A leading "#" names one of a package's imports.
  size_t end = std::min(specifier.find_first_of("?#", 1), specifier.size());
  std::string_view query = specifier.substr(end);
  std::string wanted = decode_url(specifier.substr(0, end));
  std::string path = resolver_.resolve(wanted, path_of(std::string(referrer)), Requester::Import);
  if (query.empty() || path.starts_with("node:")) return path;
  return paths_.emplace(path + std::string(query), path).first->first;
}

ModuleSource ModuleSystem::load(const std::string& name, ModuleType type) {
  if (auto found = generated_.find(name); found != generated_.end()) return {found->second};
  if (name.starts_with("data:")) {
    Value source = library_.require("internal/data-url")(name, type == ModuleType::Json);
    return source.is_string() ? ModuleSource{source.to_string()} : ModuleSource{.exports = source};
  }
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
    exports.set("default", loader().get("loadImported")(path));
    return {.exports = exports};
  }

  std::string text = read_file(context_, path);
  if (format == Format::Either && prefers_modules) format = Format::Module;
  std::optional<Value> body = compile(text, path, format);
  if (!body) return {std::move(text)};
  return {.exports = context_.make([this, path, body = *body] {
    return exports_for_import(loader().get("loadImported")(path, body));
  })};
}

void ModuleSystem::initialize_meta(const std::string& name, const Value& meta) {
  if (!name.starts_with("data:")) {
    std::string path = resolve_path(".", path_of(name));
    meta.set("dirname", folder_of(path));
    meta.set("filename", path);
  }
  meta.set("main", name == main_name_);
  meta.set("resolve",
           [this, name](const std::string& specifier) { return resolve_url(specifier, name); });
  meta.set("url", url_of(name));
}

// A URL need not lead to a file.
std::string ModuleSystem::resolve_url(std::string_view specifier, const std::string& name) {
  if (specifier.starts_with("./") || specifier.starts_with("../") || specifier.starts_with('/')) {
    std::string folder = to_file_url(folder_of(resolve_path(".", path_of(name))));
    std::string url = "file://" + resolve_path(folder.substr(7), specifier);
    return specifier.ends_with('/') && !url.ends_with('/') ? url + "/" : url;
  }
  bool has_scheme = specifier.find(':') < specifier.find('/');
  return has_scheme ? std::string(specifier) : url_of(resolve(specifier, name));
}

std::string ModuleSystem::path_of(const std::string& name) const {
  auto found = paths_.find(name);
  return found != paths_.end() ? found->second : name;
}

std::string ModuleSystem::url_of(const std::string& name) const {
  if (name.starts_with("node:") || name.starts_with("data:")) return name;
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
