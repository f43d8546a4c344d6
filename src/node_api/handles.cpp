// Grows the stack of handles, and opens and closes its scopes.
#include "node_api/entry.h"

namespace hunch::internal::node_api {
namespace {

constexpr size_t smallest_capacity = 32;

}  // namespace

void HandleStack::set_capacity(size_t capacity) {
  auto slots = std::make_unique<Slot[]>(capacity);
  std::copy_n(slots_.get(), size_, slots.get());
  slots_ = std::move(slots);
  capacity_ = capacity;
  charge_.set(capacity * sizeof(Slot));
}

[[gnu::noinline]] bool HandleStack::try_grow() {
  if (capacity_ == max_size) return false;
  set_capacity(std::max(capacity_ * 2, smallest_capacity));
  return true;
}

napi_value HandleStack::grow_and_add(Cell* cell) {
  return try_grow() ? fill(size_++, cell) : nullptr;
}

[[gnu::noinline]] void HandleStack::add_scopes() { scopes_.resize(scopes_.size() * 2 + 4); }

void* HandleStack::open_scope(bool is_escapable) {
  if (is_escapable) {
    if (size_ == capacity_ && !try_grow()) return nullptr;
    // No handle finds it, since this names another slot.
    slots_[size_] = {(size_ ^ 1) << index_shift, nullptr};
    size_++;
  }
  if (HUNCH_UNLIKELY(scope_count_ == scopes_.size())) add_scopes();
  scopes_[scope_count_++] = {++last_scope_id_, static_cast<uint32_t>(size_),
                             is_escapable ? Scope::Escape::Allowed : Scope::Escape::Forbidden};
  return reinterpret_cast<void*>(last_scope_id_);
}

napi_status HandleStack::close_scope(const void* scope) {
  REQUIRE(scope != nullptr);
  REQUIRE_OR(scope_count_ > first_visible_scope_ &&
                 scopes_[scope_count_ - 1].id == reinterpret_cast<uintptr_t>(scope),
             napi_handle_scope_mismatch);
  truncate(scopes_[--scope_count_].first_slot);
  return napi_ok;
}

napi_status HandleStack::escape(const void* id, Value value, napi_value* result) {
  for (size_t i = scope_count_; i-- > 0;) {
    Scope& scope = scopes_[i];
    if (scope.id != reinterpret_cast<uintptr_t>(id)) continue;
    REQUIRE(scope.escape != Scope::Escape::Forbidden);
    REQUIRE_OR(scope.escape == Scope::Escape::Allowed, napi_escape_called_twice);
    scope.escape = Scope::Escape::Done;
    old_size_ = std::min<size_t>(old_size_, scope.first_slot - 1);
    *result = value.is_cell() ? fill(scope.first_slot - 1, value.as_cell()) : add(value);
    return napi_ok;
  }
  return napi_handle_scope_mismatch;
}

void HandleStack::trace(Tracer& tracer) const {
  for (size_t i = tracer.is_full_collection() ? 0 : old_size_; i < size_; i++) {
    tracer.visit(slots_[i].cell);
  }
}

void HandleStack::note_collection() {
  constexpr size_t harmless_capacity = 4096;
  old_size_ = size_;
  if (capacity_ > harmless_capacity && size_ < capacity_ / 8) {
    set_capacity(std::max(std::bit_ceil(size_ * 2), harmless_capacity));
  }
}

namespace {

template <typename Scope>
napi_status open_scope(napi_env handle, bool is_escapable, Scope* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(result != nullptr);
    *result = static_cast<Scope>(env.handles.open_scope(is_escapable));
    return *result != nullptr ? napi_ok : napi_generic_failure;
  });
}

napi_status close_scope(napi_env handle, const void* scope) {
  return inspect(handle, [&](Environment& env) { return env.handles.close_scope(scope); });
}

}  // namespace
}  // namespace hunch::internal::node_api

using namespace hunch::internal;
using namespace hunch::internal::node_api;

[[gnu::flatten]] napi_status napi_open_handle_scope(napi_env handle, napi_handle_scope* result) {
  return open_scope(handle, false, result);
}

napi_status napi_open_escapable_handle_scope(napi_env handle, napi_escapable_handle_scope* result) {
  return open_scope(handle, true, result);
}

[[gnu::flatten]] napi_status napi_close_handle_scope(napi_env handle, napi_handle_scope scope) {
  return close_scope(handle, scope);
}

napi_status napi_close_escapable_handle_scope(napi_env handle, napi_escapable_handle_scope scope) {
  return close_scope(handle, scope);
}

napi_status napi_escape_handle(napi_env handle, napi_escapable_handle_scope scope, napi_value value,
                               napi_value* result) {
  return inspect(handle, [&](Environment& env) {
    REQUIRE(scope != nullptr && result != nullptr);
    return env.handles.escape(scope, VALUE_OF(value), result);
  });
}
