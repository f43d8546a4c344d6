// A JavaScript value, held by the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hunch/detail/bits.hpp"
#include "hunch/export.hpp"
#include "hunch/text.hpp"

namespace hunch {

class Context;
template <typename T>
struct Converter;
template <typename T>
class Result;

enum class PromiseState { Pending, Fulfilled, Rejected };

// It keeps what it refers to alive, and may be stored anywhere. If it outlives its runtime, or its
// context is closed, it is still safe to copy and destroy, and any use that needs the runtime
// throws an `Error`.
//
// Whatever runs script throws an `Error` if the script does.
class HUNCH_EXPORT Value {
 public:
  enum class Type { Undefined, Null, Boolean, Number, String, Symbol, BigInt, Object, Function };

  Value() noexcept : Value(detail::Bits::Undefined) {}
  static Value null() noexcept { return Value(detail::Bits::Null); }
  static Value boolean(bool truth) noexcept { return Value(detail::box(truth)); }
  static Value number(double number) noexcept { return Value(detail::box(number)); }

  Value(const Value& other) noexcept;
  Value& operator=(const Value& other) noexcept;
  ~Value() { unlink(); }

  Type type() const;
  bool is_undefined() const { return type() == Type::Undefined; }
  bool is_null() const { return type() == Type::Null; }
  bool is_boolean() const { return type() == Type::Boolean; }
  bool is_number() const { return type() == Type::Number; }
  bool is_string() const { return type() == Type::String; }
  bool is_function() const { return type() == Type::Function; }
  bool is_object() const { return type() >= Type::Object; }  // functions too
  bool is_array() const;
  // The built-in class whose inner state an object has, whatever its prototype says: "Map",
  // "Error", "Promise", "Uint8Array", "Proxy", "Module" and so on, or else "Object". Empty for a
  // primitive.
  std::string_view builtin_class() const;
  bool strictly_equals(const Value& other) const;
  bool is_instance_of(const Value& constructor) const;

  // A TypeError unless it has the matching type, and a RangeError unless it fits. See `Converter`.
  template <typename T>
  T as() const;

  // The language's conversions. Text is UTF-8.
  bool to_boolean() const;
  double to_number() const;
  std::string to_string() const;
  // A short rendering for messages, which runs no script: "abc", 12, #<Point>.
  std::string describe() const;
  // As JSON.stringify, but a TypeError for what that leaves undefined.
  std::string to_json() const;

  Value get(Text key) const;
  Value get(int64_t index) const;
  // Any key, such as a symbol. One from `Context::make_key` is quicker than text.
  Value get(const Value& key) const;
  template <typename T>
  void set(Text key, T&& value) const;
  template <typename T>
  void set(int64_t index, T&& value) const;
  template <typename T>
  void set(const Value& key, T&& value) const;
  // Adds or replaces an own property. Unlike `set`, it calls no setter, even for "__proto__".
  void define(Text key, const Value& value) const;
  // Defines a property that is not enumerable, and whose value is computed when it is first read.
  void set_lazily(Text key, std::function<Value()> compute) const;
  // As `delete` in strict code.
  void remove(Text key) const;
  // As Object.keys.
  std::vector<std::string> keys() const;

  Value call(const Value& this_value, std::span<const Value> arguments) const;
  // `std::ref(object)` lends an object of a bound class for the call. See `Loan`.
  template <typename... Arguments>
  Value operator()(Arguments&&... arguments) const;
  // As `new`.
  template <typename... Arguments>
  Value construct(Arguments&&... arguments) const;

  // Runs jobs until this promise is settled, and returns its value or throws its reason. It throws
  // too if the jobs run out first. Any other value is returned as it is. In a host function it
  // runs only the jobs of the host's own calls: those of the calling script wait for that to end.
  Value await() const;

  // These return the error that the others throw. The first is for arithmetic types, std::string
  // and nothing else.
  template <typename T>
  Result<T> try_as() const;
  Result<Value> try_get(Text key) const;
  Result<Value> try_get(int64_t index) const;
  Result<void> try_set(Text key, const Value& value) const;
  Result<Value> try_call(const Value& this_value, std::span<const Value> arguments) const;
  Result<Value> try_await() const;

  // The context that it came from. A value from one of the static functions above has none.
  Context context() const;

  // For a function: whether calls of it run machine code at present.
  bool is_compiled() const;
  // For an iterator of a Map or a Set: an array of what it has yet to give. It does not advance.
  Value remaining_items() const;
  // For a promise. The result is its value or its reason, and undefined while it is pending.
  PromiseState promise_state() const;
  Value promise_result() const;
  // For an ArrayBuffer, a typed array or a DataView. They stay valid while this value exists and no
  // script runs. The last few that were asked for do so even if the value was a temporary.
  std::span<uint8_t> bytes() const;
  // For an ArrayBuffer: frees its bytes, as transferring it would.
  void detach() const;

 private:
  friend struct internal::ApiAccess;
  template <typename T>
  friend struct Converter;

  explicit Value(detail::Bits bits) noexcept : bits_(static_cast<uint64_t>(bits)) {}
  Value(uint64_t bits, const void* realm, const Value* neighbour) noexcept
      : bits_(bits), realm_(realm) {
    link_after(neighbour);
  }
  void link_after(const Value* neighbour) const noexcept {
    if (realm_ == nullptr) {
      previous_ = next_ = nullptr;
      return;
    }
    previous_ = neighbour;
    next_ = neighbour->next_;
    next_->previous_ = this;
    neighbour->next_ = this;
  }
  void unlink() const noexcept {
    if (next_ == nullptr) return;
    next_->previous_ = previous_;
    previous_->next_ = next_;
  }
  void set_value(Text key, const Value& value) const;
  void set_value(int64_t index, const Value& value) const;
  void set_value(const Value& key, const Value& value) const;
  Value call_with(std::span<const detail::Bits> immediates) const;
  Value construct_with(std::span<const Value> arguments) const;
  template <typename T>
  auto pass(T&& argument) const;

  // The end of the runtime changes even a constant value.
  mutable uint64_t bits_;
  mutable const void* realm_ = nullptr;
  // The cell of the host function that captured this very variable. Without one, it is a root.
  mutable const void* owner_ = nullptr;
  // The values of one runtime form rings, through which the collector finds them.
  mutable const Value* previous_ = nullptr;
  mutable const Value* next_ = nullptr;
};

}  // namespace hunch
