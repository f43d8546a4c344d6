// One function of a script, as one realm runs it. All of its closures share this. Top-level code of
// a script, an eval or a module is a function too.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "bytecode/function_bytecode.h"
#include "runtime/runtime.h"

namespace hunch::internal {

namespace syntax {
class ParsedScript;
class Source;
enum class FunctionKind : uint8_t;
}  // namespace syntax
class Assumption;
class CompiledCode;
class Function;
class FunctionBody;
class ScopeInfo;

enum class ConstructorKind : uint8_t { None, Base, Derived };

// Keeps a parsed text alive for all of its functions.
class Script : public ManagedCell {
 public:
  explicit Script(std::shared_ptr<const syntax::ParsedScript> text)
      : ManagedCell(CellKind::Internal), parsed(std::move(text)) {}
  void trace(Tracer& tracer) { tracer.visit(referrer); }

  const std::shared_ptr<const syntax::ParsedScript> parsed;
  Field<Cell*> referrer;  // what `import()` and `import.meta` start from; null unless it is set
};

// A large library has tens of thousands that never run, so all that running needs is made later.
class FunctionCode : public ManagedCell {
 public:
  static constexpr KindRange kinds = CellKind::FunctionCode;
  FunctionCode(Realm* own_realm, Script* script, const syntax::FunctionInfo* info);

  // Of `parsed->top()`, in the current realm. To run it, make a `Function` of it and call that.
  static FunctionCode* create(Runtime& runtime, std::shared_ptr<const syntax::ParsedScript> parsed);
  // Of any function of the script.
  static FunctionCode* create(Runtime& runtime, Realm* realm, Script* script,
                              const syntax::FunctionInfo& info);
  // Of a built-in method written as `function (a, b) {...}`, which `ensure_bytecode` parses. The
  // text is never freed.
  static FunctionCode* create_builtin(Runtime& runtime, Realm* realm, String* name, uint32_t length,
                                      const char* text);

  // Generates the bytecode and makes its constants, unless that is done.
  Result<void> ensure_bytecode(Runtime& runtime);
  // Null until then.
  const bytecode::FunctionBytecode* bytecode() const { return bytecode_; }
  Value constant(uint32_t index) const { return constants[~static_cast<ptrdiff_t>(index)]; }
  // These are made on first use. The first two need the bytecode.
  FunctionCode* inner_function(uint32_t index);
  ScopeInfo* scope_info(uint32_t layout);
  Shape* closure_shape() { return closure_shape_ ? closure_shape_.get() : cache_closure_shape(); }

  // A built-in has none of these five until it has bytecode.
  Script* script() const { return script_; }
  const syntax::FunctionInfo& info() const { return *info_; }
  const syntax::Source& source() const;
  uint32_t source_start() const;
  uint32_t source_end() const;

  std::string name() const;                    // for reports, in UTF-8; empty if it has none
  String* name_string();                       // the `name` property; an atom
  uint32_t length() const;                     // the `length` property
  syntax::FunctionKind function_kind() const;  // a built-in is a method
  bool is_strict() const { return has(Strict); }
  bool is_async() const { return has(Async); }
  bool is_generator() const { return has(Generator); }
  bool is_class_constructor() const { return has(ClassConstructor); }
  bool is_top_level() const { return has(TopLevel); }
  bool is_resumable() const { return has(Resumable); }  // a generator, an async function, a module
  bool is_builtin() const { return has(Builtin); }  // the engine's own; stack traces leave it out

  // That no second closure is made, so that compiled code may treat the first, and its scope, as
  // constants. Null if it is too late.
  Assumption* watch_one_closure();
  bool has_many_closures() const { return closure_count_ > 1; }
  // For `Function::create`. Does not collect.
  void note_closure() {
    if (closure_count_ < 2) count_closure();
  }
  // Compiled code that makes closures without a call says so first.
  void note_many_closures();

  void trace(Tracer& tracer);

  // Where compiled code calls it: its own compiled code, or a stub that leads to `Function::entry`.
  const void* direct_entry = nullptr;
  // Counts down as the interpreter runs it. Below zero, the function is hot.
  int32_t budget = 0;
  uint32_t call_count = 0;  // by the interpreter; saturates
  Realm* realm = nullptr;
  // Just past the constants, which are in reverse order: a negative `Source` indexes this.
  const Value* constants = nullptr;
  // The slots, which live in `feedback_owner`. Null until the function first runs.
  uint8_t* feedback = nullptr;
  Field<CompiledCode*> compiled;  // null unless it has valid code for calls
  // What a call needs of the bytecode, without a further load.
  const uint16_t* first_instruction = nullptr;
  uint32_t call_cost = UINT32_MAX;  // more than any budget, until the function first runs
  uint16_t register_count = 0;
  uint16_t parameter_count = 0;
  bool needs_general_entry = false;  // it reads the actual arguments, or is resumable
  ConstructorKind constructor_kind = ConstructorKind::None;

 private:
  enum Flags : uint8_t {
    Strict = 1,
    Async = 2,
    Generator = 4,
    ClassConstructor = 8,
    TopLevel = 16,
    Resumable = 32,
    Builtin = 64,
  };
  bool has(Flags flag) const { return (flags_ & flag) != 0; }
  Shape* cache_closure_shape();
  void count_closure();
  Result<void> parse_builtin(Runtime& runtime);

  uint8_t closure_count_ = 0;  // up to two

 public:
  Field<Cell*> feedback_owner;
  Field<Cell*> optimizer_state;  // what the optimizer remembers about it; null at first

 private:
  const bytecode::FunctionBytecode* bytecode_ = nullptr;  // owned by `body_`
  const syntax::FunctionInfo* info_;
  const char* builtin_text_ = nullptr;
  Field<Script*> script_;
  Field<FunctionBody*> body_;
  Field<String*> name_;
  Field<Shape*> closure_shape_;
  Field<Assumption*> one_closure_;
};

}  // namespace hunch::internal
