// The primitives of an event loop. Each that starts something returns an id, for `stop`.
#include <fcntl.h>

#include <cerrno>

#include "host/native.h"

namespace hunch::host {
namespace {

using Source = EventLoop::Source;
using Words = std::vector<std::string>;

// Calls back once, when a read or a write would not wait.
int64_t await_descriptor(EventLoop& loop, int descriptor, bool writes, const Value& callback) {
  int64_t id = loop.add_source(callback, [&](uv_loop_t* uv, Source& source) {
    // libuv aborts if a descriptor is closed under it, and takes each number only once.
    source.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
    if (source.descriptor < 0) return -errno;
    // It also makes the descriptor non-blocking, for all the processes that share it.
    int flags = fcntl(descriptor, F_GETFL);
    if (int error = uv_poll_init(uv, &source.uv.poll, source.descriptor)) return error;
    fcntl(descriptor, F_SETFL, flags);
    auto report = [](uv_poll_t* handle, int, int) {
      uv_poll_stop(handle);
      Source::of(handle).report_last({});
    };
    return uv_poll_start(&source.uv.poll, writes ? UV_WRITABLE : UV_READABLE, report);
  });
  // A plain file cannot be polled, and is always ready.
  return id == UV_EPERM ? static_cast<int64_t>(loop.post(callback)) : id;
}

int64_t watch_signal(EventLoop& loop, int signal, const Value& callback) {
  return loop.add_source(callback, [&](uv_loop_t* uv, Source& source) {
    if (int error = uv_signal_init(uv, &source.uv.signal)) return error;
    auto report = [](uv_signal_t* handle, int) { Source::of(handle).report({}); };
    return uv_signal_start(&source.uv.signal, report, signal);
  });
}

// The callback gets a status, whether a name came or went, and that name in hexadecimal.
int64_t watch_path(EventLoop& loop, const std::string& path, const Value& callback) {
  return loop.add_source(callback, [&](uv_loop_t* uv, Source& source) {
    uv_fs_event_init(uv, &source.uv.fs_event);
    auto report = [](uv_fs_event_t* handle, const char* name, int events, int status) {
      constexpr std::string_view digits = "0123456789abcdef";
      std::string encoded;
      for (unsigned char byte : std::string_view(name != nullptr ? name : "")) {
        encoded += {digits[byte >> 4], digits[byte & 15]};
      }
      Source::of(handle).report({status, events & UV_RENAME, encoded});
    };
    return uv_fs_event_start(&source.uv.fs_event, report, path.c_str(), 0);
  });
}

std::vector<char*> to_pointers(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Returns the id and the child's own. The callback gets its exit status and the signal that ended
// it. A negative number among `descriptors` gives the child nothing in that place.
std::vector<double> spawn(EventLoop& loop, const Value& plan, const Value& callback) {
  auto file = plan.get("file").as<std::string>();
  auto folder = plan.get("cwd").as<std::optional<std::string>>();
  auto arguments = plan.get("args").as<Words>();
  auto environment = plan.get("environment").as<Words>();
  auto user = plan.get("uid").as<std::optional<uv_uid_t>>();
  auto group = plan.get("gid").as<std::optional<uv_gid_t>>();
  std::vector<uv_stdio_container_t> streams;
  for (int descriptor : plan.get("descriptors").as<std::vector<int>>()) {
    streams.push_back({descriptor < 0 ? UV_IGNORE : UV_INHERIT_FD, {.fd = descriptor}});
  }
  std::vector<char*> argument_pointers = to_pointers(arguments);
  std::vector<char*> environment_pointers = to_pointers(environment);

  uv_process_options_t options = {};
  options.exit_cb = [](uv_process_t* handle, int64_t status, int signal) {
    Source::of(handle).report_last({status, signal});
  };
  options.file = file.c_str();
  options.args = argument_pointers.data();
  options.env = environment_pointers.data();
  options.cwd = folder ? folder->c_str() : nullptr;
  options.flags = (user ? UV_PROCESS_SETUID : 0) | (group ? UV_PROCESS_SETGID : 0) |
                  (plan.get("detached").to_boolean() ? UV_PROCESS_DETACHED : 0);
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  options.uid = user.value_or(0);
  options.gid = group.value_or(0);

  int child = 0;
  int64_t id = loop.add_source(callback, [&](uv_loop_t* uv, Source& source) {
    int status = uv_spawn(uv, &source.uv.process, &options);
    child = source.uv.process.pid;
    return status;
  });
  return numbers(id, child);
}

}  // namespace

Value create_loop_primitives(const Context& context, EventLoop& loop) {
  using Callback = const Value&;
  Value native = context.make_object();
  native.set("setAlarm", [&loop](Callback done, double at) { return loop.set_alarm(done, at); });
  native.set("setImmediate", [&loop](Callback done) { return loop.set_immediate(done); });
  native.set("post", [&loop](Callback done) { return loop.post(done); });
  native.set("stop", [&loop](uint64_t id) { loop.stop(id); });
  native.set("setKeepsAlive", [&loop](uint64_t id, bool does) { loop.set_keeps_alive(id, does); });
  native.set("idleTime", [&loop] { return loop.idle_time(); });
  native.set("awaitDescriptor", [&loop](int descriptor, bool writes, Callback done) {
    return await_descriptor(loop, descriptor, writes, done);
  });
  native.set("watchSignal",
             [&loop](int signal, Callback each) { return watch_signal(loop, signal, each); });
  native.set("watchPath", [&loop](const Value& path, Callback each) {
    return watch_path(loop, to_bytes(path), each);
  });
  native.set("spawn",
             [&loop](const Value& plan, Callback done) { return spawn(loop, plan, done); });
  return native;
}

}  // namespace hunch::host
