// The names in the system's time zone database, which is read once for the process.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hunch::internal::builtins {

// As the database spells it, whatever the case of its letters. Empty if there is no such zone.
std::string_view find_zone_name(std::string_view name);

struct PrimaryZone {
  std::string name;
  std::string region;  // such as "JP"; empty for one that is only an offset
};
// Those that are not other names for a zone of the same region, in order of name.
const std::vector<PrimaryZone>& primary_zones();

}  // namespace hunch::internal::builtins
