#include "host/paths.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdlib>

namespace hunch::host {
namespace {

void append_segments(std::string& result, std::string_view path) {
  if (path.starts_with('/')) result.clear();
  while (!path.empty()) {
    std::string_view segment = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(segment.size() + 1, path.size()));
    if (segment == "..") {
      result.resize(result.empty() ? 0 : result.rfind('/'));
    } else if (!segment.empty() && segment != ".") {
      result.append("/").append(segment);
    }
  }
}

// Zero if there is no such file.
mode_t mode_of(const std::string& path) {
  struct stat status = {};
  bool exists = path.find('\0') == std::string::npos && stat(path.c_str(), &status) == 0;
  return exists ? status.st_mode : 0;
}

}  // namespace

std::string resolve_path(std::string_view base, std::string_view path) {
  std::string result;
  if (!base.starts_with('/') && !path.starts_with('/'))
    append_segments(result, working_directory());
  append_segments(result, base);
  append_segments(result, path);
  return result.empty() ? "/" : result;
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, std::max<size_t>(path.rfind('/'), 1)));
}

std::string real_path(const std::string& path) {
  char buffer[PATH_MAX];
  return realpath(path.c_str(), buffer) != nullptr ? buffer : path;
}

std::string working_directory() {
  char buffer[PATH_MAX];
  return getcwd(buffer, sizeof(buffer)) != nullptr ? buffer : "/proc/self/cwd";
}

bool is_file(const std::string& path) {
  mode_t mode = mode_of(path);
  return mode != 0 && !S_ISDIR(mode);
}

bool is_folder(const std::string& path) { return S_ISDIR(mode_of(path)); }

std::string to_file_url(std::string_view path) {
  constexpr std::string_view reserved = "\"#%<>?[\\]^`{|}~";
  std::string url = "file://";
  for (char c : path) {
    auto byte = static_cast<unsigned char>(c);
    bool is_plain = byte > ' ' && byte < 0x7f && reserved.find(c) == std::string_view::npos;
    url += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return url;
}

std::string decode_url(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); i++) {
    unsigned char byte = 0;
    bool is_escape =
        text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16).ptr == &text[i + 1] + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

}  // namespace hunch::host
