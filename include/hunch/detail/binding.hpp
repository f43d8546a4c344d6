// What the library needs to know of a bound function or class, whatever its type.
#pragma once

#include <bit>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>

#include "hunch/context.hpp"

namespace hunch {
class Error;
class Tracer;
}  // namespace hunch

namespace hunch::detail {

// Its address names a type, with or without run-time type information.
template <typename T>
inline char type_key = 0;

// A C++ object on its way to a script.
struct ObjectReference {
  template <typename T>
  explicit ObjectReference(std::shared_ptr<T> pointer) : type(&type_key<T>) {
#ifdef __cpp_rtti
    if constexpr (std::is_polymorphic_v<T>) {
      if (T* address = pointer.get()) {
        dynamic_type = &typeid(*address);
        whole = dynamic_cast<void*>(address);
      }
    }
#endif
    object = std::move(pointer);
  }

  std::shared_ptr<void> object;
  const void* type;
  const std::type_info* dynamic_type = nullptr;
  void* whole = nullptr;  // the object of that type
};

// A script object that stands for a C++ one holds this, `offset` bytes from its start.
struct LastCast {
  static constexpr size_t offset = 24;
  static constexpr size_t kind_offset =
      4;  // of the byte that tells such an object from other cells

  const void* type = nullptr;  // that the object was last wanted as
  void* object = nullptr;      // its part of that type
};

// A callable of the host's. No member throws: one that fails leaves an exception for the script,
// and returns `Bits::Thrown`, false or null. So code without exceptions is never unwound.
class HUNCH_EXPORT Binding {
 public:
  // A letter for each parameter and the result: i for int32_t, d for double, b for bool, t for
  // `Bits`, and n for no result.
  struct Signature {
    const void* direct_entry;  // takes this binding and the parameters
    std::string_view parameters;
    char result;
    bool takes_this;
  };

  explicit Binding(const Signature& signature) : signature_(signature) {}
  Binding(const Binding&) = delete;
  virtual ~Binding();

  virtual Bits call(Bits this_value, const void* arguments, size_t count) noexcept = 0;

  Context context() const noexcept;
  Value wrap(Bits bits) const noexcept;

  void reject(Bits bits, Value::Type wanted) const noexcept;
  bool load_integer(Bits bits, int64_t lowest, int64_t highest, int64_t& result) const noexcept;
  bool load_string(Bits bits, std::string& result) const noexcept;
  void* load_object(Bits bits, const void* type) const noexcept {
    const auto* cell = std::bit_cast<const uint8_t*>(bits);
    if (is_cell(bits) && cell[LastCast::kind_offset] == bound_object_kind_) [[likely]] {
      const auto* cast = reinterpret_cast<const LastCast*>(cell + LastCast::offset);
      if (cast->type == type) [[likely]]
        return cast->object;
    }
    return cast_object(bits, type);
  }
  std::shared_ptr<void> share_object(Bits bits, const void* type) const noexcept;

  Bits give(const Value& value) const noexcept;
  Bits give_string(std::string_view text) const noexcept;
  Bits give_object(ObjectReference object, Bits new_target = Bits::Undefined) const noexcept;
  Bits give_error(const Error& error) const noexcept;
  Bits give_caught_exception() const noexcept;

  // The thread must not be cancelled while frames of the engine lie below the callable's.
  void begin() const noexcept {
    if (!*is_cancellation_held_) [[unlikely]]
      hold_cancellation();
  }
  // The host cannot swallow the error that stops a script.
  Bits finish(Bits result) const noexcept { return *may_be_stopped_ ? check_stop(result) : result; }

 private:
  friend struct internal::BindingAccess;
  void hold_cancellation() const noexcept;
  Bits check_stop(Bits result) const noexcept;
  void* cast_object(Bits bits, const void* type) const noexcept;

  Signature signature_;
  void* engine_ = nullptr;
  bool* may_be_stopped_ = nullptr;
  const bool* is_cancellation_held_ = nullptr;
  uint8_t bound_object_kind_ = 0;
};

HUNCH_EXPORT Value make_bound_function(const Context& context, std::string_view name,
                                       std::unique_ptr<Binding> binding);
HUNCH_EXPORT Value make_bound_object(const Context& context, ObjectReference object);
HUNCH_EXPORT std::shared_ptr<void> require_bound_object(const Value& value, const void* type);

// The part of `Class` that is the same for every type.
class HUNCH_EXPORT ClassBinding {
 public:
  struct Description {
    const void* type;
    const std::type_info* dynamic_type;  // null without run-time type information
    size_t size;
    const void* base = nullptr;
    void* (*to_base)(void*) = nullptr;
  };

  ClassBinding(const Context& context, std::string_view name, const Description& description);

  const Value& function() const { return function_; }
  // Its `this` is new.target.
  void set_constructor(std::unique_ptr<Binding> binding) const;
  void add_method(std::string_view name, std::unique_ptr<Binding> binding) const;
  // The setter may be null.
  void add_property(std::string_view name, std::unique_ptr<Binding> getter,
                    std::unique_ptr<Binding> setter) const;
  void set_tracer(std::function<void(const void*, Tracer&)> hook) const;

 private:
  Value function_;
};

}  // namespace hunch::detail
