// What the system says of time zones.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace hunch::internal::platform {

// What `TZ` or the system's link says: a name in the database, a path, or a rule of POSIX.
std::string host_zone_setting();
// The name in the database that a path leads to. Empty if it does not say.
std::string zone_name_in_path(std::string path);
// How far east of Greenwich the C library takes standard time to be.
int32_t host_standard_offset_in_minutes();
// Of a list that comes with the zone files. A missing one has no lines.
void for_each_line_of_zone_list(const char* file_name,
                                const std::function<void(std::string_view)>& function);

}  // namespace hunch::internal::platform
