// Turns the bytes of one x86-64 instruction into text, through Zydis.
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
  std::string text;               // a relative jump or call has only its mnemonic
  std::optional<int64_t> target;  // of that jump or call, from the start of the code
  std::vector<uint64_t> numbers;  // its immediates and displacements
};

// Debian has no static Zydis, and linking to the shared one would slow every start of the shell. So
// this loads it.
class Decoder {
 public:
  // Throws std::runtime_error if the library is missing.
  Decoder();
  ~Decoder();

  // Bytes that are no instruction come out one at a time.
  DecodedInstruction decode(std::span<const uint8_t> code, uint32_t offset) const;

 private:
  struct Library;
  std::unique_ptr<Library> library_;
};

}  // namespace hunch::internal::inspect
