// Scopes in the heap, for the variables that closures capture.
#pragma once

#include "runtime/runtime.h"
#include "runtime/watch/binding_history.h"

namespace hunch::internal {

namespace bytecode {
struct ScopeLayout;
}
class Assumption;

// What all the scopes made from one layout share: how each variable has been assigned.
class ScopeInfo : public ManagedCell {
 public:
  ScopeInfo(const bytecode::ScopeLayout& layout, Cell* layout_owner);
  static ScopeInfo* create(Runtime& runtime, const bytecode::ScopeLayout& layout,
                           Cell* layout_owner);

  uint32_t slot_count() const { return header_word_; }
  Value starting_value(uint32_t slot) const {
    return variables()[slot].starts_undefined ? Value() : Value::hole();
  }
  BindingState state(uint32_t slot) const { return variables()[slot].history.state(); }
  // That the variable stays in its state, which is not `Anything`. It says nothing about a scope in
  // which the variable is still undefined or the hole.
  Assumption* watch(uint32_t slot);
  void record_assignment(uint32_t slot, Value old_value, Value new_value);

  void trace(Tracer& tracer);

 private:
  struct Variable {
    CellRef<Assumption> assumption;
    BindingHistory history;
    bool starts_undefined;
  };
  Variable* variables() const {
    return reinterpret_cast<Variable*>(const_cast<ScopeInfo*>(this) + 1);
  }

  const bytecode::ScopeLayout* layout_;
  Cell* layout_owner_;
};

class Scope : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Scope;

  Scope(ScopeInfo* info, Value parent)
      : Cell(CellKind::Scope, Tracing::Words), parent_(parent), info_(info) {}

  // The parent is a scope or undefined.
  static Scope* create(Runtime& runtime, ScopeInfo* info, Value parent);
  Scope* copy(Runtime& runtime);
  static constexpr size_t size_for(size_t slot_count) { return slots_offset + slot_count * 8; }

  Scope* parent() const { return static_cast<Scope*>(parent_.as_cell()); }
  ScopeInfo* info() const { return info_; }
  Value at(uint32_t slot) const { return slots()[slot]; }
  // Only for a slot that still has its starting value, or whose state is `Anything`.
  void initialize(uint32_t slot, Value value) {
    slots()[slot] = value;
    write_barrier(this, slots() + slot);
  }
  // Records the assignment, and breaks what assumed that there would be none.
  void assign(uint32_t slot, Value value) {
    Value old_value = at(slot);
    initialize(slot, value);
    if (info_->state(slot) != BindingState::Anything) {
      info_->record_assignment(slot, old_value, value);
    }
  }

  // It is traced as words, and its header word is zero.
  static constexpr int32_t parent_offset = 8;
  static constexpr int32_t info_offset = 16;
  static constexpr int32_t slots_offset = 24;

 private:
  Value* slots() const { return reinterpret_cast<Value*>(const_cast<Scope*>(this) + 1); }

  Value parent_;
  ScopeInfo* info_;
};

// What the slot of an imported name holds: where the exporting module keeps the variable.
class ImportBinding : public Cell {
 public:
  ImportBinding(Scope* exporter, uint32_t exported_slot)
      : Cell(CellKind::Internal, Tracing::Words, exported_slot), scope(exporter) {}

  uint32_t slot() const { return header_word_; }
  Scope* const scope;
};

}  // namespace hunch::internal
