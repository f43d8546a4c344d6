#include "host/native.h"

#include <sys/ioctl.h>
#include <unistd.h>
#include <uv.h>

#include <climits>
#include <cstdlib>

#include "host/output.h"
#include "host/paths.h"

namespace hunch::host {
namespace {

std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; entry++) entries.emplace_back(*entry);
  return entries;
}

// Columns and rows, if it is a terminal.
std::optional<std::vector<int>> terminal_size(int descriptor) {
  winsize size = {};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return std::vector<int>{size.ws_col, size.ws_row};
}

Stream stream_of(int descriptor) { return descriptor == 1 ? Stream::Output : Stream::Error; }

}  // namespace

void add_loop_primitives(const Value& native, EventLoop& loop) {
  native.set("startTask", [&loop](const Value& callback, std::optional<uint64_t> milliseconds) {
    return loop.start(callback, milliseconds);
  });
  native.set("stopTask", [&loop](uint64_t id) { loop.stop(id); });
  native.set("setKeepsAlive",
             [&loop](uint64_t id, bool keeps_alive) { loop.set_keeps_alive(id, keeps_alive); });
  native.set("addTick", [&loop](const Value& callback) { loop.add_tick(callback); });
}

Value create_process_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("version", version());
  native.set("pid", getpid());
  native.set("environment", environment);
  native.set("cwd", working_directory);
  native.set("system", [] {
    uv_utsname_t names = {};
    uv_os_uname(&names);
    return std::vector<std::string>{names.sysname, names.machine};
  });
  native.set("executable", [] {
    char path[PATH_MAX];
    size_t size = sizeof(path);
    return uv_exepath(path, &size) == 0 ? std::string(path, size) : "hunch";
  });
  native.set("nanoseconds", [] { return std::to_string(uv_hrtime()); });
  native.set("residentBytes", [] {
    size_t bytes = 0;
    uv_resident_set_memory(&bytes);
    return bytes;
  });

  native.set("terminalSize", terminal_size);
  native.set("hasColours", [](int descriptor) { return has_colours(stream_of(descriptor)); });
  native.set("write", [](int descriptor, const Value& data) {
    if (data.is_string()) return write(stream_of(descriptor), data.to_string());
    write(stream_of(descriptor), as_text(data.bytes()));
  });
  return native;
}

}  // namespace hunch::host
