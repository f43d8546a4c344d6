// One function of a script, as one realm runs it. All of its closures share this.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bytecode/function_bytecode.h"
#include "runtime/runtime.h"

namespace hunch::internal {

namespace syntax {
class Source;
}
class Assumption;
class CompiledCode;
class Function;
class ScopeInfo;

enum class ConstructorKind : uint8_t { None, Base, Derived };

class FunctionCode : public ManagedCell {
 public:
  static constexpr KindRange kinds = CellKind::FunctionCode;
  FunctionCode() : ManagedCell(CellKind::FunctionCode) {}

  // Generates the bytecode and makes its constants, unless that is done.
  Result<void> ensure_bytecode(Runtime& runtime);
  // Null until then.
  const bytecode::FunctionBytecode* bytecode() const { return bytecode_.get(); }
  Value constant(uint32_t index) const { return constants[~static_cast<ptrdiff_t>(index)]; }
  // These are made on first use.
  FunctionCode* inner_function(uint32_t index);
  ScopeInfo* scope_info(uint32_t layout);
  Shape* closure_shape();

  std::string name() const;  // UTF-8; empty if it has none
  const syntax::Source& source() const;
  uint32_t source_start() const;
  uint32_t source_end() const;
  bool is_class_constructor() const;
  bool is_resumable() const;  // a generator, an async function or a module
  bool is_builtin() const;    // the engine's own; stack traces leave it out

  // That no second closure is made, so that compiled code may treat the first, and its scope, as
  // constants. Null if it is too late.
  Assumption* watch_one_closure();
  // Compiled code that makes closures without a call says so first.
  void note_many_closures();

  // Where compiled code calls it: its own compiled code, or a stub that leads to `Function::entry`.
  const void* direct_entry = nullptr;
  // Counts down as the interpreter runs it. Below zero, the function is hot.
  int32_t budget = 0;
  uint32_t call_count = 0;  // by the interpreter; saturates
  ConstructorKind constructor_kind = ConstructorKind::None;
  Realm* realm = nullptr;
  // Just past the constants, which are in reverse order: a negative `Source` indexes this.
  const Value* constants = nullptr;
  // The slots, which live in `feedback_owner`. Null until the function first runs.
  uint8_t* feedback = nullptr;
  Field<Cell*> feedback_owner;
  Field<CompiledCode*> compiled;  // null unless it has valid code for calls
  Field<Cell*> optimizer_state;   // what the optimizer remembers about it; null at first

 private:
  std::shared_ptr<const bytecode::FunctionBytecode> bytecode_;
};

}  // namespace hunch::internal
