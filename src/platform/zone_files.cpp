// Finds the zone files where the C library does.
#include "platform/zone_files.h"

#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "platform/cancellation.h"

namespace hunch::internal::platform {

std::string host_zone_setting() {
  if (const char* variable = std::getenv("TZ")) return variable + (*variable == ':' ? 1 : 0);
  return "/etc/localtime";
}

std::string zone_name_in_path(std::string path) {
  char target[PATH_MAX];
  constexpr std::string_view folder = "/zoneinfo/";
  if (ssize_t length = readlink(path.c_str(), target, sizeof(target));
      length > 0 && path.find(folder) == std::string::npos) {
    path.assign(target, length);
  }
  size_t found = path.rfind(folder);
  return found != std::string::npos ? path.substr(found + folder.size()) : "";
}

int32_t host_standard_offset_in_minutes() {
  tzset();
  return static_cast<int32_t>(-timezone / 60);
}

void for_each_line_of_zone_list(const char* file_name,
                                const std::function<void(std::string_view)>& function) {
  const char* folder = std::getenv("TZDIR");  // as CCTZ and the C library do
  std::string path = folder != nullptr && *folder != '\0' ? folder : "/usr/share/zoneinfo";
  CancellationHold hold;
  hold.engage();
  std::FILE* file = std::fopen((path + '/' + file_name).c_str(), "re");
  if (file == nullptr) return;
  char line[512];
  while (std::fgets(line, sizeof(line), file) != nullptr) function(line);
  std::fclose(file);
}

}  // namespace hunch::internal::platform
