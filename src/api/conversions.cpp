// The library's half of the conversions between C++ types and values.
#include "api/conversions.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "api/api_state.h"
#include "api/short_text.h"
#include "builtins/date/date.h"
#include "runtime/errors.h"
#include "runtime/objects/array.h"
#include "runtime/objects/collection.h"
#include "runtime/objects/operations.h"
#include "runtime/objects/typed_array.h"
#include "runtime/values/bigint.h"

namespace hunch::internal {
namespace {

Result<Value> refuse_change(Runtime& runtime, const Call& call) {
  return throw_type_error(runtime, "This is a read-only copy of a member of a C++ object");
}

Result<void> make_read_only(Runtime& runtime, Object* object) {
  if (auto* wrapper = as_if<HostObject>(object)) {
    wrapper->make_constant();
    return {};
  }
  if (is<Collection>(object)) {
    Value refusal = NativeFunction::create(runtime, refuse_change, "", 0);
    for (const char* name : {object->kind() == CellKind::Map ? "set" : "add", "delete", "clear"}) {
      object->define_directly(PropertyKey::from_ascii(runtime, name), refusal, NoAttributes);
    }
  }
  return set_integrity_level(runtime, object, IntegrityLevel::Frozen);
}

}  // namespace

std::optional<uint64_t> integer_within(Value value, detail::IntegerLimits limits) {
  if (const auto* bigint = value.as_if<BigInt>()) {
    uint64_t bits = bigint->low_64_bits();
    bool looks_negative = limits.lowest < 0 && static_cast<int64_t>(bits) < 0;
    bool fits = bigint->bit_length() <= 64 && bigint->is_negative() == looks_negative;
    return limits.is_wide() && fits ? std::optional(bits) : std::nullopt;
  }
  if (!value.is_number()) return std::nullopt;
  double number = value.as_number();
  // The host's floating-point mode may take a denormal for zero, but not its bits.
  uint64_t magnitude = std::bit_cast<uint64_t>(number) << 1;
  if (magnitude != 0 && magnitude >> 53 == 0) return std::nullopt;
  // Unlike the operators, these comparisons raise no floating-point exception for a NaN.
  if (!std::isgreaterequal(number, static_cast<double>(limits.lowest)) ||
      !std::islessequal(number, static_cast<double>(limits.highest)) ||
      number != std::trunc(number)) {
    return std::nullopt;
  }
  return static_cast<int64_t>(number);
}

hunch::Value ApiAccess::note_copy(const hunch::Value& value) {
  Runtime& runtime = Runtime::of(realm_of(value));
  detail::ReadOnlyCopy* copy = runtime.service<ApiState>().read_only_copy;
  if (copy != nullptr && copy->activation_ == runtime.activation) copy->parts_.push_back(value);
  return value;
}

}  // namespace hunch::internal

namespace hunch::detail {

using internal::ApiAccess;
using internal::ApiState;
using internal::HostEntry;

namespace {

internal::Runtime& engine_at(void* engine) { return *static_cast<internal::Runtime*>(engine); }

internal::Array* array_in(const Value& array) {
  return ApiAccess::unwrap(array).as<internal::Array>();
}

}  // namespace

void refuse(const Value& value, std::string_view wanted) {
  throw Error("TypeError", fmt::format("{} is not {}", value.describe(), wanted));
}

const Value& require_type(const Value& value, Value::Type type) {
  constexpr const char* names[] = {"undefined", "null",     "a boolean", "a number",  "a string",
                                   "a symbol",  "a BigInt", "an object", "a function"};
  if (value.type() != type) refuse(value, names[static_cast<size_t>(type)]);
  return value;
}

std::string require_string(const Value& value) {
  if (internal::String* text = as_short_flat_string(ApiAccess::unwrap(value))) {
    return copy_text(text);
  }
  return require_type(value, Value::Type::String).to_string();
}

uint64_t require_integer(const Value& value, IntegerLimits limits) {
  if (std::optional bits = integer_within(ApiAccess::unwrap(value), limits)) return *bits;
  if (limits.is_wide() && value.type() == Value::Type::BigInt) {
    throw Error("RangeError", fmt::format("{} does not fit in 64 {} bits", value.describe(),
                                          limits.lowest < 0 ? "signed" : "unsigned"));
  }
  require_type(value, Value::Type::Number);
  throw Error("RangeError", fmt::format("{} is not an integer from {} to {}", value.describe(),
                                        limits.lowest, limits.highest));
}

uint32_t require_array(const Value& value) {
  if (!value.is_array()) refuse(value, "an array");
  internal::Array* array = array_in(value);
  // A length alone costs a script nothing, but the host would fill its own memory with the holes.
  if (array->length() > internal::Runtime::of(array).limits().memory_used() / sizeof(uint64_t)) {
    throw Error("RangeError", "The array is too sparse to convert");
  }
  return array->length();
}

void require_length(const Value& array, size_t length) {
  if (require_array(array) != length) refuse(array, fmt::format("an array of length {}", length));
}

std::vector<std::string> require_record(const Value& value) {
  if (value.builtin_class() != "Object") refuse(value, "a plain object");
  std::vector<std::string> keys = value.keys();
  std::set<std::string_view> suspects;
  for (const std::string& key : keys) {
    // Where UTF-8 has replaced a lone surrogate, the key would not find its value.
    if (key.find("\uFFFD") == key.npos) continue;
    HostEntry entry(ApiAccess::realm_of(value));
    internal::Object* object = entry.unwrap(value).as_object();
    if (!suspects.insert(key).second ||
        !entry.check(object->has_property(entry.runtime, entry.make_key(key)))) {
      refuse(value, "an object whose keys have no lone surrogates");
    }
  }
  return keys;
}

std::span<uint8_t> require_elements(const Value& value, std::string_view class_name) {
  if (class_name.empty() || value.builtin_class() == class_name) return value.bytes();
  throw Error("TypeError", fmt::format("Expected {}, but got {}", class_name, value.describe()));
}

uint32_t& pin_count_of(const Value& value) {
  internal::Cell* cell = ApiAccess::unwrap(value).as_cell();
  auto* buffer = internal::as_if<internal::ArrayBuffer>(cell);
  if (buffer == nullptr) buffer = static_cast<internal::BufferView*>(cell)->buffer();
  return buffer->pin_count();
}

Value require_collection(const Value& value, bool is_map) {
  if (value.builtin_class() != (is_map ? "Map" : "Set")) refuse(value, is_map ? "a Map" : "a Set");
  HostEntry entry(ApiAccess::realm_of(value));
  const auto* collection = entry.unwrap(value).as<internal::Collection>();
  internal::Array* items = internal::Array::create(entry.runtime);
  internal::Collection::Cursor cursor;
  for (auto key = cursor.advance(collection); !key.is_hole(); key = cursor.advance(collection)) {
    entry.check(items->append(entry.runtime, key));
    if (is_map) entry.check(items->append(entry.runtime, cursor.value(collection)));
  }
  return entry.wrap(items);
}

Value make_collection(const Value& items, bool is_map) {
  HostEntry entry(ApiAccess::realm_of(items));
  auto* collection = internal::Collection::create(
      entry.runtime, is_map ? internal::CellKind::Map : internal::CellKind::Set);
  for (uint32_t index = 0; index < array_in(items)->length();) {
    internal::Value key = entry.unwrap(items.get(index++));
    internal::Value value = is_map ? entry.unwrap(items.get(index++)) : key;
    entry.check(collection->insert(entry.runtime, key, value));
  }
  return ApiAccess::note_copy(entry.wrap(collection));
}

double require_date(const Value& value) {
  const auto* date = ApiAccess::unwrap(value).as_if<internal::builtins::Date>();
  double milliseconds = date != nullptr ? date->time() : NAN;
  if (std::isnan(milliseconds)) refuse(value, "a valid Date");
  return milliseconds;
}

Value make_date(const Context& context, double milliseconds) {
  HostEntry entry(ApiAccess::realm_of(context));
  return entry.wrap(entry.check(
      construct(entry.runtime, intrinsic(entry.runtime, internal::Intrinsic::DateConstructor),
                {internal::Value::number(milliseconds)})));
}

std::span<const Bits> plain_elements(const Value& array) {
  if (array_in(array)->has_flags(internal::Object::Sparse)) return {};
  internal::Elements* elements = array_in(array)->elements();
  return {reinterpret_cast<const Bits*>(elements->data()), elements->length()};
}

std::span<const Bits> few_plain_elements(const Value& value) {
  constexpr uint32_t few = 64;
  if (!value.is_array()) return {};
  internal::Array* array = array_in(value);
  std::span<const Bits> elements = plain_elements(value);
  bool is_nested = internal::Runtime::of(array).service<ApiState>().copying_depth != 0;
  if (is_nested || array->length() > few || elements.size() != array->length()) return {};
  return elements;
}

Value make_number_array(const Context& context, std::span<const Bits> numbers) {
  HostEntry entry(ApiAccess::realm_of(context));
  std::span values(reinterpret_cast<const internal::Value*>(numbers.data()), numbers.size());
  return ApiAccess::note_copy(
      entry.wrap(entry.check(internal::Array::create(entry.runtime, values))));
}

Value make_string_array(const Context& context, std::span<const std::string> texts) {
  HostEntry entry(ApiAccess::realm_of(context));
  internal::Array* array = internal::Array::create(entry.runtime);
  for (const std::string& text : texts) {
    entry.check(entry.runtime.poll_for_stop());
    entry.check(array->append(entry.runtime, entry.make_string(text)));
  }
  return ApiAccess::note_copy(entry.wrap(array));
}

void append(const Value& array, const Value& item) {
  HostEntry entry(ApiAccess::realm_of(array));
  entry.check(entry.runtime.poll_for_stop());
  entry.check(array_in(array)->append(entry.runtime, entry.unwrap(item)));
}

void run_as_one_call(const Value& value, void (*steps)(void*), void* state) {
  if (ApiAccess::realm_if_any(value) == nullptr || !ApiAccess::bits_of(value).is_cell()) {
    return steps(state);
  }
  HostEntry entry(ApiAccess::realm_of(value));
  // A script can give a cycle for a type that contains itself.
  entry.check(entry.runtime.check_stack());
  auto newest_job = [&] {
    const auto* jobs = internal::JobQueue::find(entry.runtime.outermost_realm());
    return jobs != nullptr ? jobs->newest() : nullptr;
  };
  const internal::Job* earlier_job = newest_job();
  steps(state);
  if (entry.runtime.termination() != internal::Termination::None) {
    throw ApiAccess::take_error(entry.runtime);
  }
  if (newest_job() != earlier_job) entry.finish(internal::Value());
}

Copying::Copying(const Value& container)
    : container_(container), engine_(&internal::Runtime::of(ApiAccess::realm_of(container))) {
  auto& state = engine_at(engine_).service<ApiState>();
  if (state.copying_depth++ == 0) state.copied_bytes = 0;
}

Copying::~Copying() { engine_at(engine_).service<ApiState>().copying_depth--; }

const Value& Copying::count(const Value& item, size_t own_bytes) const {
  internal::Runtime& runtime = engine_at(engine_);
  auto& state = runtime.service<ApiState>();
  auto* string = ApiAccess::unwrap(item).as_if<internal::String>();
  state.copied_bytes += own_bytes + (string != nullptr ? string->length() : 0);
  if (state.copied_bytes > runtime.limits().memory_limit()) {
    throw Error("RangeError",
                "The value is too large to convert: its copy would exceed the memory limit");
  }
  if (runtime.limits().must_stop()) {
    HostEntry(ApiAccess::realm_of(container_)).check(runtime.poll_for_stop());
  }
  return item;
}

// It stops short of the limits, and leaves it to `count` to report them.
void Copying::copy_plain_strings(std::vector<std::string>& texts) const {
  const internal::Limits& limits = engine_at(engine_).limits();
  size_t& copied_bytes = engine_at(engine_).service<ApiState>().copied_bytes;
  std::span<const Bits> elements = plain_elements(container_);
  texts.reserve(std::min(elements.size(), limits.memory_limit() / sizeof(std::string)));
  for (Bits bits : elements) {
    internal::String* text =
        as_short_flat_string(internal::Value::from_bits(static_cast<uint64_t>(bits)));
    if (text == nullptr || limits.must_stop()) return;
    size_t bytes = sizeof(std::string) + text->length();
    if (copied_bytes + bytes > limits.memory_limit()) return;
    copied_bytes += bytes;
    texts.push_back(copy_text(text));
  }
}

Walk::Walk(const Context& context) : engine_(&internal::Runtime::of(ApiAccess::realm_of(context))) {
  engine_at(engine_).service<ApiState>().walk_depth++;
}

Walk::~Walk() { engine_at(engine_).service<ApiState>().walk_depth--; }

ReadOnlyCopy::ReadOnlyCopy(const Context& context)
    : engine_(&internal::Runtime::of(ApiAccess::realm_of(context))),
      activation_(engine_at(engine_).activation),
      outer_(std::exchange(engine_at(engine_).service<ApiState>().read_only_copy, this)) {}

ReadOnlyCopy::~ReadOnlyCopy() { engine_at(engine_).service<ApiState>().read_only_copy = outer_; }

const Value& ReadOnlyCopy::finish(const Value& copy) {
  for (const Value& part : parts_) {
    HostEntry entry(ApiAccess::realm_of(part));
    entry.check(internal::make_read_only(entry.runtime, entry.unwrap(part).as_object()));
  }
  return copy;
}

}  // namespace hunch::detail
