// The ring of values, and the way from the host into the engine.
#include "api/access.h"

#include "api/api_state.h"
#include "api/short_text.h"
#include "runtime/values/utf8.h"
#include "syntax/source.h"

namespace hunch::internal {

void throw_misuse(const char* message) { throw hunch::Error("TypeError", message); }

hunch::Value ApiAccess::wrap(Realm* realm, Value value) {
  return wrap(Runtime::of(realm).service<ApiState>().values.young.head(), realm, value);
}

void ApiAccess::move_to_ring(const hunch::Value& value, const hunch::Value& head) {
  value.unlink();
  value.link_after(&head);
}

void ApiAccess::expire(const hunch::Value& value) {
  value.unlink();
  if (Value::from_bits(value.bits_).is_cell()) value.bits_ = expired_bits;
  value.realm_ = nullptr;
  value.previous_ = value.next_ = nullptr;
}

void ApiAccess::merge_rings(hunch::Value& from, hunch::Value& into) {
  if (from.next_ == &from) return;
  from.previous_->next_ = into.next_;
  into.next_->previous_ = from.previous_;
  into.next_ = from.next_;
  from.next_->previous_ = &into;
  start_ring(from);
}

hunch::Position position_of(SourcePoint point) {
  syntax::Location location = point.source->locate(point.position);
  return {point.source->name(), location.line, location.column};
}

std::shared_ptr<const syntax::Source> make_source(std::string_view name, std::string_view utf8) {
  if (utf8.size() > syntax::Source::max_length) {
    throw hunch::Error("RangeError", "The script is too long");
  }
  auto source = std::make_shared<const syntax::Source>(std::string(name), utf8, nullptr);
  source->text();  // converts it, while the bytes are there
  return source;
}

// It is the guest's script that was stopped, and not only its caller's.
void HostEntry::disown_jobs_if_stopped(JobQueue& jobs) {
  std::span frames = runtime.stopped_frames();
  if (!frames.empty() && frames[0].code->realm == &runtime.realm()) {
    jobs.disown_jobs_of(&runtime.realm());
  }
}

hunch::Value HostEntry::finish(Result<Value> result) {
  hunch::Value value = wrap(result);
  ApiState& state = exit_.state;
  if (runtime.entry_depth() == 1) {
    state.spanned_buffers = {};
    if (state.runs_jobs) check(state.drain_jobs(realm_));
  }
  if (HUNCH_UNLIKELY(state.has_discarded())) release_discarded();
  return value;
}

// A destructor may settle a promise, whose jobs may leave more to destroy.
void HostEntry::release_discarded() {
  ApiState& state = exit_.state;
  for (int round = 0; round < ApiState::most_release_rounds && state.has_discarded(); round++) {
    state.release_discarded();
    if (runtime.entry_depth() != 1 || !state.runs_jobs || !state.may_release()) return;
    check(state.drain_jobs(realm_));
  }
}

String* HostEntry::make_string(std::string_view utf8) {
  if (utf8.size() > String::max_length) check<void>(String::throw_invalid_length(runtime));
  if (is_ascii(utf8)) return check(String::try_create(runtime, utf8));
  return check(decode_utf8(runtime, {reinterpret_cast<const uint8_t*>(utf8.data()), utf8.size()}));
}

std::shared_ptr<const syntax::Source> HostEntry::admit_source(std::string_view name,
                                                              std::string_view utf8) {
  check(runtime.poll());
  if (utf8.size() <= syntax::Source::max_length)
    check(runtime.require_room(utf8.size() * sizeof(char16_t)));
  return make_source(name, utf8);
}

PropertyKey HostEntry::make_key(std::string_view utf8) {
  if (String* atom = exit_.state.keys.find(runtime, utf8)) return PropertyKey::from_name(atom);
  constexpr size_t longest_unchecked = 1024;
  if (utf8.size() <= longest_unchecked && Characters(utf8).is_ascii()) {
    return PropertyKey::from_ascii(runtime, utf8);
  }
  return PropertyKey::from_string(make_string(utf8));
}

// Inside a call from a script, the script has chosen the size, so the limit must have room for it.
std::string HostEntry::to_utf8(String* string) {
  if (string->length() > longest_unchecked_string && runtime.entry_depth() > 1) {
    Characters text = check(string->flat())->characters();
    // Up to three bytes for a code unit.
    size_t bytes_per_unit = text.is_wide() ? 3 : text.is_ascii() ? 1 : 2;
    check(runtime.require_room(text.length() * bytes_per_unit));
  }
  return string->to_utf8();
}

}  // namespace hunch::internal

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

namespace {

thread_local detail::Adoption* current_adoption = nullptr;

// Few arguments need no cell.
template <typename Action>
auto with_arguments(HostEntry& entry, std::span<const Value> arguments, Action action) {
  if (arguments.size() > internal::max_argument_count) {
    throw Error("RangeError", "Too many arguments in a function call");
  }
  internal::Value few[4];
  internal::Value* values = few;
  if (arguments.size() > std::size(few)) {
    values = entry.check(internal::ValueArray::try_create(entry.runtime, arguments.size()))->data();
  }
  for (size_t i = 0; i < arguments.size(); i++) values[i] = entry.unwrap(arguments[i]);
  return action(std::span(values, arguments.size()));
}

internal::Result<internal::Value> call_in(HostEntry& entry, const Value& function,
                                          const Value& this_value,
                                          std::span<const Value> arguments) {
  return with_arguments(entry, arguments, [&](std::span<internal::Value> values) {
    return call_function(entry.runtime, ApiAccess::bits_of(function), entry.unwrap(this_value),
                         values);
  });
}

}  // namespace

detail::Adoption::Adoption(const void* owner, std::span<const std::byte> place)
    : owner_(owner), place_(place), outer_(std::exchange(current_adoption, this)) {}

detail::Adoption::~Adoption() { current_adoption = outer_; }

void Text::refuse_null() { throw Error("TypeError", "The text is a null pointer"); }

Value::Value(const Value& other) noexcept : Value(other.bits_, other.realm_, &other) {
  if (HUNCH_LIKELY(current_adoption == nullptr)) return;
  std::span place = current_adoption->place_;
  uintptr_t offset = reinterpret_cast<uintptr_t>(this) - reinterpret_cast<uintptr_t>(place.data());
  if (place.empty()) other.owner_ = current_adoption->owner_;
  if (offset < place.size()) owner_ = current_adoption->owner_;
  current_adoption->count_++;
}

Value& Value::operator=(const Value& other) noexcept {
  if (this == &other) return *this;
  unlink();
  bits_ = other.bits_;
  realm_ = other.realm_;
  link_after(&other);
  return *this;
}

// A host may call these millions of times, so they are here, where all of the above can be inlined.
[[gnu::flatten]] Value Value::call(const Value& this_value,
                                   std::span<const Value> arguments) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.finish(call_in(entry, *this, this_value, arguments));
}

[[gnu::flatten]] Value Value::call_with(std::span<const detail::Bits> immediates) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  std::span values(reinterpret_cast<const internal::Value*>(immediates.data()), immediates.size());
  return entry.finish(call_function(entry.runtime, ApiAccess::bits_of(*this), {}, values));
}

[[gnu::flatten]] Value Context::make_string(Text text) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(entry.make_string(text));
}

// Throwing in C++ takes longer than all the rest.
Result<Value> Value::try_call(const Value& this_value, std::span<const Value> arguments) const {
  try {
    HostEntry entry(ApiAccess::realm_of(*this));
    internal::Result<internal::Value> result = call_in(entry, *this, this_value, arguments);
    if (result.threw()) return ApiAccess::take_error(entry.runtime);
    return entry.finish(result);
  } catch (const Error& error) {
    return error;
  }
}

Value Value::construct_with(std::span<const Value> arguments) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.finish(with_arguments(entry, arguments, [&](std::span<internal::Value> values) {
    return entry.check(internal::construct(entry.runtime, entry.unwrap(*this), values));
  }));
}

}  // namespace hunch
