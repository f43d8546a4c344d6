// Wraps the host's objects, and gets them back from their wrappers.
#include <cxxabi.h>

#include <algorithm>

#include "api/api_state.h"
#include "api/control_blocks.h"
#include "runtime/errors.h"

namespace hunch::internal {
namespace {

constexpr uint32_t inline_slots = 3;  // for the fields of a script's subclass
// An entry in the table, and the counts of a shared pointer.
constexpr size_t bookkeeping_bytes = 96;

std::string unbound_name(const detail::TypeKey* type) {
  char* demangled = type->pointer_type == nullptr ? nullptr
                                                  : abi::__cxa_demangle(type->pointer_type->name(),
                                                                        nullptr, nullptr, nullptr);
  if (demangled == nullptr) return "a C++ class";
  std::string name = std::string("the C++ class ") + demangled;
  std::free(demangled);
  name.pop_back();  // the star
  return name;
}

}  // namespace

HostInstance::HostInstance(std::shared_ptr<void> own_object, size_t size)
    : ManagedCell(CellKind::Internal), object(std::move(own_object)), size_(size) {
  charge(size + bookkeeping_bytes);
}

void HostInstance::charge(size_t bytes) {
  charged_bytes_ += bytes;
  Heap::of(this).add_external(bytes);
}

// A host that makes a pointer anew for each call must not fill the list, and the many that one line
// makes are as good as a few of them.
void HostInstance::add_owner(std::shared_ptr<void> owner) {
  constexpr ptrdiff_t most_of_a_kind = 4;
  const void* block = control_block_of(owner);
  if (block == nullptr || block == control_block_of(object)) return;
  if (control_block_of(object) == nullptr) {
    object = std::move(owner);
    return;
  }
  auto is_same = [&](const auto& other) { return control_block_of(other) == block; };
  auto is_alike = [&](const auto& other) { return kind_of_owner(other) == kind_of_owner(owner); };
  if (std::ranges::any_of(other_owners, is_same) ||
      std::ranges::count_if(other_owners, is_alike) == most_of_a_kind) {
    return ApiState::discard(this, std::move(owner));
  }
  other_owners.push_back(std::move(owner));
  charge(bookkeeping_bytes);
}

void HostInstance::grow_to(void* whole, size_t size) {
  object = {std::move(object), whole};
  if (size_ != 0) charge(size - std::exchange(size_, size));
}

void HostInstance::release() {
  if (object == nullptr) return;
  if (object.use_count() == 1 && other_owners.empty()) {
    Runtime::of(this).service<ApiState>().charges.waive_within(Heap::of(this), object.get(), size_);
  }
  Heap::of(this).remove_external(std::exchange(charged_bytes_, 0));
  ApiState::discard(this, std::exchange(object, nullptr));
  for (auto& owner : std::exchange(other_owners, {})) ApiState::discard(this, std::move(owner));
}

HostObject::HostObject(Shape* shape, HostClass* own_class, HostInstance* own_instance,
                       HostObject* whole)
    : HostWrapper(shape),
      host_class(own_class),
      instance(own_instance),
      whole_(whole),
      plain_shape_(shape->prototype() == own_class->prototype ? shape : nullptr) {}

Result<Value> HostObject::wrap(Runtime& runtime, detail::ObjectReference reference,
                               const Origin& origin) {
  if (reference.object == nullptr) return Value::null();
  Realm* realm = &runtime.realm();
  auto& state = runtime.service<ApiState>();
  state.objects.index_new_wrappers();
  HostClass* host_class = HostClass::find_exact(realm, reference);
  if (host_class == nullptr) {
    return throw_type_error(runtime, "This context has not bound {}", unbound_name(reference.type));
  }

  // These three may run script, which may wrap the same object.
  TRY(host_class->build(runtime));
  Object* prototype = host_class->prototype;
  if (origin.new_target.is_object() &&
      origin.new_target != Value(HostClass::find(realm, reference.type)->constructor.get())) {
    Value chosen = TRY(origin.new_target.as_object()->get(runtime, runtime.names.prototype));
    if (chosen.is_object()) prototype = chosen.as_object();
  }
  state.release_discarded();

  state.objects.index_new_wrappers();
  if (HostObject* wrapper = host_class->find_wrapper(reference.object.get())) {
    if (wrapper->host_class != host_class) {
      TRY(wrapper->become(runtime, host_class, reference.object.get()));
    }
    wrapper->take_over(std::move(reference), origin);
    // A factory has shown the object to scripts before returning it.
    if (prototype != host_class->prototype &&
        wrapper->shape()->prototype() == host_class->prototype) {
      TRY(wrapper->set_prototype_of(runtime, prototype, OnRefusal::Throw));
    }
    return wrapper;
  }
  bool is_plain = prototype == host_class->prototype;
  Shape* shape = is_plain ? host_class->plain_shape.get() : nullptr;
  if (shape == nullptr) {
    shape = Shape::root(runtime, prototype, kinds.first, sizeof(HostObject), inline_slots);
    if (is_plain) host_class->plain_shape.set(host_class, shape);
  }
  HostObject* wrapper = create(runtime, shape, host_class, std::move(reference), origin);
  state.objects.index_new_wrappers();
  return wrapper;
}

[[gnu::flatten]] HostObject* HostObject::wrap_new(Runtime& runtime, HostClass* host_class,
                                                  detail::ObjectReference&& reference) {
  return create(runtime, host_class->plain_shape, host_class, std::move(reference), {});
}

HostObject* HostObject::create(Runtime& runtime, Shape* shape, HostClass* host_class,
                               detail::ObjectReference&& reference, const Origin& origin) {
  bool is_counted = origin.whole == nullptr && origin.lending == nullptr;
  auto* instance = make<HostInstance>(runtime, std::move(reference.object),
                                      is_counted ? host_class->description.size : 0);
  instance->lending = origin.lending;
  instance->is_constant = reference.is_constant;
  auto* wrapper = make_object<HostObject>(runtime, shape, host_class, instance, origin.whole);
  runtime.service<ApiState>().objects.add(wrapper);
  return wrapper;
}

// Scripts have known the object only as one of its bases.
Result<void> HostObject::become(Runtime& runtime, HostClass* subclass, void* object) {
  bool has_usual_prototype = shape()->prototype() == host_class->prototype;
  leave_index();
  instance->grow_to(object, subclass->description.size);
  host_class.set(this, subclass);
  index();
  if (has_usual_prototype)
    TRY(set_prototype_of(runtime, subclass->prototype, OnRefusal::ReturnFalse));
  return {};
}

// Scripts keep the most that they have ever been given of the object.
void HostObject::take_over(detail::ObjectReference reference, const Origin& origin) {
  instance->add_owner(std::move(reference.object));
  if (origin.lending == nullptr) instance->lending = nullptr;
  if (instance->lending != nullptr && origin.whole != nullptr) {
    instance->lending->whole = origin.lending->whole;
  }
  if (!reference.is_constant) instance->is_constant = false;
  if (origin.whole != nullptr) whole_.set(this, origin.whole);
}

Result<Value> HostObject::wrap_member(Runtime& runtime, detail::ObjectReference member) {
  member.object = {instance->object, member.object.get()};
  member.is_constant = member.is_constant || instance->is_constant;
  Origin origin = {.whole = this};
  if (instance->lending) origin.lending = std::make_shared<Lending>(Lending{0, instance->lending});
  return wrap(runtime, std::move(member), origin);
}

void* HostObject::unwrap(Value value, detail::Access access) {
  if (!value.is<HostObject>()) return nullptr;
  const HostObject* wrapper = value.as<HostObject>();
  const HostInstance* instance = wrapper->instance;
  if (instance->is_gone() || (access.writes && instance->is_constant)) return nullptr;
  return wrapper->host_class->cast(instance->object.get(), access.type);
}

std::shared_ptr<void> HostObject::share(void* part) const {
  std::vector<std::shared_ptr<void>> owners;
  for (const HostObject* step = this; step != nullptr; step = step->whole_) {
    const HostInstance* held = step->instance;
    owners.insert(owners.end(), held->other_owners.begin(), held->other_owners.end());
    if (control_block_of(held->object) != control_block_of(instance->object)) {
      owners.push_back(held->object);
    }
  }
  if (owners.empty()) return {instance->object, part};
  owners.push_back(instance->object);
  return {std::make_shared<decltype(owners)>(std::move(owners)), part};
}

// A loan can end without a word to the wrappers of the object and its members.
void HostObject::remember_cast(const detail::TypeKey* type, void* part) {
  if (instance->lending != nullptr) return;
  last_cast = {type, instance->is_constant ? nullptr : type, part};
}

void HostObject::make_constant() {
  instance->is_constant = true;
  last_cast = {};
}

bool HostObject::has_state() const {
  return shape() != plain_shape_ || elements_ || is_weakly_held;
}

void HostObject::index() {
  void* address = instance->object.get();
  if (instance->is_gone()) return;
  // That of a loan which has ended.
  if (auto known = host_class->wrappers.find(address); known != host_class->wrappers.end()) {
    known->second->release();
  }
  host_class->wrappers.emplace(address, this);
  instance->is_indexed = true;
  if (host_class->base == nullptr) return;
  instance->root_part = host_class->root_part(address);
  host_class->root()->subclass_wrappers.emplace(instance->root_part, this);
}

void HostObject::leave_index() {
  if (!std::exchange(instance->is_indexed, false)) return;
  host_class->wrappers.erase(instance->object.get());
  if (host_class->base == nullptr) return;
  auto& table = host_class->root()->subclass_wrappers;
  auto [first, end] = table.equal_range(instance->root_part);
  table.erase(std::find_if(first, end, [&](const auto& row) { return row.second == this; }));
}

void HostObject::release() {
  leave_index();
  // A count that waited to be dropped would pass for the host's. This one cannot be the last.
  if (instance->object != nullptr && whole_ != nullptr &&
      control_block_of(instance->object) == control_block_of(whole_->instance->object)) {
    instance->object = {std::shared_ptr<void>(), instance->object.get()};
  }
  instance->release();
  last_cast = {};
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;
using internal::HostObject;

Loan::Loan(detail::ObjectReference object, const Context& context) {
  HostEntry entry(ApiAccess::realm_of(context));
  // It counts from the start, since a wrapper with no open loan is taken to be gone.
  auto fresh = std::make_shared<internal::Lending>(internal::Lending{1, nullptr});
  value_ = entry.wrap(HostObject::wrap(entry.runtime, std::move(object), {.lending = fresh}));
  const auto& lending = entry.unwrap(value_).as<HostObject>()->instance->lending;
  if (lending == nullptr) return;
  open_loans_ = {lending, &lending->open_loans};
  if (lending != fresh) ++*open_loans_;
}

Loan::~Loan() {
  if (open_loans_ != nullptr) --*open_loans_;
}

namespace detail {

Value make_bound_object(const Context& context, ObjectReference object) {
  HostEntry entry(ApiAccess::realm_of(context));
  return entry.wrap(HostObject::wrap(entry.runtime, std::move(object), {}));
}

Value make_bound_copy(const Context& context, ObjectReference copy) {
  return ApiAccess::note_copy(make_bound_object(context, std::move(copy)));
}

void* require_object(const Value& value, Access access) {
  internal::Value held = ApiAccess::unwrap(value);
  if (void* object = HostObject::unwrap(held, access)) return object;

  const auto* wrapper = held.as_if<HostObject>();
  if (wrapper != nullptr && wrapper->host_class->ancestor(access.type) != nullptr) {
    const internal::HostInstance* instance = wrapper->instance;
    const char* reason = " has been collected";
    if (wrapper->host_class->realm->is_closed()) reason = " belongs to a closed context";
    if (instance->lending != nullptr) reason = " is no longer lent";
    if (!instance->is_gone()) reason = " is read-only";
    throw Error("TypeError", value.describe() + reason);
  }
  const internal::Realm* realm = ApiAccess::realm_if_any(value);
  const auto* wanted = realm ? internal::HostClass::find(realm, access.type) : nullptr;
  throw Error("TypeError",
              value.describe() + " is not an instance of " +
                  (wanted ? *wanted->name
                          : internal::unbound_name(access.type) + ", which is not bound here"));
}

std::shared_ptr<void> require_shared_object(const Value& value, Access access) {
  void* part = require_object(value, access);
  const auto* wrapper = ApiAccess::unwrap(value).as<HostObject>();
  if (wrapper->instance->lending != nullptr) {
    throw Error("TypeError", value.describe() + " is only lent, and cannot be shared");
  }
  return wrapper->share(part);
}

}  // namespace detail
}  // namespace hunch
