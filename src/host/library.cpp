#include "host/library.h"

#include <algorithm>

#include "api/function_bodies.h"
#include "host/console.h"
#include "web/library.h"

namespace hunch::host {
namespace {

const LibrarySource* find_source(std::string_view name) {
  auto found = std::ranges::find(library_sources(), name, &LibrarySource::name);
  return found != library_sources().end() ? &*found : nullptr;
}

}  // namespace

Library::Library(const Context& context, std::function<Value()> create_native)
    : context_(context),
      create_native_(std::move(create_native)),
      web_(web::create_library(context)) {}

bool Library::is_public(std::string_view name) {
  return !name.starts_with("internal/") && find_source(name) != nullptr;
}

std::string Library::list_public() {
  std::string list;
  for (const LibrarySource& source : library_sources()) {
    if (is_public(source.name)) list.append(list.empty() ? "node:" : ", node:").append(source.name);
  }
  return list;
}

Value Library::console() {
  if (console_.is_undefined()) console_ = create_console(*this);
  return console_;
}

Value Library::require(const std::string& name) {
  if (name.starts_with("web/")) return web_(name);
  if (auto found = modules_.find(name); found != modules_.end())
    return found->second.get("exports");
  const LibrarySource* source = find_source(name);
  if (source == nullptr) throw Error("Error", "The shell has no module " + name);

  if (native_.is_undefined()) native_ = create_native_();
  constexpr std::string_view parameters[] = {"module", "require", "native"};
  Value body =
      internal::compile_kept_function(context_, source->text, nullptr, parameters, "node:" + name);
  Value module = context_.make_object();
  body(module, [this](const std::string& other) { return require(other); }, native_);
  // Not before it has run: it may have failed for lack of stack, and can then be tried again. So
  // modules that need each other must do so from inside their functions.
  return modules_.emplace(name, module).first->second.get("exports");
}

}  // namespace hunch::host
