// How a host supplies the modules that scripts import.
#pragma once

#include <string>
#include <string_view>

#include "hunch/context.hpp"

namespace hunch {

// What an import asks for: `with { type: "json" }`, or else JavaScript.
enum class ModuleType { JavaScript, Json };

struct ModuleSource {
  std::string text;  // UTF-8
  // Instead of text: an object whose own enumerable properties are the exports, or a function that
  // returns one. The function is called when it is the module's turn to run.
  Value exports = {};
  // Instead of either: a promise for the text or the exports, such as that of a `Deferred`. Imports
  // wait for it, while other modules load. If it is rejected they fail, and the next loads afresh.
  Value later = {};
};

// What these throw reaches the script as it would from a host function.
class ModuleLoader {
 public:
  virtual ~ModuleLoader() = default;

  // The name of the module that a specifier means in the script or module named `referrer`. A
  // context loads each name once.
  virtual std::string resolve(std::string_view specifier, std::string_view /*referrer*/) {
    return std::string(specifier);
  }
  virtual ModuleSource load(const std::string& name, ModuleType type) = 0;
  // Called when a module first reads `import.meta`.
  virtual void initialize_meta(const std::string& /*name*/, const Value& /*meta*/) {}
};

}  // namespace hunch
