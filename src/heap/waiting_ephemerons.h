// The values of weak maps whose keys a collection has not reached so far, by key.
#pragma once

#include <cstddef>
#include <cstdint>

#include "heap/block_space.h"
#include "heap/work_stack.h"

namespace hunch::internal {

// The key's address picks its bucket, so there is never a long step to rehash. Each block that
// holds a key has a group of buckets.
class WaitingEphemerons {
 public:
  bool empty() const { return entries_.empty(); }

  void add(Ephemeron pair) {
    while (groups_.size() <= pair.key / block_size) groups_.push(none);
    uint32_t& group = groups_[pair.key / block_size];
    if (group == none) {
      group = buckets_.size();
      for (size_t i = 0; i < block_size / bytes_per_bucket; i++) buckets_.push(none);
    }
    uint32_t& bucket = buckets_[group + pair.key % block_size / bytes_per_bucket];
    entries_.push({pair, bucket});
    bucket = entries_.size() - 1;
  }

  template <typename Action>
  void take_values(uint32_t key, Action action) {
    if (key / block_size >= groups_.size() || groups_[key / block_size] == none) return;
    uint32_t* link = &buckets_[groups_[key / block_size] + key % block_size / bytes_per_bucket];
    while (*link != none) {
      Entry& entry = entries_[*link];
      if (entry.pair.key == key) {
        *link = entry.next;
        action(entry.pair.value);
      } else {
        link = &entry.next;
      }
    }
  }
  template <typename Action>
  void take_all_values(Action action) {
    for (const Entry& entry : entries_) action(entry.pair.value);
    clear();
  }
  // Only before its end.
  template <typename Action>
  void give_up_mappings(Action action) {
    buckets_.give_up_mapping(action);
    entries_.give_up_mapping(action);
  }
  void clear() {
    groups_.clear();
    buckets_.clear();
    entries_.clear();
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;
  static constexpr size_t bytes_per_bucket = 256;
  struct Entry {
    Ephemeron pair;
    uint32_t next;
  };

  WorkStack<uint32_t> groups_;  // for each block, the index of its first bucket
  WorkStack<uint32_t> buckets_;
  WorkStack<Entry> entries_;
};

}  // namespace hunch::internal
