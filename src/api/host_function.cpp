// Functions that the host writes. No C++ exception gets past their entry into the engine.
#include <memory>
#include <utility>

#include "api/access.h"
#include "runtime/errors.h"
#include "runtime/functions/native_function.h"

namespace hunch::internal {
namespace {

class HostClosure : public ManagedCell {
 public:
  HostClosure(std::string_view own_name, HostFunction own_function)
      : ManagedCell(CellKind::Internal),
        name(std::make_unique<std::string>(own_name)),
        function(std::move(own_function)) {}

  // The function points to its characters, which therefore must not be inside this cell.
  const std::unique_ptr<std::string> name;
  const HostFunction function;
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

Exception throw_into_script(Runtime& runtime, const hunch::Error& error) {
  if (error.value()) {
    try {
      return runtime.throw_value(ApiAccess::unwrap(runtime, *error.value()));
    } catch (const hunch::Error&) {
      // It is another runtime's, so only its description can pass.
    }
  }
  return throw_error(runtime, error_type_named(error.type()), error.message());
}

Result<Value> call_host(Runtime& runtime, const Call& call) {
  const auto* closure = static_cast<HostClosure*>(capture(call, 0).as_cell());
  try {
    Value result = ApiAccess::unwrap(runtime, closure->function(ApiAccess::wrap(call)));
    // The host cannot swallow a termination.
    if (runtime.termination() != Termination::None) return Exception{};
    return result;
  } catch (const hunch::Error& error) {
    return throw_into_script(runtime, error);
  } catch (const std::exception& exception) {
    return throw_error(runtime, ErrorType::Error, exception.what());
  } catch (...) {
    return throw_error(runtime, ErrorType::Error, "A host function threw a C++ exception");
  }
}

const Call& engine_call(const void* call) { return *static_cast<const Call*>(call); }

}  // namespace
}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;

Value Context::make_function(std::string_view name, uint32_t length, HostFunction function) const {
  internal::HostEntry entry(ApiAccess::realm_of(*this));
  auto* closure = internal::make<internal::HostClosure>(entry.runtime, name, std::move(function));
  return entry.wrap(internal::NativeFunction::create(entry.runtime, internal::call_host,
                                                     closure->name->c_str(), length, {closure}));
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
