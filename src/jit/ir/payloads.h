// What nodes carry besides their inputs. Each fits in eight bytes without padding, so that value
// numbering can compare its bits; larger ones are carried by pointer.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "jit/ir/ops.h"

namespace hunch::internal {
class FunctionCode;
}

namespace hunch::internal::jit {

template <typename T>
uint64_t payload_bits_of(T payload) {
  static_assert(sizeof(T) <= 8 && std::has_unique_object_representations_v<T>);
  uint64_t bits = 0;
  std::memcpy(&bits, &payload, sizeof(T));
  return bits;
}

enum class Comparison : uint8_t { Equal, Less, LessEqual, Below, BelowEqual };
// These are only for int32s.
constexpr bool is_unsigned(Comparison comparison) {
  return comparison == Comparison::Below || comparison == Comparison::BelowEqual;
}
constexpr bool is_strict(Comparison comparison) {
  return comparison == Comparison::Less || comparison == Comparison::Below;
}

// The types that show without a load.
enum class Tag : uint8_t { Int32, Number, Boolean, Nullish, Cell };
constexpr Type type_with_tag(Tag tag) {
  switch (tag) {
    case Tag::Int32:
      return Type::Int32;
    case Tag::Number:
      return Type::Number;
    case Tag::Boolean:
      return Type::Boolean;
    case Tag::Nullish:
      return Type::Nullish;
    case Tag::Cell:
      return Type::Cell;
  }
  HUNCH_UNREACHABLE();
}

// `ToFloat32` is Math.fround; `HalfUp` is Math.round.
enum class Rounding : uint8_t { Down, Up, TowardZero, HalfUp, HalfEven, ToFloat32 };

// Whether a result of -0 deoptimizes, or may be taken for 0.
enum class NegativeZero : uint8_t { Deoptimize, Ignore };

struct KindTest {
  CellKind first;
  CellKind last;
  bool input_is_cell = false;  // otherwise the tag is tested first
};

struct ShapeTest {
  uint32_t shape;  // a `CellRef`
  CellKind kind;
  bool input_is_cell = false;
  bool is_stable = false;  // it is assumed that no object leaves this shape
  uint8_t unused = 0;
};

// Whether the input has been shown to be a cell on the way to this node.
enum class KnownCell : uint8_t { No, Yes };

enum class DeoptReason : uint8_t {
  NeverRan,
  WrongType,
  WrongShape,
  WrongTarget,
  WrongKey,
  NotInt32,  // any checked arithmetic or conversion
  OutOfBounds,
  Hole,
  UnusualElements,
  OpenHierarchy,  // `AncestryOf`
  NotDescendant,
  Reassigned,
  Exception,    // `OnException::Deoptimize`
  Invalidated,  // on return to code that is no longer valid
  StillHot,     // `CountDown`
  Stress,
};
const char* describe(DeoptReason reason);

struct GuardInfo {
  DeoptReason reason;
  bool expected = true;  // it deoptimizes if its input is otherwise
};

// Narrow integers load as Int32, and Float32 as Float64. `Ref` is a `CellRef` that loads and stores
// as a tagged pointer, with null as the zeros at the start of the heap.
// clang-format off
#define HUNCH_MEMORY_TYPES(X)                                                                      \
  /* name, in listings, size, representation */                                                    \
  X(Int8, "int8", 1, Int32)                                                                        \
  X(Uint8, "uint8", 1, Int32)                                                                      \
  X(Int16, "int16", 2, Int32)                                                                      \
  X(Uint16, "uint16", 2, Int32)                                                                    \
  X(Int32, "int32", 4, Int32)                                                                      \
  X(Float32, "float32", 4, Float64)                                                                \
  X(Float64, "float64", 8, Float64)                                                                \
  X(Tagged, "tagged", 8, Tagged)                                                                   \
  X(Word, "word", 8, Word)                                                                         \
  X(Ref, "ref", 4, Tagged)
// clang-format on

enum class MemoryType : uint8_t {
#define HUNCH_ROW(name, ...) name,
  HUNCH_MEMORY_TYPES(HUNCH_ROW)
#undef HUNCH_ROW
};

struct MemoryTypeInfo {
  const char* name;
  uint32_t size;
  Representation representation;
};
inline constexpr MemoryTypeInfo memory_type_table[] = {
#define HUNCH_ROW(name, text, size, representation) {text, size, Representation::representation},
    HUNCH_MEMORY_TYPES(HUNCH_ROW)
#undef HUNCH_ROW
};

constexpr const MemoryTypeInfo& info_of(MemoryType type) {
  return memory_type_table[static_cast<size_t>(type)];
}
constexpr uint32_t size_of(MemoryType type) { return info_of(type).size; }
constexpr Representation representation_of(MemoryType type) { return info_of(type).representation; }
// Whether a load gives back just what was stored.
constexpr bool is_lossless(MemoryType type) {
  return size_of(type) >= sizeof(int32_t) && type != MemoryType::Float32;
}

// The address is base + offset + index * index_scale().
struct MemoryAccess {
  enum Flags : uint16_t {
    NeedsBarrier = 1,
    // The store fills memory that no earlier load can have read, so it disturbs no heap.
    Initializes = 2,
    BaseIsRef = 4,  // the base is an int32 that holds a `CellRef`
    ByteIndex = 8,  // the index counts bytes
    IsLength = 16,  // the value is never negative
    BigEndian = 32,
  };
  int32_t offset;
  MemoryType type;
  AbstractHeap heap;
  uint16_t flags = 0;

  uint32_t index_scale() const { return (flags & ByteIndex) != 0 ? 1 : size_of(type); }
};

// `CellRef`s. The store needs a barrier unless the node says otherwise.
struct Transition {
  uint32_t from;
  uint32_t to;
};

struct Allocation {
  uint64_t header;  // `Cell::header_bits`
  uint32_t size;    // a multiple of eight, at most `Heap::largest_inline_size`
};

// What is certain about the callee of a `Call`. With no pointer set, nothing is.
struct CallTarget {
  // A function written in JavaScript.
  FunctionCode* code = nullptr;
  const void* const* direct_entry = nullptr;  // the address of that member of `code`
  const void* likely_entry = nullptr;         // its value now, if the function is compiled
  uint32_t parameter_count = 0;
  bool reads_actual_arguments = true;
  // Registers that the callee never reads need not be passed.
  bool reads_this = true;
  bool reads_new_target = true;
  bool is_self = false;  // the code being generated is right for this call
  // A native function of the realm that is being compiled for.
  const void* native_entry = nullptr;
};

// A C++ function. Float64 inputs are passed as doubles, and the others as words.
struct Helper {
  const char* name;
  const void* function;
  Representation result;  // for Boolean, a C++ `bool`; `MayThrow` needs Tagged, zero if it threw
  unsigned traits;
  HeapSet reads;
  HeapSet writes;
  bool takes_runtime = true;  // before the inputs
  // If not negative, the inputs from this one on are tagged, and are passed as a pointer and a
  // count.
  int8_t packed_from = -1;
};

// Sorted, and not overlapping. Any other value goes to the first successor.
struct SwitchCases {
  struct Case {
    int32_t low;
    int32_t high;
    uint32_t successor;
  };
  std::span<Case> cases;
};

// The function being compiled, or one inlined call.
struct InlinedFunction {
  FunctionCode* code;
  const InlinedFunction* caller;  // null for the function being compiled
  uint32_t call_offset;           // in the caller
  uint32_t index;                 // in `Graph::functions`
};

// One interpreter frame. The inputs of its `FrameState` are: the value of each listed register, in
// any representation but Word; `constructed`, if it has one; its arguments; and the caller's state,
// if it is inlined.
//
// A state in a node that `MayDeoptimize` is before its instruction. One in a node that `MayThrow`,
// and that of a caller, is inside its instruction, which the result completes.
struct ResumePoint {
  const InlinedFunction* function;
  uint32_t offset;
  std::span<const uint16_t> registers;
  bool has_constructed;  // see `Frame::constructed`
  // Only for an inlined function that reads its actual arguments. Those of the outermost function
  // are where its caller put them.
  uint32_t argument_count;
};

// How the inputs of an `ObjectState`, after the first two, are stored over the header and the
// zeros.
struct ObjectFields {
  std::span<const MemoryAccess> fields;
};

// That a node with this op and payload, and the claim's inputs, would have this outcome. For a
// `Load`, the last input is not the load's: it is the value that the load would give.
struct Claim {
  Op op;
  uint64_t payload_bits;
  bool outcome;
};

}  // namespace hunch::internal::jit
