// Turns the bytes of one instruction into text. Each processor's folder defines this.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hunch::internal::inspect {

struct DecodedInstruction {
  uint32_t length;
  std::string text;               // a relative jump or call lacks its target
  std::optional<int64_t> target;  // of that jump or call, from the start of the code
  std::vector<uint64_t> numbers;  // its immediates and displacements
};

class Decoder {
 public:
  // Throws std::runtime_error if a library that it loads is missing.
  Decoder();
  ~Decoder();

  // Bytes that are no instruction come out one at a time.
  DecodedInstruction decode(std::span<const uint8_t> code, uint32_t offset) const;

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

}  // namespace hunch::internal::inspect
