// The public `Context`.
#include <algorithm>

#include "api/api_state.h"
#include "base/utf.h"
#include "builtins/builtin.h"
#include "runtime/language/scripts.h"
#include "runtime/objects/borrowed_buffer.h"

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

Context::Context(Runtime& runtime) {
  internal::Runtime& engine = ApiAccess::engine_of(runtime);
  internal::check_same_stack(engine);
  internal::Runtime::Entry entry(engine, nullptr);
  internal::Realm* realm = internal::builtins::create_realm(engine);
  realm->set_slot(internal::RealmSlot::Host, internal::make<internal::ContextState>(engine));
  internal::install_module_host(engine, realm);
  global_ = ApiAccess::wrap(realm, realm->global());
}

Value Context::eval(std::string_view source, std::string_view name) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.finish(run_script(entry.runtime, entry.admit_source(name, source)));
}

Value Context::compile_function(std::string_view body, std::span<const std::string_view> parameters,
                                std::string_view name) const {
  std::vector<std::u16string> names;
  for (std::string_view parameter : parameters) names.push_back(internal::utf8_to_utf16(parameter));
  std::vector<std::u16string_view> views(names.begin(), names.end());

  HostEntry entry(ApiAccess::realm_of(*this));
  bool has_module_syntax = false;
  try {
    return entry.wrap(compile_function_body(entry.runtime, entry.admit_source(name, body), views,
                                            has_module_syntax));
  } catch (Error& error) {
    if (has_module_syntax) ApiAccess::mark_module_syntax(error);
    throw;
  }
}

Value Context::make_string(std::string_view text) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(entry.make_string(text));
}

Value Context::make_object() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  return entry.wrap(internal::Object::create(entry.runtime));
}

Value Context::make_array(std::span<const Value> items) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  internal::Array* array = internal::Array::create(entry.runtime);
  for (const Value& item : items) entry.check(array->append(entry.runtime, entry.unwrap(item)));
  return entry.wrap(array);
}

Value Context::make_array_buffer(std::span<const uint8_t> bytes) const {
  HostEntry entry(ApiAccess::realm_of(*this));
  auto* buffer = entry.check(internal::ArrayBuffer::create(entry.runtime, bytes.size()));
  std::ranges::copy(bytes, buffer->data());
  return entry.wrap(buffer);
}

Value Context::make_array_buffer(std::span<uint8_t> bytes,
                                 std::shared_ptr<const void> owner) const {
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
