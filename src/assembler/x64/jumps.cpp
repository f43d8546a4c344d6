// The bytes of jumps, padding and veneers for x86-64.
#include "assembler/x64/jumps.h"

#include <algorithm>

namespace hunch::internal {

namespace {

constexpr uint8_t short_jump_size = 2;

}  // namespace

uint8_t long_size_of(JumpOpcode jump) { return jump == unconditional_jump ? 5 : 6; }

uint8_t size_to_reach(JumpOpcode jump, int64_t distance) {
  return distance >= INT8_MIN && distance <= INT8_MAX ? short_jump_size : long_size_of(jump);
}

void append_jump(std::vector<uint8_t>& bytes, JumpOpcode jump, uint8_t size, int64_t distance) {
  bool is_branch = jump != unconditional_jump;
  auto condition = static_cast<uint8_t>(jump);
  if (size == short_jump_size) {
    bytes.push_back(is_branch ? 0x70 | condition : 0xeb);
    bytes.push_back(static_cast<uint8_t>(distance));
    return;
  }
  if (is_branch) bytes.push_back(0x0f);
  bytes.push_back(is_branch ? 0x80 | condition : 0xe9);
  append_bytes_of(bytes, static_cast<int32_t>(distance));
}

void append_nops(std::vector<uint8_t>& bytes, uint32_t size) {
  static constexpr uint8_t nops[8][8] = {
      {0x90},
      {0x66, 0x90},
      {0x0f, 0x1f, 0x00},
      {0x0f, 0x1f, 0x40, 0x00},
      {0x0f, 0x1f, 0x44, 0x00, 0x00},
      {0x66, 0x0f, 0x1f, 0x44, 0x00, 0x00},
      {0x0f, 0x1f, 0x80, 0x00, 0x00, 0x00, 0x00},
      {0x0f, 0x1f, 0x84, 0x00, 0x00, 0x00, 0x00, 0x00},
  };
  while (size != 0) {
    uint32_t length = std::min(size, 8u);
    bytes.insert(bytes.end(), nops[length - 1], nops[length - 1] + length);
    size -= length;
  }
}

// Each such instruction ends with a displacement of 32 bits.
bool try_link(std::vector<uint8_t>& bytes, uint32_t end, int64_t distance) {
  auto narrow = static_cast<int32_t>(distance);
  std::memcpy(bytes.data() + end - sizeof(narrow), &narrow, sizeof(narrow));
  return narrow == distance;
}

// jmp [rip], and the address.
uint32_t append_veneer(std::vector<uint8_t>& bytes, const void* target) {
  auto start = static_cast<uint32_t>(bytes.size());
  append_bytes_of<uint16_t>(bytes, 0x25ff);
  append_bytes_of<uint32_t>(bytes, 0);
  append_bytes_of(bytes, target);
  return start;
}

}  // namespace hunch::internal
