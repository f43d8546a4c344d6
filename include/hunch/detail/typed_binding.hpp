// Binds a C++ callable: one entry for any arguments, and one that compiled code calls directly.
#pragma once

#include <functional>
#include <memory>
#include <tuple>
#include <utility>

#include "hunch/detail/parameters.hpp"
#include "hunch/detail/results.hpp"

namespace hunch::detail {

// Whether a method with these parameters may be called on an `Overridable`.
template <typename... Parameters>
inline constexpr bool may_be_overridden = false;
template <typename Self, typename... Others>
inline constexpr bool may_be_overridden<Self, Others...> =
    std::is_polymorphic_v<std::remove_cvref_t<Self>> ||
    std::is_convertible_v<Self, const Overridable&> ||
    is_instance<std::remove_cvref_t<Self>, std::shared_ptr> ||
    std::same_as<std::remove_cvref_t<Self>, Value>;

template <typename Function, bool takes_this, typename Returned, typename... Parameters>
class TypedBinding final : public Binding {
 public:
  explicit TypedBinding(Function function)
      : Binding({.direct_entry = direct_entry(),
                 .parameters = letters,
                 .result = letter_of<std::remove_cvref_t<Returned>>(),
                 .takes_this = takes_this,
                 .takes_call = takes_call,
                 .fits = fits,
                 .size = sizeof(TypedBinding)}),
        function_(std::in_place, std::move(function)) {}

  Bits call(const Invocation& invocation) noexcept override {
    [[maybe_unused]] auto argument = [&](size_t index) {
      if (takes_call && index + 1 == sizeof...(Parameters)) {
        return std::bit_cast<Bits>(invocation.call);
      }
      if (takes_this && index-- == 0) return invocation.this_value;
      Bits bits = Bits::Undefined;
      if (index < invocation.count) {
        std::memcpy(&bits, static_cast<const Bits*>(invocation.arguments) + index, sizeof bits);
      }
      return bits;
    };
    return [&]<size_t... index>(std::index_sequence<index...>) {
      return run(argument(index)...);
    }(std::index_sequence_for<Parameters...>());
  }

  void adopt_captures(const void* owner) override {
    if (!function_) return;
    detail::adopt_captures<std::is_invocable_v<const Function&, Parameters...>>(function_, owner);
  }
  void destroy_captures() noexcept override { function_.reset(); }

 private:
  static constexpr size_t call_count = (size_t{0} + ... + is_call<Parameters>);
  static constexpr bool takes_call = std::array{false, is_call<Parameters>...}.back();
  static_assert(call_count == (takes_call ? 1 : 0), "A hunch::Call must be the last parameter");
  static constexpr char letters[] = {letter_of<typename ParameterFor<Parameters>::Raw>()..., 0};
  static constexpr Fit fits[] = {&ParameterFor<Parameters>::fit..., nullptr};

  static const void* direct_entry() {
    if constexpr (takes_call) {
      return nullptr;
    } else {
      return reinterpret_cast<const void*>(&call_directly);
    }
  }
  static Bits call_directly(Binding* binding,
                            typename ParameterFor<Parameters>::Raw... arguments) noexcept {
    return static_cast<TypedBinding*>(binding)->run(arguments...);
  }

  template <typename... Arguments>
  Bits run(Arguments... arguments) noexcept {
    begin();
    if (is_closed()) [[unlikely]]
      return give_closed_error();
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
    [[maybe_unused]] constexpr Place first = takes_this ? this_place : 1;
    if (!(std::get<index>(held).load(*this, first + Place{index}, arguments) && ...)) {
      return Bits::Thrown;
    }
    if constexpr ((RunsCode<ParameterFor<Parameters>> || ...)) {
      if (!(is_still_usable(std::get<index>(held), *this, first + Place{index}) && ...)) {
        return Bits::Thrown;
      }
    }
    if constexpr (takes_this && may_be_overridden<Parameters...>) {
      MethodScope scope(*this, arguments...);
      return apply(std::get<index>(held)...);
    } else {
      return apply(std::get<index>(held)...);
    }
  }

  Bits apply(ParameterFor<Parameters>&... held) {
    if constexpr (std::is_void_v<Returned>) {
      std::invoke(*function_, held.get()...);
      return Bits::Undefined;
    } else {
      return detail::give(*this, std::invoke(*function_, held.get()...));
    }
  }

  std::optional<Function> function_;  // empty once its context is closed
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
auto signature_of(Returned (Owner::*)(Parameters...) const)
    -> Returned (*)(const Owner&, Parameters...) {
  return nullptr;
}

template <typename Function>
bool is_empty_function(const Function& function) {
  if constexpr (std::is_scalar_v<Function> || is_instance<Function, std::function>) {
    return function == nullptr;
  } else {
    return false;
  }
}

template <bool takes_this, typename Function, typename Returned, typename... Parameters>
std::unique_ptr<Binding> bind_as(Function function, Returned (*)(Parameters...)) {
  if (is_empty_function(function)) refuse_empty_function();
  if constexpr ((is_reference_to_copy<Parameters> || ...)) {
    static_assert(can_use<Returned(Parameters...)>,
                  "The argument is a copy, so a change to it would be lost: make it const");
    __builtin_unreachable();
  } else {
    return std::make_unique<TypedBinding<Function, takes_this, Returned, Parameters...>>(
        std::move(function));
  }
}

template <typename Function>
Value make_callable(const Context& context, Text name, Function function) {
  if (is_empty_function(function)) return Value::null();
  auto signature = signature_of(function);
  if constexpr (is_instance<Function, std::function>) {
    // One that came from a script goes back as itself.
    using Wrapped = ScriptFunction<std::remove_pointer_t<decltype(signature)>>;
    if (const Wrapped* target = function.template target<Wrapped>()) return target->function;
  }
  return make_bound_function(context, name, bind_as<false>(std::move(function), signature));
}

}  // namespace hunch::detail
