// What `CodeLayout` needs to know of the processor, whose folder defines these.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

namespace hunch::internal {

// An instruction that names a label, and has a short form and a long one. What its number means is
// between the processor's assembler and these functions.
enum class JumpOpcode : uint32_t {};

uint8_t long_size_of(JumpOpcode jump);
// The distance is from the end of the jump, as it is now.
uint8_t size_to_reach(JumpOpcode jump, int64_t distance);
// The distance is from its end, at this size.
void append_jump(std::vector<uint8_t>& bytes, JumpOpcode jump, uint8_t size, int64_t distance);
void append_nops(std::vector<uint8_t>& bytes, uint32_t size);

// Completes the instruction that ends at `end`, for a target at that distance from there. False if
// it cannot reach so far.
[[nodiscard]] bool try_link(std::vector<uint8_t>& bytes, uint32_t end, int64_t distance);
// Code that jumps to any address. Returns where it starts.
uint32_t append_veneer(std::vector<uint8_t>& bytes, const void* target);

template <typename T>
void append_bytes_of(std::vector<uint8_t>& bytes, T value) {
  bytes.resize(bytes.size() + sizeof(T));
  std::memcpy(bytes.data() + bytes.size() - sizeof(T), &value, sizeof(T));
}

}  // namespace hunch::internal
