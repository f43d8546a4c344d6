// A source map (ECMA-426): where each part of a generated text came from.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/source.h"

namespace hunch::internal::inspect {

class SourceMap {
 public:
  static constexpr uint32_t none = UINT32_MAX;
  struct Original {
    std::string url() const { return *root + path; }

    std::shared_ptr<const std::string> root;  // which may be long, and is the same for many
    std::string path;
    std::optional<std::string> text;
  };
  struct Segment {
    syntax::Location generated;
    syntax::Location original;
    uint32_t source = none;  // in `originals`
    uint32_t name = none;    // in `names`
  };

  // Throws std::runtime_error, which says what is wrong.
  explicit SourceMap(std::string_view json);

  // The one that covers the location, or else the first on its line. Null if there is none, or it
  // says that the text came from nowhere.
  const Segment* find(syntax::Location generated) const;

  std::vector<Original> originals;
  std::vector<std::string> names;

 private:
  class Reader;
  std::vector<Segment> segments_;  // in the order of the generated text
};

// Of the `//# sourceMappingURL=` comment among those that end the text. Empty if there is none.
std::u16string_view find_source_map_url(std::u16string_view text);

}  // namespace hunch::internal::inspect
