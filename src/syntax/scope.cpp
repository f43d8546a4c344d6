// Finding a variable in a heap scope.
#include "syntax/scope.h"

namespace hunch::internal::syntax {

const Variable* HeapScope::find(const Name* name) const {
  auto matches = [name](const Variable& variable) {
    return variable.name == name ||
           (variable.name->hash == name->hash && variable.name->text() == name->text());
  };
  if (table.empty()) {
    for (const Variable& variable : variables) {
      if (matches(variable)) return &variable;
    }
    return nullptr;
  }
  size_t mask = table.size() - 1;
  for (size_t slot = name->hash & mask; table[slot] != 0; slot = (slot + 1) & mask) {
    const Variable& variable = variables[table[slot] - 1];
    if (matches(variable)) return &variable;
  }
  return nullptr;
}

}  // namespace hunch::internal::syntax
