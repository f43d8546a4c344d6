// Makes scopes, and keeps track of how their variables are assigned.
#include "runtime/functions/scope.h"

#include <algorithm>

#include "base/utf.h"
#include "bytecode/function_bytecode.h"
#include "runtime/watch/assumption.h"

namespace hunch::internal {

ScopeInfo::ScopeInfo(const bytecode::ScopeLayout& layout, Cell* layout_owner)
    : ManagedCell(CellKind::Internal), layout_(&layout), layout_owner_(layout_owner) {
  header_word_ = layout.slots.size();
  for (uint32_t slot = 0; slot < slot_count(); slot++) {
    variables()[slot] = {.starts_undefined = layout.slots[slot].starts_undefined};
  }
}

ScopeInfo* ScopeInfo::create(Runtime& runtime, const bytecode::ScopeLayout& layout,
                             Cell* layout_owner) {
  size_t bytes = sizeof(ScopeInfo) + layout.slots.size() * sizeof(Variable);
  return make_sized<ScopeInfo>(runtime, bytes, layout, layout_owner);
}

Assumption* ScopeInfo::watch(uint32_t slot) {
  HUNCH_ASSERT(state(slot) != BindingState::Anything);
  Variable& variable = variables()[slot];
  if (!variable.assumption) {
    Runtime& runtime = Runtime::of(this);
    PropertyKey name = PropertyKey::from_string(String::intern(runtime, layout_->slots[slot].name));
    variable.assumption = Assumption::create(runtime, Assumption::Kind::ScopeVariable, this, name);
    write_barrier(this);
  }
  return variable.assumption.get(this);
}

void ScopeInfo::record_assignment(uint32_t slot, Value old_value, Value new_value) {
  Variable& variable = variables()[slot];
  if (!variable.history.record_assignment(old_value, new_value)) return;
  if (Assumption* assumption = variable.assumption.get(this)) {
    variable.assumption = {};
    assumption->break_because(utf16_to_utf8(layout_->slots[slot].name) + " was assigned");
  }
}

void ScopeInfo::trace(Tracer& tracer) {
  tracer.visit(layout_owner_);
  for (uint32_t slot = 0; slot < slot_count(); slot++) tracer.visit(variables()[slot].assumption);
}

Scope* Scope::create(Runtime& runtime, ScopeInfo* info, Value parent) {
  uint32_t count = info->slot_count();
  auto* scope = make_sized<Scope>(runtime, size_for(count), info, parent);
  for (uint32_t slot = 0; slot < count; slot++) scope->slots()[slot] = info->starting_value(slot);
  return scope;
}

Scope* Scope::copy(Runtime& runtime) {
  uint32_t count = info_->slot_count();
  auto* scope = make_sized<Scope>(runtime, size_for(count), info_, parent_);
  std::copy_n(slots(), count, scope->slots());
  return scope;
}

}  // namespace hunch::internal
