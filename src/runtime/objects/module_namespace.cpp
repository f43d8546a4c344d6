// Makes module namespaces, and reads their bindings.
#include "runtime/objects/module_namespace.h"

#include <algorithm>

#include "runtime/functions/scope.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/own_properties.h"

namespace hunch::internal {

Result<ModuleNamespace*> ModuleNamespace::create(Runtime& runtime, std::span<const Value> names) {
  ValueArray* sorted = TRY(ValueArray::try_create(runtime, names.size()));
  for (uint32_t i = 0; i < names.size(); i++) sorted->set(i, names[i].as_string()->intern());
  std::sort(sorted->data(), sorted->data() + sorted->size(), [](Value left, Value right) {
    return left.as_string()->compare(right.as_string()) < 0;
  });
  write_barrier(sorted);

  Object* no_prototype = nullptr;
  Object* bindings = Object::create(runtime, no_prototype);
  auto* exports = make_object<ModuleNamespace>(runtime, no_prototype, sorted, bindings);
  String* tag = String::intern(runtime, std::string_view("Module"));
  exports->define_directly(runtime.symbols.to_string_tag, tag, NoAttributes);
  NamedProperties(exports).prevent_extensions(NoAttributes);
  return exports;
}

Result<void> ModuleNamespace::bind(Runtime& runtime, PropertyKey key, Value binding) {
  return bindings_->create_data_property(runtime, key, binding);
}

Value ModuleNamespace::binding(PropertyKey key) const {
  return find_own_property(bindings_, key).value;
}

Value ModuleNamespace::read(Value binding) {
  auto* variable = static_cast<ImportBinding*>(binding.as_cell());
  return variable->scope->at(variable->slot());
}

}  // namespace hunch::internal
