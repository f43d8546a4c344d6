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
  // Gives its input in another form, or its low bits. So a fold of it relies on no check.
  Converts = 1 << 10,
  Checks = MayDeoptimize | Required,
  RunsScript = MayRunScript | MayThrow | MayCollect | Required,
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
  Claim,
};

// How a node's value is held, and the types that it may have.
struct ValueKind {
  Representation representation;
  Type type;
};

// What a row says of its op's value.
struct ResultInfo {
  enum class Source : uint8_t {
    Row,
    Node,    // each node declares its own when it is made
    Inputs,  // the type is the union of theirs
  };
  Source source;
  ValueKind kind = {};
};

// What a row says of the memory that its op touches.
struct MemoryInfo {
  HeapSet reads;
  HeapSet writes;
  bool is_in_payload = false;
};

namespace columns {
constexpr ResultInfo unboxed(Representation representation) {
  return {ResultInfo::Source::Row, {representation, type_of(representation)}};
}
constexpr ResultInfo tagged(Type type) {
  return {ResultInfo::Source::Row, {Representation::Tagged, type}};
}
inline constexpr ResultInfo nothing = unboxed(Representation::None);
inline constexpr ResultInfo int32 = unboxed(Representation::Int32);
inline constexpr ResultInfo float64 = unboxed(Representation::Float64);
inline constexpr ResultInfo boolean = unboxed(Representation::Boolean);
inline constexpr ResultInfo word = unboxed(Representation::Word);
inline constexpr ResultInfo declared = {ResultInfo::Source::Node};
inline constexpr ResultInfo joined = {ResultInfo::Source::Inputs};

constexpr MemoryInfo reads(HeapSet heaps) { return {heaps, no_heaps}; }
inline constexpr MemoryInfo no_memory = reads(no_heaps);
inline constexpr MemoryInfo any_memory = {all_heaps, all_heaps};
inline constexpr MemoryInfo in_payload = {no_heaps, no_heaps, true};
}  // namespace columns

// A row says all that its op may do, and no column has a default. Inputs are spelled T (tagged),
// I (int32), F (float64), B (boolean), W (word) and ? (any); a * repeats the letter before it any
// number of times, or none.
// clang-format off
#define HUNCH_IR_OPS(X)                                                                            \
  /* name, inputs, result, payload, traits, memory */                                              \
  /* Constants belong to no block; the back end makes them where it needs them. */                 \
  X(Constant, "", declared, Bits, Pure, no_memory)                                                 \
  /* A bytecode register on entry: the callee, `this`, new.target or a parameter. In code that */  \
  /* is entered from a loop, any register of the interpreter's frame. Only in the first block. */  \
  X(Parameter, "", declared, Index, Pure, no_memory)                                               \
  /* The arguments as they were passed to the function being compiled. Likewise. */                \
  X(ArgumentCount, "", int32, None, Pure, no_memory)                                               \
  X(ArgumentVector, "", word, None, Pure, no_memory)                                               \
  X(Phi, "?*", joined, None, Unique, no_memory)                                                    \
  /* Its input, with a type that holds only from here on. It is gone before the back end. */       \
  X(Alias, "T", declared, None, Unique, no_memory)                                                 \
  X(Select, "B??", declared, None, Pure, no_memory) /* never of Float64 values */                  \
                                                                                                   \
  /* The values of a `ResumePoint`; for an inlined frame, its caller's state comes last. */        \
  X(FrameState, "?*", nothing, ResumePoint, State | Unique, no_memory)                             \
  /* Stands for a cell that was never allocated. Only states use it. */                            \
  X(VirtualObject, "", declared, Allocation, State | Unique, no_memory)                            \
  /* Wraps a state (the first input) with what a virtual object (the second) holds there. */       \
  X(ObjectState, "??*", nothing, ObjectFields, State | Unique, no_memory)                          \
  /* Keeps the state at the start of a loop for passes that add guards there. */                   \
  X(Checkpoint, "", nothing, None, Checks, no_memory)                                              \
  /* Something was folded on the word of the checks that its input has passed. As a use of */      \
  /* all of that value, it keeps them: see `rely_on`. It is gone before the back end. */           \
  X(Rely, "?", nothing, None, Required, no_memory)                                                 \
  /* For --stress=types: a test that is not made yet (see claims.h), and then the check of */      \
  /* its outcome, which aborts. The index is that of the node which the claim is about. */         \
  X(Claim, "?*", nothing, Claim, Pure, reads(all_heaps))                                           \
  X(Verify, "B", nothing, Index, Required, no_memory)                                              \
                                                                                                   \
  /* Unboxing assumes the type. `UnboxFloat64` takes either kind of number. */                     \
  X(BoxInt32, "I", tagged(Type::Int32), None, Converts, no_memory)                                 \
  /* See `Graph::has_raw_doubles`. */                                                              \
  X(BoxFloat64, "F", tagged(Type::Number), None, Converts, no_memory)                              \
  X(BoxBoolean, "B", tagged(Type::Boolean), None, Converts, no_memory)                             \
  X(UnboxInt32, "T", int32, None, Converts, no_memory)                                             \
  X(UnboxFloat64, "T", float64, None, Converts, no_memory)                                         \
  /* The same after a guard that it is a number. */                                                \
  X(UnboxFloat64Checked, "T", float64, None, Checks, no_memory)                                    \
  X(UnboxBoolean, "T", boolean, None, Converts, no_memory)                                         \
  X(BooleanToInt32, "B", int32, None, Converts, no_memory)                                         \
  X(Int32ToFloat64, "I", float64, None, Converts, no_memory)                                       \
  X(Uint32ToFloat64, "I", float64, None, Converts, no_memory)                                      \
  X(TruncateFloat64, "F", int32, None, Converts, no_memory) /* ToInt32 */                          \
  X(TruncateNumber, "T", int32, None, Converts, no_memory) /* ToInt32 of either kind of number */  \
  X(Float64ToInt32Checked, "F", int32, NegativeZero, Checks | Converts, no_memory)                 \
  X(Uint32ToInt32Checked, "I", int32, None, Checks | Converts, no_memory)                          \
  X(Compress, "T", int32, None, Converts, no_memory) /* between a cell and its `CellRef` */        \
  X(Decompress, "I", declared, None, Converts, no_memory)                                          \
                                                                                                   \
  /* These wrap around. Shifts mask their count. Dividing by zero gives 0, as after `| 0`. */      \
  X(Int32Add, "II", int32, None, Commutative, no_memory)                                           \
  X(Int32Subtract, "II", int32, None, Pure, no_memory)                                             \
  X(Int32Multiply, "II", int32, None, Commutative, no_memory)                                      \
  X(Int32Divide, "II", int32, None, Pure, no_memory)                                               \
  X(Int32Remainder, "II", int32, None, Pure, no_memory)                                            \
  X(Uint32Divide, "II", int32, None, Pure, no_memory)                                              \
  X(Uint32Remainder, "II", int32, None, Pure, no_memory)                                           \
  X(Int32And, "II", int32, None, Commutative, no_memory)                                           \
  X(Int32Or, "II", int32, None, Commutative, no_memory)                                            \
  X(Int32Xor, "II", int32, None, Commutative, no_memory)                                           \
  X(Int32ShiftLeft, "II", int32, None, Pure, no_memory)                                            \
  X(Int32ShiftRight, "II", int32, None, Pure, no_memory)                                           \
  X(Uint32ShiftRight, "II", int32, None, Pure, no_memory)                                          \
  X(Int32CountLeadingZeros, "I", int32, None, Pure, no_memory)                                     \
  /* These deoptimize unless the language's result is an int32. */                                 \
  X(Int32AddChecked, "II", int32, None, Checks | Commutative, no_memory)                           \
  X(Int32SubtractChecked, "II", int32, None, Checks, no_memory)                                    \
  X(Int32MultiplyChecked, "II", int32, NegativeZero, Checks | Commutative, no_memory)              \
  X(Int32DivideChecked, "II", int32, None, Checks, no_memory)                                      \
  X(Int32RemainderChecked, "II", int32, None, Checks, no_memory)                                   \
                                                                                                   \
  /* These wrap around. A shift's count is a constant from 1 to 63. */                             \
  X(WordAdd, "WW", word, None, Commutative, no_memory)                                             \
  X(WordSubtract, "WW", word, None, Pure, no_memory)                                               \
  X(WordMultiply, "WW", word, None, Commutative, no_memory)                                        \
  X(WordAnd, "WW", word, None, Commutative, no_memory)                                             \
  X(WordOr, "WW", word, None, Commutative, no_memory)                                              \
  X(WordXor, "WW", word, None, Commutative, no_memory)                                             \
  X(WordShiftLeft, "WI", word, None, Pure, no_memory)                                              \
  X(WordShiftRight, "WI", word, None, Pure, no_memory)                                             \
  X(WordShiftRightUnsigned, "WI", word, None, Pure, no_memory)                                     \
  /* These take their input to be signed. */                                                       \
  X(Int32ToWord, "I", word, None, Pure, no_memory)                                                 \
  X(WordToInt32, "W", int32, None, Pure, no_memory)                                                \
  X(WordToFloat64, "W", float64, None, Pure, no_memory)                                            \
                                                                                                   \
  X(Float64Add, "FF", float64, None, Commutative, no_memory)                                       \
  X(Float64Subtract, "FF", float64, None, Pure, no_memory)                                         \
  X(Float64Multiply, "FF", float64, None, Commutative, no_memory)                                  \
  X(Float64Divide, "FF", float64, None, Pure, no_memory)                                           \
  X(Float64Minimum, "FF", float64, None, Commutative, no_memory) /* as Math.min and Math.max */    \
  X(Float64Maximum, "FF", float64, None, Commutative, no_memory)                                   \
  X(Float64Negate, "F", float64, None, Pure, no_memory)                                            \
  X(Float64Absolute, "F", float64, None, Pure, no_memory)                                          \
  X(Float64SquareRoot, "F", float64, None, Pure, no_memory)                                        \
  X(Float64Round, "F", float64, Rounding, Pure, no_memory)                                         \
                                                                                                   \
  X(Int32Compare, "II", boolean, Comparison, Test, no_memory)                                      \
  X(Float64Compare, "FF", boolean, Comparison, Test, no_memory) /* false for NaN */                \
  X(Int32AnyBits, "II", boolean, None, Test | Commutative, no_memory) /* (a & b) != 0 */           \
  X(Same, "TT", boolean, None, Test | Commutative, no_memory) /* the same bits */                  \
  X(HasTag, "T", boolean, Tag, Test, no_memory)                                                    \
  X(HasKind, "T", boolean, KindTest, Test, no_memory)                                              \
  X(HasShape, "T", boolean, ShapeTest, Test, reads(shape_heaps))                                   \
  X(Truthy, "T", boolean, None, Test, no_memory)                                                   \
  /* `===` on any values. Identical cells, int32s, atoms and strings of different lengths are */   \
  /* settled inline. */                                                                            \
  X(StrictEqual, "TT", boolean, None, Test | Commutative | MayCollect, no_memory)                  \
  X(Not, "B", boolean, None, Test, no_memory)                                                      \
  X(Guard, "B", nothing, GuardInfo, Checks, no_memory)                                             \
  /* Takes one from the int32 at this address, and deoptimizes if that is then negative. */        \
  X(CountDown, "W", nothing, None, Checks | Unique, no_memory)                                     \
                                                                                                   \
  /* The inputs are a base (tagged or a word), for a store the value, and an optional int32 */     \
  /* index that is not negative. */                                                                \
  X(Load, "??*", declared, MemoryAccess, Pure, in_payload)                                         \
  X(Store, "???*", nothing, MemoryAccess, Required, in_payload)                                    \
  X(ShapeOf, "T", int32, None, Pure, reads(shape_heaps)) /* the `CellRef`, of a cell */            \
  X(SetShape, "T", nothing, Transition, Required, in_payload)                                      \
  /* Zeros after the header. */                                                                    \
  X(Allocate, "", declared, Allocation, MayCollect | Unique, no_memory)                            \
  X(KeepAlive, "T", nothing, None, Required, no_memory) /* in a register or on the stack */        \
  /* For benchmarks. One is its input, of which only the representation is then known. The */      \
  /* other needs its input, and counts as changing all memory. */                                  \
  X(Opaque, "?", declared, None, Required | Unique, no_memory)                                     \
  X(Blackhole, "?", nothing, None, Required, any_memory)                                           \
  X(CharCodeAt, "TI", int32, None, MayCollect, no_memory) /* in bounds; flattens a rope */         \
  X(FromCharCode, "I", tagged(Type::String), None, MayCollect, no_memory) /* of 0 to 0xffff */     \
  /* The `Ancestry` of any value: the zeros at the start of the heap if it is no cell. Calls */    \
  /* `ancestry_of` if the count is zero, and deoptimizes if that gives null. */                    \
  X(AncestryOf, "T", tagged(Type::Internal), KnownCell, Checks, reads(hierarchy_heaps))            \
  /* The same for one entry, of a constant depth that shapes have a copy of. */                    \
  X(AncestorOf, "TI", int32, KnownCell, Checks, reads(hierarchy_heaps))                            \
  /* A cell's `MethodTable` entry for a selector, filled if need be. */                            \
  X(TableEntry, "T", int32, Index, Pure, reads(hierarchy_heaps))                                   \
                                                                                                   \
  /* The callee, which may be any value; `this`; new.target; the arguments. */                     \
  X(Call, "TTTT*", declared, CallTarget, RunsScript, any_memory)                                   \
  X(CallHelper, "?*", declared, Helper, Pure, in_payload)                                          \
  /* Handles an interrupt, which runs no script and invalidates nothing. A termination leaves */   \
  /* the function at once. */                                                                      \
  X(Poll, "", nothing, None, MayCollect | Required, no_memory)                                     \
                                                                                                   \
  X(Jump, "", nothing, None, Terminator | Required, no_memory)                                     \
  /* The first successor if true. */                                                               \
  X(Branch, "B", nothing, None, Terminator | Required, no_memory)                                  \
  X(Switch, "I", nothing, SwitchCases, Terminator | Required, no_memory)                           \
  X(Return, "T", nothing, None, Terminator | Required, no_memory)                                  \
  X(Deoptimize, "", nothing, GuardInfo, Terminator | Checks, no_memory)                            \
  /* After what always throws. */                                                                  \
  X(Unreachable, "", nothing, None, Terminator | Required, no_memory)
// clang-format on

enum class Op : uint8_t {
#define HUNCH_ROW(name, ...) name,
  HUNCH_IR_OPS(HUNCH_ROW)
#undef HUNCH_ROW
};

struct OpInfo {
  std::string_view name;
  std::string_view inputs;
  ResultInfo result;
  Payload payload;
  unsigned traits;
  MemoryInfo memory;
};

inline constexpr auto op_table = [] {
  using namespace columns;
#define HUNCH_ROW(name, inputs, result, payload, traits, memory) \
  OpInfo{#name, inputs, result, Payload::payload, traits, memory},
  return std::array{HUNCH_IR_OPS(HUNCH_ROW)};
#undef HUNCH_ROW
}();

constexpr const OpInfo& info_of(Op op) { return op_table[static_cast<size_t>(op)]; }

}  // namespace hunch::internal::jit
