// The half of the module system that serves `require`. Its logic, which programs may replace piece
// by piece, is in library/internal/commonjs.js; a program that requires no file never loads that.
#include <algorithm>
#include <cstdlib>

#include "api/function_bodies.h"
#include "host/files.h"
#include "host/module_system.h"
#include "host/paths.h"

namespace hunch::host {
namespace {

constexpr const char* loader_name = "internal/commonjs";

// Where `require` looks for a package last.
std::vector<std::string> global_folders() {
  std::vector<std::string> folders;
  const char* listed = std::getenv("NODE_PATH");
  for (std::string_view rest = listed != nullptr ? listed : ""; !rest.empty();) {
    std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    if (!folder.empty()) folders.emplace_back(folder);
  }
  if (const char* home = std::getenv("HOME")) {
    for (const char* name : {"/.node_modules", "/.node_libraries"})
      folders.push_back(std::string(home) + name);
  }
  return folders;
}

}  // namespace

Value ModuleSystem::loader() { return library_.require(loader_name); }

void ModuleSystem::install_commonjs_globals(const std::string& name) {
  Value require = create_entry(resolve_path(".", name), false);
  Value global = context_.global();
  global.set_lazily("module", [this] { return entry_; });
  global.set_lazily("exports", [this] { return entry_.get("exports"); });
  global.set_lazily("require", [require] { return require; });
}

void ModuleSystem::run_commonjs_program(const Value& body, const std::string& path) {
  Value require = create_entry(path, true);
  Value exports = entry_.get("exports");
  const Value arguments[] = {exports, require, entry_, entry_.get("filename"), entry_.get("path")};
  body.call(exports, arguments);
  entry_.set("loaded", true);
}

Value ModuleSystem::create_entry(const std::string& path, bool is_main) {
  entry_ = context_.make_object();
  entry_.set("id", is_main ? "." : path);
  entry_.set("path", folder_of(path));
  entry_.set("exports", context_.make_object());
  entry_.set("filename", path);
  entry_.set("loaded", false);
  for (const char* name : {"children", "paths", "parent", "require", "constructor"}) {
    entry_.set_lazily(name, [this, name] { return loader().get("entry").get(name); });
  }

  Value require = context_.make(
      [this](const Value& specifier) {
        if (specifier.is_string() && !library_.is_loaded(loader_name)) {
          std::string name = library_name(specifier.to_string());
          if (!name.empty()) return library_.require(name);
        }
        return loader().get("entryRequire")(specifier);
      },
      "require");
  require.set("main", is_main ? entry_ : Value());
  for (const char* name : {"resolve", "cache", "extensions"}) {
    require.set_lazily(name, [this, name] { return loader().get("entryRequire").get(name); });
  }
  if (library_.is_loaded(loader_name)) loader().get("adopt")(entry_);
  return require;
}

std::optional<Value> ModuleSystem::compile(std::string& text, const std::string& path,
                                           Format format) {
  if (format == Format::Module) return std::nullopt;
  constexpr std::string_view parameters[] = {"exports", "require", "module", "__filename",
                                             "__dirname"};
  auto kept = std::make_shared<std::string>(std::move(text));
  try {
    return internal::compile_kept_function(context_, *kept, kept, parameters, path);
  } catch (const Error& error) {
    if (format != Format::Either || !error.has_module_syntax()) throw;
  }
  text = std::move(*kept);
  return std::nullopt;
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

Value ModuleSystem::create_primitives() {
  using Text = const std::string&;
  using Words = std::vector<std::string>;
  Value native = context_.make_object();
  native.set("entry", [this] { return entry_; });
  native.set("libraryName", library_name);
  native.set("libraryNames", Library::list_public);
  native.set("globalFolders", global_folders);
  native.set("packageFolders",
             [](Text folder) { return package_folders_of(resolve_path(".", folder)); });
  native.set("resolve", [this](Text specifier, Text referrer, Words folders, Words extensions) {
    return resolver_.resolve(specifier, referrer, Requester::Require,
                             {std::move(folders), std::move(extensions)});
  });
  // These two give undefined for an ES module.
  native.set("compileFile", [this](Text path) -> std::optional<Value> {
    Format format = resolver_.format_of(path);
    if (format == Format::Module) return std::nullopt;
    std::string text = read_file(context_, path);
    return compile(text, path, format);
  });
  native.set("compileText",
             [this](std::string text, Text path) { return compile(text, path, Format::Either); });
  native.set("requireModule", [this](Text path) { return require_es_module(path); });
  native.set("requireText", [this](Text text, Text path) {
    generated_[path] = text;
    return require_es_module(path);
  });
  native.set("requireEngineModule", [this](Text name) { return context_.require_module(name); });
  native.set("readJson", [this](Text path) { return json_.read(path); });
  return native;
}

}  // namespace hunch::host
