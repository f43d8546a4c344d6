// Binds classes. Each is a constructor and a prototype like any other, so that what the compiler
// does for a hierarchy of script classes, it does for these.
#include "api/host_class.h"

#include "api/bound_function.h"
#include "runtime/errors.h"

namespace hunch::internal {
namespace {

bool are_equal(const std::type_info* first, const std::type_info* second) {
  return first != nullptr && second != nullptr && *first == *second;
}

// Keys are compared first, since comparing names is slow.
template <typename Class>
Class* find_along(Class* first, Class* (*next)(Class*), const detail::TypeKey* type) {
  for (Class* step = first; step != nullptr; step = next(step)) {
    if (step->description.type == type) return step;
  }
  for (Class* step = first; step != nullptr; step = next(step)) {
    if (are_same(step->description.type, type)) return step;
  }
  return nullptr;
}

HostClass* class_of(const Callable* constructor) {
  return static_cast<HostClass*>(
      static_cast<const NativeFunction*>(constructor)->capture(0).as_cell());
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

// A function joins the host's functions of that name. Nothing else takes the place of those, or of
// its accessors.
void add_member(HostEntry& entry, Object* holder, std::string_view name,
                PropertyDescriptor descriptor) {
  std::optional earlier =
      entry.check(holder->get_own_property(entry.runtime, entry.make_key(name)));
  auto is_bound = [](std::optional<Value> part) { return part && can_be_overloaded(*part); };
  if (earlier && is_bound(earlier->value) && is_bound(descriptor.value)) {
    descriptor.value = entry.check(add_overload(entry.runtime, *earlier->value, *descriptor.value));
  } else if (earlier && (is_bound(earlier->value) || is_bound(earlier->getter))) {
    throw hunch::Error("TypeError",
                       "The class has a member named " + std::string(name) + " already");
  }
  define(entry, holder, name, descriptor);
}

HostClass* declare_class(HostEntry& entry, const std::string& name,
                         const detail::ClassBinding::Description& description) {
  Realm* realm = &entry.runtime.realm();
  if (HostClass::find(realm, description.type) != nullptr) {
    throw hunch::Error("TypeError", "The class of " + name + " is bound already");
  }
  HostClass* base = description.base ? HostClass::find(realm, description.base) : nullptr;
  if (description.base != nullptr && base == nullptr) {
    throw hunch::Error("TypeError", "The base class of " + name + " must be bound first");
  }
  auto* host_class = make<HostClass>(entry.runtime, name, description, base, realm);
  entry.runtime.service<ApiState>().objects.add(host_class);
  return host_class;
}

void publish_class(HostClass* host_class) {
  auto& state = ContextState::of(host_class->realm);
  host_class->bound_before.set(host_class, state.newest_class);
  state.newest_class.set(&state, host_class);
}

// A global is hidden as the standard's are. A module's exports must be enumerable.
Attributes attributes_in(const Object* holder, const Realm* realm) {
  return holder == realm->global() ? MethodAttributes : DefaultAttributes;
}

Result<Value> build_class(Runtime& runtime, const Call& call) {
  HostClass* host_class = class_of(call.callee);
  TRY(host_class->build(runtime));
  return host_class->constructor.get();
}

}  // namespace

bool are_same(const detail::TypeKey* first, const detail::TypeKey* second) {
  return first == second || are_equal(first->pointer_type, second->pointer_type);
}

HostClass* HostClass::of(const hunch::Value& constructor) {
  return class_of(ApiAccess::unwrap(constructor).as<Callable>());
}

HostClass* HostClass::find(const Realm* realm, const detail::TypeKey* type) {
  return find_along<HostClass>(
      ContextState::of(realm).newest_class,
      [](HostClass* step) { return step->bound_before.get(); }, type);
}

HostClass* HostClass::find_exact(const Realm* realm, detail::ObjectReference& reference) {
  HostClass* known = find(realm, reference.type);
  if (known == nullptr) return nullptr;
  if (reference.dynamic_type == nullptr) return known->find_wrapped_subclass(reference);
  if (reference.dynamic_type == known->description.dynamic_type) return known;
  for (HostClass* step = ContextState::of(realm).newest_class; step != nullptr;
       step = step->bound_before) {
    if (are_equal(step->description.dynamic_type, reference.dynamic_type) &&
        step->cast(reference.whole, reference.type) == reference.object.get()) {
      reference.object = {std::move(reference.object), reference.whole};
      return step;
    }
  }
  return known->find_wrapped_subclass(reference);
}

HostObject* HostClass::find_wrapper(void* object) const {
  for (const HostClass* step = this;; step = step->base) {
    if (auto known = step->wrappers.find(object); known != step->wrappers.end()) {
      if (!known->second->instance->is_gone()) return known->second;
    }
    if (step->base == nullptr) return nullptr;
    object = step->description.to_base(object);
  }
}

HostClass* HostClass::find_wrapped_subclass(detail::ObjectReference& reference) {
  const auto& candidates = root()->subclass_wrappers;
  if (candidates.empty()) return this;
  void* object = reference.object.get();
  HostClass* best = this;
  for (auto [row, end] = candidates.equal_range(root_part(object)); row != end; ++row) {
    const HostObject* wrapper = row->second;
    if (wrapper->host_class == best || wrapper->instance->is_gone()) continue;
    void* whole = wrapper->instance->object.get();
    if (wrapper->host_class->cast(whole, best->description.type) != reference.object.get())
      continue;
    best = wrapper->host_class;
    reference.object = {std::move(reference.object), whole};
  }
  return best;
}

const HostClass* HostClass::ancestor(const detail::TypeKey* type) const {
  return find_along<const HostClass>(
      this, [](const HostClass* step) -> const HostClass* { return step->base; }, type);
}

void* HostClass::cast(void* object, const detail::TypeKey* type) const {
  const HostClass* wanted = ancestor(type);
  if (wanted == nullptr) return nullptr;
  for (const HostClass* step = this; step != wanted; step = step->base) {
    object = step->description.to_base(object);
  }
  return object;
}

void HostClass::create_objects(Runtime& runtime) {
  Object* made = Object::create(
      runtime, base != nullptr ? base->prototype : realm->intrinsic(Intrinsic::ObjectPrototype));
  NativeFunction* function = create_constructor(runtime, this);
  function->define_directly(runtime.names.prototype, made, NoAttributes);
  made->define_directly(runtime.names.constructor, function, MethodAttributes);
  prototype.set(this, made);
  constructor.set(this, function);
}

Result<void> HostClass::build(Runtime& runtime) {
  if (constructor != nullptr && plan == nullptr) return {};
  if (realm->is_closed()) return throw_type_error(runtime, "The context of {} is closed", *name);
  if (base != nullptr) TRY(base->build(runtime));
  // A member of the base may have needed it.
  if (constructor == nullptr) create_objects(runtime);
  if (plan == nullptr) return {};
  // The object that needs the class may be part of a read-only copy. The class's members are not.
  OutsideCopy outside(runtime.service<ApiState>());
  std::shared_ptr<const detail::ClassPlan> unfinished = std::exchange(plan, nullptr);
  next_member_ = 0;
  Result<void> result = call_out(runtime, [&]() -> Result<void> {
    Callable* function = constructor.get();
    unfinished->add_members(BindingAccess::class_binding(ApiAccess::wrap(realm, function)));
    unfinished->may_wait.store(!has_own_hook, std::memory_order_relaxed);
    unfinished = nullptr;
    return {};
  });
  plan = std::move(unfinished);
  return result;
}

void HostClass::release_hooks() {
  ApiState::discard(this, std::exchange(plan, nullptr));
  for (auto& hook : std::exchange(trace_hooks, {})) ApiState::discard(this, std::move(hook));
}

void HostClass::trace(Tracer& tracer) {
  tracer.visit(base);
  tracer.visit(realm);
  tracer.visit(bound_before);
  tracer.visit(constructor);
  tracer.visit(prototype);
  tracer.visit(plain_shape);
  tracer.visit(factory);
}

}  // namespace hunch::internal

namespace hunch::detail {

using internal::ApiAccess;
using internal::HostClass;
using internal::HostEntry;
using internal::PropertyDescriptor;

ClassBinding::ClassBinding(const Value& holder, Text text, const Description& description) {
  if (!holder.is_object()) refuse(holder, "an object");
  HostEntry entry(ApiAccess::realm_of(holder));
  HostClass* host_class = internal::declare_class(entry, std::string(text), description);
  entry.check(host_class->build(entry.runtime));
  internal::Object* object = entry.unwrap(holder).as_object();
  internal::define(entry, object, text,
                   PropertyDescriptor::data(host_class->constructor.get(),
                                            internal::attributes_in(object, host_class->realm)));
  internal::publish_class(host_class);
  function_ = entry.wrap(host_class->constructor.get());
}

void ClassBinding::define(const Value& holder, const std::shared_ptr<const ClassPlan>& plan) {
  if (!holder.is_object()) refuse(holder, "an object");
  HostEntry entry(ApiAccess::realm_of(holder));
  internal::Runtime& runtime = entry.runtime;
  HostClass* host_class = internal::declare_class(entry, plan->name, plan->description);
  host_class->plan = plan;
  internal::Object* object = entry.unwrap(holder).as_object();
  entry.check(define_lazily(
      runtime, object, entry.make_string(plan->name),
      internal::NativeFunction::create(runtime, internal::build_class, "", 0, {host_class}),
      without(internal::attributes_in(object, host_class->realm), internal::Writable)));
  internal::publish_class(host_class);
  // The first use finds the host's mistakes. A hook is needed for objects that scripts never meet.
  if (!plan->may_wait.load(std::memory_order_relaxed)) entry.check(host_class->build(runtime));
}

void ClassBinding::add_constructor(std::unique_ptr<Binding> binding) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    internal::Value factory =
        create_typed_function(entry.runtime, *host_class->name, std::move(binding));
    if (host_class->factory != nullptr) {
      factory = entry.check(add_overload(entry.runtime, host_class->factory.get(), factory));
    }
    host_class->factory.set(host_class, factory.as<internal::Callable>());
  });
}

void ClassBinding::add_method(Text name, std::unique_ptr<Binding> binding) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    internal::Callable* method = create_typed_function(entry.runtime, name, std::move(binding));
    internal::add_member(entry, host_class->prototype, name,
                         PropertyDescriptor::data(method, internal::MethodAttributes));
  });
}

void ClassBinding::add_property(Text name, std::unique_ptr<Binding> getter,
                                std::unique_ptr<Binding> setter) const {
  using Role = internal::NativeFunction::Role;
  HostEntry entry(ApiAccess::realm_of(function_));
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    internal::Value get =
        create_typed_function(entry.runtime, name, std::move(getter), Role::Getter);
    internal::Value set;
    if (setter) set = create_typed_function(entry.runtime, name, std::move(setter), Role::Setter);
    internal::add_member(entry, host_class->prototype, name,
                         PropertyDescriptor::accessor(get, set, internal::Configurable));
  });
}

void ClassBinding::add_static(Text name, const Value& member) const {
  HostEntry entry(ApiAccess::realm_of(function_));
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    internal::add_member(entry, entry.unwrap(function_).as_object(), name,
                         PropertyDescriptor::data(entry.unwrap(member)));
  });
}

void ClassBinding::add_tracer(std::function<void(const void*, Tracer&)> hook) const {
  add_member_tracer(std::move(hook));
  HostClass::of(function_)->has_own_hook = true;
}

void ClassBinding::add_member_tracer(std::function<void(const void*, Tracer&)> hook) const {
  HostClass* host_class = HostClass::of(function_);
  host_class->add_once([&] {
    host_class->trace_hooks.push_back(std::make_shared<HostClass::TraceHook>(std::move(hook)));
  });
}

bool is_bound(const Context& context, const TypeKey* type) {
  return HostClass::find(ApiAccess::realm_of(context), type) != nullptr;
}

}  // namespace hunch::detail
