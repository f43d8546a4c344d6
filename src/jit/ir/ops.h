// The table of the graph's ops, from which printing, verifying and value numbering derive.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "jit/ir/heaps.h"
#include "jit/ir/type.h"

namespace hunch::internal::jit {

enum Traits : uint16_t {
  Pure = 0,
  // A Boolean that is best computed in the flags. Tests are never merged, so one usually has a
  // single use, right after it.
  Test = 1 << 0,
  // May leave for the interpreter, which carries on from the node's frame state.
  MayDeoptimize = 1 << 1,
  // Has a frame state for when it returns: see `OnException`, and lazy deoptimization.
  MayThrow = 1 << 2,
  MayCollect = 1 << 3,
  MayRunScript = 1 << 4,
  Required = 1 << 5,  // is kept even if nothing uses it
  Unique = 1 << 6,    // is not equal to another node with the same inputs
  Commutative = 1 << 7,
  Terminator = 1 << 8,
  State = 1 << 9,  // emits no code: it describes the interpreter's state
  // Arithmetic that deoptimizes. It stays even if unused: something may have been folded on its
  // word.
  Checks = MayDeoptimize | Required,
};

// Which struct of jit/ir/payloads.h a node carries.
enum class Payload : uint8_t {
  None,
  Bits,
  Index,
  Comparison,
  Tag,
  KindTest,
  ShapeTest,
  KnownCell,
  GuardInfo,
  MemoryAccess,
  Transition,
  Allocation,
  Rounding,
  NegativeZero,
  CallTarget,
  Helper,
  SwitchCases,
  ResumePoint,
  ObjectFields,
};

// Inputs are spelled T (tagged), I (int32), F (float64), B (boolean) and ? (any); a * repeats the
// letter before it any number of times, or none. A result of None with the inputs of a value means
// that each node has its own. Loads, stores and helpers say in their payload what they touch.
// clang-format off
#define HUNCH_IR_OPS(X)                                                                            \
  /* name, inputs, result, payload, traits, reads */                                               \
  /* Constants belong to no block; the back end makes them where it needs them. */                 \
  X(Constant, "", None, Bits, Pure, no_heaps)                                                      \
  /* A bytecode register on entry: the callee, `this`, new.target or a parameter. In code that */  \
  /* is entered from a loop, any register of the interpreter's frame. Only in the first block. */  \
  X(Parameter, "", Tagged, Index, Pure, no_heaps)                                                  \
  /* The arguments as they were passed to the function being compiled. */                          \
  X(ArgumentCount, "", Int32, None, Pure, no_heaps)                                                \
  X(ArgumentVector, "", Word, None, Pure, no_heaps)                                                \
  X(Phi, "?*", None, None, Unique, no_heaps)                                                       \
  /* Its input, with a type that holds only from here on. It is gone before the back end. */ \
  X(Alias, "T", Tagged, None, Unique, no_heaps) \
  X(Select, "B??", None, None, Pure, no_heaps) /* never of Float64 values */                       \
                                                                                                   \
  /* The values of a `ResumePoint`; for an inlined frame, its caller's state comes last. */        \
  X(FrameState, "?*", None, ResumePoint, State | Unique, no_heaps)                                 \
  /* Stands for a cell that was never allocated. Only states use it. */                            \
  X(VirtualObject, "", Tagged, Allocation, State | Unique, no_heaps)                               \
  /* Wraps a state (the first input) with what a virtual object (the second) holds there. */       \
  X(ObjectState, "??*", None, ObjectFields, State | Unique, no_heaps)                              \
  /* Keeps the state at the start of a loop for passes that add guards there. */                   \
  X(Checkpoint, "", None, None, MayDeoptimize | Required, no_heaps)                                \
                                                                                                   \
  /* Unboxing assumes the type. `UnboxFloat64` takes either kind of number. */                     \
  X(BoxInt32, "I", Tagged, None, Pure, no_heaps)                                                   \
  X(BoxFloat64, "F", Tagged, None, Pure, no_heaps) /* see `Graph::has_raw_doubles` */              \
  X(BoxBoolean, "B", Tagged, None, Pure, no_heaps)                                                 \
  X(UnboxInt32, "T", Int32, None, Pure, no_heaps)                                                  \
  X(UnboxFloat64, "T", Float64, None, Pure, no_heaps)                                              \
  X(UnboxBoolean, "T", Boolean, None, Pure, no_heaps)                                              \
  X(BooleanToInt32, "B", Int32, None, Pure, no_heaps)                                              \
  X(Int32ToFloat64, "I", Float64, None, Pure, no_heaps)                                            \
  X(Uint32ToFloat64, "I", Float64, None, Pure, no_heaps)                                           \
  X(TruncateFloat64, "F", Int32, None, Pure, no_heaps) /* ToInt32 */                               \
  X(TruncateNumber, "T", Int32, None, Pure, no_heaps)  /* ToInt32 of either kind of number */      \
  X(Float64ToInt32Checked, "F", Int32, NegativeZero, Checks, no_heaps)                             \
  X(Uint32ToInt32Checked, "I", Int32, None, Checks, no_heaps)                                      \
  X(Compress, "T", Int32, None, Pure, no_heaps) /* between a cell and its `CellRef` */             \
  X(Decompress, "I", Tagged, None, Pure, no_heaps)                                                 \
                                                                                                   \
  /* These wrap around. Shifts mask their count. Dividing by zero gives 0, as after `| 0`. */      \
  X(Int32Add, "II", Int32, None, Commutative, no_heaps)                                            \
  X(Int32Subtract, "II", Int32, None, Pure, no_heaps)                                              \
  X(Int32Multiply, "II", Int32, None, Commutative, no_heaps)                                       \
  X(Int32Divide, "II", Int32, None, Pure, no_heaps)                                                \
  X(Int32Remainder, "II", Int32, None, Pure, no_heaps)                                             \
  X(Uint32Divide, "II", Int32, None, Pure, no_heaps)                                               \
  X(Uint32Remainder, "II", Int32, None, Pure, no_heaps)                                            \
  X(Int32And, "II", Int32, None, Commutative, no_heaps)                                            \
  X(Int32Or, "II", Int32, None, Commutative, no_heaps)                                             \
  X(Int32Xor, "II", Int32, None, Commutative, no_heaps)                                            \
  X(Int32ShiftLeft, "II", Int32, None, Pure, no_heaps)                                             \
  X(Int32ShiftRight, "II", Int32, None, Pure, no_heaps)                                            \
  X(Uint32ShiftRight, "II", Int32, None, Pure, no_heaps)                                           \
  X(Int32CountLeadingZeros, "I", Int32, None, Pure, no_heaps)                                      \
  /* These deoptimize unless the language's result is an int32. */                                 \
  X(Int32AddChecked, "II", Int32, None, Checks | Commutative, no_heaps)                            \
  X(Int32SubtractChecked, "II", Int32, None, Checks, no_heaps)                                     \
  X(Int32MultiplyChecked, "II", Int32, NegativeZero, Checks | Commutative, no_heaps)               \
  X(Int32DivideChecked, "II", Int32, None, Checks, no_heaps)                                       \
  X(Int32RemainderChecked, "II", Int32, None, Checks, no_heaps)                                    \
                                                                                                   \
  X(Float64Add, "FF", Float64, None, Commutative, no_heaps)                                        \
  X(Float64Subtract, "FF", Float64, None, Pure, no_heaps)                                          \
  X(Float64Multiply, "FF", Float64, None, Commutative, no_heaps)                                   \
  X(Float64Divide, "FF", Float64, None, Pure, no_heaps)                                            \
  X(Float64Minimum, "FF", Float64, None, Commutative, no_heaps) /* as Math.min and Math.max */     \
  X(Float64Maximum, "FF", Float64, None, Commutative, no_heaps)                                    \
  X(Float64Negate, "F", Float64, None, Pure, no_heaps)                                             \
  X(Float64Absolute, "F", Float64, None, Pure, no_heaps)                                           \
  X(Float64SquareRoot, "F", Float64, None, Pure, no_heaps)                                         \
  X(Float64Round, "F", Float64, Rounding, Pure, no_heaps)                                          \
                                                                                                   \
  X(Int32Compare, "II", Boolean, Comparison, Test, no_heaps)                                       \
  X(Float64Compare, "FF", Boolean, Comparison, Test, no_heaps) /* false for NaN */                 \
  X(Int32AnyBits, "II", Boolean, None, Test | Commutative, no_heaps) /* (a & b) != 0 */            \
  X(Same, "TT", Boolean, None, Test | Commutative, no_heaps)         /* the same bits */           \
  X(HasTag, "T", Boolean, Tag, Test, no_heaps)                                                     \
  X(HasKind, "T", Boolean, KindTest, Test, no_heaps)                                               \
  X(HasShape, "T", Boolean, ShapeTest, Test, shape_heaps)                                          \
  X(Truthy, "T", Boolean, None, Test, no_heaps)                                                    \
  /* `===` on any values. Identical cells, int32s, atoms and strings of different lengths are */   \
  /* settled inline. */                                                                            \
  X(StrictEqual, "TT", Boolean, None, Test | Commutative | MayCollect, no_heaps)                   \
  X(Not, "B", Boolean, None, Test, no_heaps)                                                       \
  X(Guard, "B", None, GuardInfo, MayDeoptimize | Required, no_heaps)                               \
                                                                                                   \
  /* The inputs are a base (tagged or a word), for a store the value, and an optional int32 */     \
  /* index that is not negative. */                                                                \
  X(Load, "??*", None, MemoryAccess, Pure, no_heaps)                                               \
  X(Store, "???*", None, MemoryAccess, Required, no_heaps)                                         \
  X(ShapeOf, "T", Int32, None, Pure, shape_heaps) /* the `CellRef`, of a cell */                   \
  X(SetShape, "T", None, Transition, Required, no_heaps)                                           \
  X(Allocate, "", Tagged, Allocation, MayCollect | Unique, no_heaps) /* zeros after the header */  \
  X(KeepAlive, "T", None, None, Required, no_heaps) /* in a register or on the stack */            \
  /* For benchmarks. One is its input, of which only the representation is then known. The */      \
  /* other needs its input, and counts as changing all memory. */                                  \
  X(Opaque, "?", None, None, Required | Unique, no_heaps)                                          \
  X(Blackhole, "?", None, None, Required, all_heaps)                                               \
  X(CharCodeAt, "TI", Int32, None, MayCollect, no_heaps)    /* in bounds; flattens a rope */       \
  X(FromCharCode, "I", Tagged, None, MayCollect, no_heaps)  /* of 0 to 0xffff */                   \
  /* The `Ancestry` of any value: the zeros at the start of the heap if it is no cell. Calls */    \
  /* `ancestry_of` if the count is zero, and deoptimizes if that gives null. */                    \
  X(AncestryOf, "T", Tagged, KnownCell, MayDeoptimize | Required, hierarchy_heaps)                 \
  /* A cell's `MethodTable` entry for a selector, filled if need be. */                            \
  X(TableEntry, "T", Int32, Index, Pure, hierarchy_heaps)                                          \
                                                                                                   \
  /* The callee, which may be any value; `this`; new.target; the arguments. */                     \
  X(Call, "TTTT*", Tagged, CallTarget, MayRunScript | MayThrow | MayCollect | Required, all_heaps) \
  X(CallHelper, "?*", None, Helper, Pure, no_heaps)                                                \
  /* Handles an interrupt, which runs no script and invalidates nothing. A termination leaves */   \
  /* the function at once. */                                                                      \
  X(Poll, "", None, None, MayCollect | Required, no_heaps)                                         \
                                                                                                   \
  X(Jump, "", None, None, Terminator | Required, no_heaps)                                         \
  X(Branch, "B", None, None, Terminator | Required, no_heaps) /* the first successor if true */    \
  X(Switch, "I", None, SwitchCases, Terminator | Required, no_heaps)                               \
  X(Return, "T", None, None, Terminator | Required, no_heaps)                                      \
  X(Deoptimize, "", None, GuardInfo, Terminator | MayDeoptimize | Required, no_heaps)              \
  X(Unreachable, "", None, None, Terminator | Required, no_heaps) /* after what always throws */
// clang-format on

enum class Op : uint8_t {
#define HUNCH_ROW(name, ...) name,
  HUNCH_IR_OPS(HUNCH_ROW)
#undef HUNCH_ROW
};

struct OpInfo {
  std::string_view name;
  std::string_view inputs;
  Representation result;
  Payload payload;
  unsigned traits;
  HeapSet reads;
};

inline constexpr std::array op_table = {
#define HUNCH_ROW(name, inputs, result, payload, traits, reads) \
  OpInfo{#name, inputs, Representation::result, Payload::payload, traits, reads},
    HUNCH_IR_OPS(HUNCH_ROW)
#undef HUNCH_ROW
};

constexpr const OpInfo& info_of(Op op) { return op_table[static_cast<size_t>(op)]; }

}  // namespace hunch::internal::jit
