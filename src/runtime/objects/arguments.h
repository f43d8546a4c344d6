// The `arguments` of a sloppy function, whose leading elements are the parameters themselves.
#pragma once

#include "runtime/objects/object.h"

namespace hunch::internal {

class Scope;

// A mapped element lives in the scope alone, and leaves a hole among the object's own elements.
class MappedArguments : public Object {
 public:
  static constexpr KindRange kinds = CellKind::MappedArguments;

  MappedArguments(Shape* shape, Scope* scope, ValueArray* map)
      : Object(shape), scope_(scope), map_(map) {}

  // No index from here on is mapped.
  uint32_t map_size() const { return map_->size(); }
  bool is_mapped(uint32_t index) const { return index < map_size() && map_->at(index).is_int32(); }

  // For a mapped index. Its attributes are always those of a writable value.
  Value mapped_value(uint32_t index) const;
  Attributes mapped_attributes(uint32_t index) const;
  void set_mapped(uint32_t index, Value value, Attributes attributes);
  void unmap(uint32_t index) { map_->set(index, Value::undefined()); }

 private:
  uint32_t scope_slot(uint32_t index) const;

  Scope* const scope_;
  ValueArray* const map_;  // an int32 with the slot and the attributes, or undefined
};

// Takes the place of `arguments`, which is fresh from `create_arguments` and is not used again.
// `slots` has an int32 for each parameter: its slot in the scope, or -1 if it is not to be mapped.
MappedArguments* create_mapped_arguments(Runtime& runtime, Object* arguments, Scope* scope,
                                         std::span<const Value> slots);

}  // namespace hunch::internal
