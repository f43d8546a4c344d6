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
  // Its own fields, or else empty or undefined.
  std::string name;
  std::string type;
  std::string main;
  Value exports;
  Value imports;
  Context context;

  bool has_exports() const { return !exports.is_undefined() && !exports.is_null(); }

  // The subpath is "." or starts with "./". Both throw if the package maps it to nothing. A result
  // starts with "./", or for an import may name another package.
  std::string map_export(const std::string& subpath, Requester requester) const;
  std::string map_import(const std::string& specifier, Requester requester) const;
};

// It keeps to the `JSON.parse` that the context had when this was made.
class JsonReader {
 public:
  explicit JsonReader(const Context& context) : parse_(context.get("JSON").get("parse")) {}

  // A syntax error names the file.
  Value read(const std::string& path) const;

 private:
  Value parse_;
};

// Reads each once.
class Packages {
 public:
  Packages(const Context& context, const JsonReader& json) : context_(context), json_(json) {}

  // Null if there is none.
  const Package* in(const std::string& folder);
  // The nearest, in the folder or above it.
  const Package* around(std::string folder);

 private:
  Package read(const std::string& folder, const std::string& path) const;

  Context context_;
  const JsonReader& json_;
  std::map<std::string, std::optional<Package>> packages_;
};

}  // namespace hunch::host
