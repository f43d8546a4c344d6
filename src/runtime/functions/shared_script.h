// A script that many realms run.
#pragma once

#include <unordered_map>

#include "runtime/functions/function_code.h"

namespace hunch::internal {

// It keeps the bytecode that any realm generates, for the others.
class SharedScript : public Script {
 public:
  using Script::Script;
  ~SharedScript() { Heap::of(this).remove_external(charged_bytes); }

  // Null for any other script.
  static SharedScript* of(Script* script) {
    bool is_shared = script->managed_class == &managed_class_of<SharedScript>;
    return is_shared ? static_cast<SharedScript*>(script) : nullptr;
  }

  std::unordered_map<const syntax::FunctionInfo*, std::unique_ptr<bytecode::FunctionBytecode>>
      bytecodes;
  size_t charged_bytes = 0;
};

}  // namespace hunch::internal
