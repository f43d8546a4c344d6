// The host's functions, as script functions.
#pragma once

#include "api/api_state.h"
#include "runtime/functions/typed_function.h"

namespace hunch::internal {

using BindingOwner = HostOwner<detail::Binding, TypedFunction>;

// The friend of `detail::Binding`.
struct BindingAccess {
  static Runtime& engine_of(const detail::Binding& binding) {
    return *static_cast<Runtime*>(binding.engine_);
  }
  static const detail::Binding::Signature& signature_of(const detail::Binding& binding) {
    return binding.signature_;
  }
  static const std::string& name_of(const detail::Binding& binding) { return binding.name_; }
  static uint32_t serial_number_of(const detail::Binding& binding) {
    return binding.serial_number_;
  }
  static void close(detail::Binding& binding) { binding.is_closed_ = true; }
  static detail::ClassBinding class_binding(const hunch::Value& constructor) {
    return detail::ClassBinding(constructor);
  }
  static TypedFunction::Direct attach(detail::Binding& binding, Runtime& runtime,
                                      std::string_view name);
};

constexpr detail::Bits bits_of(Value value) { return detail::Bits{value.bits()}; }
constexpr Value value_of(detail::Bits bits) {
  return Value::from_bits(static_cast<uint64_t>(bits));
}

// In the current realm. Without a length, it has that of its signature.
Callable* create_typed_function(Runtime& runtime, std::string_view name,
                                std::unique_ptr<detail::Binding> binding,
                                NativeFunction::Role role = NativeFunction::Role::Closure,
                                std::optional<uint16_t> length = {});
// Null for any other value.
detail::Binding* binding_of(Value function);
// In a full collection: the host function that captured the value, unless that has been reached.
const BindingOwner* unreached_capturer_of(const Tracer& tracer, const hunch::Value& value);

// Defines a property whose value is what the function returns when it is first read.
Result<bool> define_lazily(Runtime& runtime, Object* holder, String* name, Value compute,
                           Attributes attributes);

// Whether it is a function of the host's, or several as one.
bool can_be_overloaded(Value function);
// One function for both. A TypeError if no call could tell the second from one before it.
Result<Value> add_overload(Runtime& runtime, Value first, Value second);

}  // namespace hunch::internal
