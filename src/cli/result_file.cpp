#include "cli/result_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "host/output.h"

namespace hunch::cli {
namespace {

// Returns an error number.
int copy_whole(int from, int to) {
  std::string part(64 << 10, '\0');
  for (ssize_t count = 0; (count = read(from, part.data(), part.size())) != 0;) {
    if (count < 0) return errno;
    if (int status = host::try_write(to, {part.data(), static_cast<size_t>(count)})) return -status;
  }
  return fsync(to) == 0 ? 0 : errno;
}

}  // namespace

ResultFile::ResultFile(const std::string& path) : name_(path), path_(path) {
  struct stat status = {};
  bool exists = stat(path.c_str(), &status) == 0;
  if (exists && S_ISDIR(status.st_mode)) fail(EISDIR);
  if (exists && access(path.c_str(), W_OK) != 0) fail(errno);
  // "/dev/stdout" may lead to a plain file, which is open already and must stay the same one.
  if (exists && (!S_ISREG(status.st_mode) || path.starts_with("/dev/std"))) return;

  std::error_code error;
  std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (!error) whole = std::filesystem::weakly_canonical(whole, error);
  if (error) fail(error.value());
  path_ = whole;
  if (access(whole.parent_path().c_str(), W_OK) != 0) fail(errno);
  draft_.reset(std::tmpfile());
  if (draft_ == nullptr) fail(errno);
  fcntl(fileno(draft_.get()), F_SETFD, FD_CLOEXEC);
}

std::string ResultFile::draft_path() const {
  return draft_ != nullptr ? fmt::format("/proc/self/fd/{}", fileno(draft_.get())) : path_;
}

void ResultFile::commit() {
  if (draft_ == nullptr) return;
  std::string beside = fmt::format("{}.{}.part", path_, getpid());
  int copy = open(beside.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (copy < 0) fail(errno);
  if (struct stat old = {}; stat(path_.c_str(), &old) == 0) fchmod(copy, old.st_mode & ACCESSPERMS);
  int error = copy_whole(fileno(draft_.get()), copy);
  close(copy);
  if (error == 0 && std::rename(beside.c_str(), path_.c_str()) != 0) error = errno;
  if (error == 0) return;
  unlink(beside.c_str());
  fail(error);
}

void ResultFile::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + name_);
}

}  // namespace hunch::cli
