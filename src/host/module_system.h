// Loads files as ES modules and as CommonJS modules, and lets each kind use the other.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "host/library.h"
#include "host/resolver.h"

namespace hunch::host {

// The name of an ES module is its file's real path, followed by the query of its URL if it has one.
class ModuleSystem final : public ModuleLoader {
 public:
  ModuleSystem(const Context& context, Library& library)
      : context_(context), library_(library), json_(context), resolver_(context, json_) {}

  // These start the program, and return the promise of an ES module, or else undefined.
  Value run_file(const std::string& path, bool forces_module);
  Value run_module(const std::string& text, const std::string& name);

  // For code that is in no file, and acts as a CommonJS module in the working directory.
  void install_commonjs_globals(const std::string& name);

  // For library/internal/commonjs.js.
  Value create_primitives();

  std::string resolve(std::string_view specifier, std::string_view referrer) override;
  ModuleSource load(const std::string& name, ModuleType type) override;
  void initialize_meta(const std::string& name, const Value& meta) override;

  // Whether `import` takes a file for a module when neither its name nor its package says.
  bool prefers_modules = false;

 private:
  std::string path_of(const std::string& name) const;
  std::string url_of(const std::string& name) const;
  std::string resolve_url(std::string_view specifier, const std::string& name);
  Value exports_for_import(const Value& exports) const;

  // In commonjs.cpp.
  // Nothing if the text turns out to be an ES module. Otherwise it takes the text.
  std::optional<Value> compile(std::string& text, const std::string& path, Format format);
  void run_commonjs_program(const Value& body, const std::string& path);
  // Makes `entry_`, and returns its `require`.
  Value create_entry(const std::string& path, bool is_main);
  Value require_es_module(const std::string& path);
  Value loader();

  Context context_;
  Library& library_;
  JsonReader json_;
  Resolver resolver_;
  std::map<std::string, std::string> paths_;      // of the names that have a query
  std::map<std::string, std::string> generated_;  // texts, by name
  std::string main_name_;
  Value entry_;  // the `module` of the program itself
};

}  // namespace hunch::host
