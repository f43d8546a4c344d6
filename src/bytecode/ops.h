// The table of bytecode ops, from which encoding, printing and liveness all derive.
//
// An instruction is a run of 16-bit units: the op, then its operands. Dispatch is what an
// interpreter pays most for, so operands name constants as well as registers, calls list their
// arguments in place, and comparisons are fused with branches.
//
// What the compiler relies on:
// - An op writes its `Out` last, and not at all if it throws. It may be restarted until its first
//   observable step.
// - `Loop` is the only backward jump. A loop is the range from its target to that instruction; no
//   two loops share a target, ranges nest, and control enters one only at its start.
// - A handler comes after the range that it guards, begins with `Catch`, and is reached in no other
//   way.
// - Every register is written before it is read, on every path.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hunch::internal::bytecode {

enum class Operand : uint8_t {
  // One unit each.
  Out,     // a register that is written
  In,      // a `Source` that is read
  Small,   // a number
  Sense,   // 1 for the test as it is named, 0 for its negation
  InList,  // a count, followed by that many sources; always the last operand
  // Two units each, low half first.
  Index,   // a number, or a position in one of the function's tables
  Name,    // a constant that is a string, but never an array index
  Target,  // a signed distance in units from the start of this instruction
  // Two units each: the byte offset of a slot in the function's feedback.
  TypeSlot,
  PropertySlot,
  KeyedSlot,
  GlobalSlot,
  CallSlot,
  ValueSlot,
};

// A register if it is 0 or more; otherwise the constant at index `~source`.
using Source = int16_t;
using Register = uint16_t;
inline constexpr uint32_t max_registers = 0x7fff;
inline constexpr uint32_t max_source_constants = 0x8000;
inline constexpr uint32_t max_list_length = 1024;  // longer lists go through an array

// A call fills in these registers and the parameters, with undefined for any that is missing.
inline constexpr Register callee_register = 0;  // never written
inline constexpr Register this_register = 1;
inline constexpr Register new_target_register = 2;  // in a generator, the generator object
inline constexpr Register scope_register = 3;       // the scope that the callee closed over
inline constexpr Register first_parameter_register = 4;

// The operand of `JumpIfTypeOf`.
enum class TypeName : uint16_t {
  Undefined,
  Boolean,
  Number,
  BigInt,
  String,
  Symbol,
  Function,
  Object
};
inline constexpr std::u16string_view type_names[] = {
    u"undefined", u"boolean", u"number", u"bigint", u"string", u"symbol", u"function", u"object"};

// The operand of `GetGeneratorField`.
enum class GeneratorField : uint16_t { State, ResumeMode, ResumeValue };
enum class ResumeMode : int32_t { Next, Throw, Return };

// Where control can go after an op, besides to its target. An op that cannot throw has no edge to a
// handler, even inside the handler's range.
enum class Flow : uint8_t { Continues, MayThrow, Leaves, LeavesOrThrows };

// The columns are the name, the flow and the operands.
// clang-format off
#define HUNCH_BYTECODE_OPS(X)                                                                      \
  X(Nop, Continues)                                                                                \
  X(Move, Continues, Out, In)                                                                      \
  X(LoadConstant, Continues, Out, Index) /* for constants that a source cannot reach */            \
                                                                                                   \
  X(Add, MayThrow, Out, In, In, TypeSlot)                                                          \
  X(Subtract, MayThrow, Out, In, In, TypeSlot)                                                     \
  X(Multiply, MayThrow, Out, In, In, TypeSlot)                                                     \
  X(Divide, MayThrow, Out, In, In, TypeSlot)                                                       \
  X(Remainder, MayThrow, Out, In, In, TypeSlot)                                                    \
  X(Power, MayThrow, Out, In, In, TypeSlot)                                                        \
  X(BitAnd, MayThrow, Out, In, In, TypeSlot)                                                       \
  X(BitOr, MayThrow, Out, In, In, TypeSlot)                                                        \
  X(BitXor, MayThrow, Out, In, In, TypeSlot)                                                       \
  X(ShiftLeft, MayThrow, Out, In, In, TypeSlot)                                                    \
  X(ShiftRight, MayThrow, Out, In, In, TypeSlot)                                                   \
  X(ShiftRightUnsigned, MayThrow, Out, In, In, TypeSlot)                                           \
  X(Negate, MayThrow, Out, In, TypeSlot)                                                           \
  X(BitNot, MayThrow, Out, In, TypeSlot)                                                           \
  X(Increment, MayThrow, Out, In, TypeSlot)                                                        \
  X(Decrement, MayThrow, Out, In, TypeSlot)                                                        \
  X(ToNumber, MayThrow, Out, In, TypeSlot)                                                         \
  X(ToNumeric, MayThrow, Out, In, TypeSlot)                                                        \
  X(ToString, MayThrow, Out, In, TypeSlot)                                                         \
  /* Converts an object; leaves a primitive as it is. */                                           \
  X(ToPropertyKey, MayThrow, Out, In, TypeSlot)                                                    \
  X(ToThis, MayThrow, Out, In, TypeSlot) /* the `this` of a sloppy function */                     \
  X(Not, MayThrow, Out, In, TypeSlot)                                                              \
  X(TypeOf, MayThrow, Out, In)                                                                     \
                                                                                                   \
  X(Equal, MayThrow, Out, In, In, Sense, TypeSlot)                                                 \
  X(StrictEqual, MayThrow, Out, In, In, Sense, TypeSlot)                                           \
  X(Less, MayThrow, Out, In, In, Sense, TypeSlot)                                                  \
  X(LessEqual, MayThrow, Out, In, In, Sense, TypeSlot)                                             \
  X(Greater, MayThrow, Out, In, In, Sense, TypeSlot)                                               \
  X(GreaterEqual, MayThrow, Out, In, In, Sense, TypeSlot)                                          \
  X(InstanceOf, MayThrow, Out, In, In, CallSlot)                                                   \
  X(HasProperty, MayThrow, Out, In /* key */, In /* object */, KeyedSlot)                          \
                                                                                                   \
  X(Jump, Leaves, Target)                                                                          \
  X(Loop, LeavesOrThrows, Target) /* polls for interrupts, and may continue in compiled code */    \
  X(JumpIfEqual, MayThrow, In, In, Sense, TypeSlot, Target)                                        \
  X(JumpIfStrictEqual, MayThrow, In, In, Sense, TypeSlot, Target)                                  \
  X(JumpIfLess, MayThrow, In, In, Sense, TypeSlot, Target)                                         \
  X(JumpIfLessEqual, MayThrow, In, In, Sense, TypeSlot, Target)                                    \
  X(JumpIfGreater, MayThrow, In, In, Sense, TypeSlot, Target)                                      \
  X(JumpIfGreaterEqual, MayThrow, In, In, Sense, TypeSlot, Target)                                 \
  X(JumpIfTruthy, MayThrow, In, Sense, TypeSlot, Target)                                           \
  /* Same bits: for undefined, null, booleans, the hole. */                                        \
  X(JumpIfSame, Continues, In, In, Sense, Target)                                                  \
  X(JumpIfNullish, Continues, In, Sense, Target)                                                   \
  X(JumpIfObject, Continues, In, Sense, Target)                                                    \
  X(JumpIfTypeOf, MayThrow, In, Small /* TypeName */, Sense, Target)                               \
  /* Falls through unless a number is in the table. */                                             \
  X(Switch, Continues, In, Index /* switch_tables */)                                              \
                                                                                                   \
  X(GetNamed, MayThrow, Out, In, Name, PropertySlot)                                               \
  X(GetSuperNamed, MayThrow, Out, In /* start */, In /* receiver */, Name, PropertySlot)           \
  X(SetNamed, MayThrow, In, Name, In, PropertySlot)                                                \
  X(DefineNamed, MayThrow, In, Name, In, PropertySlot) /* CreateDataPropertyOrThrow */             \
  X(GetKeyed, MayThrow, Out, In, In, KeyedSlot)                                                    \
  X(SetKeyed, MayThrow, In, In, In, KeyedSlot)                                                     \
  X(DefineKeyed, MayThrow, In, In, In, KeyedSlot)                                                  \
  /* The key is a private name. A class's private methods share one, which is its brand. */        \
  X(GetPrivate, MayThrow, Out, In, In, KeyedSlot)                                                  \
  X(SetPrivate, MayThrow, In, In, In, KeyedSlot)                                                   \
  X(DefinePrivate, MayThrow, In, In, In, KeyedSlot)                                                \
  X(GetPrototype, MayThrow, Out, In) /* of a home object or a class, which are never proxies */    \
                                                                                                   \
  X(GetGlobal, MayThrow, Out, Name, Small /* 1 if it may be missing: typeof */, GlobalSlot)        \
  X(SetGlobal, MayThrow, Name, In, GlobalSlot)                                                     \
                                                                                                   \
  /* A variable is named by a scope, a number of steps outward from it, and a slot. */             \
  X(NewScope, MayThrow, Out, In /* parent */, Index /* scope_layouts */)                           \
  X(CopyScope, MayThrow, Out, In, Index /* scope_layouts */)                                       \
  X(GetScoped, Continues, Out, In, Small, Index)                                                   \
  /* Only where the slot still has its starting value. */                                          \
  X(InitScoped, Continues, In, Small, Index, In)                                                   \
  X(SetScoped, Continues, In, Small, Index, In, ValueSlot)                                         \
  X(GetImport, MayThrow, Out, In, Small, Index) /* reads through the ImportBinding in that slot */ \
  X(CheckInitialized, MayThrow, In, Name) /* a ReferenceError for the hole; "this" names `this` */ \
                                                                                                   \
  X(NewObject, MayThrow, Out, Index /* object_layouts */, ValueSlot, InList /* a value per key */) \
  X(NewArray, MayThrow, Out, InList) /* elisions are the hole */                                   \
  X(NewClosure, MayThrow, Out, In /* scope */, Index /* inner function */)                         \
  X(NewRegExp, MayThrow, Out, In /* pattern */, In /* flags */, ValueSlot)                         \
  /* Not mapped to the parameters. */                                                              \
  X(NewArguments, MayThrow, Out, Small /* 1 if `callee` works */, TypeSlot)                        \
  X(NewRest, MayThrow, Out, Small /* first argument */, TypeSlot)                                  \
  X(GetTemplate, MayThrow, Out, Index /* templates */, ValueSlot)                                  \
                                                                                                   \
  /* The caller of a base constructor makes `this`, and takes it for a result that is no object. */\
  /* A derived constructor checks its own result, and a class checks that new.target is set. */    \
  X(Call, MayThrow, Out, In /* callee */, In /* this */, CallSlot, InList)                         \
  X(CallWithArray, MayThrow, Out, In, In, In /* a fresh array without holes */, CallSlot)          \
  X(Construct, MayThrow, Out, In /* callee */, In /* new.target */, CallSlot, InList)              \
  X(ConstructWithArray, MayThrow, Out, In, In, In, CallSlot)                                       \
  /* Passes on this call's own arguments. */                                                       \
  X(ConstructForwarding, MayThrow, Out, In, In, CallSlot)                                          \
  X(CallRuntime, MayThrow, Out, Small /* RuntimeFunction */, InList)                               \
  X(Return, Leaves, In)                                                                            \
  X(Throw, LeavesOrThrows, In)                                                                     \
  X(Catch, Continues, Out)                                                                         \
                                                                                                   \
  /* `IteratorStep` takes any iterator and its `next`, and gives a value or, at the end, the */    \
  /* hole. It steps built-in ones without a call or a result object. A for-of loop spells the */   \
  /* protocol out for the others, so that their `next` can be inlined. */                          \
  X(GetIterator, MayThrow, Out, In, PropertySlot)                                                  \
  /* Always follows it, and throws unless its result is an object. */                              \
  X(CheckIterator, MayThrow, In)                                                                   \
  X(JumpIfBuiltinIterator, MayThrow, In, In /* next */, Sense, TypeSlot, Target)                   \
  X(IteratorStep, MayThrow, Out, In, In /* next */, TypeSlot)                                      \
  /* The same for an elision, which does not read the result's `value`. */                         \
  X(IteratorSkip, MayThrow, Out, In, In /* next */, TypeSlot)                                      \
  /* Calls `return` if there is one, and checks its result. */                                     \
  X(IteratorClose, MayThrow, In, PropertySlot)                                                     \
                                                                                                   \
  /* A generator is resumed by calling its function with the generator as new.target; the code */  \
  /* switches on the state, through each enclosing loop header, to a `Resume`. `Suspend` saves */  \
  /* the state and the registers, and returns its operand. `Resume` always follows it directly, */ \
  /* restores the registers, and sets the state to `Generator::running`. Neither touches the */    \
  /* callee and new.target registers. */                                                           \
  X(Suspend, Leaves, Index /* state */, In)                                                        \
  X(Resume, Continues)                                                                             \
  X(GetGeneratorField, Continues, Out, Small /* GeneratorField */)                                 \
  /* For the `next` of generators. What is no generator has the state `Generator::running`. */     \
  X(GetGeneratorState, Continues, Out, In)                                                         \
  X(ResumeGenerator, MayThrow, Out, In /* a suspended generator */, In /* value */)                \
  X(JumpIfDelegating, Continues, In, Sense, Target) /* see `Generator::has_yielded_result` */
// clang-format on

enum class Op : uint16_t {
#define HUNCH_ROW(name, ...) name,
  HUNCH_BYTECODE_OPS(HUNCH_ROW)
#undef HUNCH_ROW
};

static_assert(Operand::InList < Operand::Index && Operand::Target < Operand::TypeSlot,
              "operands are ordered: those of one unit, those of two, and the slots");
constexpr bool is_slot(Operand operand) { return operand >= Operand::TypeSlot; }
constexpr uint32_t unit_count(Operand operand) { return operand >= Operand::Index ? 2 : 1; }

// In bytes. A slot is aligned to the smaller of its size and eight, and starts as zeros.
constexpr uint32_t slot_size(Operand operand) {
  switch (operand) {
    case Operand::TypeSlot:
      return 2;
    case Operand::PropertySlot:
      return 40;
    case Operand::KeyedSlot:
      return 48;
    case Operand::GlobalSlot:
    case Operand::CallSlot:
      return 16;
    default:
      return 8;
  }
}

struct OpInfo {
  static constexpr size_t max_operands = 5;

  template <typename... Operands>
  constexpr explicit OpInfo(const char* op_name, Flow op_flow, Operands... kinds)
      : name(op_name), flow(op_flow), operands{kinds...}, operand_count(sizeof...(kinds)) {
    for (size_t i = 0; i < operand_count; i++) {
      offsets[i] = size;
      size += unit_count(operands[i]);
      has_list = operands[i] == Operand::InList;
    }
  }

  constexpr bool has_output() const { return operand_count > 0 && operands[0] == Operand::Out; }
  constexpr bool has(Operand kind) const {
    return std::count(operands.begin(), operands.begin() + operand_count, kind) != 0;
  }
  constexpr bool has_target() const {
    return operand_count > 0 && operands[operand_count - 1] == Operand::Target;
  }

  const char* name;
  Flow flow;
  std::array<Operand, max_operands> operands;
  std::array<uint8_t, max_operands> offsets = {};  // in units
  uint8_t operand_count;
  uint8_t size = 1;  // in units, without the items of a list
  bool has_list = false;
};

inline constexpr auto op_table = [] {
  using enum Operand;
#define HUNCH_ROW(name, flow, ...) OpInfo(#name, Flow::flow __VA_OPT__(, ) __VA_ARGS__),
  return std::array{HUNCH_BYTECODE_OPS(HUNCH_ROW)};
#undef HUNCH_ROW
}();

constexpr const OpInfo& info_of(Op op) { return op_table[static_cast<size_t>(op)]; }

constexpr bool falls_through(Op op) {
  return info_of(op).flow == Flow::Continues || info_of(op).flow == Flow::MayThrow;
}
constexpr bool can_throw(Op op) {
  return info_of(op).flow == Flow::MayThrow || info_of(op).flow == Flow::LeavesOrThrows;
}
constexpr bool is_construction(Op op) {
  return op == Op::Construct || op == Op::ConstructWithArray || op == Op::ConstructForwarding;
}
constexpr bool is_call(Op op) {
  return op == Op::Call || op == Op::CallWithArray || is_construction(op);
}

}  // namespace hunch::internal::bytecode
