// The public `Charge`, and the ledger behind it.
#include "api/api_state.h"

namespace hunch::internal {

bool ChargeLedger::try_raise(Heap& heap, const hunch::Charge* charge, size_t bytes) {
  auto entry = counted_.find(charge);
  size_t added = bytes - std::min(bytes, entry == counted_.end() ? 0 : entry->second);
  if (!heap.try_add_external(added)) return false;
  counted_[charge] += added;
  return true;
}

void ChargeLedger::lower(Heap& heap, const hunch::Charge* charge, size_t bytes) {
  auto entry = counted_.find(charge);
  if (entry == counted_.end() || entry->second <= bytes) return;
  heap.remove_external(std::exchange(entry->second, bytes) - bytes);
  if (bytes == 0) counted_.erase(entry);
}

void ChargeLedger::waive_within(Heap& heap, const void* object, size_t size) {
  auto first = counted_.lower_bound(object);
  auto end = counted_.lower_bound(static_cast<const char*>(object) + size);
  for (auto entry = first; entry != end; ++entry) heap.remove_external(entry->second);
  counted_.erase(first, end);
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::ApiState;

namespace {

// Returns false if it is worth trying again once destructors have run.
bool try_raise(const Value& anchor, const Charge* charge, size_t& bytes, size_t added,
               bool is_last_try) {
  if (ApiAccess::realm_if_any(anchor) == nullptr) {
    throw Error("TypeError", "The charge has outlived its runtime");
  }
  internal::HostEntry entry(ApiAccess::realm_of(anchor));
  ApiState& state = ApiState::of(anchor);
  if (state.charges.try_raise(entry.runtime.heap, charge, bytes + added)) {
    bytes += added;
    return true;
  }
  if (is_last_try || !state.has_discarded() || !state.may_release()) {
    entry.check<void>(entry.runtime.throw_out_of_memory());
  }
  return false;
}

}  // namespace

Charge::Charge(const Context& context, size_t bytes)
    : anchor_(ApiAccess::wrap(ApiState::of(context.global()).neutral_realm(), {})) {
  set(bytes);
}

Charge::~Charge() { set(0); }

void Charge::set(size_t bytes) {
  if (bytes > bytes_) {
    // The destructors that run meanwhile may change this very charge.
    size_t added = bytes - bytes_;
    bool is_raised = false;
    for (int round = 1; !is_raised; round++) {
      is_raised = try_raise(anchor_, this, bytes_, added, round == ApiState::most_release_rounds);
      // The destructors of dead objects may make room. They also free what was waived, before the
      // host allocates. One that ran as the call ended may have destroyed the runtime.
      if (ApiAccess::realm_if_any(anchor_) != nullptr)
        ApiState::of(anchor_).release_from_anywhere();
    }
    return;
  }
  if (internal::Realm* realm = ApiAccess::realm_if_any(anchor_)) {
    internal::Runtime& runtime = internal::Runtime::of(realm);
    runtime.service<ApiState>().charges.lower(runtime.heap, this, bytes);
  }
  bytes_ = bytes;
}

}  // namespace hunch
