// C++ classes as script classes.
#pragma once

#include <memory>
#include <string_view>
#include <type_traits>

#include "hunch/detail/typed_binding.hpp"
#include "hunch/overridable.hpp"
#include "hunch/references.hpp"

namespace hunch {

template <typename T, typename Base = void>
class ClassTemplate;

// Defines a class of this name. A base must have been bound in the context already.
//
//   hunch::Class<Circle, Shape>(js, "Circle")
//       .constructor<double>()
//       .method("grow", &Circle::grow)
//       .property("radius", &Circle::radius);
//
// Scripts share its objects with the host through `std::shared_ptr`, and may extend it. A second
// constructor, or a second method or static function of one name, is an overload: see `Overloads`.
template <typename T, typename Base = void>
class Class {
 public:
  static_assert(!detail::Convertible<T>, "A type that has a conversion cannot be a bound class");

  // As a global.
  Class(const Context& context, Text name) : Class(context.global(), name) {}
  // As a property of an object, such as a namespace or a module's exports.
  Class(const Value& holder, Text name) : binding_(holder, name, describe()) {}

  // Without a constructor or a factory, `new` is a TypeError.
  template <typename... Parameters>
  const Class& constructor() const {
    return factory([](Parameters... arguments) {
      return NewObject{std::make_shared<T>(std::forward<Parameters>(arguments)...)};
    });
  }
  // A function that returns a shared or unique pointer to a `T`. See also `Overridable`.
  template <typename Function>
  const Class& factory(Function function) const {
    if (detail::is_empty_function(function)) detail::refuse_empty_function();
    auto signature = detail::signature_of(function);
    binding_.add_constructor(bind_factory(std::move(function), signature));
    return *this;
  }

  // A member function, or a function that takes the object first, by reference or `shared_ptr`.
  template <typename Function>
  const Class& method(Text name, Function function) const {
    binding_.add_method(name, bind_method(std::move(function)));
    return *this;
  }

  // A data member, which scripts may assign unless it is const, or a getter. A member of a bound
  // class type is given by reference, and keeps the object alive. A container is a read-only copy.
  template <typename Member>
  const Class& property(Text name, Member member) const {
    if constexpr (std::is_member_object_pointer_v<Member>) {
      using Field = std::remove_reference_t<std::invoke_result_t<Member, T&>>;
      if (member == nullptr) detail::refuse_empty_function();
      if constexpr (detail::holds_values<Field, true>()) {
        binding_.add_member_tracer([member](const void* object, Tracer& tracer) {
          tracer.visit(static_cast<const T*>(object)->*member);
        });
      }
      if constexpr (std::is_const_v<Field> || !std::is_move_assignable_v<Field> ||
                    (detail::BoundClass<Field> && !std::is_copy_constructible_v<Field>)) {
        return property(name, getter_of<Field>(member));
      } else {
        return property(name, getter_of<Field>(member), setter_of<Field>(member));
      }
    } else {
      binding_.add_property(name, bind_method(std::move(member)), nullptr);
      return *this;
    }
  }
  template <typename Getter, typename Setter>
  const Class& property(Text name, Getter getter, Setter setter) const {
    binding_.add_property(name, bind_method(std::move(getter)), bind_method(std::move(setter)));
    return *this;
  }

  // What `object[index]` reads and writes. Each takes the object and the index, and the setter then
  // the value. Without a setter, a write is a TypeError.
  template <typename Getter, typename Setter = std::nullptr_t>
  const Class& indexed(Getter getter, Setter setter = nullptr) const {
    binding_.add_interceptor(true, bind_method(std::move(getter)), bind_setter(std::move(setter)));
    return *this;
  }
  // The same for any name that the object and its prototypes do not have.
  template <typename Getter, typename Setter = std::nullptr_t>
  const Class& named(Getter getter, Setter setter = nullptr) const {
    binding_.add_interceptor(false, bind_method(std::move(getter)), bind_setter(std::move(setter)));
    return *this;
  }
  // A method that returns a container. `for`-`of` goes through a copy of that.
  template <typename Function>
  const Class& iterable(Function items) const {
    binding_.add_iteration(bind_method(std::move(items)));
    return *this;
  }

  // A function or any other value, as a property of the class itself.
  template <typename Member>
  const Class& static_member(Text name, Member&& member) const {
    binding_.add_static(name, function().context().make(std::forward<Member>(member), name));
    return *this;
  }

  // A function of `const T&` and `Tracer&`, which visits the values and the bound objects that the
  // object holds. They then live as long as it does, even if they refer back to it. A data member
  // that is a property needs none.
  template <typename Hook>
  const Class& trace(Hook hook) const {
    if (detail::is_empty_function(hook)) detail::refuse_empty_function();
    binding_.add_tracer([hook](const void* object, Tracer& tracer) {
      std::invoke(hook, *static_cast<const T*>(object), tracer);
    });
    return *this;
  }

  const Value& function() const { return binding_.function(); }

 private:
  friend class ClassTemplate<T, Base>;
  struct NewObject : std::shared_ptr<T> {};

  explicit Class(const detail::ClassBinding& binding) : binding_(binding) {}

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

  template <typename Field, typename Member>
  static auto getter_of(Member member) {
    using Plain = std::remove_const_t<Field>;
    if constexpr (detail::BoundClass<Plain>) {
      return [member](detail::Whole<T> whole) {
        auto& part = const_cast<Field&>(whole.object.*member);
        return detail::MemberReference{detail::ObjectReference::to(part), whole.bits};
      };
    } else if constexpr (detail::is_simple<Plain>) {
      return [member](const T& object) -> const Plain& { return object.*member; };
    } else {
      return [member](const T& object) { return detail::MemberCopy<Plain>{object.*member}; };
    }
  }
  template <typename Field, typename Member>
  static auto setter_of(Member member) {
    static_assert(!detail::is_span<Field> && (std::is_same_v<Field, std::string> ||
                                              !std::is_convertible_v<Field, std::string_view>),
                  "The member would outlive what a script assigns");
    if constexpr (detail::is_instance<Field, std::shared_ptr> ||
                  detail::is_instance<Field, std::function>) {
      // What it held goes last, since its destructor may look at the member.
      return
          [member](T& object, detail::Nullable<Field> next) { (object.*member).swap(next.value); };
    } else {
      return [member](T& object, Field next) { object.*member = std::move(next); };
    }
  }

  template <typename Function>
  static std::unique_ptr<detail::Binding> bind_method(Function function) {
    auto signature = detail::signature_of(function);
    return bind_method(std::move(function), signature);
  }
  template <typename Function>
  static std::unique_ptr<detail::Binding> bind_setter(Function function) {
    if constexpr (std::is_null_pointer_v<Function>) {
      return nullptr;
    } else {
      return bind_method(std::move(function));
    }
  }
  // An inherited member is called on a `T`, so the class that declares it need not be bound.
  template <typename Function, typename Returned, typename Self, typename... Parameters>
  static std::unique_ptr<detail::Binding> bind_method(Function function,
                                                      Returned (*)(Self, Parameters...)) {
    using Declared = std::remove_cvref_t<Self>;
    using Own = std::conditional_t<std::is_same_v<Self, Declared&>, T&, const T&>;
    using Receiver = std::conditional_t<std::is_base_of_v<Declared, T>, Own, Self>;
    Returned (*signature)(Receiver, Parameters...) = nullptr;
    return detail::bind_as<true>(std::move(function), signature);
  }

  template <typename Function, typename Returned, typename... Parameters>
  static std::unique_ptr<detail::Binding> bind_factory(Function function,
                                                       Returned (*)(Parameters...)) {
    using detail::NewTarget;
    // Which of its captures the binding adopts depends on whether it is mutable.
    if constexpr (std::is_invocable_v<const Function&, Parameters...>) {
      return bind_method([held = std::move(function)](NewTarget target, Parameters... arguments) {
        return constructed(held(std::forward<Parameters>(arguments)...), target);
      });
    } else {
      return bind_method(
          [held = std::move(function)](NewTarget target, Parameters... arguments) mutable {
            return constructed(held(std::forward<Parameters>(arguments)...), target);
          });
    }
  }
  template <typename Pointer>
  static detail::Constructed constructed(Pointer made, detail::NewTarget new_target) {
    Overridable* overridable = nullptr;
    if constexpr (requires { overridable = made.get(); }) overridable = made.get();
    std::shared_ptr<T> object = std::move(made);
    return {detail::ObjectReference(std::move(object)), new_target, overridable,
            std::same_as<Pointer, NewObject>};
  }

  detail::ClassBinding binding_;
};

// A class that is described once, for any number of contexts, runtimes and threads.
//
//   const hunch::ClassTemplate<Circle, Shape> circle("Circle", [](const auto& members) {
//     members.method("grow", &Circle::grow).property("radius", &Circle::radius);
//   });
//   circle.define_in(js);
//
// A context pays for the members only when its scripts first meet the class or one of its objects.
template <typename T, typename Base>
class ClassTemplate {
 public:
  ClassTemplate(Text name, std::function<void(const Class<T, Base>&)> add_members) {
    if (!add_members) detail::refuse_empty_function();
    auto add = [add_members = std::move(add_members)](const detail::ClassBinding& binding) {
      add_members(Class<T, Base>(binding));
    };
    plan_ = std::make_shared<detail::ClassPlan>(name, Class<T, Base>::describe(), std::move(add));
  }

  // As a global.
  void define_in(const Context& context) const { define_in(context.global()); }
  // As a property of an object, such as a namespace or a module's exports.
  void define_in(const Value& holder) const { detail::ClassBinding::define(holder, plan_); }

 private:
  std::shared_ptr<const detail::ClassPlan> plan_;
};

}  // namespace hunch
