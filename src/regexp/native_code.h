// A program as machine code, for subjects of one character width.
#pragma once

#include <memory>

#include "assembler/executable_memory.h"
#include "regexp/pattern.h"
#include "regexp/program.h"

namespace hunch::internal::regexp {

class NativeCode {
 public:
  // Empty if the program is too large, or there is no memory. The code refers to the program.
  static NativeCode compile(const Program& program, bool is_latin1, ExecutableMemory& memory);

  explicit operator bool() const { return static_cast<bool>(block_); }
  std::span<const uint8_t> bytes() const { return {block_.address(), block_.size()}; }

  // The generated function has no signature for a sanitizer to check.
  __attribute__((no_sanitize("undefined"))) MatchResult run(MatchState& state) const {
    using Entry = MatchResult (*)(MatchState*);
    return reinterpret_cast<Entry>(const_cast<uint8_t*>(block_.address()))(&state);
  }

 private:
  CodeBlock block_;
};

}  // namespace hunch::internal::regexp
