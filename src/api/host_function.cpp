// Functions that the host writes. No C++ exception gets past their entry into the engine.
#include <cxxabi.h>

#include <memory>
#include <utility>

#include "api/bound_function.h"
#include "runtime/errors.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal {
namespace {

// The C++ exception for which a script's error stands.
class HeldException : public HostOwner<std::exception_ptr> {
 public:
  explicit HeldException(const std::exception_ptr& exception)
      : HostOwner(std::make_shared<std::exception_ptr>(exception), CellKind::Internal) {}

  void keep(const Cell* capturer) {
    capturers_.push_back(capturer);
    write_barrier(this);
  }
  void trace(Tracer& tracer) {
    for (const Cell* capturer : capturers_) tracer.visit(capturer);
  }

 private:
  std::vector<const Cell*> capturers_;  // of `NestedValues`
};

ErrorType error_type_named(std::string_view name) {
  constexpr std::pair<std::string_view, ErrorType> types[] = {
      {"EvalError", ErrorType::Eval},           {"RangeError", ErrorType::Range},
      {"ReferenceError", ErrorType::Reference}, {"SyntaxError", ErrorType::Syntax},
      {"TypeError", ErrorType::Type},           {"URIError", ErrorType::Uri}};
  for (auto [type_name, type] : types) {
    if (type_name == name) return type;
  }
  return ErrorType::Error;
}

// Null for none.
std::exception_ptr nested_in(const std::exception_ptr& exception) {
  try {
    std::rethrow_exception(exception);
  } catch (const std::nested_exception& outer) {
    return outer.nested_ptr();
  } catch (...) {
    return nullptr;
  }
}

// Those of this runtime.
std::vector<const hunch::Value*> values_nested_in(Runtime& runtime,
                                                  const std::exception_ptr& exception) {
  std::vector<const hunch::Value*> values;
  for (auto nested = nested_in(exception); nested != nullptr; nested = nested_in(nested)) {
    try {
      std::rethrow_exception(nested);
    } catch (const hunch::Error& error) {
      if (!error.has_value()) continue;
      const hunch::Value& thrown = ApiAccess::thrown_by(error);
      const Realm* realm = ApiAccess::realm_if_any(thrown);
      if (realm != nullptr && &Runtime::of(realm) == &runtime) values.push_back(&thrown);
    } catch (...) {
      continue;
    }
  }
  return values;
}

// It captures the values of nested errors. As roots, they would keep all that they reach for ever,
// even the holder itself.
Cell* hold(Runtime& runtime, const std::exception_ptr& exception) {
  std::vector<const hunch::Value*> values = values_nested_in(runtime, exception);
  auto* holder = make<HeldException>(runtime, exception);
  const Cell* fresh = values.empty() ? nullptr : make<NestedValues>(runtime);
  GuardedRings& rings = *runtime.service<ApiState>().thrown_values;
  std::lock_guard lock(rings.mutex);
  for (const hunch::Value* value : values) {
    if (ApiAccess::realm_if_any(*value) == nullptr) continue;  // making those has collected it
    if (!is_managed<NestedValues>(ApiAccess::capturer_of(*value))) {
      ApiAccess::set_capturer(*value, fresh);
      rings.young.add(*value);  // so that it learns of the capturer's death in a young collection
    }
    holder->keep(ApiAccess::capturer_of(*value));
  }
  return holder;
}

// For the exception that is being handled.
Exception throw_host_exception(Runtime& runtime, ErrorType type, std::string_view message) {
  Object* error = ErrorObject::create(runtime, type, message);
  PropertyKey key = runtime.service<ApiState>().host_exception_key();
  error->define_directly(key, hold(runtime, std::current_exception()), Writable);
  return runtime.throw_value(error);
}

// The getter and the setter of a lazy property capture its holder and its key. Both make it an
// ordinary property, unless the holder has been frozen.
Result<Value> settle_lazy_property(Runtime& runtime, const Call& call, Value value) {
  PropertyKey key = PropertyKey::from_string(capture(call, 1).as_string());
  TRY(capture(call, 0).as_object()->define_own_property(
      runtime, key, {.value = value, .writable = true, .configurable = true},
      OnRefusal::ReturnFalse));
  return value;
}

Result<Value> get_lazy_property(Runtime& runtime, const Call& call) {
  constexpr uint32_t compute = 2;
  constexpr uint32_t computed = 3;
  if (capture(call, computed).is_hole()) {
    Value value = TRY(call_function(runtime, capture(call, compute), Value()));
    as<NativeFunction>(call.callee)->set_capture(computed, value);
  }
  return settle_lazy_property(runtime, call, capture(call, computed));
}

Result<Value> set_lazy_property(Runtime& runtime, const Call& call) {
  if (call.this_value == capture(call, 0) || !call.this_value.is_object()) {
    return settle_lazy_property(runtime, call, call[0]);
  }
  PropertyKey key = PropertyKey::from_string(capture(call, 1).as_string());
  TRY(call.this_value.as_object()->create_data_property(runtime, key, call[0]));
  return Value();
}

const Call& engine_call(const void* call) { return *static_cast<const Call*>(call); }

}  // namespace

Result<bool> define_lazily(Runtime& runtime, Object* holder, String* name, Value compute,
                           Attributes attributes) {
  auto* getter = NativeFunction::create(runtime, get_lazy_property, "get", 0,
                                        {holder, name, compute, Value::hole()});
  auto* setter = NativeFunction::create(runtime, set_lazy_property, "set", 1, {holder, name});
  return holder->define_own_property(runtime, PropertyKey::from_string(name),
                                     PropertyDescriptor::accessor(getter, setter, attributes),
                                     OnRefusal::Throw);
}

PropertyKey ApiState::host_exception_key() {
  if (host_exception_key_ == nullptr) {
    host_exception_key_ = Symbol::create(runtime_, nullptr, Symbol::Private);
  }
  return host_exception_key_;
}

std::exception_ptr host_exception_of(Runtime& runtime, Object* error) {
  if (error->kind() != CellKind::Error) return nullptr;
  PropertyInfo property = error->shape()->find(runtime.service<ApiState>().host_exception_key());
  if (!property.exists) return nullptr;
  return *static_cast<HeldException*>(error->slot(property.location).as_cell())->object;
}

Value value_of_error(Runtime& runtime, const hunch::Error& error) {
  if (error.has_value()) {
    try {
      return ApiAccess::unwrap(runtime, ApiAccess::thrown_by(error));
    } catch (const hunch::Error&) {
      // It is another runtime's, so only its description can pass.
    }
  }
  return ErrorObject::create(runtime, error_type_named(error.type()), error.message());
}

Exception throw_into_script(Runtime& runtime, std::string_view suffix) {
  if (runtime.termination() != Termination::None) return Exception{};
  try {
    throw;
  } catch (const hunch::Error& error) {
    if (error.has_value()) return runtime.throw_value(value_of_error(runtime, error));
    ErrorType type = error_type_named(error.type());
    std::string message = error.message() + std::string(suffix);
    // The error's own table may come from a host that has no run-time type information.
    if (*abi::__cxa_current_exception_type() != typeid(hunch::Error))
      return throw_host_exception(runtime, type, message);
    return throw_error(runtime, type, message);
  } catch (const std::exception& exception) {
    return throw_host_exception(runtime, ErrorType::Error, exception.what());
  } catch (...) {
    return throw_host_exception(runtime, ErrorType::Error, "A host function threw a C++ exception");
  }
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

Value Context::make_function(Text name, uint32_t length, HostFunction function) const {
  internal::HostEntry entry(ApiAccess::realm_of(*this));
  auto signature = detail::signature_of(function);
  return entry.wrap(create_typed_function(
      entry.runtime, name, detail::bind_as<false>(std::move(function), signature),
      internal::NativeFunction::Role::Closure, std::min<uint32_t>(length, UINT16_MAX)));
}

Value Context::make_error(Text type, Text message) const {
  internal::HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(
      internal::ErrorObject::create(entry.runtime, internal::error_type_named(type), message));
}

void Value::set_lazily(Text key, std::function<Value()> compute) const {
  if (!is_object()) detail::refuse(*this, "an object");
  if (!compute) detail::refuse_empty_function();
  Value function = context().make([compute = std::move(compute)] { return compute(); }, key);
  internal::HostEntry entry(ApiAccess::realm_of(*this));
  entry.check(define_lazily(entry.runtime, entry.unwrap(*this).as_object(), entry.make_string(key),
                            entry.unwrap(function), internal::Configurable));
}

size_t Call::size() const { return internal::engine_call(call_).count; }

Value Call::operator[](size_t index) const {
  const internal::Call& call = internal::engine_call(call_);
  return ApiAccess::wrap(call.callee->realm, index < call.count ? call[index] : internal::Value());
}

Value Call::this_value() const {
  const internal::Call& call = internal::engine_call(call_);
  return ApiAccess::wrap(call.callee->realm, call.this_value);
}

Context Call::context() const {
  return ApiAccess::context_of(internal::engine_call(call_).callee->realm);
}

}  // namespace hunch
