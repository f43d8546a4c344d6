// The public `Context`.
#include "api/api_state.h"
#include "base/utf.h"
#include "builtins/builtin.h"
#include "builtins/json/json.h"
#include "runtime/errors.h"
#include "runtime/language/scripts.h"
#include "runtime/objects/borrowed_buffer.h"
#include "runtime/objects/operations.h"
#include "runtime/values/bigint.h"

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

namespace {

// What `let`, `const` and `class` declare hides a property of the global object.
internal::Object* holder_of_variable(HostEntry& entry, internal::PropertyKey key) {
  if (key.is_index()) return entry.runtime.realm().global();
  internal::Object* lexicals = entry.runtime.realm().global_lexicals;
  internal::PropertyInfo lexical = lexicals->shape()->find(key);
  if (!lexical.exists) return entry.runtime.realm().global();
  if (lexicals->slot(lexical.location).is_hole()) {
    throw Error("ReferenceError", "Cannot access '" + key.describe() + "' before initialization");
  }
  return lexicals;
}

}  // namespace

internal::Realm* internal::ApiState::neutral_realm() {
  if (neutral_realm_ == nullptr) neutral_realm_ = make<Realm>(runtime_);
  return neutral_realm_;
}

Context::Context(Runtime& runtime) {
  internal::Runtime& engine = ApiAccess::engine_of(runtime);
  internal::check_same_stack(engine);
  if (!engine.service<internal::ApiState>().release_from_anywhere()) {
    throw Error("TypeError", "A destructor has destroyed the runtime");
  }
  HostEntry entry(engine.service<internal::ApiState>().neutral_realm());
  internal::Realm* realm = internal::builtins::create_realm(engine);
  realm->set_slot(internal::RealmSlot::Host, internal::make<internal::ContextState>(engine));
  internal::install_module_host(engine, realm);
  // What another context's call leaves for this one goes there, and no cell can be made then.
  internal::JobQueue::of(realm);
  global_ = ApiAccess::wrap(realm, realm->global());
}

Value Context::eval(Text source, Text name) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.finish(run_script(entry.runtime, entry.admit_source(name, source)));
}

Value Context::get(Text name) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::PropertyKey key = entry.make_key(name);
  return entry.wrap(holder_of_variable(entry, key)->get(entry.runtime, key));
}

void Context::set_variable(Text name, const Value& value) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::PropertyKey key = entry.make_key(name);
  entry.check(holder_of_variable(entry, key)->set(entry.runtime, key, entry.unwrap(value)));
}

Value Context::make_key(Text text) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(entry.make_key(text).to_value(entry.runtime));
}

Value Context::make_symbol(Text description) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(internal::Symbol::create(entry.runtime, entry.make_string(description)));
}

Value Context::make_bigint(uint64_t bits, bool is_signed) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  using internal::BigInt;
  return entry.wrap(is_signed ? BigInt::from_int64(entry.runtime, static_cast<int64_t>(bits))
                              : BigInt::from_uint64(entry.runtime, bits));
}

Value Context::parse_json(Text text) const {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string_view json = text;
  if (json.starts_with(byte_order_mark)) json.remove_prefix(byte_order_mark.size());
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(internal::builtins::parse_json(entry.runtime, entry.make_string(json)));
}

Value Context::make_object() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return ApiAccess::note_copy(entry.wrap(internal::Object::create(entry.runtime)));
}

Value Context::make_array(std::span<const Value> items) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Array* array = internal::Array::create(entry.runtime);
  for (const Value& item : items) entry.check(array->append(entry.runtime, entry.unwrap(item)));
  return ApiAccess::note_copy(entry.wrap(array));
}

Value Context::make_array_buffer(std::span<const uint8_t> bytes) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(internal::create_buffer_copy(entry.runtime, bytes));
}

Value Context::make_typed_array(std::span<const std::byte> bytes,
                                std::string_view class_name) const {
  using internal::Intrinsic;
#define HUNCH_NAMED(Name) {#Name "Array", Intrinsic::Name##ArrayConstructor}
  static const std::map<std::string_view, Intrinsic> constructors = {
      HUNCH_NAMED(Int8),    HUNCH_NAMED(Uint8),  HUNCH_NAMED(Int16),    HUNCH_NAMED(Uint16),
      HUNCH_NAMED(Int32),   HUNCH_NAMED(Uint32), HUNCH_NAMED(BigInt64), HUNCH_NAMED(BigUint64),
      HUNCH_NAMED(Float32), HUNCH_NAMED(Float64)};
#undef HUNCH_NAMED
  HostEntry entry(ApiAccess::realm_of(*this));
  Value buffer = make_array_buffer({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
  return entry.wrap(
      entry.check(construct(entry.runtime, intrinsic(entry.runtime, constructors.at(class_name)),
                            {entry.unwrap(buffer)})));
}

Value Context::make_array_buffer(std::span<uint8_t> bytes,
                                 std::shared_ptr<const void> owner) const {
  if (bytes.empty()) return make_array_buffer(bytes);
  if (bytes.data() == nullptr) throw Error("TypeError", "The bytes are a null pointer");
  if (reinterpret_cast<uintptr_t>(bytes.data()) % sizeof(double) != 0) {
    throw Error("RangeError", "The bytes of a buffer must be aligned to eight");
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  entry.runtime.service<internal::ApiState>().release_discarded();
  auto* lender = internal::make<internal::HostOwner<const void>>(entry.runtime, std::move(owner),
                                                                 internal::CellKind::Internal);
  return entry.wrap(create_borrowed_buffer(entry.runtime, bytes, lender));
}

}  // namespace hunch
