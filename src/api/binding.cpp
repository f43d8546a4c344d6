// Typed functions: the half of a call that does not depend on their types.
#include "api/api_state.h"
#include "runtime/functions/typed_function.h"

namespace hunch::internal {

using detail::Binding;
using detail::Bits;

namespace {

constexpr Bits bits_of(Value value) { return Bits{value.bits()}; }
constexpr Value value_of(Bits bits) { return Value::from_bits(static_cast<uint64_t>(bits)); }

static_assert(bits_of(Value()) == Bits::Undefined && bits_of(Value::null()) == Bits::Null);
static_assert(bits_of(Value::boolean(false)) == detail::box(false));
static_assert(bits_of(Value::boolean(true)) == detail::box(true));
static_assert(bits_of(Value::int32(-7)) == detail::box(-7.0));
static_assert(bits_of(Value::number(-0.0)) == detail::box(-0.0));
static_assert(Value::not_cell_mask == (detail::number_tag | 2));
static_assert(detail::LastCast::kind_offset == Cell::kind_offset);
static_assert(detail::LastCast::offset == offsetof(HostObject, last_cast));

struct NamedBinding {
  std::string name;
  std::unique_ptr<Binding> binding;
};
using BindingOwner = HostOwner<NamedBinding, TypedFunction>;

Result<Value> call_binding(Runtime& runtime, const Call& call) {
  const auto* owner = static_cast<BindingOwner*>(capture(call, 0).as_cell());
  Bits result = owner->object->binding->call(bits_of(call.this_value), call.arguments, call.count);
  keep_alive(owner);
  if (result == Bits::Thrown) return Exception{};
  return value_of(result);
}

}  // namespace

struct BindingAccess {
  static Runtime& engine_of(const Binding& binding) {
    return *static_cast<Runtime*>(binding.engine_);
  }

  static TypedFunction::Direct attach(Binding& binding, Runtime& runtime) {
    binding.engine_ = &runtime;
    binding.may_be_stopped_ = &runtime.service<ApiState>().may_be_stopped;
    binding.is_cancellation_held_ = &runtime.cancellation.is_engaged();
    binding.bound_object_kind_ = static_cast<uint8_t>(CellKind::HostObject);
    const Binding::Signature& signature = binding.signature_;
    bool is_short = signature.parameters.size() <= TypedFunction::max_parameters;
    return {.function = is_short ? signature.direct_entry : nullptr,
            .state = &binding,
            .parameters = signature.parameters,
            .result = static_cast<TypedFunction::Kind>(signature.result),
            .takes_this = signature.takes_this};
  }
};

Callable* create_typed_function(Runtime& runtime, std::string_view name,
                                std::unique_ptr<Binding> binding, NativeFunction::Role role) {
  TypedFunction::Direct direct = BindingAccess::attach(*binding, runtime);
  auto named = std::make_shared<NamedBinding>();
  *named = {std::string(name), std::move(binding)};
  runtime.service<ApiState>().release_discarded();
  auto length = static_cast<uint16_t>(direct.parameters.size() - (direct.takes_this ? 1 : 0));
  auto* owner = make<BindingOwner>(runtime, named, call_binding, direct);
  return NativeFunction::create(runtime, &runtime.realm(), TypedFunction::enter,
                                {.name = named->name.c_str(), .length = length, .role = role},
                                {owner});
}

}  // namespace hunch::internal

namespace hunch::detail {

using internal::ApiAccess;
using internal::BindingAccess;
using internal::bits_of;
using internal::value_of;

namespace {

// What the action throws is left for the script.
template <typename Action>
bool succeeds(const Binding& binding, Action action) {
  try {
    action();
    return true;
  } catch (...) {
    binding.give_caught_exception();
    return false;
  }
}

}  // namespace

Value make_bound_function(const Context& context, std::string_view name,
                          std::unique_ptr<Binding> binding) {
  internal::HostEntry entry(ApiAccess::realm_of(context));
  return entry.wrap(create_typed_function(entry.runtime, name, std::move(binding)));
}

Binding::~Binding() = default;

Context Binding::context() const noexcept {
  return ApiAccess::context_of(&BindingAccess::engine_of(*this).realm());
}

Value Binding::wrap(Bits bits) const noexcept {
  return ApiAccess::wrap(&BindingAccess::engine_of(*this).realm(), value_of(bits));
}

void Binding::reject(Bits bits, Value::Type wanted) const noexcept {
  succeeds(*this, [&] { require_type(wrap(bits), wanted); });
}

bool Binding::load_integer(Bits bits, int64_t lowest, int64_t highest,
                           int64_t& result) const noexcept {
  return succeeds(*this, [&] {
    result = static_cast<int64_t>(
        require_integer(wrap(bits), static_cast<double>(lowest), static_cast<double>(highest)));
  });
}

bool Binding::load_string(Bits bits, std::string& result) const noexcept {
  return succeeds(*this, [&] { result = wrap(bits).as<std::string>(); });
}

void* Binding::cast_object(Bits bits, const void* type) const noexcept {
  void* object = internal::HostObject::unwrap(value_of(bits), type);
  if (object == nullptr) return share_object(bits, type).get();  // for its error
  value_of(bits).as<internal::HostObject>()->last_cast = {type, object};
  return object;
}

std::shared_ptr<void> Binding::share_object(Bits bits, const void* type) const noexcept {
  std::shared_ptr<void> object;
  succeeds(*this, [&] { object = require_bound_object(wrap(bits), type); });
  return object;
}

Bits Binding::give(const Value& value) const noexcept {
  Bits bits = Bits::Thrown;
  succeeds(*this,
           [&] { bits = bits_of(ApiAccess::unwrap(BindingAccess::engine_of(*this), value)); });
  return bits;
}

Bits Binding::give_string(std::string_view text) const noexcept {
  Bits bits = Bits::Thrown;
  succeeds(*this, [&] {
    bits = bits_of(internal::HostEntry(&BindingAccess::engine_of(*this).realm()).make_string(text));
  });
  return bits;
}

Bits Binding::give_object(ObjectReference object, Bits new_target) const noexcept {
  internal::Result<internal::Value> result = internal::HostObject::wrap(
      BindingAccess::engine_of(*this), std::move(object), value_of(new_target));
  return result.threw() ? Bits::Thrown : bits_of(result.value());
}

Bits Binding::give_error(const Error& error) const noexcept {
  internal::Runtime& runtime = BindingAccess::engine_of(*this);
  static_cast<void>(runtime.throw_value(value_of_error(runtime, error)));
  return Bits::Thrown;
}

Bits Binding::give_caught_exception() const noexcept {
  static_cast<void>(throw_into_script(BindingAccess::engine_of(*this)));
  return Bits::Thrown;
}

void Binding::hold_cancellation() const noexcept {
  BindingAccess::engine_of(*this).cancellation.engage();
}

Bits Binding::check_stop(Bits result) const noexcept {
  *may_be_stopped_ = BindingAccess::engine_of(*this).termination() != internal::Termination::None;
  return *may_be_stopped_ ? Bits::Thrown : result;
}

}  // namespace hunch::detail
