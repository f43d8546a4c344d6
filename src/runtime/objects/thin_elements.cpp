// Keeps count of the elements that were made dense on trust.
#include "runtime/objects/thin_elements.h"

#include <algorithm>

namespace hunch::internal {
namespace {

constexpr size_t most_bytes = 2 << 20;
// While most die young, making them costs more than reading them saves.
constexpr size_t most_short_lived_capacity = (128 << 10) / sizeof(Value);

// From the end, which is where such elements begin to fill.
bool is_thin(Elements* elements) {
  size_t missing = elements->capacity() / ThinElements::ratio;
  for (uint32_t index = elements->length(); index-- > 0 && missing != 0;) {
    if (!elements->at(index).is_hole()) missing--;
  }
  return missing != 0;
}

// Drops those from `first` on that are not wanted, and gives their capacity.
template <typename Predicate>
size_t drop_unless(std::vector<Elements*>& list, size_t first, Predicate is_wanted) {
  size_t dropped = 0;
  size_t kept = first;
  for (Elements* elements : std::span(list).subspan(first)) {
    if (is_wanted(elements)) {
      list[kept++] = elements;
    } else {
      dropped += elements->capacity();
    }
  }
  list.resize(kept);
  return dropped;
}

}  // namespace

ThinElements::Allowance::Allowance(const Limits& limits)
    : most_(std::min(most_bytes, limits.memory_limit() / 32) / sizeof(Value)),
      room_for_young_(most_) {}

bool ThinElements::Allowance::has_room_for(uint32_t capacity) {
  if (young_capacity_ + capacity > room_for_young_) {
    young_capacity_ -= drop_unless(young_, examined_count_, is_thin);
    examined_count_ = young_.size();
  }
  return young_capacity_ + capacity <= room_for_young_;
}

void ThinElements::Allowance::add(Elements* elements) {
  young_.push_back(elements);
  young_capacity_ += elements->capacity();
}

void ThinElements::Allowance::forget_dead_and_filled(Tracer& tracer) {
  auto still_counts = [&](Elements* elements) {
    return tracer.is_marked(elements) && is_thin(elements);
  };
  if (tracer.is_full_collection()) old_capacity_ -= drop_unless(old_, 0, still_counts);
  size_t dropped = drop_unless(young_, 0, still_counts);
  old_capacity_ += young_capacity_ - dropped;
  old_.insert(old_.end(), young_.begin(), young_.end());

  room_for_young_ = most_ - std::min(most_, old_capacity_);
  if (dropped > young_capacity_ - young_capacity_ / 8)
    room_for_young_ = std::min(room_for_young_, most_short_lived_capacity);
  young_.clear();
  young_capacity_ = 0;
  examined_count_ = 0;
}

void ThinElements::drop_dead_roots(Tracer& tracer) {
  of_arrays_.forget_dead_and_filled(tracer);
  of_others_.forget_dead_and_filled(tracer);
}

}  // namespace hunch::internal
