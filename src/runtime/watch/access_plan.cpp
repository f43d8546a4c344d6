// Decides what an access does to the values of one shape.
#include "runtime/watch/access_plan.h"

#include "runtime/realm.h"

namespace hunch::internal {

namespace {

// Makes the records of one access. It holds plain pointers, so that the collector sees them.
class Planner {
 public:
  Planner(Runtime& runtime, Realm* realm, Shape* shape, PropertyKey key, RecordUse use)
      : runtime_(runtime), realm_(realm), shape_(shape), key_(key), use_(use) {}

  AccessRecord plan_load() {
    if (key_ == runtime_.names.length) {
      if (shape_->object_kind() == CellKind::Array) return record(Action::ArrayLength);
      if (shape_ == runtime_.string_shape) return record(Action::StringLength);
    }
    if (!find_own()) return generic();
    if (own_.exists) return on_own(is_accessor(own_) ? Action::CallOwnAccessor : Action::LoadOwn);
    if (!find_inherited()) return generic();
    if (!is_inherited()) return on_absence(Action::Missing);
    return on_absence(inherits(IsAccessor) ? Action::CallInheritedAccessor : Action::LoadInherited);
  }

  AccessRecord plan_own_test() {
    if (shape_->is_primitive() || !find_own()) return generic();
    return own_.exists ? on_own(Action::LoadOwn) : on_absence(Action::Missing);
  }

  AccessRecord plan_set() {
    if (shape_->is_primitive() || !find_own()) return generic();
    if (own_.exists) return is_accessor(own_) ? on_own(Action::CallOwnAccessor) : plan_store();
    if (!find_inherited()) return generic();
    if (inherits(IsAccessor)) return on_absence(Action::CallInheritedAccessor);
    if (is_inherited() && !inherits(Writable)) return generic();
    return shape_->is_extensible() ? plan_add() : generic();
  }

  AccessRecord plan_define() {
    if (shape_->is_primitive() || !find_own()) return generic();
    if (own_.exists) return own_.attributes == DefaultAttributes ? plan_store() : generic();
    return shape_->is_extensible() ? plan_add() : generic();
  }

  AccessRecord plan_private(Access access) {
    if (shape_->is_primitive()) return generic();
    own_ = shape_->find(key_);
    if (own_.exists == (access == Access::DefinePrivate)) return generic();
    if (access == Access::DefinePrivate) return plan_add();
    return access == Access::GetPrivate ? on_own(Action::LoadOwn) : plan_store();
  }

  AccessRecord generic() const { return {.shape = shape_, .action = Action::Generic}; }

 private:
  static bool is_accessor(PropertyInfo info) { return (info.attributes & IsAccessor) != 0; }
  bool is_inherited() const { return lookup_ != nullptr && lookup_->is_found(); }
  bool inherits(Attributes attribute) const {
    return is_inherited() && (lookup_->attributes() & attribute) != 0;
  }

  // These two are false if there is no answer that a cache could keep.
  bool find_own() {
    if (shape_->is_primitive()) return true;
    if (shape_->answers_itself(key_)) return false;
    own_ = shape_->find(key_);
    return own_.exists || !shape_->has_lazy_properties() || !shape_->may_have_lazily(key_);
  }
  bool find_inherited() {
    if (use_ == RecordUse::Once) return false;
    Object* prototype = shape_->is_primitive() ? primitive_prototype() : shape_->prototype();
    if (prototype == nullptr || key_.is_own_only()) return true;
    lookup_ = watch_lookup(runtime_, prototype, key_);
    return lookup_ != nullptr;
  }

  Object* primitive_prototype() const {
    if (shape_ == runtime_.string_shape) return realm_->intrinsic(Intrinsic::StringPrototype);
    if (shape_ == runtime_.number_shape) return realm_->intrinsic(Intrinsic::NumberPrototype);
    if (shape_ == runtime_.boolean_shape) return realm_->intrinsic(Intrinsic::BooleanPrototype);
    if (shape_ == runtime_.symbol_shape) return realm_->intrinsic(Intrinsic::SymbolPrototype);
    return realm_->intrinsic(Intrinsic::BigIntPrototype);
  }

  AccessRecord plan_store() {
    bool is_free = (own_.attributes & Writable) != 0 && own_.state == BindingState::Anything;
    if (!is_free) return generic();
    Shape* field = shape_->typed_field_at(own_.location);
    AccessRecord store = on_own(field != nullptr ? Action::StoreTyped : Action::StoreOwn);
    store.field = field;
    return store;
  }

  AccessRecord plan_add() {
    if (!shape_->can_transition()) return generic();
    Shape* next = shape_->with_property(key_);
    bool grows = next->out_of_line_capacity() != shape_->out_of_line_capacity();
    AccessRecord added = record(grows ? Action::AddOwnAndGrow : Action::AddOwn,
                                next->location_of_slot(shape_->property_count()));
    added.field = next;
    return added;
  }

  AccessRecord on_own(Action action) {
    if (own_.location.bits() > AccessRecord::max_location) return generic();
    if (use_ == RecordUse::Cached) shape_->note_cached(false);
    return record(action, own_.location);
  }
  AccessRecord on_absence(Action action) {
    if (use_ == RecordUse::Cached) shape_->note_cached(true);
    return record(action);
  }
  AccessRecord record(Action action, SlotLocation location = {}) const {
    return {.shape = shape_, .action = action, .location_bits = location.bits(), .lookup = lookup_};
  }

  Runtime& runtime_;
  Realm* realm_;
  Shape* shape_;
  PropertyKey key_;
  RecordUse use_;
  PropertyInfo own_;
  Lookup* lookup_ = nullptr;
};

}  // namespace

AccessRecord plan_access(Runtime& runtime, Realm* realm, Shape* shape, PropertyKey key,
                         Access access, RecordUse use) {
  Planner planner(runtime, realm, shape, key, use);
  if (shape->is_retired()) return planner.generic();
  switch (access) {
    case Access::Get:
      return planner.plan_load();
    case Access::Has:
      return shape->is_primitive() ? planner.generic() : planner.plan_load();
    case Access::HasOwn:
      return planner.plan_own_test();
    case Access::Set:
      return planner.plan_set();
    case Access::Define:
      return planner.plan_define();
    case Access::GetPrivate:
    case Access::SetPrivate:
    case Access::DefinePrivate:
      return planner.plan_private(access);
  }
  HUNCH_UNREACHABLE();
}

}  // namespace hunch::internal
