// Makes a program's own text, such as a source line or a key, safe to show on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace hunch::internal::inspect {

// Puts one space for each character that a terminal would obey, so that columns stay in place.
std::string printable(std::string_view text);

}  // namespace hunch::internal::inspect
