// Tells typed functions from other native ones, by their entry.
#include "runtime/functions/typed_function.h"

namespace hunch::internal {

TypedFunction* TypedFunction::of(NativeFunction* function) {
  if (function->entry != enter) return nullptr;
  return static_cast<TypedFunction*>(function->capture(0).as_cell());
}

Result<Value> TypedFunction::enter(Runtime& runtime, const Call& call) {
  return static_cast<TypedFunction*>(capture(call, 0).as_cell())->general_entry(runtime, call);
}

}  // namespace hunch::internal
