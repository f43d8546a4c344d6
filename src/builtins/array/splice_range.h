// The arguments that `splice` and `toSpliced` share.
#pragma once

#include "builtins/array/array_like.h"

namespace hunch::internal::builtins {

struct SpliceRange {
  uint64_t start = 0;
  uint64_t removed = 0;
  std::span<const Value> items;
  uint64_t new_length = 0;

  uint64_t end() const { return start + removed; }

  static Result<SpliceRange> from(Runtime& runtime, const Call& call, uint64_t length) {
    SpliceRange range = {.start = TRY(to_relative_index(runtime, call[0], length)),
                         .items = call.from(2)};
    if (call.count == 1) {
      range.removed = length - range.start;
    } else if (call.count > 1) {
      range.removed = std::min(TRY(to_length(runtime, call[1])), length - range.start);
    }
    range.new_length = length - range.removed + range.items.size();
    TRY(check_length(runtime, range.new_length));
    return range;
  }
};

}  // namespace hunch::internal::builtins
