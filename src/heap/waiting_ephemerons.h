// The values of weak maps whose keys a collection has not reached so far, by key.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace hunch::internal {

// Cells are given as their low 32 bits. It takes less memory than the maps themselves, and cells
// that are near each other share cache lines here too.
class WaitingEphemerons {
 public:
  bool empty() const { return entries_.empty(); }

  void reserve_more(size_t count) {
    if (entries_.size() + count <= buckets_.size()) return;
    buckets_.assign(std::bit_ceil(entries_.size() + count), none);
    entries_.reserve(buckets_.size());
    for (uint32_t index = 0; index < entries_.size(); index++) link(index);
  }
  void add(uint32_t key, uint32_t value) {
    entries_.push_back({key, value, none});
    link(entries_.size() - 1);
  }

  template <typename Action>
  void for_each_value(uint32_t key, Action action) {
    for (uint32_t index = bucket_of(key); index != none; index = entries_[index].next) {
      if (entries_[index].key == key) action(entries_[index].value);
    }
  }
  template <typename Action>
  void take_all_values(Action action) {
    for (const Entry& entry : entries_) action(entry.value);
    *this = {};
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;
  struct Entry {
    uint32_t key;
    uint32_t value;
    uint32_t next;
  };

  uint32_t& bucket_of(uint32_t key) {
    uint64_t scattered_page = (key >> 12) * uint64_t{0x9e37'79b9'7f4a'7c15} >> 32;
    return buckets_[(scattered_page + (key >> 4)) & (buckets_.size() - 1)];
  }
  void link(uint32_t index) {
    uint32_t& bucket = bucket_of(entries_[index].key);
    entries_[index].next = bucket;
    bucket = index;
  }

  std::vector<uint32_t> buckets_;
  std::vector<Entry> entries_;
};

}  // namespace hunch::internal
