#include "api/reprieve.h"

#include <algorithm>
#include <unordered_set>

#include "api/bound_function.h"
#include "builtins/collections/weak_ref.h"

namespace hunch::internal {
namespace {

bool is_in_danger(const Tracer& tracer, const hunch::Value& value) {
  const Realm* realm = ApiAccess::realm_if_any(value);
  return !realm->is_closed() &&
         !(tracer.is_marked(ApiAccess::bits_of(value).as_cell()) && tracer.is_marked(realm));
}

void mark(Tracer& tracer, const hunch::Value& value) {
  tracer.visit_word(ApiAccess::bits_of(value).bits());
  tracer.visit(ApiAccess::realm_if_any(value));
}

const std::shared_ptr<detail::Binding>& binding_in(const Cell* function) {
  return static_cast<const BindingOwner*>(function)->object;
}

// One in a container may have left the function with that container.
bool is_in_own_bytes(const hunch::Value& value, const detail::Binding& binding) {
  auto offset = reinterpret_cast<uintptr_t>(&value) - reinterpret_cast<uintptr_t>(&binding);
  return offset < BindingAccess::signature_of(binding).size;
}

}  // namespace

// Each step needs the marking of the one before to be complete.
bool Reprieve::trace(Tracer& tracer) {
  return trace_waiting_values(tracer) || trace_captured_values(tracer) ||
         trace_reported_values(tracer);
}

void Reprieve::trace_roots(Tracer& tracer) {
  for (const Cell* function : functions_) tracer.visit(function);
}

bool Reprieve::trace_waiting_values(Tracer& tracer) {
  bool has_marked = false;
  for_each_value([&](const hunch::Value& value) {
    if (!is_in_danger(tracer, value)) return;
    mark(tracer, value);
    has_marked = true;
  });
  return has_marked;
}

// The values of a context that is dead itself end with it, unless the host may have them.
bool Reprieve::trace_captured_values(Tracer& tracer) {
  auto& state = runtime_.service<ApiState>();
  std::unordered_set<const Cell*> dead;
  state.for_each_strong_value(true, [&](const hunch::Value& value) {
    const BindingOwner* function = unreached_capturer_of(tracer, value);
    if (function == nullptr || !is_in_danger(tracer, value)) return;
    if (tracer.is_marked(ApiAccess::realm_if_any(value)) ||
        !is_in_own_bytes(value, *function->object)) {
      dead.insert(function);
    }
  });
  if (dead.empty()) return false;

  clear_weak_references(tracer);
  functions_.insert(functions_.end(), dead.begin(), dead.end());
  trace_roots(tracer);
  state.for_each_strong_value(true, [&](const hunch::Value& value) {
    if (!dead.contains(ApiAccess::capturer_of(value))) return;
    ApiAccess::forget_capturer(value);
    captured_.add(value);
  });
  trace_waiting_values(tracer);
  return true;
}

// What is still in danger in a context that lives belongs to a dead object.
bool Reprieve::trace_reported_values(Tracer& tracer) {
  auto& state = runtime_.service<ApiState>();
  bool has_any = false;
  state.for_each_strong_value(true, [&](const hunch::Value& value) {
    if (!is_in_danger(tracer, value) || !tracer.is_marked(ApiAccess::realm_if_any(value))) return;
    // No destructor needs what a nested error threw, and that may lead back to its holder.
    if (is_unreached<NestedValues>(tracer, ApiAccess::capturer_of(value))) return;
    // The overrides of an `Overridable` would be called on a wrapper that has lost its object.
    const auto* wrapper = ApiAccess::bits_of(value).as_if<HostObject>();
    if (wrapper != nullptr && wrapper->instance->self == &value) return ApiAccess::expire(value);
    reported_.add(value);
    has_any = true;
  });
  if (!has_any) return false;

  clear_weak_references(tracer);
  state.objects.release_unmarked(tracer);
  return trace_waiting_values(tracer);
}

void Reprieve::clear_weak_references(Tracer& tracer) {
  auto& state = runtime_.service<ApiState>();
  state.weak_values.for_each(true, [&](const hunch::Value& weak) {
    if (!tracer.is_marked(ApiAccess::bits_of(weak).as_cell())) ApiAccess::expire(weak);
  });
  builtins::clear_weak_refs_to_unmarked(runtime_, tracer);
  if (state.node_api != nullptr) state.node_api->clear_weak_references(tracer);
  is_pending_ = true;
  state.note_dead_objects();
}

// A function that can change itself may have given a container away since it was bound.
bool Reprieve::do_functions_hold_their_values() {
  bool hold_all = true;
  is_checking_ = true;
  try {
    // NOLINTNEXTLINE(modernize-loop-convert): a copy constructor may collect, which adds to it
    for (size_t i = 0; i < functions_.size(); i++) {
      binding_in(functions_[i])->adopt_captures(functions_[i]);
    }
  } catch (...) {
    hold_all = false;
  }
  is_checking_ = false;
  captured_.for_each([&](const hunch::Value& value) {
    hold_all = hold_all && ApiAccess::capturer_of(value) != nullptr;
  });
  return hold_all;
}

void Reprieve::end(std::vector<std::shared_ptr<const void>>& discarded) {
  if (!is_pending_ || is_checking_) return;
  // What was given away is a root from now on, and may lead to any of the functions. The next
  // collection judges them again.
  std::vector<std::shared_ptr<detail::Binding>> doomed;
  if (do_functions_hold_their_values()) {
    captured_.for_each(ApiAccess::forget_capturer);
    for (const Cell* function : functions_) doomed.push_back(binding_in(function));
  }
  functions_ = {};
  is_pending_ = false;
  ValueRing& roots = runtime_.service<ApiState>().values.young;
  roots.take_all_of(captured_);
  roots.take_all_of(reported_);
  // The newest is first, since its captures may call those that were there to be captured.
  std::ranges::sort(doomed, std::greater(),
                    [](const auto& binding) { return BindingAccess::serial_number_of(*binding); });
  for (const auto& binding : doomed) {
    discarded.emplace_back(binding.get(), [binding](const void*) {
      BindingAccess::close(*binding);
      binding->destroy_captures();
    });
  }
}

}  // namespace hunch::internal
