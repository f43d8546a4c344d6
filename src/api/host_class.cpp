// Binds classes. Each is a constructor and a prototype like any other, so that what the compiler
// does for a hierarchy of script classes, it does for these.
#include "api/host_class.h"

#include "api/api_state.h"
#include "runtime/errors.h"

namespace hunch::internal {
namespace {

constexpr uint32_t inline_slots = 3;  // for the fields of a script's subclass
// An entry in the table, and the counts of a shared pointer.
constexpr size_t bookkeeping_bytes = 96;

template <typename Predicate>
HostClass* find_class(Runtime& runtime, Predicate matches) {
  HostClass* candidate = ContextState::of(&runtime.realm()).newest_class;
  while (candidate != nullptr && !matches(candidate->description)) {
    candidate = candidate->bound_before;
  }
  return candidate;
}

// Null unless it is bound, as a subclass of `known`.
HostClass* find_subclass(Runtime& runtime, const HostClass* known,
                         const detail::ObjectReference& reference) {
  if (reference.dynamic_type == nullptr) return nullptr;
  HostClass* found = find_class(runtime, [&](const auto& description) {
    return description.dynamic_type && *description.dynamic_type == *reference.dynamic_type;
  });
  bool descends = found != nullptr &&
                  found->cast(reference.whole, known->description.type) == reference.object.get();
  return descends ? found : nullptr;
}

HostClass* class_of(const Callable* constructor) {
  return static_cast<HostClass*>(
      static_cast<const NativeFunction*>(constructor)->capture(0).as_cell());
}

HostClass* class_of(const hunch::Value& constructor) {
  return class_of(ApiAccess::unwrap(constructor).as<Callable>());
}

Result<Value> construct_host_object(Runtime& runtime, const Call& call) {
  const HostClass* host_class = class_of(call.callee);
  if (!call.is_construct()) {
    return throw_type_error(runtime, "Class constructor {} cannot be invoked without 'new'",
                            *host_class->name);
  }
  if (host_class->factory == nullptr) {
    return throw_type_error(runtime, "Only the host can make a {}", *host_class->name);
  }
  Value made =
      TRY(call_function(runtime, host_class->factory.get(), call.new_target, call.from(0)));
  if (made.is_object()) return made;
  return throw_type_error(runtime, "The host made no {}", *host_class->name);
}

NativeFunction* create_constructor(Runtime& runtime, HostClass* host_class) {
  Object* parent = intrinsic(runtime, Intrinsic::FunctionPrototype);
  if (host_class->base != nullptr) parent = host_class->base->constructor;
  Shape* shape = Shape::lazy_root(runtime, parent, CellKind::NativeFunction,
                                  sizeof(NativeFunction) + sizeof(Value));
  auto* function = make_object<NativeFunction>(runtime, shape, construct_host_object,
                                               &runtime.realm(), Object::IsConstructor,
                                               NativeFunction::Identity{host_class->name->c_str()});
  function->set_capture(0, host_class);
  function->install_lazy_properties();
  return function;
}

void define(HostEntry& entry, Object* holder, std::string_view name,
            const PropertyDescriptor& descriptor) {
  entry.check(holder->define_own_property(entry.runtime, entry.make_key(name), descriptor,
                                          OnRefusal::Throw));
}

}  // namespace

HostClass::~HostClass() { ApiState::discard(this, std::move(trace_hook)); }

HostClass* HostClass::find(Runtime& runtime, const void* type) {
  return find_class(runtime, [&](const auto& description) { return description.type == type; });
}

void HostClass::trace(Tracer& tracer) {
  tracer.visit(base);
  tracer.visit(bound_before);
  tracer.visit(constructor);
  tracer.visit(prototype);
  tracer.visit(factory);
}

HostInstance::HostInstance(HostClass* own_class, std::shared_ptr<void> own_object)
    : ManagedCell(CellKind::Internal),
      host_class(own_class),
      object(std::move(own_object)),
      charged_bytes_(own_class->description.size + bookkeeping_bytes) {
  Heap::of(this).add_external(charged_bytes_);
}

HostInstance::~HostInstance() {
  Heap::of(this).remove_external(charged_bytes_);
  if (object.use_count() == 1) {
    Runtime::of(this).service<ApiState>().charges.waive_within(Heap::of(this), object.get(),
                                                               charged_bytes_ - bookkeeping_bytes);
  }
  Runtime::of(this).service<ApiState>().instances.erase({host_class, object.get()});
  ApiState::discard(this, std::move(object));
}

Result<Value> HostObject::wrap(Runtime& runtime, detail::ObjectReference reference,
                               Value new_target) {
  if (reference.object == nullptr) return Value::null();
  HostClass* host_class = HostClass::find(runtime, reference.type);
  if (host_class == nullptr) {
    return throw_type_error(runtime, "The class of a C++ object is not bound in this context");
  }
  if (HostClass* subclass = find_subclass(runtime, host_class, reference)) {
    host_class = subclass;
    reference.object = {reference.object, reference.whole};
  }

  // These two may run script, which may wrap the same object.
  Object* prototype = host_class->prototype;
  if (new_target.is_object() &&
      new_target != Value(HostClass::find(runtime, reference.type)->constructor.get())) {
    Value chosen = TRY(new_target.as_object()->get(runtime, runtime.names.prototype));
    if (chosen.is_object()) prototype = chosen.as_object();
  }
  auto& state = runtime.service<ApiState>();
  state.release_discarded();

  InstanceTable::key_type key = {host_class, reference.object.get()};
  if (auto known = state.instances.find(key); known != state.instances.end()) {
    // One that was only lent may be gone, and its address used again.
    HostInstance* instance = known->second;
    if (instance->object.use_count() == 0) {
      instance->object = std::move(reference.object);
      as<HostObject>(instance->wrapper.get())->last_cast = {};
    }
    return instance->wrapper.get();
  }
  Shape* shape = Shape::root(runtime, prototype, kinds.first, sizeof(HostObject), inline_slots);
  auto* instance = make<HostInstance>(runtime, host_class, std::move(reference.object));
  instance->wrapper.set(instance, make_object<HostObject>(runtime, shape, instance));
  state.instances.emplace(key, instance);
  return instance->wrapper.get();
}

}  // namespace hunch::internal

namespace hunch::detail {

using internal::ApiAccess;
using internal::HostClass;
using internal::HostEntry;
using internal::PropertyDescriptor;

ClassBinding::ClassBinding(const Context& context, std::string_view name,
                           const Description& description) {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::Runtime& runtime = entry.runtime;
  if (HostClass::find(runtime, description.type) != nullptr) {
    throw Error("TypeError", "The class of " + std::string(name) + " is bound already");
  }
  HostClass* base = HostClass::find(runtime, description.base);
  if (description.base != nullptr && base == nullptr) {
    throw Error("TypeError", "The base class of " + std::string(name) + " must be bound first");
  }

  auto* host_class = internal::make<HostClass>(runtime, name, description, base);
  internal::Object* prototype = internal::Object::create(
      runtime, base ? base->prototype : intrinsic(runtime, internal::Intrinsic::ObjectPrototype));
  internal::NativeFunction* constructor = internal::create_constructor(runtime, host_class);
  constructor->define_directly(runtime.names.prototype, prototype, internal::NoAttributes);
  prototype->define_directly(runtime.names.constructor, constructor, internal::MethodAttributes);
  host_class->prototype.set(host_class, prototype);
  host_class->constructor.set(host_class, constructor);

  internal::Realm& realm = runtime.realm();
  auto& state = internal::ContextState::of(&realm);
  host_class->bound_before.set(host_class, state.newest_class);
  state.newest_class.set(&state, host_class);
  internal::define(entry, realm.global(), name,
                   PropertyDescriptor::data(constructor, internal::MethodAttributes));
  function_ = entry.wrap(constructor);
}

void ClassBinding::set_constructor(std::unique_ptr<Binding> binding) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  HostClass* host_class = internal::class_of(function_);
  host_class->factory.set(
      host_class, create_typed_function(entry.runtime, *host_class->name, std::move(binding)));
}

void ClassBinding::add_method(std::string_view name, std::unique_ptr<Binding> binding) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  internal::Callable* method = create_typed_function(entry.runtime, name, std::move(binding));
  internal::define(entry, internal::class_of(function_)->prototype, name,
                   PropertyDescriptor::data(method, internal::MethodAttributes));
}

void ClassBinding::add_property(std::string_view name, std::unique_ptr<Binding> getter,
                                std::unique_ptr<Binding> setter) const {
  using Role = internal::NativeFunction::Role;
  HostEntry entry(ApiAccess::realm_of(function_));
  internal::Value get = create_typed_function(entry.runtime, name, std::move(getter), Role::Getter);
  internal::Value set;
  if (setter) set = create_typed_function(entry.runtime, name, std::move(setter), Role::Setter);
  internal::define(entry, internal::class_of(function_)->prototype, name,
                   PropertyDescriptor::accessor(get, set, internal::Configurable));
}

void ClassBinding::set_tracer(std::function<void(const void*, Tracer&)> hook) const {
  internal::class_of(function_)->trace_hook = std::make_shared<decltype(hook)>(std::move(hook));
}

Value make_bound_object(const Context& context, ObjectReference object) {
  HostEntry entry(ApiAccess::realm_of(context));
  return entry.wrap(internal::HostObject::wrap(entry.runtime, std::move(object), {}));
}

std::shared_ptr<void> require_bound_object(const Value& value, const void* type) {
  internal::Value held = ApiAccess::unwrap(value);
  if (void* object = internal::HostObject::unwrap(held, type)) {
    return {held.as<internal::HostObject>()->instance->object, object};
  }
  const HostClass* wanted = nullptr;
  if (internal::Realm* realm = ApiAccess::realm_if_any(value)) {
    wanted = HostClass::find(HostEntry(realm).runtime, type);
  }
  throw Error("TypeError", value.describe() + " is not an instance of " +
                               (wanted ? *wanted->name : "a C++ class that is not bound here"));
}

}  // namespace hunch::detail
