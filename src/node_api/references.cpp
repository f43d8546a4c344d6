// The table of references, and the functions of Node-API that count them.
#include "node_api/entry.h"

namespace hunch::internal::node_api {

// The budget is told in steps, since each telling is an atomic operation.
inline void ReferenceTable::update_charge() {
  constexpr size_t step = 64 * sizeof(Reference);
  size_t bytes = size_ * sizeof(Reference);
  if (bytes > charge_.bytes() || bytes + 2 * step < charge_.bytes()) charge_.set(bytes + step);
}

Reference& ReferenceTable::add(Environment& env, Reference::Kind kind, Value target, uint32_t count,
                               const Finalizer& finalizer, bool is_held) {
  if (first_free_ == Reference::none) {
    first_free_ = entries_.size();
    entries_.push_back({.generation = seed_});
  }
  uint32_t index = first_free_;
  Reference& reference = entries_[index];
  first_free_ = reference.older;
  if (!reference.is_young) young_.push_back(index);
  if (is_held || count != 0) has_young_roots_ = true;
  reference.target = target;
  reference.finalizer = finalizer;
  reference.env = &env;
  reference.count = count;
  reference.generation++;
  reference.newer = Reference::none;
  reference.older = std::exchange(env.newest_reference, index);
  reference.kind = kind;
  reference.is_held = is_held;
  reference.is_young = true;
  reference.is_hidden = false;
  if (reference.older != Reference::none) entries_[reference.older].newer = index;
  size_++;
  update_charge();
  return reference;
}

void ReferenceTable::remove(Reference& reference) {
  uint32_t& link = reference.newer != Reference::none ? entries_[reference.newer].older
                                                      : reference.env->newest_reference;
  link = reference.older;
  if (reference.older != Reference::none) entries_[reference.older].newer = reference.newer;
  reference.kind = Reference::Kind::Free;
  reference.target = Value::hole();
  reference.older = std::exchange(first_free_, index_of(reference));
  size_--;
  update_charge();
}

// A reference never takes another target, so that of an old one is old.
template <typename Action>
void ReferenceTable::for_each_at_risk(Tracer& tracer, Action action) {
  if (tracer.is_full_collection()) {
    for (Reference& reference : entries_) action(reference);
  } else {
    for (uint32_t index : young_) action(entries_[index]);
  }
}

void ReferenceTable::trace(Tracer& tracer) {
  if (!has_young_roots_ && !tracer.is_full_collection()) return;
  for_each_at_risk(tracer, [&](const Reference& reference) {
    if (!reference.target.is_cell()) return;
    // `Symbol.for` could bring such a symbol back.
    const auto* symbol = reference.count == 0 ? reference.target.as_if<Symbol>() : nullptr;
    if (reference.count != 0 || (symbol != nullptr && symbol->is_registered())) {
      tracer.visit(reference.target.as_cell());
    }
  });
}

void ReferenceTable::hide_unmarked(Tracer& tracer) {
  for (Reference& reference : entries_) {
    if (reference.target.is_cell() && !tracer.is_marked(reference.target.as_cell())) {
      reference.is_hidden = true;
    }
  }
}

[[gnu::flatten]] void ReferenceTable::drop_dead(Tracer& tracer) {
  for_each_at_risk(tracer, [&](Reference& reference) {
    reference.is_young = false;
    if (!reference.target.is_cell() || tracer.is_marked(reference.target.as_cell())) return;
    reference.target = Value::hole();
    if (reference.finalizer.function != nullptr) {
      dead_.push_back(handle_of(reference));
    } else if (!reference.is_held) {
      remove(reference);
    }
  });
  young_.clear();
  has_young_roots_ = false;
}

namespace {

bool can_be_weak(Value value) { return value.is_object() || value.is_symbol(); }

// The body takes the environment and the reference.
template <typename Body>
napi_status with_reference(napi_env handle, napi_ref ref, Body body) {
  return inspect(handle, [&](Environment& env) {
    Reference* reference = env.state.references.find(ref);
    REQUIRE(reference != nullptr && reference->is_held);
    return body(env, *reference);
  });
}

}  // namespace
}  // namespace hunch::internal::node_api

using namespace hunch::internal;
using namespace hunch::internal::node_api;

napi_status napi_create_reference(napi_env handle, napi_value value, uint32_t count,
                                  napi_ref* result) {
  return inspect(handle, [&](Environment& env) {
    constexpr int32_t first_version_with_primitives = 10;
    Value target = VALUE_OF(value);
    REQUIRE(result != nullptr);
    REQUIRE(can_be_weak(target) || env.version >= first_version_with_primitives);
    if (count == 0 && !can_be_weak(target)) target = Value::hole();
    ReferenceTable& table = env.state.references;
    *result = table.handle_of(table.add(env, Reference::Kind::Plain, target, count, {}, true));
    return napi_ok;
  });
}

napi_status napi_delete_reference(napi_env handle, napi_ref ref) {
  return with_reference(handle, ref, [&](Environment& env, Reference& reference) {
    env.state.references.remove(reference);
    return napi_ok;
  });
}

napi_status napi_reference_ref(napi_env handle, napi_ref ref, uint32_t* result) {
  return with_reference(handle, ref, [&](Environment&, Reference& reference) {
    REQUIRE_OR(reference.count != UINT32_MAX, napi_generic_failure);
    if (reference.has_target()) reference.count++;
    if (result != nullptr) *result = reference.count;
    return napi_ok;
  });
}

napi_status napi_reference_unref(napi_env handle, napi_ref ref, uint32_t* result) {
  return with_reference(handle, ref, [&](Environment&, Reference& reference) {
    REQUIRE_OR(reference.count != 0, napi_generic_failure);
    if (--reference.count == 0 && !can_be_weak(reference.target)) reference.target = Value::hole();
    if (result != nullptr) *result = reference.count;
    return napi_ok;
  });
}

napi_status napi_get_reference_value(napi_env handle, napi_ref ref, napi_value* result) {
  return with_reference(handle, ref, [&](Environment& env, Reference& reference) {
    REQUIRE(result != nullptr);
    *result = nullptr;
    return reference.has_target() ? env.give(reference.target, result) : napi_ok;
  });
}
