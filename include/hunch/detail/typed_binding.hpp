// Binds a C++ callable: one entry for any arguments, and one that compiled code calls directly.
#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <utility>

#include "hunch/detail/marshal.hpp"

namespace hunch::detail {

template <typename T>
using ParameterFor = Parameter<std::remove_cvref_t<T>>;

template <typename Function, bool takes_this, typename Returned, typename... Parameters>
class TypedBinding final : public Binding {
 public:
  explicit TypedBinding(Function function)
      : Binding({.direct_entry = reinterpret_cast<const void*>(&call_directly),
                 .parameters = letters,
                 .result = letter_of<std::remove_cvref_t<Returned>>(),
                 .takes_this = takes_this}),
        function_(std::move(function)) {}

  Bits call(Bits this_value, const void* arguments, size_t count) noexcept override {
    [[maybe_unused]] auto argument = [&](size_t index) {
      if (takes_this && index-- == 0) return this_value;
      Bits bits = Bits::Undefined;
      if (index < count)
        std::memcpy(&bits, static_cast<const Bits*>(arguments) + index, sizeof bits);
      return bits;
    };
    return [&]<size_t... index>(std::index_sequence<index...>) {
      return run(argument(index)...);
    }(std::index_sequence_for<Parameters...>());
  }

 private:
  static constexpr char letters[] = {letter_of<typename ParameterFor<Parameters>::Raw>()..., 0};

  static Bits call_directly(Binding* binding,
                            typename ParameterFor<Parameters>::Raw... arguments) noexcept {
    return static_cast<TypedBinding*>(binding)->run(arguments...);
  }

  template <typename... Arguments>
  Bits run(Arguments... arguments) noexcept {
    begin();
#ifdef __cpp_exceptions
    try {
      return finish(invoke(std::index_sequence_for<Parameters...>(), arguments...));
    } catch (...) {
      return give_caught_exception();
    }
#else
    return finish(invoke(std::index_sequence_for<Parameters...>(), arguments...));
#endif
  }

  template <size_t... index, typename... Arguments>
  Bits invoke(std::index_sequence<index...>, Arguments... arguments) {
    [[maybe_unused]] std::tuple<ParameterFor<Parameters>...> held;
    if (!(std::get<index>(held).load(*this, arguments) && ...)) return Bits::Thrown;
    if constexpr (std::is_void_v<Returned>) {
      std::invoke(function_, std::get<index>(held).get()...);
      return Bits::Undefined;
    } else {
      return detail::give(*this, std::invoke(function_, std::get<index>(held).get()...));
    }
  }

  Function function_;
};

// The type of a callable, as a null pointer to a function. That of a member function has the object
// first.
template <typename Signature>
Signature* signature_in(std::function<Signature>*);
template <Callable Function>
auto signature_of(const Function& function)
    -> decltype(signature_in(std::add_pointer_t<decltype(std::function(function))>())) {
  return nullptr;
}
template <typename Returned, typename Owner, typename... Parameters>
auto signature_of(Returned (Owner::*)(Parameters...)) -> Returned (*)(Owner&, Parameters...) {
  return nullptr;
}
template <typename Returned, typename Owner, typename... Parameters>
auto signature_of(Returned (Owner::*)(Parameters...) const) -> Returned (*)(Owner&, Parameters...) {
  return nullptr;
}

template <bool takes_this, typename Function, typename Returned, typename... Parameters>
std::unique_ptr<Binding> bind_as(Function function, Returned (*)(Parameters...)) {
  return std::make_unique<TypedBinding<Function, takes_this, Returned, Parameters...>>(
      std::move(function));
}

template <typename Function>
Value make_callable(const Context& context, std::string_view name, Function function) {
  auto signature = signature_of(function);
  if constexpr (is_instance<Function, std::function>) {
    // One that came from a script goes back as itself.
    using Wrapped = ScriptFunction<std::remove_pointer_t<decltype(signature)>>;
    if (const Wrapped* target = function.template target<Wrapped>()) return target->function;
    if (!function) return Value::null();
  }
  using Returned = typename decltype(std::function(function))::result_type;
  if constexpr (std::same_as<decltype(signature), Returned (*)(const Call&)>) {
    static_assert(has_exceptions<Function>, "Without exceptions, name each parameter");
    return context.make_function(name, 0, [held = std::move(function)](const Call& call) mutable {
      if constexpr (std::is_void_v<Returned>) {
        held(call);
        return Value();
      } else {
        return call.context().make(held(call));
      }
    });
  } else {
    return make_bound_function(context, name, bind_as<false>(std::move(function), signature));
  }
}

}  // namespace hunch::detail
