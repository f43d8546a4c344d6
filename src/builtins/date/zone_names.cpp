// Reads the lists of zones that come with the zone files.
#include "builtins/date/zone_names.h"

#include <strings.h>

#include <algorithm>

#include "platform/zone_files.h"

namespace hunch::internal::builtins {
namespace {

std::string_view word_of(std::string_view line, int index) {
  for (; index > 0; index--) line.remove_prefix(line.find_first_of(" \t") + 1);
  return line.substr(0, line.find_first_of(" \t\n"));
}

bool precedes_ignoring_case(const std::string& left, const std::string& right) {
  return strcasecmp(left.c_str(), right.c_str()) < 0;
}

const std::vector<std::string>& all_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> found = {"UTC"};
    platform::for_each_line_of_zone_list("tzdata.zi", [&](std::string_view line) {
      if (line.starts_with("Z ")) found.emplace_back(word_of(line, 1));
      if (line.starts_with("L ")) found.emplace_back(word_of(line, 2));
    });
    std::erase(found, "Factory");  // stands for no zone
    std::ranges::sort(found, precedes_ignoring_case);
    return found;
  }();
  return names;
}

}  // namespace

std::string_view find_zone_name(std::string_view name) {
  if (name == "UTC") return "UTC";
  std::string wanted(name);
  auto found = std::ranges::lower_bound(all_names(), wanted, precedes_ignoring_case);
  bool matches = found != all_names().end() && found->size() == wanted.size() &&
                 !precedes_ignoring_case(wanted, *found);
  return matches ? std::string_view(*found) : std::string_view();
}

const std::vector<PrimaryZone>& primary_zones() {
  static const std::vector<PrimaryZone> zones = [] {
    std::vector<PrimaryZone> found = {{"UTC"}};
    platform::for_each_line_of_zone_list("zone.tab", [&](std::string_view line) {
      if (line[0] != '#') found.push_back({std::string(word_of(line, 2)), std::string(line, 0, 2)});
    });
    for (const std::string& name : all_names()) {
      constexpr std::string_view prefix = "Etc/GMT";
      if (name.starts_with(prefix) && name.size() > prefix.size() + 1 &&
          name[prefix.size() + 1] != '0') {
        found.push_back({name});
      }
    }
    std::ranges::sort(found, {}, &PrimaryZone::name);
    return found;
  }();
  return zones;
}

}  // namespace hunch::internal::builtins
