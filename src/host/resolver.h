// Finds the file that a specifier means, by Node's rules.
#pragma once

#include <string>
#include <vector>

#include "host/packages.h"

namespace hunch::host {

// `Either` is CommonJS unless its text has module syntax.
enum class Format { Module, CommonJs, Json, Either };

// Where and how `require` looks. Programs can change both lists.
struct SearchRules {
  std::vector<std::string> folders = {};  // for packages
  std::vector<std::string> extensions = {".js", ".json"};
};

// Each "node_modules" that serves an absolute folder, nearest first.
std::vector<std::string> package_folders_of(std::string folder);
// The name of the library's module that a specifier means, or else empty.
std::string library_name(const std::string& specifier);

class Resolver {
 public:
  Resolver(const Context& context, const JsonReader& json)
      : context_(context), packages_(context, json) {}

  // The real path of a file, or "node:" and the name of a module of the library. The specifier is a
  // path, not a URL. If there is no such module, the error says where it was looked for.
  std::string resolve(const std::string& specifier, const std::string& referrer,
                      Requester requester, const SearchRules& rules = {});
  // As `require` finds an absolute path. Empty if there is no such file.
  std::string find_program(const std::string& path);

  Format format_of(const std::string& path);

 private:
  class Search;

  Context context_;
  Packages packages_;
};

}  // namespace hunch::host
