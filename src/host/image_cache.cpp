// Reads and writes the files of the cache. Each is put in place whole, so that processes can share
// a folder without a lock; the engine checks whatever is read.
#include "host/image_cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "host/output.h"
#include "platform/filling.h"

namespace hunch::host {
namespace {

// An image can do what native code can, so one that another user could have written is not used.
bool is_trusted(const struct stat& status) {
  return S_ISREG(status.st_mode) && (status.st_uid == geteuid() || status.st_uid == 0) &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

ImageBytes read_image(int descriptor) {
  constexpr off_t largest_image = off_t{1} << 30;
  struct stat status = {};
  if (fstat(descriptor, &status) != 0 || !is_trusted(status) || status.st_size > largest_image) {
    return {};
  }
  std::shared_ptr<uint8_t[]> bytes(new (std::nothrow) uint8_t[status.st_size]);
  if (bytes == nullptr) return {};
  internal::platform::prepare_to_fill(bytes.get(), status.st_size);
  if (read(descriptor, bytes.get(), status.st_size) != status.st_size) return {};
  return {{bytes.get(), static_cast<size_t>(status.st_size)}, bytes};
}

}  // namespace

void ImageCache::use_folder(const std::string& path) {
  std::error_code error;
  // The program may change its working directory.
  std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (!error) std::filesystem::create_directories(whole, error);
  if (error) throw std::system_error(error, "cannot use " + path + " as a cache");
  folder_ = whole;
}

bool ImageCache::covers(std::string_view name) noexcept {
  if (name.starts_with("node:")) return !library_images().empty() || !folder_.empty();
  // Any number of texts may have one of these names, which are those of no file.
  bool is_nameless = name.empty() || name.starts_with('<') || name.ends_with('>');
  return !folder_.empty() && !is_nameless && !name.starts_with("data:");
}

std::string ImageCache::path_of(std::string_view key) const {
  return folder_ + "/" + std::string(key) + ".image";
}

ImageBytes ImageCache::find(std::string_view key) noexcept {
  auto built_in = std::ranges::lower_bound(library_images(), key, {}, &LibraryImage::key);
  if (built_in != library_images().end() && built_in->key == key) {
    return {{reinterpret_cast<const uint8_t*>(built_in->bytes.data()), built_in->bytes.size()}};
  }
  if (folder_.empty()) return {};
  int descriptor = open(path_of(key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return {};
  ImageBytes image = read_image(descriptor);
  close(descriptor);
  return image;
}

void ImageCache::keep(std::string_view key, std::span<const uint8_t> image) noexcept {
  if (folder_.empty()) return;
  std::string path = path_of(key);
  // Only its owner can read it, since it shows what the source says.
  std::string draft = path + ".XXXXXX";
  int descriptor = mkostemp(draft.data(), O_CLOEXEC);
  int error = descriptor < 0 ? errno : 0;
  if (descriptor >= 0) {
    error = -try_write(descriptor, {reinterpret_cast<const char*>(image.data()), image.size()});
    close(descriptor);
    if (error == 0 && rename(draft.c_str(), path.c_str()) != 0) error = errno;
    if (error != 0) unlink(draft.c_str());
  }
  if (write_failure == 0) write_failure = error;
}

}  // namespace hunch::host
