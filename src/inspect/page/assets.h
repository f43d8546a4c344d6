// The page's own files, which cmake/EmbedPage.cmake turns into these.
#pragma once

#include <string_view>

namespace hunch::internal::inspect::assets {

extern const std::string_view markup;
extern const std::string_view style;
extern const std::string_view script;
// Of iongraph-web. Empty if the build could not fetch it.
extern const std::string_view viewer_style;
extern const std::string_view viewer_script;

}  // namespace hunch::internal::inspect::assets
