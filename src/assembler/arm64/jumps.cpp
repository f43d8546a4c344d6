// The words of jumps, padding and veneers for AArch64.
//
// A `JumpOpcode` is an instruction whose distance is still zero: a branch, `adr`, or the load of a
// constant. `b` reaches 128 MB, a test of a bit 32 KB, and the others 1 MB.
#include "assembler/jumps.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "assembler/arm64/encoder.h"

namespace hunch::internal {

namespace {

constexpr uint8_t word = a64::kInstructionSize;
// A far address is reached in steps of less than 16 MB, the most that one instruction can add.
constexpr int64_t longest_step = 0xfff000;
constexpr int step_count = 8;

// For a few instructions in a row.
class Words {
 public:
  a64::Assembler* operator->() { return &vixl_; }
  void append_to(std::vector<uint8_t>& bytes) const {
    bytes.insert(bytes.end(), buffer_.begin(), buffer_.begin() + vixl_.GetSizeOfCodeGenerated());
  }

 private:
  alignas(uint32_t) std::array<uint8_t, 64> buffer_;
  a64::Assembler vixl_{buffer_.data(), buffer_.size()};
};

const a64::Instruction& decoded(const uint32_t& bits) {
  return *reinterpret_cast<const a64::Instruction*>(&bits);
}

// The bits that hold the distance from the start of the instruction, in words.
struct DistanceField {
  explicit DistanceField(uint32_t bits)
      : shift(decoded(bits).IsUncondBranchImm() ? 0 : 5),
        size(decoded(bits).IsUncondBranchImm() ? 26
             : decoded(bits).IsTestBranch()    ? 14
                                               : 19) {}

  bool can_hold(int64_t distance) const { return vixl::IsIntN(size, distance >> 2); }
  uint32_t put(uint32_t bits, int64_t distance) const {
    uint32_t mask = ((1u << size) - 1) << shift;
    return (bits & ~mask) | (static_cast<uint32_t>(distance >> 2) << shift & mask);
  }

  int shift;
  int size;
};

uint32_t aimed(uint32_t bits, int64_t distance) { return DistanceField(bits).put(bits, distance); }

bool is_branch(uint32_t bits) { return decoded(bits).IsImmBranch(); }

// The opposite branch skips an unconditional one.
void append_far_branch(std::vector<uint8_t>& bytes, uint32_t bits, int64_t distance) {
  uint32_t sense = decoded(bits).IsCondBranchImm() ? 1 : 1 << 24;
  append_bytes_of(bytes, aimed(bits ^ sense, 2 * word));
  append_bytes_of(bytes, aimed(a64::B, distance - word));
}

void append_far_address(std::vector<uint8_t>& bytes, uint32_t bits, int64_t distance) {
  const a64::Instruction& instruction = decoded(bits);
  bool is_double = instruction.Mask(a64::LoadLiteralMask) == a64::LDR_d_lit;
  a64::Register address =
      is_double ? encode(first_private_register) : a64::XRegister(instruction.GetRd());
  Words words;
  words->adr(address, distance % 0x1000);
  int64_t rest = std::abs(distance - distance % 0x1000);
  for (int i = 0; i < step_count; i++) {
    int64_t step = std::min(rest, longest_step);
    distance < 0 ? words->sub(address, address, step) : words->add(address, address, step);
    rest -= step;
  }
  if (is_double) {
    words->ldr(a64::DRegister(instruction.GetRd()), a64::MemOperand(address));
  } else if (instruction.IsLoadLiteral()) {
    words->ldr(address, a64::MemOperand(address));
  } else {
    words->nop();
  }
  words.append_to(bytes);
}

}  // namespace

uint8_t long_size_of(JumpOpcode jump) {
  auto bits = static_cast<uint32_t>(jump);
  if (!is_branch(bits)) return (step_count + 2) * word;
  return decoded(bits).IsUncondBranchImm() ? word : 2 * word;
}

uint8_t size_to_reach(JumpOpcode jump, int64_t distance) {
  bool is_near = DistanceField(static_cast<uint32_t>(jump)).can_hold(distance + word);
  return is_near ? word : long_size_of(jump);
}

void append_jump(std::vector<uint8_t>& bytes, JumpOpcode jump, uint8_t size, int64_t distance) {
  auto bits = static_cast<uint32_t>(jump);
  if (size == word) return append_bytes_of(bytes, aimed(bits, distance + size));
  if (is_branch(bits)) return append_far_branch(bytes, bits, distance + size);
  append_far_address(bytes, bits, distance + size);
}

void append_nops(std::vector<uint8_t>& bytes, uint32_t size) {
  Words words;
  for (; size != 0; size -= word) words->nop();
  words.append_to(bytes);
}

bool try_link(std::vector<uint8_t>& bytes, uint32_t end, int64_t distance) {
  uint32_t bits = 0;
  std::memcpy(&bits, &bytes[end - word], word);
  bits = aimed(bits, distance + word);
  std::memcpy(&bytes[end - word], &bits, word);
  return DistanceField(bits).can_hold(distance + word);
}

// A function that guards its entry with `bti c` may be jumped to through this register.
uint32_t append_veneer(std::vector<uint8_t>& bytes, const void* target) {
  auto start = static_cast<uint32_t>(bytes.size());
  Words words;
  words->ldr(encode(first_private_register), int64_t{2});
  words->br(encode(first_private_register));
  words.append_to(bytes);
  append_bytes_of(bytes, target);
  return start;
}

}  // namespace hunch::internal
