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

Charge::Charge(const Context& context, size_t bytes)
    : anchor_(ApiAccess::wrap(ApiState::of(context.global()).neutral_realm(), {})) {
  set(bytes);
}

Charge::~Charge() { set(0); }

void Charge::set(size_t bytes) {
  if (bytes > bytes_) {
    if (ApiAccess::realm_if_any(anchor_) == nullptr) {
      throw Error("TypeError", "The charge has outlived its runtime");
    }
    ApiState& state = ApiState::of(anchor_);
    auto try_raise = [&] {
      internal::HostEntry entry(ApiAccess::realm_of(anchor_));
      if (state.charges.try_raise(entry.runtime.heap, this, bytes)) return true;
      if (!state.has_discarded()) entry.check<void>(entry.runtime.throw_out_of_memory());
      return false;
    };
    // The destructors of dead objects may free more.
    while (!try_raise()) state.release_discarded();
    bytes_ = bytes;
    state.release_discarded();  // so that what was waived is freed before the host allocates
    return;
  }
  if (internal::Realm* realm = ApiAccess::realm_if_any(anchor_)) {
    internal::Runtime& runtime = internal::Runtime::of(realm);
    runtime.service<ApiState>().charges.lower(runtime.heap, this, bytes);
  }
  bytes_ = bytes;
}

}  // namespace hunch
