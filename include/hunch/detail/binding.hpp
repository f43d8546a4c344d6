// What the library needs to know of a bound function or class, whatever its type.
#pragma once

#include <atomic>
#include <bit>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <typeinfo>
#include <utility>

#include "hunch/context.hpp"

namespace hunch {
class Error;
class Overridable;
class Tracer;
}  // namespace hunch

namespace hunch::detail {

// How an object is wanted.
struct Access {
  template <typename T>
  static constexpr Access to() {
    return {&type_key<std::remove_cv_t<T>>, !std::is_const_v<T>};
  }

  const TypeKey* type;
  bool writes;
};

// A C++ object on its way to a script.
struct ObjectReference {
  template <typename T>
  explicit ObjectReference(std::shared_ptr<T> pointer)
      : type(&type_key<std::remove_cv_t<T>>), is_constant(std::is_const_v<T>) {
    auto* address = const_cast<std::remove_cv_t<T>*>(pointer.get());
#ifdef __cpp_rtti
    if constexpr (std::is_polymorphic_v<T>) {
      if (address != nullptr) {
        dynamic_type = &typeid(*address);
        whole = dynamic_cast<void*>(address);
      }
    }
#endif
    object = {std::move(pointer), address};
  }
  // One that owns nothing.
  template <typename T>
  static ObjectReference to(T& target) {
    return ObjectReference(std::shared_ptr<T>(std::shared_ptr<void>(), std::addressof(target)));
  }

  std::shared_ptr<void> object;
  const TypeKey* type;
  bool is_constant;
  const std::type_info* dynamic_type = nullptr;
  void* whole = nullptr;  // the object of that type
};

// A script object that stands for a C++ one holds this, `offset` bytes from its start.
struct LastCast {
  static constexpr size_t offset = 24;
  // Of the byte that tells such an object from other cells.
  static constexpr size_t kind_offset = 4;

  const TypeKey* type = nullptr;           // that the object was last wanted as
  const TypeKey* writable_type = nullptr;  // the same, unless the object is constant
  void* object = nullptr;                  // its part of that type
};

// Where a value stands in a call: its number among the arguments, from one, or one of these.
using Place = int;
inline constexpr Place this_place = 0;
inline constexpr Place no_place = -1;

// A callable of the host's. No member throws: one that fails leaves an exception for the script,
// and returns `Bits::Thrown`, false or null. So code without exceptions is never unwound.
class HUNCH_EXPORT Binding {
 public:
  // How well a value suits one parameter of an overload. More is better, and zero is not at all.
  // It may also throw, as a conversion does.
  using Fit = int (*)(const Binding& binding, Bits bits);

  struct Signature {
    const void* direct_entry;  // takes this binding and the parameters; null if there is none
    // A letter for each parameter and the result: i for int32_t, d for double, b for bool, t for
    // `Bits`, and n for no result.
    std::string_view parameters;
    char result;
    bool takes_this;
    bool takes_call;  // as its last parameter
    const Fit* fits;  // one for each parameter
    size_t size;      // of the binding, with its callable
  };

  struct Invocation {
    Bits this_value;
    const void* arguments;
    size_t count;
    const void* call;  // the engine's
  };

  // The innermost call of a method. It tells `Overridable` that a script has asked for the C++ one.
  struct MethodCall {
    const Binding* method = nullptr;
    Bits receiver = Bits::Undefined;
  };
  class MethodScope {
   public:
    template <typename... Others>
    MethodScope(const Binding& method, Bits receiver, Others...) noexcept
        : innermost_(*method.method_call_),
          outer_(std::exchange(innermost_, {&method, receiver})) {}
    MethodScope(const MethodScope&) = delete;
    ~MethodScope() { innermost_ = outer_; }

   private:
    MethodCall& innermost_;
    const MethodCall outer_;
  };

  explicit Binding(const Signature& signature) : signature_(signature) {}
  Binding(const Binding&) = delete;
  virtual ~Binding();

  virtual Bits call(const Invocation& invocation) noexcept = 0;
  // Makes the values that the callable has captured live only as long as `owner`, a cell, does.
  virtual void adopt_captures(const void* owner) = 0;
  virtual void destroy_captures() noexcept = 0;

  Context context() const noexcept;
  Value wrap(Bits bits) const noexcept;
  static Call wrap_call(Bits call) noexcept { return Call(std::bit_cast<const void*>(call)); }

  void reject(Place place, Bits bits, Value::Type wanted) const noexcept;
  bool load_integer(Place place, Bits bits, IntegerLimits limits, uint64_t& result) const noexcept;
  bool load_string(Place place, Bits bits, std::string& result) const noexcept;
  void* load_object(Place place, Bits bits, Access access) const noexcept {
    const auto* cell = std::bit_cast<const uint8_t*>(bits);
    if (is_cell(bits) && cell[LastCast::kind_offset] == bound_object_kind_) [[likely]] {
      const auto* cast = reinterpret_cast<const LastCast*>(cell + LastCast::offset);
      if ((access.writes ? cast->writable_type : cast->type) == access.type) [[likely]] {
        return cast->object;
      }
    }
    return cast_object(place, bits, access);
  }
  std::shared_ptr<void> share_object(Place place, Bits bits, Access access) const noexcept;

  static int fit_of_string(const Binding& binding, Bits bits) noexcept;
  static int fit_of_integer(Bits bits, IntegerLimits limits) noexcept;
  static int fit_of_object(Bits bits, Access access) noexcept;

  Bits give(const Value& value) const noexcept;
  Bits give_string(std::string_view text) const noexcept;
  Bits give_object(ObjectReference object) const noexcept;
  // For one that has just been made, of exactly that type, so that no script can know it yet.
  Bits give_new_object(ObjectReference&& object, Bits new_target = Bits::Undefined) const noexcept;
  // The last is the same object, or null.
  Bits give_constructed(ObjectReference object, Bits new_target,
                        Overridable* overridable) const noexcept;
  // A part of the object that `whole` stands for.
  Bits give_member(ObjectReference member, Bits whole) const noexcept;
  Bits give_error(const Error& error) const noexcept;
  Bits give_caught_exception(Place place = no_place) const noexcept;

  // The thread must not be cancelled while frames of the engine lie below the callable's, and the
  // callable must not find an object that has been collected through a `std::weak_ptr`.
  void begin() const noexcept {
    if (!*is_cancellation_held_ || *has_discarded_) [[unlikely]]
      prepare();
  }
  bool is_closed() const noexcept { return is_closed_; }
  Bits give_closed_error() const noexcept;
  // The host cannot swallow the error that stops a script, and its spans end here.
  Bits finish(Bits result) const noexcept {
    return *has_work_on_return_ ? finish_slowly(result) : result;
  }

 private:
  friend struct internal::BindingAccess;
  void prepare() const noexcept;
  Bits finish_slowly(Bits result) const noexcept;
  void* cast_object(Place place, Bits bits, Access access) const noexcept;

  Signature signature_;
  std::string name_;
  void* engine_ = nullptr;
  bool* has_work_on_return_ = nullptr;
  const bool* is_cancellation_held_ = nullptr;
  const bool* has_discarded_ = nullptr;
  MethodCall* method_call_ = nullptr;
  mutable void* given_class_ = nullptr;
  uint8_t bound_object_kind_ = 0;
  bool is_closed_ = false;
  uint32_t serial_number_ = 0;  // within its runtime
};

// While it exists, each `Value` that this thread copies gets the owner. If a place is given, the
// copies that are made there get it instead.
class HUNCH_EXPORT Adoption {
 public:
  explicit Adoption(const void* owner, std::span<const std::byte> place = {});
  Adoption(const Adoption&) = delete;
  ~Adoption();

  bool is_empty() const { return count_ == 0; }

 private:
  friend class hunch::Value;

  const void* owner_;
  std::span<const std::byte> place_;
  size_t count_ = 0;
  Adoption* outer_;
};

// C++ cannot tell whether a lambda's copy will compile: one that holds a container of move-only
// items claims that it will. The compiler's error then shows this name.
template <typename Function>
Function if_this_copy_fails_declare_the_lambda_mutable(const Function& function) {
  return function;
}

// Copying a callable shows every `Value` that is its alone, however deep in containers, and none
// that it shares through a pointer. One that is mutable need not be copyable, so only the values in
// its own bytes count.
template <bool is_constant, typename Function>
void adopt_captures(std::optional<Function>& held, const void* owner) {
  if constexpr (std::is_trivially_copyable_v<Function>) {
    return;
  } else if constexpr (is_constant && std::is_copy_constructible_v<Function>) {
    Adoption adoption(owner);
    const Function copy = if_this_copy_fails_declare_the_lambda_mutable(*held);
    if (adoption.is_empty()) return;
    // What a copy constructor takes from elsewhere, it takes again for a copy of the copy.
    Adoption disowning(nullptr);
    if_this_copy_fails_declare_the_lambda_mutable(copy);
  } else {
    Function moved(std::move(*held));
    Adoption adoption(owner, std::as_bytes(std::span(&held, 1)));
    held.emplace(std::move(moved));
  }
}

HUNCH_EXPORT Value make_bound_function(const Context& context, Text name,
                                       std::unique_ptr<Binding> binding);
// Of functions that the one above has made.
HUNCH_EXPORT Value make_overloaded_function(const Context& context,
                                            std::span<const Value> functions);
HUNCH_EXPORT bool is_bound(const Context& context, const TypeKey* type);
HUNCH_EXPORT Value make_bound_object(const Context& context, ObjectReference object);
HUNCH_EXPORT Value make_bound_copy(const Context& context, ObjectReference copy);
HUNCH_EXPORT void* require_object(const Value& value, Access access);
HUNCH_EXPORT std::shared_ptr<void> require_shared_object(const Value& value, Access access);

struct ClassPlan;

// The part of `Class` that is the same for every type.
class HUNCH_EXPORT ClassBinding {
 public:
  struct Description {
    const TypeKey* type;
    const std::type_info* dynamic_type;  // null without run-time type information
    size_t size;
    const TypeKey* base = nullptr;
    void* (*to_base)(void*) = nullptr;
  };

  // The constructor becomes a property of the holder.
  ClassBinding(const Value& holder, Text name, const Description& description);
  static void define(const Value& holder, const std::shared_ptr<const ClassPlan>& plan);

  const Value& function() const { return function_; }
  // Its `this` is new.target.
  void add_constructor(std::unique_ptr<Binding> binding) const;
  void add_method(Text name, std::unique_ptr<Binding> binding) const;
  // The setter may be null.
  void add_property(Text name, std::unique_ptr<Binding> getter,
                    std::unique_ptr<Binding> setter) const;
  void add_static(Text name, const Value& member) const;
  // The setter may be null.
  void add_interceptor(bool takes_indexes, std::unique_ptr<Binding> getter,
                       std::unique_ptr<Binding> setter) const;
  void add_iteration(std::unique_ptr<Binding> items) const;
  void add_tracer(std::function<void(const void*, Tracer&)> hook) const;
  void add_member_tracer(std::function<void(const void*, Tracer&)> hook) const;

 private:
  friend struct internal::BindingAccess;
  explicit ClassBinding(const Value& function) : function_(function) {}

  Value function_;
};

// The part of `ClassTemplate` that is the same for every type.
struct ClassPlan {
  ClassPlan(std::string_view own_name, const ClassBinding::Description& own_description,
            std::function<void(const ClassBinding&)> add)
      : name(own_name), description(own_description), add_members(std::move(add)) {}

  const std::string name;
  const ClassBinding::Description description;
  const std::function<void(const ClassBinding&)> add_members;
  // Its members have been added once without an error, and they include no trace hook.
  mutable std::atomic<bool> may_wait = false;
};

// For a null pointer to a function or a member, or an empty std::function.
[[noreturn]] HUNCH_EXPORT void refuse_empty_function();

}  // namespace hunch::detail
