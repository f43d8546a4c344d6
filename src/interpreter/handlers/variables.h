// Handlers for registers, scopes and globals.
#pragma once

#include "interpreter/generic_ops.h"
#include "interpreter/machine.h"
#include "runtime/functions/scope.h"

namespace hunch::internal::interpreter {

HUNCH_IN_LOOP Outcome execute(Step<Op::Nop> step) { return step.next(); }

HUNCH_IN_LOOP Outcome execute(Step<Op::Move> step) { return step.finish(step.in(1)); }

HUNCH_IN_LOOP Outcome execute(Step<Op::LoadConstant> step) {
  return step.finish(step.code()->constant(step.index(1)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetGlobal> step) {
  auto* slot = step.slot<GlobalSlot>();
  Lookup* lookup = slot->lookup;
  if (HUNCH_LIKELY(lookup != nullptr && lookup->is_valid())) return step.finish(lookup->value());
  return step.finish_or_throw(
      generic::get_global(step.call_out(), step.code(), slot, step.name(1), step.small(2)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::SetGlobal> step) {
  auto* slot = step.slot<GlobalSlot>();
  Lookup* lookup = slot->lookup;
  if (HUNCH_LIKELY(lookup != nullptr && lookup->is_valid())) {
    lookup->holder()->set_slot(lookup->location(), step.in(1));
    return step.next();
  }
  return step.finish_or_throw(
      generic::set_global(step.call_out(), step.code(), slot, step.name(0), step.in(1)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::NewScope> step) {
  Runtime& runtime = step.call_out();
  return step.finish(Scope::create(runtime, step.code()->scope_info(step.index(2)), step.in(1)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::CopyScope> step) {
  return step.finish(step.in(1).as<Scope>()->copy(step.call_out()));
}

// The scope that an operand and the next one name.
template <Op op>
HUNCH_IN_LOOP Scope* scope_at(Step<op> step, size_t operand) {
  auto* scope = static_cast<Scope*>(step.in(operand).as_cell());
  for (uint32_t hops = step.small(operand + 1); hops != 0; hops--) scope = scope->parent();
  return scope;
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetScoped> step) {
  return step.finish(scope_at(step, 1)->at(step.index(3)));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::InitScoped> step) {
  scope_at(step, 0)->initialize(step.index(2), step.in(3));
  return step.next();
}

HUNCH_IN_LOOP Outcome execute(Step<Op::SetScoped> step) {
  Scope* scope = scope_at(step, 0);
  auto* slot = step.slot<ValueSlot>();
  if (HUNCH_UNLIKELY(slot->cell == nullptr)) {
    slot->cell = scope->info();
    feedback_barrier(step.code());
  }
  step.call_out();
  scope->assign(step.index(2), step.in(3));
  return step.next();
}

HUNCH_IN_LOOP Outcome execute(Step<Op::GetImport> step) {
  auto* binding = static_cast<ImportBinding*>(scope_at(step, 1)->at(step.index(3)).as_cell());
  return step.finish(binding->scope->at(binding->slot()));
}

HUNCH_IN_LOOP Outcome execute(Step<Op::CheckInitialized> step) {
  if (HUNCH_LIKELY(!step.in(0).is_hole())) return step.next();
  return step.finish_or_throw(generic::throw_uninitialized(step.call_out(), step.name(1)));
}

}  // namespace hunch::internal::interpreter
