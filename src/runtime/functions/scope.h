// Scopes in the heap, for the variables that closures capture.
#pragma once

#include "runtime/runtime.h"
#include "runtime/watch/binding_history.h"

namespace hunch::internal {

class Assumption;

// What all the scopes made from one layout share: how each variable has been assigned.
class ScopeInfo : public ManagedCell {
 public:
  ScopeInfo() : ManagedCell(CellKind::Internal) {}

  uint32_t slot_count() const;
  Value starting_value(uint32_t slot) const;
  BindingState state(uint32_t slot) const;
  // That the variable stays in its state, which is not `Anything`. It says nothing about a scope in
  // which the variable is still undefined or the hole.
  Assumption* watch(uint32_t slot);
};

class Scope : public Cell {
 public:
  static constexpr KindRange kinds = CellKind::Scope;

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
  void assign(uint32_t slot, Value value);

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
