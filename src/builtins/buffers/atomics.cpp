// Atomics. No other thread sees a runtime's buffers, so plain loads and stores are atomic.
#include <algorithm>
#include <functional>

#include "builtins/buffers/views.h"
#include "builtins/buffers/waiters.h"
#include "platform/clock.h"
#include "runtime/jobs.h"

namespace hunch::internal::builtins {
namespace {

// An element of an integer array. Script that runs after it is found can put it out of bounds.
struct Place {
  TypedArray* array;
  size_t index;

  CellKind kind() const { return array->kind(); }
  size_t byte_offset() const { return array->byte_offset() + index * array->element_size(); }

  Result<void> require_index(Runtime& runtime, size_t length) const {
    if (index < length) return {};
    return throw_range_error(runtime, "Invalid atomic access index");
  }

  Result<uint8_t*> address(Runtime& runtime) const {
    TRY(require_in_bounds(runtime, array));
    TRY(require_index(runtime, array->length()));
    return array->address_of(index);
  }
};

Result<Place> find_place(Runtime& runtime, TypedArray* array, Value index) {
  size_t length = array->length();
  Place place = {array, TRY(to_index(runtime, index))};
  TRY(place.require_index(runtime, length));
  return place;
}

Result<Place> find_integer(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(validate_typed_array(runtime, call[0]));
  if (is_float_kind(array->kind()) || array->kind() == CellKind::Uint8ClampedArray) {
    return throw_is_not(runtime, array, "an integer typed array");
  }
  return find_place(runtime, array, call[1]);
}

Result<TypedArray*> validate_waitable(Runtime& runtime, Value value) {
  TypedArray* array = TRY(validate_typed_array(runtime, value));
  if (array->kind() == CellKind::Int32Array || array->kind() == CellKind::BigInt64Array)
    return array;
  return throw_is_not(runtime, array, "an Int32Array or a BigInt64Array");
}

Result<uint64_t> to_operand(Runtime& runtime, CellKind kind, Value value) {
  return encode_element(kind, TRY(to_element_numeric(runtime, kind, value)));
}

// Gives the value that the element had.
Result<Value> update(Runtime& runtime, Place place, auto new_bits) {
  uint8_t* address = TRY(place.address(runtime));
  uint64_t old_bits = load_element(place.kind(), address);
  store_element(place.kind(), address, new_bits(old_bits));
  return decode_element(runtime, place.kind(), old_bits);
}

struct Replace {
  uint64_t operator()(uint64_t, uint64_t operand) const { return operand; }
};

template <typename Operation>
Result<Value> modify(Runtime& runtime, const Call& call) {
  Place place = TRY(find_integer(runtime, call));
  uint64_t operand = TRY(to_operand(runtime, place.kind(), call[2]));
  return update(runtime, place, [=](uint64_t bits) { return Operation()(bits, operand); });
}

Result<Value> compare_exchange(Runtime& runtime, const Call& call) {
  Place place = TRY(find_integer(runtime, call));
  uint64_t expected = TRY(to_operand(runtime, place.kind(), call[2]));
  uint64_t replacement = TRY(to_operand(runtime, place.kind(), call[3]));
  return update(runtime, place,
                [=](uint64_t bits) { return bits == expected ? replacement : bits; });
}

Result<Value> load(Runtime& runtime, const Call& call) {
  Place place = TRY(find_integer(runtime, call));
  TRY(place.address(runtime));
  return place.array->at(place.index);
}

Result<Value> store(Runtime& runtime, const Call& call) {
  Place place = TRY(find_integer(runtime, call));
  Value numeric = TRY(to_element_numeric(runtime, place.kind(), call[2]));
  if (numeric.is_number()) numeric = Value::number(TRY(to_integer_or_infinity(runtime, numeric)));
  TRY(place.address(runtime));
  place.array->set_at(place.index, numeric);
  return numeric;
}

Result<Value> is_lock_free(Runtime& runtime, const Call& call) {
  double size = TRY(to_integer_or_infinity(runtime, call[0]));
  return Value::boolean(size == 1 || size == 2 || size == 4 || size == 8);
}

Result<Value> pause(Runtime& runtime, const Call& call) {
  if (call[0].is_undefined() || (call[0].is_number() && std::fmod(call[0].as_number(), 1) == 0)) {
    return Value();
  }
  return throw_is_not(runtime, call[0], "an integer");
}

Value outcome(Runtime& runtime, std::string_view text) { return String::intern(runtime, text); }

// What `wait` and `waitAsync` are asked to do.
struct Wait {
  Place place;
  bool is_equal;
  double milliseconds;
};

Result<Wait> read_wait(Runtime& runtime, const Call& call) {
  TypedArray* array = TRY(validate_waitable(runtime, call[0]));
  if (!array->buffer()->is_shared()) return throw_is_not(runtime, array, "a shared typed array");
  Place place = TRY(find_place(runtime, array, call[1]));
  uint64_t expected = TRY(to_operand(runtime, place.kind(), call[2]));
  double timeout = TRY(to_number(runtime, call[3]));
  bool is_equal = load_element(place.kind(), TRY(place.address(runtime))) == expected;
  return Wait{place, is_equal, std::isnan(timeout) ? INFINITY : std::max(timeout, 0.0)};
}

// Nothing can notify it, so it sleeps, in stretches that are short enough to be interrupted.
Result<Value> wait(Runtime& runtime, const Call& call) {
  Wait request = TRY(read_wait(runtime, call));
  if (!request.is_equal) return outcome(runtime, "not-equal");
  JobQueue::Time deadline = JobQueue::now() + request.milliseconds;
  while (true) {
    TRY(runtime.poll());
    double left = deadline - JobQueue::now();
    if (left <= 0) return outcome(runtime, "timed-out");
    platform::sleep_for(platform::Milliseconds(std::min(left, 5.0)));
  }
}

Result<Value> wait_async(Runtime& runtime, const Call& call) {
  auto [place, is_equal, milliseconds] = TRY(read_wait(runtime, call));
  bool waits = is_equal && milliseconds > 0;
  Value value = waits
                    ? add_waiter(runtime, place.array->buffer(), place.byte_offset(), milliseconds)
                    : outcome(runtime, is_equal ? "timed-out" : "not-equal");
  Object* result = Object::create(runtime);
  result->define_directly(PropertyKey::from_ascii(runtime, "async"), Value::boolean(waits));
  result->define_directly(runtime.names.value, value);
  return result;
}

Result<Value> notify(Runtime& runtime, const Call& call) {
  Place place = TRY(find_place(runtime, TRY(validate_waitable(runtime, call[0])), call[1]));
  double most = call[2].is_undefined() ? INFINITY : TRY(to_integer_or_infinity(runtime, call[2]));
  return index_value(TRY(wake_waiters(runtime, place.array->buffer(), place.byte_offset(), most)));
}

constexpr PropertySpec properties[] = {
    method("add", 3, modify<std::plus<>>),
    method("and", 3, modify<std::bit_and<>>),
    method("compareExchange", 4, compare_exchange),
    method("exchange", 3, modify<Replace>),
    method("isLockFree", 1, is_lock_free),
    method("load", 2, load),
    method("notify", 3, notify),
    method("or", 3, modify<std::bit_or<>>),
    method("pause", 0, pause),
    method("store", 3, store),
    method("sub", 3, modify<std::minus<>>),
    method("wait", 4, wait),
    method("waitAsync", 4, wait_async),
    method("xor", 3, modify<std::bit_xor<>>),
    to_string_tag("Atomics"),
};

}  // namespace

constinit const BuiltinObject atomics_object = {.properties = properties};

}  // namespace hunch::internal::builtins
