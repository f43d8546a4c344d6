// Lists of arguments whose length is known or has been seen, as the nodes of their items.
#pragma once

#include <functional>

#include "jit/frontend/builder.h"

namespace hunch::internal::jit {

// Reads the items back from an array or an arguments object that this graph made. It may have been
// changed since, so all is guarded; later passes usually prove the guards and drop the object.
// Empty, having added nothing, for any other list.
std::optional<std::vector<Node*>> items_of(Builder& builder, Node* list);
// The same where the list is iterated over. For any other list, it guesses a plain array if
// `lengths` has just one of the `Lengths`.
std::optional<std::vector<Node*>> iterated_items_of(Builder& builder, Node* list, uint8_t lengths);

// Ends the path. The share is that of the runs which are expected to take it.
using ItemsUser = std::function<void(std::vector<Node*> items, double share)>;

// Makes a path for each of the `Lengths` that an array or an arguments object is likely to have,
// and carries on with the other cases.
void for_each_length(Builder& builder, Node* list, uint8_t lengths, const ItemsUser& use);
// The same for the arguments of the builder's own function, from `first` on.
void for_each_argument_count(Builder& builder, uint32_t first, uint8_t lengths,
                             const ItemsUser& use);

}  // namespace hunch::internal::jit
