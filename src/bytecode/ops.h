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

// clang-format off
#define HUNCH_BYTECODE_OPS(X)                                                                      \
  X(Nop)                                                                                           \
  X(Move, Out, In)                                                                                 \
  X(LoadConstant, Out, Index) /* for constants that a source cannot reach */                       \
                                                                                                   \
  X(Add, Out, In, In, TypeSlot)                                                                    \
  X(Subtract, Out, In, In, TypeSlot)                                                               \
  X(Multiply, Out, In, In, TypeSlot)                                                               \
  X(Divide, Out, In, In, TypeSlot)                                                                 \
  X(Remainder, Out, In, In, TypeSlot)                                                              \
  X(Power, Out, In, In, TypeSlot)                                                                  \
  X(BitAnd, Out, In, In, TypeSlot)                                                                 \
  X(BitOr, Out, In, In, TypeSlot)                                                                  \
  X(BitXor, Out, In, In, TypeSlot)                                                                 \
  X(ShiftLeft, Out, In, In, TypeSlot)                                                              \
  X(ShiftRight, Out, In, In, TypeSlot)                                                             \
  X(ShiftRightUnsigned, Out, In, In, TypeSlot)                                                     \
  X(Negate, Out, In, TypeSlot)                                                                     \
  X(BitNot, Out, In, TypeSlot)                                                                     \
  X(Increment, Out, In, TypeSlot)                                                                  \
  X(Decrement, Out, In, TypeSlot)                                                                  \
  X(ToNumber, Out, In, TypeSlot)                                                                   \
  X(ToNumeric, Out, In, TypeSlot)                                                                  \
  X(ToString, Out, In, TypeSlot)                                                                   \
  X(ToPropertyKey, Out, In, TypeSlot) /* converts an object; leaves a primitive as it is */        \
  X(ToThis, Out, In, TypeSlot)        /* the `this` of a sloppy function */                        \
  X(Not, Out, In, TypeSlot)                                                                        \
  X(TypeOf, Out, In)                                                                               \
                                                                                                   \
  X(Equal, Out, In, In, Sense, TypeSlot)                                                           \
  X(StrictEqual, Out, In, In, Sense, TypeSlot)                                                     \
  X(Less, Out, In, In, Sense, TypeSlot)                                                            \
  X(LessEqual, Out, In, In, Sense, TypeSlot)                                                       \
  X(Greater, Out, In, In, Sense, TypeSlot)                                                         \
  X(GreaterEqual, Out, In, In, Sense, TypeSlot)                                                    \
  X(InstanceOf, Out, In, In, CallSlot)                                                             \
  X(HasProperty, Out, In /* key */, In /* object */, KeyedSlot)                                    \
                                                                                                   \
  X(Jump, Target)                                                                                  \
  X(Loop, Target) /* polls for interrupts, and may continue in compiled code */                    \
  X(JumpIfEqual, In, In, Sense, TypeSlot, Target)                                                  \
  X(JumpIfStrictEqual, In, In, Sense, TypeSlot, Target)                                            \
  X(JumpIfLess, In, In, Sense, TypeSlot, Target)                                                   \
  X(JumpIfLessEqual, In, In, Sense, TypeSlot, Target)                                              \
  X(JumpIfGreater, In, In, Sense, TypeSlot, Target)                                                \
  X(JumpIfGreaterEqual, In, In, Sense, TypeSlot, Target)                                           \
  X(JumpIfTruthy, In, Sense, TypeSlot, Target)                                                     \
  X(JumpIfSame, In, In, Sense, Target) /* same bits: for undefined, null, booleans, the hole */    \
  X(JumpIfNullish, In, Sense, Target)                                                              \
  X(JumpIfObject, In, Sense, Target)                                                               \
  X(JumpIfTypeOf, In, Small /* TypeName */, Sense, Target)                                         \
  X(Switch, In, Index /* switch_tables */) /* falls through unless a number is in the table */     \
                                                                                                   \
  X(GetNamed, Out, In, Name, PropertySlot)                                                         \
  X(GetSuperNamed, Out, In /* where lookup starts */, In /* receiver */, Name, PropertySlot)       \
  X(SetNamed, In, Name, In, PropertySlot)                                                          \
  X(DefineNamed, In, Name, In, PropertySlot) /* CreateDataPropertyOrThrow */                       \
  X(GetKeyed, Out, In, In, KeyedSlot)                                                              \
  X(SetKeyed, In, In, In, KeyedSlot)                                                               \
  X(DefineKeyed, In, In, In, KeyedSlot)                                                            \
  /* The key is a private name. A class's private methods share one, which is its brand. */        \
  X(GetPrivate, Out, In, In, KeyedSlot)                                                            \
  X(SetPrivate, In, In, In, KeyedSlot)                                                             \
  X(DefinePrivate, In, In, In, KeyedSlot)                                                          \
  X(GetPrototype, Out, In) /* of a home object or a class, which are never proxies */              \
                                                                                                   \
  X(GetGlobal, Out, Name, Small /* 1 under typeof: a missing name is undefined */, GlobalSlot)     \
  X(SetGlobal, Name, In, GlobalSlot)                                                               \
                                                                                                   \
  /* A variable is named by a scope, a number of steps outward from it, and a slot. */             \
  X(NewScope, Out, In /* parent */, Index /* scope_layouts */)                                     \
  X(CopyScope, Out, In, Index /* scope_layouts */)                                                 \
  X(GetScoped, Out, In, Small, Index)                                                              \
  X(InitScoped, In, Small, Index, In) /* only where the slot still has its starting value */       \
  X(SetScoped, In, Small, Index, In, ValueSlot)                                                    \
  X(GetImport, Out, In, Small, Index) /* reads through the ImportBinding in that slot */           \
  X(CheckInitialized, In, Name)       /* a ReferenceError for the hole; "this" names `this` */     \
                                                                                                   \
  X(NewObject, Out, Index /* object_layouts */, ValueSlot, InList /* a value per key */)           \
  X(NewArray, Out, InList) /* elisions are the hole */                                             \
  X(NewClosure, Out, In /* scope */, Index /* inner function */)                                   \
  X(NewRegExp, Out, In /* pattern */, In /* flags */, ValueSlot)                                   \
  X(NewArguments, Out, Small /* 1 if `callee` works */) /* not mapped to the parameters */         \
  X(NewRest, Out, Small /* first argument */)                                                      \
  X(GetTemplate, Out, Index /* templates */, ValueSlot)                                            \
                                                                                                   \
  /* The caller of a base constructor makes `this`, and takes it for a result that is no object. */\
  /* A derived constructor checks its own result, and a class checks that new.target is set. */    \
  X(Call, Out, In /* callee */, In /* this */, CallSlot, InList)                                   \
  X(CallWithArray, Out, In, In, In /* a fresh array without holes */, CallSlot)                    \
  X(Construct, Out, In /* callee */, In /* new.target */, CallSlot, InList)                        \
  X(ConstructWithArray, Out, In, In, In, CallSlot)                                                 \
  X(ConstructForwarding, Out, In, In, CallSlot) /* passes on this call's own arguments */          \
  X(CallRuntime, Out, Small /* RuntimeFunction */, InList)                                         \
  X(Return, In)                                                                                    \
  X(Throw, In)                                                                                     \
  X(Catch, Out)                                                                                    \
                                                                                                   \
  /* `IteratorStep` takes any iterator and its `next`, and gives a value or, at the end, the */    \
  /* hole. It steps built-in ones without a call or a result object. A for-of loop spells the */   \
  /* protocol out for the others, so that their `next` can be inlined. */                          \
  X(GetIterator, Out, In, PropertySlot)                                                            \
  X(JumpIfBuiltinIterator, In, In /* next */, Sense, TypeSlot, Target)                             \
  X(IteratorStep, Out, In, In /* next */, TypeSlot)                                                \
  X(IteratorClose, In, PropertySlot) /* calls `return` if there is one, and checks its result */   \
                                                                                                   \
  /* A generator is resumed by calling its function with the generator as new.target; the code */  \
  /* switches on the state, through each enclosing loop header, to a `Resume`. `Suspend` saves */  \
  /* the state and the registers, and returns its operand. `Resume` always follows it directly, */ \
  /* restores the registers, and sets the state to `Generator::running`. Neither touches the */    \
  /* callee and new.target registers. */                                                           \
  X(Suspend, Index /* state */, In)                                                                \
  X(Resume)                                                                                        \
  X(GetGeneratorField, Out, Small /* GeneratorField */)
// clang-format on

enum class Op : uint16_t {
#define HUNCH_ROW(name, ...) name,
  HUNCH_BYTECODE_OPS(HUNCH_ROW)
#undef HUNCH_ROW
};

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
  constexpr explicit OpInfo(const char* op_name, Operands... kinds)
      : name(op_name), operands{kinds...}, operand_count(sizeof...(kinds)) {
    for (size_t i = 0; i < operand_count; i++) {
      offsets[i] = size;
      size += unit_count(operands[i]);
      has_list = operands[i] == Operand::InList;
    }
  }

  constexpr bool has_output() const { return operand_count > 0 && operands[0] == Operand::Out; }
  constexpr bool has_target() const {
    return operand_count > 0 && operands[operand_count - 1] == Operand::Target;
  }

  const char* name;
  std::array<Operand, max_operands> operands;
  std::array<uint8_t, max_operands> offsets = {};  // in units
  uint8_t operand_count;
  uint8_t size = 1;  // in units, without the items of a list
  bool has_list = false;
};

inline constexpr auto op_table = [] {
  using enum Operand;
#define HUNCH_ROW(name, ...) OpInfo(#name __VA_OPT__(, ) __VA_ARGS__),
  return std::array{HUNCH_BYTECODE_OPS(HUNCH_ROW)};
#undef HUNCH_ROW
}();

constexpr const OpInfo& info_of(Op op) { return op_table[static_cast<size_t>(op)]; }

}  // namespace hunch::internal::bytecode
