// The public `Charge`.
#include "api/access.h"

namespace hunch {

using internal::ApiAccess;

Charge::Charge(const Context& context, size_t bytes) : context_(context) { set(bytes); }

Charge::~Charge() { set(0); }

void Charge::set(size_t bytes) {
  if (bytes > bytes_) {
    internal::HostEntry entry(ApiAccess::realm_of(context_));
    entry.check(entry.runtime.require_room(bytes - bytes_));
    entry.runtime.limits().charge(bytes - bytes_);
  } else if (internal::Realm* realm = ApiAccess::realm_if_any(context_.global())) {
    internal::Runtime::of(realm).limits().release(bytes_ - bytes);
  }
  bytes_ = bytes;
}

}  // namespace hunch
