// Packs the page's data, which for a large program would otherwise be too much for a browser.
#pragma once

#include <string>
#include <string_view>

namespace hunch::internal::inspect {

// zlib is loaded only for this, as Zydis is for `Decoder`.
class Packer {
 public:
  // Throws std::runtime_error if the library is missing.
  Packer();
  Packer(const Packer&) = delete;
  ~Packer();

  // Deflated, and then in base64.
  std::string pack(std::string_view text) const;

 private:
  void* library_;
};

}  // namespace hunch::internal::inspect
