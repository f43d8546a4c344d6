// The modules of the shell that are written in JavaScript, in the folder "library". Each is part of
// the program, and is parsed when it is first used.
//
// One is the body of a function with the parameters `module`, `require` (for the others, by name,
// and for those of src/web as "web/NAME") and `native`, which has the primitives of native.h.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>

#include "hunch/hunch.hpp"

namespace hunch::host {

struct LibrarySource {
  std::string_view name;  // the file's path, without ".js"
  std::string_view text;
};
// The build generates this function.
std::span<const LibrarySource> library_sources();

class Library {
 public:
  Library(const Context& context, std::function<Value()> create_native);

  // Whether a script may have it as "node:NAME". Those in "internal/" are for the shell alone.
  static bool is_public(std::string_view name);
  static std::string list_public();

  // Its exports.
  Value require(const std::string& name);
  bool is_loaded(const std::string& name) const { return modules_.contains(name); }
  // What the global starts as.
  Value console();
  // The `require` of src/web.
  const Value& web() const { return web_; }
  // `native.hooks`, or undefined if no module has run yet.
  Value hooks() const { return native_.is_undefined() ? native_ : native_.get("hooks"); }

 private:
  Context context_;
  std::function<Value()> create_native_;
  Value web_;
  Value console_;
  Value native_;
  std::map<std::string, Value> modules_;
};

}  // namespace hunch::host
