// Collects a function's constants, each once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/arena.h"
#include "bytecode/function_bytecode.h"

namespace hunch::internal::bytecode {

class ConstantPool {
 public:
  ConstantPool(Arena& arena, std::vector<Constant>& constants)
      : arena_(arena), constants_(constants) {}

  // Texts are compared by address, since the parser has interned them.
  uint32_t add(const Constant& constant);
  const Constant& operator[](uint32_t index) const { return constants_[index]; }

 private:
  uint32_t& bucket_for(const Constant& constant);
  void grow();

  Arena& arena_;
  std::vector<Constant>& constants_;
  std::span<uint32_t> buckets_;  // an index plus one, or zero
};

}  // namespace hunch::internal::bytecode
