// Who holds each bound object, and what follows from that for the collector.
//
// The pointers that share one count form a group: an object, its members, and the wrappers of those
// in every context. The host holds a group unless wrappers, and the trace hooks of groups that it
// does not hold, account for the whole count. That is decided afresh in each full collection, so
// the host needs no write barrier.
//
// - What a hook reports for a group that the host does not hold lives only if the group does.
// - A wrapper with state of its own lives as long as its group, and if the host holds that, as long
//   as its context.
#include <algorithm>
#include <set>

#include "api/api_state.h"
#include "api/control_blocks.h"

namespace hunch::internal {
namespace {

class OwnershipSearch final : public hunch::Tracer {
 public:
  OwnershipSearch(internal::Tracer& tracer, OwnedValues& owned) : tracer_(tracer), owned_(owned) {}

  void add(HostObject* wrapper);
  void add(const HostData* data);
  void finish();

 private:
  struct Part {
    const HostClass* host_class;
    void* object;
    bool operator==(const Part&) const = default;
  };
  struct Group {
    long unexplained_count = 0;
    std::vector<HostObject*> wrappers;
    std::vector<Part> children;        // that hooks have reported
    std::vector<const Cell*> parents;  // it lives if any of these does
  };

  Group& group_of(const std::shared_ptr<void>& pointer, long owner_count);
  void settle(Group& group);
  void run_hooks(Part part);
  void run_hooks(const HostObject* wrapper);
  void visit(const hunch::Value& value) override;
  void visit_child(const void* pointer, long owner_count, detail::ObjectReference child) override;

  internal::Tracer& tracer_;
  OwnedValues& owned_;
  std::unordered_map<const void*, Group> groups_;
  std::set<std::pair<const void*, const void*>> seen_pointers_;  // with their control blocks
  std::vector<Group*> explained_;                                // and not yet settled
  // Of the object whose hooks are running. It lives if any of the keys does.
  std::vector<const Cell*> keys_;
  const Realm* realm_ = nullptr;
};

void keep_with(Tracer& tracer, const Cell* key, const Cell* cell) {
  tracer.visit_ephemeron(key, reinterpret_cast<uintptr_t>(cell));
}

OwnershipSearch::Group& OwnershipSearch::group_of(const std::shared_ptr<void>& pointer,
                                                  long owner_count) {
  auto [place, is_new] = groups_.try_emplace(control_block_of(pointer));
  Group& group = place->second;
  if (is_new) group.unexplained_count = owner_count;
  if (--group.unexplained_count == 0) explained_.push_back(&group);
  return group;
}

void OwnershipSearch::add(HostObject* wrapper) {
  const HostInstance* instance = wrapper->instance;
  if (instance->is_gone()) return;
  long owner_count = instance->object.use_count();
  if (owner_count == 0 || !instance->other_owners.empty()) {
    // Any of several pointers, or none, may be the one that owns it.
    auto is_shared = [](const auto& owner) { return owner.use_count() > 1; };
    bool is_held = owner_count != 1 || std::ranges::any_of(instance->other_owners, is_shared);
    if (is_held && wrapper->has_state()) keep_with(tracer_, wrapper->host_class->realm, wrapper);
  } else if (owner_count == 1) {
    keys_.assign(1, instance);
    run_hooks(wrapper);
  } else {
    group_of(instance->object, owner_count).wrappers.push_back(wrapper);
  }
}

void OwnershipSearch::add(const HostData* data) {
  if (data->attachment.trace == nullptr || !data->is_sole_owner()) return;
  keys_.assign(1, data);
  realm_ = data->realm;
  data->attachment.trace(data->attachment.members.data(), *this);
}

void OwnershipSearch::finish() {
  while (!explained_.empty()) {
    Group* group = explained_.back();
    explained_.pop_back();
    settle(*group);
  }
  for (const auto& [block, group] : groups_) {
    if (group.unexplained_count == 0) continue;
    for (HostObject* wrapper : group.wrappers) {
      if (wrapper->has_state()) keep_with(tracer_, wrapper->host_class->realm, wrapper);
    }
  }
}

// One of its instances stands for the group. A group without any goes by the keys of its parents.
void OwnershipSearch::settle(Group& group) {
  keys_ = std::move(group.parents);
  std::ranges::sort(keys_);
  keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
  if (!group.wrappers.empty()) {
    const Cell* key = group.wrappers[0]->instance;
    for (const Cell* parent : keys_) keep_with(tracer_, parent, key);
    for (HostObject* wrapper : group.wrappers) {
      if (wrapper->instance != key) keep_with(tracer_, wrapper->instance, key);
      if (wrapper->has_state()) keep_with(tracer_, key, wrapper);
    }
    keys_.assign(1, key);
  }
  for (HostObject* wrapper : group.wrappers) run_hooks(wrapper);
  for (Part child : group.children) run_hooks(child);
}

void OwnershipSearch::run_hooks(Part part) {
  realm_ = part.host_class->realm;
  void* object = part.object;
  for (const HostClass* step = part.host_class; step != nullptr; step = step->base) {
    for (const auto& hook : step->trace_hooks) (*hook)(object, *this);
    if (step->base != nullptr) object = step->description.to_base(object);
  }
}

void OwnershipSearch::run_hooks(const HostObject* wrapper) {
  run_hooks({wrapper->host_class, wrapper->instance->object.get()});
  if (wrapper->instance->self != nullptr) visit(*wrapper->instance->self);
}

void OwnershipSearch::visit(const hunch::Value& value) {
  Realm* realm = ApiAccess::realm_if_any(value);
  if (realm == nullptr || &Runtime::of(realm) != &Runtime::of(realm_)) return;
  owned_.set_aside.add(value);
  for (const Cell* key : keys_) owned_.owners.emplace(&value, key);
}

void OwnershipSearch::visit_child(const void* pointer, long owner_count,
                                  detail::ObjectReference child) {
  if (owner_count == 0 || !seen_pointers_.emplace(pointer, control_block_of(child.object)).second)
    return;
  const HostClass* host_class = HostClass::find_exact(realm_, child);
  Group& group = group_of(child.object, owner_count);
  group.parents.insert(group.parents.end(), keys_.begin(), keys_.end());
  Part part = {host_class, child.object.get()};
  bool is_known = host_class == nullptr || host_class->wrappers.contains(part.object) ||
                  (!group.children.empty() && group.children.back() == part);
  if (!is_known) group.children.push_back(part);
}

}  // namespace

void BoundObjects::trace(Tracer& tracer, const HostDataTable& data, OwnedValues& owned) {
  if (tracer.is_full_collection()) {
    index_new_wrappers();
    OwnershipSearch search(tracer, owned);
    for (HostClass* host_class : classes_) {
      for (auto [address, wrapper] : host_class->wrappers) search.add(wrapper);
    }
    for (auto [address, attached] : data) search.add(attached);
    return search.finish();
  }
  for (HostObject* wrapper : young_wrappers_) {
    const HostInstance* instance = wrapper->instance;
    bool may_be_held = instance->object.use_count() != 1 || !instance->other_owners.empty();
    if (may_be_held && !instance->is_gone() && wrapper->has_state()) tracer.visit(wrapper);
  }
}

// Dead cells are still whole here: no destructor has run yet.
void BoundObjects::release_unmarked(Tracer& tracer) {
  for (HostObject* wrapper : young_wrappers_) {
    if (!tracer.is_marked(wrapper)) wrapper->release();
  }
  if (!tracer.is_full_collection()) return;
  for (HostClass* host_class : classes_) {
    auto& wrappers = host_class->wrappers;
    for (auto row = wrappers.begin(); row != wrappers.end();) {
      HostObject* wrapper = (row++)->second;
      if (!tracer.is_marked(wrapper)) wrapper->release();
    }
    // The table of a class that once had many objects is as slow to walk as it is large.
    if (wrappers.bucket_count() > 8 * wrappers.size() + 64) wrappers.rehash(0);
  }
}

void BoundObjects::drop_dead(Tracer& tracer) {
  release_unmarked(tracer);
  index_new_wrappers();
  young_wrappers_.clear();
  indexed_count_ = 0;
  if (tracer.is_full_collection()) old_class_count_ = 0;
  auto is_dead = [&](HostClass* host_class) { return !tracer.is_marked(host_class); };
  auto first_young = classes_.begin() + static_cast<ptrdiff_t>(old_class_count_);
  classes_.erase(std::remove_if(first_young, classes_.end(), is_dead), classes_.end());
  old_class_count_ = classes_.size();
}

}  // namespace hunch::internal
