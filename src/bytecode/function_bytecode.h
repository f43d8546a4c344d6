// The bytecode of one function and its tables. It is immutable, and belongs to no runtime's heap.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "bytecode/instruction.h"

namespace hunch::internal::syntax {
struct FunctionInfo;
struct HeapScope;
}  // namespace hunch::internal::syntax

namespace hunch::internal::bytecode {

// Text in these tables points into the parsed script, which outlives them.
struct Constant {
  enum class Kind : uint8_t {
    Undefined,
    Null,
    False,
    True,
    Hole,
    Number,
    String,
    BigInt,  // `text` is the literal, with its radix prefix and without separators or `n`
  };
  Kind kind;
  double number = 0;
  std::u16string_view text;
};

// An exception in [start, end) continues at `target`. The ranges are in order and do not overlap,
// so a `try` with another inside it has several.
struct Handler {
  uint32_t start;
  uint32_t end;
  uint32_t target;
};

// The value `low + i` continues at the offset `targets[i]`.
struct SwitchTable {
  int32_t low;
  std::vector<uint32_t> targets;
};

struct ScopeLayout {
  struct Slot {
    std::u16string_view name;
    bool starts_undefined;  // otherwise it starts as the hole
  };
  std::vector<Slot> slots;
};

// The leading plain properties of an object literal.
struct ObjectLayout {
  std::vector<uint32_t> keys;  // distinct string constants, none an array index
  uint32_t property_count;     // with the properties that later instructions define
};

// Indexes of constants. A cooked string with a bad escape is undefined.
struct TemplateStrings {
  std::vector<uint32_t> cooked;
  std::vector<uint32_t> raw;
};

// Source offsets for the instructions from `offset` up to the next entry.
struct SourcePosition {
  uint32_t offset;
  uint32_t position;  // what a caret points at
  // The expression that an error message quotes, such as the callee of a call. May be empty.
  uint32_t subject_start;
  uint32_t subject_end;
};

// A call that may be a direct eval.
struct EvalCall {
  const syntax::HeapScope* scope;  // the innermost one
  bool is_strict;
};

// A name that a script or a sloppy eval declares in the global scope.
struct GlobalDeclaration {
  enum class Kind : uint8_t { BlockFunction, Function, Var, Let, Const };
  Kind kind;
  uint32_t name;  // the index of a constant
};

struct FunctionBytecode {
  std::vector<uint16_t> code;
  uint32_t register_count = 0;   // with the fixed registers and the parameters
  uint32_t parameter_count = 0;  // without a rest parameter
  uint32_t feedback_size = 0;    // in bytes
  bool is_strict = false;
  // Whether an instruction reads the arguments as they were passed: `NewArguments`, `NewRest` or
  // `ConstructForwarding`.
  bool reads_actual_arguments = false;
  // Whether stack traces show the class of `this`, which must then last for as long as the call.
  bool names_receiver = false;
  // Of the realms that share this bytecode, how many have had it compiled; see jit/budget.cpp.
  mutable uint8_t compiled_copies = 0;

  std::vector<Constant> constants;
  std::vector<Handler> handlers;
  std::vector<SwitchTable> switch_tables;
  std::vector<ScopeLayout> scope_layouts;
  std::vector<ObjectLayout> object_layouts;
  std::vector<TemplateStrings> templates;
  std::vector<const syntax::FunctionInfo*> inner_functions;
  std::vector<EvalCall> eval_calls;
  std::vector<GlobalDeclaration> global_declarations;
  std::vector<SourcePosition> positions;

  Instruction at(uint32_t offset) const { return {code.data(), offset}; }
  // Null if an exception at that instruction leaves the function.
  const Handler* handler_for(uint32_t offset) const;
  SourcePosition position_of(uint32_t offset) const;
};

}  // namespace hunch::internal::bytecode
