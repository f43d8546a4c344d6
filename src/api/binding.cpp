// Typed functions: the half of a call that does not depend on their types.
#include <fmt/core.h>

#include "api/bound_function.h"
#include "api/conversions.h"
#include "api/short_text.h"

namespace hunch::internal {

using detail::Binding;
using detail::Bits;

namespace {

static_assert(bits_of(Value()) == Bits::Undefined && bits_of(Value::null()) == Bits::Null);
static_assert(bits_of(Value::boolean(false)) == detail::box(false));
static_assert(bits_of(Value::boolean(true)) == detail::box(true));
static_assert(bits_of(Value::int32(-7)) == detail::box(-7.0));
static_assert(bits_of(Value::number(-0.0)) == detail::box(-0.0));
static_assert(Value::not_cell_mask == (detail::number_tag | 2));
static_assert(detail::LastCast::kind_offset == Cell::kind_offset);
static_assert(detail::LastCast::offset == offsetof(HostObject, last_cast));

Result<Value> call_binding(Runtime& runtime, const Call& call) {
  const auto* owner = static_cast<BindingOwner*>(capture(call, 0).as_cell());
  Bits result = owner->object->call({bits_of(call.this_value), call.arguments, call.count, &call});
  keep_alive(owner);
  if (result == Bits::Thrown) return Exception{};
  return value_of(result);
}

}  // namespace

TypedFunction::Direct BindingAccess::attach(Binding& binding, Runtime& runtime,
                                            std::string_view name) {
  binding.name_ = name;
  binding.engine_ = &runtime;
  binding.serial_number_ = runtime.service<ApiState>().binding_count++;
  binding.has_work_on_return_ = &runtime.service<ApiState>().has_work_on_return;
  binding.is_cancellation_held_ = &runtime.cancellation.is_engaged();
  binding.has_discarded_ = &runtime.service<ApiState>().has_discarded();
  binding.method_call_ = &runtime.service<ApiState>().method_call;
  binding.bound_object_kind_ = static_cast<uint8_t>(CellKind::HostObject);
  const Binding::Signature& signature = binding.signature_;
  bool is_short = signature.parameters.size() <= TypedFunction::max_parameters;
  return {.function = is_short ? signature.direct_entry : nullptr,
          .state = &binding,
          .parameters = signature.parameters,
          .result = static_cast<TypedFunction::Kind>(signature.result),
          .takes_this = signature.takes_this};
}

Callable* create_typed_function(Runtime& runtime, std::string_view name,
                                std::unique_ptr<Binding> binding, NativeFunction::Role role,
                                std::optional<uint16_t> length) {
  TypedFunction::Direct direct = BindingAccess::attach(*binding, runtime, name);
  const Binding::Signature& signature = BindingAccess::signature_of(*binding);
  if (!length) {
    length = direct.parameters.size() - size_t{signature.takes_this} - size_t{signature.takes_call};
  }
  runtime.service<ApiState>().release_discarded();
  auto* owner = make<BindingOwner>(runtime, std::move(binding), call_binding, direct);
  owner->object->adopt_captures(owner);
  ContextState& context = ContextState::of(&runtime.realm());
  context.bindings.set(&context, WeakList::append(runtime, context.bindings, owner));
  const char* lasting_name = BindingAccess::name_of(*owner->object).c_str();
  return NativeFunction::create(runtime, &runtime.realm(), TypedFunction::enter,
                                {.name = lasting_name, .length = *length, .role = role}, {owner});
}

Binding* binding_of(Value function) {
  auto* native = function.as_if<NativeFunction>();
  TypedFunction* typed = native != nullptr ? TypedFunction::of(native) : nullptr;
  if (typed == nullptr || typed->general_entry != call_binding) return nullptr;
  return static_cast<BindingOwner*>(typed)->object.get();
}

// A young collection does not see every value, so one may still name a function that has died, and
// whose place another cell has taken. If that is a function too, `Reprieve` finds the mistake.
const BindingOwner* unreached_capturer_of(const Tracer& tracer, const hunch::Value& value) {
  const Cell* cell = ApiAccess::capturer_of(value);
  return is_unreached<BindingOwner>(tracer, cell) ? static_cast<const BindingOwner*>(cell)
                                                  : nullptr;
}

}  // namespace hunch::internal

namespace hunch::detail {

using internal::ApiAccess;
using internal::BindingAccess;
using internal::bits_of;
using internal::HostObject;
using internal::value_of;

namespace {

// What the action throws is left for the script.
template <typename Action>
bool succeeds(const Binding& binding, Place place, Action action) {
  try {
    action();
    return true;
  } catch (...) {
    binding.give_caught_exception(place);
    return false;
  }
}

Bits give_result(internal::Result<internal::Value> result) {
  return result.threw() ? Bits::Thrown : bits_of(result.value());
}

}  // namespace

Value make_bound_function(const Context& context, Text name, std::unique_ptr<Binding> binding) {
  internal::HostEntry entry(ApiAccess::realm_of(context));
  return entry.wrap(create_typed_function(entry.runtime, name, std::move(binding)));
}

void refuse_empty_function() { throw Error("TypeError", "The function or member is null"); }

Binding::~Binding() = default;

Context Binding::context() const noexcept {
  return ApiAccess::context_of(&BindingAccess::engine_of(*this).realm());
}

Value Binding::wrap(Bits bits) const noexcept {
  return ApiAccess::wrap(&BindingAccess::engine_of(*this).realm(), value_of(bits));
}

void Binding::reject(Place place, Bits bits, Value::Type wanted) const noexcept {
  succeeds(*this, place, [&] { require_type(wrap(bits), wanted); });
}

bool Binding::load_integer(Place place, Bits bits, IntegerLimits limits,
                           uint64_t& result) const noexcept {
  return succeeds(*this, place, [&] { result = require_integer(wrap(bits), limits); });
}

bool Binding::load_string(Place place, Bits bits, std::string& result) const noexcept {
  return succeeds(*this, place, [&] {
    internal::String* text = as_short_flat_string(value_of(bits));
    result = text != nullptr ? copy_text(text) : wrap(bits).as<std::string>();
  });
}

void* Binding::cast_object(Place place, Bits bits, Access access) const noexcept {
  void* object = HostObject::unwrap(value_of(bits), access);
  if (object == nullptr) {
    succeeds(*this, place, [&] { require_object(wrap(bits), access); });
  } else {
    value_of(bits).as<HostObject>()->remember_cast(access.type, object);
  }
  return object;
}

std::shared_ptr<void> Binding::share_object(Place place, Bits bits, Access access) const noexcept {
  std::shared_ptr<void> object;
  succeeds(*this, place, [&] { object = require_shared_object(wrap(bits), access); });
  return object;
}

int Binding::fit_of_string(const Binding&, Bits bits) noexcept {
  return value_of(bits).is_string() ? plain_fit : 0;
}

int Binding::fit_of_integer(Bits bits, IntegerLimits limits) noexcept {
  return integer_within(value_of(bits), limits) ? narrow_fit : 0;
}

// A class fits better than its base.
int Binding::fit_of_object(Bits bits, Access access) noexcept {
  if (HostObject::unwrap(value_of(bits), access) == nullptr) return 0;
  int fit = plain_fit;
  for (const internal::HostClass* step =
           value_of(bits).as<HostObject>()->host_class->ancestor(access.type);
       step->base != nullptr; step = step->base) {
    fit++;
  }
  return fit;
}

Bits Binding::give(const Value& value) const noexcept {
  Bits bits = Bits::Thrown;
  succeeds(*this, no_place,
           [&] { bits = bits_of(ApiAccess::unwrap(BindingAccess::engine_of(*this), value)); });
  return bits;
}

Bits Binding::give_string(std::string_view text) const noexcept {
  if (text.size() <= internal::longest_unchecked_string && internal::is_ascii(text)) {
    return give_result(internal::String::try_create(BindingAccess::engine_of(*this), text));
  }
  Bits bits = Bits::Thrown;
  succeeds(*this, no_place, [&] {
    bits = bits_of(internal::HostEntry(&BindingAccess::engine_of(*this).realm()).make_string(text));
  });
  return bits;
}

Bits Binding::give_object(ObjectReference object) const noexcept {
  return give_result(HostObject::wrap(BindingAccess::engine_of(*this), std::move(object), {}));
}

Bits Binding::give_new_object(ObjectReference&& object, Bits new_target) const noexcept {
  internal::Runtime& runtime = BindingAccess::engine_of(*this);
  // A binding gives objects of one type, and the class lives as long as the realm of both.
  if (given_class_ == nullptr)
    given_class_ = internal::HostClass::find(&runtime.realm(), object.type);
  auto* host_class = static_cast<internal::HostClass*>(given_class_);
  bool is_plain = host_class != nullptr && host_class->plain_shape != nullptr &&
                  (new_target == Bits::Undefined ||
                   value_of(new_target) == internal::Value(host_class->constructor.get()));
  if (is_plain) return bits_of(HostObject::wrap_new(runtime, host_class, std::move(object)));
  return give_result(
      HostObject::wrap(runtime, std::move(object), {.new_target = value_of(new_target)}));
}

Bits Binding::give_constructed(ObjectReference object, Bits new_target,
                               Overridable* overridable) const noexcept {
  Bits bits = give_result(HostObject::wrap(BindingAccess::engine_of(*this), std::move(object),
                                           {.new_target = value_of(new_target)}));
  if (overridable != nullptr && bits != Bits::Thrown) {
    Value& self = ApiAccess::self_of(*overridable);
    self = wrap(bits);
    value_of(bits).as<HostObject>()->instance->self = &self;
  }
  return bits;
}

Bits Binding::give_member(ObjectReference member, Bits whole) const noexcept {
  return give_result(value_of(whole).as<HostObject>()->wrap_member(BindingAccess::engine_of(*this),
                                                                   std::move(member)));
}

Bits Binding::give_error(const Error& error) const noexcept {
  internal::Runtime& runtime = BindingAccess::engine_of(*this);
  static_cast<void>(runtime.throw_value(value_of_error(runtime, error)));
  return Bits::Thrown;
}

Bits Binding::give_caught_exception(Place place) const noexcept {
  std::string where;
  if (place != no_place) {
    where =
        fmt::format(" ({} of {})", place == this_place ? "this" : fmt::format("argument {}", place),
                    name_.empty() ? "a host function" : name_);
  }
  static_cast<void>(throw_into_script(BindingAccess::engine_of(*this), where));
  return Bits::Thrown;
}

void Binding::prepare() const noexcept {
  internal::Runtime& runtime = BindingAccess::engine_of(*this);
  runtime.cancellation.engage();
  runtime.service<internal::ApiState>().release_discarded();
}

Bits Binding::give_closed_error() const noexcept {
  return give_error({"TypeError", "The context of this host function is closed"});
}

Bits Binding::finish_slowly(Bits result) const noexcept {
  internal::Runtime& runtime = BindingAccess::engine_of(*this);
  runtime.service<internal::ApiState>().spanned_buffers = {};
  bool is_stopped = runtime.termination() != internal::Termination::None;
  *has_work_on_return_ = is_stopped;
  return is_stopped ? Bits::Thrown : result;
}

}  // namespace hunch::detail
