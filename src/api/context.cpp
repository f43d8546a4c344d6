// The public `Context`.
#include "api/access.h"
#include "base/utf.h"
#include "builtins/builtin.h"
#include "runtime/jobs.h"
#include "runtime/language/scripts.h"
#include "syntax/source.h"

namespace hunch {

using internal::ApiAccess;
using internal::HostEntry;

Context::Context(Runtime& runtime) {
  internal::Runtime& engine = ApiAccess::engine_of(runtime);
  internal::Runtime::Entry entry(engine, nullptr);
  internal::Realm* realm = internal::builtins::create_realm(engine);
  global_ = ApiAccess::wrap(realm, realm->global());
}

Value Context::eval(std::string_view source, std::string_view name) const {
  if (source.size() > internal::syntax::Source::max_length) {
    throw Error("RangeError", "The script is too long");
  }
  HostEntry entry(ApiAccess::realm_of(*this));
  auto text = std::make_shared<const internal::syntax::Source>(std::string(name),
                                                               internal::utf8_to_utf16(source));
  return entry.wrap(run_script(entry.runtime, std::move(text)));
}

void Context::run_jobs() const {
  HostEntry entry(ApiAccess::realm_of(*this));
  entry.check(entry.runtime.service<internal::Jobs>().run_all());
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

}  // namespace hunch
