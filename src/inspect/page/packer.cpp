#include "inspect/page/packer.h"

#include <dlfcn.h>
#include <zlib.h>

#include <stdexcept>
#include <vector>

#include "builtins/buffers/byte_codecs.h"

namespace hunch::internal::inspect {

Packer::Packer() : library_(dlopen("libz.so.1", RTLD_NOW)) {
  if (library_ == nullptr)
    throw std::runtime_error(std::string("the page needs zlib: ") + dlerror());
}

Packer::~Packer() { dlclose(library_); }

std::string Packer::pack(std::string_view text) const {
  constexpr int level = 3;
  auto* bound = reinterpret_cast<decltype(&compressBound)>(dlsym(library_, "compressBound"));
  auto* deflate = reinterpret_cast<decltype(&compress2)>(dlsym(library_, "compress2"));
  uLongf size = bound(text.size());
  std::vector<uint8_t> bytes(size);
  if (deflate(bytes.data(), &size, reinterpret_cast<const Bytef*>(text.data()), text.size(),
              level) != Z_OK) {
    return {};
  }
  std::string packed(builtins::base64_length(size, true), ' ');
  builtins::encode_base64({bytes.data(), size},
                          {reinterpret_cast<uint8_t*>(packed.data()), packed.size()},
                          builtins::Base64Alphabet::Standard);
  return packed;
}

}  // namespace hunch::internal::inspect
