// Keeps count of the elements that were made dense on trust.
#include "runtime/objects/thin_elements.h"

namespace hunch::internal {
namespace {

constexpr size_t allowed_capacity = (512 << 10) / sizeof(Value);

// From the end, which is where such elements begin to fill.
bool is_thin(Elements* elements) {
  size_t missing = elements->capacity() / ThinElements::ratio;
  for (uint32_t index = elements->length(); index-- > 0 && missing != 0;) {
    if (!elements->at(index).is_hole()) missing--;
  }
  return missing != 0;
}

}  // namespace

bool ThinElements::Allowance::has_room_for(uint32_t capacity) {
  if (total_capacity_ + capacity > allowed_capacity) forget_filled();
  return total_capacity_ + capacity <= allowed_capacity;
}

void ThinElements::Allowance::add(Elements* elements) {
  unexamined_.push_back(elements);
  total_capacity_ += elements->capacity();
}

void ThinElements::Allowance::forget_filled() {
  for (Elements* elements : unexamined_) {
    if (is_thin(elements)) {
      found_thin_.push_back(elements);
    } else {
      total_capacity_ -= elements->capacity();
    }
  }
  unexamined_.clear();
}

void ThinElements::Allowance::forget_dead(Tracer& tracer) {
  for (std::vector<Elements*>* list : {&unexamined_, &found_thin_}) {
    std::erase_if(*list, [&](Elements* elements) {
      bool is_dead = !tracer.is_marked(elements);
      if (is_dead) total_capacity_ -= elements->capacity();
      return is_dead;
    });
  }
  if (!tracer.is_full_collection()) return;
  // They may have been filled since.
  unexamined_.insert(unexamined_.end(), found_thin_.begin(), found_thin_.end());
  found_thin_.clear();
}

void ThinElements::drop_dead_roots(Tracer& tracer) {
  of_arrays_.forget_dead(tracer);
  of_others_.forget_dead(tracer);
}

}  // namespace hunch::internal
