// The primitives behind `process` and node:tty.
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "host/native.h"
#include "host/output.h"

namespace hunch::host {
namespace {

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; entry++) entries.emplace_back(*entry);
  return entries;
}

void set_variable(const std::string& name, const std::optional<std::string>& value) {
  value ? uv_os_setenv(name.c_str(), value->c_str()) : uv_os_unsetenv(name.c_str());
  if (name == "TZ") tzset();
}

Value working_directory(const Call& call) {
  char path[PATH_MAX];
  size_t size = sizeof(path);
  int error = uv_cwd(path, &size);
  return error != 0 ? Value::number(error) : call.context().make_string({path, size});
}

// See `process.resourceUsage` for the order.
std::vector<double> resource_usage() {
  uv_rusage_t usage = {};
  uv_getrusage(&usage);
  auto microseconds = [](uv_timeval_t time) { return time.tv_sec * 1'000'000 + time.tv_usec; };
  return numbers(microseconds(usage.ru_utime), microseconds(usage.ru_stime), usage.ru_maxrss,
                 usage.ru_ixrss, usage.ru_idrss, usage.ru_isrss, usage.ru_minflt, usage.ru_majflt,
                 usage.ru_nswap, usage.ru_inblock, usage.ru_oublock, usage.ru_msgsnd,
                 usage.ru_msgrcv, usage.ru_nsignals, usage.ru_nvcsw, usage.ru_nivcsw);
}

std::vector<gid_t> groups() {
  std::vector<gid_t> ids(std::max(getgroups(0, nullptr), 0));
  ids.resize(std::max(getgroups(static_cast<int>(ids.size()), ids.data()), 0));
  return ids;
}

// Columns and rows, if it is a terminal.
std::optional<std::vector<int>> terminal_size(int descriptor) {
  winsize size = {};
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return std::vector<int>{size.ws_col, size.ws_row};
}

// Unless the program catches or ignores it. The signal then ends the process as usual.
void restore_terminal_at(int signal) {
  struct sigaction action = {};
  if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  action.sa_handler = [](int caught) {
    uv_tty_reset_mode();
    std::raise(caught);
  };
  sigaction(signal, &action, nullptr);
}

// A handle remembers the mode to go back to, so each is kept. It gets a copy of the descriptor,
// since libuv opens the terminal anew in that one's place.
int set_raw_mode(int descriptor, bool is_raw) {
  static auto& terminals = *new std::map<int, uv_tty_t>;
  auto [found, is_new] = terminals.try_emplace(descriptor);
  if (is_new) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 3);
    if (int error = copy < 0 ? -errno : uv_tty_init(uv_default_loop(), &found->second, copy, 0)) {
      close(copy);
      terminals.erase(found);
      return error;
    }
  }
  for (int signal : {SIGINT, SIGTERM}) restore_terminal_at(signal);
  return uv_tty_set_mode(&found->second, is_raw ? UV_TTY_MODE_RAW : UV_TTY_MODE_NORMAL);
}

Stream stream_of(int descriptor) { return descriptor == 1 ? Stream::Output : Stream::Error; }

void add_stream_primitives(const Value& native) {
  native.set("terminalSize", terminal_size);
  native.set("setRawMode", set_raw_mode);
  native.set("hasColours", [](int descriptor) { return has_colours(stream_of(descriptor)); });
  native.set("write", [](int descriptor, const Value& data) {
    write(stream_of(descriptor), to_bytes(data));
  });
  native.set("tryWrite", [](int descriptor, const Value& data) {
    if (data.is_string()) return try_write(descriptor, data.to_string());
    std::span<uint8_t> bytes = data.bytes();
    return try_write(descriptor, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  });
  native.set("noteFailedWrite",
             [](int descriptor, int status) { note_failed_write(stream_of(descriptor), status); });
}

}  // namespace

Value create_process_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("version", version());
  native.set("pid", uv_os_getpid());
  native.set("parent", [] { return uv_os_getppid(); });
  native.set("environment", environment);
  native.set("variable", [](const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
  });
  native.set("setVariable", set_variable);
  native.set("cwd", working_directory);
  native.set("chdir", [](const Value& path) { return uv_chdir(to_bytes(path).c_str()); });
  native.set("umask", [](mode_t mask) { return umask(mask); });
  native.set("kill", [](int process, int signal) { return uv_kill(process, signal); });
  native.set("abort", [] { std::abort(); });
  native.set("identity", [] { return numbers(getuid(), geteuid(), getgid(), getegid()); });
  native.set("groups", groups);
  native.set("resourceUsage", resource_usage);
  native.set("system", [] {
    uv_utsname_t names = {};
    uv_os_uname(&names);
    return std::vector<std::string>{names.sysname, names.machine, names.release, names.version};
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
  add_stream_primitives(native);
  return native;
}

}  // namespace hunch::host
