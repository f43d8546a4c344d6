#include "runtime/values/string_reader.h"

#include <algorithm>

namespace hunch::internal {

std::u16string_view StringReader::read_block() {
  size_t length = 0;
  while (length < block_length) {
    if (leaf_.length() == 0) {
      if (pending_.empty()) break;
      String* part = pending_.back().get_or_zeros(root_);
      pending_.pop_back();
      for (; part->is_rope(); part = part->left()) pending_.emplace_back(part->right());
      leaf_ = part->characters();
    }
    uint32_t count = std::min<size_t>(leaf_.length(), block_length - length);
    leaf_.slice(0, count).copy_to(block_ + length);
    leaf_ = leaf_.slice(count, leaf_.length());
    length += count;
  }
  return {block_, length};
}

}  // namespace hunch::internal
