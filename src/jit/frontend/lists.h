// Reads the items back from an array or an arguments object that this graph made. It may have been
// changed since, so all is guarded; later passes usually prove the guards and drop the object.
#pragma once

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// Empty, having added nothing, for any other list.
std::optional<std::vector<Node*>> items_of(Builder& builder, Node* list);
// The same where the list is iterated over.
std::optional<std::vector<Node*>> iterated_items_of(Builder& builder, Node* list);

}  // namespace hunch::internal::jit
