// A hash table from computations to the nodes that hold their results, whose newest entries can be
// taken back.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "jit/ir/graph.h"

namespace hunch::internal::jit {

struct Computation {
  static constexpr size_t max_inputs = 3;

  Op op;
  uint32_t version;  // of the memory that it reads
  uint64_t payload;
  std::array<const Node*, max_inputs> inputs;

  bool operator==(const Computation&) const = default;
};

class ValueTable {
 public:
  explicit ValueTable(size_t expected_size) : buckets_(std::bit_ceil(expected_size + 16), none) {}

  Node* find(const Computation& key) const {
    for (uint32_t i = buckets_[bucket_of(key)]; i != none; i = entries_[i].next) {
      if (entries_[i].key == key) return entries_[i].result;
    }
    return nullptr;
  }
  // Hides any older entry with the same key.
  void add(const Computation& key, Node* result) {
    uint32_t bucket = bucket_of(key);
    entries_.push_back({key, result, bucket, buckets_[bucket]});
    buckets_[bucket] = entries_.size() - 1;
  }

  size_t mark() const { return entries_.size(); }
  void rewind(size_t mark) {
    for (; entries_.size() > mark; entries_.pop_back())
      buckets_[entries_.back().bucket] = entries_.back().next;
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;
  struct Entry {
    Computation key;
    Node* result;
    uint32_t bucket;
    uint32_t next;
  };

  uint32_t bucket_of(const Computation& key) const {
    constexpr uint64_t multiplier = 0x9e37'79b9'7f4a'7c15;
    uint64_t hash =
        (key.payload * multiplier) ^ (uint64_t{key.version} << 8 | static_cast<uint8_t>(key.op));
    for (const Node* input : key.inputs)
      hash = (std::rotl(hash, 23) ^ (input ? input->id : 0)) * multiplier;
    return (hash >> 32) & (buckets_.size() - 1);
  }

  std::vector<uint32_t> buckets_;
  std::vector<Entry> entries_;
};

}  // namespace hunch::internal::jit
