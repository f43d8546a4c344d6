// Bounds the memory of dense elements that are mostly holes.
#pragma once

#include <vector>

#include "runtime/objects/object.h"
#include "runtime/runtime.h"

namespace hunch::internal {

// A first store far from zero may be the start of an array that is filled backwards, or of a lookup
// table; both are far faster when dense. Or it may be one of a million objects with an id for a
// key, which must not take kilobytes each. Nothing tells them apart, so elements get to be dense on
// trust, until those that are alive and have stayed thin use up an allowance.
class ThinElements final : public Service {
 public:
  static constexpr ServiceId id = ServiceId::ThinElements;
  // Elements are thin with fewer than one in so many present.
  static constexpr uint64_t ratio = 16;

  // Arrays have their own, so that other objects cannot use it up.
  class Allowance {
   public:
    explicit Allowance(const Limits& limits);
    bool has_room_for(uint32_t capacity);
    void add(Elements* elements);
    void forget_dead_and_filled(Tracer& tracer);

   private:
    // Both hold them weakly.
    std::vector<Elements*> young_;
    std::vector<Elements*> old_;
    size_t examined_count_ = 0;  // of the young, which were found thin

    // These count values, holes included.
    const size_t most_;
    size_t young_capacity_ = 0;
    size_t old_capacity_ = 0;
    size_t room_for_young_;
  };

  explicit ThinElements(Runtime& runtime)
      : of_arrays_(runtime.limits()), of_others_(runtime.limits()) {}

  Allowance& allowance_for(const Object* object) {
    return object->kind() == CellKind::Array ? of_arrays_ : of_others_;
  }
  void drop_dead_roots(Tracer& tracer) override;

 private:
  Allowance of_arrays_;
  Allowance of_others_;
};

}  // namespace hunch::internal
