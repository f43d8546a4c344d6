// The system calls behind node:fs. All but one are made at once, on the script's thread.
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

#include "host/native.h"
#include "host/output.h"

namespace hunch::host {
namespace {

using Path = const Value&;

// One call of a `uv_fs_` function, and what that leaves behind.
struct Request : uv_fs_t {
  template <typename Function, typename... Arguments>
  explicit Request(Function function, const Arguments&... arguments) : uv_fs_t() {
    int status = function(nullptr, this, pass(arguments)..., nullptr);
    if (status < 0) result = status;
  }
  Request(const Request&) = delete;
  ~Request() { uv_fs_req_cleanup(this); }

  static const char* pass(const std::string& text) { return text.c_str(); }
  static auto pass(const auto& number_or_pointer) { return number_or_pointer; }

  Value outcome() const { return Value::number(static_cast<double>(result)); }
};

template <typename T>
auto unwrap(const T& argument) {
  if constexpr (std::same_as<T, Value>) {
    return to_bytes(argument);
  } else {
    return argument;
  }
}

// A primitive with these parameters, whose result is a number.
template <typename... Parameters>
auto plain(auto function) {
  return [function](Parameters... arguments) {
    return Request(function, unwrap(arguments)...).outcome();
  };
}

Value make_name(const Context& context, std::string_view name, bool as_bytes) {
  if (!as_bytes) return context.make_string(name);
  return context.make_array_buffer({reinterpret_cast<const uint8_t*>(name.data()), name.size()});
}

// A primitive that takes a path, and whether the name that it returns is to be bytes.
auto naming(auto function) {
  return [function](const Call& call) {
    Request request(function, to_bytes(call[0]));
    if (request.result < 0) return request.outcome();
    const void* name = request.fs_type == UV_FS_MKDTEMP ? request.path : request.ptr;
    return make_name(call.context(), static_cast<const char*>(name), call[1].to_boolean());
  };
}

// The target is a Float64Array or a BigInt64Array.
void fill(const Value& target, auto... fields) {
  auto fill_with = [&]<typename T>(std::span<T> items) {
    const T values[] = {static_cast<T>(fields)...};
    std::copy_n(values, std::min(items.size(), sizeof...(fields)), items.begin());
  };
  if (target.builtin_class() == "Float64Array") return fill_with(target.as<std::span<double>>());
  fill_with(target.as<std::span<int64_t>>());
}

// See `Stats` for the order.
Value store_status(const Request& request, const Value& target) {
  if (request.result < 0) return request.outcome();
  const uv_stat_t& file = request.statbuf;
  fill(target, file.st_dev, file.st_mode, file.st_nlink, file.st_uid, file.st_gid, file.st_rdev,
       file.st_blksize, file.st_ino, file.st_size, file.st_blocks, file.st_atim.tv_sec,
       file.st_atim.tv_nsec, file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec,
       file.st_ctim.tv_nsec, file.st_birthtim.tv_sec, file.st_birthtim.tv_nsec);
  return request.outcome();
}

Value store_file_system(Path path, const Value& target) {
  Request request(uv_fs_statfs, to_bytes(path));
  if (request.result < 0) return request.outcome();
  const auto& system = *static_cast<uv_statfs_t*>(request.ptr);
  fill(target, system.f_type, system.f_bsize, system.f_blocks, system.f_bfree, system.f_bavail,
       system.f_files, system.f_ffree);
  return request.outcome();
}

// Each name is followed by its type.
Value list_folder(const Call& call) {
  Request request(uv_fs_scandir, to_bytes(call[0]), 0);
  if (request.result < 0) return request.outcome();
  std::vector<Value> items;
  for (uv_dirent_t entry; uv_fs_scandir_next(&request, &entry) == 0;) {
    items.push_back(make_name(call.context(), entry.name, call[1].to_boolean()));
    items.push_back(Value::number(entry.type));
  }
  return call.context().make_array(items);
}

// A negative position means the current one.
auto transferring(auto function) {
  return [function](int descriptor, const Value& view, int64_t position) {
    constexpr size_t most_at_once = 1 << 30;
    std::span<uint8_t> bytes = view.bytes();
    uv_buf_t buffer = {reinterpret_cast<char*>(bytes.data()), std::min(bytes.size(), most_at_once)};
    return Request(function, descriptor, &buffer, 1, position).outcome();
  };
}

// After any failure libuv removes the destination, which it has emptied by then. So the failures
// that can be foreseen are found first.
Value copy_file(Path source, Path destination, int flags) {
  std::string from = to_bytes(source);
  std::string to = to_bytes(destination);
  Request original(uv_fs_stat, from);
  if (original.result < 0) return original.outcome();
  if (S_ISDIR(original.statbuf.st_mode)) return Value::number(UV_EISDIR);
  if (S_ISFIFO(original.statbuf.st_mode)) return Value::number(UV_EINVAL);  // libuv would wait
  Request copy(uv_fs_stat, to);
  if (copy.result == 0 && (flags & UV_FS_COPYFILE_EXCL) == 0) {
    if (copy.statbuf.st_dev == original.statbuf.st_dev &&
        copy.statbuf.st_ino == original.statbuf.st_ino) {
      return copy.outcome();
    }
    if (!S_ISREG(copy.statbuf.st_mode)) {
      return Value::number(S_ISDIR(copy.statbuf.st_mode) ? UV_EISDIR : UV_EINVAL);
    }
    // Only its owner can give it the mode of the original.
    if (geteuid() != 0 && copy.statbuf.st_uid != geteuid()) return Value::number(UV_EPERM);
  }
  return Request(uv_fs_copyfile, from, to, flags).outcome();
}

// Whether a read or a write would not wait. With a negative timeout, it waits until that is so.
bool is_ready(int descriptor, bool writes, int timeout) {
  pollfd wanted = {.fd = descriptor, .events = static_cast<short>(writes ? POLLOUT : POLLIN)};
  return poll(&wanted, 1, timeout) > 0;
}

// The first, which does not block, is for this process, and the second for a child.
std::vector<int> make_socket_pair() {
  int ends[2] = {};
  if (int error = uv_socketpair(SOCK_STREAM, 0, ends, UV_NONBLOCK_PIPE, 0)) return {error};
  return {ends[0], ends[1]};
}

// To open a named pipe is to wait for its other end, which cannot be polled for. So a thread does
// it. The result is a descriptor, from which the outcome can then be read as an int.
int open_on_thread(Path path, int flags, int mode) {
  int ends[2] = {};
  if (pipe2(ends, O_CLOEXEC) != 0) return -errno;
  try {
    std::thread([name = to_bytes(path), flags, mode, report = ends[1]] {
      int outcome = 0;
      do {
        outcome = open(name.c_str(), flags | O_CLOEXEC, mode);
      } while (outcome < 0 && errno == EINTR);
      if (outcome < 0) outcome = -errno;
      try_write(report, {reinterpret_cast<const char*>(&outcome), sizeof(outcome)});
      close(report);
    }).detach();
  } catch (const std::system_error&) {
    for (int end : ends) close(end);
    return UV_EAGAIN;
  }
  return ends[0];
}

Value create_open_flags(const Context& context) {
  constexpr std::pair<std::string_view, int> rows[] = {
      {"O_RDONLY", O_RDONLY},       {"O_WRONLY", O_WRONLY},   {"O_RDWR", O_RDWR},
      {"O_CREAT", O_CREAT},         {"O_EXCL", O_EXCL},       {"O_NOCTTY", O_NOCTTY},
      {"O_TRUNC", O_TRUNC},         {"O_APPEND", O_APPEND},   {"O_SYNC", O_SYNC},
      {"O_DIRECTORY", O_DIRECTORY}, {"O_NOATIME", O_NOATIME}, {"O_NOFOLLOW", O_NOFOLLOW},
      {"O_DSYNC", O_DSYNC},         {"O_DIRECT", O_DIRECT},   {"O_NONBLOCK", O_NONBLOCK}};
  Value flags = context.make_object();
  for (auto [name, flag] : rows) flags.set(name, flag);
  return flags;
}

void add_descriptor_calls(const Value& native) {
  native.set("close", plain<int>(uv_fs_close));
  native.set("read", transferring(uv_fs_read));
  native.set("write", transferring(uv_fs_write));
  native.set("fsync", plain<int>(uv_fs_fsync));
  native.set("fdatasync", plain<int>(uv_fs_fdatasync));
  native.set("ftruncate", plain<int, int64_t>(uv_fs_ftruncate));
  native.set("fchmod", plain<int, int>(uv_fs_fchmod));
  native.set("fchown", plain<int, uv_uid_t, uv_gid_t>(uv_fs_fchown));
  native.set("futime", plain<int, double, double>(uv_fs_futime));
  native.set("fstat", [](int descriptor, const Value& target) {
    return store_status(Request(uv_fs_fstat, descriptor), target);
  });
  native.set("isReady", is_ready);
  native.set("socketpair", make_socket_pair);
  // Makes one that was inherited like the first of a pair.
  native.set("adoptSocket", [](int descriptor) {
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    fcntl(descriptor, F_SETFL, fcntl(descriptor, F_GETFL) | O_NONBLOCK);
  });
  native.set("shutdown", [](int descriptor) { shutdown(descriptor, SHUT_WR); });
}

void add_path_calls(const Value& native) {
  native.set("open", plain<Path, int, int>(uv_fs_open));
  native.set("openOnThread", open_on_thread);
  native.set("access", plain<Path, int>(uv_fs_access));
  native.set("chmod", plain<Path, int>(uv_fs_chmod));
  native.set("chown", plain<Path, uv_uid_t, uv_gid_t>(uv_fs_chown));
  native.set("lchown", plain<Path, uv_uid_t, uv_gid_t>(uv_fs_lchown));
  native.set("utime", plain<Path, double, double>(uv_fs_utime));
  native.set("lutime", plain<Path, double, double>(uv_fs_lutime));
  native.set("mkdir", plain<Path, int>(uv_fs_mkdir));
  native.set("rmdir", plain<Path>(uv_fs_rmdir));
  native.set("unlink", plain<Path>(uv_fs_unlink));
  native.set("rename", plain<Path, Path>(uv_fs_rename));
  native.set("link", plain<Path, Path>(uv_fs_link));
  native.set("symlink", plain<Path, Path, int>(uv_fs_symlink));
  native.set("copyfile", copy_file);
  native.set("realpath", naming(uv_fs_realpath));
  native.set("readlink", naming(uv_fs_readlink));
  native.set("mkdtemp", naming(uv_fs_mkdtemp));
  native.set("scandir", list_folder);
  native.set("statfs", store_file_system);
  native.set("stat", [](Path path, const Value& target) {
    return store_status(Request(uv_fs_stat, to_bytes(path)), target);
  });
  native.set("lstat", [](Path path, const Value& target) {
    return store_status(Request(uv_fs_lstat, to_bytes(path)), target);
  });
}

}  // namespace

std::string to_bytes(const Value& text_or_view) {
  if (text_or_view.is_string()) return text_or_view.to_string();
  std::span<uint8_t> bytes = text_or_view.bytes();
  return {bytes.begin(), bytes.end()};
}

Value create_file_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("openFlags", create_open_flags(context));
  native.set("describeError", [](int error) {
    char name[64];
    char message[256];
    return std::vector<std::string>{uv_err_name_r(error, name, sizeof(name)),
                                    uv_strerror_r(error, message, sizeof(message))};
  });
  add_descriptor_calls(native);
  add_path_calls(native);
  return native;
}

}  // namespace hunch::host
