// The hash table of sparse elements, with linear probing.
#include "runtime/objects/sparse_elements.h"

#include <algorithm>

namespace hunch::internal {
namespace {

Result<void> sort_in_pieces(Runtime& runtime, std::span<uint32_t> indexes) {
  constexpr size_t longest_piece = 64 << 10;
  if (indexes.size() <= longest_piece) {
    std::ranges::sort(indexes);
    return {};
  }
  TRY(runtime.poll_for_stop());
  size_t half = indexes.size() / 2;
  std::ranges::nth_element(indexes, indexes.begin() + static_cast<ptrdiff_t>(half));
  TRY(sort_in_pieces(runtime, indexes.first(half)));
  return sort_in_pieces(runtime, indexes.subspan(half));
}

}  // namespace

Result<SparseElements*> SparseElements::create(Runtime& runtime, size_t count, uint32_t length) {
  size_t capacity = std::bit_ceil(std::max<size_t>(count * 2, 4));
  void* memory = runtime.heap.try_allocate(sizeof(SparseElements) + capacity * sizeof(Entry));
  if (memory == nullptr) return runtime.throw_out_of_memory();
  return new (memory) SparseElements(capacity, length);
}

Result<void> SparseElements::list_in_order(Runtime& runtime, std::vector<uint32_t>& indexes) {
  indexes.reserve(count_);
  for (const Entry& entry : entries()) {
    if (!entry.is_empty()) indexes.push_back(entry.index);
  }
  return sort_in_pieces(runtime, indexes);
}

void SparseElements::put(uint32_t index, Value value, Attributes attributes) {
  Entry& entry = entries()[position_of(index)];
  if (entry.is_empty()) count_++;
  entry = {index, attributes, UINT16_MAX, value};
  write_barrier(this, &entry.value);
  if (index >= length_) length_ = index + 1;
}

// Later entries that were displaced move back into the gap, so deletion leaves nothing behind.
void SparseElements::remove(uint32_t index) {
  size_t gap = position_of(index);
  HUNCH_ASSERT(!entries()[gap].is_empty());
  size_t mask = capacity_ - 1;
  for (size_t next = (gap + 1) & mask; !entries()[next].is_empty(); next = (next + 1) & mask) {
    size_t displacement = (next - home_of(entries()[next].index)) & mask;
    if (displacement < ((next - gap) & mask)) continue;
    entries()[gap] = entries()[next];
    write_barrier(this, &entries()[gap].value);
    gap = next;
  }
  entries()[gap] = {};
  count_--;
}

}  // namespace hunch::internal
