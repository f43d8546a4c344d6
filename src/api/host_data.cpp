// What the host attaches to a context: its own data, and the module loader.
#include "api/api_state.h"
#include "api/control_blocks.h"

namespace hunch::internal {

HostData::HostData(const detail::TypeKey* own_type, std::shared_ptr<void> data,
                   const detail::Attachment& own_attachment, Realm* own_realm)
    : HostOwner(std::move(data), CellKind::Internal),
      type(own_type),
      attachment(own_attachment),
      realm(own_realm),
      next(ContextState::of(own_realm).newest_data.get()),
      is_owner_(surely_owns(object, attachment.members.data())) {
  if (attachment.members.empty()) return;
  row_ = Runtime::of(this).service<ApiState>().host_data.emplace(attachment.members.data(), this);
}

std::shared_ptr<void> HostData::find(const Realm* realm, const detail::TypeKey* type) {
  if (realm->is_closed()) return nullptr;
  for (HostData* data = ContextState::of(realm).newest_data; data != nullptr; data = data->next) {
    if (are_same(data->type, type)) return data->object;
  }
  return nullptr;
}

void HostData::release() {
  if (row_)
    Runtime::of(this).service<ApiState>().host_data.erase(*std::exchange(row_, std::nullopt));
  ApiState::discard(this, std::exchange(object, nullptr));
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::HostData;

void Context::attach(const detail::TypeKey* type, std::shared_ptr<void> data,
                     const detail::Attachment& attachment) const {
  internal::HostEntry entry(ApiAccess::realm_of(*this));
  auto& context = internal::ContextState::of(&entry.runtime.realm());
  auto* added = internal::make<HostData>(entry.runtime, type, std::move(data), attachment,
                                         &entry.runtime.realm());
  context.newest_data.set(&context, added);
  for (HostData* before = added; before->next != nullptr; before = before->next) {
    if (!internal::are_same(before->next->type, type)) continue;
    before->next->release();
    before->next.set(before, before->next->next);
    break;
  }
}

std::shared_ptr<void> Context::attached(const detail::TypeKey* type) const {
  return HostData::find(ApiAccess::realm_of(*this), type);
}

}  // namespace hunch
