#include "host/library.h"

#include <algorithm>

namespace hunch::host {
namespace {

const LibrarySource* find_source(std::string_view name) {
  auto found = std::ranges::find(library_sources(), name, &LibrarySource::name);
  return found != library_sources().end() ? &*found : nullptr;
}

}  // namespace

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

Value Library::require(const std::string& name) {
  if (auto found = modules_.find(name); found != modules_.end())
    return found->second.get("exports");
  const LibrarySource* source = find_source(name);
  if (source == nullptr) throw Error("Error", "The shell has no module " + name);

  if (native_.is_undefined()) native_ = create_native_();
  constexpr std::string_view parameters[] = {"module", "require", "native"};
  Value body = context_.compile_function(source->text, parameters, "node:" + name);
  Value module = context_.make_object();
  body(module, [this](const std::string& other) { return require(other); }, native_);
  // Not before it has run: it may have failed for lack of stack, and can then be tried again. So
  // modules that need each other must do so from inside their functions.
  return modules_.emplace(name, module).first->second.get("exports");
}

}  // namespace hunch::host
