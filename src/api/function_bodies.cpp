// Makes a function of a whole text.
#include "api/function_bodies.h"

#include "api/api_state.h"
#include "base/utf.h"
#include "runtime/language/scripts.h"
#include "syntax/source.h"

namespace hunch::internal {
namespace {

hunch::Value compile_body(HostEntry& entry, std::shared_ptr<const syntax::Source> source,
                          std::span<const std::string_view> parameters) {
  std::vector<std::u16string> names;
  for (std::string_view parameter : parameters) names.push_back(utf8_to_utf16(parameter));
  std::vector<std::u16string_view> views(names.begin(), names.end());
  bool has_module_syntax = false;
  try {
    return entry.wrap(
        compile_function_body(entry.runtime, std::move(source), views, has_module_syntax));
  } catch (hunch::Error& error) {
    if (has_module_syntax) ApiAccess::mark_module_syntax(error);
    throw;
  }
}

}  // namespace

hunch::Value compile_kept_function(const hunch::Context& context, std::string_view body,
                                   std::shared_ptr<const void> owner,
                                   std::span<const std::string_view> parameters,
                                   std::string_view name) {
  if (body.size() > syntax::Source::max_length) return context.compile_function(body, parameters);
  HostEntry entry(ApiAccess::realm_of(context));
  entry.check(entry.runtime.poll());
  entry.check(entry.runtime.require_room(body.size() * sizeof(char16_t)));
  auto source = std::make_shared<const syntax::Source>(std::string(name), body, std::move(owner));
  return compile_body(entry, std::move(source), parameters);
}

}  // namespace hunch::internal

hunch::Value hunch::Context::compile_function(Text body,
                                              std::span<const std::string_view> parameters,
                                              Text name) const {
  internal::HostEntry entry(internal::ApiAccess::realm_of(*this));
  return internal::compile_body(entry, entry.admit_source(name, body), parameters);
}
