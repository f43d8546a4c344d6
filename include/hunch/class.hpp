// C++ classes as script classes.
#pragma once

#include <memory>
#include <string_view>
#include <type_traits>

#include "hunch/detail/typed_binding.hpp"
#include "hunch/references.hpp"

namespace hunch {

// Defines a global class of this name. A base must have been bound in the context already.
//
//   hunch::Class<Circle, Shape>(js, "Circle")
//       .constructor<double>()
//       .method("grow", &Circle::grow)
//       .property("radius", &Circle::radius);
//
// Scripts share its objects with the host through `std::shared_ptr`, and may extend it.
template <typename T, typename Base = void>
class Class {
 public:
  Class(const Context& context, std::string_view name) : binding_(context, name, describe()) {}

  // Without a constructor or a factory, `new` is a TypeError.
  template <typename... Parameters>
  const Class& constructor() const {
    return factory([](Parameters... arguments) {
      return std::make_shared<T>(std::forward<Parameters>(arguments)...);
    });
  }
  // A function that returns a `std::shared_ptr<T>`.
  template <typename Function>
  const Class& factory(Function function) const {
    auto signature = detail::signature_of(function);
    binding_.set_constructor(bind_factory(std::move(function), signature));
    return *this;
  }

  // A member function, or a function that takes the object first, by reference or `shared_ptr`.
  template <typename Function>
  const Class& method(std::string_view name, Function function) const {
    binding_.add_method(name, bind_method(std::move(function)));
    return *this;
  }

  // A data member, which scripts may assign unless it is const, or a getter.
  template <typename Member>
  const Class& property(std::string_view name, Member member) const {
    if constexpr (std::is_member_object_pointer_v<Member>) {
      using Field = std::remove_reference_t<std::invoke_result_t<Member, T&>>;
      auto getter = [member](const T& object) { return object.*member; };
      if constexpr (std::is_const_v<Field>) {
        return property(name, getter);
      } else {
        static_assert(
            !std::is_convertible_v<Field, std::string_view> || std::is_same_v<Field, std::string>,
            "The member would outlive the text that a script assigns");
        return property(name, getter,
                        [member](T& object, Field value) { object.*member = std::move(value); });
      }
    } else {
      binding_.add_property(name, bind_method(std::move(member)), nullptr);
      return *this;
    }
  }
  template <typename Getter, typename Setter>
  const Class& property(std::string_view name, Getter getter, Setter setter) const {
    binding_.add_property(name, bind_method(std::move(getter)), bind_method(std::move(setter)));
    return *this;
  }

  // A function or any other value, as a property of the class itself.
  template <typename Member>
  const Class& static_member(std::string_view name, Member&& member) const {
    function().set(name, std::forward<Member>(member));
    return *this;
  }

  // A function of `const T&` and `Tracer&`, which visits the values that the object holds. Without
  // it they are roots, so a callback that refers back to the object keeps both alive for good.
  template <typename Hook>
  const Class& trace(Hook hook) const {
    binding_.set_tracer([hook](const void* object, Tracer& tracer) {
      std::invoke(hook, *static_cast<const T*>(object), tracer);
    });
    return *this;
  }

  const Value& function() const { return binding_.function(); }

 private:
  static detail::ClassBinding::Description describe() {
    detail::ClassBinding::Description description = {&detail::type_key<T>, nullptr, sizeof(T)};
#ifdef __cpp_rtti
    description.dynamic_type = &typeid(T);
#endif
    if constexpr (!std::is_void_v<Base>) {
      description.base = &detail::type_key<Base>;
      description.to_base = [](void* object) -> void* {
        Base* base = static_cast<T*>(object);
        return base;
      };
    }
    return description;
  }

  template <typename Function>
  static std::unique_ptr<detail::Binding> bind_method(Function function) {
    auto signature = detail::signature_of(function);
    return bind_method(std::move(function), signature);
  }
  // An inherited member is called on a `T`, so the class that declares it need not be bound.
  template <typename Function, typename Returned, typename Self, typename... Parameters>
  static std::unique_ptr<detail::Binding> bind_method(Function function,
                                                      Returned (*)(Self, Parameters...)) {
    using Receiver = std::conditional_t<std::is_base_of_v<std::remove_cvref_t<Self>, T>, T&, Self>;
    Returned (*signature)(Receiver, Parameters...) = nullptr;
    return detail::bind_as<true>(std::move(function), signature);
  }

  template <typename Function, typename Returned, typename... Parameters>
  static std::unique_ptr<detail::Binding> bind_factory(Function function,
                                                       Returned (*)(Parameters...)) {
    return bind_method([held = std::move(function)](detail::NewTarget new_target,
                                                    Parameters... arguments) mutable {
      std::shared_ptr<T> object = held(std::forward<Parameters>(arguments)...);
      return detail::Constructed{detail::ObjectReference(std::move(object)), new_target};
    });
  }

  detail::ClassBinding binding_;
};

}  // namespace hunch
