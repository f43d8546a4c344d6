// Where the shell finds saved bytecode: that of its own library is built into the program, and that
// of other files is in a folder, once one is chosen.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "hunch/images.hpp"

namespace hunch::host {

struct LibraryImage {
  std::string_view key;
  std::string_view bytes;
};
// In the order of their keys. The build generates this function; a cross build leaves it empty.
std::span<const LibraryImage> library_images();

class ImageCache final : public ImageStore {
 public:
  // Makes the folder if it is missing. Throws std::system_error.
  void use_folder(const std::string& path);
  // Empty if there is none.
  const std::string& folder() const { return folder_; }

  bool covers(std::string_view name) noexcept override;
  ImageBytes find(std::string_view key) noexcept override;
  void keep(std::string_view key, std::span<const uint8_t> image) noexcept override;

  // The first error number from writing an image, or zero.
  int write_failure = 0;

 private:
  std::string path_of(std::string_view key) const;

  std::string folder_;
};

}  // namespace hunch::host
