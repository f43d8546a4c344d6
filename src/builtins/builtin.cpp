// The checks that built-ins of every kind share.
#include "builtins/builtin.h"

#include "builtins/tables.h"

namespace hunch::internal::builtins {

namespace {

// "Map.prototype", or nothing for an object that no constructor leads to.
std::string path_of(Intrinsic owner) {
  if (owner == Intrinsic::None) return {};
  for (const PropertySpec& row : table_of(owner).properties) {
    if (row.kind == PropertySpec::Kind::Intrinsic && std::string_view(row.name) == "constructor") {
      const char* name = table_of(row.intrinsic).name;
      if (name != nullptr) return std::string(name) + ".prototype";
    }
  }
  return {};
}

}  // namespace

Exception throw_incompatible_receiver(Runtime& runtime, const Call& call) {
  auto* function = as<NativeFunction>(call.callee);
  std::string name = function->initial_name();
  if (name.starts_with("get ") || name.starts_with("set ")) name.erase(0, 4);
  std::string path = path_of(function->owner());
  if (!path.empty() && !name.starts_with('[')) path += '.';
  return throw_type_error(runtime, "Method {}{} called on incompatible receiver {}", path, name,
                          describe(call.this_value));
}

Result<void> require_new(Runtime& runtime, const Call& call) {
  if (call.is_construct()) return {};
  return throw_type_error(runtime, "Constructor {} requires 'new'",
                          as<NativeFunction>(call.callee)->initial_name());
}

Result<void> require_callable(Runtime& runtime, Value value) {
  if (value.is_callable()) return {};
  return throw_type_error(runtime, "{} is not a function", describe(value));
}

}  // namespace hunch::internal::builtins
