// The system calls behind node:fs.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>

#include "host/native.h"
#include "host/output.h"

namespace hunch::host {
namespace {

using Path = const std::string&;

Value failure() { return Value::number(-errno); }
Value outcome(ssize_t result) {
  return result < 0 ? failure() : Value::number(static_cast<double>(result));
}

double milliseconds(timespec time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

// Of a descriptor or a path, and then whether to follow a link. See `Stats` for the order.
Value status_of(const Call& call) {
  struct stat status = {};
  int result = call[0].is_number() ? fstat(call[0].as<int>(), &status)
                                   : fstatat(AT_FDCWD, call[0].to_string().c_str(), &status,
                                             call[1].to_boolean() ? 0 : AT_SYMLINK_NOFOLLOW);
  if (result != 0) return failure();
  auto numbers = [](auto... fields) { return std::vector{static_cast<double>(fields)...}; };
  return call.context().make(numbers(
      status.st_dev, status.st_mode, status.st_nlink, status.st_uid, status.st_gid, status.st_rdev,
      status.st_blksize, status.st_ino, status.st_size, status.st_blocks,
      milliseconds(status.st_atim), milliseconds(status.st_mtim), milliseconds(status.st_ctim)));
}

Value list_folder(const Call& call) {
  DIR* folder = opendir(call[0].to_string().c_str());
  if (folder == nullptr) return failure();
  std::vector<std::string> names;
  while (const dirent* entry = readdir(folder)) {
    std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  closedir(folder);
  std::ranges::sort(names);
  return call.context().make(names);
}

// A negative position means the current one.
Value read_bytes(int descriptor, const Value& target, int64_t position) {
  if (descriptor == STDIN_FILENO) flush_output();  // it may hold a prompt
  std::span<uint8_t> bytes = target.bytes();
  return outcome(position < 0 ? read(descriptor, bytes.data(), bytes.size())
                              : pread(descriptor, bytes.data(), bytes.size(), position));
}

Value write_bytes(int descriptor, const Value& source, int64_t position) {
  flush_output();  // the descriptor may lead to the same place
  std::span<uint8_t> bytes = source.bytes();
  return outcome(position < 0 ? ::write(descriptor, bytes.data(), bytes.size())
                              : pwrite(descriptor, bytes.data(), bytes.size(), position));
}

void add_path_finders(const Value& native) {
  native.set("realpath", [](const Call& call) {
    char path[PATH_MAX];
    if (realpath(call[0].to_string().c_str(), path) == nullptr) return failure();
    return call.context().make_string(path);
  });
  native.set("readlink", [](const Call& call) {
    char path[PATH_MAX];
    ssize_t size = readlink(call[0].to_string().c_str(), path, sizeof(path));
    return size < 0 ? failure() : call.context().make_string({path, static_cast<size_t>(size)});
  });
  native.set("mkdtemp", [](const Call& call) {
    std::string path = call[0].to_string();
    return mkdtemp(path.data()) == nullptr ? failure() : call.context().make_string(path);
  });
}

Value create_open_flags(const Context& context) {
  constexpr std::pair<std::string_view, int> rows[] = {
      {"O_RDONLY", O_RDONLY}, {"O_WRONLY", O_WRONLY}, {"O_RDWR", O_RDWR},     {"O_CREAT", O_CREAT},
      {"O_EXCL", O_EXCL},     {"O_TRUNC", O_TRUNC},   {"O_APPEND", O_APPEND}, {"O_SYNC", O_SYNC}};
  Value flags = context.make_object();
  for (auto [name, flag] : rows) flags.set(name, flag);
  return flags;
}

}  // namespace

Value create_file_primitives(const Context& context) {
  Value native = context.make_object();
  native.set("openFlags", create_open_flags(context));
  native.set("describeError", [](int error) {
    char name[64];
    char message[256];
    return std::vector<std::string>{uv_err_name_r(error, name, sizeof(name)),
                                    uv_strerror_r(error, message, sizeof(message))};
  });
  native.set("open", [](Path path, int flags, mode_t mode) {
    return outcome(open(path.c_str(), flags | O_CLOEXEC, mode));
  });
  native.set("close", [](int descriptor) { return outcome(close(descriptor)); });
  native.set("read", read_bytes);
  native.set("write", write_bytes);
  native.set("fsync", [](int descriptor) { return outcome(fsync(descriptor)); });
  native.set("ftruncate",
             [](int descriptor, off_t size) { return outcome(ftruncate(descriptor, size)); });
  native.set("stat", status_of);
  native.set("scandir", list_folder);
  native.set("access", [](Path path, int mode) { return outcome(access(path.c_str(), mode)); });
  native.set("chmod", [](Path path, mode_t mode) { return outcome(chmod(path.c_str(), mode)); });
  native.set("mkdir", [](Path path, mode_t mode) { return outcome(mkdir(path.c_str(), mode)); });
  native.set("chdir", [](Path path) { return outcome(chdir(path.c_str())); });
  native.set("rmdir", [](Path path) { return outcome(rmdir(path.c_str())); });
  native.set("unlink", [](Path path) { return outcome(unlink(path.c_str())); });
  native.set("rename",
             [](Path from, Path to) { return outcome(rename(from.c_str(), to.c_str())); });
  native.set("symlink",
             [](Path target, Path path) { return outcome(symlink(target.c_str(), path.c_str())); });
  add_path_finders(native);
  return native;
}

}  // namespace hunch::host
