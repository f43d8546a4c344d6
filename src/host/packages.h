// package.json files, and the maps in their "exports" and "imports".
#pragma once

#include <map>
#include <optional>
#include <string>

#include "hunch/hunch.hpp"

namespace hunch::host {

enum class Requester { Import, Require };

struct Package {
  std::string folder;
  Value manifest;

  // Empty unless it is a string.
  std::string text(std::string_view field) const;
  bool has(std::string_view field) const;

  // The subpath is "." or starts with "./". Both throw if the package maps it to nothing. A result
  // starts with "./", or for an import may name another package.
  std::string map_export(const std::string& subpath, Requester requester) const;
  std::string map_import(const std::string& specifier, Requester requester) const;
};

// Reads each once.
class Packages {
 public:
  explicit Packages(const Context& context) : context_(context) {}

  // Null if there is none.
  const Package* in(const std::string& folder);
  // The nearest, in the folder or above it.
  const Package* around(std::string folder);

 private:
  Context context_;
  std::map<std::string, std::optional<Package>> packages_;
};

// A syntax error names the file.
Value parse_json_file(const Context& context, const std::string& path);

}  // namespace hunch::host
