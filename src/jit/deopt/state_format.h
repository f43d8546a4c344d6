// How frame states are kept beside compiled code: as records of variable-length numbers, which
// name each other by their offsets, so that states can share their callers' records.
//
//   a link:      0 for none, or 1 + the offset of the next record
//   frame:       `Frame`, a link to its caller, function, bytecode offset; a count, and a register
//                and a value for each; 1 and the constructed object, or 0; a count, and the
//                arguments
//   fields:      `Fields`, a link to what it wraps, an allocation; a count, and an offset, a
//                `MemoryType` and a value for each
//   allocation:  header, size
//   a value:     a `ValueSource` with a `Representation`, and a number
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "jit/ir/type.h"

namespace hunch::internal::jit {

enum class RecordKind : uint8_t { Frame, Fields };

// Says what the number of a value is.
enum class ValueSource : uint8_t {
  Register,  // a `RegisterIndex`
  Stack,     // words above the stack pointer
  Bits,
  Ref,      // a constant cell
  Virtual,  // the offset of an allocation
};

constexpr uint8_t pack_value_kind(ValueSource source, Representation representation) {
  return static_cast<uint8_t>(source) | static_cast<uint8_t>(representation) << 3;
}
constexpr ValueSource source_of(uint64_t packed) { return static_cast<ValueSource>(packed & 7); }
constexpr Representation packed_representation(uint64_t packed) {
  return static_cast<Representation>(packed >> 3);
}

// The value that compiled code holds as these bits.
inline Value box_bits(uint64_t bits, Representation representation) {
  switch (representation) {
    case Representation::Int32:
      return Value::int32(static_cast<int32_t>(bits));
    case Representation::Float64:
      return Value::number(std::bit_cast<double>(bits));
    case Representation::Boolean:
      return Value::boolean(bits != 0);
    default:
      return Value::from_bits(bits);
  }
}

// Seven bits to a byte, low ones first.
inline void write_number(std::vector<uint8_t>& bytes, uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<uint8_t>(number | 0x80));
  bytes.push_back(static_cast<uint8_t>(number));
}

inline uint64_t read_number(const uint8_t*& cursor) {
  uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    uint8_t byte = *cursor++;
    number |= uint64_t{byte & 0x7fu} << shift;
    if (byte < 0x80) return number;
  }
}

}  // namespace hunch::internal::jit
