#include "host/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include "hunch/charge.hpp"
#include "platform/filling.h"

namespace hunch::host {
namespace {

// More than any script or string may hold. It ends the reading of an endless device.
constexpr size_t longest_file = size_t{1} << 30;
// The byte itself, and a character of UTF-16.
constexpr size_t memory_per_byte = 3;

[[noreturn]] void throw_unreadable(int error, const std::string& name) {
  throw std::system_error(error, std::generic_category(), "cannot read " + name);
}

// The size is only a guess: a pipe has none, and a file may grow.
std::string read_all(const Context& context, int descriptor, const std::string& name) {
  struct stat status = {};
  fstat(descriptor, &status);
  Charge charge(context);
  std::string bytes;
  for (size_t length = 0, room = 0;;) {
    if (length == room) {
      size_t expected = std::max<size_t>(status.st_size, length);
      if (expected > longest_file) throw_unreadable(EFBIG, name);
      room = expected + length / 2 + 512;
      charge.set(room * memory_per_byte);
      bytes.reserve(room);
      internal::platform::prepare_to_fill(bytes.data(), expected);
    }
    // A string clears what it grows by. A piece of this size is still in the cache for the read.
    constexpr size_t piece = 128 << 10;
    if (length == bytes.size()) bytes.resize(std::min(room, length + piece));
    ssize_t count = read(descriptor, &bytes[length], bytes.size() - length);
    if (count > 0) {
      length += count;
    } else if (count == 0) {
      bytes.resize(length);
      return bytes;
    } else if (errno == EAGAIN) {
      pollfd input = {.fd = descriptor, .events = POLLIN};
      poll(&input, 1, -1);
    } else if (errno != EINTR) {
      throw_unreadable(errno, name);
    }
  }
}

}  // namespace

std::string read_file(const Context& context, const std::string& path) {
  int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_unreadable(errno, path);
  std::shared_ptr<void> closer(nullptr, [descriptor](void*) { close(descriptor); });
  return read_all(context, descriptor, path);
}

std::string read_standard_input(const Context& context) {
  return read_all(context, STDIN_FILENO, "standard input");
}

}  // namespace hunch::host
