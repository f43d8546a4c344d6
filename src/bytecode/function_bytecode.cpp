// Looks instructions up in a function's tables.
#include "bytecode/function_bytecode.h"

#include <algorithm>

namespace hunch::internal::bytecode {

const Handler* FunctionBytecode::handler_for(uint32_t offset) const {
  auto handler = std::ranges::upper_bound(handlers, offset, {}, &Handler::end);
  return handler != handlers.end() && handler->start <= offset ? &*handler : nullptr;
}

SourcePosition FunctionBytecode::position_of(uint32_t offset) const {
  auto next = std::ranges::upper_bound(positions, offset, {}, &SourcePosition::offset);
  return next == positions.begin() ? SourcePosition{} : next[-1];
}

}  // namespace hunch::internal::bytecode
