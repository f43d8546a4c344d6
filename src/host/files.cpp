#include "host/files.h"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace hunch::host {
namespace {

// More than any script or string may hold. It ends the reading of an endless device.
constexpr size_t longest_file = size_t{1} << 30;

[[noreturn]] void throw_unreadable(int error, const std::string& name) {
  throw std::system_error(error, std::generic_category(), "cannot read " + name);
}

std::string read_all(std::FILE* file, const std::string& name) {
  std::string bytes;
  char buffer[16 << 10];
  while (size_t count = std::fread(buffer, 1, sizeof(buffer), file)) {
    if (bytes.size() + count > longest_file) throw_unreadable(EFBIG, name);
    bytes.append(buffer, count);
  }
  if (std::ferror(file) != 0) throw_unreadable(errno, name);
  return bytes;
}

}  // namespace

std::string read_file(const std::string& path) {
  auto close = [](std::FILE* file) { std::fclose(file); };
  std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (file == nullptr) throw_unreadable(errno, path);
  return read_all(file.get(), path);
}

std::string read_standard_input() { return read_all(stdin, "standard input"); }

}  // namespace hunch::host
