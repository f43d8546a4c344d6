// Checks that a source map is either refused, or leads only to what it holds.
#include "inspect/source_map.h"

#include <stdexcept>

#include "base/assert.h"
#include "base/utf.h"
#include "fuzzing.h"

namespace hunch::fuzz {
namespace {

using internal::inspect::SourceMap;
using internal::syntax::Location;

void check_segment(const SourceMap& map, Location location) {
  const SourceMap::Segment* segment = map.find(location);
  if (segment == nullptr) return;
  HUNCH_CHECK(segment->generated.line == location.line);
  HUNCH_CHECK(segment->original.line != 0 && segment->original.column != 0);
  HUNCH_CHECK(segment->source < map.originals.size());
  HUNCH_CHECK(segment->name == SourceMap::none || segment->name < map.names.size());
  HUNCH_CHECK(map.find(segment->generated)->generated.column == segment->generated.column);

  const SourceMap::Original& original = map.originals[segment->source];
  internal::syntax::Source text(original.url(),
                                internal::utf8_to_utf16(original.text.value_or("")));
  HUNCH_CHECK(text.line_text(segment->original.line).find_first_of(u"\r\n") == std::string::npos);
}

}  // namespace

// The input serves both as a script that names a map, and as the map.
void check_input(std::string_view input) {
  std::u16string script = internal::utf8_to_utf16(input);
  std::u16string url(internal::inspect::find_source_map_url(script));
  HUNCH_CHECK(url.empty() || script.find(u"sourceMappingURL=" + url) != script.npos);

  std::optional<SourceMap> map;
  try {
    map.emplace(input);
  } catch (const std::runtime_error&) {
    return;
  }
  for (uint32_t line = 1; line <= 8; line++) {
    for (uint32_t column : {1U, 2U, 5U, 17U, 100U, UINT32_MAX}) check_segment(*map, {line, column});
  }
}

}  // namespace hunch::fuzz
